"""The GM and the clock: closing, extending, resting and chasing."""

from datetime import date, datetime, timedelta
from typing import Literal, NamedTuple

from rules.core import prompts
from rules.core.gm.announcing import publish_to_all
from rules.core.lifecycle import require_running
from rules.core.text.notices import GM, Refusal, say
from rules.core.text.typed import Cursor, excerpt
from rules.core.time.calendar import LEAST_RESOLUTION
from rules.core.time.words import LONGEST_DURATION, parse_duration, show_duration, take_date
from rules.core.verbs import reads
from rules.grail.day import schedule
from rules.grail.model.state import GrailTurn


def _move(turn: GrailTurn, moment: datetime) -> None:
    """Moves whichever timer ends the present stage."""
    state, times = turn.state, turn.state.times
    if not turn.now <= moment <= turn.now + LONGEST_DURATION:
        raise Refusal("core.time_out_of_range", moment=turn.clock.stamp(moment), days=LONGEST_DURATION.days)
    if state.period == "orders":
        schedule.set_deadline(turn, moment)
        publish_to_all(turn, schedule.deadline_moved(turn))
        return
    if state.period == "resolving":
        times.cut_off, times.rushed = moment, False
    else:
        times.hold_until = moment
    moved = say("grail.desk.timer_moved", period=state.period, until=turn.clock.stamp(moment))
    turn.reply(moved)
    turn.log(moved)


def _read_deadline(turn: GrailTurn, text: str) -> datetime | Literal["now"]:
    if Cursor(text).done or text in ("现在", "立刻"):
        return "now"
    return turn.clock.parse_moment(text, turn.now, turn.state.house.closing_minutes)


@reads(_read_deadline, needs=require_running)
def set_deadline(turn: GrailTurn, moment: datetime | Literal["now"]) -> None:
    state = turn.state
    if moment != "now":
        _move(turn, moment)
        return
    if state.period == "review":
        raise Refusal("grail.desk.already_resolved")
    done = say(
        "grail.desk.closed", day=state.day, rushed=state.period == "resolving", paused=state.paused_at is not None
    )
    turn.reply(done)
    turn.log(done)
    if state.period == "orders":
        schedule.close(turn)
    else:
        schedule.rush(turn)


def _read_span(turn: GrailTurn, text: str) -> timedelta:
    return parse_duration(text)


@reads(_read_span, needs=require_running)
def extend(turn: GrailTurn, span: timedelta) -> None:
    state, times = turn.state, turn.state.times
    current = {"orders": times.deadline, "resolving": times.cut_off, "review": times.hold_until}[state.period]
    _move(turn, max(current or turn.now, turn.now) + span)
    waiting = [prompt for prompt in state.prompts if prompt.announced and state.period != "orders"]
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
        _move(turn, state.calendar.closing(next_day))


def chase(turn: GrailTurn, text: str) -> None:
    state = turn.state
    if state.stage == "lobby":
        chased = [side for side in schedule.players(state) if side.seat not in side.presets]
        for side in chased:
            turn.tell(side.seat, say("grail.todo.lobby", named=bool(side.dice), preset=False), "reminder")
    else:
        chased = schedule.nudge(turn) if state.period == "orders" else []
        for prompt in state.prompts:
            if prompt.seat != GM and prompt.announced:
                turn.tell(prompt.seat, prompts.describe(turn, prompt), "reminder")
                chased.append(state.sides[prompt.seat])
    names = dict.fromkeys(state.units[side.seat].name or side.nickname for side in chased)
    turn.reply(say("grail.desk.chased", names=list(names)))


def allow_time_again(turn: GrailTurn, since: datetime) -> None:
    """After a rewind, the stage in which the day now stands gets at least its least time, counted from now."""
    state, times = turn.state, turn.state.times
    if state.period == "orders":
        schedule.thaw(turn, since, "pause")
    elif state.period == "resolving":
        least = turn.clock.add_waking(turn.now, max(LEAST_RESOLUTION, state.house.reply_limit))
        times.cut_off = max(times.cut_off or least, least)
    elif times.hold_until:
        times.hold_until = max(times.hold_until, turn.clock.add_waking(turn.now, state.house.reply_limit))
