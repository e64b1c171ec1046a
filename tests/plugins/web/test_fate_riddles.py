"""A riddle, its judging and the guess, on the pages of Variation of Fate."""

import pytest

from tests.support.fate import ST, Table
from tests.support.said import says
from tests.support.screen import Seated


def posed(pose="小说", *house):
    table = Table().start(*house, pose=pose)
    return table, *(Seated(table, user) for user in (ST, "林秋", "苏晚", "陆沉"))


def test_after_a_wrong_answer_the_riddle_the_attempts_the_ideas_and_the_clues_stand_beside_the_form():
    table, st, lin, su, _ = posed()
    lin.submit("回答谜题", 答案="鸡蛋")
    table.vote("跳过")
    st.submit("出题")
    st.submit("给提示", 提示="· 阿西莫夫")
    su.submit("回答谜题", 答案="石头")
    su.submit("和大家商量", 想法="，无 | 也许是机器")
    page = lin.read()
    assert says(page, "vof.page.question", question="后有谁", hints=["· 阿西莫夫"])
    assert says(page, "vof.page.attempt", number=1, name="苏晚", text="石头", right=False)
    assert says(page, "vof.page.idea", name="苏晚", text="，无 | 也许是机器")
    assert says(page, "vof.clue.recap") and "目标怕黑" in page
    assert "回答谜题" in lin.forms() and "机器人三定律" not in page and "目标怕水" not in page
    assert says(st.read(), "vof.page.secrets", target="陆沉", answers=["机器人三定律"], clue="目标怕水")


def test_at_a_vote_the_riddle_and_its_clue_stand_beside_the_ballot_which_shows_the_vote():
    table, _, lin, su, _ = posed()
    lin.submit("回答谜题", 答案="鸡蛋")
    su.submit("猜目标", 你投给="陆沉")
    page = su.read()
    assert says(page, "vof.page.question", question="先有谁") and says(page, "vof.page.outcome", solver="林秋")
    assert says(page, "vof.clue.recap") and says(page, "vof.guess.tally", rows=[["陆沉", ["苏晚"]]])
    su.submit("猜目标")
    assert table.state.votes == {table.sheet("苏晚").seat: table.sheet("陆沉").seat}


def test_a_ballot_for_someone_called_like_a_skip_is_for_them():
    table, _, lin, *_ = posed()
    table.gm("改 苏晚 名字 弃权")
    lin.submit("回答谜题", 答案="鸡蛋")
    lin.submit("猜目标", 你投给="弃权")
    assert list(table.state.votes.values()) == [table.sheet("弃权").seat]


@pytest.mark.parametrize(("button", "agreed"), [("同意", True), ("不同意", False)])
def test_only_those_who_may_answer_or_assist_are_offered_it(button, agreed):
    _, _, lin, su, lu = posed("绘本 林秋")
    assert not {"回答谜题", "和大家商量", "协助", "放弃这道题"} & set(lu.forms())
    assert says(lu.read(), "vof.page.not_yours", name="林秋", may_assist=False)
    su.submit("协助")
    assert says(su.read(), "vof.page.offered", name="林秋")
    assert lin.html().count(f">{button}</button>") == 1
    lin.submit(button)
    assert ("回答谜题" in su.forms()) == agreed


def test_an_answer_from_the_page_of_an_earlier_riddle_is_not_spent_on_the_next():
    table, st, lin, su, _ = posed()
    kept = su.forms()["回答谜题"]
    lin.submit("回答谜题", 答案="鸡蛋")
    table.vote("跳过")
    st.submit("出题")
    assert says(su.submit(kept, 答案="鸡蛋"), "web.stale") and not table.state.posed.attempts


def test_each_reply_is_before_the_st_once_with_its_verdicts_beside_it():
    table, st, lin, su, _ = posed()
    lin.submit("回答谜题", 答案="生鸡蛋")
    su.submit("回答谜题", 答案="卵")
    assert [title for title in st.forms() if "#" in title] == ["判对 #1", "判对 #2", "判错 #1"]
    scene = st.html()
    assert (scene.count("生鸡蛋"), scene.count("卵"), scene.count("判对 #2</button>")) == (1, 1, 1)
    st.submit("判错 #1")
    assert not table.state.prompts
    st.submit("判对 #2")
    assert (table.state.phase, table.state.posed.solver) == ("guess", table.sheet("苏晚").seat)
    assert [title for title in st.forms() if "#" in title] == ["判错 #2"]


def test_the_st_poses_ahead_moves_the_deadline_and_decides_the_penalty():
    table, st, lin, *_ = posed()
    st.submit("预定下一题的模式", 由谁作答="诗篇 圣杯")
    assert st.forms()["预定下一题的模式"].form.saved == "诗篇 圣杯"
    before = table.state.deadline
    st.submit("延期", 再等多久="2小时")
    assert (table.state.deadline - before).total_seconds() == 7200
    st.submit("改截止时间")
    assert (table.state.deadline - before).total_seconds() == pytest.approx(7200, abs=60)
    lin.submit("回答谜题", 答案="鸡蛋")
    table.vote("林秋")
    assert says(lin.read(), "vof.page.awaiting_penalty")
    st.submit("每人扣 5 DT")
    assert table.dts == [15, 7, 10] and table.state.posed.named == [table.sheet("陆沉").seat]


def test_closing_a_riddle_twice_does_not_close_the_vote():
    table, st, *_ = posed()
    kept = st.forms()["现在截止"]
    st.submit(kept)
    assert says(st.submit(kept), "web.stale", closed=True) and table.state.phase == "guess"


def test_the_story_is_shown_as_far_as_it_has_been_told():
    table = Table().start(riddles=[], pose="小说")
    story, lin = table.state.script.story, Seated(table, "林秋")

    def told():
        with lin.reader() as reader:
            (scene,) = reader.screen.scenes(reader.turn)
            words = "".join(reader.words(line) for panel in scene.below for line in panel.lines)
        return [one.splitlines()[0] in words for one in (story.intro, *story.passages[:2])]

    assert told() == [True, False, False]
    table.gm("截止")
    assert told() == [True, True, False]


def test_a_spectator_opens_on_the_riddle_and_its_clues_without_the_answer():
    table, _, lin, *_ = posed()
    table.group("看客", ".旁观")
    lin.submit("回答谜题", 答案="石头")
    page = Seated(table, "看客").read()
    assert says(page, "vof.page.attempt", text="石头") and says(page, "vof.clue.recap") and "鸡蛋" not in page


def test_an_ended_game_opens_with_its_result():
    table, st, lin, *_ = posed()
    table.gm("改 陆沉 DT 0")
    for page, won in ((lin.read(), False), (st.read(), True)):
        assert says(page, "vof.page.result", won=won) and "机器人三定律" in page
        assert says(page, "vof.view.verdict", ending="target_out_of_time", target="陆沉")
