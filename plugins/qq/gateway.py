"""The socket on which events come, kept open and resumed.

The adapter's own loop makes each event a task, so that they overtake each other. It also gives up if its first call
fails, and goes on resuming a session that the gateway has closed for good.
"""

import asyncio
import json
import math
import ssl
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Protocol

from nonebot.adapters.qq.models import Opcode
from websockets import ClientConnection, ConnectionClosed, connect

from plugins.qq.api import Api, BadCredentials
from rules.core.text.notices import Text, say

Json = Mapping[str, Any]

# Private and group messages. Our buttons send messages too.
INTENTS = 1 << 25
# All in seconds: for the gateway to answer, and for a replay to go on.
PATIENCE, REPLAY_PAUSE = 10.0, 2.0
# Between attempts, doubling. The longest stays under the 1,000 sessions that a day allows.
SHORTEST_PAUSE, LONGEST_PAUSE = 0.2, 120.0
# A session that ends sooner, having brought nothing, counts as a failed attempt.
STEADY = 30.0
# The gateway's own close codes start at 4000. After any but these, the session is over.
_RESUMABLE = (4008, 4009)
_FATAL = {4013: "no_permission", 4014: "no_permission", 4914: "withdrawn", 4915: "banned"}


class Listener(Protocol):
    def opened(self, *, resumed: bool) -> None: ...

    def take(self, kind: str, event: Json, *, replayed: bool) -> None: ...

    def lost(self, trouble: Text | None, *, fatal: bool) -> None:
        """`trouble` is None while the next attempt may well succeed."""


class _Ended(Exception):
    """The gateway has asked for a new connection."""


class Gateway:
    def __init__(self, api: Api, tls: ssl.SSLContext, listener: Listener) -> None:
        self._api, self._tls, self._listener = api, tls, listener
        self._url = self._session = ""
        self._sequence: int | None = None
        self._socket: ClientConnection | None = None
        self.online = asyncio.Event()
        # By the wall clock: when the last frame came while it was online.
        self.heard_at = math.inf
        self._failures = 0
        self._acks: list[asyncio.Future[bool]] = []
        # A replay is taken at once when it is whole, so that no deadline can fall between two of its orders.
        self._replayed: list[Json] = []

    async def run(self) -> None:
        while True:
            began, fatal = time.monotonic(), None
            try:
                await self._connect()
            except BadCredentials:
                fatal = "bad_credentials"
            except ConnectionClosed as closed:
                code = closed.rcvd.code if closed.rcvd else 0
                self._session = self._session if code < 4000 or code in _RESUMABLE else ""
                fatal = _FATAL.get(code)
            except Exception:
                # Each library has its own words for a network that fails, and they may quote an address or a token.
                pass
            if not self.online.is_set():
                # Asking again also renews a token that the platform has withdrawn.
                self._url = ""
            elif time.monotonic() - began >= STEADY:
                self._failures = 0
            self.online.clear()
            self._answer_beats(False)
            self._failures += 1
            cause = fatal or ("unreachable" if self._failures > 2 else None)
            self._listener.lost(say(f"official.{cause}") if cause else None, fatal=bool(fatal))
            await asyncio.sleep(min(SHORTEST_PAUSE * 2 ** min(self._failures - 1, 16), LONGEST_PAUSE))

    async def ping(self) -> None:
        """Returns once the gateway has answered a heartbeat, on this socket or a later one."""
        while await self.online.wait() and not await self._beat():
            pass

    async def _connect(self) -> None:
        self._url = self._url or await self._api.gateway_url()
        token, tls = await self._api.authorization(), self._tls if self._url.startswith("wss:") else None
        async with connect(self._url, ssl=tls, proxy=None, ping_interval=None, close_timeout=1) as socket:
            self._socket = socket
            async with asyncio.timeout(PATIENCE):
                interval = (await self._read(socket))["d"]["heartbeat_interval"] / 1000
            resuming = bool(self._session)
            await (self._resume if resuming else self._identify)(socket, token)
            self._listener.opened(resumed=resuming)
            replayed, self._replayed = self._replayed, []
            for frame in replayed:
                self._listener.take(frame["t"], frame["d"], replayed=True)
            self.online.set()
            beating = asyncio.create_task(self._keep_beating(interval))
            try:
                await self._listen(socket)
            finally:
                beating.cancel()

    async def _read(self, socket: ClientConnection) -> Json:
        frame: Json = json.loads(await socket.recv())
        if frame["op"] == Opcode.INVALID_SESSION:
            self._session = ""
        if frame["op"] in (Opcode.INVALID_SESSION, Opcode.RECONNECT):
            raise _Ended
        self._sequence = frame.get("s") or self._sequence
        return frame

    async def _identify(self, socket: ClientConnection, token: str) -> None:
        self._sequence = None
        identity = {"token": token, "intents": INTENTS, "shard": [0, 1], "properties": {}}
        await socket.send(json.dumps({"op": Opcode.IDENTIFY, "d": identity}))
        async with asyncio.timeout(PATIENCE):
            self._session = (await self._read(socket))["d"]["session_id"]

    async def _resume(self, socket: ClientConnection, token: str) -> None:
        place = {"token": token, "session_id": self._session, "seq": self._sequence}
        await socket.send(json.dumps({"op": Opcode.RESUME, "d": place}))
        # If RESUMED never comes, the first heartbeat shows whether the socket lives.
        with suppress(TimeoutError):
            while (frame := await asyncio.wait_for(self._read(socket), REPLAY_PAUSE)).get("t") != "RESUMED":
                if frame["op"] == Opcode.DISPATCH:
                    self._replayed.append(frame)
        self._failures = 0

    async def _listen(self, socket: ClientConnection) -> None:
        while True:
            self.heard_at = time.time()
            frame = await self._read(socket)
            if frame["op"] == Opcode.HEARTBEAT_ACK:
                self._answer_beats(True)
            elif frame["op"] == Opcode.DISPATCH:
                self._failures = 0
                self._listener.take(frame["t"], frame["d"], replayed=False)

    async def _keep_beating(self, interval: float) -> None:
        while True:
            await asyncio.sleep(interval)
            await self._beat()

    async def _beat(self) -> bool:
        """A socket that does not answer is dropped, which a network that has gone would never do by itself."""
        socket, ack = self._socket, asyncio.get_running_loop().create_future()
        assert socket is not None
        self._acks.append(ack)
        try:
            async with asyncio.timeout(PATIENCE):
                await socket.send(json.dumps({"op": Opcode.HEARTBEAT, "d": self._sequence}))
                return bool(await ack)
        except (ConnectionClosed, TimeoutError):
            socket.transport.abort()
            await socket.wait_closed()
            # So that `run` hears of it before anybody tries again.
            await asyncio.sleep(SHORTEST_PAUSE)
            return False

    def _answer_beats(self, alive: bool) -> None:
        acks, self._acks = self._acks, []
        for ack in acks:
            if not ack.done():
                ack.set_result(alive)
