"""Reading the names of characters and henchmen, and showing them."""

import re
from collections.abc import Mapping
from typing import TypeVar

from rules.core.text.filled import Filled
from rules.core.text.names import Named, called, take_named
from rules.core.text.notices import GM, Refusal, Text, say
from rules.core.text.typed import Cursor, excerpt
from rules.vof.model.state import Ability, FateState, Henchman, Sheet, Side
from rules.vof.model.tables import ARCANA, ARCANUM_WORDS, KIND_NAMES, KIND_WORDS

T = TypeVar("T")

ST_WORDS = ("ST", "GM")
_OPENS, _CLOSES = '「『“"《【<[', '」』”"》】>]'
_OPEN, _CLOSE = re.escape(_OPENS), re.escape(_CLOSES)
_TAG = re.compile(r"\([攻防幻][0-9][^()]*\)")


class Words(Cursor):
    """Also reads a name as the bot prints it, since people copy that: 「重击」, <角色>, 1 号, 力量(攻10)."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        # Blanked, not cut, so that positions still hold in the text as typed.
        self.folded = _TAG.sub(lambda found: " " * len(found[0]), self.folded)

    def take(self, options: Mapping[str, T]) -> T | None:
        start, found = self.position, super().take(options)
        if found is None and self.match(f"[{_OPEN}@]"):
            found = super().take(options)
            self.match(f"[{_CLOSE}]")
        if found is None:
            self.position = start
        return found

    def number(self) -> int | None:
        number = super().number()
        if number is not None:
            # In "1 号令" it begins the name of an ability.
            self.match(r"(?<=[0-9])号(?:使魔)?|号(?:使魔)?(?!\w)")
        return number

    def word(self) -> str:
        """Of a form, a whole field."""
        if isinstance(self.text, Filled) and self.folded[self.position :].strip():
            start = self.position + self.text.startswith(" ", self.position)
            self.position = self.text.end_of_field(start)
            return self.text[start : self.position]
        quoted = self.match(f"[{_OPEN}]([^{_CLOSE}]+)[{_CLOSE}]")
        return self.text[quoted.start(1) : quoted.end(1)] if quoted else super().word()


def sides_by_name(state: FateState) -> Mapping[str, Side]:
    return {**dict.fromkeys(ST_WORDS, state.st), **{sheet.name: sheet for sheet in state.pcs}}


def no_such_pc(state: FateState, typed: str, example: str) -> Refusal:
    return Refusal("vof.no_such_pc", typed=typed, names=[sheet.name for sheet in state.pcs], example=example)


def take_side(state: FateState, cursor: Cursor, example: str) -> Side:
    side = cursor.take(sides_by_name(state))
    if side is None:
        raise no_such_pc(state, cursor.peek(), example)
    return side


def cast(state: FateState) -> list[Named[str]]:
    """For the ST, who may know a PC by its player's nickname."""
    names = {sheet.seat: sheet.name for sheet in state.pcs}
    return [called(seat, names.get(seat, ""), player, player=player) for seat, player in state.nicknames.items()]


def take_for_st(state: FateState, cursor: Cursor, *, text_follows: bool = False) -> Side | None:
    sides = [called(GM, *ST_WORDS), *(one for one in cast(state) if one.meaning in state.sheets)]
    if isinstance(cursor.text, Filled):
        # A form names a character, even if that is another's nickname.
        return cursor.take(sides_by_name(state))
    seat = take_named(cursor, sides, text_follows=text_follows)
    return None if seat is None else side_at(state, seat)


def only_pc(state: FateState, cursor: Cursor, example: str, *, speaker: str = "") -> Sheet:
    """The PC whom the rest of the text names: by the character, by its player's nickname, or as 我."""
    typed, start = excerpt(cursor.rest()), cursor.position
    names = {sheet.name: sheet.seat for sheet in state.pcs}
    selves = dict.fromkeys(("我", "我自己", "自己", "本人"), speaker) if speaker else {}
    players = [called(seat, player, player=player) for seat, player in state.nicknames.items() if seat in state.sheets]
    for words in (names, selves, None):
        cursor.position = start
        cursor.match("@")
        seat = take_named(cursor, players) if words is None else cursor.take(words)
        cursor.match(r"[吧吗?]+")
        if seat and cursor.done:
            return state.sheets[seat]
    raise no_such_pc(state, typed, example)


def _no_such_henchman(side: Side, typed: str, example: str, *, several: bool = False) -> Refusal:
    henchmen = [tag(one) for one in side.henchmen]
    return Refusal(
        "vof.no_such_henchman", owner=side.name, typed=typed, several=several, henchmen=henchmen, example=example
    )


def take_henchman(side: Side, cursor: Cursor, example: str) -> Henchman:
    """By its name, its place on the sheet, or its type if it is the only one standing of that type."""
    cursor.take_word(["的"])
    typed = cursor.peek()
    fitting = []
    if arcanum := cursor.take(ARCANUM_WORDS):
        typed, fitting = ARCANA[arcanum].name, [one for one in side.henchmen if one.arcanum == arcanum]
    elif kind := cursor.take(KIND_WORDS):
        fitting = [one for one in side.standing if one.kind == kind]
    elif place := cursor.number():
        fitting = side.henchmen[place - 1 : place]
    if len(fitting) != 1:
        raise _no_such_henchman(side, typed, example, several=bool(fitting))
    return fitting[0]


def require_done(cursor: Cursor, example: str) -> None:
    if not cursor.done:
        raise Refusal("vof.leftover", typed=excerpt(cursor.rest()), example=example)


def own_sheet(state: FateState, seat: str) -> Sheet:
    if seat not in state.sheets:
        raise Refusal("vof.sheet.st_has_none" if seat == GM else "vof.sheet.missing")
    return state.sheets[seat]


def sheet_at(state: FateState, seat: str) -> Sheet:
    """For a seat in a stored meaning, which a rewind may have emptied."""
    if seat not in state.sheets:
        raise Refusal("gm.seat_is_gone")
    return state.sheets[seat]


def side_at(state: FateState, seat: str) -> Side:
    return state.st if seat == GM else sheet_at(state, seat)


def held_henchman(side: Side, arcanum: int, example: str) -> Henchman:
    henchman = side.henchman(arcanum)
    if henchman is None:
        raise _no_such_henchman(side, ARCANA[arcanum].name, example)
    return henchman


def tag(henchman: Henchman) -> Text:
    return say(
        "vof.tag",
        name=henchman.name,
        kind=KIND_NAMES[henchman.kind],
        hp=henchman.hp,
        shield=henchman.shield,
        boost=henchman.boost,
        stunned=henchman.stunned,
    )


def effect_of(effect: str, passive: bool, power: int) -> Text:
    return say(f"vof.{'passive' if passive else 'active'}.{effect}", power=power)


def describe_ability(ability: Ability) -> Text:
    return say(
        "vof.ability.line",
        name=ability.name,
        passive=ability.passive,
        effect=effect_of(ability.effect, ability.passive, ability.power),
        text=ability.text,
        pending=ability.request is not None,
        threshold=ability.threshold,
        used=bool(ability.uses) and not ability.passive,
    )
