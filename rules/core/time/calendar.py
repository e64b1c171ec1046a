"""Which days are played, and when each day's orders close."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import cache

import holidays

from rules.core.time.clock import DAY, WallClock

LEAST_NOTICE = timedelta(hours=12)
LEAST_RESOLUTION = timedelta(hours=4)
CUT_OFF_MINUTES = 22 * 60
# Under 回应时限 自动 a day may be resolved until this long before the next one closes: 17:55, so that its reports
# have been sent by 18:00 and everyone has the evening for their orders.
ORDER_EVENING = timedelta(hours=6, minutes=5)
LATEST_CUT_OFF_MINUTES = 17 * 60 + 55
# With less than this left, as after an outage, that day's deadline moves after all.
LEAST_EVENING = timedelta(hours=4)
# Longer than any cycle with a break in it, so that the GM hears before a deadline depends on a year with no data.
LOOKING_AHEAD = timedelta(days=30)


@cache
def _chinese_holidays(year: int) -> holidays.HolidayBase:
    return holidays.country_holidays("CN", years=year)


def is_published(year: int) -> bool:
    """Each year's breaks are decreed the autumn before. Until the library has them, it lists no 调休."""
    return any(day.year == year for day in _chinese_holidays(year).weekend_workdays)


def _is_weekend(day: date) -> bool:
    return day.weekday() >= 5 and day not in _chinese_holidays(day.year).weekend_workdays


def _is_holiday(day: date) -> bool:
    """The published breaks include the weekends that they touch, which the library does not list."""
    friday = day - DAY * (day.weekday() - 4)
    touching = [friday + DAY * offset for offset in range(4)] if _is_weekend(day) else [day]
    return any(near in _chinese_holidays(near.year) for near in touching)


@dataclass(frozen=True)
class Calendar:
    clock: WallClock
    cycle: int
    closing_minutes: int
    weekends_count: bool
    holidays_count: bool
    rest_days: Collection[date]

    def is_playing_day(self, day: date) -> bool:
        if day in self.rest_days:
            return False
        if not self.holidays_count and _is_holiday(day):
            return False
        return self.weekends_count or not _is_weekend(day)

    def guesses_year(self, day: date) -> int | None:
        """The day's year, if which of its days are played depends on breaks that are not known."""
        return None if (self.weekends_count and self.holidays_count) or is_published(day.year) else day.year

    def after(self, day: date, playing_days: int) -> date:
        while playing_days:
            day += DAY
            playing_days -= self.is_playing_day(day)
        return day

    def closing(self, day: date) -> datetime:
        return self.clock.at(day, self.closing_minutes)

    def with_notice(self, now: datetime, earliest: date | None = None) -> date:
        """The first playing day from `earliest` on that closes at least 12 hours from now."""
        day = earliest or self.clock.today(now)
        while not self.is_playing_day(day) or self.closing(day) < now + LEAST_NOTICE:
            day += DAY
        return day

    def next_order_day(self, scheduled: date, closed_at: datetime) -> date:
        return self.after(min(scheduled, self.clock.date_of(closed_at)), self.cycle)

    def cut_off(self, scheduled: date, closed_at: datetime) -> datetime:
        eve = self.next_order_day(scheduled, closed_at) - DAY
        return max(self.clock.at(eve, CUT_OFF_MINUTES), self.clock.add_waking(closed_at, LEAST_RESOLUTION))

    def late_cut_off(self, scheduled: date, closed_at: datetime) -> datetime:
        """On the next order day, if that has waking hours to spare."""
        day, usual = self.next_order_day(scheduled, closed_at), self.cut_off(scheduled, closed_at)
        late = min(self.clock.at(day, LATEST_CUT_OFF_MINUTES), self.closing(day) - ORDER_EVENING)
        return max(usual, late) if self.clock.next_waking(late) == late else usual
