"""The book's tables and formulas."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

Kind = Literal["Im", "De", "iL"]
Camp = Literal["cups", "pentacles", "swords", "wands"]
Mode = Literal["绘本", "诗篇", "小说"]

MOST_PCS = 13
MOST_HENCHMEN = 3
MOST_ABILITIES = 2
LEAST_HP, MOST_HP = 7, 17

# By 1D4.
CAMPS: tuple[Camp, ...] = ("cups", "pentacles", "swords", "wands")
CAMP_NAMES: Mapping[Camp, str] = {"cups": "圣杯", "pentacles": "五角星", "swords": "宝剑", "wands": "权杖"}
CAMP_WORDS: Mapping[str, Camp] = {
    **{word: camp for camp, name in CAMP_NAMES.items() for word in (camp, name, f"{name}阵营")},
    "星币": "pentacles",
}
CAMP_BONUS: Mapping[Camp, Mapping[Kind, int]] = {
    "cups": {"De": 1, "iL": 1},
    "pentacles": {"De": 2},
    "swords": {"Im": 2},
    "wands": {"Im": 1, "iL": 1},
}

# By 1D13: the card, and the place in the order of action that it gives.
ORDER_CARDS = (
    ("Four", 7), ("Seven", 10), ("Six", 9), ("Two", 5), ("One", 4), ("Three", 6), ("Five", 8),
    ("Ten", 13), ("King", 1), ("Eight", 11), ("Queen", 2), ("Nine", 12), ("Jack", 3),
)  # fmt: skip

KIND_NAMES: Mapping[Kind, str] = {"Im": "攻", "De": "防", "iL": "幻"}
KIND_WORDS: Mapping[str, Kind] = {word: kind for kind, name in KIND_NAMES.items() for word in (kind, name)}
# The one type that each type may attack.
PREY: Mapping[Kind, Kind] = {"Im": "De", "De": "iL", "iL": "Im"}

MODES: tuple[Mode, ...] = ("绘本", "诗篇", "小说")
MODE_WORDS: Mapping[str, Mode] = {mode: mode for mode in MODES}


class Arcanum(NamedTuple):
    name: str
    kind: Kind
    aliases: tuple[str, ...] = ()


# By D21.
ARCANA: Mapping[int, Arcanum] = {
    1: Arcanum("力量", "Im"),
    2: Arcanum("愚者", "iL", ("愚人",)),
    3: Arcanum("节制", "De"),
    4: Arcanum("太阳", "Im"),
    5: Arcanum("皇帝", "Im"),
    6: Arcanum("祭司", "De", ("教皇",)),
    7: Arcanum("世界", "iL"),
    8: Arcanum("魔术师", "Im"),
    9: Arcanum("审判", "iL"),
    10: Arcanum("恶魔", "iL"),
    11: Arcanum("月", "De", ("月亮",)),
    12: Arcanum("女祭司", "De", ("女教皇",)),
    13: Arcanum("死神", "Im"),
    14: Arcanum("正义", "Im"),
    15: Arcanum("皇后", "iL", ("女皇",)),
    16: Arcanum("隐者", "De", ("隐士",)),
    17: Arcanum("恋人", "iL"),
    18: Arcanum("星", "iL", ("星星",)),
    19: Arcanum("倒吊者", "De", ("倒吊人",)),
    20: Arcanum("战车", "Im"),
    21: Arcanum("塔", "De", ("高塔",)),
}
ARCANUM_WORDS = {word: number for number, card in ARCANA.items() for word in (card.name, *card.aliases)}


def starting_hp(raw_dt: int) -> int:
    return (raw_dt + 1) // 2


def damage(attack: int, defence: int) -> int:
    """0.4 of the difference, rounded up. In integers, since 0.4 is not exact in binary."""
    return max(0, -(-2 * (attack - defence) // 5))
