"""When each bot account last heard its players, and what a gap means for its games."""

import json
from datetime import datetime

from sqlalchemy import ColumnElement, Connection, func, insert, select, update

from bot.store.schema import checkpoints, games, inputs, links
from bot.store.staging import rows_of_game

# A shorter gap is a reconnection, or only the age of the last mark. It matters only to a timer that is due so soon.
SHORTEST_OUTAGE = 30.0
IMMINENT = 300.0


def heard_at(db: Connection, account: str) -> float | None:
    moment: float | None = db.scalar(select(links.c.heard_at).where(links.c.account == account))
    return moment


def hosting(db: Connection) -> dict[str, float]:
    """The chat accounts that have a game which has not ended, and when each was last heard."""
    live = select(games.c.account).where(games.c.live_group.is_not(None))
    marks = select(links.c.account, links.c.heard_at).where(links.c.chat, links.c.account.in_(live))
    return dict(db.execute(marks).tuples().all())


def live_games(db: Connection) -> dict[str, int]:
    """By account: how many of its games have not ended."""
    counted = select(games.c.account, func.count()).where(games.c.live_group.is_not(None)).group_by(games.c.account)
    return dict(db.execute(counted).tuples().all())


def mark_heard(db: Connection, account: str, now: float, *, chat: bool = True) -> None:
    if not db.execute(update(links).where(links.c.account == account).values(heard_at=now)).rowcount:
        db.execute(insert(links), {"account": account, "heard_at": now, "chat": chat})


def set_back(db: Connection, seconds: float) -> None:
    """The clock has been, and an outage that is under way must not seem the shorter for it."""
    db.execute(update(links).values(heard_at=links.c.heard_at - seconds))


def note_outage(db: Connection, account: str, since: float, until: float, *only: ColumnElement[bool]) -> None:
    """Each of the account's games learns of it before its next input."""
    db.execute(
        update(games)
        .where(games.c.account == account, games.c.stage == "running", *only)
        .values(deaf_since=func.coalesce(games.c.deaf_since, since), deaf_until=until, wake_at=until)
    )


def note_return(db: Connection, account: str, now: float) -> float:
    """The account hears again. Returns the seconds since its last mark, if they were an outage."""
    since = heard_at(db, account)
    if since is None or now <= since:
        return 0
    if now - since < SHORTEST_OUTAGE:
        note_outage(db, account, since, now, games.c.wake_at > since, games.c.wake_at < now + IMMINENT)
        return 0
    note_outage(db, account, since, now)
    return now - since


def last_close(db: Connection, game_id: int) -> tuple[int, float] | None:
    """The day that a game closed last, and when."""
    closes = select(checkpoints.c.day, inputs.c.document).join(inputs).where(checkpoints.c.kind == "close")
    row = db.execute(
        closes.where(rows_of_game(checkpoints, game_id)).order_by(checkpoints.c.id.desc()).limit(1)
    ).first()
    return (
        None if row is None else (row.day, datetime.fromisoformat(json.loads(row.document)["input"]["at"]).timestamp())
    )
