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

    def __init__(self, key: Hashable, work: Callable[[], Any]) -> None:
        self.key, self.work = key, work


class NotHereYet(NotYet):
    """Its `work` only starts something, such as a download, and returns its future. No thread waits for it."""


def long_work(key: Hashable, work: Callable[[], T]) -> T:
    """What `work` returns or raises. It may run on another thread, and `key` must tell apart all that it depends on."""
    done = _done.get()
    if done is None:
        return work()
    if key not in done:
        raise NotYet(key, work)
    result: T = done[key].result()
    return result


def awaited(key: Hashable, start: Callable[[], Future[T]]) -> T:
    """Like `long_work`, for what is waited for and not worked out."""
    done = _done.get()
    if done is not None and key not in done:
        raise NotHereYet(key, start)
    result: T = (start() if done is None else done[key]).result()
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
