"""The commands of Variation of Fate."""

from typing import Any

from bot.commands.table import Command, Where, Who
from plugins.vof import handlers
from rules.vof.ruleset import VariationOfFate
from rules.vof.ui.screen import FateScreen

RULESET = VariationOfFate()
SCREEN = FateScreen()

_SHEET, _RIDDLE, _BATTLE, _SCRIPT, _LOOK = "角色", "解谜", "里世界", "备团", "查询"


def _row(names: str, where: Where, who: Who, verb: str, topic: str, *words: str, **options: Any) -> Command:
    usage, help, example = words
    return Command(tuple(names.split("/")), where, who, usage, help, example, topic, verb, ruleset="vof", **options)


def _private(names: str, verb: str, topic: str, *words: str, **options: Any) -> Command:
    return _row(names, Where.PRIVATE, Who.PLAYER, verb, topic, *words, **options)


def _aloud(names: str, verb: str, *words: str, **options: Any) -> Command:
    return _row(names, Where.GROUP, Who.PLAYER, verb, _RIDDLE, *words, **options)


def _move(names: str, verb: str, *words: str) -> Command:
    return _row(names, Where.ANYWHERE, Who.PLAYER, verb, _BATTLE, *words, run=handlers.make_move)


def _st(name: str, verb: str, topic: str, *words: str, **options: Any) -> Command:
    return _row(f"gm {name}", Where.PRIVATE, Who.GM, verb, topic, *words, **options)


COMMANDS = [
    _private("建卡", "create", _SHEET, "<名字>", "掷出阵营、行动顺序、DT 和三名使魔；再发一次只改名", ".建卡 林秋"),
    _private("保留", "keep", _SHEET, "<使魔>…", "只留下其中几名使魔；每少一名，DT 多 1", ".保留 1 2"),
    _private("申请能力", "request_ability", _SHEET, "<使魔> [名字] [主动|被动] <模板或效果>",
             "为使魔申请能力，每名至多两项；不带内容时列出模板", ".申请能力 1 重击"),
    _private("撤销能力", "retract_ability", _SHEET, "<名>", "开始前去掉一项能力", ".撤销能力 重击"),
    _private("角色/角色卡", "sheet", _SHEET, "", "看自己的角色卡", ".角色", after_end=True),
    _private("问", "ask_gm", _LOOK, "<内容>", "私下问 ST 一个问题", ".问 能力可以对同伴用吗？"),
    _row("地图/局势", Where.ANYWHERE, Who.TABLE, "map", _LOOK, "", "每个人的阵营、行动顺序、DT 和使魔", ".地图",
         after_end=True),
    _row("线索", Where.ANYWHERE, Who.TABLE, "clues", _RIDDLE, "", "已得到的线索和猜错过的人", ".线索", after_end=True),
    _aloud("答/回答/答案", "answer", "<答案>", "回答谜题，算一次回应", ".答 镜子"),
    _aloud("议/讨论", "discuss", "<内容>", "讨论谜题，算一次回应", ".议 会不会和时间有关？"),
    _aloud("协助/assist", "assist", "", "绘本：替同阵营的人答一次，全场限一次；答错两人都扣 DT", ".协助",
           followed_by="(?![了吗])"),
    _aloud("同意", "agree", "", "接受别人的协助", ".同意", followed_by=r"(协助)?(?!\w)"),
    _aloud("不同意/谢绝", "decline", "", "谢绝别人的协助", ".不同意", followed_by=r"(协助)?(?!\w)"),
    _aloud("放弃", "give_up", "", "放弃这道题；作答的人都放弃才算失败", ".放弃", followed_by=r"(了|作答)?(?!\w)"),
    _aloud("猜/猜测", "guess", "<角色>|跳过", "投票猜目标，截止前可以改", ".猜 林秋"),
    _move("攻击", "attack", "<己方使魔> <对象> <对方使魔>", "轮到你时发动攻击", ".攻击 力量 ST 月"),
    _move("能力", "ability", "<名> [对象]", "轮到你时使用主动能力，每场一次", ".能力 重击 ST 月"),
    _move("待机", "stand_by", "", "围攻时放弃这次行动", ".待机"),
    _private("排队", "queue", _BATTLE, "<行动>[；<行动>…]|清空", "预先排好行动，轮到你就自动打出；ST 看不到",
             ".排队 力量 ST 月；能力 重击 ST 塔"),
    _private("战术", "tactic", _BATTLE, "强攻|集火|压制|留手 [避开 <角色>…] [不用能力] [超时]|关",
             "留下战术，没有排队时按它自动行动；ST 看不到", ".战术 集火 避开 林秋"),
    _st("剧本", "scenario", _SCRIPT, "[名]|无", "选用一份剧本；不带名字时查看当前剧本和围攻胜率", ".gm 剧本 子夜图书馆",
        run=handlers.choose_scenario),
    # These two are not overrides: an undo is announced as it was typed, which would give the script away.
    _st("目标", "target", _SCRIPT, "<角色>|随机", "指定目标；封存后再改会公告", ".gm 目标 随机"),
    _st("谜题", "riddle", _SCRIPT, "[替换 <序号>] <题面> | <答案>[/<答案>] | [线索]｜删除 <序号>",
        "写一道谜题；不写线索就按目标的角色卡生成", ".gm 谜题 你笑它也笑，却从不出声 | 镜子/倒影 | 目标惯用左手"),
    _st("题数", "draw", _SCRIPT, "<数量>|自动", "从剧本的题库里抽几道", ".gm 题数 3"),
    _st("时钟", "clock", _SCRIPT, "<描述>", "DT 在故事里的样子", ".gm 时钟 一块倒着走的怀表"),
    _st("使魔", "guards", _SCRIPT, "[数量] [HP <值>]｜能力 <序号> <能力> [判定值 <值>]｜重置",
        "安排你在围攻中的使魔，并看模拟胜率", ".gm 使魔 3 HP 14"),
    _st("批准", "approve", _SCRIPT, "<编号>|<角色> [能力]|全部 [判定值] [强度 <值>]",
        "批准能力并定下判定值；不带内容时列出申请和成功率", ".gm 批准 1 35"),
    _st("驳回", "reject", _SCRIPT, "<编号>|<角色> [能力] [理由]", "驳回能力申请", ".gm 驳回 1 太强了"),
    _st("出题", "pose", _RIDDLE, "绘本 <角色>|诗篇 <阵营>|小说", "选定模式并发出谜题；也可以提前定下一题的",
        ".gm 出题 诗篇 宝剑"),
    _st("判对", "accept", _RIDDLE, "<编号>", "把一条意思对了的回答算作正确", ".gm 判对 3", override=True),
    _st("扣时", "penalty", _RIDDLE, "是|否", "PC 猜错后，是否扣全员 DT", ".gm 扣时 否"),
    _st("攻击", "st_attack", _BATTLE, "<己方使魔> <对象> <对方使魔>", "围攻中用你的使魔攻击", ".gm 攻击 死神 林秋 月",
        run=handlers.make_move),
    _st("能力", "st_ability", _BATTLE, "<名> [对象]", "围攻中使用你的使魔的能力", ".gm 能力 重击 林秋 月",
        run=handlers.make_move),
    _st("待机", "st_stand_by", _BATTLE, "", "放弃本回合剩下的行动", ".gm 待机", run=handlers.make_move),
    _st("排队", "st_queue", _BATTLE, "<行动>[；<行动>…]|清空", "预先排好你的使魔的行动", ".gm 排队 死神 林秋 月"),
    _st("战术", "st_tactic", _BATTLE, "强攻|集火|压制|留手 [避开 <角色>…] [不用能力] [超时]|关", "让你的使魔自动行动",
        ".gm 战术 压制"),
    _st("操纵", "direct", _BATTLE, "<角色> <其使魔> <对象> <对方使魔>|跳过",
        "房规「混战操纵」开启时，指定一名 PC 的攻击", ".gm 操纵 林秋 力量 苏晚 月"),
    _st("催", "nudge", "主持", "", "私聊提醒正在等的人", ".gm 催"),
    _st("截止", "close", "主持", "[时间]", "改谜题或投票的截止时间；不带时间就立刻按超时处理", ".gm 截止 明天 22:00",
        override=True),
    _st("延期", "extend", "主持", "<时长>", "延长谜题、投票或当前行动的时间", ".gm 延期 6小时", override=True),
]  # fmt: skip
