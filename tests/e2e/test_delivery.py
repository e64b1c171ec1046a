"""Messages that QQ refuses, swallows or may not send."""

from tests.support.napcat import ACCOUNT, NapCat
from tests.support.process import Bot, eventually
from tests.support.qq_table import Table, recorded, totals
from tests.support.said import Like, said, says

DAY_TWO = "2027-01-06 24:00"


def exhaust_retries(bot):
    while bot.sql("SELECT 1 FROM outbox WHERE status = 'pending'"):
        bot.pass_time(bot.next_timer() + 1)


def test_the_gm_is_told_once_who_cannot_be_reached_and_can_send_again(bot, qq):
    table = Table(qq).start_grail()
    reachable, blocked = table.players
    qq.fate = lambda message: "refused" if message.chat == blocked else "ok"
    bot.pass_time("2027-01-04 21:00")
    bot.pass_time("2027-01-04 24:00")
    qq.expect(reachable, DAY_TWO)
    qq.expect(table.group, DAY_TWO)
    exhaust_retries(bot)
    reader = Like("delivery.a_user", id=str(blocked))
    assert len(said("\n".join(qq.heard(table.gm)), "delivery.unreachable", reader=reader)) == 1
    assert says(qq.ask(table.gm, ".gm 投递"), "delivery.status", readers=[[reader, 1, True]])

    qq.fate = lambda message: "ok"
    since = len(qq.arrived)
    qq.ask(table.gm, "。gm 投递 重发。")
    eventually(lambda: not bot.sql("SELECT 1 FROM outbox"))
    # The report, without the reminder of a deadline that has passed.
    (again,) = qq.heard(blocked, since)
    assert DAY_TWO in again
    assert says(qq.ask(table.gm, ".gm 投递"), "delivery.status", readers=[])


def test_a_send_of_unknown_fate_is_repeated_word_for_word_across_a_restart(bot, qq):
    table = Table(qq, seats=4).start_grail()
    bot.pass_time("2027-01-04 23:00")
    bot.inject("import plugins.onebot.connection as connection; connection.CALL_TIMEOUT = 1")
    fates = dict(
        zip(table.players, ("timeout, arrived", "async, lost", "ok with retcode 1, lost", "no answer"), strict=True)
    )
    qq.fate = lambda message: fates.pop(message.chat, "ok")
    since = len(qq.arrived)
    bot.pass_time("2027-01-04 24:00")
    bot.kill()
    bot.start()
    qq.connect()
    exhaust_retries(bot)
    twice, *once = (qq.heard(player, since) for player in table.players)
    assert twice[0] == twice[1]
    assert all(len(messages) == len(set(messages)) and DAY_TWO in "".join(messages) for messages in once)


def test_a_socket_that_drops_in_mid_call_costs_no_reply(bot, qq):
    qq.fate = lambda message: "no answer"
    qq.say(1, ".r 1d1+1")
    eventually(lambda: qq.called("send_private_msg"))
    qq.disconnect()
    eventually(lambda: bot.health()["accounts"] == 0)
    qq.fate = lambda message: "ok"
    assert totals(qq.connect().expect(1)) == [2]


def test_a_muted_group_is_left_alone_until_the_mute_is_lifted(bot, qq):
    table = Table(qq).start_grail()
    mute = {"post_type": "notice", "notice_type": "group_ban", "group_id": table.group, "user_id": ACCOUNT}
    qq.push(**mute, sub_type="ban", duration=7 * 86400)
    qq.expect(table.gm, Like("delivery.muted"))
    sent = len(qq.called("send_group_msg"))
    bot.set_clock("2027-01-04 24:00")
    qq.expect(table.players[0], DAY_TWO)
    qq.flush()
    assert len(qq.called("send_group_msg")) == sent
    qq.push(**mute, sub_type="lift_ban", duration=0)
    qq.expect(table.group, DAY_TWO)


def test_a_game_moves_to_a_new_account_with_its_undelivered_mail(bot, qq):
    table = Table(qq).start_grail()
    player = table.players[0]
    assert says(qq.ask(table.gm, ".gm 迁移"), "delivery.already_here")
    qq.fate = lambda message: "refused"
    bot.pass_time("2027-01-04 24:00")
    qq.disconnect()
    eventually(lambda: bot.health()["accounts"] == 0)
    bot.set_clock("2027-01-07 10:00")
    with NapCat(bot, 10001) as new:
        assert says(new.ask(player, ".gm 迁移"), "host.not_yours", other_rules=False)
        new.ask(table.gm, ".gm 迁移", expecting=Like("delivery.moved"))
        new.expect(player, DAY_TWO)
        new.expect(table.group, Like("delivery.moved_here"))
        receipt = new.ask(player, ".行动 码头 部署", expecting=Like("grail.receipt"))
        assert recorded(receipt, day=2, deadline="2027-01-07 12:00") and "冬木" in receipt


def test_a_flood_is_refused_once_and_costs_nobody_else(tmp_path):
    with Bot(tmp_path, ZISHI_RATE_LIMIT=5) as bot, NapCat(bot) as qq:
        for _ in range(20):
            qq.say(1, ".r 1d1", group=9)
        for _ in range(20):
            qq.say(1, ".r 1d1")
        qq.flush()
        bot.settle()
        assert sorted(says(text, "host.too_fast", most=5) for text in qq.heard(1)) == [False] * 5 + [True]
        bot.inject("from bot.server import limits; limits.WINDOW = 0")
        assert totals(qq.ask(1, ".r 1d1")) == [1]


def test_a_day_without_prompts_costs_each_player_a_reminder_and_a_report(bot, qq):
    table = Table(qq, seats=7).start_grail(审核="开", 回应时限="2小时")
    for player, place in zip(table.players, ("1A", "1B", "1C", "2A", "2B", "2C", "3A"), strict=True):
        qq.ask(player, f".预设 {place} 部署")
    since = len(qq.arrived)
    while table.game.state.day == 1:
        bot.pass_time(bot.next_timer())
    assert [len(qq.heard(player, since)) for player in table.players] == [2] * 7
    assert 1 <= len(qq.heard(table.group, since)) <= 2
