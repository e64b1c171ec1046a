"""Tencent's own client, unchanged, works against the simulator: a second opinion on our reading of the protocol."""

import asyncio
import importlib
import os
import sys
from base64 import b64encode
from dataclasses import fields

import httpx
import pytest

from tests.support.gateway_server import APP_ID, SECRET
from tests.support.process import PATIENCE

GROUP = 1000
PNG = b"\x89PNG and so on"

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:qqbot_agent_sdk")


@pytest.fixture
def sdk(qq, monkeypatch):
    """It reads its two addresses at import, and takes the socket's from the API. It would obey a proxy."""
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setenv("QQ_API_BASE", qq.url)
    monkeypatch.setenv("QQ_TOKEN_URL", f"{qq.url}/app/getAppAccessToken")
    for name in [name for name in sys.modules if name.startswith("qqbot_agent_sdk")]:
        monkeypatch.delitem(sys.modules, name)
    module = importlib.import_module("qqbot_agent_sdk")
    assert all(url.startswith(qq.url) for url in (module.api_client.API_BASE, module.api_client.TOKEN_URL))
    return module


class Agent:
    """The least that the SDK asks of a program that uses it."""

    def __init__(self, sdk):
        self.sdk, self.api = sdk, sdk.QQApiClient(APP_ID, SECRET)
        self.session = None, None
        self.events = asyncio.Queue()

    async def __aenter__(self):
        loop = asyncio.get_running_loop()
        self.http = httpx.AsyncClient()
        self.api.setup(self.http)
        callbacks = {field.name: lambda *_: None for field in fields(self.sdk.WSCallbacks)} | {
            "on_message_event": lambda kind, data: self.events.put(self.sdk.EventParser.parse(kind, data)),
            "on_interaction_event": lambda kind, data: self.events.put(self.sdk.dto.parse_interaction_event(data)),
            "on_connected": lambda: loop.call_soon_threadsafe(self.events.put_nowait, "connected"),
            "on_fatal_error": lambda *_: loop.call_soon_threadsafe(self.events.put_nowait, "gave up"),
            "get_token": self.api.ensure_token_sync,
            "get_gateway_url": self.api.get_gateway_url_sync,
            "get_session": lambda: self.session,
            "set_session": lambda *session: setattr(self, "session", session),
        }
        self.socket = self.sdk.QQWebSocket(self.sdk.WSCallbacks(**callbacks))
        self.socket.start(await self.api.get_gateway_url(), loop)
        assert await self.next() == "connected"
        return self

    async def __aexit__(self, *_):
        await self.socket.async_stop()
        await self.http.aclose()

    async def next(self):
        return await asyncio.wait_for(self.events.get(), PATIENCE)


def test_it_gets_no_token_for_a_wrong_secret(sdk):
    with pytest.raises(RuntimeError, match="100016"):
        sdk.QQApiClient(APP_ID, "wrong").ensure_token_sync()


def test_it_hears_and_answers_a_person_and_a_group_until_pushes_are_refused(qq, sdk):
    async def talk():
        async with Agent(sdk) as agent:
            api = agent.api
            qq.say(1, "你好")
            qq.say(1, "大家好", GROUP)
            alone, public = await agent.next(), await agent.next()
            assert (alone.chat_scope, alone.user_id, alone.content) == ("c2c", qq.openid(1), "你好")
            assert (public.chat_id, public.user_id, public.content) == (qq.group_openid(GROUP), qq.openid(1), "大家好")
            await api.post_c2c_message(alone.chat_id, api.build_text_body("回你", alone.message_id, markdown=False))
            await api.post_group_message(public.chat_id, api.build_text_body("回大家", public.message_id))
            await api.post_c2c_message(alone.chat_id, api.build_text_body("天亮了"))
            qq.switch_pushes(False, 1)
            with pytest.raises(RuntimeError, match="40054013"):
                await api.post_c2c_message(alone.chat_id, api.build_text_body("天黑了"))

    asyncio.run(talk())
    arrived = [(message.chat, message.how, message.text) for message in qq.arrived]
    assert arrived == [(1, "reply", "回你"), (GROUP, "reply", "回大家"), (1, "push", "天亮了")]


def test_it_sends_a_picture_and_a_button_and_hears_the_press(qq, sdk):
    dto = sdk.dto

    async def talk():
        async with Agent(sdk) as agent:
            api, user = agent.api, qq.openid(1)
            qq.befriend(1)
            upload = dto.RichMediaMessage(1, file_data=b64encode(PNG).decode(), file_name="地图.png")
            media = dto.MediaInfo((await api.upload_c2c_file(user, upload))["file_info"])
            await api.post_c2c_message(user, dto.MessageToCreate(msg_type=7, media=media))
            button = dto.KeyboardButton(
                "a", dto.KeyboardButtonRenderData("撤退", "已选"), dto.KeyboardButtonAction(1, "2")
            )
            keyboard = dto.InlineKeyboard(dto.KeyboardContent([dto.KeyboardRow([button])]))
            await api.post_c2c_message(user, api.build_text_body("请选"), keyboard=keyboard)
            qq.press(1, qq.arrived[1], "撤退")
            pressed = await agent.next()
            assert (pressed.user_openid, pressed.data.resolved.button_data) == (user, "2")
            await api.acknowledge_interaction(pressed.id)

    asyncio.run(talk())
    assert (qq.arrived[0].pictures, qq.refused) == ((PNG,), [])


def test_it_resumes_and_hears_what_it_missed_and_gives_up_at_a_ban(qq, sdk):
    async def talk():
        async with Agent(sdk) as agent:
            qq.say(1, "一")
            assert (await agent.next()).content == "一"
            qq.drop(4009)
            qq.say(1, "二")
            # The two are handed over from its thread in different ways, so either may come first.
            events = [await agent.next(), await agent.next()]
            events.remove("connected")
            assert events[0].content == "二"
            qq.ban()
            assert await agent.next() == "gave up"

    asyncio.run(talk())
    assert [entry for entry in qq.sockets.log if entry != "heartbeat"] == ["identify", "resume"]
