"""Limits on a pack's shape, which keep its check short whatever it holds."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from rules.core.text.notices import Text, say

DEEPEST = 16
# These two are a fifth above what the starter pack would hold if it were of the greatest size.
MOST_TABLES = 30_000
MOST_VALUES = 100_000
MOST_ENTRIES = 3000
LONGEST_WORD = 10_000

# A closing quote is optional, so that no text is scanned twice.
_STRING_OR_COMMENT = re.compile(
    r'"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'[^'\n]*+'?"
    r"|#[^\n]*+(?:\s*+#[^\n]*+)*+",
    re.DOTALL,
)
_DEEP_KEY = re.compile(rf"(?:\.[\w \t-]++){{{DEEPEST}}}")
_LONG_WORD = re.compile(rf"(?<!\w)\w{{{LONGEST_WORD}}}")


def text_fault(texts: Mapping[str, str]) -> Text | None:
    """Judged unparsed, by punctuation: tomllib takes a kilobyte for a table, and quadratic time over a dotted key."""
    tables = values = 0
    for file, text in texts.items():
        bare = _STRING_OR_COMMENT.sub("_", text)
        if "[" * 2 * DEEPEST in bare or _DEEP_KEY.search(bare):
            return too_deep(file)
        tables += sum(map(bare.count, "[{.")) - bare.count("[[")
        values += sum(map(bare.count, "=,"))
        if tables > MOST_TABLES or values > MOST_VALUES or _LONG_WORD.search(bare):
            return say("pack.too_much", file=file, tables=MOST_TABLES, values=MOST_VALUES)
    return None


def too_deep(file: str) -> Text:
    return say("pack.too_deep", file=file, most=DEEPEST)


def shape_fault(file: str, tables: Mapping[str, Any]) -> Text | None:
    level: list[Any] = [tables]
    for _ in range(DEEPEST):
        if fault := length_fault(file, level):
            return fault
        level = [child for parent in level for child in _children(parent)]
    return too_deep(file) if level else None


def length_fault(file: str, values: Iterable[Any]) -> Text | None:
    too_long = any(isinstance(one, dict | list) and len(one) > MOST_ENTRIES for one in values)
    return say("pack.too_many_entries", file=file, most=MOST_ENTRIES) if too_long else None


def _children(value: Any) -> Iterator[Any]:
    if isinstance(value, dict | list):
        yield from value.values() if isinstance(value, dict) else value
