"""Turning a `Text` into words, from the templates in data/messages/."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from fnmatch import fnmatchcase
from functools import cache
from importlib.resources import files
from typing import Any

from jinja2 import Environment, StrictUndefined, Template, TemplateError, meta, pass_context
from jinja2.runtime import Context

from bot import quoting
from bot.media import Medium, for_medium, is_tagged
from rules.core.long_work import give_way
from rules.core.text.notices import Fact, Text

LANES = 10
_LANE_WIDTH = 100
# At the top of a file: the keys of its messages that ask something.
_QUESTIONS = "questions"


def shown_number(number: int, lane: int) -> int:
    """A choice's number as its reader sees it. Games that ask one user at the same time have a hundred each."""
    laps, rest = divmod(number, _LANE_WIDTH)
    return (laps * LANES + lane) * _LANE_WIDTH + rest


def split_number(shown: int) -> tuple[int, int]:
    """The game's own number, and the lane."""
    hundreds, rest = divmod(shown, _LANE_WIDTH)
    laps, lane = divmod(hundreds, LANES)
    return laps * _LANE_WIDTH + rest, lane


@pass_context
def _lane_filter(context: Context, number: int) -> int:
    return shown_number(number, context["reader_lane"])


environment = Environment(undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
environment.filters["lane"] = _lane_filter
# One of several ways of saying a thing, by any number.
environment.filters["pick"] = lambda options, number: options[number % len(options)]
# A command as a page names it.
environment.filters["unprefixed"] = lambda commands: re.sub(r"(?m)^\.(?:gm )?", "", commands)


def _flatten(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


@cache
def _tables() -> list[dict[str, Any]]:
    paths = [path for path in (files("data") / "messages").iterdir() if path.name.endswith(".toml")]
    return [tomllib.loads(path.read_text("utf-8")) for path in paths]


@cache
def sources() -> dict[str, str]:
    return {key: text for table in _tables() for key, text in _flatten(table) if key != _QUESTIONS}


@cache
def _question_keys() -> set[str]:
    return {key for table in _tables() for key in table.get(_QUESTIONS, ())}


@cache
def facts_shown_by(key: str) -> set[str]:
    """A stored message may have outlived its template."""
    return meta.find_undeclared_variables(environment.parse(sources().get(key, "")))


@cache
def _template(key: str, medium: Medium = "chat") -> Template:
    template = environment.from_string(for_medium(sources()[key], medium))
    # Each rendering copies them, which is slow for the ChainMap that they start as.
    template.globals = dict(template.globals)
    return template


@cache
def unquoted() -> dict[str, str]:
    """By its entry in data/quoting.toml: the manner of each fact that is not simply a user's text."""
    listed = tomllib.loads((files("data") / "quoting.toml").read_text("utf-8"))
    return {entry: manner for manner, entries in listed.items() for entry in entries}


@cache
def _manner(key: str, name: str) -> str:
    return next((manner for entry, manner in unquoted().items() if fnmatchcase(f"{key}.{name}", entry)), "")


def _value(fact: Fact, manner: str, game: str, lane: int, medium: Medium) -> object:
    if isinstance(fact, str):
        return quoting.MANNERS[manner](fact) if manner else quoting.quoted(fact)
    if isinstance(fact, Text):
        words = render(fact, game, lane, medium)
        return quoting.quoted(words) if manner == "requoted" else words
    return [_value(item, manner, game, lane, medium) for item in fact] if isinstance(fact, list | tuple) else fact


def render(text: Text, game: str = "", lane: int = 0, medium: Medium = "chat") -> str:
    if text.words is not None and (medium == "chat" or not _has_words_for_a_page(text, game)):
        return text.words
    return _filled_in(text, game, lane, medium)


def _has_words_for_a_page(stored: Text, game: str) -> bool:
    """A chat game stores the chat's words. Only while today's template gives those very words is it that message."""
    if any(is_tagged(sources().get(one.key, "")) for one in texts_among([stored])):
        with suppress(LookupError, TypeError, ValueError, TemplateError):
            return _filled_in(stored, game, 0, "chat") == stored.words
    return False


def _filled_in(text: Text, game: str, lane: int, medium: Medium) -> str:
    give_way()
    key, template = text.key, _template(text.key, medium)
    facts = {**template.globals, "game": quoting.quoted(game), "reader_lane": lane}
    for name, fact in text.facts.items():
        plain = fact is None or isinstance(fact, int)
        facts[name] = fact if plain else _value(fact, _manner(key, name), game, lane, medium)
    # Template.render would copy them twice more.
    printed = "".join(template.root_render_func(template.new_context(facts, shared=True)))
    return quoting.finished(printed, has_lines="\n" in sources()[key]).strip()


def texts_among(facts: Iterable[Fact]) -> Iterator[Text]:
    """Every message among these, however deeply held."""
    for fact in facts:
        if isinstance(fact, Text):
            yield fact
            yield from texts_among(fact.facts.values())
        elif isinstance(fact, list | tuple):
            yield from texts_among(fact)


def questions_among(facts: Iterable[Fact]) -> Iterator[Text]:
    for fact in facts:
        if isinstance(fact, Text):
            yield from [fact] if fact.key in _question_keys() else questions_among(fact.facts.values())
        elif isinstance(fact, list | tuple):
            yield from questions_among(fact)
