"""The sheets of .xlsx files, read within limits. A few kilobytes can stand for millions of cells."""

import io
import re
import warnings
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from itertools import islice
from typing import Any

import openpyxl
from openpyxl.utils.cell import coordinate_to_tuple
from openpyxl.utils.datetime import from_excel

from bot.packs.cell_formats import LOCAL_DATES, shown_date, shown_number
from bot.packs.faults import PackError
from bot.packs.files import MOST_BYTES, Sources, unpack
from bot.packs.sheets import MOST_COLUMNS, MOST_ROWS, Cell, Row, Sheet, tidy
from rules.core.long_work import give_way
from rules.core.text.notices import Text, say
from rules.core.text.typed import excerpt

MOST_SHEETS = 50
# A spreadsheet's XML is many times the size of its text.
MOST_UNPACKED = 10_000_000
# In tags and attributes. A full roster of the most rows takes two thirds of it.
MOST_MARKUP = 400_000
# openpyxl makes an object of any other element, such as a style, at about this many times the cost.
_OBJECT_COST = 12
# It also fills each row up to the most columns.
_ROW_COST = 4
_OBJECT = re.compile(rb"<(?!/|(?:\w{1,9}:)?(?:c|v|t|f|si|is|row)[ />])")
# The mode of openpyxl that tells of these two makes an object for every cell that a range covers.
_MERGE = re.compile(r"""<(?:\w{1,9}:)?mergeCell\s+ref=["']([A-Z]{1,3}\d{1,7}):([A-Z]{1,3}\d{1,7})["']""")
_HIDDEN_ROW = re.compile(r"""<(?:\w{1,9}:)?row(?=[^<>]*\shidden=["'][1t])[^<>]*\sr=["'](\d{1,7})""")


@dataclass
class _Allowance:
    """What is left for all the files of one pack together."""

    unpacked: int = MOST_UNPACKED
    markup: int = MOST_MARKUP
    characters: int = MOST_BYTES // 2

    def spend(self, markup: int = 0, characters: int = 0) -> None:
        self.markup -= markup
        self.characters -= characters
        if self.spent:
            raise OverflowError

    @property
    def spent(self) -> bool:
        return min(self.markup, self.characters) < 0


class _Metered(io.BytesIO):
    """An archive with nothing compressed, so that it sees the XML being read, however often a part is named."""

    def __init__(self, parts: Mapping[str, bytes], allowance: _Allowance) -> None:
        super().__init__()
        with zipfile.ZipFile(self, "w") as archive:
            for name, content in parts.items():
                archive.writestr(name, content)
        self._allowance = allowance

    def read(self, size: int | None = -1, /) -> bytes:
        data = super().read(size)
        self._allowance.spend(data.count(b"<") - data.count(b"</") + data.count(b"=") + len(data) // 50)
        self._allowance.spend(_OBJECT_COST * len(_OBJECT.findall(data)))
        return data


def read_books(sources: Sources) -> tuple[dict[str, list[Sheet]], list[Text]]:
    """Each file's visible sheets, and what was left out. Raises PackError."""
    allowance, books, remarks = _Allowance(), {}, list[Text]()
    for name, content in sources.items():
        parts = unpack(name, content, allowance.unpacked)
        allowance.unpacked -= sum(map(len, parts.values()))
        try:
            with warnings.catch_warnings(action="ignore"):
                books[name] = _read_book(name, parts, allowance, remarks)
        except Exception:
            # openpyxl raises whatever its parsers do, and wraps what it is given.
            raise PackError(say("sheet.too_much" if allowance.spent else "file.unreadable", file=name)) from None
    return books, remarks


def _read_book(name: str, parts: Mapping[str, bytes], allowance: _Allowance, remarks: list[Text]) -> list[Sheet]:
    book = openpyxl.load_workbook(_Metered(parts, allowance), read_only=True, data_only=True, keep_links=False)
    pages: list[Any] = [page for page in book.worksheets if page.sheet_state == "visible"]
    if hidden := [excerpt(page.title) for page in book.worksheets if page.sheet_state != "visible"]:
        remarks.append(Sheet(name).at(say("sheet.hidden_sheets", sheets=hidden[:MOST_SHEETS])))
    if len(pages) > MOST_SHEETS:
        remarks.append(Sheet(name).at(say("sheet.too_many_sheets", most=MOST_SHEETS)))
    sheets = []
    for page in pages[:MOST_SHEETS]:
        sheet = Sheet(name, excerpt(page.title) if len(pages) > 1 else "", _rows(page, book.epoch, allowance))
        markup = parts[page._worksheet_path].decode(errors="replace")
        _merge(sheet.rows, markup, allowance)
        if unseen := sorted(sheet.rows.keys() & map(int, _HIDDEN_ROW.findall(markup))):
            remarks.append(sheet.at(say("sheet.hidden_rows", rows=unseen[:10], count=len(unseen))))
        if any([row.pop(MOST_COLUMNS + 1, None) for row in sheet.rows.values()]):  # noqa: C419 - every row loses it
            remarks.append(sheet.at(say("sheet.too_wide", most=MOST_COLUMNS)))
        seen = sorted(sheet.rows.keys() - set(unseen))
        sheet.rows = {number: dict(sorted(sheet.rows[number].items())) for number in seen if sheet.rows[number]}
        sheets.append(sheet)
    return sheets


def _rows(page: Any, epoch: datetime, allowance: _Allowance) -> dict[int, Row]:
    # Some programs state a sheet's size wrongly.
    page.reset_dimensions()
    rows, previous = {}, None
    for number, cells in enumerate(islice(page.iter_rows(max_col=MOST_COLUMNS + 1), 10 * MOST_ROWS), 1):
        # The rows that a file skips are one and the same.
        if cells is previous:
            continue
        give_way()
        previous = cells
        shown = {at: _shown(cell, epoch) for at, cell in enumerate(cells, 1) if cell.value is not None}
        # Every cell may name the same long text.
        allowance.spend(_ROW_COST, sum(len(cell.text) for cell in shown.values()))
        if row := {at: cell for at, cell in shown.items() if cell.text}:
            rows[number] = row
    return rows


def _shown(cell: Any, epoch: datetime) -> Cell:
    value = cell.value
    if isinstance(value, str | bool):
        return Cell(tidy(value) if isinstance(value, str) else str(value).upper())
    local = LOCAL_DATES.get(cell.style_array.numFmtId)
    if local and isinstance(value, int | float) and 0 <= value < 2_000_000:
        value = from_excel(value, epoch)
    if isinstance(value, date | time):
        text = shown_date(value, local or cell.number_format)
        return Cell(text, "date") if text else Cell(str(value), "unshown")
    text = None if local or isinstance(value, timedelta) else shown_number(value, cell.number_format)
    return Cell(text) if text else Cell(str(value), "unshown")


def _merge(rows: dict[int, Row], markup: str, allowance: _Allowance) -> None:
    """A merged cell belongs to its first column, and to each row that has something of its own."""
    for start, end in _MERGE.findall(markup):
        (top, left), (bottom, right) = coordinate_to_tuple(start), coordinate_to_tuple(end)
        if (first := rows.get(top, {}).get(left)) is None:
            continue
        covered = range(top, min(bottom, 10 * MOST_ROWS) + 1)
        allowance.spend(len(covered))
        for number in rows.keys() & covered:
            # Some programs keep what the covered cells held before.
            rows[number] = {at: cell for at, cell in rows[number].items() if not left <= at <= right}
            rows[number][left] = first._replace(width=right - left + 1, continued=number > top)
            allowance.spend(len(rows[number]) // 10, len(first.text) * (number > top))
