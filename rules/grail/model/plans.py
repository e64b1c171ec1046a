"""What a side means to do today, from its orders and presets."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.core.text.notices import Text, say
from rules.core.text.typed import Cursor
from rules.grail.content.board import Action
from rules.grail.model import kinds
from rules.grail.model.kinds import CUSTOM_ACTIONS
from rules.grail.model.standing import MEETING, SCOUTING
from rules.grail.model.state import GrailState, GrailTurn
from rules.grail.model.units import BETRAY, Order, Stance, Unit, servant_id

LOITERING = ("闲逛", "踩点", "逛", "逛逛", "逛一逛", "逛街", "随便逛逛", "转转", "走走", "溜达", "散步")


@dataclass(frozen=True)
class TypedOrder:
    # None if it named nobody.
    unit_id: str | None
    # None for "follow the master".
    order: Order | None
    # Empty if it named no day.
    days: tuple[int, ...] = ()


def unread(order: Order) -> bool:
    """Its description says more than the rules take from it, and no ruling is due that would."""
    if order.action in CUSTOM_ACTIONS and not order.craft:
        return False
    cursor = Cursor(order.text)
    cursor.take_word([order.craft])
    cursor.take_word([order.option, *LOITERING * (order.action is Action.INTERACT)])
    return not cursor.done


def describe_order(
    turn: GrailTurn, who: str | Text, order: Order | None, *, preset: bool = False, hints: bool = False
) -> Text:
    if order is None:
        return say("grail.follows", who=who)
    if order.pursuit:
        return _describe_pursuit(turn, who, order, preset=preset, hints=hints)
    idle = hints and order.action is Action.INTERACT and not order.option
    described = say(
        "grail.order",
        who=who,
        preset=preset,
        spot=turn.pack.board.show(order.spot),
        action=order.action,
        text=order.text,
        options=[one.name for one in turn.pack.place(order.spot).interactions] if idle else [],
    )
    if hints and (promised := kinds.promise(turn.pack, order)):
        described = say("core.lines", lines=[described, promised])
    if (
        hints
        and order.action is Action.INTERACT
        and order.reaction == Stance.FIGHT
        and order.spot in turn.pack.board.peaceful
    ):
        described = say("core.lines", lines=[described, say("grail.world.no_battle_here", spot=order.spot)])
        order = order.model_copy(update={"reaction": ""})
    return _with_notes(turn, described, order, hints=hints)


def _describe_pursuit(turn: GrailTurn, who: str | Text, order: Order, *, preset: bool, hints: bool) -> Text:
    betrays = order.reaction == BETRAY
    described = say(
        "grail.pursuit.order",
        who=who,
        pursuit=order.pursuit,
        whom=order.called,
        region=turn.pack.board.region_of(order.spot),
        text=order.text,
        betrays=betrays,
        preset=preset,
        hints=hints,
    )
    return described if betrays else _with_notes(turn, described, order, hints=hints)


def _with_notes(turn: GrailTurn, described: Text, order: Order, *, hints: bool) -> Text:
    if not (order.reaction or (hints and unread(order))):
        return described
    scouting = order.action is Action.SCOUT
    strict = (turn.state.house.follow_up_needs_confirmation and not turn.state.is_late) or order.lone_master
    return say(
        "grail.order_notes",
        order=described,
        reaction=order.reaction,
        lone_master=order.lone_master,
        hints=hints,
        needs_confirmation=hints and scouting and strict and order.reaction not in ("", "潜伏"),
        unread=hints and unread(order),
        answers=list((SCOUTING if scouting else MEETING).words),
    )


@dataclass
class Assignment:
    """Characters who will act together, the first of them leading."""

    units: list[Unit]
    order: Order
    by_preset: bool


def assignments(state: GrailState, seat: str, orders: Mapping[str, Order | None] | None = None) -> list[Assignment]:
    """Under these orders, or today's, a character does its order, else its preset, else follows the master."""
    side = state.sides[seat]
    orders = side.orders if orders is None else orders
    planned: list[Assignment] = []
    for unit in state.roster(seat) if state.in_play(seat) else ():
        order = orders.get(unit.id, side.presets.get(unit.id))
        company = next((one for one in planned if order is None or _same_errand(one.order, order)), None)
        if company:
            company.units.append(unit)
        elif order:
            planned.append(Assignment([unit], order, unit.id not in orders))
    return planned


def _same_errand(leading: Order, order: Order) -> bool:
    alike = not order.reaction or (order.reaction, order.lone_master) == (leading.reaction, leading.lone_master)
    alike &= (leading.spot, leading.action, leading.whom) == (order.spot, order.action, order.whom)
    return alike and leading.pursuit == order.pursuit and order.text in ("", leading.text)


def company_name(units: list[Unit]) -> Text:
    return say(
        "grail.company",
        leader=units[0].name,
        servant=units[0].is_servant,
        others=["从者" if unit.is_servant else unit.name for unit in units[1:]],
    )


def describe_plans(
    turn: GrailTurn, seat: str, orders: Mapping[str, Order | None] | None = None, *, hints: bool = False
) -> list[Text]:
    return [
        describe_order(turn, company_name(one.units), one.order, preset=one.by_preset, hints=hints)
        for one in assignments(turn.state, seat, orders)
    ]


def left_out(state: GrailState, seat: str) -> list[str]:
    """The names of those who will fall back on a preset, although others of their side have an order."""
    return [one.units[0].name for one in assignments(state, seat) if one.by_preset and state.sides[seat].orders]


def reminder(turn: GrailTurn, seat: str, deadline: str) -> Text:
    day, examples = turn.state.day, turn.pack.board.examples
    if who := left_out(turn.state, seat):
        return say(
            "grail.reminder_partial", day=day, who=who, plans=describe_plans(turn, seat), deadline=deadline, **examples
        )
    return say("grail.reminder", day=day, deadline=deadline, **examples)


def describe_presets(turn: GrailTurn, seat: str) -> list[Text]:
    state = turn.state
    names = {servant_id(seat): "从者"} if state.stage == "lobby" else {}
    names |= {unit.id: unit.name for unit in state.roster(seat)}
    presets = state.sides[seat].presets
    return [describe_order(turn, names[key], order, hints=True) for key, order in presets.items() if key in names]
