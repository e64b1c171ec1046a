"""The one thread that touches the database. Jobs run in the order given, many to a commit."""

import asyncio
import os
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Connection
from sqlalchemy.exc import SQLAlchemyError

from bot.games.session import Session
from bot.host import Host
from bot.server.states import ParsedStates, WarmSession
from bot.store import games
from bot.store.database import file_of
from bot.store.outbox import Outgoing

MOST_IN_BATCH = 100
# How long due games may keep a new command waiting, in seconds.
BACKGROUND_SLICE = 0.1


@dataclass(slots=True)
class Job:
    """`work` may be rolled back and run again, so it must change nothing outside the database."""

    work: Callable[[Session], Any]
    # Called on the event loop, in the order of running, once the job is committed or has failed.
    finished: Callable[["Job"], None]
    now: datetime
    # Its result holds no part of a game's state, so that the state can be reused.
    warm: bool = False
    result: Any = None
    error: Exception | None = None
    messages: list[Outgoing] = field(default_factory=list)
    # The game that it claimed last before it failed.
    suspect: int | None = None


class Worker:
    def __init__(self, host: Host, finished: Callable[[list[Job]], None]) -> None:
        self._host = host
        self._finished = finished
        self._urgent: deque[Job] = deque()
        self._background: deque[Job] = deque()
        self._signal = threading.Event()
        self._stopping = False
        # Every message received before this moment has been queued.
        self._horizon = datetime.now(UTC)
        self._db: Connection | None = None
        self._parsed = ParsedStates()
        self._file = file_of(host.engine)
        self._opened = self._file.stat() if self._file else None

    def start(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._thread = threading.Thread(target=self._serve, name="database", daemon=True)
        self._thread.start()

    async def stop(self) -> None:
        """Finishes every command. Due games keep until the next start."""
        self._stopping = True
        self._signal.set()
        await asyncio.to_thread(self._thread.join)

    def submit(self, job: Job) -> None:
        self._urgent.append(job)
        self._horizon = job.now
        self._signal.set()

    def submit_background(self, job: Job) -> None:
        """It yields to commands, and its time is that of its turn."""
        self._background.append(job)
        self._signal.set()

    @property
    def backlog(self) -> int:
        return len(self._urgent) + len(self._background)

    def _serve(self) -> None:
        while self._urgent or not self._stopping:
            self._signal.clear()
            if self.backlog:
                self._loop.call_soon_threadsafe(self._finished, self._run_batch())
            elif not self._stopping:
                self._signal.wait()
        self._disconnect()

    def _take(self, taken: list[Job]) -> Iterator[Job]:
        # Read first, so that a deadline never overtakes an order received before it.
        horizon, waiting = self._horizon, len(self._urgent)
        for _ in range(min(waiting, MOST_IN_BATCH)):
            taken.append(self._urgent.popleft())
            yield taken[-1]
        until = time.monotonic() + BACKGROUND_SLICE
        while waiting <= MOST_IN_BATCH and self._background and time.monotonic() < until:
            taken.append(self._background.popleft())
            taken[-1].now = horizon
            yield taken[-1]

    def _run_batch(self) -> list[Job]:
        taken: list[Job] = []
        try:
            self._commit(self._take(taken))
        except Exception:
            # One by one, only the job at fault fails. A deadlock or a lost connection gets its second try here too.
            if not taken:
                taken.append((self._urgent or self._background).popleft())
            for job in taken:
                try:
                    self._commit([job])
                except Exception as error:
                    job.error, job.result, job.messages = error, None, []
        return taken

    def _commit(self, jobs: Iterable[Job]) -> None:
        try:
            self._check_file()
            db = self._db = self._db or self._host.engine.connect()
            with db.begin():
                for job in jobs:
                    self._run(db, job)
        except SQLAlchemyError:
            self._disconnect()
            raise

    def _run(self, db: Connection, job: Job) -> None:
        library = self._host.library
        session = WarmSession(library, db, job.now, self._parsed) if job.warm else Session(library, db, job.now)
        try:
            job.result = job.work(session)
            session.flush()
        finally:
            job.suspect = games.take_last_claim(db)
        job.messages = session.outbox.written

    def _check_file(self) -> None:
        # SQLite goes on writing to a file that was deleted or replaced, and every receipt would then be false.
        if self._file and self._opened and not os.path.samestat(self._file.stat(), self._opened):
            raise OSError("the database file was replaced; restart the bot")

    def _disconnect(self) -> None:
        if self._db is not None:
            with suppress(SQLAlchemyError):
                self._db.close()
            self._db = None
