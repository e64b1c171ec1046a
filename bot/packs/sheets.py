"""A sheet as it looks, whatever file it came from."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rules.core.text.notices import Text, say

MOST_ROWS = 1000
MOST_COLUMNS = 120
# In all of a pack's delimited files. An .xlsx file is measured by its markup.
MOST_CELLS = 60_000


class Cell(NamedTuple):
    text: str
    # "unshown": a number or a date in a format that is not rendered here.
    kind: Literal["plain", "date", "unshown"] = "plain"
    # How many columns it is merged across.
    width: int = 1
    # It is a lower part of a merged cell.
    continued: bool = False


# The cells that hold something, by column from 1.
Row = dict[int, Cell]


@dataclass
class Sheet:
    file: str
    # Empty if it is the file's only one.
    title: str = ""
    # Those that hold something, by their number.
    rows: dict[int, Row] = field(default_factory=dict)
    # Its cells were told apart by this, so a stray one shifts the rest of its row.
    separator: str = ""
    # Of a .txt file that is no table.
    prose: str = ""

    @property
    def text(self) -> str:
        lines = ([cell.text for cell in row.values() if not cell.continued] for row in self.rows.values())
        return self.prose or "\n".join("\t".join(line) for line in lines if line)

    def at(self, cause: Text, row: int | None = None, column: str = "") -> Text:
        return say("sheet.at", file=self.file, sheet=self.title, row=row, column=column, cause=cause)


def tidy(text: str) -> str:
    return text.replace("_x000D_", "").replace("\r\n", "\n").strip().strip("\u200b\ufeff")
