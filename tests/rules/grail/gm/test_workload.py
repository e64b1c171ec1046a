"""How much the GM has to do."""

from bot.commands.registry import load_registry
from bot.sandbox.autoplay import Autoplay
from tests.support.chat import GROUP, Chat
from tests.support.desk import gm
from tests.support.grail import GM, choose
from tests.support.said import Like, said, says

ORDERS = {
    "甲": ("林秋", "码头 区域互动"),
    "乙": ("苏白", "码头 区域互动"),
    "丙": ("沈岚", "学校 部署 在天台布下警戒结界"),
    "丁": ("顾舟", "工业区 干涉 炸掉变电站"),
    "戊": ("陆遥", "文教区 侦察"),
    "己": ("叶澄", "图书馆 区域互动"),
    "庚": ("唐宁", "机场 侦察"),
}


def test_a_seven_player_day_takes_the_gm_a_handful_of_messages():
    """The day that docs/gm.md walks through: a battle, two custom actions and one override."""
    chat = Chat()
    table = Autoplay(chat, load_registry().rulesets["grail"])
    table.open("冬木", list(ORDERS))
    table.simulated.remove(GM)
    for player, (name, _) in ORDERS.items():
        chat.ask(player, f".建卡 {name}\n.预设 教堂 侦察")
    gm(chat, "开始")
    start = len(chat.transcript)
    for player, (_, order) in ORDERS.items():
        chat.ask(player, f".行动 {order}")

    asked = chat.until("2027-01-05 08:00")[GM]
    assert "警戒结界" in asked
    assert "炸掉变电站" in asked
    numbers = {case.party: case.number for case in chat.state.cases}
    deploy, interfere = (numbers[unit.id] for unit in chat.state.units.values() if unit.name in ("沈岚", "顾舟"))
    gm(chat, f"裁定 {deploy}")
    gm(chat, f"裁定 {interfere} 邻区 半座城停了电。")
    table.simulated -= {"甲", "乙"}
    table.settle()
    choose(chat, "甲", "grail.meeting.stance", stance="战斗")
    table.simulated |= {"甲", "乙"}
    table.settle()
    (review,) = said(chat.heard[GM], "grail.review")
    assert Like("grail.log.battle", spot="港区·码头") in review["digest"]
    gm(chat, "改 顾舟 生命 -10 被电弧灼伤")
    gm(chat, "预览")
    heard = gm(chat, "发布")

    assert heard.chats == {GM, GROUP, *ORDERS}
    assert says(chat.heard["甲"], "grail.battle.round", round=1)
    assert "半座城停了电" in chat.heard["丁"]
    day = [line for line in chat.transcript[start:] if line.chat == GM]
    assert len([line for line in day if line.speaker == GM]) <= 10
    assert len([line for line in day if line.speaker is None and line.kind != "reply"]) <= 3


def test_with_the_gm_silent_a_whole_war_finishes():
    chat = Chat(seed="silent")
    table = Autoplay(chat, load_registry().rulesets["grail"])
    table.open("冬木")
    table.simulated.remove(GM)
    table.start()
    for _ in table.play(last_day=60):
        pass
    assert chat.state.ended_by_rules
    assert [line.text for line in chat.transcript if line.speaker == GM] == [".开团 圣杯 冬木", ".gm 开始"]
    assert says(chat.heard[GM], "core.prompt")
    assert says(chat.heard[GROUP], "gm.digest")
