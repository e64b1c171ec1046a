"""Deadlines, crashes and outages, with the machine in UTC and the table in Shanghai."""

import json
import time

from tests.support.chat import shanghai
from tests.support.napcat import NapCat
from tests.support.process import eventually
from tests.support.qq_table import Table, closes_per_day, recorded
from tests.support.said import Like, said, says

MIDNIGHT = shanghai("2027-01-04 24:00").timestamp()
PLACES = ("码头", "1A", "1B", "2B", "3A", "3B")


def test_seven_players_and_a_gm_play_day_after_day(bot, qq):
    table = Table(qq, seats=7).start_grail()
    *writers, silent = table.players
    for player, place in zip(writers, PLACES, strict=True):
        receipt = qq.ask(player, f"。行动 {place} 部署 暗号{player}")
        assert recorded(receipt, day=1, deadline="2027-01-04 24:00")
        assert "冬木" in receipt and f"暗号{player}" in receipt

    bot.pass_time(MIDNIGHT - 600)
    assert says(qq.heard(silent)[-1], "grail.reminder", day=1), "reminded three hours before"
    before_midnight = len(qq.arrived)
    bot.set_clock(MIDNIGHT - 2)
    qq.expect(table.group, "2027-01-06 24:00", before_midnight)
    [(closed_at,)] = bot.sql("SELECT created_at FROM mail WHERE audience = 'group' AND kind = 'report' AND day = 1")[
        -1:
    ]
    assert MIDNIGHT <= closed_at < MIDNIGHT + 5
    bot.settle()

    report = "\n".join(qq.heard(silent, before_midnight))
    [used] = said(report, "grail.preset_used")
    assert "图书馆" in used["order"].facts["spot"]
    for player in table.players:
        assert says("\n".join(qq.heard(player, before_midnight)), "host.serial")
    for message in qq.arrived:
        assert all(message.chat in (player, table.gm) for player in writers if f"暗号{player}" in message.text)

    assert recorded(qq.ask(silent, ".行动 码头 部署"), day=2)
    bot.pass_time("2027-01-06 24:00")
    assert says(qq.ask(silent, ".进度", table.group), "grail.progress.running", day=3)
    assert closes_per_day(bot) == [1, 1]


def test_a_kill_just_after_a_receipt_loses_nothing_and_repeats_nothing(bot, qq):
    player = Table(qq).start_grail().players[0]
    first = qq.say(player, ".行动 图书馆 部署 旧的计划")
    qq.ask(player, ".行动 码头 部署 三号仓库", expecting="三号仓库")
    bot.kill()
    with NapCat(bot.start()) as again:
        again.push(**first)
        again.flush()
        shown = again.ask(player, ".行动")
    assert "三号仓库" in shown and "旧的计划" not in shown


def test_a_short_restart_across_midnight_leaves_time_to_send_again_and_resolves_the_day_once(bot, qq):
    table = Table(qq).start_grail()
    bot.pass_time(MIDNIGHT - 120)
    qq.ask(table.players[0], ".行动 码头 部署")
    for minutes in (3, 4):
        bot.kill()
        bot.set_clock(MIDNIGHT + 60 * minutes)
        bot.start()
        qq.connect()
        qq.flush()
        bot.settle()
    assert says(qq.heard(table.players[1])[-1], "grail.outage", deadline="2027-01-05 00:33")
    assert recorded(qq.ask(table.players[1], ".行动 码头 部署"), day=1)
    bot.pass_time("2027-01-05 00:34")
    assert closes_per_day(bot) == [1]
    assert len([message for message in qq.heard(table.group) if "2027-01-06 24:00" in message]) == 1


def test_so_does_a_reconnection_of_a_few_seconds(bot, qq):
    table = Table(qq).start_grail()
    bot.pass_time(MIDNIGHT - 25)
    qq.disconnect()
    eventually(lambda: bot.health()["accounts"] == 0)
    bot.set_clock(MIDNIGHT + 1)
    qq.connect().expect(table.players[0], Like("grail.outage", deadline="2027-01-05 00:30"))
    assert closes_per_day(bot) == []


def test_no_day_closes_while_the_account_is_away_and_the_deadline_then_moves(bot, qq):
    table = Table(qq).start_grail()
    bot.pass_time("2027-01-04 22:30")
    qq.disconnect()
    eventually(lambda: bot.health()["accounts"] == 0)
    bot.set_clock("2027-01-08 09:00")
    time.sleep(0.2)
    qq.connect()
    receipt = qq.ask(table.players[0], ".行动 码头 部署", expecting=Like("grail.receipt"))
    assert recorded(receipt, day=1, deadline="2027-01-08 11:00")
    assert closes_per_day(bot) == []
    bot.pass_time("2027-01-08 11:01")
    assert closes_per_day(bot) == [1]


def test_a_machine_that_slept_through_the_deadline_counts_it_as_an_outage(bot, qq):
    table = Table(qq).start_grail()
    bot.pass_time("2027-01-04 22:30")
    morning = shanghai("2027-01-05 09:00").timestamp()
    bot.inject(f"link._uptime = lambda real=link._uptime: real() + 37800; set_clock({morning})")
    bot.set_clock(morning)
    receipt = qq.ask(table.players[0], ".行动 码头 部署", expecting=Like("grail.receipt"))
    assert recorded(receipt, deadline="2027-01-05 11:00")


def test_an_order_counts_by_when_it_was_received_however_busy_the_bot_is(bot, qq):
    early, late = Table(qq).start_grail(审核="开", 回应时限="2小时").players
    bot.pass_time(MIDNIGHT - 60)
    with bot.engine.begin() as blocker:
        blocker.exec_driver_sql("UPDATE games SET name = name")
        qq.say(early, ".行动 码头 部署 赶上了")
        qq.push(post_type="request", request_type="group", sub_type="invite", user_id=1, group_id=1, flag="")
        eventually(lambda: "邀请加入群" in bot.log, "the order to be read from the socket")
        bot.set_clock(MIDNIGHT + 1)
        qq.say(late, ".行动 码头 部署 没赶上")
    assert recorded(receipt := qq.expect(early, "赶上了"), day=1) and "冬木" in receipt
    qq.flush()
    bot.settle()
    [(closed,)] = bot.sql("SELECT state FROM checkpoints WHERE kind = 'close'")
    counted = [order["text"] for side in json.loads(closed)["sides"].values() for order in side["orders"].values()]
    assert counted == ["赶上了"]
    assert not any(recorded(message) and "没赶上" in message for message in qq.heard(late))
