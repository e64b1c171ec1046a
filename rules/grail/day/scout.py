"""Phase 1, 侦察, and the other chances that someone in hiding gets."""

from collections.abc import Sequence

from rules.core.text.notices import say
from rules.grail.day import approaches, finding, pursuits
from rules.grail.day.sequence import set_out
from rules.grail.intel import knowledge
from rules.grail.model.parties import choice, consult, name_of, rivals_in_region
from rules.grail.model.scenes import Manner, Party, Step
from rules.grail.model.state import GrailTurn
from rules.grail.model.units import Unit


def _may_follow_up(turn: GrailTurn, party: Party, target: Sequence[Unit]) -> bool:
    known = turn.state.sides[party.side].known
    # Once the Grail has gathered, a servant cannot be mistaken for anything else.
    if turn.state.is_late and any(unit.is_servant for unit in target):
        return True
    confirmed = any(known[unit.id].confirmed for unit in target)
    if target[0].kind == "bystander":
        return not confirmed and not turn.state.house.follow_up_needs_confirmation
    return confirmed or not turn.state.house.follow_up_needs_confirmation


def _offer_follow_ups(turn: GrailTurn, party: Party, chance: Sequence[str] | None = None) -> None:
    """`chance` are those who have walked into its hands, and so need not be confirmed. Else all whom it has found."""
    state = turn.state
    targets = {
        found: [knowledge.subject(turn, found)] if knowledge.is_bystander(found) else state.members(state.party(found))
        for found in (party.found if chance is None else chance)
    }
    manners = [manner for manner in Manner if chance is None or manner is not Manner.PROBE]
    choices = [
        option
        for found, units in sorted(
            targets.items(), key=lambda pair: state.sides[party.side].known[pair[1][0].id].number
        )
        if chance is not None or _may_follow_up(turn, party, units)
        for option in approaches.options(turn, party, found, units, manners)
    ]
    if choices:
        why = {"aftermath": True} if party.tempted else {}
        stay = choice("", "grail.approach.stay_hidden")
        question = say("grail.approach.question", who=name_of(state, party.side, party), **why)
        consult(turn, party, approaches.APPROACH, question, [stay, *choices])


def begin(turn: GrailTurn, parties: Sequence[Party]) -> list[Step]:
    pursuits.follow_trails(turn, parties)
    for party in parties:
        set_out(turn, party)
        finding.survey(turn, party)
        if party.quarry:
            pursuits.study(turn, party)
    for party in parties:
        _offer_follow_ups(turn, party)
    return [Step(kind="approaches", parties=[party.id for party in parties])]


def lurk(turn: GrailTurn, step: Step) -> list[Step]:
    """Those who lie in wait see everyone at their place who is not in hiding too."""
    state = turn.state
    for party in (one for one in map(state.party, step.parties) if one.hidden and state.present(one)):
        there = [one for one in rivals_in_region(turn, party) if one.order.spot == party.order.spot and not one.hidden]
        party.found = [one.id for one in there]
        seen = [(state.members(one), one.order.spot) for one in there]
        finding.sight(
            turn, party, seen, say("grail.kind.lurked", any=bool(there)), state.open_scene("lurk", [party.id])
        )
        _offer_follow_ups(turn, party, party.found)
    return [Step(kind="approaches", parties=step.parties)]


def offer_survivors(turn: GrailTurn) -> list[str]:
    """Once a day, to each who watched a battle from hiding. Returns the parties that had the chance."""
    state, tempted = turn.state, []
    for party in state.parties:
        others, party.survivors = map(state.party, party.survivors), []
        near = rivals_in_region(turn, party) if party.hidden and state.present(party) else []
        if standing := [one for one in others if one in near and not state.allied(party.side, one.side)]:
            party.tempted = True
            for other in standing:
                finding.notice_newcomers(turn, party.side, state.members(other), other.order.spot)
            _offer_follow_ups(turn, party, [one.id for one in standing])
            tempted.append(party.id)
    return tempted
