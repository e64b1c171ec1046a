"""Where people want nudges, what they have been nudged for, and what has lately been sent."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal, NamedTuple

from sqlalchemy import Connection, and_, bindparam, delete, exists, func, insert, or_, select

from bot.store.schema import (
    games,
    inputs,
    members,
    nudge_codes,
    nudge_occasions,
    nudge_sends,
    nudge_targets,
    online_hours,
    outbox,
)
from rules.core.text.notices import GROUP

CODE_DIGITS = 6
# Any number, as long as every process uses the same.
_SWEEP_LOCK = 0x5A16


@dataclass(frozen=True)
class Target:
    user_id: str
    service: str
    target: str
    failures: int = 0
    answered_at: float = 0


@dataclass(frozen=True)
class Code:
    user_id: str
    service: str
    target: str
    account: str
    code: str
    made_at: float
    status: Literal["new", "sent", "failed"] = "new"
    wrong_tries: int = 0


@dataclass(frozen=True)
class Occasion:
    user_id: str
    game_id: int
    key: str
    since: float
    tries: int = 0
    next_try: float = 0
    sent_at: float | None = None


@dataclass(frozen=True)
class Send:
    target: str
    user_id: str
    is_code: bool
    words: str
    at: float


class Seat(NamedTuple):
    """In a running game, of someone who has nudges."""

    user_id: str
    seat: str
    game_id: int
    game_name: str
    account: str
    # Their own hours online, as stored.
    spans: str | None
    # One of these two differs once the game has changed.
    last_input: int | None
    staged_from: int | None


class Undelivered(NamedTuple):
    private: bool
    created_at: float
    failed: bool
    held: bool


_ANYONE = select(or_(exists().select_from(nudge_targets), exists().select_from(nudge_codes)))
_SEATS = (
    select(
        *(members.c.user_id, members.c.seat, games.c.id, games.c.name, games.c.account, online_hours.c.spans),
        select(func.max(inputs.c.id)).where(inputs.c.game_id == games.c.id).scalar_subquery(),
        games.c.staged_from,
    )
    .join_from(members, games)
    .outerjoin(online_hours, online_hours.c.user_id == members.c.user_id)
    .where(members.c.user_id.in_(select(nudge_targets.c.user_id)), games.c.stage == "running", members.c.seat != GROUP)
    .order_by(games.c.id)
)
_UNDELIVERED = select(outbox.c.private, outbox.c.created_at, outbox.c.status == "failed", outbox.c.held).where(
    outbox.c.status.in_(["pending", "failed"]),
    outbox.c.account == bindparam("bot"),
    outbox.c.game_id == bindparam("game"),
    or_(~outbox.c.private, outbox.c.recipient == bindparam("user")),
)


def anyone(db: Connection) -> bool:
    return bool(db.scalar(_ANYONE))


def take_turn(db: Connection) -> bool:
    """False if another process is sweeping. The turn lasts until the commit; SQLite has but one writer anyway."""
    return db.dialect.name != "postgresql" or bool(db.scalar(select(func.pg_try_advisory_xact_lock(_SWEEP_LOCK))))


def seats(db: Connection) -> list[Seat]:
    return [Seat(*row) for row in db.execute(_SEATS)]


def stored_game(db: Connection, game_id: int) -> tuple[str, str, str]:
    """Its rule set, its pack's digest and its state, without claiming it."""
    query = select(games.c.ruleset, games.c.pack_digest, games.c.state).filter_by(id=game_id)
    ruleset, digest, state = db.execute(query).one()
    return ruleset, digest, state


def undelivered(db: Connection, seat: Seat) -> list[Undelivered]:
    """The game's mail to this person or to its group."""
    rows = db.execute(_UNDELIVERED, {"bot": seat.account, "game": seat.game_id, "user": seat.user_id})
    return [Undelivered(*row) for row in rows]


def targets(db: Connection, **matching: object) -> list[Target]:
    return [Target(*row) for row in db.execute(select(nudge_targets).filter_by(**matching))]


def target_of(db: Connection, user_id: str) -> Target | None:
    return next(iter(targets(db, user_id=user_id)), None)


def set_target(db: Connection, target: Target) -> None:
    db.execute(delete(nudge_targets).filter_by(user_id=target.user_id))
    db.execute(insert(nudge_targets), vars(target))


def change_target(db: Connection, target: Target, **values: object) -> None:
    """Nothing, if its owner has since given another or none."""
    own = nudge_targets.update().filter_by(user_id=target.user_id, service=target.service, target=target.target)
    db.execute(own.values(values))


def codes(db: Connection, **matching: object) -> list[Code]:
    return [Code(*row) for row in db.execute(select(nudge_codes).filter_by(**matching))]


def code_of(db: Connection, user_id: str) -> Code | None:
    return next(iter(codes(db, user_id=user_id)), None)


def set_code(db: Connection, code: Code) -> None:
    drop_code(db, code.user_id)
    db.execute(insert(nudge_codes), vars(code))


def change_code(db: Connection, code: Code, **values: object) -> bool:
    """False if it has since been used or replaced."""
    return db.execute(nudge_codes.update().filter_by(user_id=code.user_id, code=code.code).values(values)).rowcount > 0


def drop_code(db: Connection, user_id: str) -> None:
    db.execute(delete(nudge_codes).filter_by(user_id=user_id))


def forget(db: Connection, user_id: str) -> None:
    """What was sent stays, so that turning nudges off and on resets no quota."""
    for table in (nudge_targets, nudge_codes, nudge_occasions):
        db.execute(delete(table).filter_by(user_id=user_id))


def occasions(db: Connection, **matching: object) -> list[Occasion]:
    return [Occasion(*row) for row in db.execute(select(nudge_occasions).filter_by(**matching))]


def save_occasions(db: Connection, changed: Collection[Occasion]) -> None:
    drop_occasions(db, changed)
    if changed:
        db.execute(insert(nudge_occasions), [vars(one) for one in changed])


def drop_occasions(db: Connection, gone: Collection[Occasion]) -> None:
    if gone:
        own = and_(*(column == bindparam(column.name) for column in nudge_occasions.primary_key))
        db.execute(delete(nudge_occasions).where(own), [vars(one) for one in gone])


def sends(db: Connection, since: float, **matching: object) -> list[Send]:
    query = select(*list(nudge_sends.c)[1:]).filter_by(**matching).where(nudge_sends.c.at > since)
    return [Send(*row) for row in db.execute(query)]


def add_send(db: Connection, send: Send, forget_before: float) -> None:
    db.execute(delete(nudge_sends).where(nudge_sends.c.at <= forget_before))
    db.execute(insert(nudge_sends), vars(send))
