"""The entries that sheets hold for one game: a row under a heading, or a card."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from bot.packs.document import Locate
from bot.packs.faults import FAULTS_COUNTED, place
from bot.packs.headings import Heading, find_heading, heading_at
from bot.packs.sheets import MOST_ROWS, Cell, Row, Sheet
from rules.core.long_work import give_way
from rules.core.model.layers import Tables
from rules.core.model.pack import Location
from rules.core.text.cells import BLANKS, column_letters
from rules.core.text.notices import Refusal, Text, say
from rules.core.text.typed import SWITCH, excerpt, squash
from rules.core.ui.workbook import Column, Workbook

# The template's page of instructions, and its first cell.
GUIDE_TITLE, GUIDE_OPENING = "说明", "用法"
_MOST_NAMED = 10
_OWN_NOTES = ("序号", "编号", "题号", "备注")
_TICKS = dict.fromkeys(("√", "✓", "✔", "☑", "✅", "有", "对", "y", "yes", "true", "1"), True)
_CROSSES = dict.fromkeys(("×", "✗", "✘", "☐", "□", "❌", "x", "不", "不是", "n", "no", "false", "0"), False)
_ERROR = re.compile(r"#(N/A|NAME\?|(DIV/0|NULL|NUM|REF|VALUE|SPILL|CALC)!)")


@dataclass
class Found:
    entries: list[tuple[Tables, Locate]] = field(default_factory=list)
    faults: list[Text] = field(default_factory=list)
    remarks: list[Text] = field(default_factory=list)
    # Some sheet has this game's headings.
    headed: bool = False


def find_entries(workbook: Workbook, sheets: Iterable[Sheet]) -> Found:
    found = Found()
    for sheet in sheets:
        if heading := find_heading(workbook, sheet.rows):
            found.headed = True
            _Table(workbook, sheet, heading, found).read()
        elif (text := sheet.text) and not (sheet.title == GUIDE_TITLE and text.startswith(f"{GUIDE_OPENING}\t")):
            _read_text(workbook, sheet, text, found)
    return found


def _read_text(workbook: Workbook, sheet: Sheet, text: str, found: Found) -> None:
    def locate(index: int, entry: Tables, path: Location, cause: Text) -> Text:
        steps = place({"": [entry]}, ("", 0, *path), index)
        return sheet.at(say("sheet.in_entry", place=[step.strip() for step in steps], cause=cause))

    try:
        entries, remarks = workbook.from_text(text) if workbook.from_text else ([], [])
    except Refusal as refusal:
        found.faults.append(sheet.at(refusal.text))
        return
    found.entries += [(entry, partial(locate, index, entry)) for index, entry in enumerate(entries)]
    found.remarks += map(sheet.at, remarks if entries else [*remarks, say("sheet.unused", title=workbook.title)])


@dataclass
class _Table:
    """One sheet that has a heading row."""

    workbook: Workbook
    sheet: Sheet
    heading: Heading
    found: Found
    unused_columns: dict[str, None] = field(default_factory=dict)
    unused_rows: list[int] = field(default_factory=list)

    def read(self) -> None:
        rows, first = self.sheet.rows, self.heading
        self.unused_rows = [number for number in rows if number < first.rows[0]]
        # A title or a row of groups may be repeated along with the heading.
        above = [rows[number] for number in rows if number < first.rows[-1]]
        for number, row in rows.items():
            give_way()
            if number <= self.heading.rows[-1] or row in above or all(cell.continued for cell in row.values()):
                continue
            again = heading_at(self.workbook, rows, number)
            if again and len(again.missing) <= len(first.missing):
                self.heading = again
            elif len(self.found.faults) > FAULTS_COUNTED or not self._read_row(number, row):
                break
        if names := list(self.unused_columns):
            self._remark(say("sheet.unused_columns", columns=names[:_MOST_NAMED], count=len(names)))
        if self.unused_rows:
            self._remark(say("sheet.unused_rows", rows=self.unused_rows[:_MOST_NAMED], count=len(self.unused_rows)))

    def _remark(self, cause: Text, row: int | None = None, column: str = "") -> None:
        self.found.remarks.append(self.sheet.at(cause, row, excerpt(column)))

    def _fault(self, cause: Text, row: int | None = None, column: str = "") -> None:
        self.found.faults.append(self.sheet.at(cause, row, excerpt(column)))

    def _read_row(self, number: int, row: Row) -> bool:
        """False if the rest of the sheet would only repeat a fault."""
        texts, columns = self.heading.texts, self.heading.columns
        own = {at: cell for at, cell in row.items() if not cell.continued and not _is_own_note(texts.get(at, ""))}
        if not own and not self._is_aside(row):
            return True
        if self._is_aside(row) or not (self.workbook.from_row or own.keys() & columns.keys()):
            self.unused_rows.append(number)
        elif number > MOST_ROWS:
            self._fault(say("sheet.too_long", most=MOST_ROWS), number)
            return False
        elif self.sheet.separator and max(row) > max(texts):
            self._fault(say("sheet.stray_cell"), number)
        elif any(row[at].continued for at in row if columns.get(at) == self.workbook.columns[0]):
            self._fault(say("sheet.several_rows"), number, self.workbook.columns[0].heading)
        elif not self._read_by_hook(number, row):
            return self._read_by_columns(number, row)
        return True

    def _is_aside(self, row: Row) -> bool:
        """One cell merged across the table, such as a chapter's title."""
        (at, cell), *others = row.items()
        return not others and sum(at <= one < at + cell.width for one in self.heading.texts) > 1

    def _read_by_hook(self, number: int, row: Row) -> bool:
        texts = self.heading.texts
        if self.workbook.from_row is None:
            return False
        cells = {at: cell for at, cell in row.items() if at in texts and not _is_own_note(texts[at])}
        try:
            read = self.workbook.from_row([(texts[at], cell.text) for at, cell in cells.items()])
        except Refusal as refusal:
            self._fault(refusal.text, number)
            return True
        if read is not None:
            entry, unused = read
            self._take(number, row, entry, [at for at in cells if texts[at] not in unused])
        return read is not None

    def _read_by_columns(self, number: int, row: Row) -> bool:
        heading = self.heading
        if (missing := heading.missing) or heading.twice:
            unknown = [excerpt(text) for at, text in heading.texts.items() if at not in heading.columns]
            cause = say("sheet.headings", missing=missing, twice=heading.twice, unknown=unknown[:_MOST_NAMED])
            self._fault(cause, heading.rows[-1])
            return False
        used = {at: column for at, column in heading.columns.items() if at in row}
        cells = [(one, row[at]) for at, one in used.items() if one.required or row[at].text not in BLANKS]
        filled = {column.heading: cell.text for column, cell in cells}
        for column in heading.possible:
            if column.heading not in filled and (column.required or (column.needed_if and column.needed_if(filled))):
                self._fault(say("sheet.empty", help=column.help), number, column.heading)
        self._take(number, row, _nested(cells), list(used))
        return True

    def _take(self, number: int, row: Row, nested: Mapping[Any, Any], used: list[int]) -> None:
        heading = self.heading
        for at, cell in row.items():
            name = heading.texts.get(at, column_letters(at))
            if at not in used:
                self.unused_columns |= {} if _is_own_note(name) else {excerpt(name): None}
            elif _ERROR.fullmatch(cell.text):
                self._fault(say("sheet.error", shown=cell.text), number, name)
            elif cell.kind == "unshown":
                self._fault(say("sheet.unshown"), number, name)
            elif cell.kind == "date":
                self._remark(say("sheet.date", shown=cell.text), number, name)
        written = [(column.path, heading.texts[at]) for at, column in heading.columns.items()]

        def locate(path: Location, cause: Text) -> Text:
            path = _with_gaps(nested, path)
            named = (*written, *((column.path, column.heading) for column in heading.possible))
            near = (name for own, name in named if path and own[: len(path)] == path[: len(own)])
            return self.sheet.at(cause, number, excerpt(next(near, "")))

        self.found.entries.append((_listed(nested), locate))


def _is_own_note(heading: str) -> bool:
    return heading.replace(" ", "") in _OWN_NOTES


def _value(column: Column, text: str) -> Any:
    """What does not fit its column is passed on as it is, for the pack's own check to name."""
    if column.kind == "number":
        narrow = unicodedata.normalize("NFKC", text).replace("−", "-")
        found = re.fullmatch(r"([-+]?(?:[0-9]{1,9}|[0-9]{1,3}(?:,[0-9]{3}){1,2}))(?:\.0+)? ?%?", narrow)
        return int(found[1].replace(",", "")) if found else text
    if column.kind == "switch":
        return (SWITCH | _TICKS | _CROSSES).get(squash(text[:10]).rstrip("\ufe0f。."), text)
    if column.kind == "list":
        return [one.strip() for one in re.split(r"[/／、,，;；|｜\n]", text) if one.strip()]
    return text


def _nested(cells: Iterable[tuple[Column, Cell]]) -> dict[Any, Any]:
    entry: dict[Any, Any] = {}
    for column, cell in cells:
        node = entry
        for step in column.path[:-1]:
            node = node.setdefault(step, {})
        node[column.path[-1]] = _value(column, cell.text)
    return entry


def _is_by_position(node: Any) -> bool:
    return isinstance(node, dict) and bool(node) and all(isinstance(key, int) for key in node)


def _listed(node: Any) -> Any:
    """Tables whose keys are positions become lists."""
    if _is_by_position(node):
        return [_listed(node[index]) for index in sorted(node)]
    return {key: _listed(value) for key, value in node.items()} if isinstance(node, dict) else node


def _with_gaps(node: Any, path: Location) -> Location:
    """The first skill of a list is 技能2, if 技能1 was left empty."""
    if not path or not isinstance(node, dict):
        return path
    step = path[0]
    if _is_by_position(node) and isinstance(step, int) and step < len(node):
        step = sorted(node)[step]
    return (step, *_with_gaps(node.get(step), path[1:]))
