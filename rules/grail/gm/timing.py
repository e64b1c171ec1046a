"""The GM and the clock: closing, extending, resting and chasing."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date, datetime, timedelta
from typing import NamedTuple

from rules.core import prompts
from rules.core.gm.announcing import publish_to_all
from rules.core.gm.timing import extend as shared_extend
from rules.core.gm.timing import nudge as shared_nudge
from rules.core.gm.timing import require_in_range
from rules.core.gm.timing import set_deadline as shared_set_deadline
from rules.core.syntax import for_gm
from rules.core.text.notices import GM, Refusal, Text, say
from rules.core.text.typed import Cursor, excerpt
from rules.core.time.calendar import LEAST_RESOLUTION
from rules.core.time.words import show_duration, take_date
from rules.core.verbs import reads, verb
from rules.grail.day import schedule
from rules.grail.gm import clock_forms
from rules.grail.model.state import GrailTurn


def move_deadline(turn: GrailTurn, moment: datetime) -> None:
    """Moves whichever timer ends the present stage."""
    state, times = turn.state, turn.state.times
    require_in_range(turn, moment)
    if state.period == "orders":
        schedule.set_deadline(turn, moment)
        publish_to_all(turn, schedule.deadline_moved(turn))
        return
    if state.period == "resolving":
        times.cut_off, times.rushed = moment, False
    else:
        times.hold_until = moment
    for prompt in state.prompts if state.period == "wish" else ():
        prompt.due = moment
    moved = say("grail.desk.timer_moved", period=state.period, until=turn.clock.stamp(moment))
    turn.acknowledge(moved)


def stop_waiting(turn: GrailTurn) -> None:
    state = turn.state
    if state.period == "review":
        raise Refusal("grail.desk.already_resolved")
    paused = state.paused_at is not None
    turn.acknowledge(say("grail.desk.closed", day=state.day, rushed=state.period != "orders", paused=paused))
    if state.period == "orders":
        schedule.close(turn)
    else:
        schedule.rush(turn)


def extend_prompts(turn: GrailTurn, span: timedelta) -> None:
    state = turn.state
    waiting = [prompt for prompt in state.prompts if prompt.announced and state.period not in ("orders", "wish")]
    for prompt in waiting:
        prompt.due, prompt.delivered = prompt.due + span, True
    for seat in dict.fromkeys(prompt.seat for prompt in waiting if prompt.seat != GM):
        turn.tell(seat, say("grail.extended", span=show_duration(span)), "reminder")


class DayOff(NamedTuple):
    day: date
    cancelled: bool


def _read_day_off(turn: GrailTurn, text: str) -> DayOff | None:
    cursor, today = Cursor(text), turn.clock.today(turn.now)
    if cursor.done:
        return None
    cancelling = cursor.take_word(["取消"])
    day = take_date(cursor, today)
    cancelling = cancelling or cursor.take_word(["取消"])
    if day is None or not cursor.done or not 0 <= (day - today).days <= 366:
        raise Refusal("grail.desk.bad_rest_day", typed=excerpt(text))
    return DayOff(day, bool(cancelling))


@verb(
    "rest",
    for_gm(
        "休息", usage="<日期> [取消]", help="这一天休息，不计入周期", example=".gm 休息 1月8日", topic="主持", place=250
    ),
    rewind="timeless",
    form=clock_forms.resting,
)
@reads(_read_day_off)
def rest(turn: GrailTurn, day_off: DayOff | None) -> None:
    """Marks a date as no playing day, or as one again."""
    state, today = turn.state, turn.clock.today(turn.now)
    if day_off is None:
        turn.reply(say("grail.desk.rest_days", days=[str(day) for day in sorted(state.rest_days) if day >= today]))
        return
    day, cancelling = day_off
    state.rest_days = [one for one in state.rest_days if one != day] + ([] if cancelling else [day])
    publish_to_all(turn, say("grail.rest_day", day=str(day), cancelled=cancelling))
    if cancelling or state.stage != "running" or state.period != "orders":
        return
    times = state.times
    if day == turn.clock.date_of(times.deadline):
        next_day = state.calendar.with_notice(turn.now, day)
        # A deadline that was extended onto the day off moves too, but later days keep to the calendar.
        times.order_day = next_day if times.order_day == day else times.order_day
        move_deadline(turn, state.calendar.closing(next_day))


def reminders(turn: GrailTurn) -> Iterator[tuple[str, Text]]:
    state = turn.state
    if state.stage == "lobby":
        for side in schedule.players(state):
            if side.seat not in side.presets:
                yield side.seat, say("grail.todo.lobby", named=bool(side.dice), preset=False)
    elif state.period == "orders":
        yield from schedule.reminders(turn)
    for prompt in state.prompts:
        if prompt.seat != GM and prompt.announced:
            yield prompt.seat, prompts.describe(turn, prompt)


def allow_time_again(turn: GrailTurn, since: datetime) -> None:
    """After a rewind, the stage in which the day now stands gets at least its least time, counted from now."""
    state, times = turn.state, turn.state.times
    if state.period == "orders":
        schedule.thaw(turn, since, "pause")
    elif state.period == "resolving":
        asked = [GM, *(prompt.seat for prompt in state.prompts)]
        least = max(
            turn.clock.add_waking(turn.now, LEAST_RESOLUTION), *(state.wait_for(seat, turn.now) for seat in asked)
        )
        times.cut_off = max(times.cut_off or least, least)
    elif times.hold_until:
        times.hold_until = max(times.hold_until, state.wait_for(GM, turn.now))


nudge = replace(
    shared_nudge,
    syntax=for_gm("催", help="提醒还没交行动、还没回答的人", topic="主持", place=220, broadcast=True),
    form=clock_forms.nudging,
)


set_deadline = replace(
    shared_set_deadline,
    syntax=for_gm(
        "截止",
        usage="[时间]",
        help="改截止时间；不写时间就是现在。结算中再发，则不再等任何回答",
        example=".gm 截止 明天 22:00",
        topic="主持",
        place=230,
    ),
    form=clock_forms.closing,
)


extend = replace(
    shared_extend,
    syntax=for_gm(
        "延期",
        usage="<时长>",
        help="推迟截止；结算中则推迟所有回应时限",
        example=".gm 延期 2小时",
        topic="主持",
        place=240,
    ),
    form=clock_forms.extending,
)
