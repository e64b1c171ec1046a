"""A command's argument as a form gave it, which knows where each field ends."""

from collections.abc import Mapping, Sequence
from typing import Self


class Filled(str):
    """As a string it is what might have been typed, which is what the chronicle shows.

    A `Cursor` finds no name that spans two fields and no keyword in the prose, and hands the prose over untouched.
    """

    # Where each field before the prose ends, and where the prose begins.
    ends: Sequence[int]
    prose_at: int
    # By label, for a reader whose form has several free texts.
    values: Mapping[str, str]

    @classmethod
    def of(cls, words: Sequence[str], prose: str = "", values: Mapping[str, str] | None = None) -> Self:
        filled = cls(" ".join(filter(None, (*words, prose))))
        filled.ends = [len(" ".join(filter(None, words[: count + 1]))) for count in range(len(words))]
        filled.prose_at, filled.values = len(filled) - len(prose), values or {}
        return filled

    def after(self, start: int) -> "Filled":
        rest = Filled(self[start:])
        rest.ends, rest.values = [end - start for end in self.ends], self.values
        rest.prose_at = max(0, self.prose_at - start)
        return rest

    def end_of_field(self, position: int) -> int:
        return next((end for end in self.ends if end > position), len(self))


def field_of(text: str, label: str) -> str:
    """Empty for a typed command."""
    return text.values.get(label, "") if isinstance(text, Filled) else ""


def apart(text: str) -> tuple[str, str]:
    """The words that may be read for keywords, and a form's prose, which may not."""
    return (text[: text.prose_at].strip(), text[text.prose_at :]) if isinstance(text, Filled) else (text, "")
