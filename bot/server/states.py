"""Reusing a game's parsed state between commands. Parsing is what makes a late day's orders dearer than the first's."""

from collections import OrderedDict
from datetime import datetime

from sqlalchemy import Connection

from bot.games.library import Library
from bot.games.session import Session
from rules.core.model.state import GameState
from rules.core.ruleset import AnyRuleset

GAMES_KEPT = 64

# By game, least recently used first: a document, and the state that it reads as.
ParsedStates = OrderedDict[int, tuple[str, GameState]]


class WarmSession(Session):
    """The row is still read and locked every time; a kept state serves only if its document is that row's.

    A state is taken out while in use and put back only by a flush, so one that a fault left half changed is dropped.
    """

    def __init__(self, library: Library, db: Connection, now: datetime, parsed: ParsedStates) -> None:
        super().__init__(library, db, now)
        self._parsed = parsed

    def read_state(self, ruleset: AnyRuleset, game_id: int, document: str) -> GameState:
        kept = self._parsed.pop(game_id, None)
        return kept[1] if kept and kept[0] == document else super().read_state(ruleset, game_id, document)

    def flush(self) -> None:
        super().flush()
        for game in self._games.values():
            if game.is_read:
                self._parsed[game.id] = game.document, game.state
        while len(self._parsed) > GAMES_KEPT:
            self._parsed.popitem(last=False)
