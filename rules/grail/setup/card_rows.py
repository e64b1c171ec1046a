"""A row of a spreadsheet, read as the card whose labels are its headings."""

from collections.abc import Sequence

from rules.core.model.layers import Tables
from rules.core.text.typed import fold, squash
from rules.grail.content.ranks import Ranks
from rules.grail.setup import card_words as words
from rules.grail.setup.card_lines import plain_lines
from rules.grail.setup.card_text import read_card

_BLANKS = ("无", "-", "--", "—", "——", "/", "\\")


def _meaning(heading: str) -> str | None:
    label = fold("".join(plain_lines(f"【{heading}】")))
    if squash(heading) in words.PARAMETER_WORDS or squash(heading) in words.NUMBER_WORDS:
        return "parameters"
    found = words.LABEL.fullmatch(label)
    return words.SECTIONS[squash(found["boxed"])] if found else None


def is_label(heading: str) -> bool:
    return _meaning(heading) is not None


def read_row(cells: Sequence[tuple[str, str, str]], table: Ranks) -> tuple[Tables, list[str]]:
    """Each cell is its heading, the label that it stands for, and its text. With the headings that were not used."""
    lines, prose, unused = list[str](), Tables(), []
    # The name comes first, so that a fault can say whose it is.
    for heading, label, text in sorted(cells, key=lambda cell: _meaning(cell[1]) != "name"):
        if (meaning := _meaning(label)) in (None, "unused"):
            unused.append(heading)
        elif meaning in ("story", "appearance"):
            prose |= {meaning: text} if text not in _BLANKS else {}
        elif text not in _BLANKS:
            lines += plain_lines(f"【{label}】{text}")
    card = read_card(lines, table, strict=True)
    return card.entry | prose, unused
