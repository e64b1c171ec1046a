"""Giving texts their words before they are stored, so that nothing stored needs a template again."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from typing import Any, get_args

from jinja2 import TemplateError
from pydantic import BaseModel

from bot.media import Medium
from bot.messages import render
from bot.quoting import BAR
from rules.core.text.notices import Fact, Text


@dataclass
class Wording:
    game: str
    medium: Medium
    # By gist: how a thing was worded before. A replay that says it again says it in those words.
    earlier: dict[str, str] = field(default_factory=dict)

    def learn(self, texts: Iterable[Fact]) -> None:
        self.earlier.update((text.gist, words) for text, words in _worded_among(texts))

    def rewordings(self, text: Text) -> Iterator[tuple[str, str]]:
        """Each stored line of a text, with what its template would say now, where the two can be paired."""
        for stored, words in _worded_among([text]):
            with suppress(LookupError, TypeError, ValueError, TemplateError):
                today = render(stored.model_copy(update={"words": None}), self.game, medium=self.medium)
                pairs = list(zip(lines_of(words), lines_of(today), strict=True))
                yield from ((old, new) for old, new in pairs if old != new)

    def of(self, text: Text) -> Text:
        """A copy, since the text itself may yet be rendered with one reader's own choice numbers."""
        if text.words is not None:
            return text
        copy = text.model_copy(update={"facts": {name: self._of_fact(fact) for name, fact in text.facts.items()}})
        words = self.earlier.get(text.gist) if self.earlier else None
        vars(copy)["words"] = render(copy, self.game, medium=self.medium) if words is None else words
        return copy

    def _of_fact(self, fact: Fact) -> Fact:
        if isinstance(fact, Text):
            return self.of(fact)
        return [self._of_fact(item) for item in fact] if isinstance(fact, list | tuple) else fact

    def fill_in(self, model: BaseModel) -> None:
        for text in texts_in(model):
            if text.words is None:
                vars(text).update(vars(self.of(text)))


def lines_of(words: str) -> list[str]:
    return [line.strip() for line in words.splitlines() if line.removeprefix(BAR[0]).strip()]


def _worded_among(facts: Iterable[Fact]) -> Iterator[tuple[Text, str]]:
    for fact in facts:
        if isinstance(fact, Text):
            yield from _worded_among(fact.facts.values())
            if fact.words is not None:
                yield fact, fact.words
        elif isinstance(fact, list | tuple):
            yield from _worded_among(fact)


def texts_in(value: object) -> Iterator[Text]:
    if isinstance(value, Text):
        yield value
    elif isinstance(value, BaseModel):
        for name in _fields_with_texts(type(value)):
            if held := getattr(value, name):
                yield from texts_in(held)
    elif isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from texts_in(item)


@cache
def _fields_with_texts(model: type[BaseModel]) -> list[str]:
    """Most of a state holds no text, and is not worth walking for every order."""

    def may_hold(annotation: Any) -> bool:
        if isinstance(annotation, type) and issubclass(annotation, BaseModel):
            return annotation is Text or bool(_fields_with_texts(annotation))
        return any(map(may_hold, get_args(annotation)))

    return [name for name, info in model.model_fields.items() if may_hold(info.annotation)]
