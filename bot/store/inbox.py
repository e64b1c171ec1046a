"""What each audience of a game has been told, numbered for fetching again."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Connection, bindparam, func, insert, select, update

from bot.store.schema import mail
from bot.store.statements import Prepared


@dataclass(frozen=True)
class InboxEntry:
    id: int
    game_id: int
    audience: str
    serial: int
    kind: str
    day: int
    created_at: float
    text: str
    struck: str = ""


_BOX = (mail.c.game_id == bindparam("game")) & (mail.c.audience == bindparam("reader"))
_LAST_SERIAL = Prepared(select(func.max(mail.c.serial)).where(_BOX))
_ADD = Prepared(insert(mail).returning(mail.c.id), *(key for key in mail.c.keys()[1:] if key != "struck"))


def last_serial(db: Connection, game_id: int, audience: str) -> int:
    return int(_LAST_SERIAL.rows(db, game=game_id, reader=audience)[0][0] or 0)


def add(db: Connection, game_id: int, audience: str, kind: str, day: int, text: str, now: datetime) -> InboxEntry:
    serial = last_serial(db, game_id, audience) + 1
    row = {"game_id": game_id, "audience": audience, "serial": serial, "kind": kind, "day": day}
    row |= {"created_at": now.timestamp(), "text": text}
    mail_id = _ADD.rows(db, **row)[0][0]
    return InboxEntry(mail_id, game_id, audience, serial, kind, day, now.timestamp(), text)


def text_of(db: Connection, mail_id: int) -> str:
    return str(db.scalar(select(mail.c.text).filter_by(id=mail_id)))


def kind_of(db: Connection, mail_id: int) -> str:
    return str(db.scalar(select(mail.c.kind).filter_by(id=mail_id)))


def reword(db: Connection, mail_id: int, text: str) -> None:
    """Only for mail that was never delivered."""
    db.execute(update(mail).filter_by(id=mail_id).values(text=text))


def latest(
    db: Connection,
    game_id: int,
    audience: str,
    most: int,
    *,
    kind: str | None = None,
    day: int | None = None,
    serial: int | None = None,
    before: int = 0,
) -> list[InboxEntry]:
    """Newest first."""
    query = select(mail).where(_BOX).order_by(mail.c.serial.desc()).limit(most)
    if before:
        query = query.where(mail.c.serial < before)
    for column, value in ((mail.c.kind, kind), (mail.c.day, day), (mail.c.serial, serial)):
        if value is not None:
            query = query.where(column == value)
    return [InboxEntry(*row) for row in db.execute(query, {"game": game_id, "reader": audience})]
