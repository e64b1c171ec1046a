"""The stories that come with the game, an ST's own words, and what a group has met before."""

import pytest

from bot.packs.loading import demo_packs, starter_packs
from plugins.vof import RULESET
from rules.vof.model.answers import plain
from rules.vof.riddles.grading import grade
from tests.support.chat import GROUP
from tests.support.fate import CAST, ST, Table, clue_holds
from tests.support.said import said, says, says_in_order
from tests.support.terminal import zishi

STORIES = starter_packs(RULESET)
RIDDLES = [riddle for story in STORIES for riddle in story.riddles]


def again(table):
    """The same group's next game."""
    table.group(ST, ".散团 确认")
    table.group(ST, ".开团 命运 再来")
    for name in CAST:
        table.group(name, ".报名")
        table.private(name, f".建卡 {name}")


def solve(table):
    table.gm("出题 小说")
    return table.aloud("林秋", f".答 {table.state.current.answers[0]}")


def test_there_are_three_whole_stories_and_no_two_riddles_share_an_answer():
    assert len(STORIES) == 3 and len(RIDDLES) >= 60
    assert all(one.intro and one.passages[4:] and one.pc_ending and one.st_ending for one in STORIES)
    assert all(one.passage and not one.clue for one in RIDDLES)
    answers = [plain(one.answers[0]) for story in (*STORIES, *demo_packs(RULESET)) for one in story.riddles]
    assert len(set(answers)) == len(answers)


def test_every_wording_is_accepted_and_no_decoy_is():
    assert [typed for one in RIDDLES for typed in one.answers if grade(typed, one) != "exact"] == []
    assert [typed for one in RIDDLES for typed in one.decoys if grade(typed, one) != "wrong"] == []


def test_the_demo_spoils_no_starter():
    printed = zishi("demo vof --seed 1").output
    assert demo_packs(RULESET)[0].name in printed
    assert [one for one in RIDDLES if one.question.splitlines()[1] in printed] == []


@pytest.mark.parametrize("story", STORIES, ids=range(3))
def test_a_story_opens_goes_on_after_each_riddle_and_ends_for_the_winner(story):
    table = Table()
    table.gm(f"剧本 《{story.name}》")
    table.start(riddles=[])
    assert story.intro in table.heard[GROUP] and len(table.state.script.riddles) == 3
    heard, first = solve(table), table.state.script.riddles[0]
    (told,) = said(heard, "vof.clue.told")
    assert "{线索}".join(told[side].facts["text"] for side in ("before", "after")) in story.clue_frames
    assert told["clue"].facts["who"] == story.target_called and clue_holds(told["clue"], table.sheet("陆沉"))
    assert says_in_order(heard, first.passage, story.passages[0])
    table.vote("跳过")
    table.gm("出题 绘本 林秋")
    heard = table.aloud("林秋", ".放弃")
    assert story.passages[1] in heard and table.state.current.passage not in heard
    assert story.st_ending.replace("{目标}", "陆沉") in table.gm("改 陆沉 DT 0")[GROUP]


def test_a_group_gets_another_story_each_time_and_no_riddle_twice_until_the_bank_runs_out():
    table, titles, met = Table(), [], []
    for _ in range(4):
        table.gm("题数 6")
        table.gm("开始")
        titles.append(table.state.script.title)
        met += table.state.script.riddles
        again(table)
    assert titles == [one.name for one in (*STORIES, STORIES[0])]
    assert len({one.question for one in met}) == 24

    library = [one for one in met if one in STORIES[0].riddles]
    left = len(STORIES[0].riddles) - len(library)
    assert says(table.gm(f"剧本 {STORIES[0].name}")[ST], "vof.script.draft", unmet=left)
    table.private(ST, f".gm 题数 {left + 2}\n.gm 开始")
    drawn = table.state.script.riddles
    assert not any(one in library for one in drawn[:left]) and all(one in library[:6] for one in drawn[left:])


def test_another_groups_games_do_not_count():
    table = Table().start(riddles=[])
    table.gm("结束")
    table.say("路人", ".开团 命运 别处", "别的群")
    assert table.game_in("别的群").state.draft.met == []


def test_the_preview_is_what_the_start_seals_and_only_the_st_sees_it():
    table = Table()
    table.private(ST, ".gm 剧本 子夜图书馆\n.gm 题数 2\n.gm 谜题 先有谁 | 鸡蛋")
    before, heard = table.state, table.gm("剧本 详细")
    assert heard.chats == {ST} and table.state == before
    shown = heard[ST]
    while says(shown.splitlines()[-1], "paging.more"):
        shown += "\n" + table.ask(ST, ".下一页")
    table.gm("开始")
    assert [one["answers"] for one in said(shown, "vof.script.riddle")] == [
        one.answers for one in table.state.script.riddles
    ]


def test_an_st_writes_an_opening_and_endings_in_chat():
    table = Table()
    assert says(table.gm("结局 大团圆")[ST], "vof.story.whose_ending")
    assert says(table.gm("结局 PC")[ST], "vof.needs_text")
    table.private(ST, ".gm 开场 雨夜。\n.gm 结局 ｐｃ 天亮了。\n.gm 结局 ST 写错了")
    table.start(pose="小说")
    assert says(table.heard[GROUP], "vof.script.opening", intro="雨夜。")
    assert says(table.gm("开场 晚了")[ST], "core.already_started")
    assert table.gm("结局 ST胜：{目标}留下了，{0}").chats == {ST}
    assert says(table.gm("改 陆沉 DT 0")[GROUP], "vof.view.verdict", epilogue="陆沉留下了，{0}")
    assert "天亮了" not in table.heard[GROUP]


@pytest.mark.parametrize(
    ("typed", "question", "answers", "clue"),
    [
        ("一笔丨加一横 | 十", "一笔丨加一横", ["十"], ""),
        ("哪一笔最直｜丨｜带丨的名字", "哪一笔最直", ["丨"], "带丨的名字"),
        ("丨加一横 丨 十", "丨加一横", ["十"], ""),
        ("先有谁丨鸡蛋丨怕黑", "先有谁", ["鸡蛋"], "怕黑"),
    ],
)
def test_the_stroke_parts_a_riddle_only_where_no_bar_does(typed, question, answers, clue):
    table = Table()
    table.gm(f"谜题 {typed}")
    (riddle,) = table.state.draft.riddles
    assert (riddle.question, riddle.answers, riddle.clue) == (question, answers, clue)


@pytest.mark.parametrize("seed", range(8))
def test_a_clue_after_a_wrong_guess_rules_out_someone_new(seed):
    table = Table(["林秋", "苏晚", "陆沉", "白露"], seed=f"clues{seed}").start("猜错扣时 0", riddles=[])
    solve(table)
    table.vote(next(name for name in table.state.names(table.state.suspects) if name != "陆沉"))
    before = table.state.suspects
    solve(table)
    assert len(table.state.suspects) < len(before) > 1


def test_a_clue_says_so_once_the_st_has_changed_what_it_spoke_of():
    table = Table().start(riddles=[])
    solve(table)
    (clue,) = table.state.clues
    assert not says(table.gm("改 林秋 力量 -1")[GROUP], "vof.clue.recap")
    fitted = table.state.names(clue.fits)
    assert says(table.gm("改 林秋 阵营 权杖")[GROUP], "vof.clue.recap", clues=[[1, clue.text, "sheets", fitted]])
    table.gm("目标 林秋")
    assert says(table.ask("苏晚", ".线索"), "vof.clue.recap", clues=[[1, clue.text, "target", []]])
