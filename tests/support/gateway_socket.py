"""The WebSocket side of the official QQ gateway. Everything here runs on the gateway's own event loop."""

import asyncio
import json
from contextlib import suppress
from dataclasses import dataclass, field
from uuid import uuid4

from aiohttp import WSMsgType, web

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, RECONNECT, INVALID, HELLO, ACK = 0, 1, 2, 6, 7, 9, 10, 11
MESSAGES, INTERACTIONS = 1 << 25, 1 << 26
# Guilds, their members, their private messages and their mentions: granted, and never sent here.
GUILD_INTENTS = 1 << 0 | 1 << 1 | 1 << 12 | 1 << 30
BAD_OPCODE, BAD_PAYLOAD, NOT_AUTHORISED, BAD_SESSION, BAD_SEQ, EXPIRED = 4001, 4002, 4004, 4006, 4007, 4009
BAD_SHARD, BAD_INTENT, INTENT_FORBIDDEN, OUT_OF_ORDER, DELISTED, BANNED = 4010, 4013, 4014, 4900, 4914, 4915
# Tencent says only "a short time".
SESSION_KEPT = 300


@dataclass(eq=False)
class Line:
    """One connection. Its frames go out in order; a number closes it with that code, and None cuts it."""

    out: asyncio.Queue = field(default_factory=asyncio.Queue)
    # It stays open and carries nothing.
    hung: bool = False

    def send(self, *frames):
        if not self.hung:
            for frame in frames:
                self.out.put_nowait(frame)


@dataclass
class Session:
    intents: int
    line: Line | None
    left_at: float = 0
    events: list = field(default_factory=list)

    def dispatch(self, event):
        self.events.append(event | {"op": DISPATCH, "s": len(self.events) + 1})
        if self.line:
            self.line.send(self.events[-1])


class Sockets:
    def __init__(self, clock, is_valid, me):
        self._clock, self._is_valid, self._me = clock, is_valid, me
        self.heartbeat_interval = 45.0
        self.granted = MESSAGES | INTERACTIONS | GUILD_INTENTS
        # While set, the code that closes every new connection.
        self.barred = None
        # "identify", "resume" and "heartbeat" as each is accepted, and the code of each that is not.
        self.log = []
        self.sessions = {}
        self._lines = set()

    @property
    def connected(self):
        return any(session.line and not session.line.hung for session in list(self.sessions.values()))

    def dispatch(self, event):
        """Every session gets it, and one that is away keeps it. With no session it is lost."""
        intent = INTERACTIONS if event["t"] == "INTERACTION_CREATE" else MESSAGES
        self._forget_the_old()
        for session in self.sessions.values():
            if session.intents & intent:
                session.dispatch(event)

    def end(self, *frames, resumable=True):
        """Sends these last frames on every connection."""
        for line in self._lines:
            line.hung = False
            line.send(*frames)
            self._leave(line)
        if not resumable:
            self.sessions.clear()

    def hang(self):
        for line in self._lines:
            line.hung = True

    async def serve(self, request):
        socket = web.WebSocketResponse(autoping=False, max_msg_size=0, compress=False)
        await socket.prepare(request)
        line = Line()
        self._lines.add(line)
        line.send({"op": HELLO, "d": {"heartbeat_interval": int(self.heartbeat_interval * 1000)}})
        writer = asyncio.create_task(self._write(line, socket, request.transport))
        try:
            await self._read(line, socket)
            self._leave(line)
            line.out.put_nowait(1000)
            await writer
        finally:
            self._leave(line)
            self._lines.discard(line)
            writer.cancel()
        return socket

    async def _read(self, line, socket):
        while True:
            try:
                frame = await socket.receive(3 * self.heartbeat_interval)
            except TimeoutError:
                return self._refuse(line, EXPIRED)
            if frame.type not in (WSMsgType.TEXT, WSMsgType.BINARY, WSMsgType.PING, WSMsgType.PONG):
                return None
            if line.hung or frame.type == WSMsgType.PONG:
                continue
            if frame.type == WSMsgType.PING:
                line.send(bytes(frame.data))
                continue
            try:
                payload = json.loads(frame.data)
                code = self._obey(line, payload["op"], payload.get("d"))
            except (ValueError, KeyError, TypeError):
                code = BAD_PAYLOAD
            if code:
                return self._refuse(line, code)

    async def _write(self, line, socket, transport):
        with suppress(ConnectionError):
            while isinstance(frame := await line.out.get(), dict | bytes):
                await (socket.send_json(frame) if isinstance(frame, dict) else socket.pong(frame))
            if frame is None:
                transport.abort()
            else:
                await socket.close(code=frame)

    def _obey(self, line, op, data):
        """The close code, if it is refused."""
        if op == HEARTBEAT:
            self.log.append("heartbeat")
            return line.send({"op": ACK})
        if op not in (IDENTIFY, RESUME) or any(session.line is line for session in self.sessions.values()):
            return BAD_OPCODE
        if self.barred:
            return self.barred
        if not self._is_valid(data["token"]):
            return NOT_AUTHORISED
        return self._identify(line, data) if op == IDENTIFY else self._resume(line, data)

    def _identify(self, line, data):
        if data.get("shard", [0, 1]) != [0, 1]:
            return BAD_SHARD
        if data["intents"] <= 0:
            return BAD_INTENT
        if data["intents"] & ~self.granted:
            return INTENT_FORBIDDEN
        session_id = str(uuid4())
        session = Session(data["intents"], line)
        session.dispatch(
            {"t": "READY", "d": {"version": 1, "session_id": session_id, "user": self._me, "shard": [0, 0]}}
        )
        self.sessions[session_id] = session
        return self.log.append("identify")

    def _resume(self, line, data):
        self._forget_the_old()
        if not (session := self.sessions.get(data["session_id"])):
            return BAD_SESSION
        if not 0 <= data["seq"] <= len(session.events):
            return BAD_SEQ
        line.send(*(event for event in session.events[data["seq"] :] if event["t"] not in ("READY", "RESUMED")))
        session.line = line
        session.dispatch({"t": "RESUMED", "d": ""})
        return self.log.append("resume")

    def _refuse(self, line, code):
        self.log.append(code)
        if code in (NOT_AUTHORISED, BAD_SESSION, BAD_SEQ):
            line.send({"op": INVALID, "d": False})
        line.send(code)

    def _leave(self, line):
        for session in self.sessions.values():
            if session.line is line:
                session.line, session.left_at = None, self._clock()

    def _forget_the_old(self):
        since = self._clock() - SESSION_KEPT
        self.sessions = {key: one for key, one in self.sessions.items() if one.line or one.left_at > since}
