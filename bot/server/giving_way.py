"""Keeping a thread that does long work from starving the others of the interpreter."""

import asyncio
import gc
import sys
import threading
from collections.abc import Callable
from typing import ParamSpec, TypeVar

T = TypeVar("T")
P = ParamSpec("P")

# An order gives up the interpreter dozens of times, and by default would wait 5 ms each time to get it back.
SWITCH_EVERY = 0.0003
# In objects. Long work keeps most of what it makes, so a rarer collection is a longer pause.
_COLLECT_EVERY = 2000
_NEVER = 2**30


class _GivingWay:
    """A full collection is put off too: it stops every thread while it walks a whole war's history."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._running = 0

    def __enter__(self) -> None:
        with self._lock:
            self._running += 1
            if self._running == 1:
                self._interval, self._thresholds = sys.getswitchinterval(), gc.get_threshold()
                sys.setswitchinterval(SWITCH_EVERY)
                gc.set_threshold(_COLLECT_EVERY, self._thresholds[1], _NEVER)

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._running -= 1
            if not self._running:
                sys.setswitchinterval(self._interval)
                gc.set_threshold(*self._thresholds)


_giving_way = _GivingWay()


def giving_way(work: Callable[P, T], *arguments: P.args, **options: P.kwargs) -> T:
    with _giving_way:
        return work(*arguments, **options)


async def aside(work: Callable[P, T], *arguments: P.args, **options: P.kwargs) -> T:
    """For the event loop's own long work."""
    return await asyncio.to_thread(lambda: giving_way(work, *arguments, **options))
