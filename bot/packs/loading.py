"""Making a pack of a document, and the starter packs."""

from collections.abc import Iterable, Sequence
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


def _variant(ruleset: AnyRuleset, path: Path) -> Pack:
    """A file of the project's own, which takes from the starter whatever it leaves out."""
    document = merge(from_disk(path).sources)
    return _checked(ruleset, document, starter_pack(ruleset).model_dump(mode="json") | document.tables)


@cache
def starter_packs(ruleset: AnyRuleset) -> Sequence[Pack]:
    """The starter, and any others that come with the game."""
    others = sorted(starter_path(ruleset).with_name(f"{ruleset.id}-more").glob("*.toml"))
    return (starter_pack(ruleset), *(_variant(ruleset, path) for path in others))


@cache
def demo_packs(ruleset: AnyRuleset) -> Sequence[Pack]:
    """For a game that is only shown, where to show the starters would spoil them."""
    path = starter_path(ruleset).with_name(f"{ruleset.id}-demo.toml")
    return (_variant(ruleset, path),) if path.is_file() else starter_packs(ruleset)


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
