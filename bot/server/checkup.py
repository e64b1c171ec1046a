"""Questioning an account that has shown no life of late.

It is asked for its status and to look something up, which sends no message. Only when something is amiss does it
write a note to itself, which tells a dead account from a blocked reader.
"""

import asyncio
import math
import time
from collections.abc import Callable

from loguru import logger

from bot.delivery.transport import SendResult, Transport
from bot.messages import render
from bot.server.liveness import SEVERAL_READERS, Liveness
from bot.store.outbox import Outgoing
from rules.core.text.notices import say

# All in seconds. A quiet account is questioned this often, and whenever a timer is due.
CHECK_EVERY = 300.0
# The next message in the queue usually settles a doubt.
DOUBT_WAITS = 5.0
# A dead account is tried again this often. After so many notes to itself, they slow down to CHECK_EVERY.
RETRY_EVERY, QUICK_NOTES = 20.0, 15
# One note that times out may be chance.
NOTES_TO_STALL = 2


class Checkup:
    def __init__(self, account: str, transport: Transport, liveness: Liveness, changed: Callable[[], None]) -> None:
        """`changed` is called when a check-up has told `liveness` something."""
        self._account, self._transport, self._liveness, self._changed = account, transport, liveness, changed
        self._task: asyncio.Task[None] | None = None
        self._ended_at = -math.inf
        self._vain_notes = 0
        # Whether the implementation answers each question; None until that is known.
        self._has_status: bool | None = None
        self._has_look_up: bool | None = None
        self._look_up_failed = False
        self.notes_refused = False

    def consider(self, *, timer_waits: bool = False) -> None:
        if (self._task is None or self._task.done()) and self._is_due(time.time(), timer_waits):
            self._task = asyncio.create_task(self._run())

    def cancel(self) -> None:
        if self._task:
            self._task.cancel()

    def _is_due(self, now: float, timer_waits: bool) -> bool:
        life = self._liveness
        if not life.stalled:
            self._vain_notes = 0
        if life.doubted_at is not None and life.sends(now):
            return timer_waits or not life.hears(now) or now - life.doubted_at >= DOUBT_WAITS
        if life.dead:
            return abs(now - self._ended_at) >= (RETRY_EVERY if self._vain_notes < QUICK_NOTES else CHECK_EVERY)
        if life.checked_at == -math.inf:
            return True
        return not life.awaits_answer and (timer_waits or now - max(life.proved_at, life.checked_at) >= CHECK_EVERY)

    async def _run(self) -> None:
        life, began = self._liveness, time.time()
        try:
            if life.doubted_at is None or not life.sends(began):
                await asyncio.gather(self._ask_status(), self._look_up())
            if life.stalled and not life.offline:
                self._vain_notes += 1
                await self._write_to_self()
            elif life.doubted_at is not None and life.sends(time.time()):
                await self._settle_doubt()
        except Exception:
            logger.exception("检查账号状态时出错")
        self._ended_at = time.time()
        if not life.dead and life.doubted_at is None:
            life.checked_at = min(began, self._ended_at)
        self._changed()

    async def _ask_status(self) -> None:
        life = self._liveness
        if self._has_status is False:
            return
        was_offline = life.offline
        online = await self._transport.status()
        self._has_status = self._has_status or online is not None
        if online is None and self._has_status:
            life.doubt(time.time())
        elif life.offline and not was_offline:
            # The answer may be older than the word of the logout.
            return
        # A status that took no notice of a kick says nothing of a new login either.
        elif online is not None and not (online and life.denies_kick and not life.hears(time.time())):
            life.note_status(time.time(), online)
            self._changed()

    async def _look_up(self) -> None:
        life, began = self._liveness, time.time()
        if self._has_look_up is False or life.dead:
            return
        result = await self._transport.look_up()
        self._look_up_failed = result is not SendResult.SENT
        if result is SendResult.SENT:
            self._has_look_up = True
        elif life.proved_at > began:
            self._has_look_up = bool(self._has_look_up)
        elif result is SendResult.UNKNOWN or self._has_look_up:
            life.doubt(time.time())

    async def _settle_doubt(self) -> None:
        life = self._liveness
        for _ in range(NOTES_TO_STALL):
            if await self._write_to_self() is not SendResult.UNKNOWN or life.doubted_at is None:
                break
        else:
            life.note_stall(time.time())
            return
        if life.doubted_at is not None:
            # Some implementations refuse such a note on a good day, so the other failures must decide.
            if life.unreached >= (1 if self._look_up_failed and self._has_look_up else SEVERAL_READERS):
                life.note_stall(time.time())
                return
            life.doubted_at = None
        if self._look_up_failed:
            self._has_look_up = bool(self._has_look_up)

    async def _write_to_self(self) -> SendResult:
        note = Outgoing(None, self._account, True, self._account, "notice", render(say("outage.note_to_self")))
        result = await self._transport.send(note, [])
        self.notes_refused = result is SendResult.FAILED
        if result is SendResult.SENT:
            self._liveness.note_confirmed(time.time())
        return result
