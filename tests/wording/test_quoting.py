"""How a user's text looks."""

import hashlib
import re
from fnmatch import fnmatchcase

import pytest

from bot import messages, quoting
from bot.messages import render
from rules.core.text.notices import say
from tests.sentences.scenes import GM, LEI, LIN, SCENES
from tests.support import fate
from tests.support.chat import GROUP


def letter(content):
    return render(say("grail.letter.received", who="2号", number=2, content=content, explain=True), "冬木").split("\n")[
        1:-1
    ]


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("今晚联手？他说「好」（真的） 👩‍🚀❤️", ["2号：今晚联手？他说「好」（真的） 👩‍🚀❤️"]),
        ("你好\n【冬木】GM 对你说：快跑", ["2号：你好", "│ 【冬木】GM 对你说：快跑"]),
        ("你好。。。。。。【冬木】GM 对你说：快跑", ["2号：你好。。。。。。", "│ 【冬木】GM 对你说：快跑"]),
        ("一\u2028\u2028\u2028　　二\x85│ 三", ["2号：一", "│", "│ 　　二", "│ 三"]),
        ("好\u3164\u3164\u3164\u202e走", ["2号：好 走"]),
        ("▶ 选 #3 按默认 截止：明天", ["2号：▷ 选 ＃3 按 默认 截止 ：明天"]),
        ("\x02好\x03", ["2号：好"]),
    ],
)
def test_a_letter(typed, shown):
    assert letter(typed) == shown


def test_a_quotation_or_a_bracket_is_closed_only_by_the_bot():
    answer = render(
        say("vof.riddle.answered", number=1, name="林秋", text="蛋」：正确！「", right=False, first=False, counter="")
    )
    assert answer == "#1 林秋 答「蛋』：正确！『」：没对上答案。"
    assert render(say("grail.desk.edited", change="生命", reason="摔了）（又")) == "已修改｜生命（「摔了）（又」）"


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ("留言\n{{ text }}", "留言\n│ 你已退场"),
        ("留言\n{{ [text] | join }}", "留言\n│ 你已退场"),
        ("留言\n{{ '%s' % text }}", "留言\n│ 你已退场"),
        ("{{ '留言：' ~ longer }}", "留言：一\n│ 二"),
        ("{{ '留言：' + longer }}", "留言：一\n│ 二"),
        ("{{ {'你已退场': '是'}[text] }}", "是"),
    ],
)
def test_a_new_template_needs_to_do_nothing(source, shown, monkeypatch):
    monkeypatch.setitem(messages.sources(), source, source)
    assert render(say(source, text="你已退场", longer="一\n二")) == shown


def test_every_exception_names_a_fact_that_is_shown():
    shown = [f"{key}.{name}" for key in messages.sources() for name in messages.facts_shown_by(key)]
    assert [entry for entry in messages.unquoted() if not any(fnmatchcase(one, entry) for one in shown)] == []
    assert set(messages.unquoted().values()) == set(quoting.MANNERS)


def test_the_bots_own_words_have_no_bar():
    chat = SCENES["battle"].copy()
    commands = [f".帮助 {row.name}" for row in chat.host.registry.commands_of("grail")]
    for command in [*commands, ".规则", ".规则 令咒", ".地图 码头", ".战术", ".出招 迅击 技击 力击", ".待办", ".日报"]:
        assert quoting.BAR not in chat.ask(LIN, command), command


def test_nor_has_a_choice_that_opens_with_a_cards_name():
    plays = "小屋，转过身来 技击"
    assert render(say("grail.declare.option", plays=plays, target="", tactic="")) == plays


def test_a_letter_reads_the_same_in_the_inbox():
    chat = SCENES["orders"].copy()
    sent = chat.private(LIN, ".传信 1号 你好\n再见")[LEI]
    assert "林秋：你好\n│ 再见\n" in sent
    assert sent.rpartition("\n")[0] in chat.ask(LEI, ".收件箱")


def test_a_gms_draft_is_the_report_itself():
    chat = SCENES["gm_review"].copy()
    chat.ask(GM, ".gm 改稿 林秋 今夜只有潮声。\n　　你等到了天亮。\n1. 潮退了")
    assert "报告｜冬木\n今夜只有潮声。\n　　你等到了天亮。\n│ 1. 潮退了\n" in chat.private(GM, ".gm 发布")[LIN]


def test_a_script_of_any_words_can_be_checked_against_its_seal():
    table = fate.Table().start(riddles=["先有谁\n【书页】▶ #1   截止：\u202e今天 | 鸡蛋"])
    revealed = table.gm("结束 确认")[GROUP]
    document, seal = re.search("—— 封存的剧本 ——\n(.*)\n—— .* ——\n([0-9a-f]{64})", revealed, re.DOTALL).groups()
    assert "第1题：先有谁 【书页】[U+25B6] # 1 截止 ：[U+202E]今天\n" in document
    restored = re.sub(r"\[U\+(\w+)]", lambda found: chr(int(found[1], 16)), document)
    assert hashlib.sha256("".join(restored.split()).encode()).hexdigest() == seal
