"""Gives a template other words and punctuation. `pytest --reworded` runs the tests on these."""

import re

from jinja2 import Environment

# Scripts rely on these, so no rewording changes them.
_MARKS = "截止：|剩余从者："
_WORDING = re.compile(rf"({_MARKS})|[\u3001-\u303f\u4e00-\u9fff\uff01-\uff5e]")
_YI_SYLLABLES = range(0xA000, 0xA48D)
_COMPARING = ("==", "!=", "in")


def _garbled(words):
    return _WORDING.sub(lambda found: found[1] or chr(_YI_SYLLABLES[ord(found[0]) % len(_YI_SYLLABLES)]), words)


def reworded(source):
    """A string that is compared with a fact, or is a key that a fact looks up, is no wording."""
    tokens = [[kind, value] for _, kind, value in Environment(keep_trailing_newline=True).lex(source)]
    meaningful = [token for token in tokens if token[0] != "whitespace"]
    listing = False
    for before, token, after in zip([["", ""], *meaningful], meaningful, [*meaningful[1:], ["", ""]], strict=False):
        kind, value = token
        listing = (before[1] == "in" and value in "([") or (listing and value not in ")]")
        compared = listing or before[1] in _COMPARING or after[1] in (*_COMPARING, ":")
        if kind == "data" or (kind == "string" and not compared):
            token[1] = _garbled(value)
    return "".join(value for _, value in tokens)
