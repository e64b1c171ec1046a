"""A message's words, and cutting a long one into parts that a chat will take."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from bot.delivery.buttons import Button, buttons_of
from bot.media import Medium
from bot.messages import facts_shown_by, questions_among, render
from bot.quoting import BAR, inline
from rules.core.text.notices import Text, say
from rules.core.text.pictures import HIDDEN
from rules.core.text.unseen import JOINERS

PART_LENGTH = 800
_LONGEST_KEPT_WHOLE = 100
# What a cut must not fall within: a mention, a word, an address or a picture's token, and a character made of several.
_WHOLE = re.compile(
    rf"@[^\s@]{{1,40}}|[!-?A-~]+[{JOINERS}{HIDDEN}]*|[\U0001f1e6-\U0001f1ff]{{2}}"
    rf"|.(?:\u200d.|[{JOINERS}\U0001f3fb-\U0001f3ff])+"
)


@dataclass(frozen=True)
class Worded:
    words: str
    # The words of each question in it, in order.
    questions: Sequence[str] = ()
    buttons: Sequence[Button] = ()


def worded(text: Text, game: str = "", lane: int = 0, medium: Medium = "chat") -> Worded:
    questions = list(questions_among([text]))
    buttons = [button for question in questions for button in buttons_of(question, game, lane)]
    words, *asked = (render(one, game, lane, medium) for one in (text, *questions))
    return Worded(words, asked, buttons)


def headed(text: Text, game: str, lane: int = 0, medium: Medium = "chat") -> Worded:
    """Its reader may be in several games."""
    plain = worded(text, game, lane, medium)
    if not game or "game" in facts_shown_by(text.key):
        return plain
    gap = "\n" * plain.words.startswith(BAR)
    return replace(plain, words=f"【{inline(game)}】{gap}{plain.words}")


def joined(messages: Sequence[Worded]) -> Worded:
    questions = [question for one in messages for question in one.questions]
    buttons = [button for one in messages for button in one.buttons]
    return Worded("\n\n".join(one.words for one in messages), questions, buttons)


def _cut(line: str) -> Iterator[str]:
    """Only a user's text makes a line this long, so what runs on is marked as theirs."""
    while len(line) > PART_LENGTH:
        near = _WHOLE.finditer(line, PART_LENGTH - _LONGEST_KEPT_WHOLE, PART_LENGTH + _LONGEST_KEPT_WHOLE)
        end = next((one.start() for one in near if one.start() < PART_LENGTH < one.end()), PART_LENGTH)
        yield line[:end]
        line = BAR + line[end:]
    yield line


def _pieces(message: Worded) -> Iterator[str]:
    """Lines, except that a question stays with its choices if they fit in one part."""
    text, cuts = message.words, [-1]
    for question in message.questions:
        if (cut := text.find(f"\n{question}", cuts[-1] + 1)) >= 0:
            cuts.append(cut)
    for block in (text[start + 1 : end] for start, end in pairwise([*cuts, len(text)])):
        for line in [block] if len(block) <= PART_LENGTH else block.split("\n"):
            yield from _cut(line)


def split_parts(message: Worded) -> list[str]:
    """Cuts at line ends where it can. A later part opens with our own words, never a user's."""
    parts = [""]
    for piece in _pieces(message):
        if parts[-1] and len(parts[-1]) + len(piece) > PART_LENGTH:
            parts.append("")
        parts[-1] += piece + "\n"
    return [
        render(say("host.continued", part=number, parts=len(parts), text=part)) if number > 1 else part.strip()
        for number, part in enumerate(parts, 1)
    ]
