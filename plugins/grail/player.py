"""What a Grail player can type."""

from bot.commands.table import Command, Where, Who

_SHEET, _DAY, _BATTLE, _INTRIGUE, _LOOK = "建卡", "每日行动", "战斗", "情报往来", "查询"


def _private(
    topic: str, names: str, verb: str, usage: str, help: str, example: str, after_end: bool = False
) -> Command:
    return Command(
        tuple(names.split()),
        Where.PRIVATE,
        Who.PLAYER,
        usage,
        help,
        example,
        topic,
        verb,
        ruleset="grail",
        after_end=after_end,
    )


COMMANDS = [
    _private(_SHEET, "建卡", "create", "<名字>", "建立角色并投五项属性；再发一次只改名，不重投", ".建卡 林秋"),
    _private(_SHEET, "身份", "identity", "魔术师|普通人|神职人员", "决定从哪张表抽起始包，默认魔术师", ".身份 普通人"),
    _private(_SHEET, "分配", "assign", "力量N 敏捷N …", "把投出的五个点数重新分给属性", ".分配 力量3 敏捷5"),
    _private(_SHEET, "背景", "background", "<内容>", "写角色背景，只有 GM 看得到", ".背景 旧书店的店主"),
    _private(_SHEET, "外貌", "appearance", "<内容>", "别人还不知道你是谁时看到的样子", ".外貌 戴圆框眼镜的青年"),
    _private(
        _SHEET, "预设", "preset", "[从者] <地点> <行动> [描述]", "哪天没交行动就照这个做，随时可改", ".预设 图书馆 侦察"
    ),
    _private(_LOOK, "角色 角色卡", "sheet", "", "你的角色、从者和物品", ".角色", after_end=True),
    _private(
        _DAY,
        "行动",
        "order",
        "[从者|角色] <地点> <行动> [描述]",
        "提交今天的行动，以最后一条为准；只发 .行动 是查看",
        ".行动 码头 部署 在三号仓库布下警戒结界",
    ),
    _private(_DAY, "撤回", "withdraw", "[从者|角色]", "撤回今天的行动，改回预设", ".撤回"),
    _private(_DAY, "就绪", "ready", "[取消]", "表示今天不再改了；房规允许时，全员就绪就提前结算", ".就绪"),
    _private(_DAY, "承伤", "take_hits", "开|关", "今天是否由从者替你承受攻击，每天恢复为开", ".承伤 关"),
    _private(_DAY, "使用", "use", "<魔术|物品|技能>", "在战斗之外治疗或加持，每样每天一次", ".使用 治愈术"),
    _private(
        _BATTLE,
        "出招",
        "declare",
        "<一> <二> <三> [御主 <行动>] [目标 <对象>] [继续|撤退|求援|停手]",
        "宣言一个回合的三轮：每轮一张牌，或 防御、恢复、恢复牌、反击:<牌>、护卫:<对象>",
        ".出招 迅击 反击:技击 力击",
    ),
    _private(
        _BATTLE,
        "战术",
        "tactics",
        "[出牌 <牌…>] [御主 <行动>] [撤退 <百分比>] [救援 开|关] [遭遇 交谈|离开|战斗]",
        "你不在线时照着做的常备指令",
        ".战术 出牌 技击 迅击 力击 撤退 40",
    ),
    _private(_BATTLE, "令咒", "seal", "召回|强化|回魔|强制 [内容]", "用掉一划令咒，立即生效", ".令咒 强化"),
    _private(_INTRIGUE, "情报", "intel", "[对象]", "你见过谁、确认了什么", ".情报"),
    _private(_INTRIGUE, "传信", "letter", "<对象> <内容>", "给交谈过的人写信，GM 看得到", ".传信 1号 今晚联手如何？"),
    _private(
        _INTRIGUE,
        "告知",
        "pass_on",
        "<对象> <谁> [字段|全部]",
        "把你确认过的身份或真名告诉别人，对方也算确认",
        ".告知 1号 自己",
    ),
    _private(_INTRIGUE, "报备", "disclose", "<内容>", "事先相识或私下聊过什么，向 GM 报备", ".报备 我和 2号 是旧识"),
    _private(_INTRIGUE, "问", "ask_gm", "<内容>", "向 GM 提问", ".问 结界能挡住使魔吗？"),
    Command(
        ("地图",),
        Where.ANYWHERE,
        Who.TABLE,
        "[地点]",
        "地图，或一个地点能做什么；私聊时标出你知道的",
        ".地图 图书馆",
        _LOOK,
        "map",
        ruleset="grail",
        after_end=True,
    ),
]
