"""Step ②: asking each side for its 回合."""

from collections.abc import Sequence

from rules.core import prompts
from rules.core.model.state import Choice
from rules.core.text.notices import Fact, Text, say
from rules.grail.battle import field, seals
from rules.grail.battle.hand import DEFEND, WAIT, Hand, show_play
from rules.grail.battle.standing import standing_plays
from rules.grail.battle.targets import may_play, must_aim, usual_target
from rules.grail.effects import cards, life
from rules.grail.effects.checks import champion
from rules.grail.intel import sheets
from rules.grail.model.parties import decider
from rules.grail.model.scenes import Battle, Plan, Tactic, Team
from rules.grail.model.state import GrailState, GrailTurn
from rules.grail.model.story import label
from rules.grail.model.units import Play, Unit

DECLARE = "battle"


def purpose(battle: Battle, seat: str) -> str:
    return f"{DECLARE}/{battle.scene}/{battle.round}/{seat}"


def own_units(state: GrailState, team: Team) -> list[Unit]:
    """Those for whom it declares."""
    units = state.living(team.units + team.arriving)
    return [unit for unit in units if not (unit.master == team.side and seals.is_called_away(team))]


def _spell_play(state: GrailState, seat: str, play: Play) -> str:
    if not play.target:
        return show_play(play)
    return show_play(play) + (":" if play.kind == "护卫" else "→") + label(state, seat, state.units[play.target])


def spell_out(state: GrailState, units: Sequence[Unit], plan: Plan) -> str:
    """A plan's plays as they would be typed."""
    words = []
    for unit in sorted(units, key=lambda unit: not unit.is_servant):
        plays = plan.plays.get(unit.id, [])
        if plays and (unit.is_servant or plays != [WAIT]):
            words += [] if unit.is_servant else ["御主" if unit.kind == "master" else unit.name]
            words += [_spell_play(state, unit.side, play) for play in plays]
    return " ".join(words) or WAIT.kind


def standing_plan(turn: GrailTurn, battle: Battle, team: Team) -> Plan:
    plays = {unit.id: standing_plays(turn, battle, unit) for unit in own_units(turn.state, team)}
    return Plan(plays=plays, standing=list(plays))


def _hand_line(turn: GrailTurn, battle: Battle, unit: Unit) -> Text:
    spent = battle.spent.get(unit.id, [])
    held: list[Fact] = [
        [name, cards.cost(turn, unit, one)] for name, one in cards.playable(turn, unit).items() if name not in spent
    ]
    return say("grail.declare.hand", vitals=sheets.vitals(turn, unit), held=held, spent=spent, servant=unit.is_servant)


def _choices(turn: GrailTurn, battle: Battle, team: Team, usual: Plan) -> list[Choice]:
    state, units = turn.state, own_units(turn.state, team)
    target = usual_target(state, battle, team)
    obvious = len(field.hostile_teams(state, battle, team)) == 1 and not state.sides[team.side].tactics.target

    def option(plan: Plan) -> Choice:
        aimed = not obvious and any(play.card for plays in plan.plays.values() for play in plays)
        whom = label(state, team.side, target) if target and aimed else ""
        text = say("grail.declare.option", plays=spell_out(state, units, plan), target=whom, tactic=plan.tactic)
        return Choice(value=plan.model_dump_json(), label=text)

    if not battle.round:
        striker = champion(units)
        hand = Hand(turn, battle, striker)
        plays = [
            Play(kind="card", card=name)
            for name, ability in hand.cards.items()
            if target and may_play(turn, battle, team, cards.card_of(ability), instructed=False)
        ]
        possible = [play for play in plays if not hand.objection(play)]
        # The first choice is never one that may do nothing.
        worded = [play for play in possible if cards.card_of(hand.cards[play.card]).ruling]
        plain = [Plan(plays={striker.id: [play]}) for play in possible if play not in worded] or [usual]
        return [option(plan) for plan in (*plain, *(Plan(plays={striker.id: [play]}) for play in worded))]
    guarded = {
        unit.id: [DEFEND] * (field.BEATS if unit.is_servant else 1)
        for unit in units
        if not Hand(turn, battle, unit).objection(DEFEND)
    }
    plans = [
        usual,
        Plan(plays=usual.plays | guarded, tactic=Tactic.RETREAT, standing=usual.standing),
        Plan(plays=usual.plays, tactic=Tactic.CALL, standing=usual.standing),
    ]
    return [option(plan) for plan in plans]


def example_for(turn: GrailTurn, battle: Battle, team: Team) -> str:
    state = turn.state
    target = usual_target(state, battle, team)
    aim = f" 目标 {state.sides[team.side].known[target.id].number}" if target and must_aim(state, battle, team) else ""
    units = own_units(state, team)
    plays = spell_out(state, units, standing_plan(turn, battle, team))
    # A side that is in two battles has to say which one it means.
    elsewhere = any(one.side == team.side and one is not team for other in state.battles for one in other.teams)
    who = f"{champion(units).name} " if elsewhere else ""
    return f".出招 {who}{plays}{aim}"


def _hints(turn: GrailTurn, team: Team) -> Text:
    state, units = turn.state, own_units(turn.state, team)
    master, servant = state.units[team.side], state.servant_of(team.side)
    return say(
        "grail.declare.hints",
        servant=champion(units).is_servant,
        card=next(iter(cards.playable(turn, master)), "") if master in units else "",
        recall=bool(master in units and master.seals and servant and servant not in units),
        retreat=state.sides[team.side].tactics.retreat_below,
    )


def ask(turn: GrailTurn, battle: Battle, team: Team) -> None:
    state, units = turn.state, own_units(turn.state, team)
    known = state.sides[team.side].known
    enemies = sorted(field.enemies(state, battle, team), key=lambda unit: known[unit.id].number)
    question = say(
        "grail.declare.question",
        round=battle.round,
        spot=turn.pack.board.show(battle.spot) if battle.spot else "",
        own=[_hand_line(turn, battle, unit) for unit in units],
        enemies=[[label(state, team.side, unit), life.condition_word(turn, unit)] for unit in enemies],
        example=example_for(turn, battle, team),
        hints=_hints(turn, team) if battle.round == 1 else None,
        single=not must_aim(state, battle, team),
    )
    choices = _choices(turn, battle, team, standing_plan(turn, battle, team))
    default = Choice(value=Plan().model_dump_json(), label=say("grail.declare.standing"))
    prompts.ask(turn, decider(units), purpose(battle, team.side), question, choices, default)
