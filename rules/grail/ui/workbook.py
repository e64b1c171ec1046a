"""The spreadsheet in which a GM writes servants."""

import re
from collections.abc import Mapping
from dataclasses import replace

from rules.core.text.notices import say
from rules.core.text.typed import MAX_NAME, fold, whole
from rules.core.ui.workbook import Column, Preview, Tables, Workbook
from rules.grail.content.abilities import Stat
from rules.grail.content.classes import CLASS_WORDS, ServantClass
from rules.grail.content.pack import Servant

# These are only on or off, so they need no value.
_SWITCHES = ("狂暴", "坐骑", "看穿伪装", "魔力外泄", "宝具封印", "阵地制作", "道具制作")
_RANK = re.compile(r"([a-e]|ex)[+-]{0,3}")
_SYNONYMS = {
    "真名": ("名字", "姓名", "名称", "从者", "从者名", "英灵", "英灵名", "从者真名"),
    "职阶": ("职介", "阶职", "职业", "职位", "class"),
    "外貌": ("外观", "外表", "形象", "外貌描述"),
    "故事": ("背景", "背景故事", "来历", "简介"),
    "攻击": ("攻击力", "atk"),
    "生命": ("生命值", "血量", "hp"),
    "魔力": ("魔力值", "mp"),
    "维持": ("维持魔力", "维持消耗"),
    "宝具": ("宝具名", "宝具名称", "宝具名字"),
    "宝具描述": ("宝具说明", "宝具效果"),
    "宝具魔力": ("宝具消耗",),
    "宝具次数": ("宝具攻击次数", "宝具段数"),
}


def _with_roster(starter: Tables, servants: list[Tables]) -> Tables:
    classes = {whole(str(servant.get("servant_class")), CLASS_WORDS) for servant in servants}
    names = {servant.get("name") for servant in servants}
    kept = [one for one in starter["servants"] if one["servant_class"] not in classes and one["name"] not in names]
    names |= {one["name"] for one in kept}
    # Starting packs name the relics, so one whose servant is gone stays as a plain item.
    items = [item | {"relic_of": item["relic_of"] if item["relic_of"] in names else None} for item in starter["items"]]
    return starter | {"servants": [*servants, *kept], "items": items}


def _preview(written: Tables, servant: Servant) -> Preview:
    kind, skills = servant.servant_class.value, [skill.name for skill in servant.skills]
    return Preview(say("sheet.servant", name=servant.name, kind=kind, phantasm=servant.phantasm.name, skills=skills))


def _is_value(text: str) -> bool:
    return len(text) <= MAX_NAME and bool(_RANK.fullmatch(fold(text)) or whole(text, CLASS_WORDS))


def _skill(number: int, *examples: str | int) -> list[Column]:
    name, text, stat, value, when = examples or ("",) * 5
    skill, title = ("skills", number - 1), f"技能{number}"
    modifier = (*skill, "modifiers", 0)

    def has_amount(row: Mapping[str, str]) -> bool:
        return f"{title}修正项" in row and row[f"{title}修正项"] not in _SWITCHES

    return [
        Column(title, (*skill, "name"), "text", "技能的名字，不能带真名；没有就留空", name,
               synonyms=(f"{title}名", f"{title}名称", f"{title}名字", f"保有{title}", f"固有{title}")),
        Column(f"{title}描述", (*skill, "text"), "text", "给玩家看的说明", text,
               synonyms=(f"{title}说明", f"{title}效果", f"技能描述{number}")),
        Column(f"{title}修正项", (*modifier, "stat"), "text", f"它改变哪个数：{'、'.join(Stat)}", stat),
        Column(f"{title}修正值", (*modifier, "value"), "number", "加减多少，整数，如 -20", value, needed_if=has_amount),
        Column(f"{title}条件", (*modifier, "when"), "list", "何时生效，如 重伤、突袭；多个用 / 隔开", when),
    ]  # fmt: skip


_CARD = ("phantasm", "card")
_COLUMNS = [
    Column("真名", ("name",), "text", "至多 16 字", "大禹", required=True),
    Column("职阶", ("servant_class",), "text", "、".join(ServantClass), "Lancer", required=True),
    Column("外貌", ("appearance",), "text", "别人看到的样子，不能带真名", "裤腿卷到膝盖的黝黑汉子", required=True),
    Column("故事", ("story",), "text", "召唤时讲给御主听", "治了十三年的水，这回想进一次家门。"),
    Column("攻击", ("attack",), "number", "整数，90 上下", 88, required=True),
    Column("生命", ("life",), "number", "整数，700 上下", 760, required=True),
    Column("魔力", ("mana",), "number", "整数，100 上下", 100, required=True),
    Column("维持", ("upkeep",), "number", "每天占用御主多少魔力，40 上下", 40, required=True),
    Column("敏捷", ("agility",), "number", "整数，1 到 6 为宜", 3, required=True),
    Column("感知", ("perception",), "number", "整数，1 到 6 为宜", 4, required=True),
    Column("宝具", ("phantasm", "name"), "text", "宝具的名字，不能带真名", "九河既导", required=True),
    Column("宝具描述", ("phantasm", "text"), "text", "给玩家看的说明", "一锹落下，洪水改道。"),
    Column("宝具魔力", ("phantasm", "mana"), "number", "发动一次的消耗", 60, required=True),
    Column("宝具次数", (*_CARD, "hits"), "number", "攻击几次", 3, required=True),
    Column("宝具倍率", (*_CARD, "share"), "number", "每次是攻击的百分之几，120 就是 120%", 70, required=True),
    Column("宝具速度", (*_CARD, "speed"), "number", "不写是 2", 2),
    Column("宝具隐蔽", (*_CARD, "stealth"), "number", "不写是 1", 0),
    Column("宝具破坏", (*_CARD, "destruction"), "number", "不写是 1", 5),
    Column("宝具范围", (*_CARD, "area"), "switch", "是否波及全部敌人：是、否", "是"),
    *_skill(1, "三过不入", "重伤时受到的伤害降低 20%。", "受到伤害", -20, "重伤"),
    *_skill(2),
]

WORKBOOK = Workbook(
    "从者名单",
    "servants",
    [replace(column, synonyms=_SYNONYMS.get(column.heading, column.synonyms)) for column in _COLUMNS],
    "一行一名从者，技能不够就照样加上技能3、技能4 的列。表里出现的职阶只用你写的从者，其余职阶和别的内容沿用自带卡池。",
    _with_roster,
    _preview,
    numbered=_skill,
    is_value=_is_value,
)
