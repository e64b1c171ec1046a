"""A OneBot 12 client on pylibob."""

import asyncio
import threading
import time
import uuid

from pylibob import Bot as Account
from pylibob import OneBotImpl, WebSocketReverse, segment
from pylibob.event import GroupMessageEvent, PrivateMessageEvent
from pylibob.exception import OneBotImplError

from tests.support.process import TOKEN, eventually, holds

ACCOUNT = "wxid_bot"


class Bridge:
    def __init__(self, bot, token=TOKEN, platform="wechat", account=ACCOUNT):
        self.account = Account(platform=platform, user_id=account, online=True)
        self.link = WebSocketReverse(
            f"ws://127.0.0.1:{bot.port}/onebot/v12/ws?access_token={token}",
            reconnect_interval=100,
            enable_heartbeat=False,
        )
        self.impl = OneBotImpl("bridge", "1", [self.link], self.account)
        self.arrived = []
        self.blocked = set()
        self.impl.register_action_handler("send_message", self.send_message)

    async def send_message(self, detail_type: str, message: list, user_id: str = "", group_id: str = ""):
        if user_id in self.blocked:
            raise OneBotImplError(34000, None, "blocked")
        assert bool(group_id) == (detail_type == "group") != bool(user_id)
        self.arrived.append((user_id or group_id, message[0]["data"]["text"]))
        return {"message_id": "1", "time": time.time()}

    def __enter__(self):
        self.loop = asyncio.new_event_loop()
        self.task = self.loop.create_task(self.link.connect_to_remote())
        self.thread = threading.Thread(target=self.loop.run_until_complete, args=[asyncio.wait([self.task])])
        self.thread.start()
        return self

    def __exit__(self, *_):
        self.loop.call_soon_threadsafe(self.task.cancel)
        self.thread.join()
        self.loop.close()

    def run(self, coroutine):
        asyncio.run_coroutine_threadsafe(coroutine, self.loop).result()

    def emit(self, kind, **fields):
        unique = uuid.uuid4().hex
        event = kind(id=unique, message_id=unique, time=time.time(), self=self.account, **fields)
        self.run(self.impl.emit(event))
        return event

    def say(self, user, words, group=None, before=()):
        message = [*before, segment.Text(words)]
        if group:
            return self.emit(GroupMessageEvent, user_id=user, group_id=group, message=message)
        return self.emit(PrivateMessageEvent, user_id=user, message=message)

    def expect(self, chat, words):
        return eventually(lambda: [text for to, text in self.arrived if to == chat and holds(text, words)], words)

    def ask(self, user, words, group=None):
        """The next message in that chat."""
        since = len(self.arrived)
        self.say(user, words, group)
        return eventually(lambda: [text for to, text in self.arrived[since:] if to == (group or user)], words)[0]
