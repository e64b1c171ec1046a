"""The spreadsheet in which a GM writes servants."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from rules.core.model.layers import Tables
from rules.core.text.notices import Text, say
from rules.core.text.typed import MAX_NAME
from rules.core.ui.workbook import Column, Preview, Workbook
from rules.grail.content.abilities import MODIFIABLE
from rules.grail.content.classes import ServantClass, class_named
from rules.grail.content.pack import GrailPack, Servant
from rules.grail.content.ranks import PARAMETERS, Ranks, plain_rank
from rules.grail.setup.card_bounds import looks_like_a_card
from rules.grail.setup.card_rows import is_label, read_row
from rules.grail.setup.card_text import read_cards
from rules.grail.setup.card_view import describe_card, left_unwritten

# These are only on or off, so they need no value.
_SWITCHES = ("狂暴", "坐骑", "看穿伪装", "魔力外泄", "宝具封印", "阵地制作", "道具制作")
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


def _preview_line(written: Tables, servant: Servant) -> Preview:
    kind, skills = servant.servant_class.value, [skill.name for skill in servant.skills]
    return Preview(say("sheet.servant", name=servant.name, kind=kind, phantasm=servant.phantasm.name, skills=skills))


def _is_value(text: str) -> bool:
    return len(text) <= MAX_NAME and bool(plain_rank(text) or class_named(text))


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
        Column(f"{title}修正项", (*modifier, "stat"), "text", f"它改变哪个数：{'、'.join(MODIFIABLE)}", stat),
        Column(f"{title}修正值", (*modifier, "value"), "number", "加减多少，整数，如 -20", value, needed_if=has_amount),
        Column(f"{title}条件", (*modifier, "when"), "list", "何时生效，如 重伤、突袭；多个用 / 隔开", when),
    ]  # fmt: skip


_CARD = ("phantasm", "card")
_COLUMNS = [
    Column("真名", ("name",), "text", "至多 40 字", "大禹", required=True),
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

# What the template offers. The columns above are for those who want to give every number themselves.
_IN_RANKS = [
    *_COLUMNS[:2],
    *(
        Column(one, ("ranks", one), "text", "E 到 EX，可以带 + 或 -；不写就按职阶", rank)
        for one, rank in zip(PARAMETERS, "BACDBA", strict=True)
    ),
    Column(
        "技能1", ("skills", 0), "text", "名字、等级和说明；不够就加上技能4、技能5 的列", "战斗续行 A：水不退，人不倒。"
    ),
    Column("技能2", ("skills", 1), "text", "常见的技能自动生效，别的由 GM 裁定", "疏导 B：让一股力量改道。"),
    Column("技能3", ("skills", 2), "text", "没有就留空"),
    Column(
        "宝具名",
        ("phantasm",),
        "text",
        "名字、种类（对人、对军、对城、结界）和说明，不能带真名",
        "九河既导 对军：一锹落下，洪水改道。",
    ),
    *(replace(column, required=False) for column in _COLUMNS[2:4]),
]
_KNOWN = Workbook(
    "从者名单",
    "servants",
    [replace(column, synonyms=_SYNONYMS.get(column.heading, column.synonyms)) for column in _COLUMNS],
    "一行一名从者，或每个工作表放一张从者卡。你写的从者先出场，其余内容沿用自带卡池。",
    lambda starter, servants: {"servants": servants},
    _preview_line,
    numbered=_skill,
    is_value=_is_value,
    offered=_IN_RANKS,
)


def _is_in_numbers(heading: str) -> bool:
    column = _KNOWN.column(heading)
    return column is not None and (bool({"card", "modifiers"} & set(column.path)) or column.heading == "宝具魔力")


def _from_row(table: Ranks, cells: Sequence[tuple[str, str]]) -> tuple[Tables, list[str]] | None:
    if any(_is_in_numbers(heading) for heading, _ in cells):
        return None
    return read_row(
        [
            (heading, column.heading if (column := _KNOWN.column(heading)) and not is_label(heading) else heading, text)
            for heading, text in cells
        ],
        table,
    )


def _from_text(table: Ranks, text: str) -> tuple[list[Tables], list[Text]]:
    cards = read_cards(text, table) if looks_like_a_card(text) else []
    unused = [say("grail.card.unused", name=one.entry["name"], unused=one.unused) for one in cards if one.unused]
    return [one.entry for one in cards], unused


def _preview(starter: GrailPack, written: Tables, servant: Servant) -> Preview:
    if "ranks" not in written:
        return _preview_line(written, servant)
    return Preview(describe_card(starter, servant, left_unwritten(written)))


def workbook(starter: GrailPack) -> Workbook:
    assert starter.ranks is not None
    return replace(
        _KNOWN,
        preview=partial(_preview, starter),
        from_row=partial(_from_row, starter.ranks),
        from_text=partial(_from_text, starter.ranks),
    )
