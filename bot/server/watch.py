"""Acting on an account's liveness: holding its mail, telling the host, and telling its link when it hears."""

import time
from collections.abc import Callable, Sequence

from loguru import logger

from bot import identity
from bot.delivery.send_queue import SendQueue
from bot.delivery.transport import SendResult, Transport, Unattended
from bot.delivery.turns import chat_of
from bot.server.checkup import RETRY_EVERY, Checkup
from bot.server.liveness import Liveness, State
from bot.store.outbox import Outgoing

# While notes to itself time out, one letter is tried this often too, in case it is only the notes that do.
TRIAL_EVERY = 600.0

_LOGGED: dict[State, tuple[str, str]] = {
    "connected": ("INFO", "账号 {} 已恢复"),
    "logged out": ("WARNING", "账号 {} 的 QQ 不在线，请到 NapCat 重新登录。它的团在恢复前不会结算"),
    "not sending": ("WARNING", "账号 {} 自称在线，却发不出消息，请重启 NapCat。没人发来消息时，它的团不会结算"),
}


class Watch:
    def __init__(self, account: str, transport: Transport, queue: SendQueue, changed: Callable[[], None]) -> None:
        """`changed` is called when `hears` has, and after a check-up. What it queues is ahead of any command."""
        self._account, self._transport, self._queue, self._changed = account, transport, queue, changed
        self.life = Liveness(time.time(), sends_apart=transport.sends_apart)
        self.checkup = Checkup(account, transport, self.life, lambda: self._review(checked=True))
        if isinstance(transport, Unattended):
            self.life.note_confirmed(time.time())
        self.hears = self.life.hears(time.time())
        self.state = self.life.state(time.time())
        self._ailing = self._held = False
        self._trial_every: float | None = None

    def note_message(self, delay: float) -> None:
        # First, since an overrule may have run out unnoticed.
        if self.life.dead:
            self._review()
        self.life.note_message(time.time(), delay)
        if self.state != "connected":
            self._review()

    def note_status(self, online: bool) -> None:
        self._review()
        self.life.note_status(time.time(), online)
        self._review()

    def note_kick(self) -> None:
        self.life.note_kick(time.time())
        self._review()

    async def send(self, message: Outgoing, pictures: Sequence[bytes]) -> SendResult:
        reader, result = chat_of(message), SendResult.UNKNOWN
        self.life.note_sending(reader)
        try:
            result = await self._transport.send(message, pictures)
        finally:
            self.life.note_result(time.time(), reader, result)
        if self.state != "connected":
            self._review()
        return result

    def tick(self) -> None:
        self._review()
        self.checkup.consider()

    def _review(self, *, checked: bool = False) -> None:
        life, now = self.life, time.time()
        heard, self.hears = self.hears, life.hears(now)
        if checked or heard != self.hears:
            self._changed()
        self._log(life.state(now))
        trial_every = None if life.offline else RETRY_EVERY if self.checkup.notes_refused else TRIAL_EVERY
        held, self._held = self._held, not life.sends(now)
        if held and not self._held:
            self._queue.release()
        elif self._held and (not held or trial_every != self._trial_every):
            self._queue.hold(trial_every)
        self._trial_every = trial_every

    def _log(self, state: State) -> None:
        if state not in (self.state, "connecting"):
            if self._ailing or state != "connected":
                logger.log(*_LOGGED[state], identity.short(self._account))
            self._ailing = state != "connected"
        self.state = state
