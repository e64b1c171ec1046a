"""The host's whole surface: a message in, a timer due, a prompt delivered.

Everything here is synchronous and takes the time as an argument, so the server, the demo and the
tests all run the same code. Call it from one thread.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property, partial

from sqlalchemy import Engine, func, select, text

from bot.chat import Incoming
from bot.commands import attachments, automatic, coded, paging, senders
from bot.commands.call import Command, HostOptions, Registry
from bot.commands.registry import load_registry
from bot.commands.result import Reply, Result
from bot.commands.router import route
from bot.commands.table import MOST_COMMANDS, Typed
from bot.delivery.writer import reply_address
from bot.games.library import Library
from bot.games.presence import attend
from bot.games.session import Session
from bot.store import games, links, schema
from bot.store.statements import Prepared
from rules.core.text.notices import say

LONGEST_MESSAGE = 5000

_SEE = Prepared(text("INSERT INTO seen_events (key, at) VALUES (:key, :at) ON CONFLICT DO NOTHING"))


@dataclass
class Host(HostOptions):
    engine: Engine
    registry: Registry = field(default_factory=load_registry, kw_only=True)

    @cached_property
    def library(self) -> Library:
        return Library(self.registry.rulesets)

    @contextmanager
    def session(self, now: datetime) -> Iterator[Session]:
        """State, journal and outbox are committed together, or not at all."""
        with self.engine.begin() as db:
            session = Session(self.library, db, now)
            yield session
            session.flush()

    def read(self, message: Incoming) -> Sequence[Typed[Command]]:
        """The commands in a message; none for chatter. It touches no database."""
        if form := message.form:
            return [Typed(self.registry.table.look_up(form.command).rows, form.argument, message.text[1:], spaced=True)]
        if message.private and automatic.is_marked(message):
            return []
        table, text = self.registry.table, message.text[:LONGEST_MESSAGE]
        commands = coded.as_claims(table, text, table.read(text, private=message.private), private=message.private)
        return commands if message.private else [typed for typed in commands if typed.rows]

    def carry_out(self, session: Session, message: Incoming, commands: Sequence[Typed[Command]]) -> Result:
        """The replies are left to the caller, to show or to pass to `send_replies`."""
        if not first_sighting(session, message.event_key):
            return Result(accepted=True)
        message = senders.recognised(session, message)
        if message.alias and "@" in message.text and any(row.verb for typed in commands for row in typed.rows):
            message = senders.with_tags(session, message)
            commands = self.read(message)
        if len(message.text) > LONGEST_MESSAGE:
            refusal = say("core.too_long", length=len(message.text), most=LONGEST_MESSAGE)
        elif len(commands) > MOST_COMMANDS:
            refusal = say("host.too_many_commands", most=MOST_COMMANDS)
        else:
            return _attended(message, partial(self._route, message, commands), session)
        return Result([Reply(reply_address(message), refusal)])

    def _route(self, message: Incoming, commands: Sequence[Typed[Command]], session: Session) -> Result:
        def run(commands: Sequence[Typed[Command]]) -> Result:
            result = automatic.unless_repeated(session, message, commands, route(self, session, message, commands))
            return senders.with_directions(session, message, result)

        if message.attachments:
            return attachments.carry_out(self.registry, session, message, commands, run)
        return run(commands)

    def send_replies(self, session: Session, message: Incoming, result: Result) -> Result:
        paging.send(session, senders.recognised(session, message), result, paced=self.paced)
        return result

    def receive(self, message: Incoming) -> Result:
        if not (commands := self.read(message)) and not attachments.needs_an_answer(message):
            return Result()
        with self.session(message.received_at) as session:
            return self.send_replies(session, message, self.carry_out(session, message, commands))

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


def _attended(message: Incoming, piece: Callable[[Session], Result], session: Session) -> Result:
    result = piece(session)
    if not result.ignored:
        senders.remember(session, message)
        attend(session, message.user_id, message.game_id)
    result.rest = result.rest and partial(_attended, message, result.rest)
    return result


def note_delivery(session: Session, game_id: int, keys: str, verb: str = "delivered") -> None:
    """The message that carried these prompts has arrived, or with "undelivered" waits for its reader."""
    session.note_delivery(session.game(game_id), keys.split("\n"), verb)


def was_seen(session: Session, event_key: str) -> bool:
    return session.db.scalar(select(schema.seen_events.c.at).filter_by(key=event_key)) is not None


def first_sighting(session: Session, event_key: str | None) -> bool:
    """False for an event that the platform has pushed before."""
    if event_key is None:
        return True
    return bool(_SEE.run(session.db, key=event_key, at=session.now.timestamp()).rowcount)
