"""What was left out of the answers to a user in one chat, until they turn the page."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, Connection, delete, insert, select, update

from bot.store.schema import unread

KEPT_FOR = timedelta(days=1)


@dataclass(frozen=True)
class Bookmark:
    account: str
    private: bool
    recipient: str
    user_id: str


@dataclass(frozen=True)
class Unread:
    document: str
    # Its reader knows that further answers are being put here.
    told: bool


def _in_chat(bookmark: Bookmark) -> ColumnElement[bool]:
    same_chat = (unread.c.private == bookmark.private) & (unread.c.recipient == bookmark.recipient)
    return (unread.c.account == bookmark.account) & same_chat


def _own(bookmark: Bookmark) -> ColumnElement[bool]:
    return _in_chat(bookmark) & (unread.c.user_id == bookmark.user_id)


def load(db: Connection, bookmark: Bookmark, now: datetime, *, anyones: bool = False) -> Unread | None:
    """With `anyones`, the newest in the chat will do for a user who has none."""
    fresh = unread.c.saved_at > (now - KEPT_FOR).timestamp()
    query = select(unread.c.document, unread.c.told).where(_in_chat(bookmark) if anyones else _own(bookmark), fresh)
    row = db.execute(query.order_by(unread.c.user_id != bookmark.user_id, unread.c.saved_at.desc()).limit(1)).first()
    return Unread(*row) if row else None


def save(db: Connection, bookmark: Bookmark, now: datetime, left: Unread) -> None:
    db.execute(delete(unread).where(_own(bookmark) | (unread.c.saved_at <= (now - KEPT_FOR).timestamp())))
    db.execute(insert(unread), vars(bookmark) | vars(left) | {"saved_at": now.timestamp()})


def forget_telling(db: Connection, bookmark: Bookmark) -> None:
    db.execute(update(unread).where(_own(bookmark), unread.c.told).values(told=False))
