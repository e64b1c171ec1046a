"""A battle on a page: who stands how, what has happened, and what the viewer has chosen."""

from collections.abc import Iterable
from dataclasses import replace

from rules.core.text.notices import GM, Text, say
from rules.core.ui.screen import Camp, Figure, Panel, Scene
from rules.vof.battle import asking, move_forms, moves
from rules.vof.battle.telling import Telling
from rules.vof.model.naming import describe_ability
from rules.vof.model.state import FateState, FateTurn, Plan, Side
from rules.vof.riddles import clues
from rules.vof.ui import figures

_FIGHT = "vof.fight."


def _fighter(turn: FateTurn, side: Side) -> Figure:
    figure = figures.of(turn, side)
    figure = replace(figure, gauges=figures.henchmen(side), badge="")
    if not side.standing:
        return replace(figure, badge="阵亡", mood="gone")
    if not turn.state.battle.asking:
        return figure
    if side.name in asking.awaited(turn.state):
        return replace(figure, badge="未出招", mood="awaited")
    return replace(figure, badge="就绪", mood="done")


def _camps(turn: FateTurn) -> list[Camp]:
    state = turn.state
    pcs = [_fighter(turn, sheet) for sheet in state.pcs]
    return [Camp("", [_fighter(turn, state.st), *pcs] if state.battle.siege else pcs)]


def _direction(state: FateState) -> Text | None:
    battle = state.battle
    if state.prompts_for(GM) or not (battle.asking and state.house.melee_directed):
        return None
    chosen = [asking.direction_label(state, *one) for one in battle.directed.items()]
    return say("vof.page.directed", chosen=chosen, automatic=battle.awaits_direction)


def _chosen(turn: FateTurn) -> Text | None:
    state, side = turn.state, move_forms.fighter(turn)
    if turn.actor == GM and state.in_melee:
        return _direction(state)
    if side is None:
        return say("vof.orders.dead") if turn.actor in state.sheets else None
    plan, asked = state.battle.plans.get(side.seat, Plan()), side.name in asking.awaited(state)
    if side.seat not in state.battle.waiting or (asked and not plan.actions):
        return None
    if asking.is_bound(side):
        return say("vof.page.bound")
    # What is left to it once its own moves are made.
    open_ended = not (asked or plan.rest == "pass" or (plan.actions and side.seat != GM))
    return say(
        "vof.page.chosen",
        actions=[moves.label(state, side, one) for one in plan.actions],
        passes=plan.rest == "pass",
        queued=moves.label(state, side, side.queue[0]) if open_ended and side.queue else None,
        style=side.tactic.style if open_ended and side.tactic and not side.tactic.patient else None,
        automatic=plan.rest == "auto",
    )


def _cause(state: FateState) -> Text:
    if not state.battle.siege:
        return say("vof.flow.riddles_over")
    if spent := [sheet.name for sheet in state.pcs if not sheet.dt]:
        return say("vof.flow.dt_zero", names=spent)
    return say("vof.page.siege", edge=state.pcs[0].edge, suspects=state.names(state.suspects))


def _rules(state: FateState) -> Text:
    arena = moves.view(state)
    return say(
        "vof.page.battle_rules",
        siege=state.battle.siege,
        limit=arena.limit,
        lifted=state.battle.triangle_lifted,
        suspects=state.names(state.suspects),
    )


def scene(turn: FateTurn) -> Scene:
    state, battle, asked = turn.state, turn.state.battle, turn.state.prompts_for(turn.actor)
    sides, awaited = moves.view(state).sides.values(), asking.awaited(state)
    abilities = [
        say("vof.page.ability", name=side.name, own=own.name, ability=describe_ability(one))
        for side in sides
        for own in side.standing
        for one in own.abilities
    ]
    secret = [say("vof.page.target", name=state.sheets[state.script.target].name)] if turn.actor == GM else []
    return Scene(
        f"围攻 · 第{battle.round}回合" if battle.siege else f"混战 · 第{battle.round}/{state.house.melee_rounds}回合",
        _camps(turn),
        above=[Panel("", [_cause(state)] * (battle.round == 1))],
        below=[
            Panel("怎样算赢", [_rules(state)]),
            Panel("只有你能看", secret * state.in_melee),
            Panel("线索", [clues.recap(state)] * state.in_melee),
            Panel("场上的能力", abilities, "folded"),
        ],
        asks=[prompt.purpose for prompt in asked],
        chosen=_chosen(turn),
        waiting=say("vof.page.waiting", names=awaited, settling=not battle.asking) if awaited and not asked else None,
    )


def story(state: FateState, journal: Iterable[Text]) -> Panel:
    """The battle is the last day. The journal's other lines, such as a question to the ST, are not for the table."""
    telling = Telling(0, None if state.battle.siege else state.house.melee_rounds)
    for line in journal:
        if line.key.startswith(_FIGHT):
            telling.hear(line.key.removeprefix(_FIGHT), line)
    return Panel("战况", telling.round_by_round(), "long")
