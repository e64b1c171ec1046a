"""One transaction: the games that it touches, their history, and the messages that it sends."""

from collections.abc import Callable, Hashable, Sequence
from datetime import UTC, datetime
from functools import partial
from typing import NoReturn, TypeVar

from sqlalchemy import Connection, Engine

from bot import identity
from bot.chronicle import sealing
from bot.delivery.writer import OutboxWriter
from bot.games import lanes
from bot.games.library import Library
from bot.history import playing
from bot.store import aliases, games, history, members
from bot.store.games import Game
from rules.core import engine, ruleset
from rules.core.long_work import long_work
from rules.core.model.state import GameState, Input
from rules.core.text.notices import CLOCK, GROUP, Notice, Text, say

# Far above any real batch of due timers; reaching it is a bug, which must not hang the host.
MOST_ALARMS = 1000

T = TypeVar("T")


class CommitFirst(Exception):
    """A command needs this transaction's changes to be committed before it can begin."""


class Session:
    def __init__(self, library: Library, db: Connection, now: datetime) -> None:
        self._library = library
        self.db = db
        self.now = now
        self.outbox = OutboxWriter(db, now)
        # How many inputs have changed a game.
        self.recorded = 0
        # Where long work reads the database. Without one, it is done in this transaction.
        self.reader: Engine | None = None
        # Who could change a game that is being studied.
        self.studied_seats: list[str] = []
        # Whether a slow message may leave its rest for another transaction, and that rest.
        self.in_pieces = False
        self.rest: Callable[[Session], object] | None = None
        # That rest takes up a command again, and needs its long work.
        self.midway = False
        self._games: dict[int, Game] = {}

    def game(self, game_id: int) -> Game:
        """Claims a game for this transaction."""
        if game_id not in self._games:
            row = games.claim(self.db, game_id)
            ruleset = self._library.rulesets[row.ruleset]
            game = self._games[game_id] = Game(
                id=row.id,
                name=row.name,
                account=row.account,
                group_id=row.group_id,
                ruleset=ruleset,
                pack=self._library.pack(self.db, ruleset, row.pack_digest),
                pack_digest=row.pack_digest,
                read_state=partial(self.read_state, ruleset, row.id, row.state),
                stored_stage=row.stage,
                document=row.state,
                roll_count=row.roll_count,
                tended_at=row.tended_at,
                deaf_since=row.deaf_since,
                deaf_until=row.deaf_until,
                catching_up=bool(row.catching_up),
                row=row._asdict(),
                unsealed=row.stage == "ended" and row.wake_at is not None,
            )
            self._catch_up_on_outage(game)
        return self._games[game_id]

    def changed_game(self, game_id: int) -> Game | None:
        """The game, if its row is behind this transaction."""
        game = self._games.get(game_id)
        return game if game and game.changed else None

    def read_state(self, ruleset: ruleset.AnyRuleset, game_id: int, document: str) -> GameState:
        """The server overrides this to reuse its last parse."""
        state: GameState = ruleset.state_type.model_validate_json(document)
        return state

    def study(self, game: Game, name: Hashable, work: Callable[[Connection, Game], T]) -> T:
        """Long work on a game's history. It may only read, and is given a copy of the game to do with as it likes."""
        reader, copy = self.reader, game.copy()
        if reader is None:
            return work(self.db, copy)
        if game.changed:
            raise CommitFirst

        def read() -> T:
            with reader.connect() as db:
                return work(db, copy)

        self.studied_seats = aliases.senders_to(self.db, game.id)
        # If the game has moved meanwhile, the key differs and the work is done again.
        return long_work((name, game.id, game.document, history.last_input(self.db, game.id)), read)

    def go_on_later(self) -> NoReturn:
        """Commits what a command has written, and runs it again in its next turn. Its game's members wait."""
        self.midway = True
        raise CommitFirst

    def _catch_up_on_outage(self, game: Game) -> None:
        if game.deaf_since is not None and game.deaf_until is not None:
            since, until = (datetime.fromtimestamp(moment, UTC) for moment in (game.deaf_since, game.deaf_until))
            game.deaf_since = game.deaf_until = None
            game.changed = True
            self.apply(game, Input(verb="outage", actor=CLOCK, text=since.isoformat(), at=until))

    def apply(self, game: Game, given: Input, *, override: bool = False) -> list[Text]:
        """Runs an input through the rules and returns the replies to its sender. Raises Refusal."""
        before = game.document
        asked = [prompt.key for prompt in game.state.prompts]
        if playing.may_be_long(game, given) and not game.changed:
            played = self.study(game, (given.model_dump_json(), override), partial(playing.play, given, override))
        else:
            played = playing.play(given, override, self.db, game)
        played.store(self.db, game)
        self.recorded += played.step.acted or game.document != before
        if asked != [prompt.key for prompt in game.state.prompts]:
            # At once, since the same message may go on to show or answer them.
            lanes.assign(self.db, game)
        for notice in played.pushes:
            self.outbox.push(game, notice)
        if asking := [notice for notice in played.pushes if notice.prompts]:
            self._hold_for_the_unclaimed(game, asking)
        return played.step.replies

    def _hold_for_the_unclaimed(self, game: Game, notices: Sequence[Notice]) -> None:
        """Their mail is parked after a move, and so no transport will say that it did not arrive."""
        readers = [(one.seat, one.user_id) for one in members.of_game(self.db, game.id) if one.seat != GROUP]
        reached = {seat for seat, reader in [*readers, (GROUP, game.group_id)] if not identity.is_unclaimed(reader)}
        waiting = {GROUP, *(seat for seat, _ in readers)} - reached
        keys = [key for notice in notices if notice.to in waiting for key in notice.prompts]
        self.note_delivery(game, keys, "undelivered")

    def note_delivery(self, game: Game, keys: Sequence[str], verb: str) -> None:
        if keys:
            self.apply(game, Input(verb=verb, actor=CLOCK, text="\n".join(keys), at=self.now))

    def ring_alarms(self, game: Game) -> None:
        """Fires every timer that is due. Doing so twice changes nothing."""
        if game.unsealed:
            self._seal(game, self.study(game, "chronicle", sealing.write))
            return
        for _ in range(MOST_ALARMS):
            alarm = engine.next_alarm(game.ruleset, game.state)
            if alarm is None or alarm.at > self.now:
                # An outage brings the wake time forward without changing the state.
                game.changed = True
                return
            self.apply(game, Input(verb=alarm.verb, actor=CLOCK, text=alarm.text, at=self.now))
        raise RuntimeError("an alarm does not clear")

    def _conclude(self, game: Game) -> None:
        """The server seals the chronicle on the game's last waking, since that is long work."""
        if game.stored_stage == "running" or game.state.day:
            game.unsealed = True
            if self.reader is None:
                self._seal(game, sealing.write(self.db, game))

    def _seal(self, game: Game, written: sealing.Written) -> None:
        sealing.store(self.db, game.id, written)
        game.unsealed, game.changed = False, True
        text = say("gm.digest", digest=written.digest, number=game.id)
        self.outbox.push(game, Notice(to=GROUP, text=text, day=game.state.day))

    def flush(self) -> None:
        for game in self._games.values():
            if game.stage == "ended" and game.stored_stage != "ended":
                self._conclude(game)
            game.stored_stage = game.stage
            if game.changed:
                games.save(self.db, game)
                game.changed = False
        self.outbox.flush()

    def let_go(self) -> None:
        """Its games refer back to it, so their states would pile up for a collection that stops every thread."""
        self._games.clear()
