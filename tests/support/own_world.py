"""A GM's own city and servants."""

from tests.support.chat import GROUP
from tests.support.grail import GM, NAMES, lobby
from tests.support.said import says

CITY = "新都：冬木大桥、商店街、冬木教会；深山町：穗群原学园、柳洞寺、墓地"
YUE_FEI = """【真名】岳飞　【职阶】枪兵
筋力B 耐久A 敏捷C+ 魔力E 幸运D 宝具A
对魔力 C
战斗续行 A：背上的四个字不许他倒下。
军略 B：看一眼就知道哪里能守。
宝具：撼山易 A 对军
列阵之后，任何人都不能越过他。"""
LI_BAI = """李白 剑
性别：男
筋力B 耐久B 敏捷A 魔力B 幸运A+ 宝具B
直感 B
酒仙 A：喝得越多越难打中
宝具：十步一人 B 对人"""
DI_RENJIE = "真名：狄仁杰\n职介：Ruler\n筋力C 耐久B 敏捷C\n直感 E"
THREE = "\n\n".join((YUE_FEI, LI_BAI, DI_RENJIE))


def all_ranked(name, servant_class, rank):
    return f"{name} {servant_class} " + " ".join(one + rank for one in ("筋力", "耐久", "敏捷", "魔力", "幸运", "宝具"))


def prepared(*commands, players="甲乙", **options):
    """A lobby in which the GM has typed these, and everyone is then ready."""
    chat = lobby(players, **options)
    for command in commands:
        reply = chat.ask(GM, f".gm {command}")
        assert chat.last_result.accepted, reply
    for player in players:
        chat.ask(player, f".建卡 {NAMES[player]}\n.预设 1A 侦察")
    return chat


def started(chat):
    assert says(chat.ask(GM, ".gm 开始"), "grail.started_gm")
    return chat


def in_force(chat, group=GROUP):
    game = chat.game_in(group)
    return game.ruleset.pack_in_force(game.state, game.pack)
