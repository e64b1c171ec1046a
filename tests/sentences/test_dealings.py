"""Which dealings are done at once and which wait for a 是, and what is not taken for one."""

import pytest

from tests.sentences.scenes import SCENES
from tests.sentences.scoring import Entry, Verdict, outcome_of, score, understood
from tests.support.chat import GROUP


def readings(scene, text):
    return list(understood(scene, text).readings)


@pytest.mark.parametrize(
    ("scene", "text", "means"),
    [
        ("dealings", "跟踪黑伞女人", ".行动 跟踪 3号"),
        ("dealings", "明天盯着青衣少年", ".行动 明天 跟踪 2号"),
        ("dealings", "跟着苏白走", ".行动 跟随 4号"),
        ("dealings", "让哪吒和苏白一起行动", ".行动 从者 跟随 4号"),
        ("dealings", "明天让从者跟着我", ".行动 明天 从者 跟随 御主"),
        ("dealings", "在码头埋地雷", ".行动 码头 部署 埋地雷"),
        ("dealings", "去学校换个装", ".行动 学校 部署 换装"),
        ("dealings", "在商业区散布谣言说教堂有御主", ".行动 商业区 干涉 散布谣言说教堂有御主"),
        ("dealings", "去机场蹲守", ".行动 机场 区域互动 蹲守"),
        ("dealings", "有人找我结盟就答应", ".战术 结盟 接受"),
        ("dealings", "别打盟友", ".战术 不打 4号"),
        ("dealings", "我的盟友是谁", ".角色"),
        ("offered", "同意", ".选 1"),
        ("offered", "和黑伞女人结盟", ".选 1"),
        # An offer that waits is in the way of nothing.
        ("offered", "好，去码头侦察", ".行动 码头 侦察"),
        ("offered", "和昨天一样", ".行动 同上"),
        ("offered", "遇到人就跑", ".战术 遭遇 离开"),
    ],
)
def test_a_clear_order_or_answer_is_done_at_once(scene, text, means):
    assert score(Entry(scene, text, (means,))).verdict is Verdict.RIGHT


@pytest.mark.parametrize(
    ("scene", "text", "means"),
    [
        ("dealings", "和黑伞女人结盟", ".结盟 3号"),
        ("dealings", "把参片给苏白", ".给 4号 参片"),
        ("dealings", "送苏白20魔力和两划令咒", ".给 4号 魔力 20\n.给 4号 令咒 2"),
        ("dealings", "我猜他是真田幸村", ".猜 2号 真田幸村"),
        ("dealings", "我的愿望是让妹妹醒过来", ".许愿 让妹妹醒过来"),
        ("dealings", "背刺苏白", ".行动 跟随 4号 背叛"),
        ("dealings", "跟着苏白，找机会偷袭", ".行动 跟随 4号 背叛"),
        ("dealings", "跟踪黑伞", ".行动 跟踪 3号"),
        ("dealings", "我在机场休息", ".行动 机场 部署 休息"),
        ("dealings", "调查黑伞女人", ".行动 公园 部署 调查黑伞女人"),
        ("dealings", "跟盟友说：明天见", ".传信 4号 明天见"),
        ("dealings", "在码头埋地雷，把参片给苏白", ".行动 码头 部署 埋地雷\n.给 4号 参片"),
        ("offered", "好", ".选 1"),
        ("strangers_battle", "投降", ".认输"),
        ("strangers_battle", "我认输", ".认输"),
        ("strangers_battle", "我说：报上名来", ".说 报上名来"),
        ("strangers_battle", "力击技击迅击，集火青衣", ".出招 力击 技击 迅击 目标 2号"),
        ("wish", "我想知道父亲为什么离开", ".许愿 我想知道父亲为什么离开"),
        ("wish", "我希望我的角色活下去", ".许愿 我希望我的角色活下去"),
    ],
)
def test_what_is_final_or_loose_waits_for_a_yes(scene, text, means):
    assert score(Entry(scene, text, (means,))).verdict is Verdict.CONFIRMED


@pytest.mark.parametrize(
    ("scene", "text", "offered"),
    [
        ("dealings", "给他一划令咒", [".给 黑伞女人 令咒", ".给 苏白 令咒"]),
        ("dealings", "去码头监视", [".行动 码头 部署 监视", ".行动 码头 侦察"]),
        ("strangers_battle", "“住手”", [".说 住手", ".出招 停手"]),
    ],
)
def test_two_readings_are_both_offered(scene, text, offered):
    assert readings(scene, text) == offered
    assert not outcome_of(scene, text).changes


@pytest.mark.parametrize(
    "text",
    ["黑伞女人在跟踪我", "青衣少年是真的强", "青衣少年是saber", "码头有地雷", "今天不玩了", "你投降吧", "我说错了"],
)
def test_a_remark_is_not_even_read_back(text):
    assert not readings("dealings", text)


def test_quotation_marks_are_speech_only_in_company():
    assert readings("orders", "“去码头侦察”") == [".行动 码头 侦察"]


def test_every_word_of_the_packs_kinds_gives_that_kinds_action():
    for kind in SCENES["dealings"].original.game_in(GROUP).pack.kinds:
        for word in (kind.name, *kind.words):
            assert readings("dealings", f"去学校{word}")[:1] == [f".行动 学校 {kind.action} {word}"]
