"""Comparing what a PC typed with a riddle's registered answers."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import SequenceMatcher

from opencc import OpenCC

from rules.core.text.typed import fold

LONGEST_ANSWER = 100
NEAR = 0.7

_LEADS = ("", "是", "答案", "答案是", "谜底是", "我猜", "我猜是", "我觉得", "我觉得是", "应该是", "是不是")
_TAILS = ("", "吗", "吧")
# Words in their own right: 是非 is not 非, and 酒吧 is not 酒.
_NOT_POLITE = re.compile("是[非否日]|[酒网贴书水]吧")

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

_PART_OF_A_NUMBER = re.compile(r"(?<=\d)[./:](?=\d)|^-(?=\d)")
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


def _wordless(text: str) -> bool:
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
    if _wordless(folded):
        return folded.replace(" ", "")
    folded = _BETWEEN_DIGITS.sub(",", folded)
    # Spaces go now, except between two letters, where they tell a word from a formula.
    folded = re.sub(r"(?<![a-z]) | (?![a-z])", "", folded)
    kept = [found.start() for found in _MEANINGFUL.finditer(folded)]
    kept += [index for found in _GROUPING.finditer(folded) for index in (found.start(), found.end() - 1)]
    return _without_marks(folded, kept)


def _readings(typed: str) -> set[str]:
    """As typed, and without its decoration: the brackets of `.答 <答案>`, a list's arrows, emoji, a last `!`."""
    folded = _folded(typed)
    bare = "".join(" " if unicodedata.category(one) == "So" and one not in _DENIALS else one for one in folded)
    bare = _LIST_ARROW.sub(" ", re.sub(r"^<(.*)>\W*$", r"\1", bare))
    readings = {folded, bare, _THOUSANDS.sub(lambda found: found[0].replace(",", ""), bare)}
    return {plain(one) for reading in readings for one in (reading, re.sub(r"!+(?=\W*$)", "", reading))}


def _is_the_symbols(typed: str, answer: str) -> bool:
    """For an answer with no words. Beside arrows or emoji, a sentence's punctuation is still only that."""
    idle = set(_QUOTES if only_marks(answer) else _QUOTES + ",、。!?~") - set(answer)
    given = "".join(one for one in _folded(typed) if one != " " and one not in idle)
    return any(given in _said_as(one) for one in (answer, f"<{answer}>"))


def _said_as(answer: str) -> set[str]:
    return {lead + answer + tail for lead in _LEADS for tail in _TAILS}


def _is_another_character(typed: str, answer: str) -> bool:
    """髮 and 發 are both written 发, which passes for either. Neither passes for the other."""

    def traditional(text: str) -> set[str]:
        found = (one for one in unicodedata.normalize("NFKC", text) if one > "\u2e80" and fold(one) != one)
        return {_HONG_KONG.convert(_TAIWAN.convert(one)) for one in found}

    given, registered = traditional(typed), traditional(answer)
    return not set(map(fold, given - registered)).isdisjoint(map(fold, registered - given))


def matches(typed: str, answers: Iterable[str]) -> bool:
    given = _readings(typed)
    polite = not any(map(_NOT_POLITE.fullmatch, given))

    def fits(answer: str) -> bool:
        if _wordless(wanted := plain(answer)):
            return _is_the_symbols(typed, wanted)
        spelt = not given.isdisjoint(_said_as(wanted) if polite else [wanted])
        return spelt and not _is_another_character(typed, answer)

    return any(map(fits, answers))


def _rough(text: str) -> str:
    """Blind to most signs, so that a reply that differs only in one is near, and the ST hears of it."""
    folded = fold(unicodedata.normalize("NFKC", text)).strip()
    return _without_marks(folded, (found.start() for found in _PART_OF_A_NUMBER.finditer(folded))) or plain(text)


def is_near(typed: str, answers: Iterable[str]) -> bool:
    given = _rough(typed)
    for answer in map(_rough, answers):
        shorter, longer = sorted((given, answer), key=len)
        if shorter in longer and 2 * len(shorter) >= len(longer):
            return True
        if SequenceMatcher(None, given, answer).ratio() >= NEAR:
            return True
    return False
