"""A pack's TOML files as one document."""

import tomllib
from collections.abc import Mapping
from typing import Any

from bot.packs import bounds
from bot.packs.document import Document
from bot.packs.faults import PackError, format_fault, syntax_fault
from bot.packs.files import Sources, text_of


def merge(sources: Sources) -> Document:
    """Raises PackError."""
    texts = {file: text_of(file, content) for file, content in sources.items()}
    if fault := bounds.text_fault(texts):
        raise PackError(fault)
    parsed = {file: _parse(file, text) for file, text in texts.items()}
    # First and alone: by a newer format's rules, whatever else looks wrong may be right.
    for file, tables in parsed.items():
        if "format" in tables and (fault := format_fault(file, tables["format"])):
            raise PackError(fault)
    document = Document(list(sources))
    for file, tables in parsed.items():
        for section, value in tables.items():
            document.add(file, section, value)
        # Lists grow as files are added, so it is the whole that is measured.
        if fault := bounds.shape_fault(file, tables) or bounds.length_fault(file, document.tables.values()):
            raise PackError(fault)
    return document


def _parse(file: str, text: str) -> Mapping[str, Any]:
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise PackError(bounds.too_deep(file)) from None
    except ValueError as error:
        raise PackError(syntax_fault(file, text, error)) from None
