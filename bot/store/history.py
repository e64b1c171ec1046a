"""A game's past: its inputs, journal, reports and checkpoints. None of it is in the state, and none is ever deleted.

Playing the live inputs in order, from any checkpoint, gives the stored state.
"""

import json
from bisect import bisect
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import accumulate
from typing import Literal, NamedTuple

from pydantic import BaseModel
from sqlalchemy import ColumnElement, Connection, Table, bindparam, func, insert, or_, select, text, update

from bot.store import staging
from bot.store.games import Game
from bot.store.schema import checkpoints, inputs, journal, remarks, reports
from bot.store.staging import rows_of_game
from bot.store.statements import Prepared
from rules.core.dice import Entry
from rules.core.long_work import yielding
from rules.core.model.conversations import Remark
from rules.core.model.state import Checkpoint, Input, Reversal
from rules.core.rewinds import Change
from rules.core.text.notices import Notice, Text

_IDS_AT_ONCE = 500
_LINES_AT_ONCE = 250
# About 30 ms of writing.
ROWS_IN_A_PIECE = 1200


class Rewind(BaseModel):
    """A change to the past (such as a forced roll) or a rollback, with what it takes to undo it."""

    kind: Literal["amend", "rollback"]
    state_before: str
    # The inputs that it left behind, which were the newest.
    retired: list[int]
    # The rows of `kept` that were waiting before it.
    kept: list[int] = []


class Origin(NamedTuple):
    """The input as it first came, of which a record is a later copy."""

    id: int
    at: datetime


class Record(BaseModel):
    """An input that changed a game, with what a replay needs to repeat and to compare it."""

    input: Input
    # A GM's change to the story; or a timer, or the GM moving the game on.
    override: bool = False
    pace: bool = False
    origin: Origin | None = None

    # Where the game stood when it came, what its author was in the middle of, and that no timer was overdue.
    position: tuple[int, int]
    scenes: list[str] = []
    punctual: bool = True

    settled: dict[str, str | None] = {}
    # All but the replies, and without their questions.
    notices: list[Notice] = []
    # What its author was told, where the typed text alone says nothing: the choice behind a number, or its dice.
    receipts: list[Text] = []
    # The key of its first reply, by which a replay notices that it has come to something else.
    outcome: str = ""
    # A rewind has left it no place. It changed nothing, and is tried again by the next.
    lapsed: bool = False

    # How to undo it, if it is an edit or a rewind.
    changes: list[Change] = []
    reversal: Reversal | None = None
    rewind: Rewind | None = None
    # The edit that it takes back.
    undoes: int | None = None


@dataclass
class Step:
    """An input that has been played, on its way to the tables and to its readers."""

    record: Record
    state_before: str
    journal: list[Entry] = field(default_factory=list)
    checkpoints: Sequence[Checkpoint] = ()
    replies: list[Text] = field(default_factory=list)
    pushes: list[Notice] = field(default_factory=list)
    # It is worth a record even if the state is as it was.
    acted: bool = False
    remarks: Sequence[Remark] = ()


class Stored(NamedTuple):
    id: int
    record: Record
    undone: bool = False

    @property
    def origin(self) -> Origin:
        return self.record.origin or Origin(self.id, self.record.input.at)


class Line(NamedTuple):
    """A journal entry, with its roll's number if it has a roll."""

    number: int | None
    entry: Entry
    input_id: int


class Rows(NamedTuple):
    """A step as its tables will hold it."""

    input: dict[str, object]
    parts: dict[Table, list[dict[str, object]]]

    @property
    def size(self) -> int:
        return 1 + sum(map(len, self.parts.values()))


_ADD_PARTS = {table: Prepared(insert(table), *table.c.keys()[1:]) for table in staging.PARTS}
_ADD_INPUT = Prepared(insert(inputs).returning(inputs.c.id), "game_id", "override", "live", "document")
_ROLLS = (
    select(journal.c.roll_number, journal.c.document, journal.c.input_id, journal.c.live)
    .where(
        rows_of_game(journal, bindparam("game")),
        journal.c.day.in_(bindparam("days", expanding=True)),
        journal.c.roll_number.is_not(None),
    )
    .order_by(journal.c.id)
)


def add(db: Connection, game: Game, step: Step, *, undoable: bool = False) -> int:
    """Returns the input's id."""
    if staging.owner(game):
        staging.discard(db, game)
    game.changed = True
    lines = number_lines(game, step, retired_numbers(db, game.id, [step]))
    return _insert(db, game, [rows_of(game, step, lines, undoable=undoable)])[0]


def number_lines(game: Game, step: Step, numbers: Mapping[str, int]) -> list[Line]:
    """A roll made again after a rewind keeps its number."""
    lines = []
    for entry in step.journal:
        number = numbers.get(entry.roll.key) if entry.roll else None
        if entry.roll and number is None:
            number = game.roll_count = game.roll_count + 1
        lines.append(Line(number, entry, 0))
    return lines


def _remark_row(remark: Remark, record: Record) -> dict[str, object]:
    seat, thread, day, content, notice = remark
    return {
        "seat": seat,
        "thread": thread,
        "day": day,
        "at": (record.origin or record.input).at.timestamp(),
        "text": content.words if isinstance(content, Text) else content,
        "verbatim": not isinstance(content, Text),
        "notice": notice.words if notice else "",
    }


def rows_of(game: Game, step: Step, lines: Sequence[Line], *, undoable: bool = False) -> Rows:
    sent = [notice for notice in step.record.notices if notice.kind == "report"]
    parts: dict[Table, list[dict[str, object]]] = {
        journal: [
            {"day": one.day, "roll_number": number, "document": one.model_dump_json()} for number, one, _ in lines
        ],
        reports: [{"audience": one.to, "day": one.day, "text": one.text.words} for one in sent],
        remarks: [_remark_row(one, step.record) for one in step.remarks],
        # A checkpoint is the state before its input, from which that one input reaches the day's opening or close.
        checkpoints: [one._asdict() | {"state": step.state_before} for one in step.checkpoints],
    }
    return Rows({"game_id": game.id, "override": undoable, "document": step.record.model_dump_json()}, parts)


def stage(db: Connection, game: Game, steps: Sequence[Rows], token: str) -> bool:
    """Writes the next piece ahead. False once what is left is for `add_rows`."""
    if staging.owner(game) not in (None, token):
        # Two rewinds would throw away each other's pieces for ever.
        return False
    left = steps[staging.count(db, game) :]
    fitting = bisect(list(accumulate(one.size for one in left)), ROWS_IN_A_PIECE) or 1
    if fitting >= len(left):
        return False
    first, *_ = _insert(db, game, left[:fitting])
    if staging.owner(game) is None:
        staging.begin(db, game, first, token)
    return True


def add_rows(db: Connection, game: Game, steps: Sequence[Rows], token: str) -> None:
    """Those that `stage` has written with this token are among them."""
    if staging.owner(game) == token:
        steps = steps[staging.count(db, game) :]
        staging.reveal(db, game)
    elif staging.owner(game):
        staging.discard(db, game)
    game.changed = True
    _insert(db, game, steps)


def _insert(db: Connection, game: Game, steps: Sequence[Rows]) -> list[int]:
    ids = []
    for one in steps:
        ids.append(_ADD_INPUT.rows(db, live=True, **one.input)[0][0])
        for table, rows in one.parts.items():
            for row in rows:
                _ADD_PARTS[table].run(db, game_id=game.id, input_id=ids[-1], live=True, **row)
    return ids


def retired_numbers(
    db: Connection, game_id: int, steps: Iterable[Step], flipped: Collection[int] = frozenset()
) -> dict[str, int]:
    """By key, for the days on which these steps roll. `flipped` inputs are about to be retired or revived."""
    days = {entry.day for step in steps for entry in step.journal if entry.roll}
    rows = db.execute(_ROLLS, {"game": game_id, "days": list(days)}).all() if days else []
    retired = [row for row in rows if row.live == (row.input_id in flipped)]
    rolls = [(row.roll_number, Entry.model_validate_json(row.document).roll) for row in retired]
    return {roll.key: number for number, roll in rolls if roll}


def last_input(db: Connection, game_id: int) -> int | None:
    newest: int | None = db.scalar(select(func.max(inputs.c.id)).where(rows_of_game(inputs, game_id)))
    return newest


def batches(ids: Collection[int]) -> list[list[int]]:
    """A database limits the parameters of one statement."""
    ordered = sorted(ids)
    return [ordered[start : start + _IDS_AT_ONCE] for start in range(0, len(ordered), _IDS_AT_ONCE)]


def set_live(db: Connection, input_ids: Collection[int], live: bool) -> None:
    for batch in batches(input_ids):
        # As parameters, the ids would take SQLAlchemy half as long again as the update takes.
        listed = text(f"({','.join(f'{one:d}' for one in batch)})")
        for table in (inputs, *staging.PARTS):
            db.execute(update(table).where(staging.input_of(table).op("IN")(listed)).values(live=live))


def mark_undone(db: Connection, input_id: int) -> None:
    db.execute(update(inputs).where(inputs.c.id == input_id).values(undone=True))


def _records(db: Connection, game_id: int, *where: ColumnElement[bool]) -> list[Stored]:
    query = select(inputs).where(rows_of_game(inputs, game_id), *where).order_by(inputs.c.id)
    rows = yielding(db.execute(query))
    return [Stored(row.id, Record.model_validate_json(row.document), row.undone) for row in rows]


def records_from(db: Connection, game_id: int, input_id: int = 0) -> list[Stored]:
    """The live ones, oldest first."""
    return _records(db, game_id, inputs.c.live, inputs.c.id >= input_id)


def records_holding(
    db: Connection, game_id: int, words: Collection[str], *, live_only: bool = False
) -> Iterator[Record]:
    """Those with any of these words anywhere in them, newest first."""
    stored = [json.dumps(word, ensure_ascii=False)[1:-1] for word in words]
    holding = or_(*(inputs.c.document.contains(word, autoescape=True) for word in stored))
    query = select(inputs.c.document).where(rows_of_game(inputs, game_id), holding, *[inputs.c.live] * live_only)
    return map(Record.model_validate_json, db.scalars(query.order_by(inputs.c.id.desc())).all())


def retired_by(db: Connection, game_id: int, rewind: Rewind) -> list[Stored]:
    return [one for batch in batches(rewind.retired) for one in _records(db, game_id, inputs.c.id.in_(batch))]


def overrides(db: Connection, game_id: int) -> list[Stored]:
    """Oldest first, with those that were taken back."""
    return _records(db, game_id, inputs.c.override)


def last_override(db: Connection, game_id: int) -> Stored | None:
    standing = rows_of_game(inputs, game_id), inputs.c.override, inputs.c.live, ~inputs.c.undone
    newest = db.scalar(select(func.max(inputs.c.id)).where(*standing))
    return _records(db, game_id, inputs.c.id == newest)[0] if newest else None


def _reports_to(game_id: int, audience: str) -> list[ColumnElement[bool]]:
    return [rows_of_game(reports, game_id), reports.c.audience == audience, reports.c.live]


def reports_of_day(db: Connection, game_id: int, audience: str, day: int | None) -> list[str]:
    """With None, of the last day that has any."""
    own = _reports_to(game_id, audience)
    if day is None:
        day = db.scalar(select(reports.c.day).where(*own).order_by(reports.c.day.desc()).limit(1))
    return list(db.scalars(select(reports.c.text).where(*own, reports.c.day == day).order_by(reports.c.id)))


def latest_reports(db: Connection, game_id: int, audience: str, most: int) -> list[str]:
    """Oldest first."""
    query = select(reports.c.text).where(*_reports_to(game_id, audience)).order_by(reports.c.id.desc()).limit(most)
    return list(db.scalars(query))[::-1]


def _lines(db: Connection, game_id: int, *where: ColumnElement[bool], live: bool = True) -> list[Line]:
    query = select(journal).where(rows_of_game(journal, game_id), journal.c.live == live, *where).order_by(journal.c.id)
    rows = yielding(db.execute(query))
    return [Line(row.roll_number, Entry.model_validate_json(row.document), row.input_id) for row in rows]


def day_from(db: Connection, game_id: int, day: int, skipped: int) -> Iterator[Line]:
    """A day's lines after the first few, fetched and parsed only as they are taken."""
    query = select(journal).where(rows_of_game(journal, game_id), journal.c.day == day, journal.c.live)
    while rows := db.execute(query.order_by(journal.c.id).offset(skipped).limit(_LINES_AT_ONCE)).all():
        yield from (Line(row.roll_number, Entry.model_validate_json(row.document), row.input_id) for row in rows)
        skipped += len(rows)


def lines_of_input(db: Connection, game_id: int, input_id: int) -> list[Line]:
    return _lines(db, game_id, journal.c.input_id == input_id)


def retired_lines(db: Connection, game_id: int, input_ids: Collection[int]) -> list[Line]:
    chosen = (journal.c.input_id.in_(batch) for batch in batches(input_ids))
    return [line for among in chosen for line in _lines(db, game_id, among, live=False)]


def lines_from(db: Connection, game_id: int, input_id: int = 0) -> list[Line]:
    return _lines(db, game_id, journal.c.input_id >= input_id)


def numbered_roll(db: Connection, game_id: int, number: int) -> Line | None:
    return next(iter(_lines(db, game_id, journal.c.roll_number == number)), None)


def checkpoint_before(db: Connection, game_id: int, input_id: int) -> tuple[int, str] | None:
    """The nearest input, this one included, from which a replay can start, and the state before it."""
    row = db.execute(
        select(checkpoints.c.input_id, checkpoints.c.state)
        .where(rows_of_game(checkpoints, game_id), checkpoints.c.live, checkpoints.c.input_id <= input_id)
        .order_by(checkpoints.c.input_id.desc())
        .limit(1)
    ).first()
    return (row.input_id, row.state) if row else None


def closes(db: Connection, game_id: int) -> dict[int, int]:
    """By day: the input that closed it."""
    query = select(checkpoints.c.day, checkpoints.c.input_id).order_by(checkpoints.c.id)
    own = rows_of_game(checkpoints, game_id), checkpoints.c.live, checkpoints.c.kind == "close"
    return {row.day: row.input_id for row in db.execute(query.where(*own))}
