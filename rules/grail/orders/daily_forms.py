"""The forms that give and withdraw orders: one for each character, for today and for each run of planned days."""

from collections.abc import Iterator
from dataclasses import replace

from rules.core.forms import Field, Form, Option, button, fixed, options
from rules.core.text.notices import say
from rules.grail.day import changes, schedule
from rules.grail.model import ahead
from rules.grail.model.seats import is_giving_orders, is_playing
from rules.grail.model.state import GrailTurn
from rules.grail.orders.days import furthest
from rules.grail.orders.order_form import Character, characters, gist, order_fields
from rules.grail.orders.tactics_form import TACTICS


def _is_open(turn: GrailTurn) -> bool:
    return is_giving_orders(turn) and schedule.accepts_orders(turn)


def _name(who: Character, days: str = "") -> str:
    """The next order has one name whichever day it is for, so that what is being typed outlasts the close."""
    return f"order/{who.word}/{days}"


def _today(turn: GrailTurn) -> Iterator[Form]:
    side = turn.state.sides[turn.actor]
    for who in characters(turn):
        fields, preset = order_fields(turn, who, side.orders), side.presets.get(who.id)
        saved = f"照预设：{gist(preset)}" if preset else gist(None)
        if who.id in side.orders:
            saved = f"已记录：{gist(side.orders[who.id])}"
        elif who.id == side.seat:
            saved = f"不交就{saved}" if preset else ""
        form = Form("今天的行动", fields, "提交行动", place=10, saved=saved, name=_name(who))
        yield form if who.id == side.seat else replace(form, title=f"{who.word}的行动", shape="folded")
    if side.yesterday and not side.orders:
        yield replace(button("和昨天交的一样", "同上", place=30), inside=_name(characters(turn)[0]))


def _after_the_close(turn: GrailTurn) -> Iterator[Form]:
    state, side, master = turn.state, turn.state.sides[turn.actor], characters(turn)[0]
    offers = changes.open_offers(turn)
    for party, prompt in offers:
        for who in [one for one in characters(turn) if one.id in party.units][:1]:
            fields = order_fields(turn, who, {}, scouting=False)
            yield Form(f"{who.word}改做别的", fields, "更改行动", "folded", answers=prompt.purpose)
    if furthest(turn) > state.day:
        planned = side.planned.get(state.day + 1, {})
        fields = order_fields(turn, master, planned, fixed(ahead.show_days([state.day + 1])))
        saved = f"已记录：{gist(planned[master.id])}" if master.id in planned else "可以先交"
        yield Form("明天的行动", fields, "保存安排", "folded", place=10, saved=saved, name=_name(master))
    if not offers:
        note = say("grail.own.late", day=state.day)
        saved = f"等 GM 采纳：{gist(side.late[master.id])}" if master.id in side.late else "要 GM 采纳"
        fields = order_fields(turn, None, side.late)
        yield Form("补交今天的行动", fields, "交给 GM", "folded", note, place=95, saved=saved)


def _planned(turn: GrailTurn) -> Iterator[tuple[Character, list[int]]]:
    planned = turn.state.sides[turn.actor].planned
    for run in ahead.runs(turn.state, turn.actor):
        yield from ((who, run) for who in characters(turn) if who.id in planned[run[0]])


def _later(turn: GrailTurn) -> Iterator[Form]:
    for who, run in _planned(turn):
        days, orders = ahead.show_days(run), turn.state.sides[turn.actor].planned[run[0]]
        fields, saved = order_fields(turn, who, orders, fixed(days)), gist(orders[who.id])
        yield Form(f"{days}：{who.word}", fields, "保存安排", "folded", saved=saved, name=_name(who, days))
    if coming := [ahead.show_days([day]) for day in range(turn.state.day + 1, furthest(turn) + 1)]:
        ends = [Option("", "只这一天"), *(Option(f"到{day}", day) for day in coming[1:])]
        span = Field("哪天", "menu", options(*coming), coming[0]), Field("连续到", "menu", ends, required=False)
        yield Form("安排之后的行动", order_fields(turn, None, {}, *span), "保存安排", "folded", say("grail.own.ahead"))


def order_forms(turn: GrailTurn) -> Iterator[Form]:
    if is_playing(turn):
        yield from _today(turn) if _is_open(turn) else _after_the_close(turn)
        yield from (replace(form, section="plans", heading="之后几天", place=10) for form in _later(turn))


def withdrawal_forms(turn: GrailTurn) -> Iterator[Form]:
    side = turn.state.sides[turn.actor]
    for who in characters(turn) if _is_open(turn) else ():
        if who.id in side.orders:
            form = button(f"撤回{who.word}的行动", who.word)
            yield replace(form, inside=_name(who), acts_on=repr(side.orders[who.id]))
    for who, run in _planned(turn) if is_playing(turn) else ():
        days = ahead.show_days(run)
        form = button(f"撤回{who.word}{days}的安排", f"{who.word} {days}", section="plans")
        yield replace(form, inside=_name(who, days), acts_on=repr(side.planned[run[0]][who.id]))


def ready_forms(turn: GrailTurn) -> Iterator[Form]:
    if _is_open(turn):
        ready = turn.state.sides[turn.actor].ready
        title, word = ("取消就绪", "取消") if ready else ("就绪", "")
        yield Form(title, [fixed(word)], title, note=say("grail.own.ready", ready=ready), place=40, tone="plain")


def taking_hits_forms(turn: GrailTurn) -> Iterator[Form]:
    if is_playing(turn) and turn.state.servant_of(turn.actor):
        ways = {True: Option("开", "从者替我挡"), False: Option("关", "我自己承受")}
        now = ways[turn.state.sides[turn.actor].takes_hits]
        fields = [
            Field("御主被攻击时", "chips", list(ways.values()), now.value, note="只管今天，明天恢复为从者替你挡。")
        ]
        yield Form("今天的承伤", fields, "保存", "folded", place=38, section="plans", heading=TACTICS, saved=now.label)
