"""An input to a game that a rewind has set back: what was kept for this moment follows it, and little is said twice."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial

from sqlalchemy import Connection

from bot.history import steps
from bot.history.backlog import Backlog, echo
from bot.history.corrections import Corrections
from bot.history.wording import Wording
from bot.store import history, leftovers
from bot.store.games import Game
from bot.store.history import Origin, Record, Step
from bot.store.leftovers import Kept, Told
from rules.core.ruleset import Turn
from rules.core.text.notices import GROUP, Notice, say

# The origin of a copy of the input in hand, until that has an id.
_UNSTORED = 0


@dataclass(frozen=True)
class CaughtUp:
    # The kept inputs that followed the one in hand.
    steps: Sequence[Step]
    pushes: Sequence[Notice]
    # Those that were looked at, and those that are to wait now.
    loaded: Sequence[Kept]
    waiting: Sequence[Kept]
    told: Sequence[Told] | None

    def store(self, db: Connection, game: Game, origin: Origin) -> None:
        """`origin` is the input in hand."""

        def placed(record: Record) -> Record:
            unstored = record.origin and record.origin.id == _UNSTORED
            return record.model_copy(update={"origin": origin}) if unstored else record

        for step in self.steps:
            history.add(db, game, replace(step, record=placed(step.record)))
        leftovers.save_kept(db, game.id, self.loaded, [Kept(placed(one.record), one.id) for one in self.waiting])
        if self.told is not None:
            leftovers.save_told(db, game.id, self.told)
        game.catching_up = leftovers.any_left(db, game.id)


def after(db: Connection, game: Game, step: Step, wording: Wording) -> CaughtUp | None:
    """Of a step that has just been taken. It only reads the tables. None if there is nothing to record."""
    given = step.record.input
    # First, so that what is said again is said in the words in which it was read.
    corrections = Corrections(game, wording, leftovers.told_of(db, game.id))
    if not steps.keep(game, step, wording):
        return None
    backlog, loaded = Backlog(game, wording), dict[int | None, Kept]()
    older = partial(leftovers.kept_by, db, game.id, given.actor)
    backlog.waiting = echo(game, step.record.model_copy(update={"origin": Origin(_UNSTORED, given.at)}), older)

    def load(day: int | None) -> None:
        fresh = [one for one in leftovers.kept_until(db, game.id, day) if one.id not in loaded]
        loaded.update((one.id, one) for one in fresh)
        # In the order in which they were kept.
        backlog.waiting = sorted(backlog.waiting + fresh, key=lambda one: one.id or math.inf)

    loaded_until = None
    while loaded_until != game.state.day:
        load(loaded_until := game.state.day)
        backlog.play_due(given.at)
    pushes = [notice for one in (step, *backlog.steps) for notice in one.pushes]
    if game.state.stage == "ended":
        load(None)
        pushes += backlog.farewell()
    told = None
    if pushes or game.state.day != step.record.position[0]:
        pushes = _corrected(game, corrections, pushes, given.at)
        told = corrections.told
    return CaughtUp(backlog.steps, pushes, [*loaded.values()], backlog.waiting, told)


def _corrected(game: Game, corrections: Corrections, pushes: list[Notice], now: datetime) -> list[Notice]:
    state, news = game.state, corrections.sift(pushes)
    day_is_over = any(one.notice.to == GROUP and one.notice.day < state.day for one in corrections.told)
    if day_is_over and state.stage != "ended" and not any((one.to, one.kind) == (GROUP, "report") for one in news):
        news.append(_carrying_on(game, now))
    return corrections.withdraw() + news


def _carrying_on(game: Game, now: datetime) -> Notice:
    """The group's report did not change, so nothing else would tell it that the next day is open again."""
    turn = Turn(game.ruleset, game.state, game.pack, now, GROUP)
    game.ruleset.verbs["progress"](turn)
    text = say("gm.carrying_on", progress=[notice.text for notice in turn.notices])
    return Notice(to=GROUP, text=text, day=game.state.day)
