"""Handing work to the database thread from the event loop, and containing what goes wrong with it."""

import asyncio
import time
from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from functools import partial
from typing import Any, TypeVar

from loguru import logger

from bot.chat import Incoming
from bot.games import faults
from bot.games.session import Session
from bot.host import Host
from bot.server.job_queue import Job
from bot.server.logs import describe
from bot.server.worker import Worker
from bot.store import aliases
from bot.store.database import is_unavailable
from bot.store.outbox import Outgoing

T = TypeVar("T")

_STORAGE_ERROR_LOGGED_EVERY = 60.0


class Jobs:
    def __init__(self, host: Host, deliver: Callable[[Outgoing], None]) -> None:
        """`deliver` is given each message that a job has committed to the outbox."""
        self.worker = Worker(host, self._finish)
        self._deliver = deliver
        self._waking: set[int] = set()
        self._storage_error_logged = -_STORAGE_ERROR_LOGGED_EVERY

    def submit_command(
        self,
        work: Callable[[Session], Any],
        finished: Callable[[Job], None],
        message: Incoming,
        slow: Callable[[], None] | None = None,
    ) -> None:
        """A fault in it pauses the game, if its sender has a place there. `slow` is called if it keeps them waiting."""

        def then(job: Job) -> None:
            finished(job)
            self._contain_fault(job, message.user_id)

        self.worker.submit(Job(work, then, message.received_at, message.user_id, warm=True, slow=slow))

    async def run(self, work: Callable[[Session], T]) -> T:
        """Runs `work` on the database thread and returns once it is committed. It may be run twice."""
        done: asyncio.Future[Job] = asyncio.get_running_loop().create_future()
        self.worker.submit(Job(work, partial(_resolve, done), datetime.now(UTC)))
        result: T = (await done).result
        return result

    def submit(
        self,
        work: Callable[[Session], Any],
        finished: Callable[[Job], None] = lambda job: None,
        behind: str | None = None,
    ) -> Job:
        """`behind` is a user whose slow messages it must not overtake."""

        def then(job: Job) -> None:
            self._log_failure(job)
            finished(job)

        job = Job(work, then, datetime.now(UTC), behind)
        self.worker.submit(job)
        return job

    def submit_for_game(self, work: Callable[[Session], Any]) -> None:
        """Work that no one is waiting for. A fault in it pauses the game."""
        self.worker.submit_background(Job(work, self._contain_fault, datetime.now(UTC)))

    def wake(self, game_ids: Iterable[int], hears: Callable[[], bool]) -> None:
        def ring(game_id: int, session: Session) -> None:
            if hears():
                if since := self.worker.queue.waiting_since():
                    # A deadline must not overtake an order that is behind its sender's slow command.
                    seated = aliases.senders_to(session.db, game_id)
                    session.now = min([session.now, *(since[one] for one in seated if one in since)])
                session.ring_alarms(session.game(game_id))

        def rung(game_id: int, job: Job) -> None:
            self._waking.discard(game_id)
            self._contain_fault(job)

        for game_id in game_ids:
            if game_id not in self._waking:
                self._waking.add(game_id)
                self.worker.submit_background(Job(partial(ring, game_id), partial(rung, game_id), datetime.now(UTC)))

    def _finish(self, jobs: list[Job]) -> None:
        for job in jobs:
            for message in job.messages:
                self._deliver(message)
            try:
                job.finished(job)
            except Exception:
                logger.exception("处理结果时出错")

    def _log_failure(self, job: Job) -> None:
        if job.error is None:
            return
        if not is_unavailable(job.error):
            logger.error("内部错误（团 #{}）：{}", job.suspect or "-", describe(job.error))
        elif time.monotonic() - self._storage_error_logged >= _STORAGE_ERROR_LOGGED_EVERY:
            self._storage_error_logged = time.monotonic()
            logger.error("数据库不可用，指令无法记录。请检查磁盘空间或数据库服务：{}", describe(job.error))

    def _contain_fault(self, job: Job, user_id: str | None = None) -> None:
        self._log_failure(job)
        game_id = job.suspect
        if job.error is None or game_id is None or is_unavailable(job.error):
            return

        def shelve_if_still_due(_: Job) -> None:
            self.submit(lambda session: faults.shelve(session, game_id))

        self.submit(
            lambda session: faults.pause_after_fault(session, game_id, user_id),
            shelve_if_still_due if user_id is None else lambda _: None,
        )


def _resolve(future: asyncio.Future[Job], job: Job) -> None:
    if future.cancelled():
        return
    if job.error:
        future.set_exception(job.error)
    else:
        future.set_result(job)
