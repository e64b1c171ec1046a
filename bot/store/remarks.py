"""Each seat's conversations. They are rows of the history, so a rewind retires and repeats them with their inputs."""

from collections.abc import Sequence
from dataclasses import dataclass, fields

from sqlalchemy import ColumnElement, Connection, exists, func, select

from bot.store.inbox import InboxEntry
from bot.store.schema import remarks
from bot.store.staging import rows_of_game


@dataclass(frozen=True)
class StoredRemark:
    thread: str
    day: int
    at: float
    text: str
    verbatim: bool
    notice: str


_ALL = select(*(remarks.c[field.name] for field in fields(StoredRemark)))


def _of(game_id: int, seat: str) -> list[ColumnElement[bool]]:
    return [rows_of_game(remarks, game_id), remarks.c.seat == seat, remarks.c.live]


def latest(db: Connection, game_id: int, seat: str, thread: str, most: int) -> list[StoredRemark]:
    """Newest first. One that a rewind has played again keeps its place."""
    query = _ALL.where(*_of(game_id, seat), remarks.c.thread == thread)
    query = query.order_by(remarks.c.at.desc(), remarks.c.id.desc()).limit(most)
    return [StoredRemark(*row) for row in db.execute(query)]


def last_of_each(db: Connection, game_id: int, seat: str) -> dict[str, StoredRemark]:
    """By thread."""
    times = select(func.max(remarks.c.at)).where(*_of(game_id, seat)).group_by(remarks.c.thread).correlate(None)
    query = _ALL.where(*_of(game_id, seat), remarks.c.at.in_(times)).order_by(remarks.c.at, remarks.c.id)
    return {row.thread: StoredRemark(*row) for row in db.execute(query)}


def hold(db: Connection, game_id: int, seat: str, words: str) -> bool:
    return bool(db.scalar(select(exists().where(*_of(game_id, seat), remarks.c.text.contains(words, autoescape=True)))))


def threads_in(db: Connection, entries: Sequence[InboxEntry]) -> dict[int, list[str]]:
    """By serial: the conversations to which each entry of one inbox has added something that still stands."""
    if not entries:
        return {}
    # A message that spans two days is filed under one of them.
    days = [one.day for one in entries]
    brought = [remarks.c.notice != "", remarks.c.day.between(min(days) - 1, max(days) + 1)]
    query = select(remarks.c.thread, remarks.c.notice).where(*_of(entries[0].game_id, entries[0].audience), *brought)
    rows = db.execute(query.order_by(remarks.c.id)).all()
    return {one.serial: list(dict.fromkeys(row.thread for row in rows if row.notice in one.text)) for one in entries}
