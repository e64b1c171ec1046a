"""Comparing what a PC typed with a riddle's registered answers."""

import re
import unicodedata
from collections.abc import Iterable

from opencc import OpenCC

from rules.core.text.typed import fold

LONGEST_ANSWER = 100

_SAME_SIGN = str.maketrans("−–—‐➖➕×✖➗÷⁄", "-----+**///", "\ufe0f")
# A term is a number, a bracket, or a letter that stands alone. So x-1 has a minus, and AK-47 only a hyphen.
_AFTER_TERM = r"(?<=[\d)a-zα-ω])(?<![a-z]{2})"
_BEFORE_TERM = r"(?=[\d(√-]|[a-zα-ω](?![a-z]))"
_MEANINGFUL = re.compile(
    rf"""(?<![a-z]{{2}})(?<!-)-(?!-){_BEFORE_TERM}  # -3, x-1
    | {_AFTER_TERM}[*/]{_BEFORE_TERM}               # 2*4, a/b
    | (?<=\d)[:,](?=\d) | (?<![.a-z])\.(?=\d)       # 7:30, 1、2, 1.5
    | (?<=\d)[%‰!] | !(?==) | (?<=[a-z])\#          # 50%, 5!, x!=3, C#
    """,
    re.VERBOSE,
)
# Round a sum, brackets decide what it comes to.
_GROUPING = re.compile(r"(?<=[\da-z)*/+^√-])\([^()]*[*/+-][^()]*\)|\([^()]*[*/+-][^()]*\)(?=[\da-z(*/+^-])")
_BETWEEN_DIGITS = re.compile(r"(?<=\d)(?:[\s,、;~_·。|&\\]|\.\s|\.\.+|--+)+(?=\d)")
_THOUSANDS = re.compile(r"(?<![\d,.])\d{1,3}(,\d{3})+(?![\d,])")
# Not the > of x>3, which compares.
_LIST_ARROW = re.compile(r"→|->|(?<=\d) ?>(?!=)|(?<=.)>(?! ?[\d=-])")
_DENIALS = "❌❎✗✘☒🚫⛔🙅👎"
_QUOTES = "「」『』“”‘’\"'《》【】"

# Between them, these give one spelling to a Traditional character that has several, such as 裡 and 裏.
_TAIWAN, _HONG_KONG = OpenCC("tw2t"), OpenCC("hk2t")


def wordings(text: str) -> list[str]:
    """The answers in one text, wherever it was written: a line break parts them, and a slash that is no fraction's."""
    parts = re.split(r"\n|(?<![\d)）π])[/／]|[/／](?!\d)", text)
    return [one.strip() for one in parts if one.strip()]


def listlike(answers: Iterable[str]) -> list[str]:
    """A list may be the answer, as in putting things in order, so these are only pointed out."""
    return [answer for answer in answers if re.search("[,，、;；/／|｜]", answer)]


def _folded(text: str) -> str:
    return " ".join(fold(unicodedata.normalize("NFKC", text)).translate(_SAME_SIGN).split())


def wordless(text: str) -> bool:
    return not any(map(str.isalnum, text))


def _without_marks(text: str, kept: Iterable[int] = ()) -> str:
    spared = set(kept)
    return "".join(
        character
        for index, character in enumerate(text)
        if index in spared or (unicodedata.category(character)[0] not in "PZC" and character not in "~\ufe0f")
    )


def only_marks(text: str) -> bool:
    return not _without_marks(_folded(text))


def plain(text: str) -> str:
    """Without regard to script, width, case, spaces, or punctuation that means nothing. Without words, it all does."""
    folded = _folded(text)
    if wordless(folded):
        return folded.replace(" ", "")
    folded = _BETWEEN_DIGITS.sub(",", folded)
    # Spaces go now, except between two letters, where they tell a word from a formula.
    folded = re.sub(r"(?<![a-z]) | (?![a-z])", "", folded)
    kept = [found.start() for found in _MEANINGFUL.finditer(folded)]
    kept += [index for found in _GROUPING.finditer(folded) for index in (found.start(), found.end() - 1)]
    return _without_marks(folded, kept)


def readings(typed: str) -> set[str]:
    """As typed, and without its decoration: the brackets of `.答 <答案>`, a list's arrows, emoji, a last `!`."""
    folded = _folded(typed)
    bare = "".join(" " if unicodedata.category(one) == "So" and one not in _DENIALS else one for one in folded)
    bare = _LIST_ARROW.sub(" ", re.sub(r"^<(.*)>\W*$", r"\1", bare))
    readings = {folded, bare, _THOUSANDS.sub(lambda found: found[0].replace(",", ""), bare)}
    return {plain(one) for reading in readings for one in (reading, re.sub(r"!+(?=\W*$)", "", reading))}


def _is_the_symbols(typed: str, answer: str, polite: bool) -> bool:
    """For an answer with no words. Beside arrows or emoji, a sentence's punctuation is still only that."""
    idle = set(_QUOTES if only_marks(answer) else _QUOTES + ",、。!?~") - set(answer)
    given = "".join(one for one in _folded(typed) if one != " " and one not in idle)
    if polite:
        given = re.sub("^(?:答案|谜底|我猜|我觉得|应该|是不)?是?|[吗吧]$", "", given)
    return given in (answer, f"<{answer}>")


def is_another_character(typed: str, answer: str) -> bool:
    """髮 and 發 are both written 发, which passes for either. Neither passes for the other."""

    def traditional(text: str) -> set[str]:
        found = (one for one in unicodedata.normalize("NFKC", text) if one > "\u2e80" and fold(one) != one)
        return {_HONG_KONG.convert(_TAIWAN.convert(one)) for one in found}

    given, registered = traditional(typed), traditional(answer)
    return not set(map(fold, given - registered)).isdisjoint(map(fold, registered - given))


def is_same(typed: str, answer: str, *, polite: bool = False) -> bool:
    """With `polite`, an answer that has no words may come with a few."""
    if wordless(wanted := plain(answer)):
        return _is_the_symbols(typed, wanted, polite)
    return wanted in readings(typed) and not is_another_character(typed, answer)


def only_words(text: str) -> str:
    """Blind to signs, so that a reply that differs only in one is near, and the ST hears of it."""
    return _without_marks(_folded(text)) or plain(text)
