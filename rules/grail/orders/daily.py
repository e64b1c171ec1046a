"""Giving, viewing and withdrawing the day's orders."""

from rules.core.text.notices import Refusal, say
from rules.core.text.typed import SWITCH, Cursor, excerpt, whole
from rules.core.verbs import reads
from rules.grail.day import changes, schedule
from rules.grail.model.plans import TypedOrder, describe_order, describe_plans
from rules.grail.model.seats import living_side
from rules.grail.model.state import GrailTurn
from rules.grail.model.story import brief_gm
from rules.grail.model.units import Side
from rules.grail.orders.order_words import own_characters, read_order, warn_of_second_order, whose


def open_side(turn: GrailTurn) -> Side:
    side = living_side(turn)
    if not schedule.accepts_orders(turn):
        raise Refusal("grail.closed", day=turn.state.day)
    return side


def _receipt(turn: GrailTurn, heading: str) -> None:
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


def _read_order(turn: GrailTurn, text: str) -> TypedOrder | None:
    return None if Cursor(text).done else read_order(turn, turn.actor, text, "行动")


@reads(_read_order, needs=living_side)
def give(turn: GrailTurn, typed: TypedOrder | None) -> None:
    if typed is None:
        _receipt(turn, "view")
        return
    side, unit = turn.state.sides[turn.actor], turn.state.units[whose(turn, typed)]
    if schedule.accepts_orders(turn):
        side.orders[unit.id] = typed.order
        _receipt(turn, "recorded")
        warn_of_second_order(turn, typed, "行动")
    elif not changes.answer_with(turn, typed):
        # Not a Refusal, because the order is kept for the GM to admit.
        late = describe_order(turn, unit.name, typed.order)
        if unit.id not in side.late:
            brief_gm(turn, say("grail.digest.late", who=turn.state.units[side.seat].name))
        side.late[unit.id] = typed.order
        turn.log(say("grail.log.late", order=late))
        turn.reply(say("grail.late", day=turn.state.day))


def _read_withdrawal(turn: GrailTurn, text: str) -> str:
    """A character; empty for all."""
    unit_id = whole(text, own_characters(turn, turn.actor))
    if unit_id is None and not Cursor(text).done:
        raise Refusal("grail.bad_withdrawal", typed=excerpt(text))
    return unit_id or ""


@reads(_read_withdrawal, needs=open_side)
def withdraw(turn: GrailTurn, unit_id: str) -> None:
    side = turn.state.sides[turn.actor]
    side.orders = {key: order for key, order in side.orders.items() if unit_id not in ("", key)}
    side.ready = False
    _receipt(turn, "withdrawn")


def _read_ready(turn: GrailTurn, text: str) -> bool:
    ready = True if Cursor(text).done else whole(text, SWITCH | {"取消": False})
    if ready is None:
        raise Refusal("grail.bad_switch", typed=excerpt(text), example=".就绪 或 .就绪 取消")
    return ready


@reads(_read_ready, needs=open_side)
def set_ready(turn: GrailTurn, ready: bool) -> None:
    turn.state.sides[turn.actor].ready = ready
    _receipt(turn, "ready" if ready else "view")


def _read_taking_hits(turn: GrailTurn, text: str) -> bool:
    takes_hits = whole(text, SWITCH)
    if takes_hits is None:
        raise Refusal("grail.bad_switch", typed=excerpt(text), example=".承伤 关 或 .承伤 开")
    return takes_hits


@reads(_read_taking_hits, needs=living_side)
def set_taking_hits(turn: GrailTurn, takes_hits: bool) -> None:
    side = turn.state.sides[turn.actor]
    if side.takes_hits != takes_hits:
        side.takes_hits = takes_hits
        news = say("grail.digest.takes_hits", who=turn.state.units[side.seat].name, on=takes_hits)
        turn.log(news)
        if news not in turn.state.digest:
            brief_gm(turn, news)
    turn.reply(say("grail.takes_hits", on=takes_hits, day=turn.state.day))
