"""The real host on a virtual clock, with instant delivery: for the demo, practice and scenario tests.

It is a platform of its own, so its methods take and show bare ids.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from itertools import count

from sqlalchemy import Engine, delete

from bot import identity
from bot.chat import Incoming
from bot.commands.call import Registry
from bot.commands.registry import load_registry
from bot.commands.result import Result
from bot.host import Host, note_delivery
from bot.store import games, members
from bot.store.database import MEMORY, open_database
from bot.store.games import Game
from bot.store.schema import outbox

ACCOUNT = identity.qualify(identity.SANDBOX, "sandbox")
_TAKE_ALL = delete(outbox).where(outbox.c.status == "pending").returning(outbox)


def qualified(bare_id: str) -> str:
    """A user or a group of the sandbox, as the host knows it."""
    return identity.beside(ACCOUNT, bare_id)


@dataclass(frozen=True)
class Line:
    """One chat message. `chat` is the group, or the user whose private chat it is."""

    at: datetime
    private: bool
    chat: str
    # None for the bot.
    speaker: str | None
    text: str
    kind: str = ""
    picture: bytes | None = None


class Sandbox:
    def __init__(
        self,
        now: datetime,
        seed: str,
        engine: Engine | None = None,
        registry: Registry | None = None,
        *,
        browser_only: bool = False,
    ) -> None:
        """With `browser_only`, every message is worded as for a game that has no chat, replies included."""
        self.account = identity.SANDBOX_PAGES if browser_only else ACCOUNT
        serials = count(1)
        self.host = Host(
            engine or open_database(MEMORY),
            registry=registry or load_registry(),
            new_seed=lambda: f"{seed}-{next(serials)}",
        )
        self.now = now
        self.transcript: list[Line] = []
        self.last_result = Result()

    def say(
        self, user: str, text: str, group: str | None = None, *, mentioned: bool = False, admin: bool = False
    ) -> list[Line]:
        """Types a message and returns all that the bot sends because of it."""
        user_id, group_id = qualified(user), None if group is None else qualified(group)
        message = Incoming(
            self.account, user_id, group_id, text, self.now, nickname=user, mentioned=mentioned, group_admin=admin
        )
        return self.pass_on(message, self.host.receive)

    def pass_on(self, message: Incoming, receive: Callable[[Incoming], Result]) -> list[Line]:
        """As `say`, for a message that does not simply go to the host."""
        user = identity.bare(message.user_id)
        chat = user if message.group_id is None else identity.bare(message.group_id)
        self.transcript.append(Line(self.now, message.private, chat, user, message.text))
        self.last_result = receive(message)
        return self.deliver() + self.run_until(self.now)

    def deliver(self) -> list[Line]:
        with self.host.session(self.now) as session:
            rows = sorted(session.db.execute(_TAKE_ALL))
            for row in rows:
                if row.prompts:
                    note_delivery(session, row.game_id, row.prompts)
        lines = [
            Line(self.now, row.private, identity.bare(row.recipient), None, row.text, row.kind, row.picture)
            for row in rows
        ]
        self.transcript += lines
        return lines

    def next_wake(self) -> datetime | None:
        wake = self.host.next_wake()
        return None if wake is None else datetime.fromtimestamp(wake, UTC)

    def run_until(self, moment: datetime) -> list[Line]:
        """Lets time pass, stopping at every timer on the way."""
        lines = []
        while (wake := self.next_wake()) and wake <= moment:
            self.now = max(self.now, wake)
            self.host.sweep(self.now, [self.account])
            lines += self.deliver()
        self.now = max(self.now, moment)
        return lines

    def game_in(self, group: str) -> Game:
        """A copy of the group's game, for simulated players and tests to look at."""
        with self.host.session(self.now) as session:
            game_id = games.latest_in_group(session.db, qualified(group))
            assert game_id is not None
            return session.game(game_id)

    def members_of(self, game: Game) -> list[members.Member]:
        with self.host.engine.connect() as db:
            return [replace(one, user_id=identity.bare(one.user_id)) for one in members.of_game(db, game.id)]
