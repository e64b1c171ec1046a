"""Things that can be looked up by name, and finding their names in a question."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from rules.core.text.notices import Text
from rules.core.text.typed import squash

_NEAR = 0.5


@dataclass(frozen=True)
class Term:
    # The first is the standard form.
    names: Sequence[str]
    # For one reader. There are hundreds of terms, and a question needs few entries.
    entry: Callable[[], Text]
    # None if that reader may know it anyway. Otherwise they must have been shown one of these names.
    once_shown: Sequence[str] | None = None
    # Of the terms that a question names, the lightest is the least likely to be its subject.
    weight: int = 0

    def span_in(self, plain: str) -> tuple[int, int] | None:
        """Where its longest name last stands in a squashed text. "Im" is not found in "time", nor 给 in a sentence."""
        for name in sorted(filter(None, map(squash, self.names)), key=len, reverse=True):
            start = plain.rfind(name)
            end = start + len(name)
            in_a_word = name.isascii() and re.search("[a-z]", plain[max(0, start - 1) : start] + plain[end : end + 1])
            if start >= 0 and not in_a_word and (len(name) > 1 or name == plain or name == squash(self.names[0])):
                return start, end
        return None

    def nearness(self, plain: str) -> float:
        """Zero unless a squashed text may be a slip for one of its names."""
        comparable = [name for name in map(squash, self.names) if len(plain) <= 3 * len(name) and {*name} & {*plain}]
        best = max((SequenceMatcher(None, plain, name).ratio() for name in comparable), default=0)
        return best if best >= _NEAR else 0


def named_in(plain: str, terms: Sequence[Term]) -> list[list[Term]]:
    """For each name in a squashed text, the terms that go by it. The likeliest subject comes first."""
    found: dict[tuple[int, int], list[Term]] = {}
    for term in terms:
        if span := term.span_in(plain):
            found.setdefault(span, []).append(term)

    def rank(span: tuple[int, int]) -> tuple[bool, int, int, int]:
        within = any(other != span and other[0] <= span[0] and span[1] <= other[1] for other in found)
        return within, -max(term.weight for term in found[span]), span[0] - span[1], -span[0]

    return [found[span] for span in sorted(found, key=rank)]
