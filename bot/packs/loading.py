"""Reading a pack: one TOML file, or a folder of them."""

import re
import tomllib
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from bot.messages import render
from bot.packs.faults import field_faults, format_fault, place, syntax_fault
from rules.core.model.pack import Location, Pack
from rules.core.ruleset import AnyRuleset
from rules.core.text.notices import Refusal, Text, say
from rules.core.text.typed import excerpt, squash

MOST_BYTES = 2_000_000
MOST_FILES = 100
DEEPEST = 16
FAULTS_SHOWN = 20

# tomllib takes quadratic time over the parts of a dotted key, so a deep one is refused unread.
_DEEP_KEY = re.compile(
    rf"""^[ \t\[]*+(?:(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){{{DEEPEST}}}""", re.M
)

# A pack's files, by the names that errors call them.
Sources = Mapping[str, bytes]


class PackError(Exception):
    """Its message names the file, the entry and the field. `text` is the same, for a chat reply."""

    def __init__(self, *faults: Text) -> None:
        self.text = say("pack.faults", faults=faults[:FAULTS_SHOWN], more=max(0, len(faults) - FAULTS_SHOWN))
        super().__init__(render(self.text))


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
    document = _merge(sources)
    try:
        pack: Pack = ruleset.pack_type.model_validate(document.tables)
    except ValidationError as error:
        if ruleset not in (likely := _likeliest(document, [ruleset, *others])):
            raise PackError(say("pack.other_game", file=document.whole(), title=likely[0].title)) from None
        faults = list(field_faults(ruleset.pack_type, document.tables, error))
    else:
        faults = list(ruleset.pack_problems(pack))
        if not faults:
            return pack
    raise PackError(*(document.fault(location, cause) for location, cause in faults))


def ruleset_of(sources: Sources, rulesets: Collection[AnyRuleset]) -> AnyRuleset:
    """The game whose schema knows the most of the pack's sections. Raises PackError."""
    best = _likeliest(_merge(sources), rulesets)
    if len(best) > 1:
        raise PackError(say("pack.which_game", files=list(sources)))
    return best[0]


def _likeliest(document: "_Document", rulesets: Collection[AnyRuleset]) -> list[AnyRuleset]:
    known = {ruleset: len(document.tables.keys() & ruleset.pack_type.model_fields.keys()) for ruleset in rulesets}
    return [ruleset for ruleset in known if known[ruleset] == max(known.values())]


def read_sources(path: Path, *, named_from: Path | None = None) -> Sources:
    """With `named_from`, errors name files relative to it, and so say nothing of the host's disk."""

    def label(file: Path) -> str:
        return str(file.relative_to(named_from) if named_from else file)

    sources: dict[str, bytes] = {}
    try:
        paths = [file for file in _visible(path) if _is_toml(file)] if path.is_dir() else [path]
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


def _visible(folder: Path) -> list[Path]:
    """Editors and macOS leave hidden companions beside real files."""
    return sorted(path for path in folder.iterdir() if not path.name.startswith((".", "~")))


def _is_toml(path: Path) -> bool:
    return path.suffix.lower() == ".toml" and path.is_file()


def host_packs(home: Path | None) -> dict[str, Path]:
    """The host's own packs by name: each folder and each TOML file in `<home>/packs`."""
    if home is None or not (home / "packs").is_dir():
        return {}
    found = [path for path in _visible(home / "packs") if path.is_dir() or _is_toml(path)]
    return {path.name if path.is_dir() else path.stem: path for path in found}


def host_pack_names(home: Path | None, ruleset: AnyRuleset, rulesets: Collection[AnyRuleset]) -> list[str]:
    """Those for this game. One too broken to tell is listed too, so that choosing it shows the fault."""

    def fits(path: Path) -> bool:
        try:
            return ruleset_of(read_sources(path), rulesets) is ruleset
        except PackError:
            return True

    return [name for name, path in host_packs(home).items() if fits(path)]


def load_host_pack(home: Path | None, ruleset: AnyRuleset, name: str, others: Collection[AnyRuleset]) -> Pack:
    """`name` is only compared with the folder's listing, never made into a path. Raises Refusal."""
    packs = host_packs(home)
    found = [packs[name]] if name in packs else [path for one, path in packs.items() if squash(one) == squash(name)]
    if len(found) != 1:
        raise Refusal("pack.no_such_pack", typed=excerpt(name))
    try:
        return parse_pack(ruleset, read_sources(found[0], named_from=found[0].parent), others)
    except PackError as error:
        raise Refusal("pack.refused", name=excerpt(name), faults=error.text) from None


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
    parsed = {file: _parse(file, content) for file, content in sources.items()}
    # First and alone: by a newer format's rules, whatever else looks wrong may be right.
    for file, tables in parsed.items():
        if "format" in tables and (fault := format_fault(file, tables["format"])):
            raise PackError(fault)
    document = _Document(list(sources))
    for file, tables in parsed.items():
        for section, value in tables.items():
            document.add(file, section, value)
    return document


def _parse(file: str, content: bytes) -> dict[str, Any]:
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise PackError(say("pack.encoding", file=file)) from None
    too_deep = say("pack.too_deep", file=file, most=DEEPEST)
    if _DEEP_KEY.search(text):
        raise PackError(too_deep)
    try:
        tables = tomllib.loads(text)
    except RecursionError:
        raise PackError(too_deep) from None
    except ValueError as error:
        raise PackError(syntax_fault(file, text, error)) from None
    level: list[Any] = [tables]
    for _ in range(DEEPEST):
        level = [child for parent in level for child in _children(parent)]
    if level:
        raise PackError(too_deep)
    return tables


def _children(value: Any) -> Iterator[Any]:
    if isinstance(value, dict | list):
        yield from value.values() if isinstance(value, dict) else value
