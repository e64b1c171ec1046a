"""A pack that holds only what differs from another."""

from collections.abc import Collection
from typing import Any

from rules.core.text.typed import squash

Tables = dict[str, Any]


def name_of(entry: object) -> str | None:
    return squash(entry["name"]) if isinstance(entry, dict) and isinstance(entry.get("name"), str) else None


def _entries(base: list[Any], layer: list[Any]) -> list[Any]:
    """The layer's come first, so that a fault in one is found under its own number."""
    under, changed = {name_of(entry): entry for entry in base}, set(map(name_of, layer))
    patched = [under.get(name_of(entry), {}) | entry if isinstance(entry, dict) else entry for entry in layer]
    return patched + [entry for entry in base if name_of(entry) not in changed]


def layered(base: Tables, layer: Tables, whole: Collection[str] = ()) -> Tables:
    """Tables merge by key, and lists of named entries by name and then by field. Anything else is replaced."""
    merged = base | layer
    for key in base.keys() & layer.keys() - set(whole):
        under, over = base[key], layer[key]
        if isinstance(under, dict) and isinstance(over, dict):
            merged[key] = layered(under, over)
        elif isinstance(under, list) and isinstance(over, list) and all(map(name_of, under)):
            merged[key] = _entries(under, over)
    return merged
