"""What only a Grail War's GM can type."""

from dataclasses import replace

from bot.commands.table import Command, Where, Who
from plugins.grail import amending

_RUN, _SEE, _CHANGE, _STAGE = "主持", "查看", "改动", "布置"


def _gm(topic: str, name: str, verb: str, usage: str, help: str, example: str, override: bool = False) -> Command:
    return Command(
        (f"gm {name}",),
        Where.PRIVATE,
        Who.GM,
        usage,
        help,
        f".gm {name} {example}".strip(),
        topic,
        verb,
        ruleset="grail",
        override=override,
    )


COMMANDS = [
    _gm(_RUN, "催", "nudge", "", "提醒还没交行动、还没回答的人", ""),
    _gm(_RUN, "截止", "deadline", "[时间]", "改截止时间；不写时间就是现在。结算中再发，则不再等任何回答", "明天 22:00"),
    _gm(_RUN, "延期", "extend", "<时长>", "推迟截止；结算中则推迟所有回应时限", "2小时"),
    _gm(_RUN, "休息", "rest", "<日期> [取消]", "这一天休息，不计入周期", "1月8日"),
    _gm(_RUN, "发布", "publish", "", "发出当天的报告；还没裁定的照建议处理", ""),
    _gm(_SEE, "预览", "preview", "[角色|群]", "每个人将收到的报告", "林秋"),
    _gm(
        _CHANGE,
        "裁定",
        "rule",
        "<编号>|全部 [失败] [邻区|全城] [改为 <行动>] [冲突 <编号>] [生命±N] [效果 <状态>] [物品 <名>] [破坏N] [结果]",
        "裁定自定义行动，或回答提问；只写编号就是同意建议",
        "1 全城 整座城市停电了",
        override=True,
    ),
    _gm(
        _CHANGE,
        "改稿",
        "rewrite",
        "<角色|群> <内容|还原>",
        "换掉报告的正文",
        "林秋 今夜的码头只有潮声。",
        override=True,
    ),
    _gm(_CHANGE, "追加", "append", "<角色|群> <内容>", "在报告正文后加一段", "群 教堂的钟敲了十三下。", override=True),
    _gm(
        _STAGE,
        "开战",
        "start_battle",
        "<角色> <角色>… [地点]",
        "立刻开战，或把人加进正在打的战斗",
        "林秋 苏白",
        override=True,
    ),
    _gm(_STAGE, "停战", "stop_battle", "[角色]", "结束战斗", "", override=True),
    _gm(_STAGE, "续战", "prolong_battle", "[角色]", "让战斗打过回合上限", "", override=True),
    _gm(
        _STAGE,
        "效果",
        "effect",
        "<角色|地点> <名称> [修正…] [生命±N] [N天后] [持续N天] [说明]",
        "放置持续或延时的效果；不带参数是查看，“移除 <编号>”是拿掉",
        "码头 浓雾 被发现-20 持续2天 海雾吞没了码头。",
        override=True,
    ),
    _gm(
        _STAGE,
        "情报",
        "grant_knowledge",
        "<角色> [对象] [字段|全部|联络|无]",
        "让一方确认某人，或收回",
        "林秋 苏白",
        override=True,
    ),
    _gm(
        _STAGE,
        "加人",
        "add_character",
        "<名字> [跟随 <角色>] [外貌]",
        "加一个没有从者的 NPC，可以交给某位玩家指挥",
        "老周 跟随 林秋",
        override=True,
    ),
    replace(
        _gm(_CHANGE, "补交", "", "<角色> [行动]", "采纳截止后才交的行动，或替他写一条，再从截止处重新结算", "林秋"),
        run=amending.admit,
    ),
    replace(
        _gm(
            _CHANGE, "排序", "reorder", "<角色> <角色>…|无", "同一阶段里让这些角色依次先动", "苏白 林秋", override=True
        ),
        run=amending.reorder,
    ),
    _gm("座位", "补位", "fill_seats", "", "用 NPC 御主补满七人", "", override=True),
]
