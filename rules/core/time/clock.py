"""A game's wall clock: its time zone and its quiet hours."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

from rules.core.text.notices import Refusal
from rules.core.text.typed import Cursor, excerpt
from rules.core.time.words import LONGEST_DURATION, take_clock, take_date

DAY = timedelta(days=1)
_FOREVER = datetime.max.replace(tzinfo=UTC)


@dataclass(frozen=True)
class WallClock:
    zone: ZoneInfo
    # Minutes after midnight; the span may wrap past it.
    quiet: tuple[int, int] | None

    def at(self, day: date, minutes: int) -> datetime:
        midnight = datetime(day.year, day.month, day.day, tzinfo=self.zone)
        return (midnight + timedelta(minutes=minutes)).astimezone(UTC)

    def today(self, now: datetime) -> date:
        return now.astimezone(self.zone).date()

    def date_of(self, moment: datetime) -> date:
        """Midnight belongs to the day that it ends."""
        return self.today(moment.replace(second=0, microsecond=0) - timedelta(seconds=1))

    def stamp(self, moment: datetime) -> str:
        local = moment.astimezone(self.zone)
        time = f"{local.hour:02}:{local.minute:02}"
        return f"{self.date_of(moment)} {'24:00' if time == '00:00' else time}"

    def _waking_spans(self, since: datetime) -> Iterator[tuple[datetime, datetime]]:
        if self.quiet is None:
            yield since, _FOREVER
            return
        sleeps, wakes = self.quiet
        day = self.today(since) - DAY
        while True:
            end = self.at(day + DAY if sleeps <= wakes else day, sleeps)
            if end > since:
                yield max(self.at(day, wakes), since), end
            day += DAY

    def next_waking(self, moment: datetime) -> datetime:
        return next(self._waking_spans(moment))[0]

    def add_waking(self, moment: datetime, span: timedelta) -> datetime:
        spans = self._waking_spans(moment)
        while True:
            start, end = next(spans)
            if end - start >= span:
                return start + span
            span -= end - start

    def waking_between(self, since: datetime, until: datetime) -> timedelta:
        total = timedelta()
        for start, end in self._waking_spans(since):
            if start >= until:
                break
            total += min(end, until) - start
        return total

    def thawed(self, due: datetime, since: datetime, until: datetime) -> datetime:
        """When a timer runs out if it stood still from `since` to `until`."""
        if due <= since:
            return due
        return max(due, self.add_waking(until, self.waking_between(since, due)))

    def parse_moment(self, text: str, now: datetime, default_minutes: int) -> datetime:
        """A future moment. A bare time is its next occurrence, and a bare date takes `default_minutes`."""
        cursor = Cursor(text.replace("今晚", "今天晚上").replace("明晚", "明天晚上"))
        day = take_date(cursor, self.today(now))
        minutes = take_clock(cursor)
        if (day is None and minutes is None) or not cursor.done:
            raise Refusal("core.bad_time", typed=excerpt(text))
        minutes = default_minutes if minutes is None else minutes
        moment = self.at(day or self.today(now), minutes)
        if day is None and moment <= now:
            moment = self.at(self.today(now) + DAY, minutes)
        if not now < moment <= now + LONGEST_DURATION:
            raise Refusal("core.time_out_of_range", moment=self.stamp(moment), days=LONGEST_DURATION.days)
        return moment
