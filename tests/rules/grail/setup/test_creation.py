import re

import pytest

from tests.support.chat import GROUP
from tests.support.grail import GM, lobby, war
from tests.support.said import said, says


def dice_of(reply):
    return said(reply, "grail.created")[0]["dice"]


def attributes_of(chat, player):
    (sheet,) = said(chat.ask(player, ".角色"), "grail.unit")
    return list(map(int, re.fullmatch(r"力量(\d) 敏捷(\d) 智力(\d) 感知(\d) 魅力(\d)", sheet["attributes"]).groups()))


def test_five_dice_are_assigned_in_order_and_never_rolled_again():
    chat = lobby()
    dice = dice_of(chat.ask("甲", ".建卡 林秋"))
    assert len(dice) == 5 and all(1 <= die <= 6 for die in dice)
    assert attributes_of(chat, "甲") == dice
    assert says(chat.ask("甲", ".建卡 林冬"), "grail.renamed", name="林冬")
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
    (refusal,) = said(chat.ask("甲", ".分配 " + typed.format(*dice)), "grail.bad_assignment", dice=dice)
    assert refusal["example"].startswith("力量")
    assert attributes_of(chat, "甲") == dice


@pytest.mark.parametrize("name", ["", "从者", "3号", "码头", "侦察", "林秋的从者", "群", ".r", "长" * 17])
def test_a_name_that_commands_would_misread_is_refused(name):
    chat = lobby()
    assert not says(chat.ask("甲", f".建卡 {name}"), "grail.created")
    assert says(chat.ask("甲", ".角色"), "grail.no_sheet")


def test_a_repeated_name_is_the_gms_to_settle_and_tells_the_player_nothing():
    chat = lobby()
    for player in "甲乙":
        assert says(chat.ask(player, ".建卡 林秋\n.预设 码头 侦察"), "grail.created", name="林秋")
    assert says(chat.ask(GM, ".gm 开始"), "grail.lacks", nickname="乙", name="林秋", preset=False, unique=True)
    chat.ask(GM, ".gm 改 乙 名字 林冬")
    assert says(chat.ask(GM, ".gm 开始"), "grail.started_gm")


def test_the_start_says_who_lacks_what():
    chat = lobby("甲")
    assert says(chat.ask(GM, ".gm 开始"), "grail.too_few", fewest=2)
    chat.group("乙", ".报名")
    chat.ask("甲", ".建卡 林秋")
    refused = chat.private(GM, ".gm 开始")
    assert says(refused[GM], "grail.lacks", nickname="甲", name="林秋", sheet=False, preset=True)
    assert says(refused[GM], "grail.lacks", nickname="乙", name="", sheet=True)
    assert refused.chats == {GM}


def test_the_start_tells_each_player_their_own_side_and_the_group_none():
    chat = lobby()
    chat.ask("甲", ".建卡 林秋\n.背景 旧书店的店主\n第二行\n.外貌 戴眼镜的青年\n.身份 神職人員\n.预设 码头 侦察")
    chat.ask("乙", ".建卡 苏白\n.预设 学校 侦察")
    started = chat.private(GM, ".gm 开始")
    servants = {chat.state.units[unit.master].name: unit.name for unit in chat.state.servants()}
    assert says(started["甲"], "grail.unit", name="林秋", kind="神职人员", seals=3)
    for fact in ("旧书店的店主\n│ 第二行", "戴眼镜的青年", servants["林秋"]):
        assert fact in started["甲"]
    for secret in ("林秋", "旧书店", servants["林秋"]):
        assert secret not in started["乙"] + started[GROUP]
    assert "截止：2027-01-04 24:00" in started[GROUP]


@pytest.mark.parametrize("command", [".建卡 林冬", ".身份 普通人", ".分配 力量1", ".外貌 换了张脸"])
def test_the_sheet_is_fixed_once_the_war_starts(command):
    chat = war()
    before = chat.ask("甲", ".角色")
    assert says(chat.ask("甲", command), "core.already_started")
    assert chat.ask("甲", ".角色") == before


def test_a_users_text_stays_text():
    chat = lobby()
    chat.ask("甲", ".建卡 {{7*7}}")
    chat.ask("甲", ".背景 {% raise %} [CQ:at,qq=all] %s")
    sheet = chat.ask("甲", ".角色")
    assert says(sheet, "grail.unit", name="{{7*7}}", kind="魔术师")
    assert "{{7*7}}" in sheet and "{% raise %} [CQ:at,qq=all] %s" in sheet


def test_a_servants_preset_alone_does_not_make_a_player_ready():
    chat = lobby()
    reply = chat.ask("甲", ".建卡 林秋\n.预设 从者 码头 侦察")
    assert says(reply, "grail.presets", changed=True, lacking=True)
    assert says(chat.ask("甲", ".预设 学校 侦察"), "grail.presets", lacking=False, lobby=True)
