"""Messages on their way out. A row is deleted once sent, and kept as "failed" once given up.

One for a seat or a group that has yet to be claimed after a move is "parked".
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any

from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from bot import identity
from bot.store.schema import outbox
from bot.store.statements import Prepared

_IDS_AT_ONCE = 500
# The kinds that answer a message. A page only shows something, and a reply may be a receipt.
ANSWERS = ("reply", "page")


@dataclass(slots=True)
class Outgoing:
    """One chat message to one recipient."""

    # None for one that could not be stored.
    id: int | None
    account: str
    private: bool
    recipient: str
    kind: str
    text: str
    game_id: int | None = None
    mail_id: int | None = None
    prompts: str = ""
    # A PNG. The text must stand without it.
    picture: bytes | None = None
    # The last part of its message.
    last: bool = True
    attempts: int = 0
    next_try: float = 0
    created_at: float = 0
    # The user in whose turn it is sent.
    turn: str = ""
    perishable: str = ""
    buttons: str = ""
    # It has had to wait for its reader to write.
    held: bool = False


_COLUMNS = [outbox.c[field.name] for field in fields(Outgoing)]
_FRESH = {"status": "pending", "attempts": 0, "next_try": 0.0, "held": False}
_INSERT = Prepared(insert(outbox).returning(outbox.c.id), "status", *(one.name for one in _COLUMNS[1:]))
_PENDING = select(outbox.c.id).where(outbox.c.status == "pending", outbox.c.account == bindparam("bot"))
_OWED = outbox.c.status.in_(["pending", "failed"])
_LISTED = outbox.c.id.in_(bindparam("ids", expanding=True))
_LOAD = select(*_COLUMNS).where(_LISTED).order_by(outbox.c.id)
_DELETE = delete(outbox).where(_LISTED)


def _chunks(ids: Collection[int]) -> list[list[int]]:
    ordered = sorted(ids)
    return [ordered[start : start + _IDS_AT_ONCE] for start in range(0, len(ordered), _IDS_AT_ONCE)]


def add(db: Connection, rows: Sequence[Mapping[str, Any]]) -> list[Outgoing]:
    """Returns those that can be sent."""
    added = []
    for row in rows:
        if identity.is_unclaimed(row["recipient"]):
            _INSERT.rows(db, **_FRESH | {"status": "parked"}, **row)
        else:
            added.append(Outgoing(_INSERT.rows(db, **_FRESH, **row)[0][0], **row))
    return added


def pending_ids(db: Connection, account: str) -> set[int]:
    return set(db.scalars(_PENDING, {"bot": account}))


def answers_waiting(db: Connection, account: str, user_id: str) -> dict[str, int]:
    """By kind: how many that this user asked for have yet to be tried."""
    own = _PENDING.where(outbox.c.turn == user_id, outbox.c.kind.in_(ANSWERS), outbox.c.attempts == 0)
    counts = own.with_only_columns(outbox.c.kind, func.count()).group_by(outbox.c.kind)
    return {row.kind: row[1] for row in db.execute(counts, {"bot": account})}


def notices_waiting(db: Connection, account: str, game_id: int, since: float) -> int:
    recent = outbox.c.game_id == game_id, outbox.c.kind.in_(["notice", "reminder"]), outbox.c.created_at >= since
    return db.scalar(_PENDING.where(*recent).with_only_columns(func.count()), {"bot": account}) or 0


def load(db: Connection, ids: Collection[int]) -> list[Outgoing]:
    return [Outgoing(*row) for chunk in _chunks(ids) for row in db.execute(_LOAD, {"ids": chunk})]


def remove(db: Connection, ids: Collection[int]) -> None:
    for chunk in _chunks(ids):
        db.execute(_DELETE, {"ids": chunk})


def note_attempt(db: Connection, message: Outgoing, status: str) -> bool:
    """False if the message has meanwhile moved to another account, or been withdrawn."""
    own = update(outbox).where(_OWED, outbox.c.id == message.id, outbox.c.account == message.account)
    tried = {"attempts": message.attempts, "next_try": message.next_try, "held": message.held and status == "pending"}
    return db.execute(own.values(status=status, **tried)).rowcount > 0


def undelivered(db: Connection, game_id: int) -> list[tuple[str, Outgoing]]:
    """A game's messages with their status, oldest first."""
    rows = db.execute(
        select(outbox.c.status, *_COLUMNS).where(_OWED, outbox.c.game_id == game_id).order_by(outbox.c.id)
    )
    return [(status, Outgoing(*rest)) for status, *rest in rows]


def pending_text(db: Connection, message_id: int) -> str | None:
    text: str | None = db.scalar(select(outbox.c.text).filter_by(id=message_id, status="pending"))
    return text


def reword(db: Connection, message_id: int, text: str) -> None:
    db.execute(update(outbox).where(outbox.c.id == message_id).values(text=text))


def send_again(db: Connection, game_id: int, account: str) -> None:
    """All that a game has not delivered starts afresh, through this account."""
    db.execute(update(outbox).where(_OWED, outbox.c.game_id == game_id).values(account=account, **_FRESH))


def owed_to(db: Connection, game_id: int, recipient: str, *, private: bool = True) -> list[Outgoing]:
    return [one for _, one in undelivered(db, game_id) if (one.private, one.recipient) == (private, recipient)]


def readdress(db: Connection, old: str, new: str, account: str | None, **matching: object) -> list[Outgoing]:
    """As new rows, since a queue may be holding the old ones. Without an `account`, each keeps its own."""
    unsent = (_OWED | (outbox.c.status == "parked")) & (outbox.c.recipient == old)
    query = select(*_COLUMNS).where(unsent).filter_by(**matching).order_by(outbox.c.id)
    rows = [row._asdict() for row in db.execute(query)]
    remove(db, [row.pop("id") for row in rows])
    kept = [{name: value for name, value in row.items() if name not in _FRESH} for row in rows]
    return add(db, [row | {"recipient": new, "account": account or row["account"]} for row in kept])
