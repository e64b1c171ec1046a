"""APScheduler's intervals follow the wall clock, which can be set."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime, timedelta
from typing import Any

from apscheduler.triggers.interval import IntervalTrigger

# In seconds: how often the clock is looked at, and the least step back that is worth a repair.
LOOK_EVERY = SMALLEST_STEP = 1.0


class _AfterEachRun(IntervalTrigger):  # type: ignore[misc]
    """After a step forward, the usual trigger lists every run that was missed, with the event loop stopped."""

    def get_next_fire_time(self, previous_fire_time: datetime | None, now: datetime) -> datetime:
        interval: timedelta = self.interval
        return now + interval


def _clock_offset() -> float:
    return time.time() - time.monotonic()


class Schedule:
    def __init__(self, scheduler: Any, set_back: Callable[[float], None]) -> None:
        """`set_back` is told by how many seconds the clock has been."""
        self._scheduler, self._set_back = scheduler, set_back
        self._jobs: list[Any] = []
        self._offset = _clock_offset()

    def every(self, interval: timedelta, work: Callable[[], Awaitable[None]]) -> None:
        async def run() -> None:
            self._notice_step()
            await work()

        trigger = _AfterEachRun(seconds=interval.total_seconds(), timezone=UTC)
        # By default APScheduler skips a run that is over a second late.
        self._jobs.append(self._scheduler.add_job(run, trigger, misfire_grace_time=None, max_instances=2))

    async def start(self) -> None:
        self._watch_clock()

    def _watch_clock(self) -> None:
        """On the event loop's own timer, since the scheduler would sleep for as long as the clock went back."""
        asyncio.get_running_loop().call_later(LOOK_EVERY, self._watch_clock)
        self._notice_step()

    def _notice_step(self) -> None:
        before, self._offset = self._offset, _clock_offset()
        if before - self._offset >= SMALLEST_STEP:
            self._set_back(before - self._offset)
            for job in self._jobs:
                job.modify(next_run_time=datetime.now(UTC))
