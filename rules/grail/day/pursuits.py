"""Going where someone else goes: along with an ally, or on a stranger's tail."""

from collections.abc import Sequence

from rules.core.text.notices import say
from rules.grail.day import closures, finding
from rules.grail.effects import checks
from rules.grail.intel import knowledge
from rules.grail.intel.knowledge import Trigger
from rules.grail.model.plans import describe_order
from rules.grail.model.scenes import Party
from rules.grail.model.state import GrailState, GrailTurn
from rules.grail.model.story import confide, label
from rules.grail.model.units import Order, Unit

# On the check that a day of watching someone brings.
TAILING_POINTS = 20


def _ally_followed(state: GrailState, party: Party) -> Party | None:
    """At the head of the line, if allies follow each other in turn."""
    passed = []
    while party.order.pursuit == "跟随":
        passed.append(party.id)
        ahead = state.party_of(knowledge.true_id(state.sides[party.side].numbered(party.order.whom)))
        if ahead is None or ahead.id in passed or not state.allied(party.side, ahead.side):
            return None
        party = ahead
    return party


def _can_go_along(turn: GrailTurn, party: Party, leader: Party) -> bool:
    """A shelter may be open to only one of them."""
    spots = {closures.diverted(turn, seat, leader.order).spot for seat in (party.side, leader.side)}
    return turn.state.allied(party.side, leader.side) and len(spots) == 1


def join_allies(turn: GrailTurn) -> None:
    """One who finds nobody to follow falls back on its preset."""
    state = turn.state
    followers = [(party, _ally_followed(state, party)) for party in state.parties if party.order.pursuit == "跟随"]
    for party, leader in followers:
        side, order = state.sides[party.side], party.order
        if leader and _can_go_along(turn, party, leader):
            party.leader = leader.id
            party.order = order.model_copy(update={"spot": leader.order.spot, "action": leader.order.action})
            confide(turn, leader.side, say("grail.pursuit.joined_by", who=state.units[party.side].name))
        else:
            preset = side.presets.get(party.id) or side.presets.get(party.side)
            party.order = preset if preset and preset.pursuit != "跟随" else Order(spot=order.spot, action=order.action)
            instead = describe_order(turn, state.units[party.id].name, party.order)
            confide(turn, party.side, say("grail.pursuit.stood_up", whom=order.called, instead=instead))


def _quarry(turn: GrailTurn, party: Party) -> tuple[list[Unit], Party | None]:
    """Nobody, for the dead and for a look that has been shed, which are lost as anyone may be."""
    state = turn.state
    unit_id = state.sides[party.side].numbered(party.order.whom)
    if knowledge.is_bystander(unit_id):
        return [knowledge.subject(turn, unit_id)], None
    other = state.party_of(unit_id)
    out = other is not None and other.side != party.side and state.present(other) and state.units[unit_id].alive
    return (state.members(other), other) if other and out else ([], None)


def _home_of(turn: GrailTurn, bystander: Unit) -> str:
    place = next(place for place, names in turn.pack.regulars.items() if bystander.name in names)
    turn.state.crowd[place] = bystander.name
    return place


def _give_away(turn: GrailTurn, party: Party, other: Party, scene: str) -> None:
    if checks.notices(turn, f"{scene}/noticed", turn.state.members(other)):
        seen = [(turn.state.members(party), other.order.spot)]
        finding.sight(turn, other, seen, say("grail.pursuit.noticed"), scene)


def follow_trails(turn: GrailTurn, scouts: Sequence[Party]) -> None:
    """All at once, so that someone who tails a tailer ends up where that one does."""
    state, ahead, homes = turn.state, dict[str, Party](), dict[str, str]()
    tailing = [party for party in scouts if party.order.pursuit == "跟踪"]
    for party in tailing:
        (units, other), scene = _quarry(turn, party), state.open_scene("tail", [party.id])
        if units and checks.tail(turn, scene, state.members(party), units):
            ahead |= {party.id: other} if other else {}
            homes |= {} if other else {party.id: _home_of(turn, units[0])}
        elif other:
            _give_away(turn, party, other, scene)
    ahead |= {party.id: state.party(party.leader) for party in scouts if party.leader}

    def destination(party: Party, passed: tuple[Party, ...] = ()) -> str:
        if party in passed:
            return min(one.order.spot for one in passed[passed.index(party) :])
        return (
            destination(ahead[party.id], (*passed, party))
            if party.id in ahead
            else homes.get(party.id, party.order.spot)
        )

    for party, spot in [(party, destination(party)) for party in scouts if party.id in (*ahead, *homes)]:
        party.order = closures.diverted(turn, party.side, party.order.model_copy(update={"spot": spot}))
        if party in tailing and party.order.spot == spot:
            party.quarry = (
                ahead[party.id].id if party.id in ahead else state.sides[party.side].numbered(party.order.whom)
            )
    for party in tailing:
        side = state.sides[party.side]
        whom = (
            label(state, side.seat, knowledge.subject(turn, one))
            if (one := side.numbered(party.order.whom))
            else party.order.called
        )
        side.score("跟踪", bool(party.quarry))
        confide(
            turn, side.seat, say("grail.pursuit.tailed", whom=whom, success=bool(party.quarry), spot=party.order.spot)
        )


def study(turn: GrailTurn, party: Party) -> None:
    """Once the quarry has been found."""
    state = turn.state
    unit = knowledge.subject(turn, state.sides[party.side].numbered(party.order.whom))
    knowledge.attempt(
        turn, state.members(party), unit, Trigger.CLUE, f"{state.day}/study/{party.id}", extra=TAILING_POINTS
    )
