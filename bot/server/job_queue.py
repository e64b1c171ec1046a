"""Which job runs next: in the order of arrival, except that nobody waits for a sender whose work is slow."""

import time
from collections import deque
from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from bot.games.session import Session
from bot.store.outbox import Outgoing

MOST_IN_BATCH = 100
# In seconds of the thread's own time: what one sender may take of a batch before the rest of theirs waits.
SENDERS_SHARE = 0.04
# In seconds: how long other work runs when a command is waiting, and when none is.
SHORT_SLICE, LONG_SLICE = 0.02, 0.1


@dataclass(slots=True, eq=False)
class Job:
    """`work` may be rolled back and run again, so it must change nothing outside the database."""

    work: Callable[[Session], Any]
    # Called on the event loop, in the order of running, once the job is committed or has failed.
    finished: Callable[["Job"], None]
    now: datetime
    # Whose message it is. One sender's jobs never overtake each other.
    sender: str | None = None
    # Its result holds no part of a game's state, so that the state can be reused.
    warm: bool = False
    # Called on the event loop if its long work is not soon done.
    slow: Callable[[], None] | None = None
    result: Any = None
    error: Exception | None = None
    messages: list[Outgoing] = field(default_factory=list)
    # The game that it claimed last before it failed.
    suspect: int | None = None
    # What is left to do in a later transaction. `finished` is called for each.
    rest: Callable[[Session], Any] | None = None
    # That rest takes over its long work.
    midway: bool = False
    # The long work that it has asked for, by key, and the senders who must wait lest that be wasted.
    long_work: dict[Hashable, Future[Any]] = field(default_factory=dict)
    holds: Collection[str] = ()

    @property
    def line(self) -> Hashable:
        return self.sender or self


class JobQueue:
    """The event loop adds, and the database thread does all else."""

    def __init__(self) -> None:
        self._urgent: deque[Job] = deque()
        self._background: deque[Job] = deque()
        # Jobs that are slow, or are behind one. The lines take turns.
        self._lines: dict[Hashable, deque[Job]] = {}
        # Every message received before this moment has been added.
        self._horizon = datetime.now(UTC)

    def add(self, job: Job) -> None:
        self._urgent.append(job)
        self._horizon = job.now

    def add_background(self, job: Job) -> None:
        """It yields to commands, and its time is that of its turn."""
        self._background.append(job)

    def __len__(self) -> int:
        return len(self._urgent) + len(self._background) + sum(map(len, list(self._lines.values())))

    @property
    def has_urgent(self) -> bool:
        return bool(self._urgent)

    @property
    def has_lines(self) -> bool:
        return bool(self._lines)

    @property
    def has_commands(self) -> bool:
        return bool(self._urgent or self._lines)

    def waiting_since(self) -> dict[str, datetime]:
        """By sender: when the oldest message came that others have been let past."""
        return {line[0].sender: line[0].now for line in self._lines.values() if line[0].sender}

    def _is_held(self, job: Job) -> bool:
        return not job.holds and any(job.sender in line[0].holds for line in self._lines.values())

    def take_urgent(self) -> Iterator[Job]:
        spent: dict[Hashable, float] = {}
        for _ in range(min(len(self._urgent), MOST_IN_BATCH)):
            job = self._urgent.popleft()
            line = job.line
            if spent.get(line, 0) > SENDERS_SHARE or (self._lines and (line in self._lines or self._is_held(job))):
                self._lines.setdefault(line, deque()).append(job)
            elif self._urgent:
                began = time.thread_time()
                yield job
                spent[line] = spent.get(line, 0) + time.thread_time() - began
            else:
                yield job

    def take_other(self) -> Iterator[Job]:
        began = time.monotonic()
        while job := self._next_other():
            yield job
            if time.monotonic() - began >= (SHORT_SLICE if self._urgent else LONG_SLICE):
                return

    def _next_other(self) -> Job | None:
        """Background work is a line like any other."""
        if self._background and self not in self._lines:
            job = self._background.popleft()
            # Read first, so that a deadline never overtakes an order received before it.
            horizon = self._horizon
            job.now = self._urgent[0].now if self._urgent else horizon
            self._lines[self] = deque([job])
        for key, line in self._lines.items():
            if all(one.done() for one in line[0].long_work.values()) and not self._is_held(line[0]):
                del self._lines[key]
                job = line.popleft()
                if line:
                    self._lines[key] = line
                return job
        return None

    def put_back(self, jobs: Sequence[Job]) -> None:
        """Each goes ahead of its sender's others."""
        for job in reversed(jobs):
            self._lines.setdefault(job.line, deque()).appendleft(job)
