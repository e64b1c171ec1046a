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
from rules.core.model.layers import Tables
from rules.core.model.pack import Location, Pack
from rules.core.ruleset import AnyRuleset
from rules.core.text.notices import Text


def starter_path(ruleset: AnyRuleset) -> Path:
    return Path(str(files("data") / "packs" / ruleset.id))


@cache
def starter_pack(ruleset: AnyRuleset) -> Pack:
    """A game with no content of its own needs no folder."""
    path = starter_path(ruleset)
    return load_pack(ruleset, path) if path.is_dir() else ruleset.pack_type(name=ruleset.title)


def load_pack(ruleset: AnyRuleset, path: Path) -> Pack:
    """One of the project's own, whole and in TOML. A user's goes through `reading`. Raises PackError."""
    document = merge(from_disk(path).sources)
    return _checked(ruleset, document, document.tables)


def laid_on(ruleset: AnyRuleset, document: Document, base: Pack | None = None) -> Pack:
    """What a user's files come to, on top of `base` or the starter. Raises PackError."""
    starter, tables = starter_pack(ruleset), document.tables
    if workbook := document.workbook:
        tables = workbook.complete(starter.model_dump(mode="json"), tables[workbook.section]) | {"name": tables["name"]}
    return _checked(ruleset, document, ruleset.completed(tables, base or starter, starter))


def _checked(ruleset: AnyRuleset, document: Document, tables: Tables) -> Pack:
    try:
        pack: Pack = ruleset.pack_type.model_validate(tables)
    except ValidationError as error:
        faults: Iterable[tuple[Location, Text]] = field_faults(ruleset.pack_type, tables, error)
    else:
        faults = ruleset.pack_problems(pack)
    refuse_for(document.fault(tables, location, cause) for location, cause in faults)
    return pack
