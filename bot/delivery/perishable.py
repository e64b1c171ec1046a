"""The words of a message that hold only for a time: its questions and reminders.

They are noted as it is written, so that one that goes out late can go without them and lose nothing else.
"""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime

from bot.media import Medium
from bot.messages import render
from bot.store.games import Game
from rules.core.text.notices import GROUP, Notice, Text, say


def deadline_of(game: Game) -> datetime | None:
    return game.ruleset.deadline(game.state) if game.state.stage == "running" else None


def occasion(game: Game, audience: str) -> str:
    """What a reminder speaks of. It holds for as long as this stays the same."""
    asked = [] if audience == GROUP else [prompt.key for prompt in game.state.prompts_for(audience)]
    deadline = deadline_of(game)
    return json.dumps([audience, game.state.stage, game.position, deadline and deadline.timestamp(), asked])


@dataclass(frozen=True)
class Perishable:
    # A prompt's key or a reminder's occasion, and its words.
    pieces: Sequence[tuple[str, str]]
    # The message says nothing else.
    alone: bool

    @classmethod
    def among(cls, notices: Sequence[Notice], reminded_of: str, game: str, lane: int, medium: Medium) -> "Perishable":
        texts: list[tuple[str, object]] = []
        alone = True
        for notice in notices:
            if notice.kind == "reminder":
                texts.append((reminded_of, notice.text))
            elif notice.prompts and isinstance(lines := notice.text.facts.get("lines"), list):
                texts += zip(notice.prompts, lines[-len(notice.prompts) :], strict=True)
                alone &= len(lines) == len(notice.prompts)
            else:
                alone = False
        return cls([(key, render(text, game, lane, medium)) for key, text in texts if isinstance(text, Text)], alone)

    def stored_for(self, part: str) -> str:
        """With each piece's words as far as they are in this part of the message."""

        def within(words: str) -> str:
            lines = words if words in part else "\n".join(line for line in words.split("\n") if line in part)
            return lines if lines in part else ""

        if not self.pieces:
            return ""
        pieces = [(key, within(words)) for key, words in self.pieces]
        return json.dumps({"pieces": pieces, "alone": self.alone}, ensure_ascii=False)

    @classmethod
    def load(cls, stored: str) -> "Perishable":
        return cls(**json.loads(stored))

    def left_of(self, part: str, holds: Callable[[str], bool]) -> str | None:
        """None if nothing is."""
        stale = [words for key, words in self.pieces if not holds(key)]
        if self.alone and len(stale) == len(self.pieces):
            return None
        for words in filter(None, stale):
            # From the end, where questions stand. A letter before one may quote it.
            before, found, after = part.rpartition(words)
            part = before + render(say("delivery.expired")) + after if found else part
        return part
