"""The simulator refuses what Tencent's pages say that the gateway refuses. The numbers here are the pages' own."""

import socket
from base64 import b64encode

import httpx
import pytest

from tests.support.gateway_server import APP_ID, SECRET

PNG = b"\x89PNG and so on"
GROUP = 1000


class Caller:
    def __init__(self, qq, http):
        self.qq, self.http = qq, http

    def token(self, app_id=APP_ID, secret=SECRET):
        return self.http.post("/app/getAppAccessToken", json={"appId": app_id, "clientSecret": secret})

    def post(self, chat, route, body):
        where = f"groups/{self.qq.group_openid(chat)}" if chat == GROUP else f"users/{self.qq.openid(chat)}"
        headers = {"Authorization": f"QQBot {self.token().json()['access_token']}"}
        return self.http.post(f"/v2/{where}/{route}", json=body, headers=headers)

    def send(self, chat, event=None, **body):
        """The error code, or 0."""
        body = {"msg_type": 0, "content": "你好"} | ({"msg_id": event["d"]["id"]} if event else {}) | body
        answer = self.post(chat, "messages", body)
        assert answer.status_code == (400 if "code" in answer.json() else 200)
        return answer.json().get("err_code", 0)

    def markdown(self, chat, content="请选", rows=()):
        keyboard = {"keyboard": {"content": {"rows": [{"buttons": row} for row in rows]}}} if rows else {}
        return self.send(chat, msg_type=2, content="", markdown={"content": content}, **keyboard)

    def upload(self, chat, data=PNG, **changes):
        body = {"file_type": 1, "file_name": "a.png", "file_data": b64encode(data).decode()}
        return self.post(chat, "files", body | changes).json()


def button(label="1", data="1"):
    return {"render_data": {"label": label}, "action": {"type": 2, "permission": {"type": 2}, "data": data}}


@pytest.fixture
def api(qq):
    for user in (1, 2):
        qq.befriend(user)
    qq.invite(1, GROUP)
    with httpx.Client(base_url=qq.url, trust_env=False) as http:
        yield Caller(qq, http)


def test_a_refused_token_is_http_200_with_a_code(api):
    answers = [api.token(app_id="1"), api.token(secret="wrong")]
    assert [(answer.status_code, answer.json()["code"]) for answer in answers] == [(200, 100007), (200, 100016)]


def test_a_token_lasts_two_hours_and_is_renewed_in_its_last_minute(qq, api):
    def status(token):
        return api.http.get("/users/@me", headers={"Authorization": f"QQBot {token}"}).status_code

    first = api.token().json()
    assert first["expires_in"] == "7200"
    qq.clock.pass_seconds(7139)
    assert api.token().json() == first | {"expires_in": "61"}
    qq.clock.pass_seconds(60)
    old, new = first["access_token"], api.token().json()["access_token"]
    assert (status(old), status(new), status("made-up")) == (200, 200, 401)
    qq.clock.pass_seconds(1)
    assert (status(old), status(new)) == (401, 200)


@pytest.mark.parametrize(("group", "seconds", "most"), [(None, 3600, 4), (GROUP, 300, 5)])
def test_replies_have_a_window_and_a_count(qq, api, group, seconds, most):
    chat, spent, late = group or 1, qq.say(1, "一", group), qq.say(1, "二", group)
    assert [api.send(chat, spent, msg_seq=seq) for seq in range(1, most + 2)] == [0] * most + [40034128]
    assert api.send(chat, spent, msg_seq=most) == 40054005
    qq.clock.pass_seconds(seconds - 1)
    assert [api.send(chat, late), api.send(chat, late, msg_seq=1)] == [0, 40054005]
    qq.clock.pass_seconds(1)
    assert api.send(chat, late, msg_seq=2) == 40034005
    assert [message.how for message in qq.arrived] == ["reply"] * (most + 1)
    assert [refusal.code for refusal in qq.refused] == [40034128, 40054005, 40054005, 40034005]


def test_a_reply_goes_only_where_its_message_came_from(qq, api):
    private, public, added = qq.say(1, "一"), qq.say(1, "二", GROUP), qq.befriend(2)
    assert [api.send(2, private), api.send(GROUP, private), api.send(1, public)] == [40034024] * 3
    assert [api.send(1, event_id=added["id"]), api.send(2, event_id=added["id"])] == [40034025, 0]


def test_pushes_have_quotas_by_the_minute_which_replies_do_not_use(qq, api):
    assert [api.send(1) for _ in range(21)] == [0] * 20 + [40034100]
    assert api.send(1, qq.say(1, "一")) == 0
    qq.clock.pass_seconds(59)
    assert [api.send(2) for _ in range(11)] == [0] * 10 + [40034100]
    qq.clock.pass_seconds(1)
    assert api.send(1) == 0


def test_a_reader_gets_a_thousand_pushes_a_day(qq, api):
    qq.befriend(1)
    for _ in range(999):
        qq.rules.count(qq.rules.read(True, 1, {"content": "早"}, qq.time()))
    qq.clock.pass_seconds(86399)
    assert [api.send(1), api.send(1), api.send(2)] == [0, 40034100, 0]
    qq.clock.pass_seconds(1)
    assert api.send(1) == 0


def test_a_switch_stops_pushes_and_not_replies(qq, api):
    qq.switch_pushes(False, 1)
    qq.switch_pushes(False, 1, GROUP)
    assert [api.send(1), api.send(GROUP), api.send(2)] == [40054013, 40034105, 0]
    qq.switch_pushes(True, 1)
    assert api.send(1) == 0
    qq.rules.pushes_allowed = False
    assert [api.send(1), api.send(1, qq.say(1, "一")), api.send(GROUP, qq.say(1, "二", GROUP))] == [40034105, 0, 0]


def test_strangers_and_groups_that_are_muted_or_left_get_nothing(qq, api):
    said = qq.say(3, "一", GROUP)
    qq.rules.muted.add(GROUP)
    assert [api.send(3), api.send(GROUP, said)] == [40054004, 40054002]
    qq.invite(1, GROUP, joined=False)
    assert api.send(GROUP, said) == 40054003
    assert qq.arrived == []


def test_what_a_message_may_hold(qq, api):
    qq.rules.forbidden_words.add("毒药")
    qq.rules.urls_allowed = False
    contents = ["字" * 5000, "字" * 5001, "一瓶毒药", "见 http://127.0.0.1/a", " "]
    assert [api.send(1, content=content) for content in contents] == [0, 40054007, 40034006, 40054010, 50006]
    assert api.send(1, msg_type=2, markdown={"content": "两样都有"}) == 22006


def test_markdown_is_shown_without_its_escapes_and_plain_text_as_it_is(qq, api):
    source = r"1\. \*甲\* &lt;@乙&gt; \&amp;"
    assert [api.markdown(1, source), api.send(1, content=source), api.send(1, content="<@乙>")] == [0, 0, 0]
    assert qq.heard(1) == ["1. *甲* <@乙> &amp;", source, "<@乙>"]
    assert [message.kinds for message in qq.arrived] == [("markdown",), ("text",), ("text", "tag")]


def test_a_keyboard_has_five_rows_of_five_short_labels(qq, api):
    assert api.markdown(1, rows=[[button("字" * 10, ".待办")] * 5] * 5) == 0
    assert [(one.label, one.data) for one in qq.arrived[0].buttons] == [("字" * 10, ".待办")] * 25
    assert qq.press(1, qq.arrived[0], 24)["d"]["content"] == ".待办"
    keyboards = [[[button()]] * 6, [[button()] * 6], [[button("字" * 11)]]]
    assert [api.markdown(1, rows=rows) for rows in keyboards] == [40034029, 40034029, 305007]
    qq.rules.keyboards_allowed = False
    assert [api.markdown(1, rows=[[button()]]), api.markdown(1)] == [304037, 0]
    qq.rules.markdown_allowed = False
    assert api.markdown(1) == 40034127


def test_a_picture_is_uploaded_for_one_kind_of_chat_and_for_a_while(qq, api):
    uploaded = api.upload(1)
    picture = {"msg_type": 7, "media": {"file_info": uploaded["file_info"]}}
    assert [api.send(1, **picture), api.send(GROUP, **picture)] == [0, 304080]
    assert qq.arrived[0].pictures == (PNG,)
    qq.clock.pass_seconds(uploaded["ttl"])
    assert api.send(1, **picture) == 304080
    refused = [api.upload(1, b"words"), api.upload(1, PNG + bytes(5 * 2**20)), api.upload(1, file_name="")]
    assert [answer["code"] for answer in refused] == [850019, 850031, 12002]


def test_an_attachment_is_served(qq, api):
    (described,) = qq.say(1, "", attachments=[qq.attachment("a.txt", b"abc")])["d"]["attachments"]
    assert api.http.get(described["url"]).content == b"abc"


@pytest.mark.parametrize("fate", ["500, arrived", "500, lost", "cut, arrived", "cut, lost"])
def test_a_reply_whose_answer_is_lost_can_be_tried_again_without_doubling(qq, api, fate):
    said = qq.say(1, "一")
    qq.fate = lambda message: fate
    with pytest.raises(httpx.HTTPStatusError if fate.startswith("500") else httpx.TransportError):
        api.post(1, "messages", {"content": "你好", "msg_id": said["d"]["id"]}).raise_for_status()
    qq.fate = lambda message: "ok"
    assert api.send(1, said) == (40054005 if fate.endswith("arrived") else 0)
    assert qq.heard(1) == ["你好"]


def test_a_banned_bot_gets_no_token_and_its_old_one_is_useless(qq, api):
    headers = {"Authorization": f"QQBot {api.token().json()['access_token']}"}
    qq.ban()
    assert (api.token().json()["code"], api.http.get("/gateway/bot", headers=headers).json()["code"]) == (100007, 11265)


def test_a_call_that_does_not_get_through_uses_nothing_up(qq, api):
    said = qq.say(1, "一")
    qq.gets_through = lambda path: not path.endswith("/messages")
    assert api.post(1, "messages", {"content": "你好", "msg_id": said["d"]["id"]}).status_code == 502
    qq.gets_through = lambda path: True
    assert (api.send(1, said), qq.heard(1)) == (0, ["你好"])


def test_a_caller_who_dies_in_mid_request_has_made_no_call(qq, api):
    token = api.token().json()["access_token"]
    head = f"POST /v2/users/{qq.openid(1)}/messages HTTP/1.1\r\nHost: qq\r\nAuthorization: QQBot {token}\r\n"
    with socket.create_connection(("127.0.0.1", api.http.base_url.port)) as caller:
        caller.sendall(f"{head}Content-Length: 99\r\nExpect: 100-continue\r\n\r\n".encode())
        assert caller.recv(99).startswith(b"HTTP/1.1 100")
    assert (api.send(1), qq.refused) == (0, [])
