"""The cells of an .xlsx file, read within limits. A few kilobytes can stand for millions of them."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

import openpyxl

from bot.packs.loading import MOST_BYTES, PackError
from rules.core.text.notices import say

MOST_ROWS = 1000
MOST_COLUMNS = 60
MOST_SHEETS = 10
# In tags and attributes. A full roster of the most rows takes two thirds of it.
MOST_MARKUP = 400_000
# openpyxl makes an object of any other element, such as a style, at about this many times the cost.
_OBJECT_COST = 12
_OBJECT = re.compile(rb"<(?!/|(?:\w{1,9}:)?(?:c|v|t|f|si|is|row)[ />])")

Row = Sequence[Any]


class _Metered(io.BytesIO):
    """An archive with nothing compressed, so that it sees the XML being read, however often a part is named."""

    def __init__(self, parts: Mapping[str, bytes]) -> None:
        super().__init__()
        with zipfile.ZipFile(self, "w") as archive:
            for name, content in parts.items():
                archive.writestr(name, content)
        self.left = MOST_MARKUP

    def read(self, size: int | None = -1, /) -> bytes:
        data = super().read(size)
        self.left -= data.count(b"<") - data.count(b"</") + data.count(b"=") + len(data) // 50
        if self.left >= 0:
            self.left -= _OBJECT_COST * len(_OBJECT.findall(data))
        if self.left < 0:
            raise OverflowError
        return data


def _value(cell: Any) -> Any:
    # 120% is stored as 1.2.
    return round(cell.value * 100, 6) if type(cell.value) in (int, float) and "%" in cell.number_format else cell.value


def _rows(sheet: Any) -> Iterator[Row]:
    # Some programs state a sheet's size wrongly.
    sheet.reset_dimensions()
    previous, row = None, list[Any]()
    for cells in islice(sheet.iter_rows(max_col=MOST_COLUMNS), 10 * MOST_ROWS):
        # The rows that a file skips are one and the same.
        if cells is not previous:
            previous, row = cells, [_value(cell) for cell in cells]
            while row and row[-1] is None:
                row.pop()
        yield row


def read_sheets(name: str, parts: Mapping[str, bytes]) -> list[list[Row]]:
    """`parts` are the archive's members. Raises PackError."""
    too_much, source = PackError(say("web.sheet.too_much", file=name)), None
    try:
        with warnings.catch_warnings(action="ignore"):
            source = _Metered(parts)
            book = openpyxl.load_workbook(source, read_only=True, data_only=True, keep_links=False)
            sheets = [list(_rows(sheet)) for sheet in book.worksheets[:MOST_SHEETS]]
    except Exception:
        # openpyxl raises whatever its parsers do, and wraps what it is given.
        spent = source is not None and source.left < 0
        raise (too_much if spent else PackError(say("web.upload.unreadable", file=name))) from None
    # Every cell may name the same long text.
    if sum(len(cell) for rows in sheets for row in rows for cell in row if isinstance(cell, str)) > MOST_BYTES // 2:
        raise too_much
    return sheets
