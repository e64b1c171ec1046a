"""One connected bot account: its pulse, its due games and the record of its deliveries."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import partial

from loguru import logger

from bot import identity
from bot.delivery.handed_over import HandedOver
from bot.delivery.send_queue import BACKOFF, SendQueue
from bot.delivery.transport import SendResult, Transport, Unattended
from bot.games import stale, undelivered, unheard
from bot.games.session import Session
from bot.host import start_prompt_timers
from bot.server import pictures
from bot.server.job_queue import Job
from bot.server.jobs import Jobs
from bot.server.watch import Watch
from bot.store import games, links, outbox
from bot.store.migrations.format1.identities import confirm_platform
from bot.store.outbox import Outgoing
from rules.core.text.pictures import shown

MARK_EVERY = 10.0
# Results are stored together this long after the first, to spare the disk a sync for each.
SETTLE_AFTER = 0.2


def _uptime() -> float:
    """Counts the time that the machine slept, and ignores its clock being set."""
    if hasattr(time, "clock_gettime"):
        return time.clock_gettime(getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC))
    return time.monotonic()


@dataclass
class _Round:
    outage: float
    due: list[int]
    # Others are due, and wait for a sign of life.
    unvouched: bool
    pending: set[int]
    new: list[Outgoing]


class Link:
    def __init__(
        self,
        jobs: Jobs,
        account: str,
        transport: Transport,
        send_interval: float,
        picture_for: Callable[[Outgoing], Awaitable[bytes | None]],
        handed_over: HandedOver,
    ) -> None:
        self._jobs, self._picture_for, self._handed_over = jobs, picture_for, handed_over
        self.account = account
        self.transport = transport
        self.chat = not isinstance(transport, Unattended)
        self.queue = SendQueue(self._send, send_interval if self.chat else 0, self._note_result)
        self._results: list[tuple[Outgoing, str]] = []
        self._pulse = _uptime()
        self._marked_at = 0.0
        # The account may have been deaf since its last stored mark.
        self._returning = True
        self._rounds_open: set[Job] = set()
        self._closed = False
        # False while its rounds cannot be recorded.
        self.storing = True
        # Games woken since the account last proved to be alive, which a look-up does not.
        self._woken: set[int] = set()
        self._woken_at = 0.0
        self.watch = Watch(account, transport, self.queue, self._hearing_changed)

    def _hearing_changed(self) -> None:
        if not self.watch.hears:
            self._mark_last_heard()
            self._returning = True
            if self.watch.life.stalled and self._woken:
                woken, self._woken, heard_at = self._woken, set(), self.watch.life.heard_at(time.time())
                self._jobs.submit(lambda session: unheard.warn_of_closes(session, woken, heard_at))
        elif not self._closed:
            self.go_round()

    def _mark_last_heard(self) -> None:
        if self.hears:
            self._jobs.submit(partial(self._mark, self.watch.life.heard_at(time.time()), tuple(self._rounds_open)))

    def _mark(self, heard_at: float, rounds_ahead: Iterable[Job], session: Session) -> None:
        # If one has failed since this was queued, the old mark must stay: it dates that outage.
        if not any(job.error for job in rounds_ahead):
            links.mark_heard(session.db, self.account, heard_at, chat=self.chat)

    def set_back(self, seconds: float) -> None:
        self.watch.life.set_back(seconds)
        self.queue.set_back(seconds)
        self._marked_at = 0.0

    def feel_pulse(self) -> None:
        """A process that was frozen learns of the gap before it handles anything else."""
        before, self._pulse = self._pulse, _uptime()
        if self._pulse - before >= links.SHORTEST_OUTAGE:
            self._returning = True
            self.go_round()

    def tick(self) -> None:
        self.feel_pulse()
        self.watch.tick()
        self.queue.tick()
        self._settle()
        if not self._rounds_open:
            self.go_round()

    def go_round(self) -> None:
        clock, known = time.time(), frozenset(self.queue.known)
        away, returning = self._returning, self._returning and self.watch.hears
        marking = returning or (self.watch.hears and abs(clock - self._marked_at) >= MARK_EVERY)
        if marking:
            self._marked_at = clock
        heard_at, vouched = self.watch.life.heard_at(clock), self.watch.life.vouched_until(clock)
        self._returning = not self.watch.hears
        # A returning round notes the outage itself before it marks, so a failure ahead of it loses nothing.
        ahead = () if returning else tuple(self._rounds_open)

        def look(session: Session) -> _Round:
            db, now = session.db, session.now.timestamp()
            if away:
                confirm_platform(db, self.account)
            outage = links.note_return(db, self.account, now) if returning else 0
            all_due = games.due(db, now, [self.account])
            due = games.due(db, vouched, [self.account]) if all_due and vouched < now else all_due
            # With games due too, so that a crash while they are resolved is no outage before their deadline.
            if marking or due:
                self._mark(heard_at, ahead, session)
            # Another process, or a command such as `.gm 迁移`, may have changed this account's outbox.
            pending = outbox.pending_ids(db, self.account)
            return _Round(outage, due, due != all_due, pending, outbox.load(db, pending - known))

        self._rounds_open.add(self._jobs.submit(look, self._went_round))

    def _went_round(self, job: Job) -> None:
        self._rounds_open.remove(job)
        self.storing = job.error is None
        if job.error:
            # While nothing can be recorded, the players are as good as unheard.
            self._returning = True
        elif not self._closed:
            found: _Round = job.result
            if found.outage:
                name = identity.short(self.account)
                logger.info("账号 {} 中断了 {:.0f} 分钟，各团按掉线规则处理", name, found.outage / 60)
            self.queue.keep_only(found.pending)
            for message in found.new:
                # The clock may have been set back since it was stored.
                message.next_try = min(message.next_try, time.time() + max(BACKOFF))
            self.queue.add(found.new)
            self._wake(found.due)
            self.watch.checkup.consider(timer_waits=found.unvouched and self.watch.hears)

    def _wake(self, due: list[int]) -> None:
        if self.watch.life.proved_at > self._woken_at:
            self._woken.clear()
        if due:
            self._woken.update(due)
            self._woken_at = time.time()
            self._jobs.wake(due, lambda: self.hears)

    @property
    def hears(self) -> bool:
        return not (self._closed or self._returning)

    def close(self) -> None:
        self.feel_pulse()
        self.watch.checkup.cancel()
        self.queue.close()
        self._settle()
        self._mark_last_heard()
        self._closed = True

    async def _what_holds(self, message: Outgoing) -> str | None:
        try:
            return await self._jobs.run(lambda session: stale.what_holds(session, message))
        except Exception:
            # Its game cannot be read just now, and a stale message does less harm than a lost one.
            return message.text

    async def _send(self, message: Outgoing) -> SendResult:
        if message.perishable and self.chat and abs(time.time() - message.created_at) > stale.FRESH_FOR:
            if (text := await self._what_holds(message)) is None:
                return SendResult.STALE
            message = replace(message, text=text)
        # Pictures are what QQ blocks first, so a retry goes without the bot's own.
        plain = message.attempts or not self.chat
        picture = None if plain else message.picture or await self._picture_for(message)
        drawn = [picture] if picture else []
        self._handed_over.note(message, datetime.now(UTC))
        if self.chat and shown(message.text) != message.text:
            return await pictures.send(self._jobs, self.watch, message, drawn)
        return await self.watch.send(message, drawn)

    def _note_result(self, message: Outgoing, status: str) -> None:
        if message.id is not None:
            if not self._results:
                asyncio.get_running_loop().call_later(SETTLE_AFTER, self._settle)
            self._results.append((message if status == "sent" else replace(message), status))

    def _settle(self) -> None:
        results, self._results = self._results, []
        if results:
            self._jobs.submit(partial(_store_results, results), partial(self._settled, results))

    def _settled(self, results: list[tuple[Outgoing, str]], job: Job) -> None:
        if job.error:
            self._results[:0] = results
            return
        self.queue.known.difference_update(message.id for message, status in results if status != "pending")
        prompts: dict[int, list[str]] = {}
        for message, status in results:
            if status == "sent" and message.prompts and message.game_id is not None:
                prompts.setdefault(message.game_id, []).append(message.prompts)
        # If a crash comes first, these timers start by themselves a little later.
        for game_id, keys in prompts.items():
            self._jobs.submit_for_game(partial(start_prompt_timers, game_id=game_id, keys="\n".join(keys)))


def _store_results(results: list[tuple[Outgoing, str]], session: Session) -> None:
    for message, status in results:
        if status == "pending":
            outbox.note_attempt(session.db, message, status)
        elif status == "failed":
            undelivered.give_up(session, message)
    done = [message.id for message, status in results if status in ("sent", "stale") and message.id]
    outbox.remove(session.db, done)
