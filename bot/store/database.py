"""Opening the database, durably, and bringing its tables up to date."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, Engine, NullPool, StaticPool, create_engine, event
from sqlalchemy.exc import DatabaseError, InterfaceError, OperationalError

from bot.store.schema import metadata

MEMORY = "sqlite://"
# Any number, as long as every process uses the same.
_MIGRATION_LOCK = 0x5A15


class NewerDatabase(Exception):
    """A later version of the program has migrated it."""

    def __init__(self, revision: str) -> None:
        super().__init__(revision)
        # A revision is its format's number.
        self.found, self.newest = revision.lstrip("0"), revisions()[0].lstrip("0")


def connect(url: str) -> Engine:
    # Parameters hold orders and seeds, so they stay out of error messages.
    options: dict[str, Any] = {"hide_parameters": True}
    if url == MEMORY:
        options |= {"poolclass": StaticPool, "connect_args": {"check_same_thread": False}}
    elif url.startswith("postgresql"):
        # Neither a silent server nor a frozen process that holds a game may hang this one.
        options |= {"pool_pre_ping": True, "connect_args": {"connect_timeout": 5, "tcp_user_timeout": 15_000}}
    engine = create_engine(url, **options)
    if engine.dialect.name == "sqlite":
        event.listen(engine, "connect", _configure_sqlite)
        # A "begin" listener would make SQLAlchemy dispatch events for every statement.
        engine.dialect.do_begin = _begin_immediately  # type: ignore[method-assign]
    else:
        event.listen(engine, "connect", _configure_postgres)
    return engine


def reader_of(engine: Engine) -> Engine | None:
    """For long reads, which must lock nothing. None for a database in memory, which has but one connection."""
    if engine.dialect.name == "sqlite" and file_of(engine) is None:
        return None
    return create_engine(engine.url, hide_parameters=True, poolclass=NullPool, isolation_level="AUTOCOMMIT")


def open_database(url: str, before_migration: Callable[[Engine], object] = lambda engine: None) -> Engine:
    engine = connect(url)
    if url == MEMORY:
        # It has no past and no future, so it is spared the migrations.
        metadata.create_all(engine)
    elif (current := revision_of(engine)) != revisions()[0]:
        if current is not None:
            before_migration(engine)
        migrate(engine)
    return engine


def revisions() -> list[str]:
    """Newest first."""
    return [script.revision for script in ScriptDirectory.from_config(migration_config(None)).walk_revisions()]


def revision_of(engine: Engine) -> str | None:
    """None for an empty database."""
    with engine.connect() as connection:
        revision = MigrationContext.configure(connection).get_current_revision()
    if revision is not None and revision not in revisions():
        raise NewerDatabase(revision)
    return revision


def migrate(engine: Engine, revision: str = "head") -> None:
    with engine.begin() as connection:
        if engine.dialect.name == "postgresql":
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
        command.upgrade(migration_config(connection), revision)


def migration_config(connection: Connection | None) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "bot.store:migrations")
    return config


def file_of(engine: Engine) -> Path | None:
    return Path(engine.url.database) if engine.dialect.name == "sqlite" and engine.url.database else None


def is_unavailable(error: BaseException) -> bool:
    """The storage is at fault, such as a full disk or a lost server, rather than a game."""
    return isinstance(error, OperationalError | InterfaceError | OSError) or type(error) is DatabaseError


def reason(error: BaseException) -> str:
    """The first line of the driver's own words; later lines can quote data."""
    return str(getattr(error, "orig", error)).partition("\n")[0]


def _configure_sqlite(connection: Any, _record: object) -> None:
    # The driver's own transaction handling would skip BEGIN before reads and savepoints.
    connection.isolation_level = None
    for pragma in ("busy_timeout=10000", "journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _configure_postgres(connection: Any, _record: object) -> None:
    connection.execute("SET lock_timeout = '10s'")
    connection.commit()


def _begin_immediately(dbapi_connection: Any) -> None:
    dbapi_connection.execute("BEGIN IMMEDIATE")
