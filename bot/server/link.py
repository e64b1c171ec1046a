"""One connected bot account: its pulse, its due games and its queue."""

import math
import time
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from functools import partial

from loguru import logger

from bot import identity
from bot.delivery.handed_over import HandedOver
from bot.delivery.rationing import Ration
from bot.delivery.send_queue import BACKOFF, SendQueue
from bot.delivery.transport import Transport, Unattended
from bot.games import unheard
from bot.games.session import Session
from bot.server.dispatch import Dispatch
from bot.server.job_queue import Job
from bot.server.jobs import Jobs
from bot.server.results import Results
from bot.server.watch import Watch
from bot.store import games, links, outbox
from bot.store.migrations.format1.identities import confirm_platform
from bot.store.outbox import Outgoing

MARK_EVERY = 10.0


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
        ration: Ration | None,
    ) -> None:
        self._jobs = jobs
        self.account = account
        self.transport, self.ration = transport, ration
        self.chat = not isinstance(transport, Unattended)
        self._results = Results(jobs, lambda ids: self.queue.known.difference_update(ids), rationed=bool(ration))
        self.queue: SendQueue = SendQueue(
            lambda message: self._dispatch.send(message), send_interval if self.chat else 0, self._results.note, ration
        )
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
        self._dispatch: Dispatch = Dispatch(jobs, self.watch, self.chat, picture_for, handed_over)

    def _hearing_changed(self) -> None:
        if not self.watch.hears:
            self._mark_last_heard()
            self._returning = True
            if self.watch.life.stalled and self._woken:
                woken, self._woken, heard_at = self._woken, set(), self.watch.life.heard_at(time.time())
                self._jobs.submit(lambda session: unheard.warn_of_closes(session, woken, heard_at))
        elif not self._closed:
            self.go_round()

    def _mark_last_heard(self, at_latest: float = math.inf) -> None:
        if self.hears:
            heard_at = min(self.watch.life.heard_at(time.time()), at_latest)
            self._jobs.submit(partial(self._mark, heard_at, tuple(self._rounds_open)))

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
        self._results.settle()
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
                # The clock may have been set back since it was stored. Any wait but a retry's is the ration's to say.
                retrying = message.attempts and not message.held
                message.next_try = min(message.next_try, time.time() + max(BACKOFF)) if retrying else 0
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

    def close(self, deaf_since: float | None = None) -> None:
        """`deaf_since` is when it stopped hearing, if that was before now."""
        self.feel_pulse()
        self.watch.checkup.cancel()
        self.queue.close()
        self._results.settle()
        self._mark_last_heard(deaf_since or math.inf)
        self._closed = True
