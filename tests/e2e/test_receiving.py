"""What OneBot 11 implementations really send. One process serves all of these tests."""

import hmac
import json
from itertools import count
from unittest.mock import ANY

import pytest
from websockets.exceptions import InvalidStatus

from bot.server.checkup import RETRY_EVERY
from tests.support.databases import KINDS, empty_database
from tests.support.napcat import ACCOUNT, NapCat, at, message_event, quote, text
from tests.support.process import TOKEN, Bot, eventually
from tests.support.qq_table import totals
from tests.support.said import Like, says

SUPERUSER = 77
_numbers = count(20001)


@pytest.fixture(scope="module", params=KINDS)
def qq(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("receiving")
    with (
        empty_database(request.param, folder) as url,
        Bot(folder, url, SUPERUSERS=f"76，{SUPERUSER}") as bot,
        NapCat(bot) as client,
    ):
        yield client


@pytest.fixture
def user():
    return next(_numbers)


@pytest.fixture
def group():
    return next(_numbers)


def test_a_wrong_token_is_turned_away(qq):
    for token in ("wrong", ""):
        with pytest.raises(InvalidStatus, match="403"):
            NapCat(qq.bot, 10001, token).connect_once()


@pytest.mark.parametrize("path", ["v11/", "v11/http", "v11/http/", "v12/", "v12/http", "v12/http/"])
def test_no_event_can_be_posted_even_with_the_credentials(qq, user, path):
    body = json.dumps(message_event(ACCOUNT, user, [text(".r 1d1")], None, 1, 1)).encode()
    secret = (qq.bot.home / "secret.txt").read_text().strip().encode()
    signed = {"Authorization": f"Bearer {TOKEN}", "X-Signature": "sha1=" + hmac.new(secret, body, "sha1").hexdigest()}
    for credentials in ({}, signed):
        headers = {"X-Self-ID": str(ACCOUNT), "X-Impl": "test"} | credentials
        assert qq.bot.http.post(f"/onebot/{path}", content=body, headers=headers).status_code == 403
    qq.flush()
    assert qq.heard(user) == []


def test_a_temporary_session_is_answered_in_private(qq, user, group):
    qq.say(user, ".r 1d1+6", group_id=group, sub_type="group")
    assert totals(qq.expect(user)) == [7]
    assert qq.heard(group) == []
    assert all("group_id" not in params for params in qq.called("send_private_msg"))


def test_quick_messages_keep_their_order_though_every_other_one_quotes(qq, user):
    for number in range(1, 101):
        qq.say(user, [quote(), text(f".r 1d1+{number}")] if number % 2 else f".r 1d1+{number}")
    eventually(lambda: len(qq.heard(user)) >= 100)
    assert totals(*qq.heard(user)) == list(range(2, 102))
    assert qq.called("get_msg") == []


def test_an_event_pushed_again_counts_once_but_a_colliding_id_is_another_message(qq, user):
    event = qq.say(user, ".r 1d1+1")
    qq.push(**event)
    qq.push(**event | {"time": event["time"] * 1000 + 123})
    qq.say(user, ".r 1d1+2", message_id=event["message_id"], time=event["time"])
    qq.push(**event | {"time": event["time"] + 60})
    qq.push(**event | {"user_id": user + 10**6})
    qq.ask(user, ".r 1d1+8", expecting=Like("dice.result", rolls=[[ANY, 9]]))
    assert [totals(message) for message in qq.heard(user)] == [[2], [3], [2], [9]]
    assert totals(qq.expect(user + 10**6)) == [2]


@pytest.mark.parametrize(
    "message",
    [
        [at(ACCOUNT), text(" .r 1d1+4")],
        [text(" "), at(ACCOUNT), text("\u2005。r 1d1+4")],
        [quote(), at(ACCOUNT), text(" "), at(ACCOUNT), text(" .r 1d1+4")],
        [quote(), at(5), text(" "), at(ACCOUNT), text(" .r 1d1+4")],
        f"[CQ:reply,id=-5][CQ:at,qq={ACCOUNT},name=子时] .r 1d1+4",
    ],
)
def test_a_leading_mention_is_read_from_the_original_segments(qq, user, group, message):
    assert totals(qq.ask(user, "", message=message)) == [5]
    assert totals(qq.ask(user, "", group, message=message)) == [5]


def test_chatter_and_what_is_meant_for_others_get_no_answer(qq, user, group):
    for message in (
        [text("今晚吃什么")],
        [text(".r 1d1 "), at(ACCOUNT)],
        [quote(), text(".r 1d1")],
        [at(5), text(".帮助")],
    ):
        qq.say(user, message, group)
    qq.say(ACCOUNT, ".帮助", group)
    qq.say(user, ".帮助", group, anonymous={"id": 1, "name": "匿名"})
    qq.say(user, ".帮助", group, post_type="message_sent")
    qq.flush()
    assert qq.heard(group) == qq.heard(user) == []


def test_chatter_never_reaches_the_database(qq, user, group):
    qq.bot.inject(
        "from sqlalchemy import event; from bot.store.statements import Prepared; statements, own = [], Prepared.run; "
        "event.listen(runtime().host.engine, 'before_cursor_execute', lambda *call: statements.append(call[3])); "
        "Prepared.run = lambda *call, **values: statements.append(values) or own(*call, **values)"
    )
    for words in ("今晚吃什么", "。。。", ".jrrp", "/今日运势"):
        qq.say(user, words, group)
    qq.flush()
    seen = qq.bot.inject("print(ascii(statements))")
    assert "'qq:999'" in seen and f"'qq:{user}'" not in seen and f"'qq:{group}'" not in seen


def test_a_cq_code_that_a_user_types_comes_back_as_text(qq, user):
    assert "[CQ:at,qq=all]" in qq.ask(user, ".r 1d1 [CQ:at,qq=all]")
    assert "[CQ:at,qq=all]" in qq.ask(user, "", message=".r 1d1 &#91;CQ:at,qq=all&#93;")
    assert {message.kinds for message in qq.arrived if message.chat == user} == {("text",)}


def test_malformed_events_cost_neither_the_connection_nor_the_next_message(qq, user):
    for broken in ({"message": None}, {"message": [{"type": "text"}]}, {"time": "悄悄话"}, {"sender": 5}):
        qq.say(user, ".r 1d1", **broken)
    qq.push(post_type="notice", notice_type="group_ban")
    qq.push(echo=["no such call"])
    assert "a\ufffdb\ufffd" in qq.ask(user, ".r 1d1 a\0b\ud83d")
    assert "悄悄话" not in qq.bot.log


def test_an_oversized_message_is_refused_once_and_whole(qq, user):
    assert says(qq.ask(user, ".r 1d1 " + "长" * 1_000_000), "core.too_long", most=5000)
    assert says(qq.ask(user, ".r 1d1\n" * 31), "host.too_many_commands", most=30)
    assert totals(qq.ask(user, ".r 1d1\n" * 30)) == [1] * 30
    assert len(qq.heard(user)) == 3


def test_friend_requests_are_accepted_from_the_members_of_a_group_with_a_game(qq, user, group):
    player, bystander, stranger = user + 10**6, user + 2 * 10**6, user + 3 * 10**6
    qq.ask(user, ".开团 圣杯", group)
    qq.ask(player, ".报名", group)
    qq.group_members[group] = {user, player, bystander}
    for asker in (stranger, player, bystander):
        qq.push(post_type="request", request_type="friend", user_id=asker, flag=f"f{asker}", comment="")
    eventually(lambda: all(f"{asker} 的好友申请" in qq.bot.log for asker in (stranger, player, bystander)))
    assert {(call["flag"], call["approve"]) for call in qq.called("set_friend_add_request")} == {
        (f"f{player}", True),
        (f"f{bystander}", True),
    }


def test_only_a_superuser_can_invite_the_bot_into_a_group(qq, user, group):
    for host in (user, SUPERUSER):
        qq.push(
            post_type="request", request_type="group", sub_type="invite", user_id=host, group_id=group, flag=f"{host}"
        )
    # Someone asking to join a group that the bot administers.
    qq.push(post_type="request", request_type="group", sub_type="add", user_id=SUPERUSER, group_id=group, flag="add")
    qq.flush()
    assert qq.called("set_group_add_request") == [{"flag": "77", "sub_type": "invite", "approve": True}]


def test_a_player_who_recalls_a_message_is_told_once_that_it_stands(qq, user, group):
    qq.ask(user, ".开团 圣杯", group)
    for recaller in (user + 10**6, user):
        qq.push(**qq.push(post_type="notice", notice_type="friend_recall", user_id=recaller, message_id=5))
    qq.ask(user, ".r 1d1", expecting=Like("dice.result"))
    assert [says(message, "host.recall_keeps_order") for message in qq.heard(user)] == [True, False]
    assert qq.heard(user + 10**6) == []


def test_an_account_that_says_it_is_offline_is_believed_until_a_message_shows_otherwise(qq, user):
    qq.flush()
    qq.bot.set_clock(qq.bot.now.timestamp() + RETRY_EVERY)
    qq.heartbeat(online=False)
    # It is questioned meanwhile.
    qq.bot.sweep()
    assert qq.bot.health()["accounts"] == 0
    qq.heartbeat(online=True)
    eventually(lambda: qq.bot.health()["accounts"] == 1)
    qq.heartbeat(online=False)
    assert totals(qq.ask(user, ".r 1d1")) == [1]
    qq.heartbeat(online=False)
    qq.flush()
    assert qq.bot.health()["accounts"] == 1
    qq.heartbeat(online=True)


def test_the_log_holds_no_message_and_no_token(qq, user):
    qq.ask(user, ".r 1d1 在三号仓库")
    qq.bot.http.get("/no-such-page?token=三号仓库")
    for log in (qq.bot.log, (qq.bot.home / "logs" / "zishi.log").read_text("utf-8")):
        assert f"账号 {ACCOUNT} 已连接" in log
        assert "三号仓库" not in log and TOKEN not in log and "no-such-page" not in log
    assert TOKEN not in qq.bot.banner
