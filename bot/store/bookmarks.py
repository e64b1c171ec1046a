"""How far each member has read on the pages. What was new stays on show for a visit, since WeChat often reloads."""

from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select

from bot.store import inbox
from bot.store.members import Member
from bot.store.schema import bookmarks

VISIT_ENDS_AFTER = timedelta(minutes=30)


class Bookmark(NamedTuple):
    seen: int = 0
    # What comes after it is new in this visit.
    earlier: int = 0


def load(db: Connection, member: Member, audience: str, now: datetime) -> Bookmark:
    whose = {"game_id": member.game_id, "user_id": member.user_id, "audience": audience}
    if (row := db.execute(select(bookmarks).filter_by(**whose)).first()) is None:
        return Bookmark()
    return Bookmark(row.seen, row.seen if now.timestamp() - row.at > VISIT_ENDS_AFTER.total_seconds() else row.earlier)


def advance(db: Connection, member: Member, audience: str, serial: int, now: datetime, *, put_away: bool) -> None:
    """`serial` is the last that the page held, so that what has come since stays unread."""
    whose = {"game_id": member.game_id, "user_id": member.user_id, "audience": audience}
    old, serial = load(db, member, audience, now), min(serial, inbox.last_serial(db, member.game_id, audience))
    new = Bookmark(max(old.seen, serial), max(old.earlier, serial * put_away))
    db.execute(delete(bookmarks).filter_by(**whose))
    db.execute(insert(bookmarks), whose | new._asdict() | {"at": now.timestamp()})
