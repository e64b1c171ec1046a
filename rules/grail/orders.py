"""Giving, viewing and withdrawing the day's orders and the presets."""

from dataclasses import dataclass

from rules.core.notices import Refusal, Text, say
from rules.core.running import require_running
from rules.core.typed import SWITCH, Cursor, excerpt, whole
from rules.core.verbs import reads
from rules.grail import schedule
from rules.grail.day import changes
from rules.grail.order_words import TypedOrder, describe_order, own_characters, read_order, second_order
from rules.grail.sheet import own_master
from rules.grail.state import GrailState, War
from rules.grail.story import brief_gm
from rules.grail.units import Order, Side, Unit, servant_id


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


def describe_plans(turn: War, seat: str, *, hints: bool = False) -> list[Text]:
    return [
        describe_order(turn, company_name(one.units), one.order, preset=one.by_preset, hints=hints)
        for one in assignments(turn.state, seat)
    ]


def living_side(turn: War) -> Side:
    require_running(turn)
    if not turn.state.in_play(turn.actor):
        raise Refusal("grail.out")
    return turn.state.sides[turn.actor]


def open_side(turn: War) -> Side:
    side = living_side(turn)
    if not schedule.accepts_orders(turn):
        raise Refusal("grail.closed", day=turn.state.day)
    return side


def _receipt(turn: War, heading: str) -> None:
    state, side = turn.state, turn.state.sides[turn.actor]
    turn.reply(
        say(
            "grail.receipt",
            heading=heading,
            day=state.day,
            plans=describe_plans(turn, side.seat, hints=True),
            ready=side.ready,
            takes_hits=side.takes_hits,
            open=schedule.accepts_orders(turn),
            deadline=turn.clock.stamp(state.times.deadline),
        )
    )


def _warn_of_second_order(turn: War, typed: TypedOrder, command: str) -> None:
    if typed.order and (second := second_order(turn, turn.actor, typed.order.text)):
        turn.reply(say("grail.second_order", typed=excerpt(second), command=command))


def _read_order(turn: War, text: str) -> TypedOrder | None:
    return None if Cursor(text).done else read_order(turn, turn.actor, text, "行动")


def _whose(turn: War, typed: TypedOrder) -> str:
    if typed.unit_id not in (None, *own_characters(turn, turn.actor).values()):
        raise Refusal("gm.seat_is_gone")
    return typed.unit_id or turn.actor


@reads(_read_order, needs=living_side)
def give(turn: War, typed: TypedOrder | None) -> None:
    if typed is None:
        _receipt(turn, "view")
        return
    side, unit = turn.state.sides[turn.actor], turn.state.units[_whose(turn, typed)]
    if schedule.accepts_orders(turn):
        side.orders[unit.id] = typed.order
        _receipt(turn, "recorded")
        _warn_of_second_order(turn, typed, "行动")
    elif not changes.answer_with(turn, typed):
        # Not a Refusal, because the order is kept for the GM to admit.
        late = describe_order(turn, unit.name, typed.order)
        if unit.id not in side.late:
            brief_gm(turn, say("grail.digest.late", who=turn.state.units[side.seat].name))
        side.late[unit.id] = typed.order
        turn.log(say("grail.log.late", order=late))
        turn.reply(say("grail.late", day=turn.state.day))


def _read_withdrawal(turn: War, text: str) -> str:
    """A character; empty for all."""
    unit_id = whole(text, own_characters(turn, turn.actor))
    if unit_id is None and not Cursor(text).done:
        raise Refusal("grail.bad_withdrawal", typed=excerpt(text))
    return unit_id or ""


@reads(_read_withdrawal, needs=open_side)
def withdraw(turn: War, unit_id: str) -> None:
    side = turn.state.sides[turn.actor]
    side.orders = {key: order for key, order in side.orders.items() if unit_id not in ("", key)}
    side.ready = False
    _receipt(turn, "withdrawn")


def _read_ready(turn: War, text: str) -> bool:
    ready = True if Cursor(text).done else whole(text, SWITCH | {"取消": False})
    if ready is None:
        raise Refusal("grail.bad_switch", typed=excerpt(text), example=".就绪 或 .就绪 取消")
    return ready


@reads(_read_ready, needs=open_side)
def set_ready(turn: War, ready: bool) -> None:
    turn.state.sides[turn.actor].ready = ready
    _receipt(turn, "ready" if ready else "view")


def _read_taking_hits(turn: War, text: str) -> bool:
    takes_hits = whole(text, SWITCH)
    if takes_hits is None:
        raise Refusal("grail.bad_switch", typed=excerpt(text), example=".承伤 关 或 .承伤 开")
    return takes_hits


@reads(_read_taking_hits, needs=living_side)
def set_taking_hits(turn: War, takes_hits: bool) -> None:
    side = turn.state.sides[turn.actor]
    if side.takes_hits != takes_hits:
        side.takes_hits = takes_hits
        news = say("grail.digest.takes_hits", who=turn.state.units[side.seat].name, on=takes_hits)
        turn.log(news)
        if news not in turn.state.digest:
            brief_gm(turn, news)
    turn.reply(say("grail.takes_hits", on=takes_hits, day=turn.state.day))


def describe_presets(turn: War, seat: str) -> list[Text]:
    state = turn.state
    names = {servant_id(seat): "从者"} if state.stage == "lobby" else {}
    names |= {unit.id: unit.name for unit in state.roster(seat)}
    presets = state.sides[seat].presets
    return [describe_order(turn, names[key], order, hints=True) for key, order in presets.items() if key in names]


def _read_preset(turn: War, text: str) -> TypedOrder | None:
    return None if Cursor(text).done else read_order(turn, turn.actor, text, "预设")


@reads(_read_preset, needs=own_master)
def set_preset(turn: War, typed: TypedOrder | None) -> None:
    side = turn.state.sides[turn.actor]
    if typed:
        side.presets[_whose(turn, typed)] = typed.order
    turn.reply(
        say(
            "grail.presets",
            changed=typed is not None,
            lobby=turn.state.stage == "lobby",
            presets=describe_presets(turn, side.seat),
            lacking=side.seat not in side.presets,
        )
    )
    if typed:
        _warn_of_second_order(turn, typed, "预设")
