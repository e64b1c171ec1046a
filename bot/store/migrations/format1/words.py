"""Format 1 stored a message as a key and its facts. Its own templates, in messages/, give each its words for good."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from typing import Any

from jinja2 import ChainableUndefined, Environment, Template, TemplateError

# A fact that a template gained before the release is missing from what was stored earlier still.
_environment = Environment(undefined=ChainableUndefined, trim_blocks=True, lstrip_blocks=True)
_environment.filters["lane"] = lambda number: number


def _flatten(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        yield from _flatten(value, f"{prefix}{key}.") if isinstance(value, dict) else [(prefix + key, value)]


@cache
def _sources() -> dict[str, str]:
    paths = (files(__package__) / "messages").iterdir()
    return {key: text for path in paths for key, text in _flatten(tomllib.loads(path.read_text("utf-8")))}


@cache
def _template(key: str) -> Template:
    return _environment.from_string(_sources()[key])


def _shown(fact: Any) -> Any:
    return fact["words"] if isinstance(fact, dict) else list(map(_shown, fact)) if isinstance(fact, list) else fact


def _strings(fact: Any) -> Iterator[str]:
    if isinstance(fact, list):
        yield from (text for item in fact for text in _strings(item))
    elif isinstance(fact, str) and fact:
        yield fact


def worded(value: Any, game: str) -> Any:
    """A copy of a document in which every message has its words."""
    if isinstance(value, list):
        return [worded(item, game) for item in value]
    if not isinstance(value, dict):
        return value
    copy = {name: worded(item, game) for name, item in value.items()}
    if copy.keys() == {"key", "facts"} and isinstance(copy["key"], str):
        facts = {name: _shown(fact) for name, fact in copy["facts"].items()}
        try:
            copy["words"] = _template(copy["key"]).render({"game": game} | facts).strip()
        except (TemplateError, LookupError, TypeError, ValueError):
            # Format 1 could not show this one either. What it was about is still worth keeping.
            copy["words"] = " ".join(_strings(list(facts.values())))
        if copy["key"] == "vof.view.question":
            # Every game asks this way now, and a replay compares keys and facts.
            copy |= {"key": "core.question", "facts": {name: copy["facts"][name] for name in ("name", "text")}}
    return copy
