"""The pictures that people have put in a game's words. Like seats, they never roll back."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement, Connection, exists, func, insert, select

from bot.store.schema import mail, pictures
from rules.core.text.pictures import reference


@dataclass(frozen=True)
class Picture:
    token: str
    media_type: str
    content: bytes


def add(db: Connection, game_id: int, seat: str, user_id: str, picture: Picture, now: datetime) -> None:
    whose = {"game_id": game_id, "seat": seat, "user_id": user_id, "at": now.timestamp()}
    db.execute(insert(pictures), whose | vars(picture) | {"size": len(picture.content)})


def missing(db: Connection, game_id: int, tokens: Sequence[str]) -> list[str]:
    held = set(db.scalars(select(pictures.c.token).where(pictures.c.game_id == game_id, pictures.c.token.in_(tokens))))
    return [token for token in tokens if token not in held]


def load(db: Connection, token: str, game_id: int | None) -> Picture | None:
    """With no game, it is the token alone that opens it."""
    query = select(pictures.c.token, pictures.c.media_type, pictures.c.content).where(pictures.c.token == token)
    row = db.execute((query if game_id is None else query.where(pictures.c.game_id == game_id)).limit(1)).first()
    return Picture(*row) if row else None


def was_sent_to(db: Connection, game_id: int, audiences: Collection[str], token: str) -> bool:
    held = mail.c.text.contains(reference(token), autoescape=True)
    return bool(db.scalar(select(exists().where(mail.c.game_id == game_id, mail.c.audience.in_(audiences), held))))


def _bytes(db: Connection, *where: ColumnElement[bool]) -> int:
    return db.scalar(select(func.sum(pictures.c.size)).where(*where)) or 0


def bytes_of_seat(db: Connection, game_id: int, seat: str) -> int:
    return _bytes(db, pictures.c.game_id == game_id, pictures.c.seat == seat)


def bytes_of_user(db: Connection, user_id: str, since: datetime) -> int:
    return _bytes(db, pictures.c.user_id == user_id, pictures.c.at >= since.timestamp())
