"""Replies, pushes, and what waits for its reader."""

from tests.support import gateway_rules as codes
from tests.support.chat import shanghai
from tests.support.official import codes_in
from tests.support.process import eventually
from tests.support.qq_table import Table, recorded, totals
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


def test_a_backlog_goes_in_order_and_the_last_reply_has_the_receipt_and_says_that_there_is_more(qq):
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
    assert len(first) == 4 and recorded(first[-1]) and lin in held(qq)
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


def test_a_riddle_that_the_group_has_not_seen_does_not_run_out(qq):
    table, bot = Table(qq, seats=3).open("命运", "书页"), qq.bot
    for player, name in zip(table.players, ("林秋", "苏晚", "陆沉"), strict=True):
        table.type(player, f".建卡 {name}")
    table.type(table.gm, ".gm 房规 谜题时限 2小时\n.gm 开始")
    bot.settle()
    qq.rules.pushes_allowed = False
    bot.pass_time("2027-01-04 11:00")
    table.type(table.gm, ".gm 出题 小说")
    eventually(lambda: table.game.state.unposted)
    bot.pass_time("2027-01-04 18:00")
    assert (table.game.state.riddle, table.game.state.posed.failure) == (1, None)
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
