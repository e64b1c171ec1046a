"""Hostile text, planted in every argument of every command, misleads no reader of any message.

ZISHI_FUZZ=10 tries ten times as many texts.
"""

import os
from random import Random

import pytest

from bot.chat import Incoming
from bot.chronicle import plain, sealing
from bot.commands.registry import load_registry
from bot.sandbox.chat import ACCOUNT, qualified
from rules.core.syntax import Where, Who
from rules.core.text.notices import GM as GM_SEAT
from tests.sentences.scenes import GM, LEI, LIN, SCENES, ST
from tests.support.chat import GROUP
from tests.support.hostile import TRACER, faults, hostile

REGISTRY = load_registry()
EFFORT = int(os.environ.get("ZISHI_FUZZ", "1"))
BRIEF, SHORT, LINE, LONG = 24, 60, 300, 1000
CLOSE = [(GM, ".gm 截止"), (GM, ".gm 待办"), (GM, ".gm 截止")]
# 林秋 is left with the only servant.
WIN = [*((GM, f".gm 改 {name}的从者 生命 0") for name in ("雷豹", "苏白", "顾舟")), *CLOSE, (GM, ".gm 发布")]
# 林秋 sees a servant, its 6号, and cannot tell who it is.
GLIMPSE = [(GM, ".gm 效果 后羿 面具 被确认-200"), (GM, ".gm 开战 林秋 苏白"), (GM, ".gm 停战")]
# 苏白 has not confirmed 雷豹. They fight, 雷豹 speaks and writes, and the church describes him to everyone.
EXPOSE = [
    (GM, ".gm 效果 雷豹 面具 被确认-200"),
    (GM, ".gm 开战 苏白 雷豹"),
    (LEI, ".说 报上名来"),
    (GM, ".gm 停战"),
    (LEI, ".传信 2号 再会"),
    (GM, ".gm 悬赏 雷豹"),
    *CLOSE,
]
START = [(ST, ".gm 批准 全部"), (ST, ".gm 谜题 先有谁 | 鸡蛋"), (ST, ".gm 目标 陆沉"), (ST, ".gm 开始")]
POSE = [*START, (ST, ".gm 出题 小说")]
SOLVE = [*POSE, ("林秋", ".答 鸡蛋")]
SIEGE = [*SOLVE, *((name, ".猜 陆沉") for name in ("林秋", "苏晚", "陆沉"))]

# A scene, how long the text may be, and what is typed there. Each {} must be accepted, and reach a reader.
PLANTS = [
    ("lobby_sheet", LONG, [(LIN, ".背景 {}"), (LIN, ".预设 码头 侦察"), (GM, ".gm 查 林秋 背景")]),
    ("gm_lobby", SHORT, [(LIN, ".外貌 {}"), (GM, ".gm 开始"), (GM, ".gm 情报 雷豹 林秋 外貌")]),
    ("gm_lobby", SHORT, [(GM, ".gm 地图 旧城：码头（{}）、学校"), (LIN, ".地图 码头")]),
    ("gm_lobby", LONG, [(GM, ".gm 改 码头 说明 {}"), (LIN, ".地图 码头"), (GM, ".gm 地图")]),
    (
        "gm_lobby",
        SHORT,
        [
            (GM, ".gm 从者 岳飞 枪兵 筋力B\n外貌：{}"),
            (GM, ".gm 改 岳飞 技能 刺字 A：{}"),
            (GM, ".gm 改 岳飞 故事 {}"),
            (GM, ".gm 指定 林秋 岳飞"),
            (GM, ".gm 开始"),
        ],
    ),
    ("lobby_new", SHORT, [(LIN, ".建卡 林秋，{}"), (LIN, "是")]),
    ("orders", LONG, [(LIN, ".预设 码头 部署 {}"), *CLOSE]),
    ("orders", LONG, [(LIN, ".行动 码头 干涉 {}"), *CLOSE]),
    ("orders", LONG, [(LIN, ".行动 码头 干涉 谣言 {}"), *CLOSE]),
    ("orders", LONG, [(LIN, ".行动 码头 部署 陷阱 {}"), (LEI, ".行动 码头 部署"), *CLOSE]),
    ("orders", LONG, [(LIN, ".行动 跟踪 白须老人 {}"), *CLOSE]),
    ("orders", LONG, [(LIN, ".行动 码头 侦察 {}"), *CLOSE]),
    ("orders", LONG, [(LIN, ".行动 明天 码头 部署 {}"), *CLOSE]),
    ("orders", LONG, [(GM, ".gm 代 林秋 行动 码头 部署 {}"), (GM, ".gm 撤销")]),
    ("orders", LONG, [(LIN, ".传信 1号 {}")]),
    ("letter", LONG, [(LIN, ".回信 {}")]),
    ("orders", LONG, [(LIN, ".报备 {}")]),
    ("orders", LONG, [(LIN, ".问 {}"), (GM, ".gm 裁定 1 {}")]),
    ("battle", LINE, [(LIN, ".说 {}"), (GM, ".gm 停战")]),
    ("orders", LINE, [(LIN, ".许愿 {}"), *WIN]),
    ("orders", LINE, [*WIN, (LIN, ".许愿 {}")]),
    ("orders", BRIEF, [*GLIMPSE, (LIN, ".猜 6号 {}"), (LIN, ".情报"), *CLOSE]),
    ("orders", SHORT - 10, [(GM, ".gm 改 雷豹 外貌 黑伞女人：{}"), *EXPOSE]),
    ("orders", SHORT - 10, [(GM, ".gm 改 雷豹 外貌 {}女人：撑一把黑伞"), *EXPOSE]),
    ("battle", LONG, [(LIN, ".令咒 强制 {}"), (GM, ".gm 停战")]),
    ("gm_cases", LONG, [(GM, ".gm 裁定 2 全城 结果：{}"), *CLOSE[1:]]),
    ("gm_cases", LONG, [(GM, ".gm 补交 雷豹 码头 部署 {}"), (GM, ".gm 确认")]),
    ("orders", LONG, [(GM, ".gm 公告 {}"), (GM, ".gm 私信 林秋 {}")]),
    ("orders", LONG, [(GM, ".gm 改 林秋 生命 -1 {}"), (GM, ".gm 改 林秋 背景 {}"), (GM, ".gm 撤销")]),
    ("orders", LONG, [(GM, ".gm 改 雷豹 外貌 {}"), (GM, ".gm 改 雷豹 胜利条件 {}"), (GM, ".gm 开战 林秋 雷豹")]),
    ("orders", LONG, [(GM, ".gm 效果 林秋 毒发 说明：{}"), (GM, ".gm 效果 公园 浓雾 说明：{}"), *CLOSE]),
    ("orders", SHORT, [(GM, ".gm 加人 老王 跟随 林秋 {}")]),
    ("orders", LONG, [(GM, ".gm 改判 1 6 {}"), (GM, ".gm 确认")]),
    ("gm_review", 4000, [(GM, ".gm 改稿 林秋 {}"), (GM, ".gm 追加 群 {}")]),
    ("orders", SHORT, [(LIN, ".r d6 理由{}"), (LIN, ".rh d6 理由{}")]),
    ("fate_lobby", SHORT, [("林秋", ".建卡 林秋，{}")]),
    ("fate_lobby", SHORT, [("林秋", ".申请能力 1 镜像 {}"), *SIEGE, ("林秋", ".能力 镜像 {}")]),
    ("fate_lobby", BRIEF, [("林秋", ".申请能力 1 镜像 复制"), *SIEGE, ("林秋", ".排队 能力 镜像 {}")]),
    ("fate_lobby", SHORT, [(ST, ".gm 使魔 能力 1 镜像 {}"), *SIEGE]),
    ("fate_lobby", BRIEF, [(ST, ".gm 使魔 能力 1 镜像 复制"), *SIEGE, (ST, ".gm 排队 能力 镜像 {}")]),
    (
        "fate_lobby",
        SHORT,
        [
            (ST, ".gm 使魔 能力 1 镜像 复制"),
            *SIEGE,
            *((name, ".待机") for name in ("林秋", "苏晚", "陆沉")),
            (ST, ".gm 能力 镜像 {}"),
        ],
    ),
    ("st_lobby", SHORT, [(ST, ".gm 驳回 1 {}")]),
    ("st_lobby", SHORT, [(ST, ".gm 时钟 {}"), *POSE]),
    ("st_lobby", LONG, [(ST, ".gm 谜题 {} | 鸡蛋 | {}"), *SOLVE]),
    ("st_lobby", SHORT, [(ST, ".gm 谜题 先有谁 | {}"), *POSE]),
    ("st_riddle", SHORT, [("林秋", ".答 {}"), (ST, ".gm 判对 9"), (ST, ".gm 判对 2")]),
    (
        "st_lobby",
        LONG,
        [
            (ST, ".gm 开场 {}"),
            (ST, ".gm 结局 ST {}"),
            (ST, ".gm 剧本 详细"),
            *POSE,
            (ST, ".gm 目标 林秋"),
            (ST, ".gm 改 林秋 DT 0"),
        ],
    ),
    ("st_riddle", SHORT, [("林秋", ".议 {}"), (ST, ".gm 提示 {}"), ("林秋", ".答 {}"), (ST, ".gm 截止")]),
    ("st_riddle", LONG, [("林秋", ".问 {}")]),
    ("st_riddle", SHORT, [(ST, ".gm 改 林秋 DT -1 {}"), (ST, ".gm 撤销"), (ST, ".gm 确认")]),
    ("st_riddle", LONG, [(ST, ".gm 公告 {}"), (ST, ".gm 私信 林秋 {}")]),
]
# Commands whose arguments are all numbers, names or words of the game, and are at most quoted in a refusal.
NO_FREE_TEXT = {
    None: "在线,gm 投递,gm 房规,gm 结束,gm 查,gm 日志,gm 撤销,gm 回档,gm 换人,gm 托管,gm 协管,gm 移交,gm,接受,拒绝,"
    "提醒,开团,旁观,散团,切换,日报,收件箱,选,帮助,规则,查,链接,gm 邀请,gm 导入,bot,"
    "gm 确认,gm 移除,gm 迁移,迁入,认领,配对",
    "grail": "身份,分配,st,撤回,就绪,承伤,使用,出招,战报,战术,情报,告知,地图,gm 截止,gm 延期,gm 休息,gm 预览,"
    "gm 开战,gm 停战,gm 续战,gm 情报,gm 排序,gm 卡池,gm 相邻,gm 指定,gm 数值,"
    "给,结盟,解盟,gm 盟约,gm 悬赏,gm 显现",
    "vof": "战报,gm 判题,gm 判错,"
    "保留,撤销能力,猜,攻击,战术,gm 剧本,gm 目标,gm 题数,gm 批准,gm 出题,gm 判对,gm 扣时,gm 攻击,gm 战术,"
    "gm 操纵,gm 截止,gm 延期",
}
VIEWS = ["待办", "角色", "情报", "地图", "线索", "战报", "进度", "日报", "收件箱", "行动", "预设", "排队", "规则 镜像"]
GM_VIEWS = ["gm 待办", "gm 总览", "gm 日志", "gm 预览 林秋", "gm 查 林秋", "gm 效果", "gm 剧本", "gm 使魔", "收件箱"]


def ruleset_of(scene):
    return "vof" if scene.startswith(("fate", "st_")) else "grail"


def row_for(command, ruleset):
    rows = REGISTRY.table.look_up(command.removeprefix(".")).rows
    return next((row for row in rows if row.ruleset in (None, ruleset)), None)


def type_in(chat, user, command, ruleset):
    row = row_for(command, ruleset)
    return chat.say(user, command, GROUP if row and row.where is Where.GROUP else None, mentioned=True)


def plant(chat, user, command, ruleset, draw):
    """Some texts are refused for another reason, as a dice reason with a sum in it is."""
    for _ in range(100):
        type_in(chat, user, command.replace("{}", draw()), ruleset)
        if not chat.last_result.accepted and (offer := chat.last_result.offer) and len(offer.readings) == 2:
            # The second reading takes every line as text.
            chat.say(user, "②")
        if chat.last_result.accepted:
            return
    pytest.fail(f"{command} is not accepted: {chat.transcript[-1].text!r}")


def look_around(chat):
    """Everything that the GM and two players can ask to see."""
    game = chat.game_in(GROUP)
    for member in chat.members_of(game)[:3]:
        for view in GM_VIEWS if member.seat == GM_SEAT else VIEWS:
            if row_for(view, game.ruleset.id):
                chat.say(member.user_id, f".{view}")


def chronicle_of(chat):
    with chat.host.engine.connect() as db:
        return sealing.load(db, chat.game_in(GROUP).id)


def sent_faults(chat, **how):
    return [(line.chat, fault) for line in chat.transcript if not line.speaker for fault in faults(line.text, **how)]


def has_tracer(lines):
    return any(TRACER in line.text for line in lines)


@pytest.mark.parametrize("seed", range(EFFORT))
@pytest.mark.parametrize(("scene", "most", "steps"), PLANTS, ids=[f"{one[0]} {one[2][0][1]}" for one in PLANTS])
def test_free_text_is_marked_wherever_it_goes(scene, most, steps, seed):
    chat, ruleset, chance = SCENES[scene].copy(), ruleset_of(scene), Random(f"{seed}{steps}")
    gm = GM if ruleset == "grail" else ST
    for user, command in steps:
        if "{}" in command:
            plant(chat, user, command, ruleset, lambda: hostile(chance, most - 2))
        else:
            type_in(chat, user, command, ruleset)
    look_around(chat)
    if ruleset == "grail" and chat.state.period == "review":
        chat.say(gm, ".gm 发布")
        look_around(chat)
    chat.say(gm, ".gm 结束 确认")

    narrated = scene == "gm_review"
    assert has_tracer(line for line in chat.transcript if not line.speaker)
    assert sent_faults(chat, narrated=narrated) == []
    if sealed := chronicle_of(chat):
        found = plain.check(sealed.text)
        assert not found.wrong and found.digest == found.stated_digest
        entries = [one.text for day in sealed.chronicle.days for one in (*day.orders, *day.events, *day.reports)]
        assert [fault for text in entries for fault in faults(text, narrated=narrated)] == []


def test_every_command_with_an_argument_is_planted_in_or_takes_no_free_text():
    planted = {
        row_for(command, ruleset_of(scene)) for scene, _, steps in PLANTS for _, command in steps if "{}" in command
    }
    left = [row for row in REGISTRY.table.commands if row.usage and row not in planted]
    assert {(row.ruleset, row.name) for row in left} == {
        (ruleset, name) for ruleset, names in NO_FREE_TEXT.items() for name in names.split(",")
    }


@pytest.mark.parametrize("scene", ["lobby_sheet", "battle", "gm_cases", "st_lobby", "fate_turn"])
def test_no_refusal_or_read_back_repeats_it_unmarked(scene):
    """After every command's name, and in place of each word of its example. As a sentence too."""
    chat, ruleset, chance = SCENES[scene].copy(), ruleset_of(scene), Random(scene)
    speaker = SCENES[scene].speaker
    for row in REGISTRY.commands_of(ruleset):
        if (row.who is Who.GM) != (speaker in (GM, ST)) or row.name in (
            "gm 结束",
            "散团",
            "退出",
            "gm 改稿",
            "gm 追加",
        ):
            continue
        words = row.example.removeprefix(f".{row.name}").split()
        for place in range(len(words) + 1):
            command = " ".join([row.name, *words[:place], hostile(chance, SHORT), *words[place + 1 :]])
            type_in(chat, speaker, f".{command}", ruleset)
        chat.say(speaker, command)
    assert sent_faults(chat) == []


@pytest.mark.parametrize("seed", range(4 * EFFORT))
def test_a_nickname_is_marked_too(seed):
    chat, chance = SCENES["gm_lobby" if seed % 2 else "st_lobby"].copy(), Random(seed)
    gm, nickname = GM if seed % 2 else ST, hostile(chance, 40)

    def type_as(text, group=None):
        where = group and qualified(group)
        chat.host.receive(Incoming(ACCOUNT, qualified("9"), where, text, chat.now, nickname=nickname, mentioned=True))
        chat.deliver()

    for command in (".旁观", ".r d6", ".rh d6", ".报名"):
        type_as(command, GROUP)
    type_as(".问 在吗")
    for command in (".gm 协管", ".gm 开始", ".gm 催"):
        chat.say(gm, command)
    look_around(chat)
    type_as(".退出", GROUP)
    assert has_tracer(chat.transcript)
    assert sent_faults(chat) == []
