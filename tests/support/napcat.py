"""A OneBot 11 client with NapCat's documented and reported habits. See docs/platform.md."""

import json
import random
import threading
from base64 import b64decode
from contextlib import ExitStack, suppress
from dataclasses import dataclass

from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.support.chat_client import ChatClient
from tests.support.process import TOKEN, eventually
from tests.support.unsteady import stumble

ACCOUNT = 10000

OK = {"status": "ok", "retcode": 0, "data": {"message_id": 1}}
TIMEOUT = {"status": "failed", "retcode": 1200, "data": None, "message": "Timeout: NTEvent sendMsg"}
# What can become of a send: whether it arrives, and what the bot is told.
FATES = {
    "ok": (True, OK),
    "refused": (False, {"status": "failed", "retcode": 1200, "data": None, "message": "无法获取用户信息"}),
    "timeout, arrived": (True, TIMEOUT),
    "timeout, lost": (False, TIMEOUT),
    "async, lost": (False, {"status": "async", "retcode": 1, "data": None}),
    "ok with retcode 1, lost": (False, {"status": "ok", "retcode": 1, "data": None}),
    "no answer": (False, None),
}
UNSUPPORTED = {"status": "failed", "retcode": 1404, "data": None, "message": "不支持的Api"}


def text(words):
    return {"type": "text", "data": {"text": words}}


def at(user):
    return {"type": "at", "data": {"qq": str(user)}}


# Shared, or a second client of one bot would repeat the first one's events.
_message_ids = random.Random(0)


def quote(message_id=1):
    return {"type": "reply", "data": {"id": str(message_id)}}


def message_event(account, user, segments, group, message_id, time):
    event = {
        "self_id": account,
        "time": time,
        "post_type": "message",
        "message_type": "private",
        "sub_type": "friend",
        "message_id": message_id,
        "user_id": user,
        "message": segments,
        "raw_message": "".join(segment["data"].get("text", "") for segment in segments),
        "font": 14,
        "sender": {"user_id": user, "nickname": f"用户{user}", "card": "", "role": "member"},
    }
    return event if group is None else event | {"message_type": "group", "sub_type": "normal", "group_id": group}


@dataclass(frozen=True)
class Message:
    private: bool
    chat: int
    text: str
    # The types of its segments.
    kinds: tuple
    pictures: tuple = ()


class NapCat(ChatClient):
    def __init__(self, bot, account=ACCOUNT, token=TOKEN):
        self.bot = bot
        self.account = account
        self.token = token
        # What reached people, and every API call that the bot made.
        self.arrived = []
        self.calls = []
        self.group_members = {}
        self.fate = lambda message: "ok"
        # Or "kicked", which QQ admits, or "hung", which it does not. The socket lives on in both.
        self.state = "alive"
        # The flag can be wrong, and then heartbeats and `get_status` are wrong together.
        self.claims_offline = False
        # What answers each call. One that is not here, such as get_msg, hangs.
        self.actions = {
            "send_msg": self._send,
            "send_private_msg": self._send,
            "send_group_msg": self._send,
            "get_status": lambda params: OK | {"data": self._status()},
            "get_stranger_info": lambda params: OK | {"data": params} if self.state == "alive" else TIMEOUT,
            "get_group_member_info": self._member_info,
            "set_friend_add_request": lambda params: OK | {"data": None},
            "set_group_add_request": lambda params: OK | {"data": None},
        }
        self._open = ExitStack()

    def __enter__(self):
        return self.connect()

    def __exit__(self, *_):
        self.disconnect()

    def connect(self):
        """The bot refuses an account until it has seen its last socket close, and NapCat then tries again."""

        def admitted():
            with suppress(InvalidStatus):
                return self.connect_once()

        return eventually(admitted, "the bot to accept the account")

    def connect_once(self):
        headers = {
            "X-Self-ID": str(self.account),
            "X-Client-Role": "Universal",
            "Authorization": f"Bearer {self.token}",
        }
        url = f"ws://127.0.0.1:{self.bot.port}/onebot/v11/ws"
        self._socket = self._open.enter_context(
            connect(url, additional_headers=headers, proxy=None, max_size=None, ping_interval=None)
        )
        self._reader = threading.Thread(target=self._serve, args=[self._socket], daemon=True)
        self._reader.start()
        self.push(post_type="meta_event", meta_event_type="lifecycle", sub_type="connect")
        return self

    def disconnect(self):
        self._open.close()
        self._reader.join()

    def push(self, **event):
        """An event is simply dropped while the socket is down."""
        event = {"self_id": self.account, "time": int(self.bot.now.timestamp())} | event
        with suppress(ConnectionClosed):
            self._socket.send(json.dumps(event))
        return event

    def say(self, user, words, group=None, *, late=False, **changes):
        """A dead account receives nothing, but for a `late` message that NapCat was still looking things up for."""
        segments = [text(words)] if isinstance(words, str) else words
        message_id = _message_ids.randrange(-(2**31), 2**31)
        event = message_event(self.account, user, segments, group, message_id, int(self.bot.now.timestamp()))
        return self.push(**event | changes) if late or self.state == "alive" else event | changes

    def _status(self):
        return {"online": self.state != "kicked" and not self.claims_offline, "good": True}

    def heartbeat(self, online=None):
        if online is not None:
            self.claims_offline = not online
        self.push(post_type="meta_event", meta_event_type="heartbeat", status=self._status())

    def kick_offline(self):
        self.state = "kicked"
        self.push(post_type="notice", notice_type="bot_offline", user_id=self.account, tag="下线通知", message="")

    def hang(self):
        self.state = "hung"

    def revive(self):
        """Nothing announces it but the next heartbeat."""
        self.state = "alive"
        self.heartbeat()

    def group_id(self, group):
        return f"qq:{group}"

    def user_of(self, user_id):
        return int(user_id.removeprefix("qq:"))

    def called(self, action):
        return [params for name, params in self.calls if name == action]

    def _serve(self, socket):
        with suppress(ConnectionClosed):
            for frame in socket:
                request = json.loads(frame)
                stumble()
                self.calls.append((request["action"], request["params"]))
                if (answer := self._perform(request["action"], request["params"])) is not None:
                    stumble()
                    socket.send(json.dumps(answer | {"echo": request["echo"]}))

    def _perform(self, action, params):
        return self.actions[action](params) if action in self.actions else None

    def _send(self, params):
        if self.state != "alive":
            return TIMEOUT
        # With a group_id, a private message may end up in that group.
        private = "group_id" not in params
        segments = params["message"]
        words = "".join(segment["data"].get("text", "") for segment in segments)
        kinds = tuple(segment["type"] for segment in segments)
        images = (segment["data"]["file"] for segment in segments if segment["type"] == "image")
        pictures = tuple(b64decode(one.removeprefix("base64://")) for one in images if one.startswith("base64://"))
        message = Message(private, params["user_id" if private else "group_id"], words, kinds, pictures)
        arrives, answer = FATES[self.fate(message)]
        if arrives:
            self.arrived.append(message)
        return answer

    def _member_info(self, params):
        if params["user_id"] in self.group_members.get(params["group_id"], ()):
            return OK | {"data": params}
        return FATES["refused"][1]
