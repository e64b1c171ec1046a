"""A row of a spreadsheet, read as the card whose labels are its headings."""

from collections.abc import Sequence

from rules.core.model.layers import Tables
from rules.core.text.cells import BLANKS
from rules.core.text.typed import fold, squash
from rules.grail.content.ranks import Ranks, plain_rank
from rules.grail.setup import card_words as words
from rules.grail.setup.card_lines import plain_lines
from rules.grail.setup.card_text import read_card

# Its heading, the label that this stands for, and its text.
Cell = tuple[str, str, str]

_PARTS = ("name", "servant_class", "parameters", "skills", "phantasm")
_OWNERS = {"技能": "skills", "宝具": "phantasm"}


def _meaning(heading: str) -> str | None:
    label = fold("".join(plain_lines(f"【{heading}】")))
    if found := words.LABEL.fullmatch(label):
        return words.SECTIONS[squash(found["boxed"])]
    return "parameters" if squash(heading) in (*words.PARAMETER_WORDS, *words.NUMBER_WORDS) else None


def is_label(heading: str) -> bool:
    return _meaning(heading) is not None


def _in_order(cells: Sequence[Cell]) -> list[Cell]:
    """As on a card: 宝具等级 follows 宝具名, and a bare 等级 the column before it."""
    keys: list[tuple[int, str, bool]] = []
    for _, label, text in cells:
        meaning = "parameters" if squash(label) == "宝具" and plain_rank(text) else _meaning(label) or ""
        part = meaning if meaning in _PARTS else next((one for word, one in _OWNERS.items() if word in label), None)
        number = "".join(filter(str.isdigit, fold(label))).zfill(2)
        keys.append((_PARTS.index(part), number, part != meaning) if part else keys[-1] if keys else (0, "", False))
    return [cell for _, cell in sorted(zip(keys, cells, strict=True), key=lambda pair: pair[0])]


def read_row(cells: Sequence[Cell], table: Ranks) -> tuple[Tables, list[str]]:
    """With the headings that were not used."""
    lines, prose, unused = list[str](), Tables(), []
    for heading, label, text in _in_order(cells):
        if (meaning := _meaning(label)) in (None, "unused"):
            unused.append(heading)
        elif meaning in ("story", "appearance"):
            prose |= {meaning: text} if text not in BLANKS else {}
        elif text not in BLANKS:
            lines += filter(None, plain_lines(f"【{label}】{text}"))
    card = read_card(lines, table, strict=True)
    return card.entry | prose, unused
