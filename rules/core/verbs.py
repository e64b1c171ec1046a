"""A verb in two halves: reading what was typed, and doing what was meant.

The meaning is stored with the input, and a replay runs the second half alone. So a parser may change at any time, and
"2号" or "明天" still stand for the person and the date that they stood for when typed.

A verb that takes nothing, or takes its whole text as it stands, needs no reader and is a plain function.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar, get_type_hints

from pydantic import TypeAdapter

T = TypeVar("T")
M = TypeVar("M")

# A reader returns None for a command that only asks to see something.
NOTHING_MEANT = "null"


@dataclass(frozen=True)
class Verb(Generic[T, M]):
    # Turns names into ids. It changes nothing and rolls nothing, and its return annotation is the stored form.
    read: Callable[[T, str], M]
    # After a rewind the game may differ from the one that `read` saw, so whatever must hold is checked here.
    do: Callable[[T, M], None]
    # Refuses a verb that is out of place, ahead of either half.
    needs: Callable[[T], object] | None = None

    @cached_property
    def _stored(self) -> TypeAdapter[Any]:
        return TypeAdapter(get_type_hints(self.read)["return"])

    def __call__(self, turn: T, text: str, meaning: str | None = None) -> str:
        """Returns the meaning as JSON. Given one, it leaves the text unread."""
        if self.needs:
            self.needs(turn)
        if meaning is None:
            meaning = self._stored.dump_json(self.read(turn, text)).decode()
        self.do(turn, self._stored.validate_json(meaning))
        return meaning


def reads(
    read: Callable[[T, str], M], *, needs: Callable[[T], object] | None = None
) -> Callable[[Callable[[T, M], None]], Verb[T, M]]:
    return lambda do: Verb(read, do, needs)


def looks(show: Callable[[T, str], None]) -> Verb[T, None]:
    """For a verb that only replies, which leaves a replay nothing to do."""
    return Verb(show, lambda turn, meaning: None)
