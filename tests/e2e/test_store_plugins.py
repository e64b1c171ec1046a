"""Other people's plugins beside a running game: one from the store, and one that listens to everything."""

import json
import shutil
from itertools import count
from pathlib import Path

import pytest
from pylibob.event.notice import PrivateMessageDeleteEvent
from websockets.exceptions import InvalidStatus

from tests.support.bridge import Bridge
from tests.support.napcat import ACCOUNT, OK, NapCat, at, message_event, quote, text
from tests.support.process import TOKEN, Bot, eventually
from tests.support.qq_table import Table
from tests.support.said import says

GUESTS = Path(__file__).parent / "guests"
SUPERUSER, GROUP, GM, PLAYER, SPECTATOR = 77, 1000, 1001, 1002, 1009
# As Notepad saves it, with lines from another NoneBot project.
ENV = f"""\ufeff# 设置
ZISHI_PLUGINS=nonebot-plugin-status， listener.py
superusers={SUPERUSER}，{GM}, wechat:88
HOST=localhost
SERVER_STATUS_TEMPLATE="all is well"
LISTENER_GREETING=你好
DRIVER=~aiohttp
LOG_LEVEL=TRACE
ONEBOT_V11_ACCESS_TOKEN=stray
ONEBOT_V12_ACCESS_TOKEN=
ONEBOT_WS_URLS=not a list
ONEBOT_V12_USE_MSGPACK=true
APSCHEDULER_AUTOSTART=false
FASTAPI_OPENAPI_URL=/openapi.json
"""
_numbers = count(20001)


class Remembering(NapCat):
    """It answers `get_msg`."""

    stored = {}

    def _perform(self, action, params):
        if action == "get_msg":
            return OK | {"data": self.stored[params["message_id"]]}
        return super()._perform(action, params)


def with_guest(folder, name, **settings):
    shutil.copy(GUESTS / f"{name}.py", folder)
    # As under the `zishi` script, the working directory is not on the path.
    return Bot(folder, PYTHONSAFEPATH=1, **settings)


@pytest.fixture(scope="module")
def qq(tmp_path_factory):
    folder = tmp_path_factory.mktemp("guests")
    (folder / ".env").write_text(ENV, "utf-8")
    with with_guest(folder, "listener") as bot, Remembering(bot) as client:
        Table(client, GROUP).start_grail()
        client.ask(SPECTATOR, ".旁观", GROUP)
        yield client


@pytest.fixture(scope="module")
def bridge(qq):
    with Bridge(qq.bot) as running:
        eventually(lambda: qq.bot.health()["accounts"] == 2)
        yield running


@pytest.fixture
def user():
    return next(_numbers)


def notes(qq):
    return (qq.bot.folder / "heard.txt").read_text("utf-8")


def overheard(qq, client=None):
    """All that the listener has seen, once whatever was sent so far has had its turn."""
    # The first marker may be let past a sender whose messages are slow.
    for marker in (next(_numbers), next(_numbers)):
        (client or qq).say(str(marker) if client else marker, f"marker-{marker}")
        eventually(lambda marker=marker: f"marker-{marker}" in notes(qq), "the listener")
        qq.bot.wait_until("not runtime().jobs.worker.queue.has_commands")
    return notes(qq)


def events_of(qq, user, client=None):
    seen = [json.loads(line)[0] for line in overheard(qq, client).splitlines()]
    return [event for event in seen if isinstance(event, dict) and event.get("user_id") == user]


def test_a_store_plugin_answers_beside_a_running_game(qq):
    assert qq.ask(GM, "/status", GROUP, expecting="all is well")
    since = len(qq.arrived)
    qq.ask(SUPERUSER, "/状态")
    qq.flush()
    assert qq.heard(SUPERUSER, since) == ["all is well"]
    assert says(qq.ask(GM, "/status"), "host.unknown_command")
    assert says(qq.ask(PLAYER, ".行动 码头 侦察"), "grail.order", action="侦察")


def test_a_listener_sees_no_secret(qq):
    for member in (GM, PLAYER, SPECTATOR):
        qq.say(member, "机密 a mistyped order")
        qq.say(member, "机密 in a temporary session", group_id=GROUP, sub_type="group")
        qq.say(member, [{"type": "image", "data": {"file": "机密.png"}}])
        qq.push(post_type="notice", notice_type="friend_recall", user_id=member, message_id=1, tip="机密")
        qq.push(post_type="notice", notice_type="offline_file", user_id=member, group_id=GROUP, file={"name": "机密"})
        qq.push(
            post_type="notice", notice_type="notify", sub_type="poke", user_id=ACCOUNT, target_id=member, tip="机密"
        )
    receipt = qq.ask(PLAYER, ".行动 码头 部署 机密仓库", expecting="机密仓库")
    qq.say(PLAYER, ".行动 码头 部署 机密仓库", GROUP)
    for post_type in ("message_sent", "message"):
        qq.say(ACCOUNT, receipt, post_type=post_type, target_id=next(_numbers))
    qq.bot.pass_time("2027-01-04 24:00")
    assert qq.bot.game_in(GROUP).state.day == 2
    seen = overheard(qq)
    assert "机密" not in seen and "send_private_msg" not in seen and "林秋" not in seen


@pytest.mark.parametrize(("group", "resolved"), [(None, False), (GROUP, True)])
def test_only_a_quoted_group_message_is_looked_up(qq, user, group, resolved):
    qq.stored[user] = message_event(ACCOUNT, PLAYER, [text(f"quoted-{user}")], group, user, 1) | {"real_id": user}
    qq.say(user, [quote(user), text(f"quoting-{user}")], GROUP)
    eventually(lambda: f"quoting-{user}" in notes(qq))
    assert (f"quoted-{user}" in notes(qq)) == resolved


def test_membership_counts_in_order_of_arrival(qq, user):
    group = next(_numbers)
    qq.say(user, "before")
    qq.say(user, ".开团 圣杯", group)
    during = qq.say(user, "during")
    qq.say(user, ".散团 确认", group)
    qq.push(**during)
    qq.say(user, "after")
    assert [event["raw_message"] for event in events_of(qq, user)] == ["before", "after"]


def test_in_a_group_they_get_what_zishi_leaves(qq, user):
    for words in ("chatter", ".r 1d1", [at(ACCOUNT), text(".r 1d2")], ".进度", ".ra 侦查"):
        qq.say(user, words, GROUP)
    assert {event["raw_message"] for event in events_of(qq, user)} == {"chatter", ".r 1d1", ".ra 侦查"}


def test_in_private_an_outsiders_command_is_zishis_and_the_rest_theirs(qq, user):
    for words in (".r 1d1", "帮助", "hello\n.r 1d1", "长" * 5001, "hello", [{"type": "face", "data": {"id": "1"}}]):
        qq.say(user, words)
    assert [event["raw_message"] for event in events_of(qq, user)] == ["hello", ""]
    qq.flush()
    assert sum(says(words, "host.unknown_command") for words in qq.heard(user)) == 1


def test_notices_requests_and_meta_events_are_theirs(qq, user):
    qq.push(post_type="notice", notice_type="group_recall", user_id=user, group_id=GROUP, operator_id=GM, message_id=1)
    qq.push(post_type="notice", notice_type="friend_recall", user_id=user, message_id=1)
    qq.push(post_type="request", request_type="friend", user_id=user, comment="", flag="f")
    kinds = {event.get("notice_type") or event["request_type"] for event in events_of(qq, user)}
    assert kinds == {"group_recall", "friend_recall", "friend"} and "lifecycle" in notes(qq)


def test_nothing_private_is_passed_on_past_the_rate_limit(qq, user):
    limit = "runtime().rate_limit.per_minute = runtime()._sharing_limit.per_minute = {}".format
    qq.bot.inject(limit(1))
    for words in ("first", "second", [], []):
        qq.say(user, words)
    passed = [event["raw_message"] for event in events_of(qq, user)]
    qq.bot.inject(limit(0))
    assert passed == ["first", ""]


def test_nothing_private_is_passed_on_when_the_database_fails(qq, user):
    qq.bot.sql("ALTER TABLE offers RENAME TO mislaid")
    qq.say(user, [])
    answer = qq.ask(user, "hello")
    qq.bot.sql("ALTER TABLE mislaid RENAME TO offers")
    assert says(answer, "host.not_recorded") and events_of(qq, user) == []


def test_their_calls_are_answered_and_their_settings_read(qq, user):
    qq.ask(user, "/greet", expecting="sent as 1")
    assert qq.heard(user) == ["你好", "sent as 1"]


def test_an_answer_to_their_call_is_not_taken_for_ours(qq, user):
    # The last test's answer may still be on its way.
    qq.flush()
    echoes, perform = [], qq._socket.send
    qq._socket.send = lambda frame: (echoes.append(json.loads(frame).get("echo")), perform(frame))
    qq.ask(user, "/greet", expecting="sent as 1")
    qq.flush()
    eventually(lambda: len(list(filter(None, echoes))) >= 3)
    del qq._socket.send
    assert sum(echo.isdecimal() for echo in filter(None, echoes)) == 2


def test_the_log_holds_no_text_and_no_token(qq, user):
    qq.say(user, "/blab 闲话")
    qq.push(post_type="notice", notice_type="group_card", group_id=GROUP, card_new="闲话", time="never")
    eventually(lambda: "ValueError" in qq.bot.log and "Failed to parse" in qq.bot.log)
    assert "闲话" not in qq.bot.log and TOKEN not in qq.bot.log


def test_stray_settings_open_nothing(qq):
    for token in ("stray", ""):
        with pytest.raises(InvalidStatus, match="403"):
            NapCat(qq.bot, 10001, token).connect_once()
    assert qq.bot.http.get("/openapi.json").status_code == 404


def test_over_onebot_12_they_answer_and_see_no_secret(qq, bridge):
    bridge.ask("wxid_gm", ".开团 圣杯", "room")
    bridge.say("wxid_a", ".报名", "room")
    bridge.say("wxid_a", "机密")
    for person in ("wxid_a", "wxid_b"):
        bridge.emit(PrivateMessageDeleteEvent, user_id=person)
    bridge.say("wxid_a", "chatter", "room")
    assert [event["detail_type"] for event in events_of(qq, "wxid_a", bridge)] == ["group"]
    assert [event["detail_type"] for event in events_of(qq, "wxid_b", bridge)] == ["private_message_delete"]
    bridge.say("wxid_b", "/greet")
    bridge.expect("wxid_b", "sent as 1")
    bridge.blocked.add("wxid_c")
    bridge.say("wxid_c", "/greet")
    eventually(lambda: '["refused", "wxid_c"]' in notes(qq))


def test_a_superuser_is_one_on_their_own_platform_only(qq, bridge):
    bridge.say(str(SUPERUSER), "/status")
    qq.say(88, "/status")
    assert bridge.ask("88", "/status") == qq.ask(SUPERUSER, "/status") == "all is well"
    assert qq.heard(88) == [] and str(SUPERUSER) not in dict(bridge.arrived)


def test_a_plugin_that_hangs_holds_up_neither_start_nor_commands_nor_stop(tmp_path):
    with with_guest(tmp_path, "sluggard", ZISHI_PLUGINS="sluggard") as bot, NapCat(bot) as qq:
        qq.say(5, "hello")
        assert says(qq.ask(5, ".r 1d1"), "dice.result")
        bot.process.terminate()
        assert bot.wait() == 0 and "RuntimeError" in bot.log
