"""What a plugin's `service.attach(runtime)` is given. Use it from the event loop only."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterable, Sequence
from datetime import UTC, datetime
from functools import partial
from typing import Any, TypeVar

from fastapi import FastAPI
from loguru import logger

from bot import identity
from bot.chat import Incoming
from bot.commands.table import Typed
from bot.delivery.transport import Transport, Unattended
from bot.delivery.writer import Address, reply_address
from bot.games import faults, undelivered
from bot.games.session import Session
from bot.host import Host, handle
from bot.messages import render
from bot.server.limits import RateLimit
from bot.server.link import Link
from bot.server.logs import describe
from bot.server.worker import Job, Worker
from bot.settings import Settings
from bot.store.database import is_unavailable
from bot.store.outbox import Outgoing
from rules.core.text.notices import Text, say

T = TypeVar("T")

STOP_PATIENCE = 3.0
_STORAGE_ERROR_LOGGED_EVERY = 60.0


class Runtime:
    def __init__(self, settings: Settings, host: Host, app: FastAPI) -> None:
        self.settings = settings
        self.host = host
        # Mount routes here.
        self.app = app
        # Lines printed once the bot is listening. They are not logged.
        self.banner: list[str] = []
        # Draws the PNG that goes with a group's report, just before it is sent.
        self.illustrate_report: Callable[[Outgoing], Awaitable[bytes | None]] | None = None
        self.links: dict[str, Link] = {}
        self.rate_limit = RateLimit(settings.rate_limit)
        self._worker = Worker(host, self._finish)
        self._unattended: list[str] = []
        self._waking: set[int] = set()
        self._storage_error_logged = -_STORAGE_ERROR_LOGGED_EVERY

    # The life of the process

    async def start(self) -> None:
        self._worker.start()
        for account in self._unattended:
            self.connect(account, Unattended())

    async def finish_sending(self) -> None:
        await asyncio.gather(*(link.queue.finish(STOP_PATIENCE) for link in self.links.values()))

    async def stop(self) -> None:
        for account in list(self.links):
            self.disconnect(account)
        await self._worker.stop()

    def tick(self) -> None:
        """About once a second. A missed or repeated tick does no harm."""
        for link in self.links.values():
            link.tick()

    @property
    def backlog(self) -> int:
        return self._worker.backlog

    # Accounts

    @property
    def chat_accounts(self) -> int:
        return sum(link.chat for link in self.links.values())

    def add_unattended_account(self, account: str) -> None:
        """An account that is connected whenever the bot runs, and whose messages count as delivered at once."""
        self._unattended.append(account)

    def connect(self, account: str, transport: Transport) -> None:
        self.disconnect(account)
        link = self.links[account] = Link(self, account, transport)
        link.go_round()
        if link.chat:
            logger.info("账号 {} 已连接", identity.short(account))

    def disconnect(self, account: str) -> None:
        if link := self.links.pop(account, None):
            link.close()
            if link.chat:
                logger.warning("账号 {} 已断开，它的团在恢复连接前不会结算", identity.short(account))

    def mute(self, account: str, group_id: str, seconds: float) -> None:
        """The bot may not speak in a group for so long; 0 lifts it."""
        if link := self.links.get(account):
            link.queue.mute(group_id, time.time() + seconds)
            if seconds:
                self.submit(lambda session: undelivered.note_mute(session, account, group_id))

    async def picture_for(self, message: Outgoing) -> bytes | None:
        public_report = message.kind == "report" and message.last and not message.private
        if self.illustrate_report and public_report:
            try:
                return await self.illustrate_report(message)
            except Exception:
                logger.exception("日报配图失败，只发文字")
        return None

    # Messages in

    def hear(self, message: Incoming) -> None:
        """Takes a chat message. Its place in line is fixed before this returns, and replies go out by themselves."""
        if not (commands := self.host.read(message)):
            return
        verdict = self.rate_limit.judge(message.user_id, message.private, len(commands))
        if verdict == "allow":
            self._receive(message, commands, partial(self._apologise_if_failed, message), keep_replies=False)
        elif verdict == "refuse":
            self._say_unstored(reply_address(message), self._too_fast())

    async def ask(self, message: Incoming) -> list[Outgoing]:
        """Like `hear`, but the replies are returned, once committed, instead of being sent."""
        if not (commands := self.host.read(message)):
            return []
        to = reply_address(message)
        if self.rate_limit.judge(message.user_id, message.private, len(commands)) != "allow":
            return [_unstored(to, self._too_fast())]
        done: asyncio.Future[Job] = asyncio.get_running_loop().create_future()
        self._receive(message, commands, partial(_resolve, done), keep_replies=True)
        job = await done
        return [_unstored(to, _apology(job.error))] if job.error else job.result

    def _receive(
        self, message: Incoming, commands: Sequence[Typed], finished: Callable[[Job], None], *, keep_replies: bool
    ) -> None:
        def work(session: Session) -> list[Outgoing]:
            handle(session, message, commands)
            return session.outbox.take_replies() if keep_replies else []

        def then(job: Job) -> None:
            finished(job)
            self._contain_fault(job, message.user_id)

        if link := self.links.get(message.account):
            link.feel_pulse()
        self._worker.submit(Job(work, then, message.received_at, warm=True))

    def _too_fast(self) -> Text:
        return say("host.too_fast", most=self.rate_limit.per_minute)

    def _apologise_if_failed(self, message: Incoming, job: Job) -> None:
        if job.error:
            self._say_unstored(reply_address(message), _apology(job.error))

    def _say_unstored(self, to: Address, text: Text) -> None:
        if link := self.links.get(to.account):
            link.queue.add([_unstored(to, text)])

    # The database

    async def run(self, work: Callable[[Session], T]) -> T:
        """Runs `work` on the database thread and returns once it is committed. It may be run twice."""
        done: asyncio.Future[Job] = asyncio.get_running_loop().create_future()
        self._worker.submit(Job(work, partial(_resolve, done, raising=True), datetime.now(UTC)))
        result: T = (await done).result
        return result

    def submit(self, work: Callable[[Session], Any], finished: Callable[[Job], None] = lambda job: None) -> None:
        def then(job: Job) -> None:
            self._log_failure(job)
            finished(job)

        self._worker.submit(Job(work, then, datetime.now(UTC)))

    def submit_for_game(self, work: Callable[[Session], Any]) -> None:
        """Work that no one is waiting for. A fault in it pauses the game."""
        self._worker.submit_background(Job(work, self._contain_fault, datetime.now(UTC)))

    def wake(self, game_ids: Iterable[int], link: Link) -> None:
        def ring(game_id: int, session: Session) -> None:
            if link.hears:
                session.ring_alarms(session.game(game_id))

        def rung(game_id: int, job: Job) -> None:
            self._waking.discard(game_id)
            self._contain_fault(job)

        for game_id in game_ids:
            if game_id not in self._waking:
                self._waking.add(game_id)
                self._worker.submit_background(Job(partial(ring, game_id), partial(rung, game_id), datetime.now(UTC)))

    def _finish(self, jobs: list[Job]) -> None:
        for job in jobs:
            for message in job.messages:
                if link := self.links.get(message.account):
                    link.queue.add([message])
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


def _resolve(future: asyncio.Future[Job], job: Job, *, raising: bool = False) -> None:
    if future.cancelled():
        return
    if raising and job.error:
        future.set_exception(job.error)
    else:
        future.set_result(job)


def _apology(error: Exception) -> Text:
    return say("host.not_recorded", storage=is_unavailable(error))


def _unstored(to: Address, text: Text) -> Outgoing:
    return Outgoing(None, to.account, to.private, to.recipient, "reply", render(text))
