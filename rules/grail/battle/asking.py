"""Step ②: asking each side for its 回合."""

from collections.abc import Sequence

from rules.core import prompts
from rules.core.model.state import Choice
from rules.core.text.notices import Fact, Text, say
from rules.grail.battle import field, narrator, seals
from rules.grail.battle.hand import DEFEND, WAIT, Hand, show_play
from rules.grail.battle.standing import standing_plays
from rules.grail.battle.targets import may_play, must_aim, usual_target
from rules.grail.effects import cards
from rules.grail.effects.checks import champion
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


def declared(state: GrailState, battle: Battle, team: Team) -> Plan | None:
    """For the 回合 that has yet to be played."""
    answer = state.answers.get(purpose(battle, team.side))
    return None if answer is None else Plan.model_validate_json(answer)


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


def describe_plan(turn: GrailTurn, battle: Battle, team: Team, plan: Plan, key: str, round_: int) -> Text:
    """With standing orders for whomever it leaves out."""
    state, usual = turn.state, standing_plan(turn, battle, team)
    plays = spell_out(state, own_units(state, team), Plan(plays=usual.plays | plan.plays))
    target = label(state, team.side, state.units[plan.target]) if plan.target else ""
    return say(key, round=round_, plays=plays, target=target, tactic=plan.tactic)


def _hand_line(turn: GrailTurn, battle: Battle, unit: Unit) -> Text:
    spent = battle.spent.get(unit.id, [])
    held: list[Fact] = [
        [name, cards.cost(turn, unit, one)] for name, one in cards.playable(turn, unit).items() if name not in spent
    ]
    return say("grail.declare.hand", who=unit.name, held=held, servant=unit.is_servant)


def _has_anyone_to_call(state: GrailState, team: Team) -> bool:
    """As far as the side knows: one of its own who is elsewhere, or someone whom it has talked to."""
    apart = any(unit.id not in team.units for unit in state.roster(team.side))
    return apart or any(known.contact and not known.gone for known in state.sides[team.side].known.values())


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
    choices = [option(plan) for plan in plans]
    choices[1].label = say("grail.declare.and_retreat", guarded=champion(units).id in guarded)
    choices[2].label = say("grail.declare.and_call")
    return choices if _has_anyone_to_call(state, team) else choices[:2]


def is_elsewhere_too(state: GrailState, team: Team) -> bool:
    """A side that is in two battles has to say which one it means."""
    return any(one.side == team.side and one is not team for other in state.battles for one in other.teams)


def could_recall(state: GrailState, team: Team) -> bool:
    master, servant, units = state.units[team.side], state.servant_of(team.side), own_units(state, team)
    return bool(master in units and master.seals and servant and servant not in units)


def example_for(turn: GrailTurn, battle: Battle, team: Team) -> str:
    state = turn.state
    target = usual_target(state, battle, team)
    known = state.sides[team.side].known[target.id] if target and must_aim(state, battle, team) else None
    aim = f" 目标 {label(state, team.side, target) if known.tag else known.number}" if target and known else ""
    units = own_units(state, team)
    plays = spell_out(state, units, standing_plan(turn, battle, team))
    who = f"{champion(units).name} " if is_elsewhere_too(state, team) else ""
    return f".出招 {who}{plays}{aim}"


def _hints(turn: GrailTurn, team: Team) -> Text:
    state, units = turn.state, own_units(turn.state, team)
    master = state.units[team.side]
    return say(
        "grail.declare.hints",
        servant=champion(units).is_servant,
        card=next(iter(cards.playable(turn, master)), "") if master in units else "",
        retreat=state.sides[team.side].tactics.retreat_below,
    )


def ask(turn: GrailTurn, battle: Battle, team: Team) -> None:
    """The syntax is explained in a side's first battle. After that it has an example only where it must aim."""
    state, side, units = turn.state, turn.state.sides[team.side], own_units(turn.state, team)
    opening, single = battle.round <= 1, not must_aim(state, battle, team)
    novice = battle.round == 1 and side.first_time(DECLARE, str(champion(units).is_servant))
    question = say(
        "grail.declare.question",
        round=battle.round,
        state=narrator.state_of(turn, battle, team, in_full=opening),
        hands=[_hand_line(turn, battle, unit) for unit in units if battle.round == 1 or unit is champion(units)],
        example=example_for(turn, battle, team) if novice or not single or is_elsewhere_too(state, team) else "",
        hints=_hints(turn, team) if novice else None,
        recall=opening and could_recall(state, team),
        single=single,
    )
    choices = _choices(turn, battle, team, standing_plan(turn, battle, team))
    default = Choice(value=Plan().model_dump_json(), label=say("grail.declare.standing"))
    asked = purpose(battle, team.side)
    prompts.ask(turn, decider(units), asked, question, choices, default)
    if any(prompt.purpose == asked for prompt in state.prompts_for(team.side)):
        narrator.drop_state(side)
