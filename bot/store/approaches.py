"""Whom games have lately invited without an answer of yes."""

from dataclasses import dataclass

from sqlalchemy import Connection, delete, insert, select

from bot.store.schema import approaches


@dataclass(frozen=True)
class Approach:
    game_id: int
    user_id: str
    account: str
    made_by: str
    at: float
    # How often the bot wrote to them for it.
    times: int


def since(db: Connection, moment: float, **matching: object) -> list[Approach]:
    return [
        Approach(*row) for row in db.execute(select(approaches).filter_by(**matching).where(approaches.c.at > moment))
    ]


def save(db: Connection, approach: Approach) -> None:
    drop(db, approach.game_id, approach.user_id)
    db.execute(insert(approaches), vars(approach))


def drop(db: Connection, game_id: int, user_id: str) -> None:
    db.execute(delete(approaches).filter_by(game_id=game_id, user_id=user_id))


def forget_before(db: Connection, moment: float) -> None:
    db.execute(delete(approaches).where(approaches.c.at <= moment))
