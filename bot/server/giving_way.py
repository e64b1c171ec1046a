"""Keeping a thread that does long work from starving the others of the interpreter."""

import asyncio
import gc
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import ParamSpec, TypeVar

from rules.core.long_work import pause

T = TypeVar("T")
P = ParamSpec("P")

# An order gives up the interpreter dozens of times, and by default would wait 5 ms each time to get it back.
SWITCH_EVERY = 0.0003
# In objects. Long work keeps most of what it makes, so a rarer collection is a longer pause.
_COLLECT_EVERY = 2000
_NEVER = 2**30
# In seconds. While commands are being carried out, long work runs for the one and then waits for at most the other.
RUN_FOR, WAIT_FOR = 0.004, 0.02

_no_commands = threading.Event()
_no_commands.set()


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


@contextmanager
def right_of_way() -> Iterator[None]:
    """For the database thread. Quick switching is not enough: parsing and drawing keep the interpreter till done."""
    _no_commands.clear()
    try:
        yield
    finally:
        _no_commands.set()


def giving_way(work: Callable[P, T], *arguments: P.args, **options: P.kwargs) -> T:
    runs_until = 0.0

    def wait_for_commands() -> None:
        nonlocal runs_until
        if not _no_commands.is_set() and time.monotonic() >= runs_until:
            _no_commands.wait(WAIT_FOR)
            runs_until = time.monotonic() + RUN_FOR

    token = pause.set(wait_for_commands)
    try:
        with _giving_way:
            return work(*arguments, **options)
    finally:
        pause.reset(token)


async def aside(work: Callable[P, T], *arguments: P.args, **options: P.kwargs) -> T:
    """For the event loop's own long work."""
    return await asyncio.to_thread(lambda: giving_way(work, *arguments, **options))
