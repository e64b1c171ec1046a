"""What a rewind leaves for later: inputs kept for their time, and messages that may need correcting."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from pydantic import BaseModel
from sqlalchemy import ColumnElement, Connection, delete, exists, insert, select, update

from bot.store.history import Record, batches
from bot.store.schema import kept, told
from rules.core.text.notices import Notice


class Kept(NamedTuple):
    record: Record
    # None until it is stored.
    id: int | None = None

    @property
    def origin_id(self) -> int:
        return self.record.origin.id if self.record.origin else 0


class Told(BaseModel):
    notice: Notice
    # Its lines that the game has not said again since the rewind.
    unsaid: list[str]
    # The rewind is complete, and those lines hold for as long as they wait to be said in a later message.
    settled: bool = False


def _kept(db: Connection, *where: ColumnElement[bool]) -> list[Kept]:
    rows = db.execute(select(kept.c.document, kept.c.id).where(*where).order_by(kept.c.id))
    return [Kept(Record.model_validate_json(document), row_id) for document, row_id in rows]


def kept_until(db: Connection, game_id: int, day: int | None = None) -> list[Kept]:
    return _kept(db, kept.c.game_id == game_id, kept.c.live, *([] if day is None else [kept.c.day <= day]))


def kept_by(db: Connection, game_id: int, actor: str, verb: str) -> list[Kept]:
    """The filter on the document only spares the parsing of everyone else's."""
    mention = kept.c.document.contains(f'"verb":"{verb}","actor":"{actor}"', autoescape=True)
    found = _kept(db, kept.c.game_id == game_id, kept.c.live, mention)
    return [one for one in found if (one.record.input.actor, one.record.input.verb) == (actor, verb)]


def kept_rows(db: Connection, ids: Collection[int]) -> list[Kept]:
    return [one for batch in batches(ids) for one in _kept(db, kept.c.id.in_(batch))]


class KeptChange(NamedTuple):
    gone: set[int]
    back: set[int]
    new: list[dict[str, object]]


def kept_change(game_id: int, loaded: Sequence[Kept], waiting: Sequence[Kept]) -> KeptChange:
    """Of the live rows that were `loaded`, and any others, those in `waiting` are to wait."""
    before, after = ({one.id for one in entries if one.id} for entries in (loaded, waiting))
    rows: list[dict[str, object]] = [
        {"game_id": game_id, "day": record.position[0], "document": record.model_dump_json()}
        for record, row_id in waiting
        if row_id is None
    ]
    return KeptChange(before - after, after - before, rows)


def change_kept(db: Connection, change: KeptChange) -> None:
    for ids, live in ((change.gone, False), (change.back, True)):
        for batch in batches(ids):
            db.execute(update(kept).where(kept.c.id.in_(batch)).values(live=live))
    if change.new:
        db.execute(insert(kept), change.new)


def save_kept(db: Connection, game_id: int, loaded: Sequence[Kept], waiting: Sequence[Kept]) -> None:
    change_kept(db, kept_change(game_id, loaded, waiting))


def told_of(db: Connection, game_id: int) -> list[Told]:
    documents = db.scalars(select(told.c.document).filter_by(game_id=game_id).order_by(told.c.id))
    return [Told.model_validate_json(document) for document in documents]


def save_told(db: Connection, game_id: int, entries: Sequence[Told]) -> None:
    db.execute(delete(told).filter_by(game_id=game_id))
    rows = [{"game_id": game_id, "document": one.model_dump_json()} for one in entries]
    if rows:
        db.execute(insert(told), rows)


def any_left(db: Connection, game_id: int) -> bool:
    waiting = exists().where(kept.c.game_id == game_id, kept.c.live)
    return bool(db.scalar(select(waiting | exists().where(told.c.game_id == game_id))))
