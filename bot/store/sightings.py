"""Saying a thing only now and then. The marks are kept, and forgotten, with those of the platform's events."""

from collections.abc import Collection
from datetime import datetime, timedelta

from sqlalchemy import Connection, delete, func, insert, select

from bot.store.schema import seen_events


def not_lately(db: Connection, key: str, now: datetime, span: timedelta) -> bool:
    """True at most once in `span`, which may be up to a week."""
    last = db.scalar(select(seen_events.c.at).filter_by(key=key))
    if last is not None and now.timestamp() - last < span.total_seconds():
        return False
    db.execute(delete(seen_events).filter_by(key=key))
    db.execute(insert(seen_events), {"key": key, "at": now.timestamp()})
    return True


def all_lately(db: Connection, keys: Collection[str], now: datetime, span: timedelta) -> bool:
    recent = seen_events.c.key.in_(keys), seen_events.c.at > (now - span).timestamp()
    return db.scalar(select(func.count()).where(*recent)) == len(keys)
