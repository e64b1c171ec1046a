"""Places where nobody can act: those that have been sealed off, and those that the gathering Grail has drained."""

from math import ceil

from rules.core.text.notices import Text, say
from rules.grail.content.board import REGION_WIDE, Board
from rules.grail.content.pack import GrailPack
from rules.grail.model.state import GrailState, GrailTurn
from rules.grail.model.units import Order

# From the Grail's first day until only its own region is left.
_DAYS_OF_EBB = 3


def by_distance(board: Board, spot: str) -> list[str]:
    """Every region, from a spot's own outwards. Those that no road leads to come last."""
    regions = [board.region_of(spot)]
    for region in regions:
        regions += [one for one in board.neighbours[region] if one not in regions]
    return regions + [one for one in board.regions if one not in regions]


def drained(state: GrailState, board: Board, day: int) -> list[str]:
    """Regions, the farthest first."""
    gathering = state.course.gathering
    if gathering is None or day < gathering.first_day:
        return []
    others = by_distance(board, gathering.place)[:0:-1]
    return others[: ceil(len(others) * (day - gathering.first_day + 1) / _DAYS_OF_EBB)]


def closed(state: GrailState, pack: GrailPack, day: int, seat: str = "") -> set[str]:
    """As everyone knows. A shelter stays open to a seat that has no servant, and some place is always open."""
    board, gathering = pack.board, state.course.gathering
    shut = {place for region in drained(state, board, day) for place in board.regions[region]}
    if gathering and day >= gathering.first_day:
        shut |= board.peaceful.intersection(board.places) - {gathering.place}
    sealed = {mark.spot for mark in state.marks if mark.kind == "封锁" and mark.in_force(day)}
    sealed = set() if (shut | sealed).issuperset(board.places) else sealed
    if shut and seat and not state.servant_of(seat):
        shut -= {place for place in shut if pack.place(place).shelter}
    return shut | sealed


def diverted(turn: GrailTurn, seat: str, order: Order) -> Order:
    """The same action at the nearest place that is open. An order that can stand is returned as it is."""
    board, shut = turn.pack.board, closed(turn.state, turn.pack, turn.state.day, seat)
    places = board.around(order.spot) if board.is_region(order.spot) and order.action in REGION_WIDE else [order.spot]
    if not shut.issuperset(places):
        return order
    # Not into a shelter that is open to this side alone.
    barred = shut | closed(turn.state, turn.pack, turn.state.day)
    spot = next(one for region in by_distance(board, order.spot) for one in board.regions[region] if one not in barred)
    errand = {} if order.craft or not order.option else {"option": "", "text": ""}
    return order.model_copy(update={"spot": spot} | errand)


def examples(turn: GrailTurn) -> dict[str, str]:
    """As `Board.examples`, but never of a place that is closed."""
    board, shut = turn.pack.board, closed(turn.state, turn.pack, turn.state.day)
    return {"somewhere": next(place for place in board.places if place not in shut)} if shut else board.examples


def warning(turn: GrailTurn, seat: str, order: Order, *, done: bool = False) -> Text | None:
    instead = diverted(turn, seat, order)
    if instead is order:
        return None
    return say("grail.course.closed", spot=order.spot, instead=instead.spot, action=order.action, done=done)
