"""Replies, pushes, and what waits for its reader."""

import pytest

from tests.support import gateway_rules as codes
from tests.support.chat import shanghai
from tests.support.files import picture
from tests.support.official import codes_in
from tests.support.process import eventually
from tests.support.qq_table import Table, recorded, totals
from tests.support.random_history import the_group
from tests.support.said import Like, said, says


def unpushable(qq, **house):
    """A war whose opening messages have gone, and whose reply windows have closed."""
    table = Table(qq).start_grail(**house)
    qq.rules.pushes_allowed = False
    qq.bot.pass_time("2027-01-04 12:00")
    return table


def held(qq):
    return {qq.user_of(recipient) for (recipient,) in qq.bot.sql("SELECT recipient FROM outbox WHERE held")}


def test_a_reply_is_used_while_there_is_one_and_then_a_push(qq):
    table = Table(qq).start_grail()
    lin = table.players[0]
    qq.bot.pass_time("2027-01-04 12:00")
    since = len(qq.arrived)
    event = qq.say(lin, ".r 1d1")
    qq.expect(lin, since=since)
    for number in range(4):
        qq.say(table.gm, f".gm 私信 林秋 第{number}封")
        qq.expect(lin, f"第{number}封")
    assert [one.answers for one in qq.arrived[since:] if one.chat == lin] == [event["d"]["id"]] * 4 + [None]
    assert not qq.refused


def test_a_held_question_outlasts_its_time_and_a_restart_and_no_blind_number_answers_it(qq):
    table, bot = unpushable(qq, 回应时限="30分钟"), qq.bot
    lin, shen = table.players
    qq.say(table.gm, ".gm 开战 林秋 沈夜")
    eventually(lambda: sum(one.held_for is not None for one in table.game.state.prompts) == 2)
    assert len(said(qq.ask(table.gm, ".gm 投递", expecting=Like("delivery.status")), "delivery.status")[0]["held"]) == 2
    assert says("\n".join(qq.heard(table.gm)), "official.held_for", private=True)
    bot.kill()
    qq.drop()
    bot.start()
    qq.wait_ready().flush()
    bot.pass_time("2027-01-04 16:00")
    assert len(table.game.state.prompts) == 2 and held(qq) >= {lin, shen}

    since = len(qq.arrived)
    qq.say(lin, "1")
    qq.expect(lin, Like("time.arrived_late", due="2027-01-04 16:30"), since)
    got = "\n".join(qq.heard(lin, since))
    assert says(got, "core.prompt") and says(got, "time.number_too_early") and says(got, "official.was_held")
    assert says(qq.ask(lin, "1"), "core.chosen")


def test_a_backlog_goes_in_order_and_with_the_receipt_and_the_last_reply_says_that_there_is_more(qq):
    table = unpushable(qq)
    lin = table.players[0]
    # 17,000 characters, where four replies hold 12,000.
    for number in range(24):
        table.type(table.gm, f".gm 私信 林秋 〔{number}〕" + "雨" * 680)
    qq.bot.settle()
    since = len(qq.arrived)
    qq.say(lin, ".行动 码头 侦察")
    qq.expect(lin, Like("official.last_reply", more=True), since)
    qq.bot.settle()
    first = qq.heard(lin, since)
    assert len(first) == 4 and recorded("".join(first)) and lin in held(qq)
    qq.say(lin, "好")
    qq.expect(lin, "〔23〕")
    got = "".join(qq.heard(lin, since))
    assert [int(part.partition("〕")[0]) for part in got.split("〔")[1:]] == list(range(24))
    assert {one.code for one in qq.refused} == {codes.NO_PUSHES}


def test_held_mail_goes_once_pushes_are_allowed_whether_or_not_that_is_announced(qq):
    table = Table(qq).start_grail()
    told, silent = table.players
    qq.switch_pushes(False, told)
    qq.switch_pushes(False, silent, announced=False)
    qq.bot.pass_time("2027-01-04 12:00")
    table.type(table.gm, ".gm 私信 林秋 甲信\n.gm 私信 沈夜 乙信")
    eventually(lambda: held(qq) == {told, silent})
    qq.switch_pushes(True, told)
    qq.switch_pushes(True, silent, announced=False)
    qq.expect(told, "甲信")
    qq.bot.set_clock("2027-01-04 12:11")
    qq.expect(silent, "乙信")


@pytest.mark.parametrize("muted", [False, True])
def test_a_riddle_that_the_group_has_not_seen_does_not_run_out(qq, muted):
    table, bot = Table(qq, seats=3).open("命运", "书页"), qq.bot
    for player, name in zip(table.players, ("林秋", "苏晚", "陆沉"), strict=True):
        table.type(player, f".建卡 {name}")
    table.type(table.gm, ".gm 房规 谜题时限 2小时\n.gm 开始")
    bot.settle()
    qq.rules.pushes_allowed, qq.rules.muted = muted, {table.group} if muted else set()
    bot.pass_time("2027-01-04 11:00")
    table.type(table.gm, ".gm 出题 小说")
    eventually(lambda: table.game.state.unposted)
    bot.set_clock("2027-01-04 17:45")
    bot.sweep()
    assert (table.game.state.riddle, table.game.state.posed.failure) == (1, None)
    qq.rules.muted.clear()
    bot.set_clock("2027-01-04 18:00")
    qq.say(table.players[0], "", table.group)
    qq.expect(table.group, table.game.state.current.question)
    qq.expect(table.group, Like("vof.edit.deadline", deadline="2027-01-04 20:00"))
    assert abs(table.game.state.deadline - shanghai("2027-01-04 20:00")).total_seconds() < 60


def test_a_reply_whose_answer_is_lost_arrives_once(qq):
    fates = iter(["cut, arrived", "500, lost"])
    qq.fate = lambda message: next(fates, "ok")
    qq.ask(1, ".r 1d1+1")
    qq.ask(1, ".r 1d1+2", expecting="1d1+2")
    qq.bot.settle()
    assert totals(*qq.heard(1)) == [2, 3]


def test_an_event_that_comes_again_after_a_restart_costs_no_later_reply(qq):
    table = Table(qq).start_grail()
    lin = table.players[0]
    since = len(qq.arrived)
    event = qq.say(lin, ".r 1d1+4")
    qq.expect(lin, since=since)
    qq.bot.settle()
    qq.bot.kill()
    qq.drop()
    qq.bot.start()
    qq.wait_ready().repeat(event)
    # The first try is lost on the way, so a refusal of the second must not pass for its arrival.
    lost = iter([True])
    qq.gets_through = lambda path: not (qq.openid(lin) in path and next(lost, False))
    qq.say(table.gm, ".gm 私信 林秋 重启之后")
    qq.expect(lin, "重启之后")
    assert totals(*qq.heard(lin, since)) == [5]
    assert not next(lost, False)


def test_a_muted_group_and_one_that_has_removed_the_bot_keep_their_mail(qq):
    table = Table(qq).start_grail()
    qq.rules.muted.add(table.group)
    qq.say(table.gm, ".gm 公告 停电")
    qq.expect(table.gm, Like("delivery.muted"))
    qq.rules.muted.clear()
    qq.bot.set_clock("2027-01-04 10:12")
    qq.expect(table.group, "停电")
    qq.invite(table.gm, table.group, joined=False)
    qq.expect(table.gm, Like("groups.removed"))
    table.type(table.gm, ".gm 公告 来电")
    qq.invite(table.gm, table.group)
    qq.expect(table.group, "来电")


def test_a_paired_member_of_a_muted_group_is_answered_in_private(qq):
    qq.same_openids = False
    qq.ask(1001, ".开团 圣杯 冬木", 1000)
    (code,) = codes_in(qq.ask(1001, ".配对"))
    qq.ask(1001, f".配对 {code}", 1000)
    qq.ask(1001, ".配对 确认", expecting=Like("people.paired"))
    qq.rules.muted.add(1000)
    qq.say(1001, ".进度", 1000)
    qq.expect(1001, Like("delivery.muted"))
    since = len(qq.arrived)
    qq.say(1001, ".r 1d1+6", 1000)
    assert totals(qq.expect(1001, Like("dice.result"), since)) == [7]


def test_what_is_undone_before_it_is_delivered_is_never_learnt(qq):
    table = unpushable(qq, 回应时限="2小时")
    shen, units = table.players[1], table.game.state.units.values()
    side = next(one.side for one in units if one.name == "林秋")
    servant = next(one.name for one in units if one.side == side and one.name != "林秋")
    table.type(table.gm, ".gm 私信 沈夜 照常送到")
    for command in (".gm 情报 沈夜 林秋 全部", f".gm 情报 沈夜 {servant} 全部", ".gm 开战 林秋 沈夜"):
        table.type(table.gm, command)
        qq.bot.settle()
        eventually(lambda: all(one.held_for for one in table.game.state.prompts))
        table.type(table.gm, ".gm 撤销 确认")
    since = len(qq.arrived)
    table.type(shen, ".收件箱 3\n.收件箱 4\n.收件箱 5")
    qq.expect(shen, Like("official.recalled"), since)
    qq.bot.settle()
    got = "\n".join(qq.heard(shen, since))
    assert "照常送到" in got and "林秋" not in got and servant not in got
    assert not says(got, "core.prompt") and not says(got, "gm.correction")


def test_the_gm_is_told_whose_mail_was_taken_back_unread(qq):
    table = unpushable(qq)
    table.type(table.gm, ".gm 情报 沈夜 林秋 全部")
    eventually(lambda: table.players[1] in held(qq))
    reply = qq.ask(table.gm, ".gm 撤销 确认", expecting=Like("gm.rewind_done"))
    assert says(reply, "gm.rewind_done", misinformed=[], spared=["沈夜"])


@pytest.mark.parametrize("spectator", [None, "held", "reached"])
def test_an_undone_report_is_kept_from_the_group_unless_a_spectator_has_it(qq, spectator):
    table = Table(qq).start_grail(审核="开")
    if spectator:
        table.type(1009, ".旁观", table.group)
        qq.ask(1009, ".r 1d1")
    qq.switch_pushes(False, table.gm, table.group)
    qq.bot.pass_time("2027-01-04 12:00")
    if spectator == "held":
        qq.switch_pushes(False, 1009)
    for command in (".gm 截止", ".gm 追加 群 钟敲了十三下", ".gm 发布"):
        table.type(table.gm, command)
        qq.bot.settle()
    reply = qq.ask(table.gm, ".gm 撤销 确认", expecting=Like("gm.rewind_done"))
    qq.bot.settle()
    qq.ask(table.players[0], ".r 1d1", table.group, expecting=Like("dice.result"))
    qq.ask(1009, ".r 1d1", expecting=Like("dice.result"))
    qq.bot.settle()
    out = spectator == "reached"
    assert says(reply, "gm.rewind_done", spared=[] if out else [the_group()])
    for reader in (table.group, 1009) if spectator else (table.group,):
        got = "\n".join(qq.heard(reader))
        assert ("十三下" in got, bool(says(got, "gm.correction"))) == (out, out)
        assert bool(says(got, "official.recalled")) != out


def test_a_spectator_who_has_the_first_part_of_an_undone_report_is_corrected(qq):
    table = Table(qq).start_grail(审核="开")
    table.type(1009, ".旁观", table.group)
    qq.ask(1009, ".r 1d1")
    qq.rules.pushes_allowed = False
    qq.bot.pass_time("2027-01-04 12:00")
    long = "\n".join(f"第{number}声" + "当" * 90 for number in range(10))
    for command in (".gm 截止", f".gm 追加 群 钟敲了十三下\n{long}", ".gm 发布"):
        table.type(table.gm, command)
        qq.bot.settle()
    # As if their pushes had run out between two parts.
    (first, text), _ = qq.bot.sql(
        "SELECT id, text FROM outbox WHERE held AND private AND kind = 'report' AND recipient LIKE :who ORDER BY id",
        who=f"%{qq.openid(1009)}",
    )
    assert "十三下" in text
    qq.bot.sql("UPDATE outbox SET status = 'sent', held = false WHERE id = :id", id=first)
    table.type(table.gm, ".gm 撤销 确认")
    qq.say(1009, ".r 1d1")
    qq.flush()
    qq.bot.settle()
    (correction,) = said("\n".join(qq.heard(1009)), "gm.correction")
    assert "钟敲了十三下" in correction["lines"]


def test_held_mail_is_kept_from_somebody_who_has_just_lost_their_seat(qq):
    table = unpushable(qq)
    lin = table.players[0]
    table.type(table.gm, ".gm 私信 林秋 旧信")
    eventually(lambda: lin in held(qq))
    # No sweep tells the queue.
    qq.bot.inject("runtime().tick = lambda: None")
    (code,) = codes_in(qq.ask(table.gm, ".gm 换人 林秋 邀请码", expecting="ZS-"))
    qq.ask(1009, code, expecting=Like("gm.welcome"))
    since = len(qq.arrived)
    qq.ask(lin, ".r 1d1", expecting=Like("dice.result"))
    assert "旧信" not in "".join(qq.heard(lin, since))


def test_pictures_and_refused_words_keep_no_receipt_back_and_a_question_behind_them_stays_held(qq):
    table = unpushable(qq, 回应时限="2小时")
    lin = table.players[0]
    qq.rules.forbidden_words = {"违禁"}
    table.type(table.gm, ".gm 私信 林秋 " + "\n".join(f"违禁{number}" for number in range(18)))
    for colour in ("red", "blue"):
        qq.say(table.gm, f".gm 私信 林秋 {colour}", attachments=[qq.attachment("a.png", picture(colour), "image/png")])
    table.type(table.gm, ".gm 开战 林秋 沈夜")
    eventually(lambda: [bool(one.held_for) for one in table.game.state.prompts] == [True, True])
    since = len(qq.arrived)
    qq.say(lin, ".行动 码头 侦察")
    qq.expect(lin, Like("official.last_reply", more=True), since)
    assert recorded("\n".join(qq.heard(lin, since))) and all(one.held_for for one in table.game.state.prompts)
    assert totals(qq.ask(lin, ".r 1d1+2", expecting=Like("dice.result"))) == [3]


def test_a_question_whose_sending_fails_does_not_lapse_and_can_be_answered_from_the_list(qq):
    table, bot = Table(qq).start_grail(回应时限="30分钟"), qq.bot
    lin = table.players[0]
    qq.fate = lambda message: codes.TRY_LATER if message.chat == lin else "ok"
    qq.say(table.gm, ".gm 开战 林秋 沈夜")
    eventually(lambda: any(one.held_for for one in table.game.state.prompts))
    while not bot.sql("SELECT 1 FROM outbox WHERE status = 'failed'"):
        bot.pass_time(bot.next_timer() + 1)
    bot.pass_time("2027-01-04 12:00")
    qq.fate = lambda message: "ok"
    qq.ask(lin, ".待办", expecting=Like("core.prompt"))
    assert says(qq.ask(lin, "1"), "core.chosen")


def test_an_order_typed_in_the_group_is_answered_there_if_the_private_warning_may_not_arrive(qq):
    table = unpushable(qq)
    assert says(qq.ask(table.players[0], "行动 码头 侦察", table.group), "official.see_private", accepted=False)


def test_mail_that_failed_once_and_was_then_held_is_handed_over_after_a_reconnection(qq):
    table, bot = Table(qq).start_grail(), qq.bot
    lin = table.players[0]
    bot.pass_time("2027-01-04 12:00")
    qq.fate = lambda message: codes.TRY_LATER if message.chat == lin else "ok"
    table.type(table.gm, ".gm 私信 林秋 今夜有雨")
    bot.settle()
    qq.fate, qq.rules.pushes_allowed = lambda message: "ok", False
    bot.pass_time("2027-01-04 12:01")
    assert bot.sql("SELECT id FROM outbox WHERE held AND attempts > 0")
    qq.invalidate_session()
    qq.wait_ready().flush()
    bot.sweep()
    qq.ask(lin, "在吗", expecting="今夜有雨")
