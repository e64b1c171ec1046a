"""What a party can notice of others who are not there: the marks that they have left, and their trails."""

from collections.abc import Collection

from rules.core.text.notices import Text, say
from rules.grail.content.abilities import Stat
from rules.grail.content.intrigue import Kind
from rules.grail.effects import checks, modifiers
from rules.grail.intel import knowledge
from rules.grail.model.course import Trail
from rules.grail.model.scenes import Party
from rules.grail.model.state import GrailTurn
from rules.grail.model.story import confide, label


def notice_marks(turn: GrailTurn, party: Party, spots: Collection[str]) -> None:
    state = turn.state
    marks = [one for one in state.marks if one.spot in spots and one.side not in ("", party.side)]
    for mark in sorted(marks, key=lambda one: (one.spot, one.ability, knowledge.place_in_line(state, one.side))):
        kind = modifiers.ability(turn, mark.ability)
        if not isinstance(kind, Kind) or party.side in mark.noticed_by or state.allied(party.side, mark.side):
            continue
        key = f"{state.day}/notice/{party.id}/{mark.side}/{mark.spot}/{mark.ability}"
        if checks.notices(turn, key, state.members(party), kind.notice):
            mark.noticed_by.append(party.side)
            explain = state.sides[party.side].first_time("wrecking")
            confide(
                turn,
                party.side,
                say("grail.kind.noticed", name=kind.name, spot=mark.spot, once=kind.once, explain=explain),
            )


def leave_trail(turn: GrailTurn, party: Party) -> None:
    state, members = turn.state, turn.state.members(party)
    if turn.pack.numbers.trace_chance:
        plainness = modifiers.shared_total(turn, members, Stat.BE_FOUND)
        others = [one for one in state.course.trails if (one.day, one.unit) != (state.day, members[0].id)]
        state.course.trails = [*others, Trail(state.day, party.order.spot, members[0].id, plainness)]


def find_trail(turn: GrailTurn, seat: str) -> Text | None:
    """At dawn: someone whom the side has not seen since was in a region where it acted, yesterday or today."""
    state, side, region_of = turn.state, turn.state.sides[seat], turn.pack.board.region_of
    regions = {region_of(party.order.spot) for party in state.parties if party.side == seat}

    def is_news(trail: Trail) -> bool:
        owner, known = state.units[trail.unit].side, side.known.get(trail.unit)
        stale = known is not None and (known.gone or known.last_day >= trail.day)
        return region_of(trail.spot) in regions and owner not in (seat, *side.allies) and not stale

    trails = filter(is_news, state.course.trails)
    for trail in sorted(trails, key=lambda one: (-one.day, knowledge.place_in_line(state, one.unit))):
        unit, chance = state.units[trail.unit], turn.pack.numbers.trace_chance + trail.plainness
        purpose = say("grail.log.trace", who=state.units[seat].name, whom=unit.name)
        if turn.check(f"{state.day}/trace/{seat}/{trail.day}/{unit.id}", purpose, chance):
            familiar, figure = unit.id in side.known, knowledge.hear_of(turn, seat, unit, trail.day, trail.spot)
            side.score("痕迹")
            return say(
                "grail.lead.trace",
                figure=figure,
                familiar=familiar,
                spot=trail.spot,
                day=trail.day,
                variant=side.tally["痕迹"],
                command=label(state, seat, unit) if side.first_time("tailing") else "",
            )
    return None
