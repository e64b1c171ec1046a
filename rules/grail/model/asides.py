"""Descriptions that no rule reads. They go on the GM's list, and hold nothing up."""

from rules.core.text.notices import Text, say
from rules.grail.model import cases
from rules.grail.model.plans import assignments, unread
from rules.grail.model.state import GrailTurn
from rules.grail.model.units import Order


def summary(turn: GrailTurn, who: str, order: Order) -> Text:
    spot = turn.pack.board.show(order.spot)
    return say("grail.aside", day=turn.state.day, who=who, spot=spot, action=order.action, text=order.text)


def post(turn: GrailTurn, seat: str) -> None:
    """Brings the GM's list into line with what the side now means to do today. A preset's waits for the close."""
    state, side = turn.state, turn.state.sides[seat]
    current = [
        summary(turn, plan.units[0].name, plan.order)
        for plan in assignments(state, seat)
        if unread(plan.order) and not (plan.by_preset and state.period == "orders")
    ]
    for case in [one for one in state.cases if one.summary in side.asides and one.summary not in current]:
        state.cases.remove(case)
        state.digest = [line for line in state.digest if line != cases.describe(case)]
    for aside in current:
        if aside not in side.asides:
            cases.put_to_gm(turn, seat, aside)
    side.asides = current
