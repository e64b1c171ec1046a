"""Searching a region, as scouts and provokers do."""

from collections.abc import Sequence

from rules.core.text.notices import Text, say
from rules.grail.content.abilities import Stat
from rules.grail.content.board import Action
from rules.grail.effects import checks, modifiers
from rules.grail.intel import knowledge
from rules.grail.model import parties
from rules.grail.model.parties import rivals_in_region
from rules.grail.model.scenes import Party
from rules.grail.model.state import GrailTurn
from rules.grail.model.story import confide
from rules.grail.model.units import Unit

SCOUT_FINDS_SCOUT = 50
CERTAIN = 100


def bystander_at(turn: GrailTurn, place: str) -> Unit | None:
    state = turn.state
    if place not in state.crowd:
        locals_ = turn.pack.regulars[place]
        key, chance = f"{state.day}/crowd/{place}", turn.pack.numbers.bystander_chance
        state.crowd[place] = ""
        if locals_ and chance and turn.check(key, say("grail.log.crowd", place=place), chance):
            state.crowd[place] = turn.pick(f"{key}/who", say("grail.log.crowd_who", place=place), locals_)
    return knowledge.subject(turn, knowledge.bystander_id(state.crowd[place])) if state.crowd[place] else None


def _finds(turn: GrailTurn, party: Party, other: Party, scene: str) -> bool:
    state = turn.state
    if party.quarry == other.id:
        return True
    scouting = other.order.action is Action.SCOUT
    if scouting and party.order.action is not Action.SCOUT and not state.is_late:
        return False
    observers, targets = state.members(party), state.members(other)
    chance = SCOUT_FINDS_SCOUT if scouting else CERTAIN
    chance += modifiers.shared_total(turn, observers, Stat.FIND) + checks.insight(turn, party.side, targets)
    chance += modifiers.shared_total(turn, targets, Stat.BE_FOUND)
    purpose = say("grail.log.find", who=observers[0].name, whom=targets[0].name)
    return chance >= CERTAIN or turn.check(f"{scene}/find/{other.id}", purpose, chance)


def sight(turn: GrailTurn, party: Party, seen: Sequence[tuple[Sequence[Unit], str]], heading: Text, scene: str) -> None:
    """Tells a party whom it sees and where, then rolls the checks that the sight brings."""
    spots = {group[0].id: spot for group, spot in seen}
    groups = knowledge.in_neutral_order(turn, party.side, [group for group, _ in seen])
    sightings = [
        say("grail.sighting", spot=spots[one[0].id], figures=knowledge.see(turn, party.side, one, spots[one[0].id]))
        for one in groups
    ]
    confide(turn, party.side, say("core.lines", lines=[heading, *sightings]))
    for group in groups:
        knowledge.size_up(turn, turn.state.members(party), group, scene)


def notice_newcomers(turn: GrailTurn, seat: str, units: Sequence[Unit], spot: str) -> None:
    """A seal or the GM may have added to a party since it was first seen."""
    if newcomers := [unit for unit in units if not knowledge.seen_today(turn.state, seat, unit)]:
        confide(turn, seat, say("grail.newcomers", figures=knowledge.see(turn, seat, newcomers, spot)))


def survey(turn: GrailTurn, party: Party) -> None:
    state, board, spot = turn.state, turn.pack.board, party.order.spot
    scene = state.open_scene("survey", [party.id])
    # Allies who go together search as one.
    leader = state.party(party.leader) if party.leader else None
    shared = leader.found if leader and not leader.pending and parties.go_together(party, leader) else None
    found = [
        other
        for other in rivals_in_region(turn, party)
        if (_finds(turn, party, other, scene) if shared is None else other.id in shared)
    ]
    seen = [(state.members(other), other.order.spot) for other in found]
    passers_by = [([one], place) for place in board.around(spot) if (one := bystander_at(turn, place))]
    party.found = [other.id for other in found] + [group[0].id for group, _ in passers_by]
    sight(
        turn, party, seen + passers_by, say("grail.found", region=board.region_of(spot), any=bool(party.found)), scene
    )
    if party.found:
        parties.alert_companions(state, party)
