"""What a pack's files say, as one table that remembers where each part came from."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from bot.packs.faults import PackError, place
from rules.core.model.pack import Location
from rules.core.text.notices import Text, say
from rules.core.ui.workbook import Workbook

# From the way to a field within one entry, and what is wrong with it: the fault, with its place.
Locate = Callable[[Location, Text], Text]


@dataclass
class Document:
    files: list[str]
    tables: dict[str, Any] = field(default_factory=dict)
    file_of_section: dict[str, str] = field(default_factory=dict)
    # For each entry of a list section: its file and its index there, or else its own way of placing a fault.
    origins: dict[str, list[tuple[str, int] | Locate]] = field(default_factory=dict)
    # The workbook by which it was read from sheets or plain text. It then holds a name and that one section.
    workbook: Workbook | None = None

    def add(self, file: str, section: str, value: Any) -> None:
        if isinstance(value, list) and (section in self.origins or section not in self.tables):
            self.tables.setdefault(section, []).extend(value)
            self.origins.setdefault(section, []).extend((file, index) for index in range(len(value)))
        elif section in self.tables:
            raise PackError(say("pack.twice", file=file, section=section, other=self.file_of_section[section]))
        else:
            self.tables[section] = value
        self.file_of_section.setdefault(section, file)

    def fault(self, checked: Mapping[str, Any], location: Location, cause: Text) -> Text:
        """`checked` may hold more than its own tables, but each list there begins with its own entries."""
        section = str(location[0]) if location else ""
        file, index = self.file_of_section.get(section, self.whole()), None
        if len(location) > 1 and isinstance(location[1], int) and location[1] < len(self.origins.get(section, ())):
            if callable(origin := self.origins[section][location[1]]):
                return origin(location[2:], cause)
            file, index = origin
        return say("pack.fault", file=file, place=place(checked, location, index), cause=cause)

    def whole(self) -> str:
        first = Path(self.files[0])
        return self.files[0] if len(self.files) == 1 else str(first.parent / f"*{first.suffix.lower()}")
