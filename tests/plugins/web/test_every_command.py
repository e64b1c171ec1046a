"""Every command of the table has a control, which somebody reaches by following links from their first screen."""

import re
from functools import cache

import pytest

from bot.commands.registry import load_registry
from bot.quoting import BAR
from tests.support import fate, grail
from tests.support.desk import gm
from tests.support.survey import PROSE, Survey

REGISTRY = load_registry()
GAMES = ("grail", "vof")
# What a person would write in the fields that take more than any words.
TYPED = {
    ("换成自己的城市", "内容"): "西湖：断桥、孤山；钱塘：六和塔、灵隐寺",
    ("贴上自己的从者卡", "内容"): "真名：后羿\n职阶：Archer\n宝具：射日 A 对军",
    ("替玩家操作", "要做的事"): "待办",
    ("时区", "别的值"): "Europe/Paris",
    ("回应时限", "别的值"): "5小时",
    ("静默时段", "别的值"): "01:00-06:00",
    ("谜题时限", "别的值"): "5小时",
    ("技能", "技能"): "战斗续行 A",
    ("宝具", "换成"): "撼山易 A 对军",
    "另起个名字": "青灯",
    # A note under a riddle is kept to one line.
    "想法": "会不会和时间有关？",
}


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
    table.gm("批准 全部"), table.gm("目标 陆沉")
    survey.look(table, fate.ST)
    table.start(riddles=fate.RIDDLES[1:])
    survey.look(table, fate.ST, "苏晚")
    table.gm("判题 手动"), table.gm("出题 绘本 林秋")
    survey.glance(table, fate.ST, "林秋", "苏晚")
    table.aloud("苏晚", ".协助")
    survey.glance(table, "林秋")
    table.aloud("林秋", ".答 石头")
    survey.glance(table, fate.ST)
    _seats(survey, table, fate.ST, "陆沉", "陆沉")
    table = fate.Table()
    table.gm("剧本 子夜图书馆")
    survey.glance(table, fate.ST)
    table = fate.Table().start(pose="小说")
    table.aloud("林秋", ".答 鸡蛋")
    survey.glance(table, "苏晚")
    table.vote("林秋")
    survey.glance(table, fate.ST)
    table.gm("回档 1")
    survey.look(table, fate.ST)
    table = fate.Table()
    table.private("苏晚", ".申请能力 1 重击\n.申请能力 2 变形")
    table.gm("批准 全部"), table.gm("使魔 能力 1 重击 判定值 40")
    table.to_siege(st="")
    survey.look(table, fate.ST, "苏晚")
    table = fate.melee("混战操纵 开")
    survey.glance(table, fate.ST, "苏晚")


@cache
def surveyed(game):
    survey = Survey(TYPED)
    {"grail": _war, "vof": _fate}[game](survey)
    return survey


@pytest.mark.parametrize("game", GAMES)
def test_every_command_has_a_control_or_a_tab_that_shows_its_answer(game, site):
    survey = surveyed(game)
    # Invitations and nudges need a server.
    served = re.findall('name="command" value="(.*?)"', site.open(game).get(tab="setup").text)
    rows = [row for row in REGISTRY.commands_of(game) if not row.borrowed]
    with_controls = {row.verb or row.name for row in rows if row.name in {*survey.reached, *served}}
    others = [row for row in rows if (row.verb or row.name) not in with_controls]

    assert [row.name for row in others if row.name not in survey.shown_by_tabs and not row.chat_only] == []


@pytest.mark.parametrize("game", GAMES)
def test_every_form_is_accepted_as_a_person_would_fill_it(game):
    # 开始游戏 is offered early, so that it can say what is missing.
    explaining = ["vof.script.not_ready"]
    assert [trial for trial in surveyed(game).trials if not trial.accepted and trial.reply_keys != explaining] == []


@pytest.mark.parametrize("game", GAMES)
def test_prose_arrives_word_for_word_and_none_of_it_is_obeyed(game):
    trials = [trial for trial in surveyed(game).trials if PROSE in trial.given.values()]
    assert len(trials) > 5
    assert [trial for trial in trials if not any(PROSE in one.replace(BAR, "") for one in trial.arrived)] == []
    assert [trial for trial in trials if len(set(trial.verbs)) > 1] == []


@pytest.mark.parametrize("game", GAMES)
def test_no_field_is_a_line_of_command_syntax(game):
    labels = {field.label for trial in surveyed(game).trials for field in trial.form.fields}
    assert [label for label in labels if re.search(r"[<\[|]", label)] == []
