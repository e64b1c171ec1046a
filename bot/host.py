"""The host's whole surface: a message in, a timer due, a prompt delivered.

Everything here is synchronous and takes the time as an argument, so the server, the demo and the
tests all run the same code. Call it from one thread.
"""

import secrets
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from pathlib import Path

from sqlalchemy import Connection, Engine, func, select, text

from bot.chat import Incoming
from bot.commands.call import Call
from bot.commands.registry import Registry, load_registry
from bot.commands.router import route
from bot.commands.table import Typed
from bot.delivery.writer import reply_address
from bot.games.session import Session
from bot.messages import render
from bot.store import games, links, schema
from rules.core.model.pack import Pack
from rules.core.model.state import Input
from rules.core.ruleset import AnyRuleset
from rules.core.text.notices import CLOCK, say

LONGEST_MESSAGE = 5000
MOST_COMMANDS = 30

_SEE = text("INSERT INTO seen_events (key, at) VALUES (:key, :at) ON CONFLICT DO NOTHING")


@dataclass
class Host:
    engine: Engine
    # Where a host keeps its own packs, under packs/.
    home: Path | None = None
    # As the host wrote them, for `identity.is_listed`.
    superusers: Collection[str] = ()
    public_url: str | None = None
    # How long `.gm 结束` waits, so that a slip can be undone before every secret is posted.
    end_grace: timedelta = timedelta()
    new_seed: Callable[[], str] = lambda: secrets.token_hex(16)
    registry: Registry = field(default_factory=load_registry)
    # By verb: draws the PNG that goes with its reply.
    illustrators: dict[str, Callable[[Call], bytes | None]] = field(default_factory=dict)
    _packs: dict[str, Pack] = field(default_factory=dict)

    @contextmanager
    def session(self, now: datetime) -> Iterator[Session]:
        """State, journal and outbox are committed together, or not at all."""
        with self.engine.begin() as db:
            session = Session(self, db, now)
            yield session
            session.flush()

    def stored_pack(self, db: Connection, ruleset: AnyRuleset, digest: str) -> Pack:
        if digest not in self._packs:
            self._packs[digest] = ruleset.pack_type.model_validate_json(games.pack_document(db, digest))
        return self._packs[digest]

    def read(self, message: Incoming) -> Sequence[Typed]:
        """The commands in a message; none for chatter. It touches no database."""
        commands = self.registry.table.read(message.text[:LONGEST_MESSAGE], private=message.private)
        return commands if message.private else [typed for typed in commands if typed.rows]

    def receive(self, message: Incoming) -> None:
        if commands := self.read(message):
            with self.session(message.received_at) as session:
                handle(session, message, commands)

    def due_games(self, now: datetime, accounts: Collection[str]) -> list[int]:
        with self.engine.connect() as db:
            return games.due(db, now.timestamp(), accounts)

    def next_wake(self) -> float | None:
        with self.engine.connect() as db:
            earliest: float | None = db.scalar(select(func.min(schema.games.c.wake_at)))
        return earliest

    def wake(self, game_id: int, now: datetime) -> None:
        with self.session(now) as session:
            session.ring_alarms(session.game(game_id))

    def sweep(self, now: datetime, accounts: Collection[str]) -> None:
        for game_id in self.due_games(now, accounts):
            self.wake(game_id, now)

    def note_outage(self, account: str, since: datetime, until: datetime) -> None:
        with self.engine.begin() as db:
            links.note_outage(db, account, since.timestamp(), until.timestamp())


def handle(session: Session, message: Incoming, commands: Sequence[Typed]) -> None:
    if not first_sighting(session, message.event_key):
        return
    if len(message.text) > LONGEST_MESSAGE:
        refusal = say("core.too_long", length=len(message.text), most=LONGEST_MESSAGE)
    elif len(commands) > MOST_COMMANDS:
        refusal = say("host.too_many_commands", most=MOST_COMMANDS)
    else:
        route(session, message, commands)
        return
    session.outbox.send(reply_address(message), render(refusal))


def start_prompt_timers(session: Session, game_id: int, keys: str) -> None:
    """The message that carried these prompts has arrived."""
    session.apply(session.game(game_id), Input(verb="delivered", actor=CLOCK, text=keys, at=session.now))


def first_sighting(session: Session, event_key: str | None) -> bool:
    """False for an event that the platform has pushed before."""
    if event_key is None:
        return True
    return session.db.execute(_SEE, {"key": event_key, "at": session.now.timestamp()}).rowcount > 0
