"""What each user was last asked to confirm or to pick from, until their next message."""

import json
from dataclasses import dataclass

from sqlalchemy import Connection, bindparam, delete, insert, select

from bot.store.schema import read_backs
from bot.store.statements import Prepared

# For a question that belongs to no game, such as which game was meant.
NO_GAME = 0


@dataclass(frozen=True)
class ReadBack:
    user_id: str
    game_id: int
    # It was shown on a page, and not in the chat.
    on_page: bool
    # By the number that picks it: a whole message.
    readings: dict[int, str]
    # 是 takes the first of several.
    leading: bool
    # All that its reader faced in the game at the time.
    situation: str
    asked_at: float


_OF_USER = Prepared(select(read_backs).where(read_backs.c.user_id == bindparam("user")))


def of_user(db: Connection, user_id: str) -> list[ReadBack]:
    return [
        ReadBack(user_id, game_id, bool(on_page), dict(json.loads(readings)), bool(leading), *rest)
        for _, game_id, on_page, readings, leading, *rest in _OF_USER.rows(db, user=user_id)
    ]


def drop(db: Connection, asked: ReadBack) -> None:
    db.execute(delete(read_backs).filter_by(user_id=asked.user_id, game_id=asked.game_id))


def add(db: Connection, asked: ReadBack) -> None:
    drop(db, asked)
    db.execute(insert(read_backs), vars(asked) | {"readings": json.dumps(list(asked.readings.items()))})
