"""A roster or a riddle list as an .xlsx sheet: the template, and reading one back."""

import io
import re
import unicodedata
from collections.abc import Iterable, Mapping
from datetime import date, time, timedelta
from pathlib import PurePosixPath
from typing import Any

import openpyxl
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from pydantic import ValidationError

from bot.packs import bounds
from bot.packs.faults import field_faults, place
from bot.packs.loading import PackError, refuse_for, starter_pack
from plugins.web.cells import MOST_ROWS, Row, read_sheets
from rules.core.model.pack import Location, Pack
from rules.core.ruleset import AnyRuleset
from rules.core.text.notices import Text, say
from rules.core.text.typed import MAX_NAME, SWITCH, alternatives, squash, whole
from rules.core.ui.workbook import Column, Tables, Workbook

_IGNORED = ("", "序号", "编号", "备注")


def template(workbook: Workbook) -> bytes:
    book = openpyxl.Workbook()
    sheet, guide = book.worksheets[0], book.create_sheet("说明")
    sheet.title, sheet.freeze_panes = workbook.title, "B2"
    sheet.append([column.heading for column in workbook.columns])
    sheet.append([column.example if column.example != "" else None for column in workbook.columns])
    for number, column in enumerate(workbook.columns, 1):
        heading, entry = sheet.cell(1, number), get_column_letter(number)
        heading.font = Font(bold=True, color="FFFFFF")
        heading.fill = PatternFill("solid", fgColor="26365F" if column.required else "7F8BB0")
        sheet.column_dimensions[entry].width = 2 * max(len(column.heading), len(str(column.example))) + 4
        if column.kind in ("text", "list"):
            # Otherwise the answer 1/2 becomes a date.
            sheet.column_dimensions[entry].number_format = sheet.cell(2, number).number_format = "@"
    guide.append(["用法", f"{workbook.help}第 2 行是例子，改掉或删掉都可以。"])
    for column in workbook.columns:
        guide.append([f"{column.heading}（{'必填' if column.required else '选填'}）", column.help])
    guide.column_dimensions["A"].width, guide.column_dimensions["B"].width = 24, 80
    for cell in guide["B"]:
        cell.alignment = Alignment(wrap_text=True, vertical="top")
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


def _find_heading(workbook: Workbook, name: str, sheets: list[list[Row]]) -> tuple[list[Row], int, dict[int, Column]]:
    """The first row, on any sheet, that has two of the headings. Title lines may stand above it."""
    by_heading = {squash(column.heading): column for column in workbook.columns}
    for rows in sheets:
        for number, row in enumerate(rows):
            headings = {index: squash(str(cell)) for index, cell in enumerate(row) if cell is not None}
            columns = {index: by_heading[text] for index, text in headings.items() if text in by_heading}
            if len(columns) < 2:
                continue
            found = list(columns.values())
            missing = [one.heading for one in workbook.columns if one.required and one not in found]
            twice = [one.heading for one in workbook.columns if found.count(one) > 1]
            unknown = [str(row[index])[:20] for index, text in headings.items() if text not in (*by_heading, *_IGNORED)]
            if missing or twice or unknown:
                raise PackError(say("web.sheet.headings", file=name, missing=missing, twice=twice, unknown=unknown))
            return rows, number, columns
    raise PackError(say("web.sheet.no_heading", file=name, title=workbook.title))


def _value(column: Column, cell: Any) -> Any:
    """What does not fit its column is passed on as it is, for the pack's own check to name."""
    if column.kind == "switch" and isinstance(cell, bool):
        return cell
    text = str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)
    text = text.replace("_x000D_", "").replace("\r\n", "\n").strip()
    if column.kind == "number":
        narrow = unicodedata.normalize("NFKC", text).replace("−", "-").removesuffix("%")
        return int(narrow) if re.fullmatch(r"[-+]?[0-9]{1,9}", narrow) else text
    if column.kind == "switch":
        return text if (switch := whole(text, SWITCH)) is None else switch
    if column.kind == "list":
        # Between digits, 、 is part of one answer.
        return [one for part in re.split(r"[;；|｜\n]|(?<!\d)、|、(?!\d)", text) for one in alternatives(part)]
    return text


def _listed(node: Any) -> Any:
    """Tables whose keys are positions become lists."""
    if not isinstance(node, dict):
        return node
    if all(isinstance(key, int) for key in node):
        return [_listed(node[index]) for index in sorted(node)]
    return {key: _listed(value) for key, value in node.items()}


def _entry(cells: dict[Column, Any]) -> Tables:
    entry: dict[Any, Any] = {}
    for column, cell in cells.items():
        node = entry
        for step in column.path[:-1]:
            node = node.setdefault(step, {})
        node[column.path[-1]] = _value(column, cell)
    listed: Tables = _listed(entry)
    return listed


def _filled_cells(row: Row, columns: dict[int, Column]) -> dict[Column, Any]:
    return {
        columns[at]: cell for at, cell in enumerate(row) if at in columns and cell is not None and str(cell).strip()
    }


def read(ruleset: AnyRuleset, workbook: Workbook, name: str, parts: Mapping[str, bytes]) -> Pack:
    """Raises PackError, naming the row and the column."""
    rows, heading, columns = _find_heading(workbook, name, read_sheets(name, parts))
    numbered = enumerate(rows[heading + 1 :], heading + 2)
    filled = {number: cells for number, row in numbered if (cells := _filled_cells(row, columns))}
    if not filled or max(filled) > MOST_ROWS:
        raise PackError(say("web.sheet.rows", file=name, most=MOST_ROWS, empty=not filled))

    def at_cell(row: int, column: str, cause: Text) -> Text:
        return say("web.sheet.fault", file=name, row=row, column=column, cause=cause)

    refuse_for(
        at_cell(number, column.heading, say("web.sheet.date" if column in cells else "web.sheet.empty"))
        for number, cells in filled.items()
        for column in columns.values()
        if isinstance(cells.get(column), date | time | timedelta) or (column.required and column not in cells)
    )
    tables = workbook.complete(starter_pack(ruleset).model_dump(mode="json"), [_entry(one) for one in filled.values()])
    tables["name"] = PurePosixPath(name).stem[:MAX_NAME]
    if fault := bounds.shape_fault(name, tables):
        raise PackError(fault)

    def located(location: Location, cause: Text) -> Text:
        section, index, path = *(*location, None, None)[:2], location[2:]
        if section != workbook.section or not isinstance(index, int) or index >= len(filled):
            return say("pack.fault", file=name, place=place(tables, location, None), cause=cause)
        near = [one for one in workbook.columns if one.path[: len(path)] == path[: len(one.path)]]
        return at_cell(list(filled)[index], near[0].heading if path and near else "", cause)

    try:
        pack: Pack = ruleset.pack_type.model_validate(tables)
    except ValidationError as error:
        problems: Iterable[tuple[Location, Text]] = field_faults(ruleset.pack_type, tables, error)
    else:
        problems = ruleset.pack_problems(pack)
    refuse_for(located(*problem) for problem in problems)
    return pack
