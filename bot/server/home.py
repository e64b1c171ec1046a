"""The home folder, and opening what a host keeps in it."""

import socket
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from sqlalchemy import Engine
from sqlalchemy.exc import DBAPIError

from bot.commands.registry import load_registry
from bot.host import Host
from bot.packs import shelf
from bot.packs.files import printable
from bot.packs.loading import starter_packs
from bot.settings import Settings, SetupError, as_argument
from bot.store import backup
from bot.store.database import NewerDatabase, connect, file_of, open_database, reason, revision_of
from bot.store.migrations import UnreadableGame
from rules.core.text.notices import Text, say


def make_home(settings: Settings) -> None:
    try:
        # It holds every game's secrets.
        settings.home.mkdir(0o700, parents=True, exist_ok=True)
        for folder in ("packs", f"packs/@{shelf.EVERYBODY}", "backups", "logs"):
            (settings.home / folder).mkdir(exist_ok=True)
    except OSError as error:
        raise SetupError("setup.bad_home", home=str(settings.home), reason=error.strerror) from None


def lock_home(settings: Settings) -> FileLock | None:
    """None while a bot is running from it."""
    make_home(settings)
    lock = FileLock(settings.home / "running.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        return None
    except OSError as error:
        raise SetupError("setup.bad_home", home=str(settings.home), reason=error.strerror) from None
    return lock


def listen(settings: Settings) -> socket.socket:
    try:
        family, *_, address = socket.getaddrinfo(settings.host, settings.port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server((str(address[0]), settings.port), family=family)
    except (OSError, UnicodeError) as error:
        reason = getattr(error, "strerror", "")
        raise SetupError("setup.cannot_listen", host=settings.host, port=settings.port, reason=reason) from None
    # Connections inherit it. Without it a short message can wait 40 ms for the one before.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def skipped(pack: Path, cause: Text | None) -> Text:
    return say("pack.skipped", path=printable(as_argument(pack)), cause=cause)


def check_packs(settings: Settings) -> Iterator[tuple[bool, Text]]:
    """What the host should know of their packs, each with whether it is a fault. Only a starter raises PackError."""
    registry = load_registry()
    for ruleset in registry.rulesets.values():
        starter_packs(ruleset)
    found = shelf.survey(settings.home, registry)
    for path, cause in found.faulty:
        yield True, skipped(path, cause)
    if found.unshared:
        superusers = bool(settings.superusers)
        yield False, say("pack.unshared", names=found.unshared, superusers=superusers, everybody=shelf.EVERYBODY)


@contextmanager
def explaining_database_errors() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError:
        raise SetupError("setup.no_postgres_driver") from None
    except NewerDatabase as error:
        raise SetupError("setup.newer_database", found=error.found, newest=error.newest) from None
    except UnreadableGame as error:
        raise SetupError("setup.cannot_upgrade", number=error.number, name=error.name) from None
    except (DBAPIError, OSError) as error:
        raise SetupError("setup.bad_database", reason=reason(error)) from None


def _games_stored(engine: Engine) -> int | None:
    """None if there is no database. Connecting would create a missing file, and write to an empty one."""
    file = file_of(engine)
    if (file and not (file.exists() and file.stat().st_size)) or revision_of(engine) is None:
        return None
    return backup.count_games(engine)


def has_database(settings: Settings) -> bool:
    """Without creating one. Raises SetupError, also if the backups show that there was one and it is lost."""
    with explaining_database_errors():
        engine = connect(settings.database_url)
        try:
            games = _games_stored(engine)
        finally:
            engine.dispose()
        folder = settings.home.resolve() / "backups"
        newest = None if games else backup.newest(folder)
    # A host who has only tried the bot may well go on to a database of their own.
    if newest and (newest.has_games or (games is None and not settings.own_database)):
        raise SetupError(
            "start.database_lost",
            own_database=bool(settings.own_database),
            file=str(file_of(engine)),
            backup=as_argument(newest.path),
            folder=str(folder),
        )
    return games is not None


def keep_private(settings: Settings) -> None:
    """Before a database is created. The folder keeps others out only if `make_home` was the one to make it."""
    if (file := file_of(connect(settings.database_url))) and not file.exists():
        file.touch(0o600)


def open_host(settings: Settings) -> Host:
    """The host over the real database, which is copied before any migration. Raises SetupError."""
    make_home(settings)
    with explaining_database_errors():
        keep_private(settings)
        engine = open_database(
            settings.database_url, lambda old: backup.keep_aside(old, settings.home / "backups", "before-upgrade")
        )
    return Host(engine, home=settings.home)
