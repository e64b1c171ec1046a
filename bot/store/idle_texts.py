"""Private messages that lately came to nothing. Only their digests are kept."""

from dataclasses import dataclass

from sqlalchemy import Connection, delete, insert, select

from bot.store.schema import idle_texts


@dataclass(frozen=True)
class IdleText:
    user_id: str
    digest: str
    # When it last came, and how often it has.
    at: float
    times: int
    unreadable: bool


def of_user(db: Connection, user_id: str) -> list[IdleText]:
    return [IdleText(*row) for row in db.execute(select(idle_texts).filter_by(user_id=user_id))]


def save(db: Connection, text: IdleText) -> None:
    db.execute(delete(idle_texts).filter_by(user_id=text.user_id, digest=text.digest))
    db.execute(insert(idle_texts), vars(text))


def forget_before(db: Connection, moment: float) -> None:
    db.execute(delete(idle_texts).where(idle_texts.c.at < moment))
