"""The values that a GM's edit can give, and reading them."""

import re
from collections.abc import Mapping, Sequence
from typing import TypeVar

from pydantic import BaseModel

from rules.core.text import amounts
from rules.core.text.amounts import Amount
from rules.core.text.filled import Filled
from rules.core.text.lookalikes import honest
from rules.core.text.notices import FirmRefusal
from rules.core.text.typed import WHOLE, Cursor, excerpt, limited
from rules.grail.content.abilities import MODIFIABLE, Ability, Modifier
from rules.grail.effects import modifiers
from rules.grail.model.state import GrailTurn
from rules.grail.model.units import Unit

T = TypeVar("T")

NOTHING = "无"
SET_TO = ("改成", "改为", "换成", "设为", "=")
LARGEST = 99_999
MOST_ENTRIES = 50
_CHANGE = re.compile(r"[\u4e00-\u9fff]{2,6} ?[-+][0-9][0-9a-z.%]*")
MADE_NAME = r"[^\s=,、+-]{1,16}"
_SIGNS = {"+": "+", "-": "-", "−": "-"}


class BadValue(Exception):
    def __init__(self, allowed: Sequence[str]) -> None:
        self.allowed = allowed


class Entry(BaseModel):
    name: str
    removed: bool = False
    # For an ability of the GM's own making.
    text: str | None = None
    # Its key, where the name repeats.
    version: str = ""


class Entries(BaseModel):
    """Changes to a list of abilities, or the whole of a new one."""

    entries: list[Entry]
    outright: bool

    def applied(self, turn: GrailTurn, unit: Unit, now: Sequence[str]) -> list[str]:
        names, made, versions = [] if self.outright else list(now), {}, {}
        for entry in self.entries:
            key = entry.version or (modifiers.key_of(turn, unit, entry.name) if entry.name in now else entry.name)
            if entry.text is not None:
                made[key] = modifiers.ability(turn, key).model_copy(update={"text": entry.text})
            if entry.removed and entry.name in names:
                names.remove(entry.name)
                continue
            if entry.removed or not (entry.name in now or key in (*made, *turn.state.custom, *turn.pack.abilities)):
                raise BadValue(now)
            # A skill goes on standing in for a status, spell or item of its name.
            stood_in = entry.name not in now and entry.name in (*unit.skills, unit.phantasm)
            if not stood_in and (entry.version or entry.name in (*turn.pack.repeated, *unit.versions)):
                versions[entry.name] = key
            # Another version of a skill takes the place of the one that is held.
            names += [entry.name] * (not (entry.version and entry.name in names) or entry.name in unit.items)
        turn.state.custom |= made
        unit.versions |= versions
        return names


Value = Amount | Entries | list[Modifier] | str | bool | None


def take_amount(cursor: Cursor, least: int = 0, *, percent: bool = False) -> Amount:
    amount = Amount(number=0, outright=True) if cursor.match(NOTHING) else amounts.take_amount(cursor, percent=percent)
    if amount is None:
        raise BadValue([f"{least}–{LARGEST}", "+N", "-N"])
    if amount.outright and amount.number < least:
        raise BadValue([f"{least}–{LARGEST}"])
    return amount


def take_text(cursor: Cursor) -> str:
    """Free text runs to the end, or to a bar that sets off the reason."""
    found = cursor.match(r"([^|]+)\|?")
    if found is None and isinstance(cursor.text, Filled) and not cursor.done:
        return limited(cursor.word())
    if found is None:
        raise BadValue(["一段文字", NOTHING])
    text = cursor.text[found.start(1) : found.end(1)].strip()
    return "" if text == NOTHING else limited(text)


def is_nothing(typed: str) -> bool:
    """In a form's prose, 无 is a word like any other."""
    return typed == NOTHING and not (isinstance(typed, Filled) and not typed.prose_at)


def take_prose(cursor: Cursor, keyword: str, numbers: Sequence[str]) -> str:
    """The rest, for a player to read. A change of a number in it would not happen, so it needs the keyword first."""
    if not cursor.match(rf"{keyword}(?=[\s:])") and (stray := _CHANGE.search(cursor.folded, cursor.position)):
        typed = excerpt(cursor.text[stray.start() : stray.end()])
        raise FirmRefusal("grail.desk.change_in_prose", typed=typed, numbers=list(numbers), keyword=keyword)
    return limited(cursor.rest())


def take_one(cursor: Cursor, words: Mapping[str, T]) -> T:
    word = cursor.take_word(words)
    if word is None:
        raise BadValue(list(words))
    return words[word]


def show_modifiers(ability: Ability) -> str:
    return " ".join(f"{one.stat}{one.value:+}" + "".join(f"（{tag}）" for tag in one.when) for one in ability.modifiers)


def take_modifiers(cursor: Cursor) -> list[Modifier]:
    """Such as 造成伤害+20% 判定-10."""
    taken: list[Modifier] = []
    while True:
        position = cursor.position
        stat, found = cursor.take(MODIFIABLE), cursor.match(rf"([-+])\s*([0-9]{{1,4}})%?{WHOLE}")
        if not (stat and found):
            cursor.position = position
            return taken
        taken.append(Modifier(stat=stat, value=int(found[1] + found[2])))


def _take_addition(
    turn: GrailTurn, cursor: Cursor, pack: Sequence[Ability], known: Sequence[str], now: Sequence[str]
) -> Entry | None:
    """A known name, a holder's version such as 岳飞的直感, or 名字=说明."""
    # A form's description is its prose.
    if made := cursor.match(rf"({MADE_NAME})=" + ("()" if isinstance(cursor.text, Filled) else r"(\S+)")):
        name, text = (cursor.text[made.start(group) : made.end(group)] for group in (1, 2))
        text = text or cursor.word()
        return Entry(name=honest(name, ".gm 改 林秋 物品 +护符=挡下一次诅咒", vetted=turn.vetted), text=limited(text))
    abilities = turn.pack.abilities | turn.state.custom
    # Those of the kind that is being listed, and what has been made from a skill.
    versions = {
        key: one.name
        for key, one in abilities.items()
        if key != one.name and (key not in turn.pack.abilities or turn.pack.abilities[key] in pack)
    }
    word = cursor.take_word([*known, *versions])
    if word in versions:
        return Entry(name=versions[word], version=word)
    if word in versions.values() and word not in (*abilities, *now):
        raise BadValue([f"+{key}" for key, name in versions.items() if name == word])
    return Entry(name=word) if word else None


def take_entries(turn: GrailTurn, cursor: Cursor, now: Sequence[str], pack: Sequence[Ability]) -> Entries:
    if cursor.match(r"无(?!\w)"):
        return Entries(entries=[], outright=True)
    known, sign = list(dict.fromkeys(ability.name for ability in pack)), cursor.take(_SIGNS)
    taken, names = Entries(entries=[], outright=not sign), list(now) if sign else []
    while True:
        if sign == "-":
            entry = cursor.take({name: Entry(name=name, removed=True) for name in names})
        else:
            entry = _take_addition(turn, cursor, pack, [*known, *now, *turn.state.custom, *names], now)
        if entry is None or len(names) >= MOST_ENTRIES:
            raise BadValue(list(now) if sign == "-" else [NOTHING, "+名字=说明（自创）", *known])
        taken.entries.append(entry)
        (names.remove if entry.removed else names.append)(entry.name)
        if cursor.folded[cursor.position : cursor.position + 1] != "、" and (sign := cursor.take(_SIGNS)) is None:
            return taken
