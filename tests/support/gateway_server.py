"""The HTTP side of the official QQ gateway, on one loopback port in a thread of its own."""

import asyncio
import socket
import threading
from dataclasses import dataclass
from datetime import datetime, timedelta, timezone
from uuid import uuid4

from aiohttp import web

from tests.support import gateway_rules as codes
from tests.support.gateway_rules import Message, Refused, Rules
from tests.support.gateway_socket import BANNED, Sockets
from tests.support.unsteady import stumble

APP_ID = "102000001"
SECRET = "qq-secret-7b2e"
ME = {"id": "6100000000000000001", "username": "子时", "bot": True}
TOKEN_LIFE = 7200
# So near its end, asking again gives a new token.
TOKEN_OVERLAP = 60
BAD_APP_ID, BAD_SECRET = 100007, 100016
# What can become of a message that the rules allow: whether it arrives, and what becomes of the HTTP answer.
FATES = {
    "ok": (True, "ok"),
    "500, arrived": (True, "500"),
    "500, lost": (False, "500"),
    "cut, arrived": (True, "cut"),
    "cut, lost": (False, "cut"),
    "no answer, arrived": (True, "none"),
    "no answer": (False, "none"),
}


def rfc3339(timestamp):
    return datetime.fromtimestamp(int(timestamp), timezone(timedelta(hours=8))).isoformat()


@dataclass(frozen=True)
class Refusal:
    code: int
    path: str
    body: dict | None
    # If the request was a well-formed message.
    message: Message | None


class Server:
    """`clock` gives a datetime, and `chat_of(private, openid)` a small number or None."""

    def __init__(self, clock, chat_of):
        self.clock, self._chat_of = clock, chat_of
        self.rules = Rules()
        self.sockets = Sockets(self.time, self._is_valid, ME)
        # What reached people, every HTTP call as (method, path, body), and those that were refused.
        self.arrived = []
        self.calls = []
        self.refused = []
        # Gives a key of FATES, or an error code. It runs in a thread, so it may wait or use the gateway.
        self.fate = lambda message: "ok"
        # A call that it fails gets a 502 from a proxy, and the gateway never sees it.
        self.gets_through = lambda path: True
        # Tencent's pages name the second, and its clients read the first.
        self.code_keys = ("code", "err_code")
        self._tokens = {}
        self._attachments = {}
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"

    def __enter__(self):
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._wait_for(self._start())
        return self

    def __exit__(self, *_):
        self._wait_for(self._stop())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def time(self):
        return self.clock().timestamp()

    def expire_tokens(self):
        self._tokens = {}

    def attachment(self, name, data, content_type="file"):
        """Serves a file, and describes it as an event does."""
        key = uuid4().hex
        self._attachments[key] = data
        url = f"{self.url}/download?fileid={key}"
        return {"url": url, "filename": name, "size": len(data), "content_type": content_type}

    def on_loop(self, function, *arguments, **keywords):
        async def call():
            return function(*arguments, **keywords)

        return self._wait_for(call())

    def _wait_for(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    async def _start(self):
        self._closing = asyncio.Event()
        app = web.Application(client_max_size=4 * codes.LARGEST_UPLOAD, middlewares=[self._proxy])
        chat = "/v2/{scene:users|groups}/{openid}"
        app.router.add_post("/app/getAppAccessToken", self._give_token)
        app.router.add_get("/websocket", self.sockets.serve)
        app.router.add_get("/download", self._download)
        app.router.add_get("/users/@me", self._api(self._describe_bot))
        app.router.add_get("/gateway", self._api(self._describe_socket))
        app.router.add_get("/gateway/bot", self._api(self._describe_shards))
        app.router.add_post(f"{chat}/messages", self._api(self._send))
        app.router.add_post(f"{chat}/files", self._api(self._upload))
        app.router.add_put("/interactions/{id}", self._api(self._acknowledge))
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.SockSite(self._runner, self._listener).start()

    async def _stop(self):
        self._closing.set()
        self.sockets.end(None)
        await self._runner.cleanup()

    @web.middleware
    async def _proxy(self, request, handler):
        return await handler(request) if self.gets_through(request.path) else web.Response(status=502, text="<html>")

    async def _body_of(self, request):
        try:
            body = await request.json()
        except ValueError:
            body = None
        except ConnectionError:
            # The caller has died, and has made no call.
            raise web.HTTPBadRequest from None
        self.calls.append((request.method, request.path, body))
        return body if isinstance(body, dict) else None

    async def _give_token(self, request):
        body = await self._body_of(request) or {}
        known = body.get("appId") == APP_ID and self.sockets.barred != BANNED
        if not known or body.get("clientSecret") != SECRET:
            code = BAD_SECRET if known else BAD_APP_ID
            self.refused.append(Refusal(code, request.path, body, None))
            return web.json_response({"code": code, "message": "refused"})
        now = self.time()
        if not any(until - now > TOKEN_OVERLAP for until in self._tokens.values()):
            self._tokens[uuid4().hex] = now + TOKEN_LIFE
        token, until = list(self._tokens.items())[-1]
        return web.json_response({"access_token": token, "expires_in": str(round(until - now))})

    def _is_valid(self, authorization):
        scheme, _, token = authorization.partition(" ")
        return scheme == "QQBot" and self.time() < self._tokens.get(token, 0)

    def _api(self, answer):
        async def handle(request):
            body = await self._body_of(request)
            try:
                if not self._is_valid(request.headers.get("Authorization", "")):
                    raise Refused(codes.BAD_TOKEN, 401)
                codes.require(self.sockets.barred != BANNED, codes.BANNED)
                codes.require(body is not None or request.method == "GET", codes.BAD_REQUEST)
                return web.json_response(await answer(request, body))
            except Refused as refusal:
                if refusal.status < 500:
                    self.refused.append(Refusal(refusal.code, request.path, body, refusal.message))
                trace = uuid4().hex
                error = dict.fromkeys(self.code_keys, refusal.code) | {"message": f"错误 {refusal.code}"}
                headers = {"X-Tps-trace-ID": trace}
                return web.json_response(error | {"trace_id": trace}, status=refusal.status, headers=headers)

        return handle

    async def _download(self, request):
        data = self._attachments.get(request.query.get("fileid"))
        return web.Response(status=404) if data is None else web.Response(body=data)

    async def _describe_bot(self, request, body):
        return ME | {"avatar": f"{self.url}/download"}

    async def _describe_socket(self, request, body):
        return {"url": f"{self.url.replace('http', 'ws', 1)}/websocket"}

    async def _describe_shards(self, request, body):
        left = 1000 - self.sockets.log.count("identify")
        limit = {"total": 1000, "remaining": left, "reset_after": codes.DAY * 1000, "max_concurrency": 1}
        return await self._describe_socket(request, body) | {"shards": 1, "session_start_limit": limit}

    async def _acknowledge(self, request, body):
        return {}

    def _addressee(self, request):
        private = request.match_info["scene"] == "users"
        return private, self._chat_of(private, request.match_info["openid"])

    async def _upload(self, request, body):
        info = self.rules.upload(*self._addressee(request), body, self.time())
        return {"file_uuid": uuid4().hex, "file_info": info, "ttl": codes.UPLOAD_KEPT}

    def _draw_fate(self, message):
        stumble()
        return self.fate(message)

    async def _send(self, request, body):
        message = self.rules.read(*self._addressee(request), body, self.time())
        try:
            self.rules.check(message)
            fate = await asyncio.to_thread(self._draw_fate, message)
            codes.require(fate in FATES, fate)
            # Another request may have got in meanwhile.
            self.rules.check(message)
        except Refused as refusal:
            refusal.message = message
            raise
        arrives, answer = FATES[fate]
        if arrives:
            self.rules.count(message)
            self.arrived.append(message)
        if answer == "500":
            raise Refused(codes.TRY_LATER, 500)
        if answer == "none":
            await self._closing.wait()
        if answer != "ok" and request.transport:
            request.transport.abort()
        return {"id": f"ROBOT1.0_{uuid4().hex}", "timestamp": rfc3339(message.at)}
