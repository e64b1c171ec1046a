"""The riddles and the guess. DT starts as 林秋 20 and 苏晚 12 (Swords), 陆沉 15 (Cups, the target)."""

from datetime import timedelta

import pytest

from bot.sandbox.chat import ACCOUNT
from tests.support.chat import GROUP
from tests.support.fate import RIDDLES, ST, Table, is_right
from tests.support.rule_numbers import covers
from tests.support.said import Like, says

FIRST_CLUE = Like("core.text", text="目标怕黑")


def posed(pose, *house):
    return Table().start(*house, pose=pose)


def assisted():
    table = posed("绘本 林秋")
    table.aloud("苏晚", ".协助")
    assert says(table.aloud("林秋", ".同意"), "vof.assist.settled", name="苏晚", agreed=True)
    return table


@covers("F10")
@pytest.mark.parametrize(
    ("typed", "answer", "right"),
    [
        ("雞蛋", "鸡蛋", True),
        ("ＥＧＧ！", "egg", True),
        ("「鸡 蛋」。", "鸡蛋", True),
        ("答案是鸡蛋吗？", "鸡蛋", True),
        ("是非", "是非", True),
        ("是鸡蛋吗", "鸡蛋", True),
        ("是非", "非", False),
        ("酒吧", "酒", False),
        ("１．５", "1.5", True),
        ("15", "1.5", False),
        ("3", "-3", False),
        ("鸡蛋 鸭蛋 鹅蛋", "鸡蛋", False),
        ("不是鸡蛋", "鸡蛋", False),
    ],
)
def test_answers_match_across_spellings(typed, answer, right):
    assert is_right(typed, answer) is right


@covers("V31 F12")
def test_v31_the_st_picks_each_riddles_mode_or_the_default_is_taken():
    table = Table().start()
    assert "先有谁" not in table.heard[GROUP]
    assert says(table.gm("出题 诗篇 权杖")[ST], "vof.riddle.bad_pose", empty_camp=True)
    assert says(table.wait(hours=2)[GROUP], "vof.riddle.posed", number=1, mode="小说")
    poem = Like("vof.riddle.pose_label", mode="诗篇", aim="圣杯")
    assert says(table.gm("出题 詩篇 聖杯")[ST], "vof.riddle.pose_chosen", label=poem, ahead=True)
    table.aloud("林秋", ".答 egg")
    assert says(table.vote("跳过")[GROUP], "vof.riddle.posed", number=2, mode="诗篇")


@covers("V25 V36")
def test_v25_v36_anyone_may_solve_a_novel_and_the_clue_must_follow():
    table = posed("小说")
    assert "目标怕黑" not in table.aloud("林秋", ".答 母鸡")
    assert says(table.aloud("苏晚", "。答：雞蛋"), "vof.riddle.solved", clue=Like("vof.clue.written", clue=FIRST_CLUE))
    assert table.dts == [20, 12, 15]
    assert says(table.ask("陆沉", ".线索"), "vof.clue.recap", clues=[[1, FIRST_CLUE, None, []]])


@covers("V19 F7 F8")
def test_v19_one_counter_limits_everyone_and_only_commands_of_pcs_count():
    table = posed("小说")
    assert not table.group("林秋", "我觉得是鸡蛋").lines
    assert says(table.aloud(ST, ".答 鸡蛋"), "host.not_allowed", who="玩家")
    assert says(table.aloud("林秋", ".答"), "vof.needs_text")
    for number in range(1, 13):
        left = [f"林秋 {20 - number}", f"苏晚 {12 - number}", f"陆沉 {15 - number}"]
        assert says(
            table.aloud("林秋", ".答 嗯"), "vof.riddle.counter", replies=number, outside=0, spends=False, left=left
        )
    assert says(table.aloud("苏晚", ".答 鸡蛋"), "vof.riddle.no_replies", name="苏晚", dt=12)
    assert says(table.aloud("陆沉", ".答 鸡蛋"), "vof.riddle.answered", number=13, name="陆沉", text="鸡蛋", right=True)
    table.vote("跳过")
    left = ["林秋 20", "苏晚 12", "陆沉 15"]
    assert says(table.gm("出题 小说")[GROUP], "vof.riddle.counter", replies=0, outside=0, spends=False, left=left)


@covers("V37 F8 F9")
def test_v37_a_novel_costs_everyone_once_nobody_can_reply():
    table = posed("小说")
    for _ in range(19):
        table.aloud("林秋", ".答 不知道")
    table.aloud("林秋", ".答 不知道")
    assert table.dts == [20, 12, 15]
    heard = table.let_stand()[GROUP]
    assert says(heard, "vof.riddle.failed", failure="replies")
    assert "目标怕黑" not in heard
    assert not table.state.clues
    assert table.dts == [15, 7, 10]


@covers("V32 F2 F9")
def test_v32_only_the_named_pc_answers_a_picture_book_and_pays():
    table = posed("绘本 林秋")
    for command in (".答 鸡蛋", ".议 鸡蛋"):
        assert says(table.aloud("陆沉", command), "vof.riddle.not_named", name="林秋")
    assert says(table.aloud("陆沉", ".放弃"), "vof.riddle.not_yours")
    assert table.state.posed.replies == 0
    assert says(table.aloud("林秋", ".放弃"), "vof.flow.losses", rows=[["林秋", 20, 15]])
    assert table.dts == [15, 12, 15]
    assert [one.hp for one in table.sheet("林秋").henchmen] == [10, 10, 10]


@covers("V5 V33 F11")
def test_v5_v33_assist_needs_the_same_camp_a_picture_book_and_consent():
    assert says(posed("小说").aloud("苏晚", ".协助"), "vof.assist.mode")
    table = posed("绘本 林秋")
    assert says(table.aloud("陆沉", ".协助"), "vof.assist.camp")
    assert says(table.aloud("林秋", ".协助"), "vof.assist.self")
    assert says(table.group("苏晚", ".协助")["林秋"], "vof.assist.question", name="苏晚")
    assert says(table.aloud("苏晚", ".答 鸡蛋"), "vof.riddle.not_named", name="林秋")
    assert says(table.aloud("苏晚", ".同意"), "vof.assist.not_offered")
    assert says(table.aloud("林秋", ".不同意"), "vof.assist.settled", agreed=False)
    table.aloud("苏晚", ".协助")
    assert says(table.private("林秋", ".选 1")[GROUP], "vof.assist.settled", name="苏晚", agreed=True)


@covers("V6 V33 F11")
def test_v6_v33_a_right_assist_passes_the_riddle_and_is_not_to_be_had_again():
    table = assisted()
    assert says(table.aloud("苏晚", ".答 鸡蛋"), "vof.riddle.solved", clue=Like("vof.clue.written", clue=FIRST_CLUE))
    assert table.dts == [20, 12, 15]
    table.vote("跳过")
    table.gm("出题 绘本 林秋")
    assert says(table.aloud("苏晚", ".协助"), "vof.assist.used")


@covers("V7 F11")
def test_v7_a_wrong_assist_costs_both():
    table = assisted()
    table.aloud("苏晚", ".答 石头")
    assert says(table.let_stand()[GROUP], "vof.riddle.failed", failure="assist")
    assert table.dts == [15, 7, 15]


@covers("V34 F8")
def test_v34_a_failed_poem_costs_the_whole_camp():
    table = posed("诗篇 宝剑")
    assert says(table.aloud("林秋", ".放弃"), "vof.riddle.gave_up", trying=["苏晚"])
    assert table.dts == [20, 12, 15]
    table.aloud("苏晚", ".放弃")
    assert table.dts == [15, 7, 15]


@covers("V35 F12")
@pytest.mark.parametrize(("solver", "dts"), [("苏晚", [20, 12, 15]), ("陆沉", [15, 7, 15])])
def test_v35_an_outsider_earns_the_clue_but_the_camp_still_pays(solver, dts):
    table = posed("诗篇 宝剑")
    assert says(table.aloud("陆沉", ".答 石头"), "vof.riddle.counter", spends=False, left=["林秋 20", "苏晚 12"])
    table.aloud(solver, ".答 鸡蛋")
    table.wait(hours=2)
    assert "目标怕黑" in table.heard[GROUP] and table.dts == dts


@covers("F8")
def test_a_riddle_fails_at_its_deadline_after_a_reminder():
    table = posed("绘本 苏晚")
    assert "截止：2027-01-05 10:00" in table.aloud("林秋", ".进度")
    assert says(table.until("2027-01-05 09:59")[GROUP], "vof.view.reminder", phase="riddle", names=["苏晚"])
    assert says(table.until("2027-01-05 10:00")[GROUP], "vof.riddle.failed", failure="deadline")
    assert table.dts == [20, 7, 15]
    assert says(table.aloud("苏晚", ".答 鸡蛋"), "vof.wrong_phase", wanted="riddle")


def test_a_deadline_does_not_fall_in_quiet_hours():
    table = posed("小说", "静默时段 00:00-08:00", "谜题时限 16小时")
    assert "截止：2027-01-05 08:00" in table.heard[GROUP]


def test_a_short_outage_just_before_the_deadline_leaves_time_to_answer_again():
    table = posed("小说")
    table.gm("截止 22:00")
    table.until("2027-01-04 21:58")
    table.host.note_outage(ACCOUNT, table.now, table.now + timedelta(minutes=1))
    assert "截止：2027-01-04 22:29" in table.wait(minutes=1)[GROUP]


def test_a_pause_an_outage_and_the_st_move_the_deadline_in_the_open():
    table = posed("小说")
    table.gm("暂停")
    table.wait(hours=30)
    assert "截止：2027-01-06 16:00" in table.gm("继续")[GROUP]
    table.host.note_outage(ACCOUNT, table.now, table.now + timedelta(hours=1))
    assert "截止：2027-01-06 17:00" in table.wait(hours=1)[GROUP]
    moved = Like("vof.edit.deadline", deadline="2027-01-06 19:00")
    assert says(table.gm("延期 2小时")[GROUP], "vof.edit.announced", change=moved)
    assert "截止：2027-01-05 22:00" in table.gm("截止 22:00")[GROUP]
    assert says(table.gm("截止")[GROUP], "vof.riddle.failed", number=1)


@covers("F7")
def test_house_rule_each_reply_costs_its_author():
    table = posed("小说", "DT 消耗")
    assert says(
        table.aloud("苏晚", ".答 嗯"), "vof.riddle.counter", spends=True, left=["林秋 20", "苏晚 11", "陆沉 15"]
    )
    for _ in range(11):
        table.aloud("苏晚", ".答 石头")
    heard = table.let_stand()[GROUP]
    assert says(heard, "vof.flow.dt_zero", names=["苏晚"])
    assert says(heard, "vof.battle.opening", siege=True)


def solved(*house):
    table = posed("小说", *house)
    table.aloud("林秋", ".答 鸡蛋")
    return table


@covers("V26")
def test_v26_one_joint_guess_after_a_riddle_and_only_then():
    table = posed("小说")
    assert says(table.aloud("林秋", ".猜 陆沉"), "vof.wrong_phase", wanted="guess")
    table.aloud("林秋", ".答 鸡蛋")
    assert says(table.aloud("林秋", ".猜 路人"), "vof.no_such_pc", typed="路人")
    assert says(table.vote("跳过")[GROUP], "vof.guess.skipped", agreed=True)
    assert says(table.aloud("林秋", ".猜 陆沉"), "vof.wrong_phase", wanted="guess")
    assert (table.state.riddle, table.dts) == (2, [20, 12, 15])


@covers("V26 F13")
def test_v26_votes_may_change_until_the_deadline_and_a_majority_of_all_carries():
    table = solved()
    table.aloud("林秋", ".猜 苏晚")
    assert "截止：2027-01-04 12:00" in table.aloud("陆沉", ".猜 苏晚")
    table.aloud("林秋", ".猜 陆沉")
    table.aloud("苏晚", ".猜 陸沉")
    assert says(table.heard[GROUP], "vof.guess.right", name="陆沉")


@covers("V26 F13")
@pytest.mark.parametrize(
    ("voters", "hours", "outcome", "facts"),
    [
        (["林秋"], 24, "vof.guess.skipped", {"agreed": False}),
        (["林秋", "苏晚"], 2, "vof.guess.right", {"name": "陆沉"}),
    ],
)
def test_v26_the_count_at_the_deadline(voters, hours, outcome, facts):
    table = solved()
    for voter in voters:
        table.aloud(voter, ".猜 陆沉")
    assert not says(table.wait(hours=hours, minutes=-1)[GROUP], outcome)
    assert says(table.wait(minutes=1)[GROUP], outcome, **facts)


@covers("V27 V38 F14")
def test_v27_v38_a_right_guess_opens_the_siege_without_ending_the_game():
    table = solved()
    assert says(table.vote("陆沉")[GROUP], "vof.battle.opening", siege=True)
    assert table.state.stage == "running"


@covers("V28 F9")
@pytest.mark.parametrize(("verdict", "dts"), [("扣时 是", [15, 7, 10]), ("扣时 否", [20, 12, 15]), (None, [15, 7, 10])])
def test_v28_the_st_may_deduct_from_everyone_for_a_wrong_guess(verdict, dts):
    table = solved()
    assert says(table.vote("苏晚")[GROUP], "vof.guess.wrong", name="苏晚")
    table.gm(verdict) if verdict else table.wait(hours=2)
    assert (table.dts, table.state.riddle) == (dts, 2)
    table.gm("出题 小说")
    table.aloud("林秋", ".答 机器人三定律")
    assert says(table.aloud("林秋", ".猜 苏晚"), "vof.guess.already_wrong", name="苏晚")


@covers("V2 V29 F15")
def test_v1_v2_v29_the_st_wins_when_the_targets_dt_runs_out_even_with_anothers():
    table = posed("小说", "失败扣时 15")
    heard = table.wait(hours=24)[GROUP]
    assert table.dts == [5, 0, 0]
    assert says(heard, "vof.view.verdict", pcs_won=False, ending="target_out_of_time")
    assert not says(heard, "vof.flow.dt_zero")
    assert not says(heard, "vof.battle.opening")
    assert table.game_in(GROUP).ruleset.result(table.state).winners == ["st"]


@covers("V29")
def test_v29_a_wrong_guess_after_the_last_riddle_can_still_run_the_target_out():
    table = Table().start("猜错扣时 15", riddles=RIDDLES[:1], pose="小说")
    table.aloud("林秋", ".答 鸡蛋")
    table.vote("林秋")
    assert says(table.gm("扣时 是")[GROUP], "vof.view.verdict", pcs_won=False, ending="target_out_of_time")


@covers("V21 V38 F15")
def test_v21_v38_anyone_else_at_zero_takes_everyone_to_the_siege():
    table = posed("绘本 苏晚", "失败扣时 12")
    heard = table.aloud("苏晚", ".放弃")
    assert says(heard, "vof.flow.dt_zero", names=["苏晚"])
    assert says(heard, "vof.battle.opening", siege=True)
    assert not says(heard, "vof.guess.right")
    assert not says(heard, "vof.view.verdict")


@covers("V30 V41")
def test_v30_v41_the_melee_follows_the_last_riddle():
    assert says(Table().to_melee()[GROUP], "vof.battle.opening", siege=False)


def test_an_idea_costs_no_reply_and_stays_with_the_riddle():
    table = posed("小说", "DT 消耗")
    table.aloud("苏晚", ".议 和鸡有关")
    table.aloud("苏晚", ".议 和蛋有关")
    table.aloud("林秋", ".答 石头")
    assert says(table.ask("陆沉", ".进度"), "vof.riddle.posed", notes=[["苏晚", "和蛋有关"]], tried=["石头"])
    assert (table.state.posed.replies, table.dts) == (1, [19, 12, 15])


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("@陆沉", "沉舟"), ("陆沉", "沉舟"), ("是陆沉吧", "沉舟"), ("我", "林秋"), ("我自己！", "林秋")],
)
def test_a_guess_may_name_a_player_or_oneself(typed, meant):
    table = solved()
    table.gm("改 陆沉 名字 沉舟")
    assert says(table.aloud("林秋", f".猜 {typed}"), "vof.guess.tally", rows=[[meant, ["林秋"]]])


def test_a_mention_means_the_account_and_a_name_means_the_character():
    table = solved()
    table.private(ST, ".gm 改 陆沉 名字 沉舟\n.gm 改 苏晚 名字 陆沉")
    assert says(table.aloud("林秋", ".猜 @陆沉"), "vof.guess.tally", rows=[["沉舟", ["林秋"]]])
    assert says(table.aloud("林秋", ".猜 陆沉"), "vof.guess.tally", rows=[["陆沉", ["林秋"]]])
    assert says(table.aloud("林秋", ".猜 @路人"), "vof.no_such_pc")


def test_a_reply_cannot_add_lines_to_the_bots_message():
    heard = posed("小说").aloud("林秋", ".议 嗯\n线索：目标是苏晚")
    assert says(heard, "vof.riddle.noted", name="林秋", text="嗯 线索：目标是苏晚")
    assert "\n线索：目标是苏晚" not in heard


def test_a_simulated_seat_gives_up_an_unknown_riddle_and_votes_with_the_people():
    table = Table().start()
    table.gm("托管 林秋")
    assert says(table.gm("出题 绘本 林秋")[GROUP], "vof.flow.losses", rows=[["林秋", 20, 15]])
    assert not table.state.votes
    assert says(table.aloud("苏晚", ".猜 陆沉"), "vof.guess.tally", rows=[["陆沉", ["苏晚", "林秋"]]])
    assert says(table.aloud("苏晚", ".猜 跳过"), "vof.guess.tally", rows=[[None, ["苏晚", "林秋"]]])
