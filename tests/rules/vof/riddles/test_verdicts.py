"""The ST's part in judging. DT starts as 林秋 20 and 苏晚 12 (Swords), 陆沉 15 (Cups, the target)."""

from pathlib import Path

import pytest

from rules.vof.model.pack import Riddle
from rules.vof.riddles.grading import grade
from tests.support.chat import GROUP
from tests.support.fate import ST, Table
from tests.support.random_history import rewound
from tests.support.rule_numbers import covers
from tests.support.said import Like, said, says

UNTOUCHED = [20, 12, 15]
# Model-written and model-labelled, without sight of the code: registered answers, a reply, and right or wrong.
REPLIES = [line.split("\t") for line in Path(__file__).with_name("replies.tsv").read_text("utf-8").splitlines()]


def posed(pose="小说", *house):
    return Table().start(*house, pose=pose)


def assisted(*house):
    table = posed("绘本 林秋", *house)
    table.aloud("苏晚", ".协助")
    table.aloud("林秋", ".同意")
    return table


def test_no_wrong_reply_is_accepted_even_if_the_st_stays_away():
    wrong = [
        (typed, Riddle(question="？", answers=answers.split(" | ")))
        for answers, typed, label in REPLIES
        if label == "wrong"
    ]
    assert len(wrong) == 150
    assert [typed for typed, riddle in wrong if grade(typed, riddle) not in ("doubtful", "wrong")] == []


@pytest.mark.parametrize("part", range(6))
def test_a_right_reply_is_accepted_or_goes_to_the_st_before_it_costs_anything(part):
    rows = [row for row in REPLIES if row[2] == "right"][part::6]
    table = Table().start(riddles=[f"第{place}问 | {row[0].replace(' | ', ' / ')}" for place, row in enumerate(rows)])
    for _, typed, _ in rows:
        table.gm("出题 绘本 林秋")
        table.aloud("林秋", f".答 {typed}")
        if table.state.phase == "riddle":
            table.aloud("林秋", ".放弃")
            asked = table.ask(ST, ".待办")
            assert says(asked, "vof.verdict.question", text=typed) or says(asked, "vof.verdict.reverse", text=typed)
            table.private(ST, ".选 1")
        assert table.dts == UNTOUCHED, typed
        table.vote("跳过")
    assert len(table.state.clues) == len(rows) == 25


@covers("F10")
def test_the_st_is_asked_about_a_reply_in_doubt_while_the_riddle_goes_on():
    table = posed()
    assert table.group("林秋", ".答 石头").chats == {GROUP}
    assert says(table.group("苏晚", ".答 生鸡蛋")[ST], "vof.verdict.question", number=2, text="生鸡蛋")
    assert table.group("陆沉", ".答 生鸡蛋").chats == {GROUP}
    rows = [[1, "林秋", "石头", False], [2, "苏晚", "生鸡蛋", False], [3, "陆沉", "生鸡蛋", False]]
    assert says(table.gm("判对 9")[ST], "vof.verdict.no_such_reply", rows=rows)
    heard = table.private(ST, "算对")[GROUP]
    assert says(heard, "vof.verdict.given", text="生鸡蛋", right=True) and "目标怕黑" in heard


@pytest.mark.parametrize("ruling", [".选 2", ".gm 判错 1", "不算"])
def test_to_confirm_a_wrong_verdict_tells_the_table_nothing_and_is_not_asked_again(ruling):
    table = posed("绘本 林秋")
    table.aloud("林秋", ".答 生鸡蛋")
    assert table.private(ST, ruling).chats == {ST}
    assert says(table.aloud("林秋", ".放弃"), "vof.riddle.failed")


@pytest.mark.parametrize(("typed", "solved"), [("想了半天觉得只可能是鸡蛋", True), ("鸡蛋或者鸭蛋", False)])
def test_an_unanswered_question_takes_the_likelier_verdict(typed, solved):
    table = posed()
    assert says(table.aloud("林秋", f".答 {typed}"), "vof.riddle.answered", right=False)
    assert says(table.wait(hours=2)[GROUP], "vof.riddle.solved") == solved


@covers("F10")
@pytest.mark.parametrize(
    ("ruling", "ending"), [(".gm 判对 1", None), (".选 1", None), (".gm 截止", "target_out_of_time")]
)
def test_a_synonym_that_would_end_the_game_waits_for_the_st(ruling, ending):
    table = assisted("失败扣时 12")
    table.gm("目标 苏晚")
    assert says(table.aloud("苏晚", ".答 卵"), "vof.verdict.under_review")
    for command in (".答 鸡蛋", ".猜 陆沉"):
        assert says(table.aloud("林秋", command), "vof.verdict.awaited", st=False)
    assert table.dts == UNTOUCHED
    table.private(ST, ruling)
    assert (table.state.ending, table.dts == UNTOUCHED) == (ending, not ending)


def test_a_riddle_that_runs_out_with_a_reply_in_doubt_waits_for_that_one_and_asks_about_the_rest():
    table = posed()
    table.aloud("林秋", ".答 卵")
    table.wait(hours=23)
    table.aloud("苏晚", ".答 生鸡蛋")
    asked = table.wait(hours=1)[ST]
    assert [one["text"] for one in said(asked, "vof.verdict.reverse")] == ["卵"]
    table.private(ST, "都不对")
    assert (len(table.state.prompts), table.dts) == (1, UNTOUCHED)
    assert says(table.wait(hours=1)[GROUP], "vof.riddle.failed", failure="deadline")


def test_a_camp_does_not_pay_for_an_outsiders_answer_until_its_own_has_been_seen():
    table = posed("诗篇 宝剑")
    table.aloud("林秋", ".答 卵")
    table.aloud("陆沉", ".答 鸡蛋")
    assert says(table.private(ST, ".选 1")[GROUP], "vof.riddle.solved", solver="林秋", outsider=False)
    assert table.dts == UNTOUCHED


def test_where_replies_cost_dt_those_after_an_accepted_one_are_given_back():
    table = posed("绘本 陆沉", "DT 消耗")
    for typed in ["卵", *["石头"] * 14]:
        table.aloud("陆沉", f".答 {typed}")
    assert (table.state.ending, table.dts[2]) == (None, 0)
    table.gm("判对 1")
    assert (table.state.phase, table.dts[2]) == ("guess", 14)


def test_accepting_during_the_vote_gives_the_penalty_back():
    table = assisted()
    table.aloud("苏晚", ".答 卵")
    table.let_stand()
    assert "目标怕黑" in table.gm("判对 1")[GROUP]
    assert table.dts == UNTOUCHED
    assert says(table.gm("判对 1")[ST], "vof.verdict.already", right=True)


@covers("F10")
def test_the_st_may_overrule_a_right_verdict_in_the_open_but_not_a_registered_answer():
    table = posed()
    table.aloud("林秋", ".答 一个鸡蛋吧")
    table.aloud("林秋", ".猜 陆沉")
    heard = table.gm("判错 1")[GROUP]
    assert says(heard, "vof.verdict.given", right=False) and says(heard, "vof.verdict.reopened")
    assert (table.state.phase, table.state.votes) == ("riddle", {})
    assert says(table.aloud("苏晚", ".答 「雞蛋」！"), "vof.riddle.solved", solver="苏晚")
    assert len(table.state.clues) == 1
    assert says(table.gm("判错 2")[ST], "vof.verdict.registered")


def test_judging_by_hand_takes_every_reply_but_a_registered_answer_to_the_st():
    table = posed()
    assert says(table.gm("判题 手動")[GROUP], "vof.edit.announced", change=Like("vof.verdict.manner_set", by_hand=True))
    for typed in ("石头", "可能是鸡蛋"):
        heard = table.group("林秋", f".答 {typed}")
        assert says(heard[GROUP], "vof.riddle.answered", right=None) and says(
            heard[ST], "vof.verdict.question", text=typed
        )
    assert says(table.gm("判错 1")[GROUP], "vof.verdict.given", number=1, right=False)
    assert says(table.aloud("苏晚", ".答 鸡蛋"), "vof.riddle.solved")
    assert not table.state.prompts
    assert says(table.gm("判题 随便")[ST], "vof.verdict.bad_manner")


def test_a_hint_stays_with_the_riddle_and_gives_whoever_gave_up_another_go():
    table = posed("诗篇 宝剑")
    table.aloud("林秋", ".放弃")
    assert says(table.gm("提示")[ST], "vof.needs_text")
    assert says(table.gm("提示 早饭常吃")[GROUP], "vof.riddle.hinted", text="早饭常吃")
    assert says(table.aloud("苏晚", ".放弃"), "vof.riddle.gave_up", trying=["林秋"])
    assert says(table.ask("陆沉", ".进度"), "vof.riddle.posed", hints=["早饭常吃"])
    table.aloud("林秋", ".答 鸡蛋")
    assert says(table.gm("提示 晚了")[ST], "vof.wrong_phase")


@pytest.mark.parametrize("after_the_penalty", [False, True])
def test_a_voided_riddle_costs_no_dt_no_assist_and_no_guess(after_the_penalty):
    table = assisted("DT 消耗")
    table.aloud("苏晚", ".答 石头")
    if after_the_penalty:
        table.let_stand()
    heard = table.gm("作废")[GROUP]
    assert says(heard, "vof.riddle.voided", number=1) and says(heard, "vof.guess.open")
    assert (table.dts, table.sheet("苏晚").has_assisted, table.state.clues) == (UNTOUCHED, False, [])
    assert says(table.gm("作废")[ST], "vof.riddle.nothing_to_void", posing=False)
    table.vote("跳过")
    assert says(table.gm("作废")[ST], "vof.riddle.nothing_to_void", posing=True, number=2)


def test_a_voided_riddle_from_a_bank_is_replaced_under_a_new_seal_and_can_be_brought_back():
    table = Table().start(riddles=[], pose="小说")
    before = table.state.script.riddles
    assert says(table.gm("作废")[GROUP], "vof.script.resealed")
    first, spare, *rest = table.state.script.riddles
    assert [first, *rest] == before and spare not in before
    assert (table.state.riddle, table.state.phase) == (2, "pose")
    assert rewound(table.gm("撤销 确认")[ST], "gm.undone")
    assert (table.state.script.riddles, table.state.phase) == (before, "riddle")
    assert len(said(table.gm("结束")[GROUP], "vof.script.revealed")) == 2


def test_a_solved_riddle_cannot_be_voided():
    table = posed()
    table.aloud("林秋", ".答 鸡蛋")
    assert says(table.gm("作废")[ST], "vof.riddle.nothing_to_void")


def test_an_edit_of_a_spare_does_not_fall_on_another_riddle_when_the_voiding_is_undone():
    table = Table().start(riddles=[], pose="小说")
    first, second, _ = table.state.script.riddles
    table.gm("作废")
    table.gm("谜题 替换 2 替补的题 | 苹果")
    table.gm("谜题 替换 4 最后的题 | 梨")
    table.gm("撤销 确认")
    assert [one.question for one in table.state.script.riddles] == [first.question, second.question, "最后的题"]


def test_a_review_that_an_edit_has_overtaken_says_nothing_of_a_later_reply():
    table = posed("绘本 陆沉", "DT 消耗")
    table.gm("改 陆沉 DT 1")
    table.aloud("陆沉", ".答 石头")
    table.gm("改 陆沉 DT +1")
    assert not table.state.prompts
    table.wait(hours=3)
    heard = table.group("陆沉", ".答 卵")
    assert says(heard[ST], "vof.verdict.reverse", text="卵") and says(heard[GROUP], "vof.verdict.under_review")
    assert table.state.ending is None


def test_accepting_an_outsiders_reply_in_the_review_leaves_the_camps_own_to_be_asked_about():
    table = posed("诗篇 宝剑")
    table.aloud("陆沉", ".答 禽类的卵")
    table.aloud("林秋", ".答 卵")
    table.gm("截止")
    assert says(table.private(ST, ".选 1")[ST], "vof.verdict.reverse", text="卵")
    assert table.dts == UNTOUCHED


def test_closing_a_riddle_at_night_does_not_settle_a_question_that_is_held_until_morning():
    table = posed("绘本 陆沉", "失败扣时 15", "静默时段 23:00-08:00")
    table.wait(hours=13, minutes=30)
    assert table.group("陆沉", ".答 生鸡蛋").chats == {GROUP}
    assert says(table.gm("截止")[ST], "vof.verdict.reverse", text="生鸡蛋")
    assert table.dts == UNTOUCHED


def test_a_table_that_waits_for_nobody_still_gives_the_st_an_hour_before_a_penalty():
    table = posed("绘本 陆沉", "失败扣时 15")
    table.gm("房规 回应时限 0")
    table.aloud("陆沉", ".答 卵")
    assert says(table.group("陆沉", ".放弃")[ST], "vof.verdict.reverse", text="卵")
    table.wait(minutes=59)
    assert table.dts == UNTOUCHED
    table.wait(minutes=2)
    assert table.state.ending == "target_out_of_time"


@pytest.mark.parametrize("typed", ["卵算对", "卵 算对", "林秋算对", "林秋的回答算对", "第1条算对"])
def test_the_st_names_a_reply_by_its_gist_its_author_or_its_number(typed):
    table = posed("绘本 林秋")
    table.aloud("林秋", ".答 应该是卵吧")
    table.aloud("林秋", ".放弃")
    assert ".gm 判对 1" in table.private(ST, typed)[ST]
    assert says(table.private(ST, "是")[GROUP], "vof.riddle.solved", solver="林秋")


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        ("给个提示：早饭常吃", "vof.riddle.hint_sent"),
        ("这题作废", "vof.riddle.void_receipt"),
        ("我自己判", "vof.verdict.manner"),
        ("第1条不算", "vof.verdict.receipt"),
    ],
)
def test_the_st_mends_a_riddle_in_plain_words(typed, key):
    table = posed()
    table.aloud("林秋", ".答 石头")
    reply = table.private(ST, typed)[ST]
    assert says(reply, key) or says(table.private(ST, "是")[ST], key)
