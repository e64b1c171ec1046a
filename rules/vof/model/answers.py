"""Comparing what a PC typed with a riddle's registered answers."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import SequenceMatcher

from rules.core.text.typed import fold

LONGEST_ANSWER = 100
NEAR = 0.7

# 1.5 is not 15, and -3 is not 3.
_PART_OF_A_NUMBER = re.compile(r"(?<=\d)[./:](?=\d)|^-(?=\d)")
_LEADS = ("", "是", "答案", "答案是", "谜底是", "我猜", "我猜是", "我觉得", "我觉得是", "应该是", "是不是")
_TAILS = ("", "吗", "吧")
# Words in their own right: 是非 is not 非, and 酒吧 is not 酒.
_NOT_POLITE = re.compile("是[非否日]|[酒网贴书水]吧")


def plain(text: str) -> str:
    """Without regard to script, width, case, spaces or punctuation."""
    folded = fold(unicodedata.normalize("NFKC", text)).strip()
    kept = {found.start() for found in _PART_OF_A_NUMBER.finditer(folded)}
    return "".join(
        character
        for index, character in enumerate(folded)
        if index in kept or (unicodedata.category(character)[0] not in "PZC" and character not in "~\ufe0f")
    )


def _undecorated(text: str) -> str:
    """Without the brackets of `.答 <答案>`, arrows between the items of a list, and emoji."""
    return "".join(one for one in text.removeprefix("<") if one not in ">→" and unicodedata.category(one) != "So")


def matches(typed: str, answers: Iterable[str]) -> bool:
    given, registered = {plain(typed), _undecorated(plain(typed))}, set(map(plain, answers))
    if not any(map(_NOT_POLITE.fullmatch, given)):
        registered = {lead + answer + tail for answer in registered for lead in _LEADS for tail in _TAILS}
    return not given.isdisjoint(registered)


def is_near(typed: str, answers: Iterable[str]) -> bool:
    given = plain(typed)
    for answer in map(plain, answers):
        shorter, longer = sorted((given, answer), key=len)
        if shorter in longer and 2 * len(shorter) >= len(longer):
            return True
        if SequenceMatcher(None, given, answer).ratio() >= NEAR:
            return True
    return False
