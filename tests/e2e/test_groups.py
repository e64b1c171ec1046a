"""Mutes, removals and departures."""

import pytest

from tests.support.napcat import ACCOUNT, UNSUPPORTED, at, text
from tests.support.process import Bot, eventually
from tests.support.qq_table import Table
from tests.support.said import Like, said
from tests.support.social import SocialNapCat

MIDNIGHT, DAY_TWO = "2027-01-04 24:00", "2027-01-06 24:00"
WEEK = 7 * 86400
# How each silence begins and ends, and what the GM is told.
SILENCES = {
    "all": (lambda qq, group: qq.mute_all(group), lambda qq, group: qq.mute_all(group, False), "groups.all_muted"),
    "own": (lambda qq, group: qq.mute(group, WEEK), lambda qq, group: qq.mute(group, 0), "delivery.muted"),
    "removed": (SocialNapCat.remove_from, SocialNapCat.add_to, "groups.removed"),
}


@pytest.fixture
def qq(bot):
    with SocialNapCat(bot) as client:
        yield client


@pytest.fixture
def table(qq):
    return Table(qq).start_grail()


def told(table, key):
    return said("\n".join(table.qq.heard(table.gm)), key)


def close_the_day(table):
    table.qq.bot.set_clock(MIDNIGHT)
    table.qq.expect(table.players[0], DAY_TWO)
    table.qq.flush()


def hang_up(qq):
    qq.disconnect()
    eventually(lambda: qq.bot.health()["accounts"] == 0)


@pytest.mark.parametrize("kind", SILENCES)
def test_a_report_is_held_across_a_restart_and_sent_when_the_silence_ends(bot, qq, table, kind):
    begin, end, key = SILENCES[kind]
    begin(qq, table.group)
    qq.expect(table.gm, Like(key))
    tried = len(qq.called("send_group_msg"))
    close_the_day(table)
    eventually(lambda: not bot.sql("SELECT 1 FROM outbox WHERE private"))
    bot.kill()
    asked = len(qq.called("get_group_member_info"))
    bot.start()
    qq.connect()
    eventually(lambda: len(qq.called("get_group_member_info")) > asked)
    qq.flush()
    assert len(qq.called("send_group_msg")) == tried
    end(qq, table.group)
    qq.expect(table.group, DAY_TWO)
    assert len(told(table, key)) == 1
    eventually(lambda: not bot.sql("SELECT 1 FROM silences"))


@pytest.mark.parametrize(("kind", "how"), [("all", "llbot"), ("all", "unable"), ("own", ""), ("removed", "")])
def test_an_end_that_was_missed_is_found_on_connecting(qq, table, kind, how):
    begin, end, key = SILENCES[kind]
    qq.llbot = how == "llbot"
    if how == "unable":
        qq.actions["get_group_info"] = lambda params: UNSUPPORTED
    begin(qq, table.group)
    qq.expect(table.gm, Like(key))
    close_the_day(table)
    hang_up(qq)
    end(qq, table.group)
    qq.connect().expect(table.group, DAY_TWO)


@pytest.mark.parametrize("kind", SILENCES)
def test_a_beginning_that_was_missed_costs_one_try(qq, table, kind):
    begin, end, key = SILENCES[kind]
    qq.bot.pass_time("2027-01-04 23:50")
    hang_up(qq)
    begin(qq, table.group)
    tried = len(qq.called("send_group_msg"))
    qq.connect().flush()
    close_the_day(table)
    qq.expect(table.gm, Like(key))
    qq.bot.set_clock("2027-01-05 01:00")
    qq.flush()
    assert len(qq.called("send_group_msg")) == tried + 1
    end(qq, table.group)
    qq.expect(table.group, DAY_TWO)


def test_a_member_who_speaks_gives_the_report_a_try_which_costs_it_nothing(qq, table):
    qq.actions["get_group_info"] = lambda params: UNSUPPORTED
    qq.mute_all(table.group)
    close_the_day(table)
    # Late messages, from before the mute. There are more of them than a message has retries.
    for _ in range(6):
        asked = len(qq.called("get_group_info"))
        qq.say(table.players[0], "晚安", table.group)
        eventually(lambda asked=asked: len(qq.called("get_group_info")) > asked)
    qq.all_muted.clear()
    qq.say(table.players[0], "早", table.group)
    qq.expect(table.group, DAY_TWO)


def test_an_admin_speaks_under_a_whole_group_mute(qq, table):
    qq.make_admin(table.group)
    qq.mute_all(table.group)
    close_the_day(table)
    qq.expect(table.group, DAY_TWO)
    assert not told(table, "groups.all_muted")


def test_a_nightly_mute_is_told_once_and_does_not_lift_the_bots_own(qq, table):
    for _ in range(3):
        qq.mute_all(table.group)
        qq.expect(table.gm, Like("groups.all_muted"))
        qq.mute_all(table.group, False)
    qq.mute(table.group, WEEK)
    qq.mute_all(table.group)
    qq.mute_all(table.group, False)
    tried = len(qq.called("send_group_msg"))
    close_the_day(table)
    assert len(qq.called("send_group_msg")) == tried and len(told(table, "groups.all_muted")) == 1


def test_the_gm_alone_hears_that_a_player_has_left_the_group(qq, table):
    qq.ask(5, ".旁观", table.group)
    since = len(qq.arrived)
    for user in (table.players[0], table.players[0], 5, 6):
        qq.leave(table.group, user)
    qq.expect(table.gm, Like("groups.left", name="林秋", gm=False))
    qq.flush()
    assert [message.chat for message in qq.arrived[since:] if message.chat != 999] == [table.gm]
    assert {one.user_id for one in qq.bot.members_of(table.game)} == {f"qq:{one}" for one in (table.gm, *table.players)}


def test_a_member_who_types_in_a_group_that_cannot_be_answered_is_answered_in_private(qq):
    table = Table(qq).open()
    qq.mute(table.group, WEEK)
    qq.say(6, ".进度", table.group)
    qq.say(5, ".报名", table.group)
    qq.expect(5, Like("groups.in_place_of_group"))
    qq.say(5, ".报名", table.group)
    qq.expect(5, Like("lobby.already_joined"))
    assert qq.heard(6) == []


@pytest.mark.parametrize("message", [[text(".bot off "), at(ACCOUNT)], f".bot off {str(ACCOUNT)[-4:]}"])
def test_the_bot_is_named_as_dice_bots_are_and_stays_off_after_a_restart(bot, qq, message):
    qq.ask(1, message, 9, expecting=Like("groups.switch", on=False), sender={"role": "admin"})
    bot.settle()
    bot.kill()
    bot.start()
    qq.connect().say(1, ".帮助", 9)
    qq.flush()
    assert len(qq.heard(9)) == 1


@pytest.mark.parametrize(("away", "answers"), [("[自动回复] 我在忙", 0), ("本人正在闭关", 2)])
def test_auto_replies_cost_no_command(tmp_path, away, answers):
    with Bot(tmp_path, ZISHI_RATE_LIMIT=5) as bot, SocialNapCat(bot) as qq:
        for _ in range(40):
            qq.say(1, away)
        qq.ask(1, ".r 1d1", expecting=Like("dice.result"))
        assert len(qq.heard(1)) == answers + 1
