"""Giving, viewing and withdrawing the day's orders."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from rules.core.syntax import for_player
from rules.core.text.notices import Refusal, say
from rules.core.text.typed import SWITCH, Cursor, excerpt, whole
from rules.core.verbs import reads, verb
from rules.grail.battle.probe import stealthy_cards
from rules.grail.content.board import Action
from rules.grail.day import changes, closures, schedule
from rules.grail.model import ahead, asides
from rules.grail.model.plans import TypedOrder, assignments, describe_order, describe_plans
from rules.grail.model.seats import living_side
from rules.grail.model.state import GrailTurn
from rules.grail.model.story import brief_gm
from rules.grail.model.units import Side
from rules.grail.orders import daily_forms, planning
from rules.grail.orders.days import MOST_AHEAD, first_open, furthest, take_days
from rules.grail.orders.order_lists import read_orders, warn_of_stray_orders
from rules.grail.orders.order_words import own_characters, spell_order, whose


def open_side(turn: GrailTurn) -> Side:
    side = living_side(turn)
    if not schedule.accepts_orders(turn):
        raise Refusal("grail.closed", day=turn.state.day, **turn.pack.board.examples)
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


class Given(NamedTuple):
    orders: list[TypedOrder]
    # They are all that those days are to have.
    alone: bool = False


def _read_order(turn: GrailTurn, text: str) -> Given | None:
    cursor = Cursor(text)
    days, today = take_days(turn, cursor), (turn.state.day,)
    if cursor.done:
        return None
    if whole(cursor.rest(), planning.REPEAT):
        return Given(planning.repeated(turn, days or today), alone=True)
    return Given([replace(typed, days=typed.days or today) for typed in read_orders(turn, text, "行动")])


def _keep_for_gm(turn: GrailTurn, orders: list[TypedOrder]) -> None:
    """Not a Refusal, because the GM may still admit them."""
    state, side, lines = turn.state, turn.state.sides[turn.actor], []
    if any(whose(turn, typed) not in side.late for typed in orders):
        brief_gm(turn, say("grail.digest.late", who=state.units[side.seat].name))
    for typed in orders:
        unit = state.units[whose(turn, typed)]
        side.late[unit.id] = typed.order
        turn.log(say("grail.log.late", order=describe_order(turn, unit.name, typed.order)))
        lines.append(f".行动 明天 {spell_order(turn, unit.id, typed.order)}")
    turn.reply(say("grail.late", day=state.day, lines=lines if furthest(turn) > state.day else []))


def _give_today(turn: GrailTurn, orders: list[TypedOrder], *, alone: bool) -> None:
    side = turn.state.sides[turn.actor]
    if schedule.accepts_orders(turn):
        side.orders = ({} if alone else side.orders) | {whose(turn, typed): typed.order for typed in orders}
        asides.post(turn, side.seat)
        _receipt(turn, "recorded")
        for order in (typed.order for typed in orders if typed.order and not typed.order.pursuit):
            if warning := closures.warning(turn, side.seat, order):
                turn.reply(warning)
            elif side.tip and (order.spot, order.action) == (side.tip.place, Action.INTERACT):
                turn.reply(say("grail.lead.on_the_way"))
    elif late := [typed for typed in orders if not changes.answer_with(turn, typed)]:
        _keep_for_gm(turn, late)


def _is_for_today(turn: GrailTurn, days: Sequence[int]) -> bool:
    """After a rewind, a plan for several days may find the first of them closed."""
    return turn.state.day in days and (len(days) == 1 or schedule.accepts_orders(turn))


def _warn_of_idle_probes(turn: GrailTurn, days: list[int]) -> None:
    side = turn.state.sides[turn.actor]
    for plan in (plan for day in days for plan in assignments(turn.state, side.seat, side.planned.get(day))):
        if plan.order.reaction == "试探" and not stealthy_cards(turn, plan.units):
            turn.reply(say("grail.cannot_probe", who=plan.units[0].name))
            return


@verb(
    "order",
    for_player(
        "行动",
        usage="[明天|第N天|第N-M天|本周] [从者|角色] <地点> <行动> [遇到 <应对>] [描述]",
        help=f"提交行动，以最后一条为准，可提前 {MOST_AHEAD} 天安排；"
        "地点和行动也可以换成 跟踪 <对象> 或 跟随 <盟友>；.行动 同上 照抄前一天；只发 .行动 是查看",
        example=".行动 码头 部署 在三号仓库布下警戒结界",
        topic="每日行动",
        place=80,
    ),
    rewind="late",
    form=daily_forms.order_forms,
    reaches=lambda given: max(day for typed in given.orders for day in typed.days),
)
@reads(_read_order, needs=living_side)
def give(turn: GrailTurn, given: Given | None) -> None:
    state, side = turn.state, turn.state.sides[turn.actor]
    if given is None:
        _receipt(turn, "view")
        for plan in ahead.summary(turn, side.seat):
            turn.reply(plan)
        return
    by_day: dict[int, list[TypedOrder]] = {}
    for typed in given.orders:
        whose(turn, typed)
        for day in typed.days:
            by_day.setdefault(day, []).append(typed)
    later = [day for day in by_day if day > state.day]
    for day in later:
        orders = {whose(turn, typed): typed.order for typed in by_day[day]}
        side.planned[day] = orders if given.alone else side.planned.get(day, {}) | orders
    if _is_for_today(turn, list(by_day)):
        _give_today(turn, by_day[state.day], alone=given.alone)
    if later:
        planning.confirm(turn, later)
    if recorded := [day for day in by_day if day >= first_open(turn)]:
        warn_of_stray_orders(turn, given.orders, "行动")
        _warn_of_idle_probes(turn, recorded)


class Withdrawal(NamedTuple):
    # Empty for all.
    unit_id: str
    days: tuple[int, ...]


def _read_withdrawal(turn: GrailTurn, text: str) -> Withdrawal:
    cursor = Cursor(text)
    days = take_days(turn, cursor)
    unit_id = cursor.take(own_characters(turn, turn.actor))
    days = days or take_days(turn, cursor)
    if not cursor.done:
        raise Refusal("grail.bad_withdrawal", typed=excerpt(text))
    return Withdrawal(unit_id or "", days or (turn.state.day,))


@verb(
    "withdraw",
    for_player(
        "撤回",
        usage="[明天|第N天|第N-M天] [从者|角色]",
        help="撤回今天的行动或之后的安排，改回预设",
        topic="每日行动",
        place=90,
    ),
    rewind="dated",
    form=daily_forms.withdrawal_forms,
    reaches=lambda withdrawal: max(withdrawal.days),
)
@reads(_read_withdrawal, needs=living_side)
def withdraw(turn: GrailTurn, withdrawal: Withdrawal) -> None:
    unit_id, days = withdrawal
    later = [day for day in days if day > turn.state.day]
    if today := _is_for_today(turn, days):
        side = open_side(turn)
        side.orders = {key: order for key, order in side.orders.items() if unit_id not in ("", key)}
        side.ready = False
        asides.post(turn, side.seat)
        _receipt(turn, "withdrawn")
    if planning.cancel(turn, later, unit_id):
        turn.reply(say("grail.plan.withdrawn", days=ahead.show_days(later), left=ahead.summary(turn, turn.actor)))
    elif not today:
        # Not a Refusal, since it also cancels a plan that a rewind is keeping for its time.
        turn.reply(say("grail.plan.nothing_planned", days=ahead.show_days(days)))


def _read_ready(turn: GrailTurn, text: str) -> bool:
    ready = True if Cursor(text).done else whole(text, SWITCH | {"取消": False})
    if ready is None:
        raise Refusal("grail.bad_switch", typed=excerpt(text), example=".就绪 或 .就绪 取消")
    return ready


@verb(
    "ready",
    for_player(
        "就绪", usage="[取消]", help="表示今天不再改了；房规允许时，全员就绪就提前结算", topic="每日行动", place=100
    ),
    rewind="dated",
    form=daily_forms.ready_forms,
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
    form=daily_forms.taking_hits_forms,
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
