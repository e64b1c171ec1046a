"""The threads that do long work, and keeping them from starving the others of the interpreter."""

import gc
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")

MOST_AT_ONCE = 3
# An order gives up the interpreter dozens of times, and by default would wait 5 ms each time to get it back.
SWITCH_EVERY = 0.0003
_NEVER = 2**30


class LongWorkers:
    def __init__(self) -> None:
        self._pool = ThreadPoolExecutor(MOST_AT_ONCE, "long work")
        self._lock = threading.Lock()
        self._running = 0
        self._usual = sys.getswitchinterval(), gc.get_threshold()

    def submit(self, work: Callable[[], T]) -> Future[T]:
        def run() -> T:
            with self._giving_way():
                return work()

        return self._pool.submit(run)

    @contextmanager
    def _giving_way(self) -> Iterator[None]:
        """A full collection stops every thread for as long as it takes to walk a whole war's history."""
        interval, thresholds = self._usual
        with self._lock:
            self._running += 1
            sys.setswitchinterval(SWITCH_EVERY)
            gc.set_threshold(*thresholds[:2], _NEVER)
        try:
            yield
        finally:
            with self._lock:
                self._running -= 1
                if not self._running:
                    sys.setswitchinterval(interval)
                    gc.set_threshold(*thresholds)
