"""Reading what people type: matching ignores width, script and case; free text stays as typed."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache
from typing import TypeVar

from opencc import OpenCC

from rules.core.text.filled import Filled
from rules.core.text.notices import Refusal

T = TypeVar("T")

SEPARATORS = " \t\r\n,:;、·・"
CLOSING = ".。!~"
MAX_TEXT = 1000
MAX_NAME = 16
# After a whole number in a pattern, so that 1.5, 1d6 and 50% are not read as 1, 1 and 50.
WHOLE = r"(?![0-9%]|[.d*/][0-9])"

_to_simplified = OpenCC("t2s")
_MOST_REMEMBERED = 20_000


def _fold_character(character: str) -> str:
    category = unicodedata.category(character)
    if category in ("Cf", "Cs") or character == "\0":
        return " "
    folded = _to_simplified.convert(unicodedata.normalize("NFKC", character)).lower()
    # One character for one, so that a position in the folded text is a position in the original.
    return folded if len(folded) == 1 else character


class _Folding(dict[int, str]):
    def __missing__(self, code: int) -> str:
        if len(self) >= _MOST_REMEMBERED:
            self.clear()
        folded = self[code] = _fold_character(chr(code))
        return folded


_folding = _Folding()


def fold(text: str) -> str:
    return text.translate(_folding)


@lru_cache(maxsize=4096)
def squash(text: str) -> str:
    """The form in which two spellings of one name are equal."""
    return "".join(character for character in fold(text) if character not in SEPARATORS)


def limited(text: str, most: int = MAX_TEXT) -> str:
    if len(text) > most:
        raise Refusal("core.too_long", length=len(text), most=most)
    return text


def excerpt(text: str) -> str:
    """Enough of a mistyped word to point at it."""
    return text if len(text) <= 20 else text[:20] + "…"


class Vocabulary(dict[str, T]):
    """Many options that never change, which `Cursor.take` then has no need to go through."""

    @cached_property
    def by_initial(self) -> dict[str, list[tuple[str, str]]]:
        return _by_initial(tuple(self))


@lru_cache(maxsize=1024)
def _by_initial(names: tuple[str, ...]) -> dict[str, list[tuple[str, str]]]:
    """Each name, with its folded spelling."""
    index: dict[str, list[tuple[str, str]]] = {}
    for name in names:
        index.setdefault(squash(name)[:1], []).append((name, fold(name)))
    return index


class Cursor:
    """Takes known words off the front of a text, with or without separators between them."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.folded = fold(text[: text.prose_at] if isinstance(text, Filled) else text)
        self.position = 0

    def _after_separators(self, position: int) -> int:
        while position < len(self.folded) and self.folded[position] in SEPARATORS:
            position += 1
        return position

    def _end_of(self, folded: str, start: int, *, loose: bool) -> int | None:
        position = start
        for character in folded:
            if character in SEPARATORS:
                position = self._after_separators(position)
                continue
            if loose:
                position = self._after_separators(position)
            if not self.folded.startswith(character, position):
                return None
            position += 1
        return None if isinstance(self.text, Filled) and position > self.text.end_of_field(start) else position

    def take(self, options: Mapping[str, T]) -> T | None:
        name = self.take_word(options)
        return None if name is None else options[name]

    def take_word(self, words: Iterable[str]) -> str | None:
        """The longest that comes next. One typed whole beats one with stray spaces in it."""
        start = self._after_separators(self.position)
        first = self.folded[start : start + 1]
        index = words.by_initial if isinstance(words, Vocabulary) else _by_initial(tuple(words))
        if not (names := first and index.get(first)):
            return None
        for loose in (False, True):
            ends = {name: end for name, folded in names if (end := self._end_of(folded, start, loose=loose))}
            if ends:
                longest = max(ends, key=ends.__getitem__)
                self.position = ends[longest]
                return longest
        return None

    def could_take(self, word: str) -> bool:
        """By its first character alone."""
        return self.folded.startswith(squash(word)[:1], self._after_separators(self.position))

    def match(self, pattern: str) -> re.Match[str] | None:
        """Takes a regular expression, matched against the folded text."""
        found = re.compile(pattern).match(self.folded, self._after_separators(self.position))
        if found:
            self.position = found.end()
        return found

    def number(self) -> int | None:
        found = self.match(r"#?([0-9]{1,9})(?![0-9])")
        return int(found[1]) if found else None

    def word(self) -> str:
        """Takes everything up to the next separator, as typed."""
        found = self.match(f"[^{SEPARATORS}]+")
        if found:
            return self.text[found.start() : found.end()]
        # A form's prose is all one word.
        if prose := self._prose:
            self.position = len(self.text)
        return prose

    def name(self) -> str:
        """Takes a word, or the whole of a form's next field."""
        if not isinstance(self.text, Filled):
            return self.word()
        start, self.position = self.position, self.text.end_of_field(self.position)
        return self.text[start : self.position].strip()

    @property
    def _prose(self) -> str:
        return self.text[max(self.position, len(self.folded)) :]

    def peek(self) -> str:
        """The next word, shortened for an error message, without taking it."""
        position = self.position
        word = self.word()
        self.position = position
        return excerpt(word)

    def rest(self) -> str:
        start = self._after_separators(self.position)
        return self.text.after(start) if isinstance(self.text, Filled) else self.text[start:].strip()

    @property
    def done(self) -> bool:
        """Nothing is left but closing punctuation."""
        return not (self.folded[self.position :].strip(SEPARATORS + CLOSING) or self._prose)


def whole(text: str, options: Mapping[str, T]) -> T | None:
    """The option that the whole text names."""
    cursor = Cursor(text)
    found = cursor.take(options)
    return found if cursor.done else None


SWITCH = {"开": True, "开启": True, "打开": True, "是": True, "on": True}
SWITCH |= {"关": False, "关闭": False, "否": False, "off": False}
CANCEL = dict.fromkeys(("取消", "收回", "撤回", "撤销", "关", "关闭", "结束", "停止", "退出", "off"), True)
