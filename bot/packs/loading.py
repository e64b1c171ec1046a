"""Reading a pack: one TOML file, or a folder of them."""

import tomllib
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from itertools import islice
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from bot.messages import render
from bot.packs import bounds
from bot.packs.faults import field_faults, format_fault, place, syntax_fault
from rules.core.model.pack import Location, Pack
from rules.core.ruleset import AnyRuleset
from rules.core.text.notices import Text, say

MOST_BYTES = 2_000_000
MOST_FILES = 100
FAULTS_SHOWN = 20
FAULTS_COUNTED = 200

# A pack's files, by the names that errors call them.
Sources = Mapping[str, bytes]


class PackError(Exception):
    """Its message names the file, the entry and the field. `text` is the same, for a chat reply."""

    def __init__(self, *faults: Text) -> None:
        self.first = faults[0]
        more = max(0, min(len(faults), FAULTS_COUNTED) - FAULTS_SHOWN)
        self.text = say("pack.faults", faults=faults[:FAULTS_SHOWN], more=more, uncounted=len(faults) > FAULTS_COUNTED)
        super().__init__(render(self.text))


def refuse_for(faults: Iterable[Text]) -> None:
    """Raises PackError if there are any. Wording a fault takes time, so no more are drawn than it counts."""
    if drawn := list(islice(faults, FAULTS_COUNTED + 1)):
        raise PackError(*drawn)


def starter_path(ruleset: AnyRuleset) -> Path:
    return Path(str(files("data") / "packs" / ruleset.id))


@cache
def starter_pack(ruleset: AnyRuleset) -> Pack:
    """A game with no content of its own needs no folder."""
    path = starter_path(ruleset)
    return load_pack(ruleset, path) if path.is_dir() else ruleset.pack_type(name=ruleset.title)


def load_pack(ruleset: AnyRuleset, path: Path, others: Collection[AnyRuleset] = ()) -> Pack:
    """Raises PackError."""
    return parse_pack(ruleset, read_sources(path), others)


def parse_pack(ruleset: AnyRuleset, sources: Sources, others: Collection[AnyRuleset] = ()) -> Pack:
    """Raises PackError, which says so if the pack is rather for one of the `others`."""
    return _validate(ruleset, _merge(sources), others)


def check_pack(sources: Sources, rulesets: Collection[AnyRuleset]) -> tuple[AnyRuleset, Pack]:
    """As a pack of whichever game it seems to be for. Raises PackError."""
    document = _merge(sources)
    ruleset = _only_likely(document, rulesets)
    return ruleset, _validate(ruleset, document, ())


def ruleset_of(sources: Sources, rulesets: Collection[AnyRuleset]) -> AnyRuleset:
    """The game whose schema knows the most of the pack's sections. Raises PackError."""
    return _only_likely(_merge(sources), rulesets)


def _validate(ruleset: AnyRuleset, document: "_Document", others: Collection[AnyRuleset]) -> Pack:
    try:
        pack: Pack = ruleset.pack_type.model_validate(document.tables)
    except ValidationError as error:
        if ruleset not in (likely := _likeliest(document, [ruleset, *others])):
            raise PackError(say("pack.other_game", file=document.whole(), title=likely[0].title)) from None
        faults: Iterable[tuple[Location, Text]] = field_faults(ruleset.pack_type, document.tables, error)
    else:
        faults = ruleset.pack_problems(pack)
    refuse_for(document.fault(location, cause) for location, cause in faults)
    return pack


def _only_likely(document: "_Document", rulesets: Collection[AnyRuleset]) -> AnyRuleset:
    best = _likeliest(document, rulesets)
    if len(best) > 1:
        raise PackError(say("pack.which_game", files=document.files))
    return best[0]


def _likeliest(document: "_Document", rulesets: Collection[AnyRuleset]) -> list[AnyRuleset]:
    known = {ruleset: len(document.tables.keys() & ruleset.pack_type.model_fields.keys()) for ruleset in rulesets}
    return [ruleset for ruleset in known if known[ruleset] == max(known.values())]


def read_sources(path: Path, *, named_from: Path | None = None) -> Sources:
    """With `named_from`, errors name files relative to it, and so say nothing of the host's disk."""

    def label(file: Path) -> str:
        return printable(str(file.relative_to(named_from) if named_from else file))

    sources: dict[str, bytes] = {}
    try:
        paths = [file for file in visible(path) if is_toml(file)] if path.is_dir() else [path]
        if not paths:
            raise PackError(say("pack.no_files", file=label(path)))
        for file in paths:
            with file.open("rb") as stream:
                sources[label(file)] = stream.read(MOST_BYTES + 1)
            _check_size(sources)
    except OSError as error:
        missing = isinstance(error, FileNotFoundError)
        file = Path(error.filename or path)
        raise PackError(say("pack.unreadable", file=label(file), missing=missing, cause=error.strerror)) from None
    return sources


def printable(name: str) -> str:
    """A file unzipped from Windows may have a name that is no UTF-8, and that no message could hold."""
    return name.encode(errors="replace").decode()


def visible(folder: Path) -> list[Path]:
    """Editors and macOS leave hidden companions beside real files."""
    return sorted(path for path in folder.iterdir() if not path.name.startswith((".", "~")))


def is_toml(path: Path) -> bool:
    return path.suffix.lower() == ".toml" and path.is_file()


@dataclass
class _Document:
    """A pack's files as one table, which remembers where each part came from."""

    files: list[str]
    tables: dict[str, Any] = field(default_factory=dict)
    file_of_section: dict[str, str] = field(default_factory=dict)
    # For each entry of a list section: its file, and its index there.
    entries: dict[str, list[tuple[str, int]]] = field(default_factory=dict)

    def add(self, file: str, section: str, value: Any) -> None:
        if isinstance(value, list) and (section in self.entries or section not in self.tables):
            self.tables.setdefault(section, []).extend(value)
            self.entries.setdefault(section, []).extend((file, index) for index in range(len(value)))
        elif section in self.tables:
            raise PackError(say("pack.twice", file=file, section=section, other=self.file_of_section[section]))
        else:
            self.tables[section] = value
        self.file_of_section.setdefault(section, file)

    def fault(self, location: Location, cause: Text) -> Text:
        section = str(location[0]) if location else ""
        file, index = self.file_of_section.get(section, self.whole()), None
        if len(location) > 1 and isinstance(location[1], int) and location[1] < len(self.entries.get(section, ())):
            file, index = self.entries[section][location[1]]
        return say("pack.fault", file=file, place=place(self.tables, location, index), cause=cause)

    def whole(self) -> str:
        return self.files[0] if len(self.files) == 1 else str(Path(self.files[0]).with_name("*.toml"))


def _check_size(sources: Sources) -> None:
    if len(sources) > MOST_FILES or sum(map(len, sources.values())) > MOST_BYTES:
        raise PackError(say("pack.too_large", file=list(sources)[-1], megabytes=MOST_BYTES // 10**6, files=MOST_FILES))


def _merge(sources: Sources) -> _Document:
    _check_size(sources)
    texts = {file: _decode(file, content) for file, content in sources.items()}
    if fault := bounds.text_fault(texts):
        raise PackError(fault)
    parsed = {file: _parse(file, text) for file, text in texts.items()}
    # First and alone: by a newer format's rules, whatever else looks wrong may be right.
    for file, tables in parsed.items():
        if "format" in tables and (fault := format_fault(file, tables["format"])):
            raise PackError(fault)
    document = _Document(list(sources))
    for file, tables in parsed.items():
        for section, value in tables.items():
            document.add(file, section, value)
        # Lists grow as files are added, so it is the whole that is measured.
        if fault := bounds.shape_fault(file, tables) or bounds.length_fault(file, document.tables.values()):
            raise PackError(fault)
    return document


def _decode(file: str, content: bytes) -> str:
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise PackError(say("pack.encoding", file=file)) from None


def _parse(file: str, text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise PackError(bounds.too_deep(file)) from None
    except ValueError as error:
        raise PackError(syntax_fault(file, text, error)) from None
