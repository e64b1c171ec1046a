"""The spreadsheet in which a GM writes servants."""

from rules.core.text.typed import whole
from rules.core.ui.workbook import Column, Tables, Workbook
from rules.grail.content.abilities import MODIFIABLE
from rules.grail.content.classes import CLASS_WORDS, ServantClass


def _with_roster(starter: Tables, servants: list[Tables]) -> Tables:
    classes = {whole(str(servant.get("servant_class")), CLASS_WORDS) for servant in servants}
    names = {servant.get("name") for servant in servants}
    kept = [one for one in starter["servants"] if one["servant_class"] not in classes and one["name"] not in names]
    names |= {one["name"] for one in kept}
    # Starting packs name the relics, so one whose servant is gone stays as a plain item.
    items = [item | {"relic_of": item["relic_of"] if item["relic_of"] in names else None} for item in starter["items"]]
    return starter | {"servants": [*servants, *kept], "items": items}


def _skill(number: int, *examples: str | int) -> list[Column]:
    name, text, stat, value, when = examples or ("",) * 5
    skill = ("skills", number - 1)
    modifier = (*skill, "modifiers", 0)
    return [
        Column(f"技能{number}", (*skill, "name"), "text", "技能的名字，不能带真名；没有就留空", name),
        Column(f"技能{number}描述", (*skill, "text"), "text", "给玩家看的说明", text),
        Column(f"技能{number}修正项", (*modifier, "stat"), "text", f"它改变哪个数：{'、'.join(MODIFIABLE)}", stat),
        Column(f"技能{number}修正值", (*modifier, "value"), "number", "加减多少，整数", value),
        Column(f"技能{number}条件", (*modifier, "when"), "list", "何时生效，如 重伤、突袭；多个用 / 隔开", when),
    ]


_CARD = ("phantasm", "card")

WORKBOOK = Workbook(
    "从者名单",
    "servants",
    [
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
    ],
    "一行一名从者。表里出现的职阶只用你写的从者，其余职阶和别的内容沿用自带卡池。",
    _with_roster,
)
