"""The forms for the day's timers. Each names the timer that it moves."""

from collections.abc import Iterator
from dataclasses import replace

from rules.core.forms import Field, Form, button, fixed, options
from rules.core.text.notices import GM
from rules.grail.day import schedule
from rules.grail.model.state import GrailTurn

_HEADING = "时间"
_TIMERS = {"orders": "行动截止", "resolving": "结算最迟等到", "review": "自动发布", "wish": "许愿最迟等到"}
_SPANS = ("30分钟", "1小时", "2小时", "6小时", "12小时", "1天", "2天")


def _timer_form(turn: GrailTurn, title: str, field: Field) -> Form:
    state = turn.state
    saved = f"{_TIMERS[state.period]} {turn.clock.stamp(state.stage_ends)[5:]}" if state.stage_ends else ""
    acts_on = f"{state.period}/{state.stage_ends}"
    return Form(title, [field], title, "folded", place=40, acts_on=acts_on, saved=saved, heading=_HEADING)


def closing(turn: GrailTurn) -> Iterator[Form]:
    state = turn.state
    if state.stage != "running":
        return
    if state.period == "orders":
        yield button("现在截止", confirm=f"现在就截止第{state.day}天的行动？没交的人按预设行动。", place=40)
    elif state.period == "wish" or (state.period == "resolving" and not state.times.rushed):
        confirm = "今天还没回答的问题、还没做的裁定，都按默认处理？"
        yield replace(button("不再等待", confirm=confirm, place=40), acts_on=state.period)
    now = (state.stage_ends or turn.now).astimezone(turn.clock.zone).strftime("%Y-%m-%dT%H:%M")
    yield _timer_form(turn, "改时间", Field(_TIMERS[state.period], "moment", value=now))


def extending(turn: GrailTurn) -> Iterator[Form]:
    if turn.state.stage == "running":
        note = "" if turn.state.period in ("orders", "wish") else "正在等的回答也一起推迟。"
        yield _timer_form(turn, "延期", Field("推迟多久", "chips", options(*_SPANS), note=note))


def resting(turn: GrailTurn) -> Iterator[Form]:
    days = [str(day) for day in sorted(turn.state.rest_days) if day >= turn.clock.today(turn.now)]
    date = Field("哪一天", "date", note="这一天不截止，也不计入周期。大家会收到通知。")
    form = Form("休息一天", [date], "休息", "folded", place=45, saved="、".join(days), heading=_HEADING)
    yield form
    if days:
        fields = [Field("哪一天", "chips", options(*days)), fixed("取消")]
        yield replace(form, title="取消休息", fields=fields, button="取消休息", saved="")


def nudging(turn: GrailTurn) -> Iterator[Form]:
    state = turn.state
    if state.stage == "lobby":
        seats = [side.seat for side in schedule.players(state) if side.seat not in side.presets]
    else:
        seats = [*schedule.owing(state), *(prompt.seat for prompt in state.prompts if prompt.announced)]
    players = turn.ruleset.players(state)
    if names := [players[seat] for seat in dict.fromkeys(seats) if seat not in (GM, *state.automated)]:
        yield button("催一催", confirm=f"提醒 {'、'.join(names)}？")
