"""One official bot, as the runtime sees it."""

import asyncio
import hashlib
import time
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from loguru import logger

from bot import identity
from bot.chat import Attachment, Fetched, Incoming, NotFetched, storable
from bot.delivery.rationing import Bundle
from bot.delivery.transport import SendResult
from bot.server import downloads
from bot.server.lag import Lag
from bot.server.runtime import Runtime
from bot.store.groups import Silence
from bot.store.outbox import Outgoing
from plugins.qq import events
from plugins.qq.allowance import Allowance
from plugins.qq.api import Answer, Api
from plugins.qq.credentials import Credentials
from plugins.qq.gateway import Gateway, Json
from plugins.qq.sender import Sender
from rules.core.text.notices import Text

# All in seconds. The gateway asks for a new socket as a matter of course, so a break this short is no outage if the
# session is resumed. Mail and timers wait meanwhile.
BREAK = 20.0
# A socket can have been dead for a heartbeat's interval before that shows.
LONGEST_UNNOTICED = 60.0
# The platform does not say when a mute ends.
MUTE_TRIED_AFTER = 600.0
MOST_NAMES = 5000

_RESULTS = {None: SendResult.DEFERRED, Answer.SENT: SendResult.SENT, Answer.UNKNOWN: SendResult.UNKNOWN}
_ASKING = ("吗", "呢", "？", "?")
# Whether each allows pushes.
_SWITCHES = {"C2C_MSG_RECEIVE": True, "GROUP_MSG_RECEIVE": True, "C2C_MSG_REJECT": False, "GROUP_MSG_REJECT": False}


class Account:
    sends_apart = True

    def __init__(self, runtime: Runtime, account: str, credentials: Credentials) -> None:
        self._runtime, self._id = runtime, account
        tls = downloads.tls_context()
        self._api, self._allowance, self._lag = Api(credentials, tls), Allowance(), Lag()
        # Nicknames by openid.
        self._names: dict[str, str] = {}
        self._sender = Sender(self._api, self._allowance, self._names)
        self._gateway = Gateway(self._api, tls, self)
        # While the link outlasts a break: since when it has heard nothing, and what will end it.
        self._deaf_since: float | None = None
        self._giving_up: asyncio.TimerHandle | None = None
        self._muted: set[str] = set()

    async def run(self) -> None:
        try:
            await self._gateway.run()
        finally:
            self._disconnect()
            await self._api.close()

    def _qualified(self, openid: object) -> str:
        return identity.beside(self._id, str(openid))

    # The gateway's listener

    def opened(self, *, resumed: bool) -> None:
        if self._giving_up:
            self._giving_up.cancel()
        if not resumed:
            self._disconnect()
        self._giving_up = None
        self._runtime.note_trouble(self._id, None)
        if self._id not in self._runtime.links:
            self._runtime.connect(self._id, self, self._allowance)

    def lost(self, trouble: Text | None, *, fatal: bool) -> None:
        if self._id in self._runtime.links and self._giving_up is None:
            self._deaf_since = max(min(self._gateway.heard_at, time.time()), time.time() - LONGEST_UNNOTICED)
            self._giving_up = asyncio.get_running_loop().call_later(BREAK, self._disconnect)
        if fatal:
            self._disconnect()
        if trouble and self._id not in self._runtime.links:
            self._runtime.note_trouble(self._id, trouble)

    def _disconnect(self) -> None:
        if self._giving_up:
            self._giving_up.cancel()
        self._runtime.disconnect(self._id, self._deaf_since if self._giving_up else None)
        self._deaf_since = self._giving_up = None

    def take(self, kind: str, event: Json, *, replayed: bool) -> None:
        try:
            if kind in (events.PRIVATE, events.MENTIONING, events.ANY_IN_GROUP):
                # What was sent in a break counts from its start, before any deadline that fell within it.
                self._hear(events.read(kind, event), (replayed and self._deaf_since) or time.time())
            elif kind in _SWITCHES:
                private = kind.startswith("C2C")
                chat = private, self._qualified(event["openid" if private else "group_openid"])
                self._allowance.note_switch(chat, on=_SWITCHES[kind])
            elif kind in ("GROUP_ADD_ROBOT", "GROUP_DEL_ROBOT"):
                silence = Silence(removed=kind == "GROUP_DEL_ROBOT")
                self._runtime.silences.change(self._id, self._qualified(event["group_openid"]), **vars(silence))
        except Exception:
            logger.exception("忽略了一个格式不对的 QQ 官方机器人事件")

    def _hear(self, message: events.Message, at: float) -> None:
        user_id, group_id = self._qualified(message.user), message.group and self._qualified(message.group)
        delay = self._lag.delay(at - message.sent_at) if message.sent_at else timedelta()
        self._allowance.note_message((group_id is None, group_id or user_id), message.id, user_id, at)
        self._names.update({openid: storable(name) for openid, name in message.names.items()})
        while len(self._names) > MOST_NAMES:
            del self._names[next(iter(self._names))]
        incoming = Incoming(
            self._id,
            user_id,
            group_id,
            self._with_prefix(message.text) if group_id and message.mentioned else message.text,
            datetime.fromtimestamp(at, UTC),
            hashlib.blake2b(ascii([self._id, message.id]).encode(), digest_size=16).hexdigest(),
            message.nickname,
            message.mentioned,
            message.admin,
            delay=delay,
            mentioned_later=message.mentioned_later,
            attachments=message.attachments,
        )
        self._runtime.note_life(incoming)
        self._runtime.hear(incoming)

    def _with_prefix(self, text: str) -> str:
        """Where every command needs a mention, people take the mention for its prefix. A question is no command."""
        typed = self._runtime.host.registry.table.look_up(text.strip(), prefixed=False)
        meant = typed.rows and typed.spaced and (not typed.argument or any(row.usage for row in typed.rows))
        return f".{text.strip()}" if meant and not text.rstrip().endswith(_ASKING) else text

    # The transport

    async def send(self, message: Outgoing, pictures: Sequence[bytes]) -> SendResult:
        await self._gateway.online.wait()
        if not isinstance(message, Bundle):
            # It cannot write a note to itself, and this shows as well whether calls get through.
            await self._gateway.ping()
            return _RESULTS.get(await self._api.ask_about_self(), SendResult.FAILED)
        return await self._runtime.silences.attempt(message, self._send(message))

    async def _send(self, bundle: Bundle) -> SendResult:
        answer, group_id, silences = await self._sender.send(bundle), bundle.recipient, self._runtime.silences
        if answer is Answer.SENT:
            self._muted.discard(group_id)
        elif answer is Answer.REMOVED and not bundle.private:
            silences.change(self._id, group_id, removed=True)
        elif answer is Answer.MUTED and not bundle.private:
            until = time.time() + MUTE_TRIED_AFTER
            silences.change(self._id, group_id, tell=group_id not in self._muted, muted_until=until)
            self._muted.add(group_id)
        return _RESULTS.get(answer, SendResult.FAILED)

    async def fetch(self, wanted: Attachment, most: int) -> Fetched:
        if (content := await downloads.from_url(wanted.url, most)) is None:
            raise NotFetched
        return Fetched(wanted.name, content)

    async def status(self) -> bool | None:
        return True

    async def look_up(self) -> SendResult:
        """It proves that events can come in. If they cannot, the link is closed while this waits."""
        await self._gateway.ping()
        return SendResult.SENT
