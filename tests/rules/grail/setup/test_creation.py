import re

import pytest

from tests.support.chat import GROUP
from tests.support.grail import GM, lobby, war


def dice_of(reply):
    return [int(die) for die in re.search(r"5次1d6：(.*)", reply)[1].split("、")]


def attributes_of(chat, player):
    return [
        int(value)
        for value in re.search(r"力量(\d) 敏捷(\d) 智力(\d) 感知(\d) 魅力(\d)", chat.ask(player, ".角色")).groups()
    ]


def test_five_dice_are_assigned_in_order_and_never_rolled_again():
    chat = lobby()
    dice = dice_of(chat.ask("甲", ".建卡 林秋"))
    assert len(dice) == 5 and all(1 <= die <= 6 for die in dice)
    assert attributes_of(chat, "甲") == dice
    assert "已改名：林冬" in chat.ask("甲", ".建卡 林冬")
    assert attributes_of(chat, "甲") == dice
    chat.group("甲", ".退出")
    chat.group("甲", ".报名")
    assert dice_of(chat.ask("甲", ".建卡 林春")) == dice


@pytest.mark.parametrize(
    "form", ["力量{} 敏捷{} 智力{} 感知{} 魅力{}", "力量：{}，敏捷：{}，智力={} 感知 {}魅力{}", "{} {} {} {} {}"]
)
def test_the_dice_can_be_assigned_freely(form):
    chat = lobby()
    wanted = dice_of(chat.ask("甲", ".建卡 林秋"))[::-1]
    chat.ask("甲", ".分配 " + form.format(*wanted))
    assert attributes_of(chat, "甲") == wanted


def test_naming_one_attribute_swaps_it_and_keeps_the_same_dice():
    chat = lobby()
    dice = dice_of(chat.ask("甲", ".建卡 林秋"))
    chat.ask("甲", f".分配 魅力{max(dice)}")
    assigned = attributes_of(chat, "甲")
    assert assigned[4] == max(dice) and sorted(assigned) == sorted(dice)


@pytest.mark.parametrize("typed", ["", "力量9", "力量", "幸运3", "力量{0} 力量{1}", "{0} {0} {0} {0} {0} {0}"])
def test_an_impossible_assignment_changes_nothing(typed):
    chat = lobby()
    dice = dice_of(chat.ask("甲", ".建卡 林秋"))
    assert "例：.分配 力量" in chat.ask("甲", ".分配 " + typed.format(*dice))
    assert attributes_of(chat, "甲") == dice


@pytest.mark.parametrize("name", ["", "从者", "3号", "码头", "侦察", "林秋的从者", "群", ".r", "长" * 17])
def test_a_name_that_commands_would_misread_is_refused(name):
    chat = lobby()
    assert "建卡完成" not in chat.ask("甲", f".建卡 {name}")
    assert "还没有角色" in chat.ask("甲", ".角色")


def test_a_repeated_name_is_the_gms_to_settle_and_tells_the_player_nothing():
    chat = lobby()
    for player in "甲乙":
        assert "建卡完成：林秋" in chat.ask(player, ".建卡 林秋\n.预设 码头 侦察")
    assert "乙（林秋）：和别人重名" in chat.ask(GM, ".gm 开始")
    chat.ask(GM, ".gm 改 乙 名字 林冬")
    assert "游戏开始" in chat.ask(GM, ".gm 开始")


def test_the_start_says_who_lacks_what():
    chat = lobby("甲")
    assert "至少要 2 人" in chat.ask(GM, ".gm 开始")
    chat.group("乙", ".报名")
    chat.ask("甲", ".建卡 林秋")
    refused = chat.private(GM, ".gm 开始")
    assert "甲（林秋）：还没有预设" in refused[GM] and "乙：还没建卡" in refused[GM]
    assert refused.chats == {GM}


def test_the_start_tells_each_player_their_own_side_and_the_group_none():
    chat = lobby()
    chat.ask("甲", ".建卡 林秋\n.背景 旧书店的店主\n第二行\n.外貌 戴眼镜的青年\n.身份 神職人員\n.预设 码头 侦察")
    chat.ask("乙", ".建卡 苏白\n.预设 学校 侦察")
    started = chat.private(GM, ".gm 开始")
    servants = {chat.state.units[unit.master].name: unit.name for unit in chat.state.servants()}
    for fact in ("林秋（神职人员）", "旧书店的店主\n第二行", "戴眼镜的青年", "令咒3", servants["林秋"]):
        assert fact in started["甲"]
    for secret in ("林秋", "旧书店", servants["林秋"]):
        assert secret not in started["乙"] + started[GROUP]
    assert "截止：2027-01-04 24:00" in started[GROUP]


@pytest.mark.parametrize("command", [".建卡 林冬", ".身份 普通人", ".分配 力量1", ".外貌 换了张脸"])
def test_the_sheet_is_fixed_once_the_war_starts(command):
    chat = war()
    before = chat.ask("甲", ".角色")
    assert "已经开始" in chat.ask("甲", command)
    assert chat.ask("甲", ".角色") == before


def test_a_users_text_stays_text():
    chat = lobby()
    chat.ask("甲", ".建卡 {{7*7}}")
    chat.ask("甲", ".背景 {% raise %} [CQ:at,qq=all] %s")
    sheet = chat.ask("甲", ".角色")
    assert "{{7*7}}（魔术师）" in sheet and "{% raise %} [CQ:at,qq=all] %s" in sheet


def test_a_servants_preset_alone_does_not_make_a_player_ready():
    chat = lobby()
    reply = chat.ask("甲", ".建卡 林秋\n.预设 从者 码头 侦察")
    assert "还差御主自己的预设" in reply and "准备完成" not in reply
    assert "准备完成" in chat.ask("甲", ".预设 学校 侦察")
