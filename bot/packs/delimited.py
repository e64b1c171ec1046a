"""A .csv, .tsv or .txt file as a sheet."""

import csv
import io
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import islice

from bot.packs.faults import PackError
from bot.packs.files import suffix
from bot.packs.headings import ROWS_SEARCHED, find_heading
from bot.packs.sheets import MOST_COLUMNS, MOST_ROWS, Cell, Row, Sheet, tidy
from rules.core.text.notices import say
from rules.core.ui.workbook import Workbook

_SEPARATORS = ",\t;|，；｜"


def read_delimited(file: str, text: str, workbooks: Collection[Workbook]) -> Sheet:
    """Its separator is the one that gives it the most headings. Raises PackError."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    known = {separator: _headings_by(separator, text, workbooks) for separator in _SEPARATORS}
    separator = max(known, key=known.__getitem__)
    if not known[separator]:
        if suffix(file) == ".txt":
            return Sheet(file, prose=text.rstrip())
        separator = max(",\t;", key=text.count)
    sheet, number = Sheet(file, separator=separator), 0
    try:
        for number, row in _rows(text, separator, strict=True):
            if row and (number > MOST_ROWS or max(row) > MOST_COLUMNS):
                limit = say("sheet.too_long", most=MOST_ROWS) if number > MOST_ROWS else say("sheet.stray_cell")
                raise PackError(sheet.at(limit, number))
            sheet.rows |= {number: row} if row else {}
    except csv.Error:
        raise PackError(sheet.at(say("sheet.bad_quotes"), number + 1)) from None
    return sheet


def _headings_by(separator: str, text: str, workbooks: Collection[Workbook]) -> int:
    rows: dict[int, Row] = {}
    with suppress(csv.Error):
        for number, row in islice(_rows(text, separator, strict=False), ROWS_SEARCHED):
            rows |= {number: row} if row and max(row) <= MOST_COLUMNS else {}
    found = (find_heading(workbook, rows) for workbook in workbooks)
    return max((len(heading.columns) for heading in found if heading), default=0)


def _rows(text: str, separator: str, *, strict: bool) -> Iterator[tuple[int, Row]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict)
    for number, texts in enumerate(reader, 1):
        # One cell past the last column is enough to tell that a row is too wide.
        filled = ((at, Cell(tidied)) for at, one in enumerate(texts, 1) if one and (tidied := tidy(one)))
        yield number, dict(islice(filled, MOST_COLUMNS + 1))
