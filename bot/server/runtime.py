"""What a plugin's `service.attach(runtime)` is given. Use it from the event loop only."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Collection, Sequence
from datetime import timedelta
from functools import partial

from fastapi import FastAPI
from loguru import logger

from bot import identity
from bot.chat import Attachment, Fetched, Incoming, NotFetched
from bot.commands import senders
from bot.commands.attachments import needs_an_answer
from bot.commands.automatic import has_command_word
from bot.commands.result import Reply, Result
from bot.delivery.rationing import Ration
from bot.delivery.transport import Transport, Unattended
from bot.delivery.writer import reply_address
from bot.games.session import Session
from bot.host import LONGEST_MESSAGE, Host, first_sighting
from bot.messages import render
from bot.server import sharing
from bot.server.job_queue import Job
from bot.server.jobs import Jobs
from bot.server.limits import RateLimit
from bot.server.link import Link
from bot.server.logs import describe
from bot.server.silences import Silences, in_private
from bot.settings import Settings
from bot.store import links
from bot.store.database import is_unavailable
from bot.store.outbox import Outgoing
from rules.core.text.notices import Text, say

END_GRACE = timedelta(minutes=1)
STOP_PATIENCE = 3.0
# For all that one command fetches. Its sender's later orders wait so long at most.
FETCH_PATIENCE = 45.0


class Runtime:
    def __init__(self, settings: Settings, host: Host, app: FastAPI) -> None:
        self.host = host
        # Mount routes here.
        self.app = app
        # Draws the PNG that goes with a group's report, just before it is sent.
        self.illustrate_report: Callable[[Outgoing], Awaitable[bytes | None]] | None = None
        self.links: dict[str, Link] = {}
        # Why an account that Zishi dials itself cannot connect, for the host to read.
        self.troubles: dict[str, Text] = {}
        self.rate_limit = RateLimit(settings.rate_limit)
        # For private events that hold no command. They count apart, so that a picture never costs an order.
        self._sharing_limit = RateLimit(settings.rate_limit)
        self.jobs = Jobs(host, self._deliver)
        self.silences = Silences(self.jobs, self.links)
        self._unattended: list[str] = []
        self.ticked_at = time.monotonic()
        # The last try at the daily backup failed.
        self.backup_failing = False
        # Each is called with the new settings, for whoever keeps something that was made from the old.
        self.on_new_settings: list[Callable[[Settings], None]] = []
        self.adopt(settings)

    def adopt(self, settings: Settings) -> None:
        """They take effect at once, but for the address, the tokens, the data's place and the plugins."""
        self.settings, host = settings, self.host
        host.superusers, host.public_url = settings.superusers, settings.public_url
        host.paced = settings.send_interval > 0
        host.end_grace = END_GRACE if host.paced else timedelta()
        self.rate_limit.per_minute = self._sharing_limit.per_minute = settings.rate_limit
        for link in self.links.values():
            if link.chat:
                link.queue.set_interval(settings.send_interval)
        for follow in self.on_new_settings:
            follow(settings)

    # The life of the process

    async def start(self) -> None:
        loop = asyncio.get_running_loop()
        self.host.fetcher = lambda *wanted: asyncio.run_coroutine_threadsafe(self._fetch(*wanted), loop)
        self.jobs.worker.start()
        await self.silences.load()
        self.ticked_at = time.monotonic()
        for account in self._unattended:
            self.connect(account, Unattended())

    async def finish_sending(self) -> None:
        await asyncio.gather(*(link.queue.finish(STOP_PATIENCE) for link in self.links.values()))

    async def stop(self) -> None:
        for account in list(self.links):
            self.disconnect(account)
        await self.jobs.worker.stop()

    def tick(self) -> None:
        """About once a second. A missed or repeated tick does no harm."""
        for link in self.links.values():
            link.tick()
        self._sharing_limit.forget_idle()
        self.ticked_at = time.monotonic()

    def clock_was_set_back(self, seconds: float) -> None:
        """Deadlines are times of day, and stay. What was measured as a length of time moves with the clock."""
        logger.warning("系统时间被往回调了 {:.0f} 秒", seconds)
        self.jobs.submit(lambda session: links.set_back(session.db, seconds))
        for link in self.links.values():
            link.set_back(seconds)
        self.silences.set_back(seconds)

    @property
    def backlog(self) -> int:
        return self.jobs.worker.backlog

    # Accounts

    def add_unattended_account(self, account: str) -> None:
        """An account that is connected whenever the bot runs, and whose messages count as delivered at once."""
        self._unattended.append(account)

    def connect(self, account: str, transport: Transport, ration: Ration | None = None) -> None:
        self.disconnect(account)
        link = self.links[account] = Link(
            self.jobs, account, transport, self.settings.send_interval, self.picture_for, self.host.handed_over, ration
        )
        self.silences.restore(account)
        link.go_round()
        if link.chat:
            logger.info("账号 {} 已连接", identity.short(account))

    def disconnect(self, account: str, deaf_since: float | None = None) -> None:
        if link := self.links.pop(account, None):
            link.close(deaf_since)
            if link.chat:
                logger.warning("账号 {} 已断开，它的团在恢复连接前不会结算", identity.short(account))

    def note_trouble(self, account: str, trouble: Text | None) -> None:
        if trouble is None:
            self.troubles.pop(account, None)
        elif trouble != self.troubles.get(account):
            self.troubles[account] = trouble
            logger.warning("账号 {}：{}", identity.short(account), render(trouble))

    async def picture_for(self, message: Outgoing) -> bytes | None:
        public_report = message.kind == "report" and message.last and not message.private
        if self.illustrate_report and public_report:
            try:
                return await self.illustrate_report(message)
            except Exception:
                logger.exception("日报配图失败，只发文字")
        return None

    # Messages in

    async def _fetch(self, account: str, wanted: Sequence[Attachment], most: int) -> list[Fetched]:
        if (link := self.links.get(account)) is None:
            raise NotFetched
        downloads = [asyncio.create_task(link.transport.fetch(one, most)) for one in wanted]
        try:
            return await asyncio.wait_for(asyncio.gather(*downloads), FETCH_PATIENCE)
        except NotFetched:
            raise
        except Exception as error:
            # Whatever an implementation answers, it is no fault of the game's, which must not be paused for it.
            logger.warning("没能取到图片或文件：{}", describe(error))
            raise NotFetched from None
        finally:
            for download in downloads:
                download.cancel()

    def note_life(self, message: Incoming) -> None:
        """What a message from the platform shows of its account and its group."""
        if link := self.links.get(message.account):
            link.watch.note_message(message.delay.total_seconds())
        if message.group_id:
            self.silences.hear(message.account, message.group_id, admin=message.group_admin)

    def hear(self, message: Incoming, pass_on: Callable[[], None] | None = None) -> None:
        """Takes a chat message. Its place in line is fixed before this returns, and replies go out by themselves.

        `pass_on` is called if the message turns out to be for other people's plugins.
        """
        if not (commands := self.host.read(message)) and not needs_an_answer(message):
            if pass_on and not message.private:
                pass_on()
            elif pass_on and len(message.text) <= LONGEST_MESSAGE:
                self.share_private([message.user_id], pass_on, message.event_key)
            return

        gagged = message.group_id and self.silences.of(message.account, message.group_id)
        link = self.links.get(message.account)
        unsure = message.group_id and link and link.ration and not link.ration.takes_pushes((True, message.user_id))

        def work(session: Session) -> bool:
            if pass_on and sharing.is_private_chatter(session, message, commands):
                return first_sighting(session, message.event_key)
            return answer(lambda session: self.host.carry_out(session, message, commands), session)

        def answer(piece: Callable[[Session], Result], session: Session) -> bool:
            result = piece(session)
            if unsure and result.replies and all(reply.to.private for reply in result.replies):
                # The private answer may be held, and then nothing would show that the command was heard.
                result.replies.append(
                    Reply(reply_address(message), say("official.see_private", accepted=result.accepted))
                )
            sent = in_private(session, senders.recognised(session, message), result) if gagged else result
            self.host.send_replies(session, message, sent)
            session.rest = result.rest and partial(answer, result.rest)
            return result.ignored and not (message.private or result.rest)

        def finished(job: Job) -> None:
            if job.error:
                self._say_unstored(message, _apology(job.error))
            elif pass_on and job.result:
                pass_on()

        plain = "" if has_command_word(commands) else message.text
        limit = self.rate_limit if commands else self._sharing_limit
        verdict = limit.judge(message.user_id, message.private, len(commands) or 1, plain)
        if verdict == "allow":
            self._submit(message, work, finished, lambda: self._say_unstored(message, say("host.working")))
        elif verdict == "refuse" and (commands or any(one.kind == "file" for one in message.attachments)):
            self._say_unstored(message, self._too_fast())

    def share_private(self, user_ids: Collection[str], pass_on: Callable[[], None], key: str | None = None) -> None:
        """Calls `pass_on` if, once all that arrived earlier is carried out, none of these people is in a game."""

        def work(session: Session) -> bool:
            return first_sighting(session, key) and not any(sharing.keeps_secrets(session, one) for one in user_ids)

        if user_ids and all(self._sharing_limit.judge(one, True) == "allow" for one in user_ids):
            self.jobs.submit(work, lambda job: pass_on() if job.result else None, behind=min(user_ids))

    async def ask(self, message: Incoming, guard: Callable[[Callable[[Session], Result], Session], Result]) -> Result:
        """Like `hear`, but the replies are returned, once committed, instead of being sent.

        `guard` is given the carrying out, in its transaction, and may answer in its place.
        """
        if not (commands := self.host.read(message)):
            return Result()
        to = reply_address(message)
        if self.rate_limit.judge(message.user_id, message.private, len(commands)) != "allow":
            return Result([Reply(to, self._too_fast())])
        whole, done = Result(), asyncio.Event()

        def work(piece: Callable[[Session], Result], session: Session) -> Result:
            result = piece(session)
            session.rest = result.rest and partial(work, result.rest)
            return result

        def finished(job: Job) -> None:
            whole.extend(Result([Reply(to, _apology(job.error))]) if job.error else job.result)
            if not job.rest:
                done.set()

        guarded = partial(guard, lambda session: self.host.carry_out(session, message, commands))
        self._submit(message, partial(work, guarded), finished)
        await done.wait()
        return whole

    def _submit(
        self,
        message: Incoming,
        work: Callable[[Session], object],
        finished: Callable[[Job], None],
        slow: Callable[[], None] | None = None,
    ) -> None:
        if link := self.links.get(message.account):
            link.feel_pulse()
        self.jobs.submit_command(work, finished, message, slow)

    def _too_fast(self) -> Text:
        return say("host.too_fast", most=self.rate_limit.per_minute)

    def _say_unstored(self, message: Incoming, text: Text) -> None:
        to = reply_address(message)
        self._deliver(Outgoing(None, to.account, to.private, to.recipient, "reply", render(text), turn=message.user_id))

    def _deliver(self, message: Outgoing) -> None:
        if link := self.links.get(message.account):
            link.queue.add([message])


def _apology(error: Exception) -> Text:
    return say("host.not_recorded", storage=is_unavailable(error))
