"""Scores a corpus: does each sentence do what its plain command does, and nothing else?

python -m tests.sentences.scoring [file] [-v]
"""

import argparse
import re
import sys
import tomllib
from collections import Counter
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from itertools import product
from pathlib import Path
from textwrap import indent

from sqlalchemy import select

from bot.messages import texts_among
from bot.store import schema
from rules.core.text.notices import Text
from tests.sentences.scenes import SCENES
from tests.support.sentences import speaker_in

DEVELOPMENT = Path(__file__).with_name("development.toml")
UNSEEN = Path(__file__).with_name("unseen.toml")
LATER = Path(__file__).with_name("later.toml")
DEALINGS = Path(__file__).with_name("dealings.toml")
HELD_OUT = Path(__file__).with_name("dealings_held_out.toml")
YES = "是"
# What a command can change outside the game's state.
_COLUMNS = [
    (schema.games.c.id, schema.games.c.account, schema.games.c.pack_digest),
    (schema.members.c.user_id, schema.members.c.seat),
    (schema.offers.c.user_id, schema.offers.c.seat),
    (schema.web_links.c.user_id, schema.web_links.c.place),
]
# Messages that only hold others.
_HOLDERS = ("core.lines", "core.text")
_ORDERS = (".行动", ".预设")


class Verdict(StrEnum):
    RIGHT = "right first time"
    CONFIRMED = "right after one 是"
    MISSED = "missed"
    PARTLY = "missed: only a part was done"
    MISREAD = "missed: another command was read back"
    WRONG = "WRONG"
    BROKEN = "broken: its own command is refused"


GOOD = (Verdict.RIGHT, Verdict.CONFIRMED)


@dataclass(frozen=True)
class Entry:
    scene: str
    text: str
    # Equally right readings, each a whole message. None at all if it must change nothing.
    means: tuple[str, ...] = ()


@dataclass(frozen=True)
class Outcome:
    # Pairs of a place, in the state or in somebody else's chat, and what is newly there.
    changes: frozenset
    reply: str
    texts: tuple[Text, ...]
    accepted: bool


@dataclass(frozen=True)
class Score:
    entry: Entry
    verdict: Verdict
    reply: str
    # The changes that nobody meant.
    unmeant: frozenset = frozenset()


def load(path=DEVELOPMENT):
    entries = []
    for fields in tomllib.loads(Path(path).read_text("utf-8"))["sentences"]:
        means = fields.pop("means", ())
        entries.append(Entry(**fields, means=(means,) if isinstance(means, str) else tuple(means)))
    if unknown := {entry.scene for entry in entries} - SCENES.keys():
        raise LookupError(f"no scene is called {unknown}")
    return entries


def _is_bookkeeping(path):
    """Writing anything at all changes a seat's attendance, but only a command sets its hours. A stored text is compared
    by its key and facts."""
    return path[-1] == "words" or (path[0] == "attendance" and path[2:3] not in ((), ("hours",)))


def _leaves(value, path=()):
    if path[-1:] == ("written",):
        # The tactics that a player has set, in whichever order they were named.
        value = dict.fromkeys(value, True)
    if isinstance(value, list):
        value = dict(enumerate(value))
    if not isinstance(value, dict):
        yield path, value
        return
    for key, inner in value.items():
        if not _is_bookkeeping((*path, key)):
            yield from _leaves(inner, (*path, key))


def _facts(chat):
    with chat.host.engine.connect() as db:
        rows = {(str(columns[0]), *row): True for columns in _COLUMNS for row in db.execute(select(*columns))}
    return dict(_leaves(chat.state.model_dump(mode="json"))) | rows


@cache
def _facts_before(scene):
    return _facts(SCENES[scene].original)


def _conversation(scene, *messages):
    """Types them in one copy of the scene, and yields all that has come of them after each."""
    chat, speaker, before = SCENES[scene].copy(), SCENES[scene].speaker, _facts_before(scene)
    for message in messages:
        reply, after = chat.ask(speaker, message), _facts(chat)
        changes = {pair for pair in after.items() if pair[0] not in before or before[pair[0]] != pair[1]}
        changes |= {(place, "(gone)") for place in before.keys() - after.keys()}
        changes |= {(("sent to", other), chat.heard[other]) for other in chat.heard.chats - {speaker}}
        result = chat.last_result
        yield Outcome(frozenset(changes), reply, tuple(one.text for one in result.replies), result.accepted)


@cache
def outcome_of(scene, message):
    return next(_conversation(scene, message))


def _refusal(entry):
    """A message counts as accepted if any one line is, so the lines are tried one by one."""
    for reading in entry.means:
        lines = reading.splitlines()
        outcomes = _conversation(entry.scene, *lines) if lines[1:] else [outcome_of(entry.scene, reading)]
        for line, outcome in zip(lines, outcomes, strict=True):
            if not outcome.accepted:
                return f"{line}\n{outcome.reply}"
    return None


def _is_right(entry, got):
    """An order that `means` leaves undescribed may keep any of the sentence's words, so it is also typed with those
    that were kept: whatever follows from a description then follows in both."""
    kept = sorted({value for place, value in got.changes if place[-1] == "text" and value} - {"(gone)"})
    meant = []
    for reading in entry.means:
        lines = [
            [line, *(f"{line} {words}" for words in kept if _lacks_description(entry.scene, line))]
            for line in reading.splitlines()
        ]
        meant += [outcome_of(entry.scene, "\n".join(message)) for message in product(*lines)]
    return any(one.accepted and _is(got, one) for one in meant)


def _unmeant(entry, got):
    """No description is allowed for here, since it may hold the very part that was not done."""
    return min((got.changes - outcome_of(entry.scene, reading).changes for reading in entry.means), key=len)


def _lacks_description(scene, line):
    if not line.startswith(_ORDERS):
        return False
    texts = (value for place, value in outcome_of(scene, line).changes if place[-1] == "text")
    return not any(text and text in line for text in texts)


def _is(got, meant):
    if meant.changes or got.changes:
        return got.changes == meant.changes
    # It only looks, so the reply is all there is to compare.
    keys = [text.key for text in texts_among(meant.texts) if text.key not in _HOLDERS]
    if not keys:
        return meant.reply in got.reply
    return any(text.key == keys[0] for text in texts_among(got.texts))


def _shows(reply, reading):
    return all(re.search(re.escape(line) + r"(?![\w ])", reply) for line in reading.splitlines())


def score(entry):
    if refusal := _refusal(entry):
        return Score(entry, Verdict.BROKEN, refusal)
    conversation = _conversation(entry.scene, entry.text, YES)
    first = next(conversation)
    if not entry.means:
        return Score(entry, Verdict.WRONG if first.changes else Verdict.RIGHT, first.reply, first.changes)
    if _is_right(entry, first):
        return Score(entry, Verdict.RIGHT, first.reply)
    if unmeant := _unmeant(entry, first):
        return Score(entry, Verdict.WRONG, first.reply, unmeant)
    second = next(conversation)
    if second.changes == first.changes and not second.accepted:
        return Score(entry, Verdict.PARTLY if first.changes else Verdict.MISSED, first.reply)
    replies = f"{first.reply}\n> {YES}\n{second.reply}"
    if _is_right(entry, second):
        return Score(entry, Verdict.CONFIRMED, replies)
    if unmeant := _unmeant(entry, second):
        # Nobody agrees to a command that they did not mean, unless they are shown the one that they did.
        deceived = any(_shows(first.reply, reading) for reading in entry.means)
        return Score(entry, Verdict.WRONG if deceived else Verdict.MISREAD, replies, unmeant)
    return Score(entry, Verdict.PARTLY if second.changes else Verdict.MISSED, replies)


def understood(scene, text):
    """What the reader makes of it, before anything is done."""
    return speaker_in(SCENES[scene].original, SCENES[scene].speaker).read(text).understood()


def share_understood(scores):
    """Of the sentences that mean a command, and whose command works."""
    verdicts = [one.verdict for one in scores if one.entry.means and one.verdict is not Verdict.BROKEN]
    return sum(verdict in GOOD for verdict in verdicts) / max(len(verdicts), 1)


def _describe(one):
    entry = one.entry
    lines = [f"[{one.verdict}] {entry.scene}: {entry.text!r}", f"  means: {list(entry.means) or 'nothing'}"]
    changes = sorted(f"{'.'.join(map(str, place))} = {value!r:.100}" for place, value in one.unmeant)
    lines += [f"  unmeant: {change}" for change in changes[:5]]
    return "\n".join([*lines, indent(one.reply, "  | ")])


def report(scores, *, verbose=False):
    lines = [_describe(one) for one in scores if verbose or one.verdict not in GOOD]
    commands = Counter(one.verdict for one in scores if one.entry.means)
    others = Counter(one.verdict for one in scores if not one.entry.means)
    lines += ["", f"{commands.total()} sentences mean a command"]
    lines += [f"{commands[verdict]:5} {verdict}" for verdict in Verdict]
    lines += [f"{others.total()} must change nothing", f"{others[Verdict.RIGHT]:5} changed nothing"]
    lines += [f"{others[Verdict.WRONG]:5} {Verdict.WRONG}"]
    wrong = (commands + others)[Verdict.WRONG]
    return "\n".join([*lines, f"Understood: {share_understood(scores):.1%}. Wrong: {wrong}."])


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("file", nargs="?", default=DEVELOPMENT)
    parser.add_argument("-v", "--verbose", action="store_true", help="also show the sentences that were right")
    options = parser.parse_args()
    scores = [score(entry) for entry in load(options.file)]
    print(report(scores, verbose=options.verbose))
    return any(one.verdict in (Verdict.WRONG, Verdict.BROKEN) for one in scores)


if __name__ == "__main__":
    sys.exit(main())
