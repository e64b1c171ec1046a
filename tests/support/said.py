"""Which messages a piece of text holds, whatever their wording.

    assert says(chat.ask("甲", ".行动 码头 侦察"), "grail.order", spot="港区·码头", action="侦察")

Every message that is put into words is noted, here and in the bots that tests start. A text says a message if those
very words are in it. A key or a fact that no template has is an error, so `not says(…)` cannot pass by a slip.
"""

import os
import re
from collections import defaultdict
from pathlib import Path

from bot import messages
from rules.core.text.notices import Text
from tests.support.rewording import reworded

# Environment variables, which a bot's process inherits.
SPOOL, REWORDED = "SAID_SPOOL", "SAID_REWORDED"

# By key, then by words: each different set of facts that gave them.
_noted = defaultdict(lambda: defaultdict(list))
_spool_read = 0
_HOLDERS = ("core.lines", "core.text")


def _note(text, words):
    """False if it was known."""
    known = _noted[text.key][words]
    if text.facts in known:
        return False
    known.append(text.facts)
    for inner in _texts_among(text.facts.values()):
        if inner.words is not None:
            _note(inner, inner.words)
    return True


def _texts_among(facts):
    for fact in facts:
        if isinstance(fact, Text):
            yield fact
        elif isinstance(fact, list | tuple):
            yield from _texts_among(fact)


def listen(*, spooling=False):
    """Call it before anything else imports `render`. A bot's process spools what it says for the test's to read."""
    render = messages.render
    spool = os.open(os.environ[SPOOL], os.O_WRONLY | os.O_APPEND) if spooling else None

    def noting(text, game="", lane=0, medium="chat"):
        words = render(text, game, lane, medium)
        if _note(text, words) and spool:
            os.write(spool, text.model_copy(update={"words": words}).model_dump_json().encode() + b"\n")
        return words

    messages.render = noting
    if os.environ.get(REWORDED):
        messages.sources().update({key: reworded(source) for key, source in messages.sources().items()})


def forget():
    global _spool_read
    _noted.clear()
    _spool_read = Path(os.environ[SPOOL]).stat().st_size


def _catch_up():
    global _spool_read
    with Path(os.environ[SPOOL]).open("rb") as spool:
        spool.seek(_spool_read)
        lines, end, _ = spool.read().rpartition(b"\n")
    _spool_read += len(lines + end)
    for text in map(Text.model_validate_json, lines.splitlines()):
        _note(text, text.words)


class Like:
    """Equal to a message with this key and at least these facts. It stands for one that is a fact of another."""

    def __init__(self, key, /, **facts):
        if key not in messages.sources():
            raise LookupError(f"no message is called {key}")
        if unknown := facts.keys() - messages.facts_shown_by(key):
            raise LookupError(f"{key} has no {unknown}, only {messages.facts_shown_by(key)}")
        self.key, self.facts = key, facts

    def fits(self, facts):
        return all(wanted == _plain(facts.get(name)) for name, wanted in self.facts.items())

    def __eq__(self, other):
        return isinstance(other, Text) and other.key == self.key and self.fits(other.facts)

    def __repr__(self):
        return f"Like({self.key!r}, **{self.facts})"


def _plain(fact):
    return list(map(_plain, fact)) if isinstance(fact, list | tuple) else fact


def _spans(words, text):
    """Line breaks may differ, as on a page. 10 is not found in 100."""
    if not words or not all(piece in text for piece in words.split()):
        return []
    pattern = r"(?<!\d)" * words[0].isdigit() + r"\s*".join(map(re.escape, words.split()))
    return [(found.start(), len(found[0])) for found in re.finditer(pattern + r"(?!\d)" * words[-1].isdigit(), text)]


def _rejoined(text):
    """A long message is sent in parts."""
    _catch_up()
    for words, (facts, *_) in _noted["host.continued"].items():
        text = text.replace(words, facts["text"].strip())
    return text


def _found(text, wanted):
    """By where it starts: the facts of each message that is like this one."""
    spans = [
        (start, start + length, known)
        for words, known in _noted[wanted.key].items()
        for start, length in _spans(words, text)
    ]
    found, reached = {}, 0
    for start, end, known in sorted(spans, key=lambda span: (span[0], -span[1])):
        facts = next(filter(wanted.fits, reversed(known)), None)
        # Words within a longer message of the same key are only a part of it, unless it is one that holds others.
        if facts is not None and (end > reached or wanted.key in _HOLDERS):
            found[start] = facts
        reached = max(reached, end)
    return found


def said(text, key, /, **facts):
    """The facts of each such message in the text, in order. One within another counts."""
    found = _found(_rejoined(text), Like(key, **facts)).values()
    return [{name: _plain(fact) for name, fact in one.items()} for one in found]


def says(text, key, /, **facts):
    return bool(said(text, key, **facts))


def says_in_order(text, *parts):
    """Each part is a `Like`, or a user's own words."""
    text, after = _rejoined(text), -1
    for part in parts:
        places = dict(_spans(part, text)) if isinstance(part, str) else _found(text, part)
        if (after := next((place for place in places if place > after), None)) is None:
            return False
    return True
