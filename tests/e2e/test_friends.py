"""Friend requests that are filtered, missed, mixed up or sent by strangers."""

import pytest

from plugins.onebot.friends import MOST_GROUPS_ASKED, MOST_STRANGERS_AN_HOUR
from tests.support.process import Bot, eventually
from tests.support.qq_table import Table
from tests.support.said import Like, said
from tests.support.social import SocialNapCat

SUPERUSER, GM, FIRST, SECOND = 77, 1001, 1002, 1003


@pytest.fixture
def qq(tmp_path, database_url):
    with Bot(tmp_path, database_url, SUPERUSERS=SUPERUSER) as bot:
        client = SocialNapCat(bot)
        client.friends = {GM}
        with client:
            yield client


def time_passes_until(qq, condition):
    def pass_one():
        qq.bot.set_clock(qq.bot.now.timestamp() + 6)
        qq.flush()
        return condition()

    return eventually(pass_one)


def named_in(qq, group):
    return [one["names"] for one in said("\n".join(qq.heard(group)), "groups.not_friends")]


def test_a_superuser_is_accepted_before_any_game_exists(qq):
    for user in (5, SUPERUSER):
        qq.request_friend(user)
    eventually(lambda: SUPERUSER in qq.friends and "5 的好友申请" in qq.bot.log)
    assert 5 not in qq.friends


def test_a_filtered_request_is_found_and_only_a_members_is_approved(qq):
    qq.friends.add(SECOND)
    for user in (5, FIRST):
        qq.request_friend(user, filtered=True)
    Table(qq).open()
    time_passes_until(qq, lambda: FIRST in qq.friends)
    assert qq.filtered == [5] and named_in(qq, 1000) == []

    lists = len(qq.called("get_friend_list"))
    time_passes_until(qq, lambda: len(qq.called("get_friend_list")) > lists)
    calls = len(qq.called("get_friend_list")), len(qq.called("get_doubt_friends_add_request"))
    qq.bot.set_clock(qq.bot.now.timestamp() + 3600)
    qq.bot.inject("import time; time.sleep(1.1)")
    qq.flush()
    assert calls == (len(qq.called("get_friend_list")), len(qq.called("get_doubt_friends_add_request")))


def test_of_two_requests_in_one_second_the_lost_one_is_asked_for_again_in_the_group(qq):
    table = Table(qq).open()
    for user in table.players:
        qq.request_friend(user, second=12345)
    time_passes_until(qq, lambda: named_in(qq, table.group))
    assert qq.friends == {GM, FIRST}

    lists = len(qq.called("get_friend_list"))
    time_passes_until(qq, lambda: len(qq.called("get_friend_list")) > lists)
    qq.request_friend(SECOND)
    eventually(lambda: SECOND in qq.friends)
    assert named_in(qq, table.group) == [[f"用户{SECOND}"]]


def test_a_one_way_friend_is_told_at_once_and_not_by_their_characters_name(qq):
    qq.friends.add(SECOND)
    table = Table(qq).open()
    qq.say(FIRST, ".建卡 林秋")
    assert "林秋" not in qq.expect(table.group, Like("groups.not_friends", names=[f"用户{FIRST}"]))


def test_after_the_start_the_group_is_not_told_whose_mail_fails(qq):
    qq.friends |= {FIRST, SECOND}
    table = Table(qq).start_grail()
    qq.friends.remove(FIRST)
    qq.say(FIRST, ".角色")
    eventually(lambda: qq.called("get_doubt_friends_add_request"))
    qq.flush()
    assert named_in(qq, table.group) == []


def test_strangers_cost_a_bounded_number_of_look_ups_and_one_who_signs_up_is_then_accepted(qq):
    for group in range(10, 16):
        qq.ask(GM, ".开团 圣杯", group)
    strangers = range(5000, 5040)
    for user in (*strangers, *strangers):
        qq.request_friend(user)
    eventually(lambda: qq.bot.log.count("的好友申请") == 2 * len(strangers))
    assert len(qq.called("get_group_member_info")) == MOST_GROUPS_ASKED * MOST_STRANGERS_AN_HOUR
    assert qq.friends == {GM}
    qq.ask(strangers[-1], ".报名", 10)
    time_passes_until(qq, lambda: strangers[-1] in qq.friends)
