"""Rewinds that could lose an order, reopen a published day or surprise the GM."""

import re

import pytest
from sqlalchemy import func, select

from bot.messages import render
from bot.store import schema
from tests.support.chat import GROUP
from tests.support.desk import field, finish_day, gm, journal, play_day, roll_number
from tests.support.fate import ST, Table
from tests.support.grail import GM, NAMES, choose, lobby, war
from tests.support.random_history import rewound, the_group, typed, withdrawn
from tests.support.said import Like, said, says


def retired(chat):
    with chat.host.engine.connect() as db:
        return db.scalar(select(func.count()).where(~schema.inputs.c.live))


def scouts(players="甲乙丙", **options):
    """林秋 and 苏白 both scout the docks and know each other. Only 林秋 finds the other, and is asked what to do."""
    chat = war(players, **options)
    gm(chat, "情报 林秋 苏白")
    gm(chat, "情报 苏白 林秋")
    chat.ask("甲", ".行动 码头 侦察")
    return chat


def test_an_order_given_during_a_battle_that_is_undone_is_played():
    chat = war()
    gm(chat, "开战 林秋 苏白")
    chat.ask("甲", ".行动 码头 区域互动")
    assert rewound(gm(chat, "撤销")[GM], "gm.undone")
    report = play_day(chat)["甲"]
    assert says(report, "grail.sets_out", spot="港区·码头", action="区域互动")
    assert not says(report, "grail.preset_used")


def test_what_was_meant_for_a_battle_that_is_undone_is_given_back_and_its_author_told():
    chat = war()
    gm(chat, "开战 林秋 苏白")
    chat.ask("甲", ".令咒 强化\n.出招 迅击 技击 力击")
    heard = gm(chat, "撤销")
    assert says(heard["甲"], "gm.lapsed", what=typed("令咒", "强化"))
    assert says(heard["甲"], "gm.lapsed", what=typed("出招", "迅击 技击 力击"))
    assert says(heard[GM], "gm.rewind_done", deprived=["林秋"])
    play_day(chat)
    assert field(chat, "林秋", "令咒") == "3"


def test_an_order_that_repeats_the_gms_outlives_its_undo():
    chat = war()
    gm(chat, "代 林秋 行动 公园 挑衅")
    chat.ask("甲", ".行动 公园 挑衅")
    gm(chat, "撤销")
    assert says(chat.ask("甲", ".行动"), "grail.order", spot="文教区·公园", action="挑衅")


def test_undoing_a_background_after_a_day_rushed_at_night_changes_only_the_background():
    chat = scouts()
    chat.ask("甲", ".背景 旧书店的店主")
    gm(chat, "改 林秋 背景 通缉犯")
    chat.until("2027-01-05 00:30")
    assert chat.state.prompts and not chat.state.prompts[0].announced
    chat.private(GM, ".gm 截止\n.gm 发布")
    chat.until("2027-01-05 12:00")
    before, report = chat.state, chat.ask("乙", ".日报 1")

    heard = gm(chat, "撤销")
    assert rewound(heard[GM], "gm.undone") and heard.chats == {GM}
    assert field(chat, "林秋", "背景") == "旧书店的店主"
    assert (chat.state.day, chat.state.schedule, chat.ask("乙", ".日报 1")) == (2, before.schedule, report)
    assert retired(chat) == 0
    assert says(play_day(chat)["甲"], "grail.desk.change", field="背景", before="通缉犯", after="旧书店的店主")


def test_a_replay_through_questions_rushed_at_night_does_not_reopen_the_day():
    chat = scouts()
    gm(chat, "改 沈岚 令咒 1")
    chat.until("2027-01-05 00:30")
    chat.private(GM, ".gm 截止\n.gm 发布")
    assert gm(chat, "撤销 确认").chats == {GM, "丙"}
    assert (chat.state.day, chat.state.prompts, field(chat, "沈岚", "令咒")) == (2, [], "3")


def test_a_background_that_its_player_has_rewritten_since_stays_theirs():
    chat = war()
    gm(chat, "改 林秋 背景 通缉犯")
    chat.ask("甲", ".背景 其实是卧底")
    gm(chat, "撤销")
    assert field(chat, "林秋", "背景") == "其实是卧底"
    assert "通缉犯" not in play_day(chat)["甲"]


def test_a_look_that_others_have_been_shown_is_corrected_for_them():
    chat = war()
    gm(chat, "改 苏白 外貌 红鼻子小丑")
    assert "红鼻子小丑" in play_day(chat, 甲="码头 侦察")["甲"]
    (preview,) = said(gm(chat, "撤销")[GM], "gm.preview")
    assert set(preview["misinformed"]) == {"林秋", "苏白"}
    assert "红鼻子小丑" in withdrawn(gm(chat, "确认")["甲"])


def test_an_edit_that_nothing_has_depended_on_is_put_back_without_a_replay():
    chat = war()
    gm(chat, "改 林秋 生命 50")
    gm(chat, "改 林秋 物品 +护符=暖的")
    chat.ask("乙", ".行动 公园 挑衅")
    chat.private(GM, ".gm 撤销\n.gm 撤销")
    assert (field(chat, "林秋", "生命"), chat.state.custom, retired(chat)) == ("100", {}, 0)
    assert says(gm(chat, "撤销")[GM], "gm.nothing_to_undo")
    assert not says(play_day(chat)["甲"], "grail.adjusted")
    assert rewound(gm(chat, "改判 1 1 确认")[GM], "gm.forced")
    assert field(chat, "林秋", "生命") == "100"


def test_an_edit_and_its_undo_after_a_rollback_leave_the_kept_answers_alone():
    def heard_after(*commands):
        chat = scouts("甲乙丙丁")
        gm(chat, "截止")
        choose(chat, "甲", "grail.approach.option", manner="接触")
        finish_day(chat)
        start = len(chat.transcript)
        for command in ("回档 1 确认", *commands, "继续", "发布"):
            gm(chat, command)
        assert chat.state.day == 2
        return [(line.chat, line.text) for line in chat.transcript[start:] if line.chat != GM], chat.state.units

    plain = heard_after()
    assert heard_after("改 顾舟 生命 -5", "撤销") == plain
    assert {chat for chat, _ in plain[0]} == {GROUP}


def test_an_undo_cannot_take_back_the_start():
    chat = lobby()
    for player in "甲乙":
        chat.ask(player, f".建卡 {NAMES[player]}")
    chat.ask("甲", ".预设 图书馆 侦察")
    chat.private(GM, ".gm 代 苏白 预设 码头 侦察\n.gm 开始")
    before = chat.state
    heard = gm(chat, "撤销 确认")
    assert says(heard[GM], "gm.would_unstart") and heard.chats == {GM}
    assert chat.state == before


@pytest.mark.parametrize("edit", ["生命 50", "背景 通缉犯"])
def test_an_undo_after_a_refused_command_says_which_old_edit_it_would_undo(edit):
    chat = war(house=["周期 7"])
    gm(chat, f"改 林秋 {edit}")
    play_day(chat)
    chat.wait(days=4)
    before = chat.state
    assert says(gm(chat, "改 林秋 令周 1")[GM], "grail.desk.no_such_field", typed="令周")
    heard = gm(chat, "撤销")
    note = Like("gm.undone", what=typed("gm 改", f"林秋 {edit}"))
    assert says(heard[GM], "gm.preview", note=note, made="2027-01-04 10:00", made_on=1)
    assert (heard.chats, chat.state) == ({GM}, before)


@pytest.mark.parametrize("agreeing", [".gm 确认", "确认", "確認", "确定！", ".gm 撤销 确认", ".gm撤销确认"])
def test_the_gm_is_told_who_would_be_corrected_and_agrees_in_any_form(agreeing):
    chat = war("甲乙丙")
    gm(chat, "改 林秋的从者 生命 0")
    play_day(chat)
    assert says(gm(chat, "撤销")[GM], "gm.preview", misinformed=["林秋", the_group()])
    assert len(chat.state.servants()) == 2
    assert chat.private(GM, agreeing).chats == {GM, GROUP, "甲"}
    assert len(chat.state.servants()) == 3
    assert says(gm(chat, "确认")[GM], "gm.nothing_to_confirm")


def test_agreement_holds_only_for_what_was_shown():
    chat = war("甲乙丙")
    gm(chat, "协管 副手")
    chat.ask("副手", ".接受")
    gm(chat, "改 林秋 令咒 1")
    gm(chat, "改 苏白 令咒 1")
    play_day(chat)
    assert says(gm(chat, "撤销")[GM], "gm.preview", note=Like("gm.undone", what=typed("gm 改", "苏白 令咒 1")))
    assert says(chat.ask("副手", "确认"), "gm.nothing_to_confirm")
    chat.ask("副手", ".gm 撤销 确认")
    assert says(gm(chat, "确认")[GM], "gm.preview", note=Like("gm.undone", what=typed("gm 改", "林秋 令咒 1")))
    chat.wait(hours=25)
    assert says(gm(chat, "确认")[GM], "gm.nothing_to_confirm")
    assert field(chat, "林秋", "令咒") == "1"


def test_a_reason_may_hold_the_word_for_agreeing():
    chat = war()
    play_day(chat)
    number = roll_number(chat, "grail.log.crowd", place="码头")
    assert says(gm(chat, f"改判 {number} 100 已经和玩家确认过")[GM], "gm.preview")
    gm(chat, "确认")
    assert says(journal(chat, chat.state.day), "gm.forced", reason="已经和玩家确认过")


def test_a_preset_given_after_a_rollback_outlasts_an_older_one_that_was_kept():
    chat = war()
    play_day(chat)
    play_day(chat)
    chat.ask("甲", ".预设 机场 侦察\n.预设 从者 公园 侦察\n.战术 撤退 10 遭遇 交谈")
    gm(chat, "回档 1 确认")
    chat.ask("甲", ".预设 教堂 侦察\n.战术 撤退 60")
    gm(chat, "继续")
    finish_day(chat)
    play_day(chat)
    side = next(side for side in chat.state.sides.values() if side.nickname == "甲")
    assert [order.spot for order in side.presets.values()] == ["教堂", "公园"]
    assert (side.tactics.retreat_below, side.tactics.meeting) == (60, "交谈")
    assert not chat.game_in(GROUP).catching_up


def test_questions_that_the_gm_cut_short_are_not_asked_again_after_a_rollback():
    chat = scouts()
    assert "▶" in gm(chat, "截止")["甲"]
    finish_day(chat)
    gm(chat, "回档 1 确认")
    assert "甲" not in gm(chat, "继续").chats
    assert chat.state.period == "review"


def test_a_late_order_is_admitted_after_a_rollback_to_its_day():
    chat = war("甲乙丙")
    gm(chat, "截止")
    assert says(chat.ask("甲", ".行动 公园 部署 布下结界"), "grail.late")
    finish_day(chat)
    chat.ask("乙", ".行动 机场 侦察")
    gm(chat, "回档 1 确认")
    assert rewound(gm(chat, "补交 林秋")[GM], "grail.desk.admitted", who="林秋")
    gm(chat, "继续")
    assert says(finish_day(chat)["甲"], "grail.sets_out", spot="文教区·公园", action="部署")
    assert says(chat.ask("乙", ".行动"), "grail.order", spot="市中心·机场", action="侦察")


def test_a_rollback_afresh_tells_those_whose_orders_it_clears_and_so_does_its_undo():
    chat = war("甲乙丙")
    play_day(chat)
    chat.ask("甲", ".行动 公园 挑衅")
    assert says(gm(chat, "回档 1 重来")[GM], "gm.preview", deprived=["林秋"])
    heard = gm(chat, "确认")
    assert says(heard["甲"], "gm.cleared") and heard.chats == {GM, GROUP, "甲"}
    assert says(gm(chat, "撤销")["甲"], "gm.uncleared")
    assert says(chat.ask("甲", ".行动"), "grail.order", spot="文教区·公园", action="挑衅")


def test_a_kept_letter_is_not_delivered_twice_and_a_new_one_like_it_is_not_swallowed():
    chat = war()
    gm(chat, "情报 林秋 苏白 联络")
    play_day(chat)
    chat.ask("甲", ".传信 1号 今晚联手")
    chat.private(GM, ".gm 回档 1 确认\n.gm 继续")
    finish_day(chat)
    assert chat.heard["乙"].count("今晚联手") == 1
    assert "今晚联手" in chat.private("甲", ".传信 1号 今晚联手")["乙"]


def test_an_order_stays_in_time_when_a_rewind_brings_an_old_deadline_back():
    chat = war()
    play_day(chat)
    chat.private(GM, ".gm 回档 1 确认")
    chat.wait(days=5)
    gm(chat, "继续")
    finish_day(chat)
    chat.ask("甲", ".行动 公园 挑衅")
    gm(chat, "撤销 确认")
    assert (chat.state.day, chat.state.period) == (2, "orders")
    assert says(chat.ask("甲", ".行动"), "grail.order", spot="文教区·公园", action="挑衅")


def test_what_waits_for_a_later_day_is_not_in_the_state():
    chat = war()
    for _ in range(3):
        play_day(chat, 甲="公园 部署 埋下铜钱")
    chat.ask("乙", ".行动 机场 干涉 切断跑道灯")
    gm(chat, "回档 1 确认")
    assert "跑道灯" not in chat.game_in(GROUP).document
    assert says(gm(chat, "结束")["乙"], "gm.never_played", count=1)


@pytest.mark.parametrize("seed", ["a", "b", "c"])
def test_fate_keeps_a_new_target_every_seal_and_the_clue_through_a_rollback(seed):
    table = Table(seed=seed).start(riddles=["先有谁 | 鸡蛋", "后有谁 | 母鸡"], pose="小说")
    table.aloud("林秋", ".答 鸡蛋")
    table.vote("跳过")
    clue = table.state.clues[0].text.words
    table.gm("目标 苏晚")
    seals = set(re.findall("[0-9a-f]{64}", table.heard[GROUP]))
    table.gm("回档 1 确认")
    table.gm("继续")
    assert (table.state.day, [one.text.words for one in table.state.clues]) == (2, [clue])
    assert says(table.gm("剧本")[ST], "vof.script.sealed", target="苏晚")
    assert len(said(table.heard[GROUP], "vof.script.changed_target")) == 1
    reveal = table.gm("结束")[GROUP]
    assert "目标：陆沉" in reveal and "目标：苏晚" in reveal
    # The third is the seed's.
    assert (len(seals), sum(seal in reveal for seal in seals)) == (3, 2)


def test_fate_reveals_a_seal_that_a_forced_roll_replaced():
    table = Table().start(target="随机", pose="小说")
    roll = said(table.gm("日志 0")[ST], "gm.roll", label=Like("vof.roll.target"), sides=3)[0]
    table.gm(f"改判 {roll['number']} {roll['value'] % 3 + 1} 确认")
    assert len(said(table.gm("结束")[GROUP], "vof.script.revealed")) == 2


def test_fate_gives_the_same_clue_when_an_undone_verdict_is_followed_by_the_answer():
    for seed in "abc":
        table = Table(seed=seed).start(riddles=["先有谁 | 鸡蛋"], pose="小说")
        table.aloud("林秋", ".答 蛋")
        table.gm("判对 1")
        clues = table.state.clues
        table.gm("撤销 确认")
        assert table.state.clues == []
        table.aloud("林秋", ".答 鸡蛋")
        assert table.state.clues == clues


def test_the_sts_own_orders_outlive_a_rollback():
    table = Table().start(pose="小说")
    table.gm("战术 集火\n.gm 出题 绘本 苏晚")
    table.aloud("林秋", ".答 鸡蛋")
    table.vote("跳过")
    table.gm("回档 1 确认\n.gm 继续")
    assert (table.state.st.tactic.style, table.state.day, table.state.posed.mode) == ("集火", 2, "绘本")


def test_an_opponent_learns_nothing_from_a_preview():
    table = Table()
    table.to_siege()
    table.aloud("林秋", ".攻击 力量 塔")
    table.others_pass()
    rolls = said(table.gm("日志")[ST], "gm.roll", label=Like("vof.roll.attack", name="林秋"))
    number = max(roll["number"] or 0 for roll in rolls)
    low, high = (table.gm(f"改判 {number} {value}")[ST] for value in (57, 60))
    (shown_low,) = said(low, "gm.preview", note=Like("gm.forced", outcome=57))
    (shown_high,) = said(high, "gm.preview", note=Like("gm.forced", outcome=60))
    assert low.replace(render(shown_low["note"]), render(shown_high["note"])) == high
