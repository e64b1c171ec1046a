"""The day's timers: the reminder, the deadline, the cut-off and the review hold."""

from collections.abc import Iterable, Iterator
from datetime import date, datetime, timedelta

from rules.core import prompts
from rules.core.dice import derive
from rules.core.model.state import Alarm, Extension
from rules.core.text.notices import GM, GROUP, Text, say
from rules.core.time.calendar import Calendar
from rules.core.time.deadlines import TIME_TO_RESEND, TOLERATED_OUTAGE, reminder_before, took_last_minutes
from rules.core.verbs import verb
from rules.grail.day.holidays import warn_of_unknown_year
from rules.grail.model import plans
from rules.grail.model.scenes import Step
from rules.grail.model.state import GrailState, GrailTurn, Schedule
from rules.grail.model.units import NPC_SEAT, Side

CRITICAL_WINDOW = timedelta(hours=2)


def open_orders(turn: GrailTurn, order_day: date) -> None:
    state = turn.state
    warn_of_unknown_year(turn, order_day, state.times.order_day if state.day > 1 else None)
    state.period = "orders"
    state.schedule = Schedule(order_day=order_day, deadline=closing_of(state, state.day, order_day))
    set_deadline(turn, state.times.deadline)
    if state.extension and state.extension.day <= state.day:
        state.extension = None


def closing_of(state: GrailState, day: int, order_day: date) -> datetime:
    """By the calendar, unless the day had been given longer before a rewind took it back."""
    kept = [state.extension.deadline] if state.extension and state.extension.day == day else []
    return max([state.calendar.closing(order_day), *kept])


def extension(state: GrailState) -> Extension | None:
    if state.stage == "running" and state.period == "orders" and not state.extension:
        times = state.times
        return (
            Extension(state.day, times.deadline) if times.deadline > state.calendar.closing(times.order_day) else None
        )
    return state.extension


def set_deadline(turn: GrailTurn, deadline: datetime) -> None:
    times = turn.state.times
    times.deadline, times.deaf_for = deadline, timedelta()
    times.reminder = reminder_before(deadline, turn.clock, turn.now)


def deadline_moved(turn: GrailTurn) -> Text:
    return say("grail.deadline_moved", day=turn.state.day, deadline=turn.clock.stamp(turn.state.times.deadline))


def reschedule(turn: GrailTurn, before: Calendar) -> None:
    """Fits an open order window to a calendar that has changed. A deadline that was moved off the calendar stands."""
    state, calendar = turn.state, turn.state.calendar
    if state.stage != "running" or state.period != "orders":
        return
    day = state.times.order_day
    if before.closing(day) != state.times.deadline:
        turn.reply(say("time.deadline_stands", day=state.day, deadline=turn.clock.stamp(state.times.deadline)))
        return
    if not calendar.is_playing_day(day) or calendar.closing(day) <= turn.now:
        day = state.times.order_day = calendar.with_notice(turn.now, day)
    if calendar.closing(day) != state.times.deadline:
        set_deadline(turn, calendar.closing(day))
        turn.reply(deadline_moved(turn))
        turn.tell(GROUP, deadline_moved(turn))


def accepts_orders(turn: GrailTurn) -> bool:
    """An order counts by the moment that it was received, even if the close has not been run yet."""
    state = turn.state
    return state.period == "orders" and (turn.now < state.times.deadline or state.paused_at is not None)


def players(state: GrailState) -> list[Side]:
    return [side for side in state.sides.values() if not side.npc]


def in_sending_order(state: GrailState, sides: Iterable[Side]) -> list[Side]:
    """Messages leave one by one. In the order of signing up, the wait for one's own would tell of those before it."""
    return sorted(sides, key=lambda side: derive(state.seed, f"{state.day}/post/{side.seat}", 2**32))


def has_submitted(side: Side) -> bool:
    return side.ready or side.seat in side.orders


def awaited(state: GrailState) -> list[Side]:
    """The living players whom no simulated player stands in for."""
    return [side for side in players(state) if state.in_play(side.seat) and side.seat not in state.automated]


def owing(state: GrailState) -> list[str]:
    if state.period == "orders":
        return [side.seat for side in awaited(state) if not has_submitted(side)]
    return [GM] if state.period == "review" and state.house.review and not state.battles else []


def submitted_count(state: GrailState) -> list[int] | None:
    """Out of all who signed up, where one who has fallen reads like one who is late. None where that would not hold.

    A seat that stayed late for good would be known to have fallen, so the count ends when the first servant is reported
    lost, which follows a master's death within days. An early close on a count that is not full would tell it at once.
    """
    if state.loss_reported or state.house.early_close:
        return None
    signed_up = [side for side in state.sides.values() if not side.seat.startswith(NPC_SEAT)]
    return [sum(map(has_submitted, signed_up)), len(signed_up)]


@verb("remind")
def remind(turn: GrailTurn, text: str) -> None:
    state = turn.state
    state.times.reminder = None
    if state.period == "orders" and turn.now < state.times.deadline:
        for audience, reminder in reminders(turn):
            turn.tell(audience, reminder, "reminder")


def reminders(turn: GrailTurn) -> Iterator[tuple[str, Text]]:
    """To the group, whoever is left to hear it, and then to each who has given no order."""
    state = turn.state
    deadline = turn.clock.stamp(state.times.deadline)
    yield GROUP, say("grail.reminder_public", day=state.day, deadline=deadline, count=submitted_count(state))
    for side in in_sending_order(state, awaited(state)):
        if not has_submitted(side):
            yield side.seat, plans.reminder(turn, side.seat, deadline)


@verb("close")
def close(turn: GrailTurn, text: str) -> None:
    state, times = turn.state, turn.state.times
    if state.period != "orders":
        return
    state.period, state.agenda = "resolving", [Step(kind="muster")]
    times.reminder, times.closed_at = None, turn.now
    cut_off = state.calendar.late_cut_off if state.house.reply_limit is None else state.calendar.cut_off
    times.cut_off = cut_off(times.order_day, turn.now)
    turn.checkpoint("close")


def close_if_all_ready(turn: GrailTurn) -> None:
    state = turn.state
    if state.house.early_close and (sides := awaited(state)) and all(side.ready for side in sides):
        # A simulated player must have had its turn too.
        standing_in = [seat for seat in state.automated if seat in state.sides and state.in_play(seat)]
        if all(has_submitted(state.sides[seat]) for seat in standing_in):
            close(turn)


@verb("rush")
def rush(turn: GrailTurn, text: str) -> None:
    """The cut-off: every prompt takes its default, now and for the rest of the day."""
    turn.state.times.rushed = True
    for prompt in list(turn.state.prompts):
        prompts.play_default(turn, prompt)


def alarms(state: GrailState) -> Iterator[Alarm]:
    times = state.times
    if state.period == "orders":
        yield Alarm(times.deadline, "close")
        if times.reminder:
            yield Alarm(times.reminder, "remind")
    elif state.period == "resolving" and times.cut_off and not times.rushed:
        yield Alarm(times.cut_off, "rush")
    elif state.period == "review" and times.hold_until and not state.battles:
        yield Alarm(times.hold_until, "release")


def thaw(turn: GrailTurn, since: datetime, cause: str) -> None:
    state, times = turn.state, turn.state.times
    if state.period != "orders":
        times.cut_off = times.cut_off and turn.clock.thawed(times.cut_off, since, turn.now)
        times.hold_until = times.hold_until and turn.clock.thawed(times.hold_until, since, turn.now)
        return
    missed = min(turn.now, times.deadline) - max(since, times.deadline - CRITICAL_WINDOW)
    times.deaf_for += max(missed, timedelta())
    at_the_end = took_last_minutes(times.deadline, since, turn.now)
    if cause == "pause" and (times.deaf_for > TOLERATED_OUTAGE or times.deadline <= turn.now):
        set_deadline(turn, state.calendar.closing(state.calendar.with_notice(turn.now)))
        turn.reply(deadline_moved(turn))
        turn.tell(GROUP, deadline_moved(turn))
    elif state.house.outage_extends and (times.deaf_for > TOLERATED_OUTAGE or (cause == "outage" and at_the_end)):
        # After a short one, those who wrote are still at their phones.
        brief = max(times.deaf_for, turn.now - since) <= TOLERATED_OUTAGE
        later = turn.now + TIME_TO_RESEND if brief else turn.clock.add_waking(turn.now, CRITICAL_WINDOW)
        set_deadline(turn, max(times.deadline, later))
        notice = say("grail.outage", day=state.day, deadline=turn.clock.stamp(times.deadline))
        turn.log(notice)
        for audience in (GROUP, *(side.seat for side in in_sending_order(state, awaited(state)))):
            turn.tell(audience, notice)
