"""Finding a sheet's heading row, and the column that each heading means."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

from bot.packs.sheets import Row
from rules.core.long_work import give_way
from rules.core.ui.workbook import Column, Workbook

# Of those that hold something.
ROWS_SEARCHED = 50
_MOST_TRIED = 5
# How far back a heading such as 描述 looks for what it describes.
_REACH = 6


@dataclass
class Heading:
    workbook: Workbook
    # The one or two rows that it takes up.
    rows: list[int]
    # By position: every heading as written, and the column of each that is known.
    texts: dict[int, str] = field(default_factory=dict)
    columns: dict[int, Column] = field(default_factory=dict)
    # The headings of columns that were named again.
    twice: list[str] = field(default_factory=list)

    @cached_property
    def possible(self) -> list[Column]:
        """The workbook's columns, and all those of each numbered set that the sheet has any of."""
        beside = (one for column in self.columns.values() for one in self.workbook.beside(column))
        return list({column.heading: column for column in (*self.workbook.columns, *beside)}.values())

    @cached_property
    def missing(self) -> list[str]:
        found = {column.heading for column in self.columns.values()}
        return [one.heading for one in self.workbook.columns if one.required and one.heading not in found]


def find_heading(workbook: Workbook, rows: Mapping[int, Row]) -> Heading | None:
    """Title lines may stand above it, and a row of groups such as 宝具 may be a part of it."""
    likely = (number for number in islice(rows, ROWS_SEARCHED) if _has_headings(workbook, rows[number]))
    return next(filter(None, (heading_at(workbook, rows, number) for number in islice(likely, _MOST_TRIED))), None)


def _has_headings(workbook: Workbook, row: Row) -> bool:
    return sum(workbook.column(cell.text) is not None for cell in row.values()) >= 2


def heading_at(workbook: Workbook, rows: Mapping[int, Row], number: int) -> Heading | None:
    if not _has_headings(workbook, rows[number]):
        return None
    give_way()
    spans = [[number], [number - 1, number], [number, number + 1]]
    readings = [_read(workbook, rows, span) for span in spans if all(one in rows for one in span)]
    best = max(readings, key=lambda heading: len(heading.columns))
    return best if len(best.columns) >= 2 and not _is_of_a_card(workbook, best) else None


def _is_of_a_card(workbook: Workbook, heading: Heading) -> bool:
    """Such as 真名 | 岳飞 | 职阶 | 枪兵, or the 筋力 | 敏捷 | 魔力 that stands above a card's ranks."""
    if workbook.is_value is None:
        return False
    known = [at in heading.columns for at in heading.texts]
    in_pairs = not any(known[1::2]) and 2 * sum(known) <= len(known)
    required = sum(column.required for column in workbook.columns)
    nameless = workbook.columns[0] not in heading.columns.values() and 2 * len(heading.missing) >= required
    return in_pairs or nameless or any(map(workbook.is_value, heading.texts.values()))


def _read(workbook: Workbook, rows: Mapping[int, Row], span: list[int]) -> Heading:
    upper, lower = rows[span[0]] if len(span) > 1 else {}, rows[span[-1]]
    heading, group, taken = Heading(workbook, span), "", set[str]()
    seen = Counter[str]()
    for at in sorted({*upper, *lower}):
        group = upper[at].text if at in upper else group
        text = heading.texts[at] = (lower.get(at) or upper[at]).text
        seen[text] += 1
        spellings = _spellings(heading, group, text, seen[text])
        named = [(one, column) for one in spellings if (column := workbook.column(one))]
        if free := [(one, column) for one, column in named if column.heading not in taken]:
            heading.texts[at], heading.columns[at] = free[0]
            taken.add(free[0][1].heading)
        elif named:
            heading.twice.append(named[0][1].heading)
    return heading


def _spellings(heading: Heading, group: str, text: str, time: int) -> Iterator[str]:
    """The likeliest first: 魔力 under 宝具, itself, 描述 after 技能2, and the next of several that all say 技能."""
    yield from (group + text, text)
    yield from (column.heading + text for column in islice(reversed(heading.columns.values()), _REACH))
    yield f"{text}{time}"
