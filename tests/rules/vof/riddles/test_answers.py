"""Signs count where they carry meaning, and a verdict once given stays."""

import pytest

from rules.vof.riddles import replies
from tests.support.chat import GROUP
from tests.support.fate import ST, Table, is_right
from tests.support.random_history import rewound
from tests.support.said import said, says

# An answer, the replies that are right, and those that are not.
CASES = [
    ("书签", ["书签！", "「书签」", "書簽", "书签🔖", "<书签>", "答案：书签。", "书 签~", "→书签"], []),
    (
        "书签",
        ["可能是书签", "书签，因为它夹在书里", "一张书签吧"],
        ["不是书签", "书签或页码", "书签，因为……算了", "书签，页码"],
    ),
    ("雨", ["雨☔"], ["❌雨", "雨🚫", "≠雨", "雨伞"]),
    ("笔", ["是笔啊", "一支笔"], ["笔记", "笔吧，不对"]),
    ("悲", ["悲伤的悲", "慈悲的悲字"], ["悲伤的伤", "悲伤", "不悲的悲"]),
    ("52", ["五十二", "一共52人", "一共五十二个"], ["五十", "五二", "52万", "520", "52或53"]),
    ("7:30", ["七点半", "7点30分", "７：３０"], ["七点", "7点3分", "十七点半", "730"]),
    ("1/2", ["二分之一", "1/2吧"], ["2", "1", "12", "一分之二"]),
    ("x=-3", ["X = -3", "ｘ＝－３", "x=−3", "是x=-3吧"], ["x=3", "x = 3"]),
    ("3", ["是3", "3！", "3。", "(3)", "答案——3", "是...3", "<3>"], ["是-3", "- 3", "➖3", ">3", "是>3", ".3", "3%"]),
    ("-3", ["是-3", "－３！"], ["3"]),
    ("12", ["１２", "12?"], ["1、2", "1 2", "1,2", "1-2", "1~2", "1→2", "1>2", "1⭐2", "1…2"]),
    ("1、2", ["1,2", "1 2", "1， 2", "1→2", "1 > 2", "1->2"], ["12", "1.2"]),
    ("24", ["24!"], ["2*4", "2 * 4", "2×4", "2✖️4", "2/4", "2:4"]),
    ("2*4", ["2×4", "2 * 4"], ["24", "2+4"]),
    ("1000", ["1,000"], ["10,00", "1、000"]),
    ("(a+b)*c", ["（A + B）× C"], ["a+b*c", "(a+b)/c"]),
    ("a-b", ["A - B"], ["ab", "a*b"]),
    ("5!", ["5！"], ["5"]),
    ("C#", ["c＃"], ["C"]),
    ("AK-47", ["ak47", "AK 47"], ["AK4-7"]),
    ("T-shirt", ["t shirt", "Tshirt"], []),
    ("白黑红", ["白-黑-红", "白->黑->红", "白 > 黑 > 红", "白→黑→红", "白、黑、红"], []),
    ("髮", ["髮", "发", "是髮嗎"], ["發"]),
    ("头发", ["頭髮"], []),
    ("裡面", ["裏面", "里面"], []),
    ("↑↓", ["↑ ↓", "↑、↓！", "是↑↓"], ["↑→↓", "↓↑"]),
    ("+-*/", ["+ - × ÷"], ["+"]),
    ("...---...", ["... --- ...", "…---…", "「...---...」"], ["...", "---...---", "？"]),
    ("？", ["?", "「？」", "是？"], ["！", "？？", "是"]),
]


@pytest.mark.parametrize(("answer", "right", "wrong"), CASES)
def test_signs_count_where_they_carry_meaning(answer, right, wrong):
    assert [typed for typed in right + wrong if is_right(typed, answer)] == right


@pytest.mark.parametrize(
    ("answer", "wrong"), [("1/2", "2"), ("...---...", "..."), ("？", "！"), ("x=-3", "x=3"), ("髮", "發")]
)
def test_such_a_riddle_can_be_written_missed_and_solved_in_chat(answer, wrong):
    table = Table().start(riddles=[f"是什么 | {answer}"], pose="小说")
    assert says(table.aloud("林秋", f".答 {wrong}"), "vof.riddle.answered", number=1, right=False)
    assert says(table.aloud("林秋", f".答 {answer}"), "vof.riddle.answered", number=2, right=True)


@pytest.mark.parametrize(
    ("typed", "answers"), [("1/2/一半", ["1/2", "一半"]), ("1 / 2", ["1", "2"]), ("四/4／four", ["四", "4", "four"])]
)
def test_a_slash_parts_answers_unless_it_is_a_fractions(typed, answers):
    table = Table()
    reply = table.gm(f"谜题 多少 | {typed}")[ST]
    assert table.state.draft.riddles[0].answers == answers
    assert says(reply, "vof.script.riddle_written", listlike=[one for one in answers if "/" in one])


def test_the_st_hears_of_a_reply_that_differs_only_in_a_sign():
    table = Table().start(riddles=["多少 | 12"], pose="小说")
    assert says(table.group("林秋", ".答 1、2")[ST], "vof.verdict.question")


def test_a_replay_keeps_a_verdict_that_the_comparison_would_no_longer_give(monkeypatch):
    table = Table().start(riddles=["多少 | 12"], pose="小说")
    with monkeypatch.context() as earlier:
        earlier.setattr(replies, "grade", lambda typed, riddle: "right")
        assert says(table.group("林秋", ".答 1、2")[GROUP], "vof.riddle.answered", right=True)
    roll = said(table.gm("日志 0")[ST], "gm.roll")[-1]
    assert rewound(table.gm(f"改判 {roll['number']} {roll['value']} 确认")[ST], "gm.forced")
    assert table.state.posed.solver == table.sheet("林秋").seat
