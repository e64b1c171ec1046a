"""What a side means to do today, from its orders and presets."""

from dataclasses import dataclass

from rules.core.text.notices import Text, say
from rules.grail.content.board import Action, show_spot
from rules.grail.model.state import GrailState, GrailTurn
from rules.grail.model.units import Order, Unit, servant_id


@dataclass(frozen=True)
class TypedOrder:
    # None if it named nobody.
    unit_id: str | None
    # None for "follow the master".
    order: Order | None


def describe_order(
    turn: GrailTurn, who: str | Text, order: Order | None, *, preset: bool = False, hints: bool = False
) -> Text:
    if order is None:
        return say("grail.follows", who=who)
    idle = hints and order.action is Action.INTERACT and not order.option
    return say(
        "grail.order",
        who=who,
        preset=preset,
        spot=show_spot(order.spot),
        action=order.action,
        text=order.text,
        options=[one.name for one in turn.pack.place(order.spot).interactions] if idle else [],
    )


@dataclass
class Assignment:
    """Characters who will act together, the first of them leading."""

    units: list[Unit]
    order: Order
    by_preset: bool


def assignments(state: GrailState, seat: str) -> list[Assignment]:
    """What each character will do if orders close now: its order, else its preset, else follow the master."""
    side = state.sides[seat]
    planned: list[Assignment] = []
    for unit in state.roster(seat) if state.in_play(seat) else ():
        order = side.orders.get(unit.id, side.presets.get(unit.id))
        company = next((one for one in planned if order is None or _same_errand(one.order, order)), None)
        if company:
            company.units.append(unit)
        elif order:
            planned.append(Assignment([unit], order, unit.id not in side.orders))
    return planned


def _same_errand(leading: Order, order: Order) -> bool:
    return (leading.spot, leading.action) == (order.spot, order.action) and order.text in ("", leading.text)


def company_name(units: list[Unit]) -> Text:
    return say(
        "grail.company",
        leader=units[0].name,
        servant=units[0].is_servant,
        others=["从者" if unit.is_servant else unit.name for unit in units[1:]],
    )


def describe_plans(turn: GrailTurn, seat: str, *, hints: bool = False) -> list[Text]:
    return [
        describe_order(turn, company_name(one.units), one.order, preset=one.by_preset, hints=hints)
        for one in assignments(turn.state, seat)
    ]


def describe_presets(turn: GrailTurn, seat: str) -> list[Text]:
    state = turn.state
    names = {servant_id(seat): "从者"} if state.stage == "lobby" else {}
    names |= {unit.id: unit.name for unit in state.roster(seat)}
    presets = state.sides[seat].presets
    return [describe_order(turn, names[key], order, hints=True) for key, order in presets.items() if key in names]
