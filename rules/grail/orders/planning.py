"""Orders for later days, and `同上`."""

from collections.abc import Sequence

from rules.core.text.notices import Refusal, say
from rules.grail.day import schedule
from rules.grail.model import ahead
from rules.grail.model.plans import TypedOrder
from rules.grail.model.state import GrailTurn

REPEAT = dict.fromkeys(("同上", "同昨天", "照昨天", "和昨天一样", "跟昨天一样"), True)


def repeated(turn: GrailTurn, days: tuple[int, ...]) -> list[TypedOrder]:
    """The latest orders before these days, from yesterday's on. A day without any was played on the presets."""
    state, side = turn.state, turn.state.sides[turn.actor]
    able = {unit.id for unit in state.roster(side.seat)}
    given = {
        state.day - 1: side.yesterday or (side.presets if state.day > 1 else {}),
        state.day: side.orders,
    } | side.planned
    for day in sorted((day for day in given if day < min(days)), reverse=True):
        if orders := [TypedOrder(unit, order, days) for unit, order in given[day].items() if unit in able]:
            return orders
    raise Refusal("grail.plan.nothing_to_repeat", **turn.pack.board.examples)


def confirm(turn: GrailTurn, days: Sequence[int]) -> None:
    state, side = turn.state, turn.state.sides[turn.actor]
    lacking = schedule.accepts_orders(turn) and not schedule.has_submitted(side)
    turn.reply(
        say(
            "grail.plan.recorded",
            days=ahead.describe(turn, side.seat, only=days, hints=True),
            first=min(days),
            today=state.day if lacking else None,
            deadline=turn.clock.stamp(state.times.deadline),
        )
    )


def cancel(turn: GrailTurn, days: Sequence[int], unit_id: str) -> bool:
    """For one character, or for all. False if nothing was planned."""
    side = turn.state.sides[turn.actor]
    kept = {
        day: {unit: order for unit, order in orders.items() if day not in days or unit_id not in ("", unit)}
        for day, orders in side.planned.items()
    }
    changed, side.planned = kept != side.planned, {day: orders for day, orders in kept.items() if orders}
    return changed
