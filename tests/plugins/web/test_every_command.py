"""Every command of the table has a control, which somebody reaches by following links from their first screen."""

from functools import cache

import pytest

from bot.commands.registry import load_registry
from tests.support import fate, grail
from tests.support.desk import gm
from tests.support.survey import PROSE, Survey

REGISTRY = load_registry()
TYPED = {}


def _seats(survey, chat, master, player, name):
    """The states that every game has."""
    for command in (f"托管 {name}", "暂停", "移交 路人"):
        chat.ask(master, f".gm {command}")
    survey.look(chat, master, player, "路人")
    chat.ask(master, f".gm 托管 {name} 取消\n.gm 继续")


def _war(survey):
    chat, master = grail.lobby("甲乙丙"), grail.GM
    chat.group("路人", ".旁观")
    survey.look(chat, "甲", "路人")
    for player in "甲乙丙":
        chat.ask(player, f".建卡 {grail.NAMES[player]}\n.预设 {grail.PRESETS[player]}")
    gm(chat, "从者 真名：大禹\n职阶：Lancer\n外貌：黝黑的汉子\n宝具：九河既导 A 对军")
    survey.look(chat, master, "甲")
    gm(chat, "开始")
    for command in ("情报 林秋 苏白 联络", "情报 林秋 沈岚 联络", "盟约 林秋 苏白"):
        gm(chat, command)
    chat.ask("甲", ".行动 公园 干涉 放一把火\n.行动 明天 码头 侦察")
    chat.ask("乙", ".问 几点截止")
    survey.look(chat, master, "甲")
    gm(chat, "截止")
    chat.ask("丙", ".行动 码头 休息")
    survey.look(chat, master, "甲")
    gm(chat, "截止"), gm(chat, "发布"), gm(chat, "回档 1")
    _seats(survey, chat, master, "丙", "沈岚")
    gm(chat, "开战 林秋 沈岚")
    survey.look(chat, master, "甲")


def _fate(survey):
    table = fate.Table()
    table.group("路人", ".旁观")
    table.private("苏晚", ".申请能力 1 重击\n.申请能力 2 变形")
    table.gm(f"谜题 {fate.RIDDLES[0]}")
    survey.look(table, fate.ST, "苏晚", "路人")
    table.gm("批准 全部")
    table.start(riddles=fate.RIDDLES[1:])
    survey.look(table, fate.ST, "苏晚")
    table.gm("判题 手动"), table.gm("出题 绘本 林秋")
    survey.glance(table, fate.ST, "林秋", "苏晚")
    table.aloud("苏晚", ".协助")
    survey.glance(table, "林秋")
    table.aloud("林秋", ".答 石头")
    survey.glance(table, fate.ST)
    _seats(survey, table, fate.ST, "陆沉", "陆沉")
    table = fate.siege_with_abilities()
    survey.look(table, fate.ST, "苏晚")
    table = fate.melee("混战操纵 开")
    survey.glance(table, fate.ST, "苏晚")


@cache
def surveyed(game):
    survey = Survey(TYPED)
    {"grail": _war, "vof": _fate}[game](survey)
    return survey
