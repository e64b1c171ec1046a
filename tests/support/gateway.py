"""The official QQ gateway on loopback, and the people behind it. Written from the protocol, not from our plugin.

    with Gateway() as qq, qq.new_bot(folder) as bot:
        qq.wait_ready()
        qq.ask(1001, ".r d6")

`qq.rules` holds the switches for messages, and `qq.sockets` those for connections.
"""

import re
from datetime import UTC, datetime
from hashlib import sha256
from uuid import uuid4

from tests.support import gateway_socket as wire
from tests.support.chat_client import ChatClient
from tests.support.gateway_server import APP_ID, ME, SECRET, Server, rfc3339
from tests.support.process import Bot, eventually

ACCOUNT = f"qqbot:{APP_ID}"
# The bot's own member_openid.
MY_OPENID = "B07" + "0" * 29


class Gateway(Server, ChatClient):
    """Without a `clock` it follows its bot's. With `same_openids` off, a person has another openid in each group."""

    def __init__(self, clock=None, same_openids=True):
        super().__init__(clock or (lambda: self.bot.now if self.bot else datetime.now(UTC)), self._number_of)
        self.bot = None
        self.settings = {"ZISHI_QQ_APP_ID": APP_ID, "ZISHI_QQ_SECRET": SECRET, "ZISHI_QQ_API": self.url}
        self.same_openids = same_openids
        self.nicknames = {}
        # The groups whose owner lets the bot see messages that do not mention it.
        self.open_groups = set()
        # Tencent's pages name only the first, and nonebot-adapter-qq requires both.
        self.group_keys = ("group_openid", "group_id")
        # The event of every message, once each.
        self.said = []
        self._numbers = {}

    def new_bot(self, folder, database_url=None, **settings):
        """Not yet started."""
        self.bot = Bot(folder, database_url, **self.settings | settings)
        return self.bot

    def wait_ready(self):
        """Until a client has identified or resumed. After a kill, `drop` the old connection first."""
        eventually(lambda: self.sockets.connected, "a client of the gateway")
        return self

    # Who is who.

    def openid(self, user, group=None):
        return self._openid("user", user) if group is None or self.same_openids else self._openid(group, user)

    def group_openid(self, group):
        return self._openid("group", group)

    def user_id(self, user, group=None):
        return f"qqbot:{self.openid(user, group)}"

    def group_id(self, group):
        return f"qqbot:{self.group_openid(group)}"

    def user_of(self, user_id):
        return self._numbers[user_id.removeprefix("qqbot:")][1]

    def at(self, user, group=None):
        """A mention, to put in what somebody says."""
        return f"<@{self.openid(user, group)}>"

    def _openid(self, scope, number):
        openid = sha256(f"{scope} {number}".encode()).hexdigest()[:32].upper()
        self._numbers[openid] = scope, number
        return openid

    def _number_of(self, private, openid):
        scope, number = self._numbers.get(openid, (None, None))
        return number if scope == ("user" if private else "group") else None

    # What people do.

    def say(self, user, words, group=None, *, mention=True, role="member", **changes):
        """The event, or None if the bot may not see it. `attachments=[qq.attachment(…)]` sends files."""
        now = self.time()
        data = {
            "id": f"ROBOT1.0_{uuid4().hex}",
            "timestamp": rfc3339(now),
            "message_type": 0,
            "message_scene": {"source": "default", "ext": [f"msg_idx=REFIDX_{uuid4().hex}=="]},
        }
        if group is None:
            self.rules.friends.add(user)
            openid, kind = self.openid(user), "C2C_MESSAGE_CREATE"
            data |= {"content": words, "author": {"id": openid, "user_openid": openid, "username": "", "bot": False}}
        elif mention or group in self.open_groups:
            self.rules.groups.add(group)
            kind, more = self._in_group(user, words, group, mention, role)
            data |= more
        else:
            return None
        data |= changes
        # From the time that the event states, so that a test can send an old one.
        self.rules.open(data["id"], group is None, group or user, datetime.fromisoformat(data["timestamp"]).timestamp())
        self.said.append(event := self._event(kind, data))
        return self.repeat(event)

    def repeat(self, event):
        """Under a new sequence number."""
        self.on_loop(self.sockets.dispatch, event)
        return event

    def press(self, user, message, which):
        """A button of an arrived message, by its place from 0 or by its label. What it types is sent."""
        buttons = message.buttons
        button = buttons[which] if isinstance(which, int) else next(one for one in buttons if one.label == which)
        group = None if message.private else message.chat
        assert button.type != 0 and (group or user == message.chat), "the bot would hear nothing of it"
        if button.type == 2:
            return self.say(user, button.data, group)
        data = {"id": str(uuid4()), "type": 11, "version": 1, "application_id": APP_ID}
        data["data"] = {"type": 11, "resolved": {"button_id": button.id, "button_data": button.data}}
        if group is None:
            data |= {"scene": "c2c", "chat_type": 2, "user_openid": self.openid(user)}
        else:
            data |= {"scene": "group", "chat_type": 1, "group_openid": self.group_openid(group)}
            data["group_member_openid"] = self.openid(user, group)
        return self._notify("INTERACTION_CREATE", data | {"timestamp": rfc3339(self.time())}, user, group, True)

    def befriend(self, user, friends=True):
        """Writing in private makes a friend too, with no event."""
        (self.rules.friends.add if friends else self.rules.friends.discard)(user)
        return self._tell_of("FRIEND_ADD" if friends else "FRIEND_DEL", user, None, friends)

    def invite(self, user, group, joined=True):
        """Or removes the bot. Writing in a group implies that the bot is there."""
        (self.rules.groups.add if joined else self.rules.groups.discard)(group)
        return self._tell_of("GROUP_ADD_ROBOT" if joined else "GROUP_DEL_ROBOT", user, group, joined)

    def switch_pushes(self, on, user, group=None, *, announced=True):
        """A person's own switch, or a group's. `rules.pushes_allowed` is everybody's, and nothing announces it."""
        refusing = self.rules.users_refusing if group is None else self.rules.groups_refusing
        (refusing.discard if on else refusing.add)(group or user)
        kind = ("C2C" if group is None else "GROUP") + ("_MSG_RECEIVE" if on else "_MSG_REJECT")
        return self._tell_of(kind, user, group, on) if announced else None

    # What befalls the connection.

    def drop(self, code=None, *, resumable=True):
        """With a close code, or else cut with no goodbye."""
        self.on_loop(self.sockets.end, code, resumable=resumable)

    def ask_to_reconnect(self):
        self.on_loop(self.sockets.end, {"op": wire.RECONNECT}, wire.EXPIRED)

    def invalidate_session(self):
        self.on_loop(self.sockets.end, {"op": wire.INVALID, "d": False}, wire.BAD_SESSION, resumable=False)

    def hang(self):
        """The socket stays open and carries nothing more, not even the answer to a heartbeat."""
        self.on_loop(self.sockets.hang)

    def ban(self, code=wire.BANNED):
        """A ban refuses tokens and calls too. DELISTED only closes the socket."""
        self.sockets.barred = code
        self.drop(code, resumable=False)

    def unban(self):
        self.sockets.barred = None

    def _in_group(self, user, words, group, mention, role):
        others = re.findall(r"<@([0-9A-F]{32})>", words)
        mentions = [self._member(openid) | {"scope": "single", "is_you": False} for openid in others]
        data = {"author": self._member(self.openid(user, group)) | {"member_role": role}}
        data |= dict.fromkeys(self.group_keys, self.group_openid(group))
        is_open = group in self.open_groups
        if is_open and mention:
            me = ME | {"id": MY_OPENID, "member_openid": MY_OPENID, "scope": "single", "is_you": True}
            words, mentions = f"<@{MY_OPENID}> {words}", [me, *mentions]
        data["content"] = words if is_open else f" {words}"
        if mentions:
            data["mentions"] = mentions
        return "GROUP_MESSAGE_CREATE" if is_open else "GROUP_AT_MESSAGE_CREATE", data

    def _member(self, openid):
        user = self._numbers[openid][1]
        name = self.nicknames.get(user, f"用户{user}")
        return {"id": openid, "member_openid": openid, "username": name, "bot": False}

    def _event(self, kind, data):
        return {"id": f"{kind}:{uuid4()}", "t": kind, "d": data}

    def _tell_of(self, kind, user, group, answerable):
        if group is None:
            who = {"openid": self.openid(user)}
        else:
            who = {"group_openid": self.group_openid(group), "op_member_openid": self.openid(user, group)}
        return self._notify(kind, who | {"timestamp": int(self.time())}, user, group, answerable)

    def _notify(self, kind, data, user, group, answerable):
        event = self._event(kind, data)
        if answerable:
            self.rules.open(event["id"], group is None, group or user, self.time(), is_event=True)
        return self.repeat(event)
