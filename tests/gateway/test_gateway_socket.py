"""The simulator's sessions and events, frame by frame."""

import json
from contextlib import ExitStack

import httpx
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.gateway_server import APP_ID, SECRET
from tests.support.process import PATIENCE

GROUP = 1000


class Client:
    def __init__(self, qq, stack):
        self.stack = stack
        with httpx.Client(base_url=qq.url, trust_env=False) as http:
            token = http.post("/app/getAppAccessToken", json={"appId": APP_ID, "clientSecret": SECRET}).json()
            self.token = f"QQBot {token['access_token']}"
            self.url = http.get("/gateway/bot", headers={"Authorization": self.token}).json()["url"]

    def open(self, op, **data):
        self.socket = self.stack.enter_context(connect(self.url, proxy=None))
        assert self.read() == {"op": 10, "d": {"heartbeat_interval": 45000}}
        self.socket.send(json.dumps({"op": op, "d": {"token": self.token} | data}))
        return self

    def identify(self, intents=1 << 25):
        ready = self.open(2, intents=intents, shard=[0, 1]).read()
        assert (ready["t"], ready["s"]) == ("READY", 1)
        self.session = ready["d"]["session_id"]
        return self

    def resume(self, seq):
        return self.open(6, session_id=self.session, seq=seq)

    def read(self):
        return json.loads(self.socket.recv(PATIENCE))

    def so_far(self):
        """The events that come before the answer to a heartbeat."""
        self.socket.send(json.dumps({"op": 1, "d": None}))
        return list(iter(self.read, {"op": 11}))

    def ending(self):
        """The last opcodes, and the close code."""
        ops = []
        with pytest.raises(ConnectionClosed) as closed:
            while True:
                ops.append(self.read()["op"])
        return ops, closed.value.rcvd and closed.value.rcvd.code


@pytest.fixture
def client(qq):
    with ExitStack() as stack:
        yield Client(qq, stack)


def test_identifying_needs_a_token_and_granted_intents(client):
    assert client.open(2, token="QQBot made-up", intents=1 << 25).ending() == ([9], 4004)
    assert client.open(2, intents=1 << 9).ending() == ([], 4014)
    assert client.open(5).ending() == ([], 4001)


def test_only_the_events_that_were_asked_for_come_and_none_from_before(qq, client):
    qq.say(1, "太早")
    client.identify(intents=1 << 26)
    qq.say(1, "没订阅")
    assert client.so_far() == []


@pytest.mark.parametrize(
    ("end", "ending"),
    [
        (lambda qq: qq.drop(), ([], None)),
        (lambda qq: qq.drop(4009), ([], 4009)),
        (lambda qq: qq.ask_to_reconnect(), ([7], 4009)),
    ],
)
def test_a_resume_replays_what_follows_its_number(qq, client, end, ending):
    client.identify()
    qq.say(1, "一")
    qq.repeat(qq.say(1, "二"))
    first, second, again = client.so_far()
    assert again == second | {"s": 4}
    end(qq)
    assert client.ending() == ending
    qq.say(1, "三")
    *replayed, missed, resumed = client.resume(first["s"]).so_far()
    assert replayed == [second, again]
    assert (missed["d"]["content"], missed["s"], resumed["t"], resumed["s"]) == ("三", 5, "RESUMED", 6)


def test_a_session_that_is_void_or_long_left_cannot_be_resumed(qq, client):
    client.identify()
    qq.invalidate_session()
    assert client.ending() == client.resume(1).ending() == ([9], 4006)
    client.identify()
    qq.drop()
    assert client.resume(2).ending() == ([9], 4007)
    qq.clock.pass_seconds(3600)
    assert client.resume(1).ending() == ([9], 4006)


@pytest.mark.parametrize("code", [4914, 4915])
def test_a_barred_bot_is_closed_out_until_it_is_let_back(qq, client, code):
    client.identify()
    qq.ban(code)
    assert client.ending() == client.open(2, intents=1 << 25).ending() == ([], code)
    qq.unban()
    client.identify()
    assert qq.sockets.log == ["identify", code, "identify"]


def test_a_client_with_no_heartbeat_is_closed(qq, client):
    client.identify()
    qq.sockets.heartbeat_interval = 0.01
    client.so_far()
    assert client.ending() == ([], 4009)


def test_a_group_shows_only_mentions_unless_its_owner_opens_it(qq, client):
    client.identify()
    qq.say(1, "闲聊", GROUP, mention=False)
    qq.say(1, ".r", GROUP)
    qq.open_groups.add(GROUP)
    qq.say(1, "闲聊", GROUP, mention=False)
    qq.say(1, ".r", GROUP)
    stripped, chatter, kept = client.so_far()
    assert (stripped["t"], stripped["d"]["content"]) == ("GROUP_AT_MESSAGE_CREATE", " .r")
    assert (chatter["t"], chatter["d"]["content"]) == ("GROUP_MESSAGE_CREATE", "闲聊")
    (me,) = kept["d"]["mentions"]
    assert (kept["t"], kept["d"]["content"], me["is_you"]) == ("GROUP_MESSAGE_CREATE", f"<@{me['id']}> .r", True)


@pytest.mark.parametrize("same", [True, False])
def test_a_person_has_a_nickname_only_in_a_group_and_maybe_another_openid(qq, same):
    qq.same_openids, qq.nicknames[1] = same, "阿秋"
    alone, member = qq.say(1, "一")["d"]["author"], qq.say(1, "二", GROUP)["d"]["author"]
    assert (alone["username"], member["username"]) == ("", "阿秋")
    assert (alone["user_openid"] == member["member_openid"]) == same


def test_switches_friends_and_invitations_are_announced(qq, client):
    client.identify()
    for on in (True, False):
        qq.befriend(1, on)
        qq.invite(1, GROUP, on)
        qq.switch_pushes(on, 1)
        qq.switch_pushes(on, 1, GROUP)
        qq.switch_pushes(on, 2, announced=False)
    assert [event["t"] for event in client.so_far()] == [
        *("FRIEND_ADD", "GROUP_ADD_ROBOT", "C2C_MSG_RECEIVE", "GROUP_MSG_RECEIVE"),
        *("FRIEND_DEL", "GROUP_DEL_ROBOT", "C2C_MSG_REJECT", "GROUP_MSG_REJECT"),
    ]
