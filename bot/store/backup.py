"""Consistent copies. A backup is one SQLite file, whichever database it was taken from."""

import shutil
import sqlite3
import threading
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from sqlalchemy import URL, Connection, Engine, MetaData, delete, func, insert, inspect, select
from sqlalchemy.exc import DatabaseError, OperationalError

from bot.store import schema
from bot.store.database import connect, file_of, migrate, revision_of

DAILY_KEPT, MANUAL_KEPT = 14, 10
# The daily backup clears away what an interrupted one has left, which looks like one that is under way.
_ONE_AT_A_TIME = threading.Lock()
_ROWS_AT_ONCE, _PICTURES_AT_ONCE = 500, 5
# A table that only a backup has, and that is not restored.
_TAKEN = "backup_taken"
# What has happened, as against what is planned.
_MOMENTS = (
    schema.links.c.heard_at,
    schema.seen_events.c.at,
    schema.games.c.tended_at,
    schema.mail.c.created_at,
    schema.outbox.c.created_at,
    schema.offers.c.created_at,
    schema.users.c.held_at,
)


class NotABackup(Exception):
    pass


def _open_file(path: Path) -> Engine:
    return connect(URL.create("sqlite", database=str(path)).render_as_string())


def _copy_rows(source: Connection, target: Connection, tables: MetaData) -> None:
    for table in tables.sorted_tables:
        if table.name != "alembic_version":
            at_once = _PICTURES_AT_ONCE if table.name == schema.pictures.name else _ROWS_AT_ONCE
            rows = source.execute(select(table).execution_options(yield_per=at_once))
            for chunk in rows.mappings().partitions():
                target.execute(insert(table), [dict(row) for row in chunk])


def _dump_server(engine: Engine, path: Path) -> None:
    copy = _open_file(path)
    try:
        migrate(copy, str(revision_of(engine)))
        with engine.connect().execution_options(isolation_level="REPEATABLE READ") as source, copy.begin() as target:
            # Read from the copy, since a database that awaits migration differs from today's schema.
            tables = MetaData()
            tables.reflect(target)
            _copy_rows(source, target, tables)
    finally:
        copy.dispose()


def take(engine: Engine, path: Path) -> None:
    """Players are not held up meanwhile, and the file appears whole or not at all."""
    with TemporaryDirectory(dir=path.parent, prefix=".partial-") as folder:
        partial = Path(folder, "copy.db")
        partial.touch(0o600)
        began = datetime.now(UTC)
        try:
            if own := file_of(engine):
                with (
                    closing(sqlite3.connect(f"{own.resolve().as_uri()}?mode=rw", uri=True)) as source,
                    closing(sqlite3.connect(partial)) as copy,
                ):
                    source.backup(copy)
            else:
                _dump_server(engine, partial)
            with closing(sqlite3.connect(partial)) as copy:
                copy.execute("PRAGMA journal_mode=DELETE")
                copy.execute(f"CREATE TABLE IF NOT EXISTS {_TAKEN} (at REAL NOT NULL)")
                copy.execute(f"INSERT INTO {_TAKEN} VALUES (?)", [began.timestamp()])
                copy.commit()
        except sqlite3.Error as error:
            raise OperationalError(None, None, error) from None
        partial.replace(path)


def _name_for(folder: Path, occasion: str) -> Path:
    return folder / f"{occasion}-{datetime.now(UTC).astimezone():%Y-%m-%d-%H%M%S-%f}.db"


def keep_aside(engine: Engine, folder: Path, occasion: str) -> Path:
    take(engine, path := _name_for(folder, occasion))
    return path


def move_aside(engine: Engine, folder: Path) -> Path:
    """Moves a SQLite database away unread, with the log that may hold its latest commits."""
    engine.dispose()
    path = _name_for(folder, "before-restore")
    for suffix in ("", "-wal", "-shm"):
        if Path(part := f"{file_of(engine)}{suffix}").exists():
            shutil.move(part, f"{path}{suffix}")
    return path


def take_daily(engine: Engine, folder: Path, now: datetime) -> Path | None:
    """None if today's is already there."""
    path = folder / f"daily-{now.astimezone():%Y-%m-%d}.db"
    if path.exists():
        return None
    with _ONE_AT_A_TIME:
        for interrupted in folder.glob(".partial-*"):
            shutil.rmtree(interrupted)
        take(engine, path)
    for old in sorted(folder.glob("daily-????-??-??.db"))[:-DAILY_KEPT]:
        old.unlink()
    return path


def take_manual(engine: Engine, folder: Path) -> Path:
    with _ONE_AT_A_TIME:
        path = keep_aside(engine, folder, "manual")
    # The new one stays even if the clock has been set back.
    for old in sorted(set(folder.glob("manual-????-??-??-??????-??????.db")) - {path})[: 1 - MANUAL_KEPT]:
        old.unlink()
    return path


class Copy(NamedTuple):
    """The greater is the one to restore."""

    has_games: bool
    heard_at: float
    modified_at: float
    path: Path


def _describe(path: Path) -> Copy:
    """By what it holds, since copying a folder can change its files' times. Every format has these tables."""
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro&immutable=1", uri=True)) as copy:
            games, heard_at = copy.execute("SELECT count(*), (SELECT max(heard_at) FROM links) FROM games").fetchone()
    except sqlite3.Error:
        games = heard_at = 0
    return Copy(games > 0, heard_at or 0, path.stat().st_mtime, path)


def newest(folder: Path) -> Copy | None:
    """Not one that a restore has put aside, which its host chose to give up."""
    copies = [path for path in folder.glob("*.db") if not path.name.startswith("before-restore-")]
    return max(map(_describe, copies), default=None)


def count_games(engine: Engine) -> int:
    with engine.connect() as db:
        return db.execute(select(func.count()).select_from(schema.games)).scalar_one()


def stage(path: Path, folder: Path) -> Engine:
    """A checked, migrated copy of a backup. The backup itself is never written to."""
    copy = _open_file(Path(shutil.copyfile(path, folder / "staged.db")))
    try:
        with copy.connect() as db:
            sound = db.exec_driver_sql("PRAGMA integrity_check").scalar() == "ok"
        if not sound or revision_of(copy) is None:
            raise NotABackup
        migrate(copy)
        count_games(copy)
    except BaseException as error:
        copy.dispose()
        if isinstance(error, DatabaseError):
            raise NotABackup from None
        raise
    return copy


def taken_at(staged: Engine) -> datetime | None:
    """The recorded time or the latest that the data shows, since a file may have been played on after it was taken.

    None for an empty backup with no record.
    """
    with staged.connect() as db:
        moments = [db.scalar(select(func.max(column))) for column in _MOMENTS]
        if inspect(db).has_table(_TAKEN):
            moments.append(db.exec_driver_sql(f"SELECT max(at) FROM {_TAKEN}").scalar())
    latest = max(filter(None, moments), default=None)
    return None if latest is None else datetime.fromtimestamp(latest, UTC)


def replace_contents(engine: Engine, staged: Engine) -> None:
    """In one transaction."""
    with staged.connect() as source, engine.begin() as target:
        for table in reversed(schema.metadata.sorted_tables):
            target.execute(delete(table))
        _copy_rows(source, target, schema.metadata)
        if engine.dialect.name == "postgresql":
            for table in schema.metadata.sorted_tables:
                if (key := table.autoincrement_column) is not None:
                    sequence = func.pg_get_serial_sequence(table.name, key.name)
                    target.execute(select(func.setval(sequence, func.coalesce(func.max(key), 1))))
