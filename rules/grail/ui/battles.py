"""A battle as one side knows it, or as the GM does."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from rules.core.text.notices import GM, Text, say
from rules.core.ui.screen import Camp, Figure, Panel, Scene
from rules.grail.battle import accounts, asking, field, narrator
from rules.grail.effects import life
from rules.grail.model.scenes import Battle, Team
from rules.grail.model.state import GrailTurn
from rules.grail.model.story import name_and_class
from rules.grail.model.units import Unit
from rules.grail.ui.sights import own_figure


def _title(turn: GrailTurn, battle: Battle) -> str:
    where = [turn.pack.board.show(battle.spot)] if battle.spot else []
    return " · ".join(["战斗", *where, f"第{battle.round}回合" if battle.round else "突袭轮"])


def _servants_first(units: Sequence[Unit]) -> list[Unit]:
    return sorted(units, key=lambda unit: not unit.is_servant)


def _strangers(turn: GrailTurn, team: Team, other: Team) -> list[Figure]:
    """How hurt they look is first told with the side's question."""
    known = turn.state.sides[team.side].known
    units = sorted(turn.state.living(other.units), key=lambda unit: known[unit.id].number)
    return [
        Figure(*name_and_class(turn.state, team.side, unit), badge=life.condition_word(turn, unit) * (team.asked >= 0))
        for unit in _servants_first(units)
    ]


def _camps(turn: GrailTurn, battle: Battle, team: Team) -> list[Camp]:
    state, known = turn.state, turn.state.sides[team.side].known
    own = [own_figure(turn, unit) for unit in _servants_first(state.living(team.units + team.arriving))]
    others = [one for one in battle.teams if one is not team and state.living(one.units)]
    others.sort(
        key=lambda one: (one.side in team.friends, min(known[unit.id].number for unit in state.living(one.units)))
    )
    beside = {side: "同伴" if state.allied(team.side, side) else "暂时联手（对手相同）" for side in team.friends}
    rest = [Camp(beside.get(one.side, "对手"), _strangers(turn, team, one)) for one in others]
    return [*rest, Camp("你方", own)]


def _story(turn: GrailTurn) -> list[Text]:
    """What the side has been told today, or would be by `.待办`. The figures stand for its lines of state."""
    side = turn.state.sides[turn.actor]
    told = side.report if turn.state.is_awaited(side.seat) else side.report[: side.told]
    return [line for line in told if line.key != narrator.STATE]


def _chosen(turn: GrailTurn, battle: Battle, team: Team) -> Text | None:
    plan = asking.declared(turn.state, battle, team)
    if plan is None or not asking.own_units(turn.state, team):
        return None
    describe = partial(asking.describe_plan, turn, battle, team)
    first = say("grail.scene.unattended") if plan.unattended else describe(plan, "grail.scene.chosen", battle.round)
    later = [describe(one, "grail.later_rounds.recorded", at) for at, one in team.ahead.items() if at > battle.round]
    return say("core.lines", lines=[first, *later])


def _own_scene(turn: GrailTurn, battle: Battle, team: Team) -> Scene:
    """It never says who is being waited for."""
    asked = asking.purpose(battle, team.side)
    is_open = any(prompt.purpose == asked for prompt in turn.state.prompts_for(team.side))
    recall = [say("grail.scene.recall")] * (is_open and asking.could_recall(turn.state, team))
    return Scene(
        _title(turn, battle),
        _camps(turn, battle, team),
        above=[Panel("", recall)],
        asks=[asked],
        asking="轮到你出招" if battle.round else "突袭得手，先白打一轮",
        chosen=_chosen(turn, battle, team),
        waiting=None if is_open else say("grail.scene.waiting"),
    )


def _gm_scene(turn: GrailTurn, battle: Battle) -> Scene:
    state, camps = turn.state, []
    for team in battle.teams:
        awaited = any(prompt.purpose == asking.purpose(battle, team.side) for prompt in state.prompts)
        step = "（等出招）" if awaited else "（已出招）" if asking.declared(state, battle, team) else ""
        units = _servants_first(state.living(team.units + team.arriving))
        figures = [replace(own_figure(turn, unit), person=unit.id) for unit in units]
        camps.append(Camp(f"{state.units[team.side].name}一方{step}", figures))
    return Scene(_title(turn, battle), camps)


def scenes(turn: GrailTurn) -> list[Scene]:
    if turn.actor == GM:
        return [_gm_scene(turn, battle) for battle in turn.state.battles]
    found = [_own_scene(turn, *pair) for pair in field.known_battles(turn.state, turn.actor)]
    if found:
        # A side has one story and one `.战报`, however many battles it is in.
        fought = any(account.rounds for account in turn.state.accounts.get(turn.actor, ()))
        reports = [
            Panel(title, [text], "folded")
            for title, in_full in (("战报：各方出过的牌", False), ("详细战报：每一击的算式", True))
            if fought and (text := accounts.describe(turn, in_full=in_full))
        ]
        found[0] = replace(found[0], above=[Panel("经过", _story(turn), "long"), *found[0].above])
        found[-1] = replace(found[-1], below=reports)
    return found
