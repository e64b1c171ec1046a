"""OneBot 11, as NapCat and LLBot speak it."""

import re
from base64 import b64encode
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from nonebot.adapters import Bot
from nonebot.adapters.onebot import v11
from nonebot.drivers import Driver

from bot import identity
from bot.chat import Attachment, Fetched
from bot.delivery.transport import SendResult
from bot.server.framework.internals import AdapterSeams
from bot.server.runtime import Runtime
from bot.store.outbox import Outgoing
from plugins.onebot import files11
from plugins.onebot.asking import number
from plugins.onebot.connection import TOO_MANY_WAITING, Account, Calls, Piece, guarded
from plugins.onebot.forwarding import Forwarder, Json
from plugins.onebot.friends import Friends
from plugins.onebot.groups import Groups

# NapCat's word, and LLBot's.
_TIMED_OUT = re.compile("timeout|timed out|超时", re.IGNORECASE)


def _pieces(message: Any) -> Iterator[Piece]:
    if isinstance(message, str):
        message = [{"type": segment.type, "data": segment.data} for segment in v11.Message(message)]
    for segment in [message] if isinstance(message, dict) else message:
        if segment["type"] == "text":
            yield "text", str(segment["data"]["text"])
        elif segment["type"] == "at":
            yield "at", str(segment["data"]["qq"])
        elif segment["type"] == "reply":
            yield "quote", ""
        elif attachment := files11.attachment_of(segment["type"], segment.get("data") or {}):
            yield attachment


def _is_public(event: Json) -> bool:
    if event["post_type"] in ("meta_event", "request") or event.get("notice_type") == "bot_offline":
        return True
    if "message_type" in event:
        return bool(event["message_type"] == "group")
    # What happens in a temporary session carries a group_id too, so that alone proves nothing.
    kind = str(event.get("notice_type"))
    of_a_group = kind.startswith(("group_", "essence")) or (
        kind == "notify" and event.get("sub_type") != "input_status"
    )
    return of_a_group and bool(event.get("group_id"))


def result_of(answer: Json | None) -> SendResult:
    if answer is None:
        return SendResult.UNKNOWN
    if answer.get("status") == "failed":
        # NapCat says "Timeout" both of messages that arrived and of messages that were blocked.
        timed_out = _TIMED_OUT.search(f"{answer.get('message')} {answer.get('wording')}")
        return SendResult.UNKNOWN if timed_out else SendResult.FAILED
    return SendResult.SENT if answer.get("status") == "ok" and not answer.get("retcode") else SendResult.UNKNOWN


class QQAccount(Account):
    @cached_property
    def friends(self) -> Friends:
        return Friends(self)

    @cached_property
    def groups(self) -> Groups:
        return Groups(self)

    async def call(self, action: str, **params: object) -> Json | None:
        return await self.request({"action": action, "params": params})

    async def send(self, message: Outgoing, pictures: Sequence[bytes]) -> SendResult:
        # Segments, so that a user's "[CQ:…]" stays text.
        segments = [{"type": "text", "data": {"text": message.text}}]
        for picture in pictures:
            segments.append({"type": "image", "data": {"file": "base64://" + b64encode(picture).decode()}})
        to = message.recipient
        if not message.private:
            result = await self.runtime.silences.attempt(
                message, self._send("send_group_msg", "group_id", to, segments)
            )
            if result is not SendResult.SENT:
                self.groups.note_failure(to)
            return result
        # Never with a group_id: NapCat would post it in that group if it could not find the user.
        if (result := await self._send("send_private_msg", "user_id", to, segments)) is SendResult.FAILED:
            self.friends.note_failure(to)
        return result

    async def _send(self, action: str, field: str, recipient: str, segments: object) -> SendResult:
        return result_of(await self.call(action, **{field: number(recipient)}, message=segments))

    async def fetch(self, wanted: Attachment, most: int) -> Fetched:
        return await files11.fetch(self, wanted, most)

    async def status(self) -> bool | None:
        match await self.question({"action": "get_status", "params": {}}):
            case {"status": "ok", "data": {"online": bool(online)}}:
                return online
        return None

    async def look_up(self) -> SendResult:
        params = {"user_id": number(self.id), "no_cache": True}
        return result_of(await self.question({"action": "get_stranger_info", "params": params}))

    def take(self, event: Json) -> None:
        match event:
            case {"post_type": "message", "message_type": "private" | "group" as chat} if not event.get("anonymous"):
                sender = event.get("sender") or {}
                # A temporary session carries a group_id too, and is private all the same.
                group = str(event["group_id"]) if chat == "group" else None
                nickname = str(sender.get("card") or sender.get("nickname") or "")
                self.hear(event, group, _pieces(event["message"]), nickname, sender.get("role") in ("owner", "admin"))
                return
            case {"notice_type": "offline_file", "file": dict(file)}:
                # Some implementations tell of a private file only so, and with no message id.
                told = {**event, "message_id": f"{file.get('name')} {file.get('size')}"}
                self.hear(told, None, _pieces({"type": "file", "data": file}), "")
                return
            case {"post_type": "message_sent"} if event.get("message_type") != "group":
                # The echo of a private message that we sent.
                return
            case {"meta_event_type": "heartbeat", "status": {"online": bool(online)}}:
                self.note_status(online)
            case {"notice_type": "bot_offline"}:
                self.note_kick()
            case {"notice_type": "friend_recall"}:
                self.note_recall(event)
            case {"request_type": "friend"}:
                self.friends.note_request(self.qualified(event["user_id"]), event["flag"])
            case {"post_type": "notice" | "request", "group_id": _, "user_id": _}:
                self.groups.take(event)
        if self.forwarder:
            self.share(event, public=_is_public(event))


class Adapter(AdapterSeams, v11.Adapter):
    def __init__(self, driver: Driver, runtime: Runtime) -> None:
        super().__init__(driver)
        self._runtime = runtime
        self._calls = Calls()
        self._accounts: dict[str, QQAccount] = {}

    async def call_for_plugin(self, bot: Bot, api: str, data: dict[str, Any]) -> Any:
        if (account := self._accounts.get(bot.self_id)) and not await account.admits(api):
            raise v11.NetworkError(TOO_MANY_WAITING)
        result = await super().call_for_plugin(bot, api, data)
        # NoneBot looks up whatever a message quotes, and ids collide: it could be anybody's order.
        if api == "get_msg" and not (isinstance(result, dict) and result.get("message_type") == "group"):
            raise v11.ActionFailed(retcode=1403, message="Zishi withholds private messages")  # type: ignore[no-untyped-call]
        return result

    def bot_connect(self, bot: Bot) -> None:
        super().bot_connect(bot)
        account = QQAccount(self._runtime, identity.qualify(identity.QQ, bot.self_id), self._calls, self.connections)
        if self._runtime.settings.plugins and isinstance(bot, v11.Bot):
            account.forwarder = Forwarder(account.id, bot, v11.Adapter.json_to_event)
        self._accounts[bot.self_id] = account
        self._runtime.connect(account.id, account)
        account.start_errand(account.friends.watch())
        account.start_errand(account.groups.watch())

    def bot_disconnect(self, bot: Bot) -> None:
        super().bot_disconnect(bot)
        self._accounts.pop(bot.self_id).close()

    def json_to_event(self, json_data: Any) -> None:  # type: ignore[override]
        if not isinstance(json_data, dict):
            return
        if "post_type" not in json_data:
            self._calls.take_answer(json_data)
            if self._runtime.settings.plugins:
                guarded(v11.Adapter.json_to_event, json_data)
        elif account := self._accounts.get(str(json_data.get("self_id"))):
            guarded(account.take, json_data)
