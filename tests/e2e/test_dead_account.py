"""An account that is dead while its socket lives."""

import time

import pytest

from tests.support.chat import shanghai
from tests.support.napcat import ACCOUNT, OK, UNSUPPORTED, NapCat
from tests.support.process import eventually
from tests.support.qq_table import Table, closes_per_day, recorded
from tests.support.said import Like, says

MIDNIGHT = shanghai("2027-01-04 24:00").timestamp()
DAY_TWO = "2027-01-06 24:00"


def becomes(bot, state):
    eventually(lambda: bot.states() == [state], state)


def stays_open(bot, moment):
    bot.set_clock(moment)
    bot.sweep()
    assert closes_per_day(bot) == []


def order_is_in_time(qq, table, deadline):
    receipt = qq.ask(table.players[0], ".行动 码头 部署", expecting=Like("grail.receipt"))
    assert recorded(receipt, day=1, deadline=deadline)


def notes_to_self(qq):
    return [call for call in qq.called("send_private_msg") if call["user_id"] == ACCOUNT]


@pytest.fixture
def table(bot, qq):
    """Half past ten, and the reminders are out."""
    table = Table(qq).start_grail()
    bot.pass_time("2027-01-04 22:30")
    return table


def test_a_message_that_arrives_just_after_a_kick_is_recorded_and_overrules_nothing(bot, qq, table):
    qq.kick_offline()
    qq.say(table.players[0], ".行动 码头 部署 迟到的", late=True)
    eventually(lambda: "迟到的" in table.game.document)
    assert bot.states() == ["logged out"]
    for moment in ("2027-01-05 00:01", "2027-01-05 09:00"):
        qq.heartbeat()
        stays_open(bot, moment)
    qq.revive()
    qq.expect(table.players[0], "迟到的")
    qq.expect(table.group, Like("grail.outage", deadline="2027-01-05 11:00"))


@pytest.mark.parametrize("word", ["bot_offline", "heartbeat"])
def test_a_late_message_does_not_carry_a_kick_over_midnight(bot, qq, table, word):
    bot.set_clock(MIDNIGHT - 10)
    qq.state = "kicked"
    qq.kick_offline() if word == "bot_offline" else qq.heartbeat()
    becomes(bot, "logged out")
    bot.set_clock(MIDNIGHT - 0.5)
    qq.say(9, "晚安", group=table.group, late=True)
    stays_open(bot, MIDNIGHT + 1)


def test_a_status_that_was_asked_for_before_a_logout_does_not_undo_it(bot, qq, table):
    def overtaken(params):
        qq.actions["get_status"] = lambda params: OK | {"data": {"online": False}}
        qq.state = "kicked"
        qq.heartbeat()
        return OK | {"data": {"online": True}}

    qq.actions["get_status"] = overtaken
    stays_open(bot, MIDNIGHT)
    assert bot.states() == ["logged out"] and "已恢复" not in bot.log


def test_an_overrule_lasts_only_while_messages_keep_coming(bot, qq, table):
    qq.heartbeat(online=False)
    qq.flush()
    assert bot.states() == ["connected"]
    stays_open(bot, "2027-01-05 09:00")
    assert bot.states() == ["logged out"]
    order_is_in_time(qq, table, "2027-01-05 11:00")


def test_a_wrong_flag_stops_no_game_whose_people_keep_writing(bot, qq, table):
    bot.set_clock("2027-01-04 23:29")
    qq.flush()
    for minutes in range(-30, 1, 6):
        bot.set_clock(MIDNIGHT + 60 * minutes + 5)
        qq.heartbeat(online=False)
        qq.flush()
    qq.expect(table.group, DAY_TWO)


def test_a_kick_is_obeyed_after_an_overrule(bot, qq, table):
    qq.heartbeat(online=False)
    qq.flush()
    qq.kick_offline()
    becomes(bot, "logged out")
    stays_open(bot, "2027-01-05 00:01")


def test_a_heartbeat_that_takes_no_notice_of_a_kick_is_tested(bot, qq, table):
    qq.kick_offline()
    qq.actions["get_stranger_info"] = lambda params: OK
    qq.hang()
    qq.heartbeat()
    becomes(bot, "not sending")
    stays_open(bot, "2027-01-05 00:01")


def test_a_new_login_is_noticed_without_heartbeats(bot, qq, table):
    qq.kick_offline()
    becomes(bot, "logged out")
    stays_open(bot, "2027-01-05 08:59")
    qq.state = "alive"
    bot.set_clock("2027-01-05 09:00")
    qq.expect(table.group, Like("grail.outage", deadline="2027-01-05 11:00"))


def test_failures_to_several_readers_are_an_outage_in_which_mail_keeps_its_tries(bot, qq):
    table = Table(qq).start_grail()
    qq.fate = lambda message: "timeout, lost"
    bot.set_clock("2027-01-04 21:00")
    becomes(bot, "not sending")
    for moment in ("2027-01-04 21:05", "2027-01-04 21:30", "2027-01-04 22:00", "2027-01-04 22:30", "2027-01-04 22:59"):
        qq.heartbeat()
        stays_open(bot, moment)
    assert bot.sql("SELECT DISTINCT status FROM outbox") == [("pending",)]
    qq.fate = lambda message: "ok"
    bot.set_clock("2027-01-04 23:00")
    qq.expect(table.players[1], Like("grail.outage"))
    bot.settle()
    assert not bot.sql("SELECT 1 FROM outbox") and bot.states() == ["connected"]


def test_a_hung_account_with_nothing_to_send_closes_no_day_and_is_dated_from_its_last_sign(bot, qq, table):
    qq.hang()
    stays_open(bot, "2027-01-05 00:00")
    becomes(bot, "not sending")
    qq.state = "alive"
    bot.set_clock("2027-01-05 09:00")
    qq.expect(table.group, Like("grail.outage", deadline="2027-01-05 11:00"))


def test_an_unanswered_send_holds_the_close_until_its_fate_is_known(bot, qq):
    Table(qq).start_grail()
    bot.inject("import plugins.onebot.connection as connection; connection.CALL_TIMEOUT = 2")
    qq.fate = lambda message: "no answer"
    sent = len(qq.called("send_group_msg"))
    bot.set_clock("2027-01-04 21:00")
    eventually(lambda: len(qq.called("send_group_msg")) > sent)
    bot.set_clock("2027-01-05 00:01")
    becomes(bot, "not sending")
    assert closes_per_day(bot) == []


def test_no_question_lapses_on_a_hung_account(bot, qq):
    table = Table(qq).start_grail(回应时限="2小时")
    qq.say(table.gm, ".gm 改 林秋的从者 生命 9000\n.gm 改 沈夜的从者 生命 9000\n.gm 开战 林秋 沈夜")
    qq.expect(table.players[0], Like("grail.declare.question", round=1))
    bot.settle()
    asked = {prompt.key for prompt in table.game.state.prompts}
    qq.hang()
    bot.set_clock("2027-01-04 15:00")
    becomes(bot, "not sending")
    qq.state = "alive"
    assert says(qq.ask(table.players[0], "1"), "core.chosen")
    assert set() < {prompt.key for prompt in table.game.state.prompts} < asked


def test_the_gm_hears_of_a_day_that_closed_while_only_look_ups_worked(bot, qq, table):
    qq.fate = lambda message: "timeout, lost"
    bot.set_clock("2027-01-05 00:00")
    becomes(bot, "not sending")
    qq.fate = lambda message: "ok"
    bot.set_clock("2027-01-05 09:00")
    qq.expect(table.gm, Like("outage.closed_unheard", day=1))
    qq.expect(table.players[0], DAY_TWO)


@pytest.mark.parametrize("notes", ["ok", "refused"])
@pytest.mark.parametrize("fate", ["refused", "timeout, lost"])
def test_two_blocked_readers_freeze_nothing(bot, qq, fate, notes):
    table = Table(qq).start_grail()
    bot.pass_time("2027-01-04 20:00")
    qq.fate = lambda message: {ACCOUNT: notes, table.group: "ok", table.gm: "ok"}.get(message.chat, fate)
    bot.pass_time("2027-01-04 21:00")
    while bot.sql("SELECT 1 FROM outbox WHERE status = 'pending'"):
        bot.pass_time(bot.next_timer() + 1)
    bot.set_clock("2027-01-04 24:00")
    qq.expect(table.group, DAY_TWO)
    assert len(notes_to_self(qq)) <= 1


@pytest.mark.parametrize("answer", ["as usual", UNSUPPORTED])
def test_a_quiet_account_closes_on_time_and_sends_nothing_extra(bot, answer):
    qq = NapCat(bot)
    if answer != "as usual":
        qq.actions["get_status"] = qq.actions["get_stranger_info"] = lambda params: answer
    with qq:
        table = Table(qq).start_grail()
        bot.pass_time("2027-01-04 22:30")
        bot.set_clock(MIDNIGHT)
        qq.expect(table.group, DAY_TWO)
    assert bot.now.timestamp() < MIDNIGHT + 30 and not notes_to_self(qq)


def test_an_implementation_that_never_answers_a_question_is_soon_asked_none(bot):
    bot.inject("import plugins.onebot.connection as connection; connection.QUESTION_TIMEOUT = 0.3")
    qq = NapCat(bot)
    del qq.actions["get_status"], qq.actions["get_stranger_info"]
    with qq:
        table = Table(qq).start_grail()
        bot.pass_time("2027-01-04 22:30")
        bot.set_clock(MIDNIGHT)
        qq.expect(table.group, DAY_TWO)
    assert len(qq.called("get_status")) == len(qq.called("get_stranger_info")) == 1


@pytest.mark.parametrize("status", ["at once", "slowly", "never"])
def test_an_account_that_connects_logged_out_closes_nothing(bot, qq, table, status):
    """Its deadline would not move on its return, so only the wait for its status keeps the day open."""
    qq.ask(table.gm, ".gm 房规 掉线顺延 关")
    bot.pass_time(MIDNIGHT - 60)
    qq.disconnect()
    becomes(bot, "disconnected")
    bot.set_clock(MIDNIGHT + 60)
    qq.state, usual = "kicked", qq.actions["get_status"]
    qq.actions["get_stranger_info"] = lambda params: OK
    if status == "slowly":
        qq.actions["get_status"] = lambda params: time.sleep(2) or usual(params)
    elif status == "never":
        qq.actions["get_status"] = lambda params: UNSUPPORTED
    qq.connect()
    if status == "never":
        becomes(bot, "connecting")
        bot.sweep()
        qq.heartbeat()
    becomes(bot, "logged out")
    stays_open(bot, MIDNIGHT + 120)
    qq.revive()
    qq.expect(table.group, DAY_TWO)
