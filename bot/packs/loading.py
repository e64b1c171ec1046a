"""Making a pack of a document, and the starter packs."""

from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from pathlib import Path

from pydantic import ValidationError

from bot.packs.document import Document
from bot.packs.faults import field_faults, refuse_for
from bot.packs.files import from_disk
from bot.packs.toml_files import merge
from rules.core.model.pack import Location, Pack
from rules.core.ruleset import AnyRuleset
from rules.core.text.notices import Text
from rules.core.ui.workbook import Tables


def starter_path(ruleset: AnyRuleset) -> Path:
    return Path(str(files("data") / "packs" / ruleset.id))


@cache
def starter_pack(ruleset: AnyRuleset) -> Pack:
    """A game with no content of its own needs no folder."""
    path = starter_path(ruleset)
    return load_pack(ruleset, path) if path.is_dir() else ruleset.pack_type(name=ruleset.title)


def load_pack(ruleset: AnyRuleset, path: Path) -> Pack:
    """One of the project's own, in TOML. A user's goes through `reading`. Raises PackError."""
    return validate(ruleset, merge(from_disk(path).sources))


def whole_tables(ruleset: AnyRuleset, document: Document) -> Tables:
    """What is checked as the pack, whatever files it came from. Each list begins with the document's own entries."""
    if (workbook := document.workbook) is None:
        return document.tables
    starter = starter_pack(ruleset).model_dump(mode="json")
    return workbook.complete(starter, document.tables[workbook.section]) | {"name": document.tables["name"]}


def validate(ruleset: AnyRuleset, document: Document) -> Pack:
    """Raises PackError."""
    tables = whole_tables(ruleset, document)
    try:
        pack: Pack = ruleset.pack_type.model_validate(tables)
    except ValidationError as error:
        faults: Iterable[tuple[Location, Text]] = field_faults(ruleset.pack_type, tables, error)
    else:
        faults = ruleset.pack_problems(pack)
    refuse_for(document.fault(tables, location, cause) for location, cause in faults)
    return pack
