"""What the two versions of OneBot share.

NoneBot's adapters accept and authenticate the sockets. Events are taken from them as raw JSON, in the
order of arrival, because further on each becomes a task of its own and may overtake another. Those
that are for other people's plugins go back to NoneBot through a `Forwarder`.
"""

import asyncio
import hashlib
import json
import re
from collections.abc import Callable, Coroutine, Iterable, Mapping
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import count

from loguru import logger
from nonebot.drivers import WebSocket

from bot import identity
from bot.chat import Attachment, Incoming
from bot.delivery.parts import worded
from bot.delivery.writer import Address
from bot.games.company import note_departure
from bot.games.session import Session
from bot.host import first_sighting
from bot.server.lag import Lag
from bot.server.runtime import Runtime
from bot.server.sharing import is_in_a_game
from bot.store.groups import Silence
from plugins.onebot.forwarding import Forwarder, Json
from rules.core.text.notices import say

CALL_TIMEOUT = 30.0
# For a question about the account itself, which a due timer may be waiting on.
QUESTION_TIMEOUT = 10.0
TOO_MANY_WAITING = "Zishi did not send this: too many of other plugins' messages are waiting"
_SPEAKS = re.compile(r"^[._]?(send|forward|upload_(group|private)|handle_quick)|poke", re.IGNORECASE)
_ROLES = ("user_id", "sender_id", "target_id", "operator_id", "peer_id")
_BLANK = " \t\r\n\u3000\xa0\u2005\u200b"

# ("text", words), ("at", user), ("quote", ""), or anything else that a message holds.
Piece = tuple[str, str] | Attachment


def _seconds(moment: float) -> int:
    """Some implementations count in milliseconds."""
    return int(moment / 1000 if moment > 1e11 else moment)


def event_key(moment: float, *marks: object) -> str:
    """Message ids collide, so the key takes in the chat, the sender, the time and the text as well.

    Keys are stored, so what goes into one is part of the format: ids as the platform sent them.
    """
    return f"{_seconds(moment)}:{hashlib.blake2b(ascii(marks).encode(), digest_size=12).hexdigest()}"


class Calls:
    """An adapter's open API calls. NoneBot's own would hide the status of an answer that is not `failed`."""

    def __init__(self) -> None:
        self._echoes = count(1)
        self._open: dict[str, asyncio.Future[Json | None]] = {}

    async def make(self, socket: WebSocket | None, request: Json, patience: float | None = None) -> Json | None:
        """None if no answer came."""
        if socket is None:
            return None
        # NoneBot numbers the calls of other plugins from 1 too.
        loop, echo = asyncio.get_running_loop(), f"zishi-{next(self._echoes)}"
        answer: asyncio.Future[Json | None] = loop.create_future()
        self._open[echo] = answer
        timer = loop.call_later(patience or CALL_TIMEOUT, self._resolve, echo, None)
        try:
            await socket.send_text(json.dumps({**request, "echo": echo}))
            return await answer
        except Exception:
            # The socket closed under us, which each server library reports in its own way.
            return None
        finally:
            timer.cancel()
            del self._open[echo]

    def take_answer(self, answer: Json) -> None:
        self._resolve(str(answer.get("echo")), answer)

    def _resolve(self, echo: str, answer: Json | None) -> None:
        if (waiting := self._open.get(echo)) and not waiting.done():
            waiting.set_result(answer)


class Account:
    """One bot account on an open socket. Ids are bare on the socket's side of it, and qualified on the host's."""

    sends_apart = False

    def __init__(self, runtime: Runtime, account: str, calls: Calls, sockets: Mapping[str, WebSocket]) -> None:
        self.runtime = runtime
        self.id = account
        self.bare_id = identity.bare(account)
        # None unless other people's plugins are loaded.
        self.forwarder: Forwarder | None = None
        self._lag = Lag()
        self._calls = calls
        self._sockets = sockets
        self._errands: set[asyncio.Task[None]] = set()

    def qualified(self, bare_id: object) -> str:
        return identity.beside(self.id, str(bare_id))

    async def request(self, request: Json, patience: float | None = None) -> Json | None:
        return await self._calls.make(self._sockets.get(identity.short(self.id)), request, patience)

    async def question(self, request: Json) -> Json | None:
        return await self.request(request, min(QUESTION_TIMEOUT, CALL_TIMEOUT))

    async def admits(self, api: str) -> bool:
        """Another plugin's call that puts something in a chat waits its turn under the account's ceiling."""
        link = self.runtime.links.get(self.id)
        return link is None or not _SPEAKS.search(api) or await link.queue.admit_guest()

    def start_errand(self, errand: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(errand)
        self._errands.add(task)
        task.add_done_callback(self._errands.discard)

    def close(self) -> None:
        for errand in self._errands:
            errand.cancel()
        self.runtime.disconnect(self.id)

    def hear(self, event: Json, group: str | None, pieces: Iterable[Piece], nickname: str, admin: bool = False) -> None:
        """`pieces` are in the message's order."""
        text, mentioned, later, quoting = "", False, False, False
        attachments: list[Attachment] = []
        for piece in pieces:
            if isinstance(piece, Attachment):
                attachments.append(replace(piece, place=len(text)))
                continue
            kind, value = piece
            if kind == "text":
                text += value
            elif kind == "quote":
                quoting = True
            elif value == self.bare_id:
                later = bool(text.strip(_BLANK))
                mentioned = mentioned or not later
            # QQ puts a mention of its author after a quoted message.
            elif text.strip(_BLANK) or not quoting:
                text += f"@{value} "
        user = str(event["user_id"])
        if user == self.bare_id:
            if self.forwarder and group is not None:
                self.forwarder.give(event)
            return
        key, dated = None, float(event.get("time") or 0)
        if event.get("message_id") is not None:
            key = event_key(dated, self.bare_id, group, user, str(event["message_id"]), text)
        user_id, group_id = self.qualified(user), None if group is None else self.qualified(group)
        now = datetime.now(UTC)
        delay = self._lag.delay(now.timestamp() - _seconds(dated)) if dated else timedelta()
        message = Incoming(
            self.id,
            user_id,
            group_id,
            text,
            now,
            key,
            nickname,
            mentioned,
            admin,
            delay=delay,
            mentioned_later=later,
            attachments=attachments,
        )
        self.runtime.note_life(message)
        self.runtime.hear(message, partial(self.forwarder.give, event) if self.forwarder else None)

    def note_status(self, online: bool) -> None:
        if link := self.runtime.links.get(self.id):
            link.watch.note_status(online)

    def note_kick(self) -> None:
        if link := self.runtime.links.get(self.id):
            link.watch.note_kick()

    def share(self, event: Json, *, public: bool) -> None:
        """Offers other plugins an event that `hear` has not taken. A private one that names nobody is withheld."""
        if self.forwarder and public:
            self.forwarder.give(event)
        elif self.forwarder:
            people = {self.qualified(event[role]) for role in _ROLES if event.get(role)} - {self.id}
            self.runtime.share_private(people, partial(self.forwarder.give, event))

    def note_membership(self, group: object, user: object, *, left: bool) -> None:
        group_id, user_id = self.qualified(group), self.qualified(user)
        if user_id == self.id:
            self.runtime.silences.change(self.id, group_id, **vars(Silence(removed=left)))
        elif left:
            self.runtime.jobs.submit(partial(note_departure, account=self.id, group_id=group_id, user_id=user_id))

    def note_recall(self, event: Json) -> None:
        user = str(event["user_id"])
        user_id = self.qualified(user)
        key = event_key(float(event.get("time") or 0), self.bare_id, "recall", user, event.get("message_id"))

        def explain(session: Session) -> None:
            if is_in_a_game(session, user_id) and first_sighting(session, key):
                session.outbox.send(Address(self.id, True, user_id), worded(say("host.recall_keeps_order")))

        if user_id != self.id and self.runtime.rate_limit.judge(user_id, True) == "allow":
            self.runtime.jobs.submit(explain)


def guarded(take: Callable[[Json], object], event: Json) -> None:
    """One malformed event must not cost the connection."""
    try:
        take(event)
    except Exception:
        logger.exception("忽略了一个格式不对的 OneBot 事件")
