"""The GM's sentences about their own city and servants, before the start."""

from collections.abc import Iterator
from itertools import product

from rules.core.sentences.grammar import Opening, Phrasebook, Rule
from rules.core.sentences.words import Entry, names
from rules.grail.content.ranks import LETTERS, PARAMETERS
from rules.grail.gm.numbers import NUMBERS
from rules.grail.model.state import GrailTurn
from rules.grail.setup.card_bounds import looks_like_a_card

_FIGHT = ("战斗", "打架", "动手", "交战", "开战", "打")
_RENAMED = "改名|改名叫|改名为|改名成|改叫|更名为|重命名为|名字改成|的名字改成"


def _pasted_card(text: str) -> str | None:
    return f".gm 从者 {text}" if looks_like_a_card(text) else None


def names_of_the_pack(turn: GrailTurn) -> Iterator[Entry]:
    yield from names("hero", [one.name for one in turn.pack.servants])


SETTING_UP = Phrasebook(
    {
        "parameter": {one: one for one in PARAMETERS},
        "rank": {letter + sign: (letter + sign).lower() for letter, sign in product(LETTERS, ("", "+", "++", "-"))},
        "setting": {name: name for name in NUMBERS},
        "truce": " ".join(["中立区", *map("".join, product(("禁止", "不能", "不准", "不许", "不可以"), _FIGHT))]),
        "apart": "不相邻 不挨着 不连着 不相连 不通",
    },
    rules=[
        Opening(".gm 改 {spot} 名字 {text}", f"把? spot {_RENAMED}"),
        Opening(".gm 改 {hero} 名字 {text}", f"把? hero {_RENAMED}"),
        Rule(".gm 改 {spot} 禁止战斗", "spot truce set|里|里面|是?", each=True),
        Rule(".gm 改 {hero} {parameter} {rank}", "hero parameter rank set|级|调到|调成|提到|降到?"),
        Rule(".gm 改 {hero} {field} {number}", "hero field number set|调到|调成?"),
        Rule(".gm 指定 {who} {hero}", "who hero 分给|指定|分配|召唤|召唤出|安排|给|用|抽到 让|给?"),
        Rule(".gm 从者 删除 {hero}", "hero 删除|删掉|删了|拿掉|去掉|移除|不要了 从者?", each=True),
        Rule(".gm 数值 {setting} {number}", "setting number set|每人|每个人|划|道|画|枚?"),
    ],
    looks=[
        Rule(".gm 试算", "试算|平衡|强弱|平不平衡|超模 see|ask|算|模拟|测|试试|从者|这几个|这些|一下?"),
        Rule(".gm 地图", "spot+ apart|相邻|挨着|连着|相连 and?"),
    ],
    pasted=_pasted_card,
)
