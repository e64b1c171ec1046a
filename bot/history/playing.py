"""A live input, played first and stored afterwards, so that the playing can be done on another thread."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection

from bot.history import catching_up, steps
from bot.history.catching_up import CaughtUp
from bot.history.replay import UPKEEP
from bot.history.wording import Wording
from bot.store import history
from bot.store.games import Game
from bot.store.history import Origin, Step
from rules.core.model.state import Input
from rules.core.text.notices import CLOCK, GM, Notice

# In characters. A war of seven has half of it, and one of twenty takes some 0.15 s to close a day.
LARGE_STATE = 80_000


class Played(NamedTuple):
    step: Step
    document: str
    recorded: bool
    caught_up: CaughtUp | None = None

    @property
    def pushes(self) -> Sequence[Notice]:
        return (self.caught_up or self.step).pushes

    def store(self, db: Connection, game: Game) -> None:
        if game.document != self.document:
            game.restore(self.document)
        if self.recorded:
            input_id = history.add(db, game, self.step, undoable=self.step.record.override)
            if self.caught_up:
                self.caught_up.store(db, game, Origin(input_id, self.step.record.input.at))


def may_be_long(game: Game, given: Input) -> bool:
    """The GM or the clock can end a day. After a rewind, the next day's kept orders follow too."""
    moves_on = given.actor in (GM, CLOCK) and given.verb not in UPKEEP and not game.ruleset.verbs[given.verb].only_looks
    return moves_on and (game.catching_up or len(game.document) > LARGE_STATE)


def play(given: Input, override: bool, db: Connection, game: Game) -> Played:
    """Changes `game`, and only reads the tables. Raises Refusal."""
    wording, step = Wording(game.name, game.medium), steps.take(game, given, override=override)
    if game.catching_up:
        caught_up = catching_up.after(db, game, step, wording)
        return Played(step, game.document, caught_up is not None, caught_up)
    recorded = steps.keep(game, step, wording)
    return Played(step, game.document, recorded)
