"""Telling a card from other text, and where one ends and the next begins."""

import re
from collections.abc import Sequence
from itertools import pairwise

from rules.core.text.typed import fold, squash
from rules.grail.content.ranks import RANK
from rules.grail.setup.card_lines import SENTENCE
from rules.grail.setup.card_words import CLASS, PARAMETER, SECTIONS, SIX_RANKS

_CLASS_LABEL = re.compile(rf"(?:职阶|职介|(?<![a-z])class(?! skill))(?:\W{{1,4}}|是|(?=[a-z]|{CLASS}))(?!技能|能力|\W)")
# Beside a name, or before the parameters. With a rank of its own, it is a skill such as 复仇者.
_BARE_CLASS = re.compile(
    rf"^\W*(?:[^,。]{{0,24}}?\W)?(?:{CLASS})(?!\W*{RANK}(?:\W|$))"
    rf"(?:\W[^,。]{{0,24}}|\W.{{0,40}}?(?:{PARAMETER})\W*{RANK}.*)?$"
)
_NAME_LABEL = re.compile(r"(?:^|\W)(?:(?:从者)?真名|姓名|从者名|true name|^name)(?:[】\]:|\t是]|\s(?![^,。]*[,。])|$)")
_HAS_RANK = re.compile(rf"(?<![a-z]){RANK}")
_RANKED = re.compile(rf"(?P<word>{PARAMETER})\W{{0,8}}{RANK}")
_GLANCED, _HEAD_OF_A_CARD, _LONGEST_TITLE = 1000, 16, 24


def _gives(line: str) -> set[str]:
    """Which of a name and a class it has. Whatever stands beside a class with no label is a name."""
    labelled = {what for what, pattern in (("class", _CLASS_LABEL), ("name", _NAME_LABEL)) if pattern.search(line)}
    if "class" in labelled or not _BARE_CLASS.search(line):
        return labelled
    return labelled | {"class", *["name"] * any(map(str.isalnum, re.sub(CLASS, "", line)))}


def _may_be_a_name(line: str) -> bool:
    return len(line) <= _LONGEST_TITLE and not (SENTENCE.search(line) or _HAS_RANK.search(line) or ":" in line)


def _start(folded: Sequence[str], index: int, earliest: int, *, named: bool) -> int:
    """Of the card whose name or class is on this line: with the rest of its paragraph, or with a name above it."""
    start = index
    while start > earliest and folded[start - 1] and not _HAS_RANK.search(folded[start - 1]):
        start -= 1
    if start < index and not folded[start - 1] and SECTIONS.get(squash(folded[start])) != "story":
        return start
    above = next((at for at in range(index - 1, earliest, -1) if folded[at]), index)
    return above if not named and _may_be_a_name(folded[above]) else index


def cards_in(lines: Sequence[str]) -> list[list[str]]:
    """A card ends where a name or a class is given again."""
    folded = [fold(line[:_GLANCED]) for line in lines]
    starts, seen, ranked = [0], set[str](), False
    for index, line in enumerate(folded):
        gives, labelled = _gives(line), _CLASS_LABEL.search(line) or _NAME_LABEL.search(line)
        # A description may name a class, and a card's title may be repeated under labels.
        if gives & seen and (
            ranked or (labelled and len(seen) > 1 and any(map(_CLASS_LABEL.search, folded[starts[-1] : index])))
        ):
            ahead = " ".join(folded[index : index + _HEAD_OF_A_CARD])
            if labelled or _RANKED.search(ahead) or SIX_RANKS.search(ahead):
                starts.append(
                    _start(folded, index, starts[-1], named="name" in gives or bool(_NAME_LABEL.search(ahead)))
                )
                seen, ranked = set(), False
        if "class" in gives and not seen and any(map(_may_be_a_name, filter(None, folded[starts[-1] : index]))):
            gives.add("name")
        seen |= gives
        ranked |= bool(_HAS_RANK.search(line))
    cards = (list(filter(None, lines[start:end])) for start, end in pairwise([*starts, len(lines)]))
    return list(filter(None, cards))


def looks_like_a_card(text: str) -> bool:
    """It ranks three parameters, or labels both a name and a class, and asks nothing."""
    folded = fold(text[:_GLANCED])
    ranked = {found["word"] for found in _RANKED.finditer(folded)}
    labelled = re.search(r"真名\W", folded) and re.search(r"职[阶介]\W", folded)
    asks = "\n" not in folded and folded.endswith(("?", "吗", "呢"))
    return bool(len(ranked) >= 3 or labelled) and not asks and not folded.startswith("gm")
