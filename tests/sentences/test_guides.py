"""Every sentence that the guides give as an example works as they say."""

import re
from pathlib import Path

import pytest

from tests.sentences.scoring import Entry, Verdict, score

DOCS = Path(__file__).parents[2] / "docs"
GUIDES = [(DOCS / name).read_text("utf-8") for name in ("players.md", "gm.md")]
AT_ONCE, READ_BACK = Verdict.RIGHT, Verdict.CONFIRMED
EXAMPLES = {
    "我叫林秋": ("lobby_new", ".建卡 林秋", AT_ONCE),
    "没交行动就去图书馆侦察": ("lobby_sheet", ".预设 图书馆 侦察", AT_ONCE),
    "我晚上八点到十一点在线": ("lobby_sheet", ".在线 20:00-23:00", AT_ONCE),
    "我是普通人": ("lobby_sheet", ".身份 普通人", AT_ONCE),
    "今天去码头侦察": ("orders", ".行动 码头 侦察", AT_ONCE),
    "侦察是什么": ("orders", ".规则 侦察", AT_ONCE),
    "我现在该干嘛": ("orders", ".待办", AT_ONCE),
    "我去图书馆查资料，让从者去码头侦察": ("orders", ".行动 图书馆 查资料\n.行动 从者 码头 侦察", AT_ONCE),
    "和昨天一样": ("orders", ".行动 同上", AT_ONCE),
    "这周都去码头侦察": ("orders", ".行动 本周 码头 侦察", AT_ONCE),
    "去学校侦察，遇到人就接触": ("orders", ".行动 学校 侦察 遇到 接触", AT_ONCE),
    "遇到人先交谈，血少于一半就跑": ("orders", ".战术 遭遇 交谈 撤退 50", AT_ONCE),
    "1": ("meeting_menu", ".选 1", AT_ONCE),
    "过去聊聊": ("meeting_menu", ".选 1", AT_ONCE),
    "在码头埋地雷": ("dealings", ".行动 码头 部署 埋地雷", AT_ONCE),
    "跟踪黑伞女人": ("dealings", ".行动 跟踪 黑伞女人", AT_ONCE),
    "我猜青衣少年是眉间尺": ("dealings", ".猜 青衣少年 眉间尺", READ_BACK),
    "跟黑伞女人说 今晚联手": ("dealings", ".传信 黑伞女人 今晚联手", READ_BACK),
    "和黑伞女人结盟": ("dealings", ".结盟 黑伞女人", READ_BACK),
    "有人找我结盟就答应": ("dealings", ".战术 结盟 接受", AT_ONCE),
    "跟着苏白走": ("dealings", ".行动 跟随 苏白", AT_ONCE),
    "把参片给苏白": ("dealings", ".给 苏白 参片", READ_BACK),
    "背刺苏白": ("dealings", ".行动 跟随 苏白 背叛", READ_BACK),
    "我的愿望是让妹妹醒过来": ("dealings", ".许愿 让妹妹醒过来", READ_BACK),
    "力击 技击 宝具": ("battle", ".出招 力击 技击 宝具", AT_ONCE),
    "撤退": ("battle", ".出招 撤退", AT_ONCE),
    "用令咒强化": ("battle", ".令咒 强化", READ_BACK),
    "延期两小时": ("gm_orders", ".gm 延期 2小时", AT_ONCE),
    "发布吧": ("gm_review", ".gm 发布", READ_BACK),
}


def quoted(guide):
    """What stands in quotation marks, or in a table's column headed 你说."""
    yield from re.findall("“(.+?)”", guide)
    for table in re.findall(r"^\| 你说 .*\n.*\n((?:\|.*\n)+)", guide, re.MULTILINE):
        yield from re.findall(r"^\| (?:（.*?）)?(.+?) \|", table, re.MULTILINE)


def test_every_example_in_the_guides_is_listed_here():
    assert {text for guide in GUIDES for text in quoted(guide)} - {"是"} == EXAMPLES.keys()


@pytest.mark.parametrize("text", EXAMPLES)
def test_an_example_works_as_the_guide_says(text):
    scene, means, verdict = EXAMPLES[text]
    assert score(Entry(scene, text, (means,))).verdict is verdict
