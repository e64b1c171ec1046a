"""The wall clock is set while the bot runs."""

from tests.support.napcat import ACCOUNT
from tests.support.process import eventually
from tests.support.qq_table import Table, closes_per_day, recorded
from tests.support.said import Like, says


def set_back(bot, seconds):
    noticed = bot.log.count("往回调")
    bot.set_clock(bot.now.timestamp() - seconds)
    eventually(lambda: bot.log.count("往回调") > noticed)


def test_the_sweep_goes_on_after_the_clock_is_set_back_and_no_day_closes_twice(bot, qq):
    table = Table(qq).start_grail()
    bot.pass_time("2027-01-05 00:30")
    bot.set_clock("2027-01-04 23:30")
    bot.sweep()
    assert recorded(qq.ask(table.players[0], ".行动 码头 部署"), day=2)
    bot.pass_time("2027-01-05 00:01")
    assert closes_per_day(bot) == [1]


def test_a_clock_that_jumps_years_ahead_does_not_stop_the_event_loop(bot, qq):
    bot.set_clock("2047-01-04 10:00")
    qq.flush()
    bot.sweep()


def test_a_retry_and_a_mute_last_no_longer_for_a_clock_set_back(bot, qq):
    table = Table(qq).start_grail()
    player = table.players[0]
    qq.push(post_type="notice", notice_type="group_ban", sub_type="ban", group_id=table.group, user_id=ACCOUNT,
            duration=600)  # fmt: skip
    qq.fate = lambda message: "timeout, lost" if message.chat == player else "ok"
    qq.ask(table.gm, ".gm 公告 明晚休息")
    qq.say(player, ".r 1d1")
    eventually(lambda: bot.sql("SELECT 1 FROM outbox WHERE attempts > 0"))
    qq.fate = lambda message: "ok"
    set_back(bot, 7200)
    bot.set_clock(bot.now.timestamp() + 601)
    qq.expect(player, Like("dice.result"))
    qq.expect(table.group, "明晚休息")


def test_an_outage_is_none_the_shorter_for_a_clock_set_back_during_it(bot, qq):
    table = Table(qq).start_grail()
    bot.pass_time("2027-01-04 23:30")
    qq.kick_offline()
    eventually(lambda: bot.states() == ["logged out"])
    bot.set_clock("2027-01-05 00:32")
    bot.sweep()
    set_back(bot, 3600)
    qq.revive()
    qq.expect(table.group, Like("grail.outage"))


def test_a_question_can_be_answered_after_the_clock_is_set_back(bot, qq):
    table = Table(qq).start_grail(回应时限="自动")
    qq.say(table.gm, ".gm 改 林秋的从者 生命 9000\n.gm 改 沈夜的从者 生命 9000\n.gm 开战 林秋 沈夜")
    qq.expect(table.players[0], Like("grail.declare.question", round=1))
    bot.settle()
    set_back(bot, 1800)
    assert says(qq.ask(table.players[0], "1"), "core.chosen")


def test_messages_do_not_seem_held_up_for_ever_after_the_clock_is_set_forward(bot, qq):
    table = Table(qq).start_grail(回应时限="自动")
    bot.inject("from bot.server import lag; lag._LONGEST_JAM = 0")
    bot.set_clock(bot.now.timestamp() + 1800)

    def by_qqs_clock():
        return int(bot.now.timestamp()) - 1800

    qq.say(
        table.gm, ".gm 改 林秋的从者 生命 9000\n.gm 改 沈夜的从者 生命 9000\n.gm 开战 林秋 沈夜", time=by_qqs_clock()
    )
    qq.expect(table.players[0], Like("grail.declare.question", round=1))
    assert says(qq.ask(table.players[0], "1", time=by_qqs_clock()), "core.chosen")
