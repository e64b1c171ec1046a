"""OneBot 12. Its standard has no friend requests, invitations, mutes or admin roles."""

import asyncio
import json
from base64 import b64encode
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from nonebot.adapters import Bot
from nonebot.adapters.onebot import v12
from nonebot.adapters.onebot.v12.utils import CustomEncoder
from nonebot.drivers import Driver, WebSocket

from bot import identity
from bot.chat import Attachment, Fetched
from bot.delivery.transport import SendResult
from bot.server.framework.internals import TIMEOUT_ARGUMENT, AdapterSeams, current_socket
from bot.server.runtime import Runtime
from bot.store.outbox import Outgoing
from plugins.onebot import files12
from plugins.onebot.connection import TOO_MANY_WAITING, Account, Calls, Piece, guarded
from plugins.onebot.forwarding import Forwarder, Json
from rules.core.text.pictures import MARK

# The standard's return codes for a network error between the implementation and its platform.
_NETWORK_ERRORS = range(33000, 34000)
_WHO_IS_THERE = json.dumps({"action": "get_status", "params": {}, "echo": "status"})
_STATUS_UPDATE: dict[str, object] = {
    "id": "",
    "time": 0,
    "type": "meta",
    "detail_type": "status_update",
    "sub_type": "",
}


def _pieces(message: Any) -> Iterator[Piece]:
    for segment in message:
        if segment["type"] == "text":
            yield "text", str(segment["data"]["text"])
        elif segment["type"] == "mention":
            yield "at", str(segment["data"]["user_id"])
        elif segment["type"] == "reply":
            yield "quote", ""
        elif attachment := files12.attachment_of(segment["type"], segment.get("data") or {}):
            yield attachment


def _is_public(event: Json) -> bool:
    in_company = bool(event.get("group_id") or event.get("guild_id"))
    return event["type"] == "request" or (in_company and "private" not in str(event.get("detail_type")))


def _result_of(answer: Json | None) -> SendResult:
    if answer is None or answer.get("retcode") in _NETWORK_ERRORS:
        return SendResult.UNKNOWN
    return SendResult.SENT if answer.get("status") == "ok" else SendResult.FAILED


class BridgeAccount(Account):
    def __init__(self, runtime: Runtime, own: Json, calls: Calls, sockets: Mapping[str, WebSocket]) -> None:
        super().__init__(runtime, identity.qualify(own["platform"], own["user_id"]), calls, sockets)
        self.own = own

    async def call(self, action: str, **params: object) -> Json | None:
        return await self.request({"action": action, "params": params, "self": self.own})

    async def send(self, message: Outgoing, pictures: Sequence[bytes]) -> SendResult:
        segments = [{"type": "text", "data": {"text": message.text}}]
        for picture in pictures:
            name = files12.name_for(picture)
            match await self.call("upload_file", type="data", name=name, data=b64encode(picture).decode()):
                case {"status": "ok", "data": {"file_id": str(file_id)}}:
                    segments.append({"type": "image", "data": {"file_id": file_id}})
                # The words can do without the bot's own drawing, but not without somebody's picture.
                case _ if MARK in message.text:
                    return SendResult.FAILED
        to = {"detail_type": "private", "user_id": identity.bare(message.recipient)}
        if not message.private:
            to = {"detail_type": "group", "group_id": identity.bare(message.recipient)}
        return await self.runtime.silences.attempt(message, self._send(segments, to))

    async def _send(self, segments: object, to: Mapping[str, str]) -> SendResult:
        return _result_of(await self.call("send_message", message=segments, **to))

    async def fetch(self, wanted: Attachment, most: int) -> Fetched:
        return await files12.fetch(self.call, wanted, most)

    async def status(self) -> bool | None:
        match await self.question({"action": "get_status", "params": {}}):
            case {"status": "ok", "data": {"bots": list(bots)}}:
                return next((bool(bot.get("online")) for bot in bots if bot.get("self") == self.own), None)
        return None

    async def look_up(self) -> SendResult:
        params = {"user_id": self.bare_id}
        return _result_of(await self.question({"action": "get_user_info", "params": params, "self": self.own}))

    def take(self, event: Json) -> None:
        match event:
            case {"type": "message", "detail_type": "private" | "group" as chat}:
                self.hear(event, str(event["group_id"]) if chat == "group" else None, _pieces(event["message"]), "")
                return
            case {"type": "notice", "detail_type": "private_message_delete"}:
                self.note_recall(event)
            case {"type": "notice", "detail_type": "group_member_increase" | "group_member_decrease" as kind}:
                self.note_membership(event["group_id"], event["user_id"], left=kind == "group_member_decrease")
        # An extension's kind of message could be a private one, or the echo of one that we sent.
        if self.forwarder and (_is_public(event) or event["type"] == "notice"):
            self.share(event, public=_is_public(event))


class Adapter(AdapterSeams, v12.Adapter):
    def __init__(self, driver: Driver, runtime: Runtime) -> None:
        super().__init__(driver)
        self._runtime = runtime
        self._calls = Calls()
        # All three by the name that NoneBot is given. First, each account as its implementation spells it.
        self._selves: dict[str, Json] = {}
        self._accounts: dict[str, BridgeAccount] = {}
        # An event of an account that the implementation has not announced, until NoneBot has connected it.
        self._early: dict[str, Json] = {}
        # Likewise, those that were announced as offline.
        self._offline: set[str] = set()

    async def call_for_plugin(self, bot: Bot, api: str, data: dict[str, Any]) -> Any:
        """NoneBot's own would name the account as we named it to NoneBot, which its implementation does not know."""
        if (account := self._accounts.get(bot.self_id)) is None:
            raise v12.ApiNotAvailable
        if not await account.admits(api):
            raise v12.NetworkError(TOO_MANY_WAITING)
        params = json.loads(json.dumps(data, cls=CustomEncoder))
        patience = params.pop(TIMEOUT_ARGUMENT, self.config.api_timeout)
        answer = await account.request({"action": api, "params": params, "self": account.own}, patience)
        if answer is None:
            raise v12.NetworkError(f"No answer to {api}")
        if answer.get("status") == "failed":
            raise self.get_exception(answer["retcode"])(**{"data": None, "message": "", **answer})
        return answer.get("data")

    def bot_connect(self, bot: Bot) -> None:
        super().bot_connect(bot)
        account = BridgeAccount(self._runtime, self._selves[bot.self_id], self._calls, self.connections)
        if self._runtime.settings.plugins and isinstance(bot, v12.Bot):
            account.forwarder = Forwarder(account.id, bot, partial(v12.Adapter.json_to_event, impl=bot.impl))
        self._accounts[bot.self_id] = account
        self._runtime.connect(account.id, account)
        if bot.self_id in self._offline:
            self._offline.remove(bot.self_id)
            account.note_status(False)
        if event := self._early.pop(bot.self_id, None):
            guarded(account.take, event)

    def bot_disconnect(self, bot: Bot) -> None:
        super().bot_disconnect(bot)
        self._accounts.pop(bot.self_id).close()

    def json_to_event(self, json_data: Any, impl: str | None = None) -> v12.Event | None:  # type: ignore[override]
        match json_data:
            case {"type": "meta", "detail_type": "connect"}:
                # Not every implementation says unasked which accounts it has, and their games would wait.
                self.tasks.add(task := asyncio.create_task(current_socket.get().send_text(_WHO_IS_THERE)))
                task.add_done_callback(self.tasks.discard)
                return self._parse(json_data, impl)
            case {"echo": "status", "status": "ok", "data": status}:
                return self._parse(_STATUS_UPDATE | {"status": status}, impl)
            case {"type": "meta"}:
                return self._parse(json_data, impl)
            case {"type": str(), "self": {"platform": str(platform), "user_id": str(bare_id)}}:
                name = self._name(platform, bare_id)
                if name in self._accounts:
                    guarded(self._accounts[name].take, json_data)
                    return None
                self._early[name] = json_data
                # NoneBot would hand the event itself to every plugin.
                online = {"self": self._selves[name], "online": True}
                return self._parse(_STATUS_UPDATE | {"status": {"good": True, "bots": [online]}}, impl)
            case {"echo": _}:
                self._calls.take_answer(json_data)
        return None

    def _name(self, platform: str, bare_id: str) -> str:
        """NoneBot tells accounts apart by id alone. A QQ account is named as in OneBot 11, so it connects only once."""
        name = identity.short(identity.qualify(platform, bare_id))
        self._selves[name] = {"platform": platform, "user_id": bare_id}
        return name

    def _note_update(self, name: str, online: bool) -> None:
        if (account := self._accounts.get(name)) is None:
            if not online:
                self._offline.add(name)
        elif online:
            account.note_status(True)
        else:
            account.note_kick()

    def _parse(self, json_data: Json, impl: str | None) -> v12.Event | None:
        event = v12.Adapter.json_to_event(json_data, impl)
        if isinstance(event, v12.StatusUpdateMetaEvent):
            for bot in event.status.bots:
                bot.self.user_id = self._name(bot.self.platform, bot.self.user_id)
                self._note_update(bot.self.user_id, bot.online)
                # NoneBot would disconnect it, and connect it for good on the next late message.
                bot.online = True
        return event
