"""Giving, viewing and withdrawing the day's orders."""

from rules.core.forms import Form, button
from rules.core.syntax import for_player
from rules.core.text.notices import Refusal, say
from rules.core.text.typed import SWITCH, Cursor, excerpt, whole
from rules.core.verbs import reads, verb
from rules.grail.day import changes, schedule
from rules.grail.model.plans import TypedOrder, describe_order, describe_plans
from rules.grail.model.seats import is_giving_orders, living_side
from rules.grail.model.state import GrailTurn
from rules.grail.model.story import brief_gm
from rules.grail.model.units import Side
from rules.grail.orders.order_form import order_fields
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


def _order_forms(turn: GrailTurn) -> list[Form]:
    state = turn.state
    if is_giving_orders(turn):
        fields = order_fields(turn, state.sides[turn.actor].orders.get(turn.actor))
        return [Form("今天的行动", fields, "提交行动", place=10)]
    offers = [prompt for prompt in state.prompts_for(turn.actor) if prompt.purpose.startswith(f"{changes.CHANGE}/")]
    return [
        Form("改做别的", order_fields(turn, None, scouting=False), "更改行动", "folded", answers=prompt.purpose)
        for prompt in offers
    ]


@verb(
    "order",
    for_player(
        "行动",
        usage="[从者|角色] <地点> <行动> [描述]",
        help="提交今天的行动，以最后一条为准；只发 .行动 是查看",
        example=".行动 码头 部署 在三号仓库布下警戒结界",
        topic="每日行动",
        place=80,
    ),
    rewind="late",
    form=_order_forms,
)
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


def _withdraw_button(turn: GrailTurn) -> list[Form]:
    return [button("撤回行动")] if is_giving_orders(turn) and turn.state.sides[turn.actor].orders else []


@verb(
    "withdraw",
    for_player("撤回", usage="[从者|角色]", help="撤回今天的行动，改回预设", topic="每日行动", place=90),
    rewind="dated",
    form=_withdraw_button,
)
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


def _ready_button(turn: GrailTurn) -> list[Form]:
    words = ("取消就绪", "取消") if turn.state.sides[turn.actor].ready else ("就绪", "")
    return [button(*words, place=40)] * is_giving_orders(turn)


@verb(
    "ready",
    for_player(
        "就绪", usage="[取消]", help="表示今天不再改了；房规允许时，全员就绪就提前结算", topic="每日行动", place=100
    ),
    rewind="dated",
    form=_ready_button,
)
@reads(_read_ready, needs=open_side)
def set_ready(turn: GrailTurn, ready: bool) -> None:
    turn.state.sides[turn.actor].ready = ready
    _receipt(turn, "ready" if ready else "view")


def _read_taking_hits(turn: GrailTurn, text: str) -> bool:
    takes_hits = whole(text, SWITCH)
    if takes_hits is None:
        raise Refusal("grail.bad_switch", typed=excerpt(text), example=".承伤 关 或 .承伤 开")
    return takes_hits


def _taking_hits_button(turn: GrailTurn) -> list[Form]:
    words = ("今天不让从者承伤", "关") if turn.state.sides[turn.actor].takes_hits else ("让从者承伤", "开")
    return [button(*words)] * is_giving_orders(turn)


@verb(
    "take_hits",
    for_player(
        "承伤",
        usage="开|关",
        help="今天是否由从者替你承受攻击，每天恢复为开",
        example=".承伤 关",
        topic="每日行动",
        place=110,
    ),
    rewind="dated",
    form=_taking_hits_button,
)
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
