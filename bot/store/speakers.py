"""Who has lately used a command in a group, and under which nicknames. It lets a GM name someone who has no seat."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import Connection, delete, select, text

from bot.store.schema import speakers
from bot.store.statements import Prepared

KEPT_FOR = timedelta(days=30)

_NOTE = Prepared(
    text(
        "INSERT INTO speakers (group_id, user_id, nickname, at) VALUES (:group_id, :user_id, :nickname, :at) "
        "ON CONFLICT (group_id, user_id, nickname) DO UPDATE SET at = excluded.at"
    )
)


@dataclass(frozen=True)
class Speaker:
    group_id: str
    user_id: str
    nickname: str
    at: float


def note(db: Connection, speaker: Speaker) -> None:
    _NOTE.run(db, **vars(speaker))


def lately(db: Connection, **matching: object) -> list[Speaker]:
    """The latest first."""
    query = select(speakers).filter_by(**matching).order_by(speakers.c.at.desc(), speakers.c.user_id)
    return [Speaker(*row) for row in db.execute(query)]


def nickname_in(db: Connection, group_id: str, user_id: str) -> str:
    return next((one.nickname for one in lately(db, group_id=group_id, user_id=user_id) if one.nickname), "")


def forget(db: Connection, user_id: str) -> None:
    db.execute(delete(speakers).filter_by(user_id=user_id))


def forget_old(db: Connection, now: datetime) -> None:
    db.execute(delete(speakers).where(speakers.c.at < (now - KEPT_FOR).timestamp()))
