"""Reading whom a command names. A name that could be another's, or the start of a longer one, is asked about."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from rules.core.text.notices import Fact, Refusal
from rules.core.text.typed import Cursor, excerpt, squash

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)

_WORD = re.compile(r"\w")
# 1号 cannot be the start of anything else.
_NUMBERED = re.compile(r"#?[0-9]+号?(\(.*\))?")


class UnclearArgument(Refusal):
    """Like `Unsure`, for a reader that does not know which command it serves: the host spells out the readings."""

    def __init__(self, key: str, typed: str, plainly: Sequence[str], /, **facts: Fact) -> None:
        """`typed` ends the command's argument, and each of `plainly` could stand in its place."""
        super().__init__(key, **facts)
        self.typed, self.plainly = typed, plainly


@dataclass(frozen=True)
class Named(Generic[T_co]):
    meaning: T_co
    # All that may be typed for it, the usual first.
    words: Sequence[str]
    # Whose character it is, if the reader may know.
    player: str = ""


def called(meaning: T, *words: str, player: str = "") -> Named[T]:
    return Named(meaning, [word for word in dict.fromkeys(words) if squash(word)], player)


def _told_apart(cast: Iterable[Named[T]]) -> list[Named[T]]:
    """Each gets, as its last word, one that is its alone: 林秋#2 if there is no other."""
    cast = [one for one in cast if one.words]
    owners = Counter(word for one in cast for word in set(map(squash, one.words)))
    numbered, apart = Counter[str](), []
    for one in cast:
        usual = one.words[0]
        numbered[squash(usual)] += 1
        own = next((word for word in one.words[:2] if owners[squash(word)] == 1), f"{usual}#{numbered[squash(usual)]}")
        apart.append(replace(one, words=[*one.words, own]))
    return apart


def own_words(cast: Iterable[Named[T]]) -> list[tuple[str, T]]:
    """For a form to spell: the word that means each one alone."""
    return [(one.words[-1], one.meaning) for one in _told_apart(cast)]


def _take_word(cursor: Cursor, words: Sequence[str]) -> str | None:
    start = cursor.position
    if cursor.match("「") and (word := cursor.take_word(words)) and cursor.match("」"):
        return word
    cursor.position = start
    return cursor.take_word(words)


def _runs_on(cursor: Cursor, word: str) -> bool:
    joint = cursor.folded[cursor.position - 1 : cursor.position + 1]
    return bool(_WORD.match(joint[1:])) and joint[0] != "」" and not _NUMBERED.fullmatch(squash(word))


def take_named(cursor: Cursor, cast: Iterable[Named[T]], *, text_follows: bool = False) -> T | None:
    """Where free text follows, nothing else would notice that 林秋实 is not 林秋, so the name must end clearly."""
    cast, start, typed, first_word = _told_apart(cast), cursor.position, cursor.rest(), cursor.peek()
    words = [word for one in cast for word in one.words]
    if (word := _take_word(cursor, words)) is None:
        return None
    fitting = [one for one in cast if squash(word) in map(squash, one.words)]
    runs_on = text_follows and _runs_on(cursor, word)
    if len(fitting) == 1 and not runs_on:
        return fitting[0].meaning
    # By place in the cast. Of two names for one person, the shorter leaves more of the text as it was typed.
    readings = {cast.index(one): cursor.rest() for one in fitting}
    while runs_on and word:
        words, cursor.position = [other for other in words if squash(other) != squash(word)], start
        word = cursor.take_word(words)
        shorter = (place for place, one in enumerate(cast) if word and squash(word) in map(squash, one.words))
        readings |= dict.fromkeys(shorter, cursor.rest())
    raise UnclearArgument(
        "names.runs_on" if runs_on else "names.shared",
        typed,
        [_plainly(cast, cast[place].words[-1], rest) for place, rest in readings.items()],
        name=excerpt(first_word if runs_on else word or ""),
        cast=[[one.words[-1], one.words[0], one.player] for one in (cast[place] for place in readings)],
    )


def _plainly(cast: Sequence[Named[T]], word: str, rest: str) -> str:
    """In brackets if a longer name would otherwise be read."""
    spaced = f"{word} {rest}".strip()
    read = Cursor(spaced).take_word(other for one in cast for other in one.words)
    return spaced if squash(read or "") == squash(word) else f"「{word}」{rest}"
