"""The rewind that each GM was last shown, and has yet to confirm."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import Connection, delete, insert, select

from bot.store.schema import confirmations

OPEN_FOR = timedelta(hours=24)


@dataclass(frozen=True)
class Confirmation:
    game_id: int
    user_id: str
    command: str
    argument: str
    shown: str
    asked_at: float
    prose: str = ""


def awaited(db: Connection, game_id: int, user_id: str, now: datetime) -> Confirmation | None:
    recent = confirmations.c.asked_at > (now - OPEN_FOR).timestamp()
    row = db.execute(select(confirmations).filter_by(game_id=game_id, user_id=user_id).where(recent)).first()
    return Confirmation(*row) if row else None


def drop(db: Connection, game_id: int, user_id: str) -> None:
    db.execute(delete(confirmations).filter_by(game_id=game_id, user_id=user_id))


def add(db: Connection, confirmation: Confirmation) -> None:
    drop(db, confirmation.game_id, confirmation.user_id)
    db.execute(insert(confirmations), vars(confirmation))
