"""Work that is too long for the thread that commits orders, such as simulated odds, a picture or a replay."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from concurrent.futures import Future
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

T = TypeVar("T")

_done: ContextVar[Mapping[Hashable, Future[Any]] | None] = ContextVar("long work done", default=None)
# Whoever runs long work on a thread of its own sets this.
pause: ContextVar[Callable[[], None] | None] = ContextVar("long work's pause", default=None)


class NotYet(BaseException):
    """No fault, so no `except Exception` may take it. All that led here is dropped, and run again after `work`."""

    def __init__(self, key: Hashable, work: Callable[[], object]) -> None:
        self.key, self.work = key, work


def long_work(key: Hashable, work: Callable[[], T]) -> T:
    """What `work` returns or raises. It may run on another thread, and `key` must tell apart all that it depends on."""
    done = _done.get()
    if done is None:
        return work()
    if key not in done:
        raise NotYet(key, work)
    result: T = done[key].result()
    return result


def give_way() -> None:
    """For the inner loops of long work: a moment at which it can wait for more urgent work. Else it does nothing."""
    if wait := pause.get():
        wait()


def yielding(items: Iterable[T]) -> Iterator[T]:
    for item in items:
        give_way()
        yield item


@contextmanager
def deferring(done: Mapping[Hashable, Future[Any]]) -> Iterator[None]:
    """Within it, long work that is not among the `done` raises NotYet. Anywhere else it runs on the spot."""
    token = _done.set(done)
    try:
        yield
    finally:
        _done.reset(token)
