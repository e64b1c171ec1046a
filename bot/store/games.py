"""Loading and saving a game's row, and its own copy of its pack."""

import hashlib
from collections import namedtuple
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cache, cached_property, partial
from typing import Any

from sqlalchemy import Connection, bindparam, insert, select, update

from bot import identity
from bot.media import Medium
from bot.store.schema import games, packs
from bot.store.statements import Prepared
from rules.core import presence
from rules.core.engine import next_alarm
from rules.core.model.pack import Pack
from rules.core.model.state import GameState
from rules.core.ruleset import AnyRuleset

# How many of a group's games a new one looks back on.
REMEMBERED = 100


@dataclass
class Game:
    """A game as one transaction holds it."""

    id: int
    name: str
    account: str
    group_id: str
    ruleset: AnyRuleset
    pack: Pack
    pack_digest: str
    # Parsing is most of what a command costs, and some never look at the state.
    read_state: Callable[[], GameState]
    stored_stage: str
    # The state as last accepted, from which a refused input is taken back.
    document: str
    roll_count: int
    tended_at: float
    deaf_since: float | None
    deaf_until: float | None
    catching_up: bool
    # Its columns as they are stored.
    row: dict[str, object]
    # It has ended, and is due at once to have its chronicle written.
    unsealed: bool = False
    changed: bool = field(default=False)

    @cached_property
    def state(self) -> GameState:
        return self.read_state()

    @property
    def is_read(self) -> bool:
        return "state" in vars(self)

    @property
    def stage(self) -> str:
        return self.state.stage if self.is_read else self.stored_stage

    @property
    def medium(self) -> Medium:
        return identity.medium_of(self.account)

    def copy(self) -> "Game":
        """With a state of its own."""
        return replace(self, read_state=partial(self.ruleset.state_type.model_validate_json, self.document))

    def restore(self, document: str) -> None:
        self.state = self.ruleset.state_type.model_validate_json(document)
        self.document = document

    @property
    def position(self) -> tuple[int, int]:
        return self.ruleset.position(self.state)


Row: Any = namedtuple("Row", games.c.keys())  # type: ignore[misc]

_CLAIM = Prepared(select(games).where(games.c.id == bindparam("game")).with_for_update())
_SAVE = update(games).where(games.c.id == bindparam("game"))
_DUE = (
    select(games.c.id)
    .where(games.c.wake_at <= bindparam("now"), games.c.account.in_(bindparam("accounts", expanding=True)))
    .order_by(games.c.wake_at)
)
_IN_GROUP = (
    select(games.c.id)
    .where(games.c.group_id == bindparam("group"))
    .order_by(games.c.live_group.is_(None), games.c.id.desc())
    .limit(1)
)


def claim(db: Connection, game_id: int) -> Any:
    """The game's row, locked until the transaction ends."""
    db.info["claimed"] = game_id
    [row] = _CLAIM.rows(db, game=game_id)
    return Row._make(row)


def take_last_claim(db: Connection) -> int | None:
    """Which game a fault belongs to, even if its state could not be read."""
    return None if db.invalidated else db.info.pop("claimed", None)


def due(db: Connection, now: float, accounts: Collection[str]) -> list[int]:
    """Only the games of accounts that can hear their players move on."""
    return list(db.scalars(_DUE, {"now": now, "accounts": list(accounts)}))


def latest_in_group(db: Connection, group_id: str) -> int | None:
    """The group's live game if it has one, else the last that it played."""
    return db.execute(_IN_GROUP, {"group": group_id}).scalar()


def states_in(db: Connection, group_id: str, ruleset: str) -> Iterator[str]:
    """Of the group's latest games of one kind, oldest first. Nothing is read until one is taken."""
    own = (games.c.group_id == group_id, games.c.ruleset == ruleset, games.c.stage == "ended")
    yield from db.scalars(select(games.c.state).where(*own).order_by(games.c.id.desc()).limit(REMEMBERED)).all()[::-1]


def keep_pack(db: Connection, pack: Pack) -> str:
    document = pack.model_dump_json()
    digest = hashlib.sha256(document.encode()).hexdigest()
    if db.execute(select(packs.c.digest).where(packs.c.digest == digest)).first() is None:
        db.execute(insert(packs), {"digest": digest, "document": document})
    return digest


def pack_document(db: Connection, digest: str) -> str:
    document: str = db.execute(select(packs.c.document).where(packs.c.digest == digest)).scalar_one()
    return document


def create(
    db: Connection,
    ruleset: str,
    name: str,
    account: str,
    group_id: str,
    pack: Pack,
    state: GameState,
    now: datetime,
) -> int:
    row = {
        "ruleset": ruleset,
        "name": name,
        "account": account,
        "group_id": group_id,
        "live_group": group_id,
        "stage": state.stage,
        "pack_digest": keep_pack(db, pack),
        "created_at": now.timestamp(),
        "tended_at": now.timestamp(),
        "state": state.model_dump_json(),
    }
    game_id: int = db.execute(insert(games).returning(games.c.id), row).scalar_one()
    return game_id


def note_tended(db: Connection, game: Game, now: datetime) -> None:
    game.tended_at = now.timestamp()
    db.execute(_SAVE, {"game": game.id, "tended_at": game.tended_at})


@cache
def _setting(*columns: str) -> Prepared:
    return Prepared(_SAVE, *columns)


def save(db: Connection, game: Game) -> None:
    """Only what differs, since to set a column is to write its index again."""
    alarm, seats = next_alarm(game.ruleset, game.state), presence.summary(game.state)
    row = {
        "account": game.account,
        "group_id": game.group_id,
        "live_group": None if game.state.stage == "ended" else game.group_id,
        "stage": game.state.stage,
        "pack_digest": game.pack_digest,
        "wake_at": alarm.at.timestamp() if alarm else 0 if game.unsealed else None,
        "deaf_since": game.deaf_since,
        "deaf_until": game.deaf_until,
        "roll_count": game.roll_count,
        "state": game.document,
        "catching_up": game.catching_up,
        "presence": presence.SUMMARY.dump_json(seats).decode(),
    }
    if changed := {name: value for name, value in row.items() if value != game.row[name]}:
        _setting(*changed).run(db, game=game.id, **changed)
        game.row = game.row | changed
