"""A part of a pack that can be written as a spreadsheet, one entry a row."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from rules.core.model.pack import Location

Tables = dict[str, Any]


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


@dataclass(frozen=True)
class Workbook:
    title: str
    section: str
    columns: Sequence[Column]
    help: str
    # From the starter pack's tables and the rows: a whole pack's tables, whose section begins with the rows.
    complete: Callable[[Tables, list[Tables]], Tables]
