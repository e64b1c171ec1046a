"""The one thread that writes to the database. Many jobs share a commit, and long work is done elsewhere."""

import asyncio
import os
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from sqlalchemy import Connection
from sqlalchemy.exc import SQLAlchemyError

from bot.games.session import Session
from bot.host import Host
from bot.server.giving_way import giving_way, right_of_way
from bot.server.job_queue import Job, JobQueue
from bot.server.states import ParsedStates, WarmSession
from bot.store import games
from bot.store.database import file_of, reader_of
from rules.core.long_work import NotHereYet, NotYet, deferring

# In seconds. Somebody who has had no answer for so long may well send the command again.
SLOW_AFTER = 5.0
# At once. A sender has one piece under way at most.
MOST_LONG_WORK = 4


class Worker:
    def __init__(self, host: Host, finished: Callable[[list[Job]], None]) -> None:
        self._host = host
        self._finished = finished
        self.queue = JobQueue()
        self._long_workers = ThreadPoolExecutor(MOST_LONG_WORK, "long work")
        self._signal = threading.Event()
        self._stopping = False
        self._db: Connection | None = None
        self._reader = reader_of(host.engine)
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
        self.queue.add(job)
        self._signal.set()

    def submit_background(self, job: Job) -> None:
        self.queue.add_background(job)
        self._signal.set()

    @property
    def backlog(self) -> int:
        return len(self.queue)

    def _serve(self) -> None:
        while self.queue.has_commands or not self._stopping:
            self._signal.clear()
            with right_of_way():
                ran = self._run_batch(self.queue.take_urgent())
                # What came during a slow message's first piece must not wait for its second as well.
                if self.queue.has_lines:
                    ran |= self._run_batch(self.queue.take_urgent())
            ran |= self._run_batch(self.queue.take_other())
            if not ran and not self.queue.has_urgent and (self.queue.has_commands or not self._stopping):
                self._signal.wait()
        self._disconnect()

    def _run_batch(self, jobs: Iterator[Job]) -> bool:
        """False if there was nothing to run."""
        if (first := next(jobs, None)) is None:
            return False
        taken = [first]

        def noted() -> Iterator[Job]:
            yield first
            while not taken[-1].rest and (job := next(jobs, None)):
                taken.append(job)
                yield job

        try:
            self._commit(noted())
            done, unfinished = taken, list[Job]()
        except (Exception, NotYet) as stopped:
            # Behind other jobs, it may have asked about things that are not committed.
            if isinstance(stopped, NotYet) and len(taken) == 1:
                self._start_long_work(first, stopped)
                done, unfinished = [], taken
            else:
                done, unfinished = self._run_singly(taken)
        self.queue.put_back([*map(_rest_of, (job for job in done if job.rest)), *unfinished])
        self._loop.call_soon_threadsafe(self._finished, done)
        return True

    def _run_singly(self, jobs: list[Job]) -> tuple[list[Job], list[Job]]:
        """Only the job at fault fails, or waits. A deadlock or a lost connection gets its second try here too."""
        done: list[Job] = []
        unfinished: list[Job] = []
        for job in jobs:
            if any(other.line == job.line for other in [*unfinished, *(one for one in done if one.rest)]):
                unfinished.append(job)
                continue
            try:
                self._commit([job])
            except NotYet as wanted:
                self._start_long_work(job, wanted)
                unfinished.append(job)
                continue
            except Exception as error:
                job.error, job.result, job.messages, job.rest = error, None, [], None
            done.append(job)
        return done, unfinished

    def _start_long_work(self, job: Job, wanted: NotYet) -> None:
        waited_for = isinstance(wanted, NotHereYet)
        future = wanted.work() if waited_for else self._long_workers.submit(giving_way, wanted.work)
        job.long_work[wanted.key] = future
        future.add_done_callback(lambda _: self._signal.set())

        def check() -> None:
            if job.slow and not future.done():
                slow, job.slow = job.slow, None
                slow()

        self._loop.call_soon_threadsafe(self._loop.call_later, SLOW_AFTER, check)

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
        session.reader, session.in_pieces = self._reader, job.sender is not None
        try:
            with deferring(job.long_work):
                job.result = job.work(session)
                session.flush()
        finally:
            session.let_go()
            job.suspect = games.take_last_claim(db)
            # The game moved under its first try, so this time the game waits.
            job.holds = session.studied_seats if job.long_work else ()
        job.messages, job.rest, job.midway = session.outbox.written, session.rest, session.midway

    def _check_file(self) -> None:
        # SQLite goes on writing to a file that was deleted or replaced, and every receipt would then be false.
        if self._file and self._opened and not os.path.samestat(self._file.stat(), self._opened):
            raise OSError("the database file was replaced; restart the bot")

    def _disconnect(self) -> None:
        if self._db is not None:
            with suppress(SQLAlchemyError):
                self._db.close()
            self._db = None


def _rest_of(job: Job) -> Job:
    assert job.rest is not None
    rest = Job(job.rest, job.finished, job.now, job.sender, job.warm, job.slow)
    if job.midway:
        rest.long_work, rest.holds = job.long_work, job.holds
    return rest
