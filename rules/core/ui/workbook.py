"""A part of a pack that can be written as a spreadsheet, one entry a row, or as plain text."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, Literal, NamedTuple

from rules.core.model.layers import Tables
from rules.core.model.pack import Location
from rules.core.text.notices import Text
from rules.core.text.typed import fold, squash

_LONGEST_HEADING = 40
_NUMERALS = {ord(numeral): str(number) for number, numeral in enumerate("一二三四五六七八九十", 1)}
_NUMBER = re.compile(r"(?<![0-9])[1-9][0-9]?(?![0-9])")
# 答案（必填）, *题面, 【真名】
_DECORATION = re.compile(r"(?<=.)\(.*\)|[*※★【】\[\]]")


@dataclass(frozen=True)
class Column:
    heading: str
    # Where its cell goes within the entry.
    path: Location
    kind: Literal["text", "number", "switch", "list"]
    # For the template: what to write, and its example row.
    help: str
    example: str | int = ""
    required: bool = False
    synonyms: Sequence[str] = ()
    # Whether the row's other cells, by heading, make this one required.
    needed_if: Callable[[Mapping[str, str]], bool] | None = None


class Preview(NamedTuple):
    line: Text
    # It may have been read otherwise than it was meant, so it is shown wherever it stands.
    doubtful: bool = False


@dataclass(frozen=True)
class Workbook:
    title: str
    section: str
    # The first one names an entry.
    columns: Sequence[Column]
    help: str
    # From the starter pack's tables and the rows: what a pack's files would hold, its section beginning with the rows.
    complete: Callable[[Tables, list[Tables]], Tables]
    # From an entry as it was written, and as the pack holds it.
    preview: Callable[[Tables, Any], Preview]
    # The columns that come in sets, such as those of 技能3, for any number.
    numbered: Callable[[int], Sequence[Column]] | None = None
    # For a game that has cards: whether a text is a value such as a class or a rank, which no heading row holds.
    is_value: Callable[[str], bool] | None = None
    # Entries and remarks from a .txt file, or from a sheet with no heading row, whose cells are joined by tabs.
    # It gives no entries for a text that is about something else, and raises Refusal for a faulty one.
    from_text: Callable[[str], tuple[list[Tables], list[Text]]] | None = None
    # From a row's filled cells as (heading, text): its entry and the headings not used, or None to leave the row to
    # `columns`. It may raise Refusal.
    from_row: Callable[[Sequence[tuple[str, str]]], tuple[Tables, list[str]] | None] | None = None
    # The columns of the template, if they are not `columns`.
    offered: Sequence[Column] = ()

    def column(self, heading: str) -> Column | None:
        """The one that this names, however it is spelt."""
        if len(heading) > _LONGEST_HEADING:
            return None
        key = _key(heading)
        number = _NUMBER.search(key)
        return self._by_key.get(key) or (self._set(int(number[0])).get(key) if number else None)

    def beside(self, column: Column) -> Iterable[Column]:
        """The others of its numbered set."""
        number = re.search("[0-9]+", column.heading)
        return self._set(int(number[0])).values() if number else ()

    @cached_property
    def _by_key(self) -> dict[str, Column]:
        return _index(self.columns)

    @cached_property
    def _sets(self) -> dict[int, dict[str, Column]]:
        return {}

    def _set(self, number: int) -> dict[str, Column]:
        if number not in self._sets:
            self._sets[number] = _index(self.numbered(number) if self.numbered else ())
        return self._sets[number]


@lru_cache(maxsize=4096)
def _key(heading: str) -> str:
    return squash(_DECORATION.sub("", fold(heading).strip())).translate(_NUMERALS)


def _index(columns: Iterable[Column]) -> dict[str, Column]:
    return {_key(name): column for column in columns for name in (column.heading, *column.synonyms)}
