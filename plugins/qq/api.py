"""The platform's HTTP calls, through NoneBot's adapter, and what their errors mean.

The adapter is not registered with NoneBot. So it opens no webhook route, and no other plugin's hook sees a call.
"""

import ssl
from collections.abc import Awaitable
from enum import Enum, auto
from typing import Any

import httpx
import nonebot
from nonebot.adapters import qq
from nonebot.adapters.qq.config import BotInfo
from nonebot.adapters.qq.exception import ActionFailed, AuditException, QQAdapterException
from nonebot.drivers import URL, Request, Response
from pydantic import ValidationError

from bot import identity
from bot.delivery.transport import Chat
from plugins.qq.credentials import Credentials

CALL_TIMEOUT = 15.0
_TOKEN_ROUTE = "app/getAppAccessToken"
_NO_SUCH_BOT = (100007, 100016, 10004)
_PICTURE = 1


class BadCredentials(Exception):
    pass


class Answer(Enum):
    SENT = auto()
    UNKNOWN = auto()
    FAILED = auto()
    # This `msg_id` and `msg_seq` have been used.
    REPEATED = auto()
    REPLIES_SPENT = auto()
    NOT_WANTED = auto()
    TOO_FAST = auto()
    LINK_REFUSED = auto()
    WORDS_REFUSED = auto()
    MUTED = auto()
    REMOVED = auto()


_CODES = {
    # Accepted, and awaiting review.
    Answer.SENT: (304023, 304024),
    Answer.REPEATED: (40054005,),
    Answer.REPLIES_SPENT: (40034005, 40034128, 40034024, 304103, 304026, 304027),
    Answer.NOT_WANTED: (40034105, 40054013, 40054004),
    Answer.TOO_FAST: (40034100, 1100100),
    Answer.LINK_REFUSED: (40054010, 304003),
    # The last two are for its length, which the same cutting mends.
    Answer.WORDS_REFUSED: (40034006, 1100101, 40054007, 40054018),
    Answer.MUTED: (40054002,),
    Answer.REMOVED: (40034101, 40054003),
}


def answer_of(status: int, body: object) -> Answer:
    """The docs call the code `err_code`, and the adapter and the token's route `code`."""
    codes = [body.get("err_code"), body.get("code")] if isinstance(body, dict) else []
    known = next((answer for code in codes for answer, listed in _CODES.items() if code in listed), None)
    return known or (Answer.TOO_FAST if status == 429 else Answer.FAILED if 400 <= status < 500 else Answer.UNKNOWN)


class _Adapter(qq.Adapter):
    def __init__(self, base: str, client: httpx.AsyncClient) -> None:
        # Its own __init__ would read QQ_* lines meant for another project, and start connecting.
        nonebot.adapters.Adapter.__init__(self, nonebot.get_driver())
        self._base, self._client = URL(base), client

    def get_api_base(self) -> URL:
        return self._base

    def get_auth_base(self) -> URL:
        return self._base / _TOKEN_ROUTE

    async def request(self, setup: Request) -> Response:
        """One client for all calls, where NoneBot's driver would open a connection for each."""
        body = setup.json
        if body and "file_data" in body:
            # The docs require it, and the adapter has no argument for it.
            body = body | {"file_name": "picture.png"}
        got = await self._client.request(setup.method, str(setup.url), json=body, headers=dict(setup.headers))
        if setup.url == self.get_auth_base() and got.is_success and got.json().get("code") in _NO_SUCH_BOT:
            raise BadCredentials
        return Response(got.status_code, headers=got.headers.multi_items(), content=got.content, request=setup)


class Api:
    def __init__(self, credentials: Credentials, tls: ssl.SSLContext) -> None:
        self._client = httpx.AsyncClient(verify=tls, trust_env=False, timeout=CALL_TIMEOUT)
        info = BotInfo(id=credentials.app_id, secret=credentials.secret)
        self._bot = qq.Bot(_Adapter(credentials.api, self._client), credentials.app_id, info)

    async def close(self) -> None:
        await self._client.aclose()

    async def authorization(self) -> str:
        return f"QQBot {await self._bot.get_access_token()}"

    async def gateway_url(self) -> str:
        return (await qq.Bot.shard_url_get(self._bot)).url

    async def ask_about_self(self) -> Answer:
        return await _answer_to(qq.Bot.me(self._bot))

    async def post(self, chat: Chat, **fields: Any) -> Answer:
        private, openid = chat[0], identity.bare(chat[1])
        if private:
            return await _answer_to(qq.Bot.post_c2c_messages(self._bot, openid=openid, **fields))
        return await _answer_to(qq.Bot.post_group_messages(self._bot, group_openid=openid, **fields))

    async def upload(self, chat: Chat, picture: bytes) -> str | None:
        """What a message to that chat then names it by."""
        private, openid = chat[0], identity.bare(chat[1])
        fields: dict[str, Any] = {"file_type": _PICTURE, "file_data": picture, "srv_send_msg": False}
        try:
            if private:
                return (await qq.Bot.post_c2c_files(self._bot, openid=openid, **fields)).file_info
            return (await qq.Bot.post_group_files(self._bot, group_openid=openid, **fields)).file_info
        except (QQAdapterException, BadCredentials, httpx.HTTPError, ValueError):
            return None


async def _answer_to(call: Awaitable[object]) -> Answer:
    try:
        await call
    except ActionFailed as error:
        return answer_of(error.status_code, error.body)
    except (AuditException, ValidationError):
        # It was taken, and only the receipt is not as the adapter expects.
        pass
    except (QQAdapterException, BadCredentials, httpx.HTTPError, ValueError):
        return Answer.UNKNOWN
    return Answer.SENT
