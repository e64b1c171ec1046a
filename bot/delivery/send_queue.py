"""One account's deliveries: a queue for each chat, with one call in flight and a few retries.

`pace.py` says when the next message may go, and `turns.py` which, and `rationing.py` what goes together where the
platform counts messages.
"""

import asyncio
import math
import time
from collections import OrderedDict, deque
from collections.abc import Awaitable, Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from loguru import logger

from bot import identity
from bot.delivery.pace import Pace
from bot.delivery.rationing import Ration, Rationing
from bot.delivery.transport import Chat, SendResult
from bot.delivery.turns import Turns, asker_of, chat_of, with_answer
from bot.store.outbox import ANSWERS, Outgoing

# Seconds before the second, third, fourth and fifth attempt.
BACKOFF = (5, 30, 120, 600)
# A message of unknown fate has often arrived, so it uses up more of those.
UNKNOWN_COUNTS_AS = 2
MOST_PUSHES_IN_FLIGHT = 16
MOST_GUESTS_WAITING = 30
# Other people's plugins share one asker's turn.
_GUESTS = "plugins"


@dataclass
class _Backlog:
    messages: list[Outgoing] = field(default_factory=list)
    in_flight: Sequence[Outgoing] = ()

    def remove(self, gone: Iterable[Outgoing]) -> None:
        ids = set(map(id, gone))
        self.messages = [message for message in self.messages if id(message) not in ids]


@dataclass
class _Hold:
    probe_every: float = math.inf
    probed_at: float = 0
    probe: Outgoing | None = None
    # By `id`: the answers that have had their one try.
    tried: dict[int, Outgoing] = field(default_factory=dict)

    def lets_go(self, message: Outgoing) -> bool:
        return message is self.probe or (message.kind in ANSWERS and id(message) not in self.tried)


class SendQueue:
    def __init__(
        self,
        send: Callable[[Outgoing], Awaitable[SendResult]],
        interval: float,
        # Is told each attempt's result: "sent", "pending" (it will be tried again), "failed" or "stale".
        report: Callable[[Outgoing, str], None],
        ration: Ration | None = None,
    ) -> None:
        self._send = send
        self._rationing = ration and Rationing(ration)
        self._report = report
        self._pace = Pace(interval) if interval else None
        self._turns = Turns()
        # Stored messages that are here, or whose result is not yet stored.
        self.known: set[int] = set()
        self._chats: dict[Chat, _Backlog] = {}
        # The idle chats with an answer to send, those with a push, and those to look at again at the next tick.
        self._answering: OrderedDict[Chat, None] = OrderedDict()
        self._pushing: OrderedDict[Chat, None] = OrderedDict()
        self._resting: set[Chat] = set()
        self._guests: deque[asyncio.Future[bool]] = deque()
        self._muted_until: dict[Chat, float] = {}
        self._hold: _Hold | None = None
        # Pushes started since the last tick. One that is stuck for longer holds no place.
        self._fresh: set[Chat] = set()
        self._sends: set[asyncio.Task[None]] = set()
        self._timer: asyncio.TimerHandle | None = None
        self._closed = False

    def add(self, messages: Iterable[Outgoing]) -> None:
        touched: dict[Chat, None] = {}
        for message in messages:
            if message.id in self.known:
                continue
            if message.id is not None:
                self.known.add(message.id)
            key = chat_of(message)
            self._chats.setdefault(key, _Backlog()).messages.append(message)
            touched[key] = None
        self._refile(touched)

    async def admit_guest(self) -> bool:
        """Waits until another plugin may send a message. False if it may not."""
        if self._pace is None:
            return True
        if self._closed or len(self._guests) >= MOST_GUESTS_WAITING:
            return False
        admitted: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._guests.append(admitted)
        self._pump()
        return await admitted

    def set_interval(self, interval: float) -> None:
        if interval != (self._pace.interval if self._pace else 0):
            self._pace = Pace(interval) if interval else None
            while self._guests and not interval:
                self._tell_guest(admitted=True)
            self._pump()

    def keep_only(self, ids: Collection[int]) -> None:
        """Lets go of messages that have left this account's outbox."""
        if gone := self.known.difference(ids):
            self.known -= gone
            for key, chat in list(self._chats.items()):
                chat.messages = [message for message in chat.messages if message.id not in gone]
                self._file(key)

    def mute(self, group_id: str, until: float) -> None:
        """A time that has passed lifts it. What was held then goes at once."""
        key = (False, group_id)
        self._muted_until[key] = until
        if chat := self._chats.get(key):
            for message in chat.messages:
                message.next_try = 0
            self._refile([key])

    def hold(self, probe_every: float | None = None) -> None:
        """For a dead account: failures cost no attempt, and only answers are tried, once each.

        With `probe_every`, so is one waiting message that often, chats taking turns.
        """
        self._hold = self._hold or _Hold(probed_at=time.monotonic())
        self._hold.probe_every = probe_every or math.inf
        self._refile(self._chats)

    def release(self) -> None:
        """All that waits starts afresh."""
        if self._hold:
            self._hold = None
            for chat in self._chats.values():
                for message in chat.messages:
                    message.attempts, message.next_try = 0, 0
            self._refile(self._chats)

    def set_back(self, seconds: float) -> None:
        """The wall clock was."""
        self._muted_until = {key: until - seconds for key, until in self._muted_until.items()}
        for chat in self._chats.values():
            for message in chat.messages:
                message.next_try = max(0, message.next_try - seconds)

    def tick(self) -> None:
        self._fresh.clear()
        if self._pace:
            self._pace.forget_idle()
        if not (self._chats or self._guests):
            self._turns.forget()
        if self._hold and time.monotonic() - self._hold.probed_at >= self._hold.probe_every:
            self._choose_probe(self._hold)
        resting, self._resting = self._resting, set()
        # A ration also runs out by itself.
        self._refile(self._chats if self._rationing else resting)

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
        while self._guests:
            self._tell_guest(admitted=False)

    # What could be sent

    def _is_muted(self, key: Chat) -> bool:
        return self._muted_until.get(key, 0) > time.time()

    def _choose_probe(self, hold: _Hold) -> None:
        if key := next((key for key in self._chats if key in self._resting and not self._is_muted(key)), None):
            chat = self._chats[key] = self._chats.pop(key)
            hold.probe, hold.probed_at = chat.messages[0], time.monotonic()

    def _sendable(self, key: Chat) -> list[Outgoing]:
        """Oldest first. Only answers pass a message that keeps failing."""
        messages, now = self._chats[key].messages, time.time()
        if not messages or self._is_muted(key) or (self._rationing and self._rationing.ration.wait(key)):
            return []
        if self._hold:
            return list(filter(self._hold.lets_go, messages))
        sendable, failing = [], False
        for message in messages:
            failing |= message.next_try > now
            if message.next_try <= now and (not failing or message.kind in ANSWERS):
                sendable.append(message)
        return sendable

    def _file(self, key: Chat) -> None:
        chat = self._chats.get(key)
        if chat is None or chat.in_flight:
            return
        if self._is_muted(key):
            # They would all burst into the group, stale, when the mute ends.
            chat.remove(answers := [message for message in chat.messages if message.kind in ANSWERS])
            for message in answers:
                self._report(message, "failed")
        if self._rationing:
            for message in self._rationing.newly_waiting(key, chat.messages, muted=self._is_muted(key)):
                self._report(message, "pending")
        sendable = self._sendable(key)
        answering = {message.kind in ANSWERS for message in sendable}
        for ready, has_one in ((self._answering, True in answering), (self._pushing, False in answering)):
            if has_one:
                ready.setdefault(key)
            else:
                ready.pop(key, None)
        if not chat.messages:
            del self._chats[key]
            self._resting.discard(key)
            self._turns.forget_reader(key)
            if self._rationing:
                self._rationing.forget(key)
        elif len(sendable) < len(chat.messages):
            self._resting.add(key)

    def _refile(self, keys: Iterable[Chat]) -> None:
        for key in list(keys):
            self._file(key)
        self._pump()

    # Starting it

    def _pump(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
        if self._closed:
            return
        if self._pace is None:
            self._start_all()
        elif (again := self._start_in_turn(self._pace)) < math.inf:
            self._timer = asyncio.get_running_loop().call_later(max(again - time.monotonic(), 0.001), self._pump)

    def _start_all(self) -> None:
        while ready := self._answering or (len(self._fresh) < MOST_PUSHES_IN_FLIGHT and self._pushing):
            key = next(iter(ready))
            if sendable := self._sendable(key):
                self._start(sendable[:1], pushed=ready is self._pushing)
            else:
                self._file(key)

    def _start_in_turn(self, pace: Pace) -> float:
        """Starts one message if any may go. Returns when to look again."""
        now = time.monotonic()
        if pace.push_at() <= now and (push := self._turns.take_push(map(self._sendable, self._pushing))):
            pace.spend(None)
            self._start([push], pushed=True)
            return now
        # Those that were due and did not go wait for a receipt.
        push_at = pace.push_at() if self._pushing and pace.push_at() > now else math.inf
        if pace.message_at() > now:
            return pace.message_at()
        answers: dict[str, list[Outgoing]] = {_GUESTS: []} if self._guests else {}
        for key in self._answering:
            for message in self._sendable(key):
                if message.kind in ANSWERS:
                    answers.setdefault(asker_of(message), []).append(message)
        if not (allowed := [asker for asker in answers if pace.answer_at(asker) <= now]):
            return min([push_at, *map(pace.answer_at, answers)])
        asker = self._turns.take_asker(allowed)
        affords = partial(pace.affords, asker)
        if asker == _GUESTS:
            self._tell_guest(admitted=True)
        else:
            answer = self._turns.take_answer(answers[asker], affordable=affords(len(answers[asker])))
            chat = self._sendable(chat_of(answer))
            self._start(with_answer(answer, chat, affords), pushed=False)
        pace.spend(asker)
        return now

    def _tell_guest(self, *, admitted: bool) -> None:
        if not (waiting := self._guests.popleft()).done():
            waiting.set_result(admitted)

    def _start(self, messages: Sequence[Outgoing], *, pushed: bool) -> None:
        key = chat_of(messages[0])
        self._chats[key].in_flight = messages
        self._answering.pop(key, None)
        self._pushing.pop(key, None)
        self._resting.discard(key)
        if pushed:
            self._fresh.add(key)
        task = asyncio.get_running_loop().create_task(self._deliver(key, messages, pushed=pushed))
        self._sends.add(task)
        task.add_done_callback(self._sends.discard)

    # What came of it

    async def _deliver(self, key: Chat, messages: Sequence[Outgoing], *, pushed: bool) -> None:
        first, *others = messages
        if self._rationing:
            # Only now, when all that one transaction wrote has been added.
            first = bundle = self._rationing.bundle(key, self._sendable(key) or messages)
            messages = bundle.parts
        elif others:
            first = replace(first, text="\n\n".join(one.text for one in messages))
        try:
            result = await self._send(first)
        except Exception:
            logger.exception("发送时出错")
            result = SendResult.UNKNOWN
        if result in (SendResult.STALE, SendResult.DEFERRED) and pushed and self._pace:
            self._pace.take_back_push()
        statuses = [(message, self._status(message, result)) for message in messages]
        chat = self._chats[key]
        chat.remove(message for message, status in statuses if status not in (None, "pending"))
        chat.in_flight = ()
        self._fresh.discard(key)
        for message, status in statuses:
            if status:
                self._report(message, status)
        self._refile([key])

    def _status(self, message: Outgoing, result: SendResult) -> str | None:
        """None for a failure that is no fault of the message's."""
        if self._hold and self._hold.probe is message:
            self._hold.probe = None
        if result in (SendResult.SENT, SendResult.STALE):
            return "sent" if result is SendResult.SENT else "stale"
        if result is SendResult.DEFERRED:
            return None
        if self._hold:
            self._hold.tried[id(message)] = message
        return None if self._hold or self._is_muted(chat_of(message)) else _count_failure(message, result)


def _count_failure(message: Outgoing, result: SendResult) -> str:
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
