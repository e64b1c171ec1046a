"""One account's deliveries: in order for each recipient, paced for the account, retried a few times."""

import asyncio
import random
import time
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Collection, Iterable
from dataclasses import dataclass, field

from loguru import logger

from bot import identity
from bot.delivery.transport import SendResult
from bot.store.outbox import Outgoing

# Seconds before the second, third, fourth and fifth attempt.
BACKOFF = (5, 30, 120, 600)
# A message of unknown fate has often arrived, so it uses up more of those.
UNKNOWN_COUNTS_AS = 2
REPLY_SHARE_OF_INTERVAL = 0.1
JITTER = 0.25
MOST_PUSHES_IN_FLIGHT = 16

_REPLY, _TIMED, _BULK = range(3)
_URGENCY = {"reply": _REPLY, "prompt": _TIMED, "reminder": _TIMED}

_Key = tuple[bool, str]


@dataclass
class _Recipient:
    messages: list[Outgoing] = field(default_factory=list)
    busy: bool = False

    def sendable(self, now: float) -> list[Outgoing]:
        """In order, except that replies do not wait behind a message that keeps failing."""
        if not self.messages or self.messages[0].next_try <= now:
            return self.messages
        return [message for message in self.messages if message.kind == "reply" and message.next_try <= now]


class SendQueue:
    def __init__(
        self,
        send: Callable[[Outgoing], Awaitable[SendResult]],
        interval: float,
        # Is told each attempt's result: "sent", "pending" (it will be tried again) or "failed".
        report: Callable[[Outgoing, str], None],
    ) -> None:
        self._send = send
        self._interval = interval
        self._report = report
        # Stored messages that are here, or whose result is not yet stored.
        self.known: set[int] = set()
        self._recipients: dict[_Key, _Recipient] = {}
        self._ready: list[OrderedDict[_Key, None]] = [OrderedDict() for _ in range(_BULK + 1)]
        self._resting: set[_Key] = set()
        self._muted_until: dict[_Key, float] = {}
        # Pushes started since the last tick. One that is stuck for longer holds no place.
        self._fresh: set[_Key] = set()
        self._sends: set[asyncio.Task[None]] = set()
        self._next_reply = self._next_push = 0.0
        self._timer: asyncio.TimerHandle | None = None
        self._closed = False

    def add(self, messages: Iterable[Outgoing]) -> None:
        for message in messages:
            if message.id in self.known:
                continue
            if message.id is not None:
                self.known.add(message.id)
            key = (message.private, message.recipient)
            if message.kind == "reply" and self._muted_until.get(key, 0) > time.time():
                # They would all burst into the group, stale, when the mute ends.
                self._report(message, "failed")
                continue
            self._recipients.setdefault(key, _Recipient()).messages.append(message)
            self._file(key)
        self._pump()

    def keep_only(self, ids: Collection[int]) -> None:
        """Lets go of messages that have left this account's outbox."""
        if gone := self.known.difference(ids):
            self.known -= gone
            for key, recipient in list(self._recipients.items()):
                recipient.messages = [message for message in recipient.messages if message.id not in gone]
                self._file(key)

    def mute(self, group_id: str, until: float) -> None:
        self._muted_until[False, group_id] = until

    def tick(self) -> None:
        self._fresh.clear()
        resting, self._resting = self._resting, set()
        for key in resting:
            self._file(key)
        self._pump()

    async def finish(self, patience: float) -> None:
        """Starts nothing more, and waits for the answers to what is under way."""
        self._closed = True
        if self._sends:
            await asyncio.wait(self._sends, timeout=patience)

    def close(self) -> None:
        """What is unanswered stays in the outbox for the next connection."""
        self._closed = True
        for task in self._sends:
            task.cancel()

    def _sendable(self, key: _Key) -> list[Outgoing]:
        now = time.time()
        return [] if self._muted_until.get(key, 0) > now else self._recipients[key].sendable(now)

    def _file(self, key: _Key) -> None:
        """Puts a recipient in the queue of their most pressing message, which takes earlier ones along."""
        recipient = self._recipients.get(key)
        if recipient is None or recipient.busy:
            return
        urgency = min((_URGENCY.get(message.kind, _BULK) for message in self._sendable(key)), default=None)
        for level, queue in enumerate(self._ready):
            if level == urgency:
                queue.setdefault(key)
            else:
                queue.pop(key, None)
        if not recipient.messages:
            del self._recipients[key]
        elif urgency is None:
            self._resting.add(key)

    def _pump(self) -> None:
        loop = asyncio.get_running_loop()
        if self._timer:
            self._timer.cancel()
            self._timer = None
        while not self._closed and (queue := next(filter(None, self._ready), None)):
            replying = queue is self._ready[_REPLY]
            if not replying and len(self._fresh) >= MOST_PUSHES_IN_FLIGHT:
                return
            wait = max(self._next_reply, 0 if replying else self._next_push) - time.monotonic()
            if wait > 0:
                self._timer = loop.call_later(wait, self._pump)
                return
            key, _ = queue.popitem(last=False)
            if not (sendable := self._sendable(key)):
                self._file(key)
                continue
            if self._interval:
                self._pace(replying)
            if not replying:
                self._fresh.add(key)
            self._recipients[key].busy = True
            task = loop.create_task(self._deliver(key, sendable[0]))
            self._sends.add(task)
            task.add_done_callback(self._sends.discard)

    def _pace(self, replying: bool) -> None:
        now, gap = time.monotonic(), self._interval * random.uniform(1, 1 + JITTER)
        self._next_reply = now + gap * REPLY_SHARE_OF_INTERVAL
        if not replying:
            self._next_push = now + gap

    async def _deliver(self, key: _Key, message: Outgoing) -> None:
        try:
            result = await self._send(message)
        except Exception:
            logger.exception("发送时出错")
            result = SendResult.UNKNOWN
        status = "sent" if result is SendResult.SENT else self._count_failure(message, result)
        recipient = self._recipients[key]
        if status != "pending":
            recipient.messages = [other for other in recipient.messages if other is not message]
        recipient.busy = False
        self._fresh.discard(key)
        self._report(message, status)
        self._file(key)
        self._pump()

    def _count_failure(self, message: Outgoing, result: SendResult) -> str:
        message.attempts += UNKNOWN_COUNTS_AS if result is SendResult.UNKNOWN else 1
        given_up = message.attempts > len(BACKOFF)
        message.next_try = time.time() + (0 if given_up else BACKOFF[message.attempts - 1])
        logger.warning(
            "账号 {} 发给{} {} 的消息{}，{}",
            identity.short(message.account),
            "用户" if message.private else "群",
            identity.short(message.recipient),
            "结果不明" if result is SendResult.UNKNOWN else "发送失败",
            "不再重试" if given_up else "稍后重试",
        )
        return "failed" if given_up else "pending"
