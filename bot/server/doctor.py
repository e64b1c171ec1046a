"""`zishi doctor`'s checks. A plugin adds its own as `doctor.check(settings)`, which the console runs on a thread."""

import shutil
import time
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from typing import NamedTuple
from zoneinfo import ZoneInfoNotFoundError

from sqlalchemy import func, select

from bot import identity
from bot.commands.registry import plugin_parts
from bot.packs.faults import PackError
from bot.server.home import check_packs, explaining_database_errors, has_database, listen, lock_home
from bot.settings import ENV_FILE, KEYS, Settings, SetupError, load_settings, read_env_file
from bot.store import links, schema
from bot.store.database import connect, file_of, reader_of, revision_of, revisions
from rules.core.model.house import HouseRules
from rules.core.text.notices import Text, say
from rules.core.time.calendar import LOOKING_AHEAD, is_published

LEAST_FREE_MEGABYTES = 200


class Finding(NamedTuple):
    ok: bool
    # If not ok, it says how to mend it.
    text: Text


Check = Callable[[Settings], Iterator[Finding]]


def _fault(error: Exception) -> Finding:
    return Finding(False, say("doctor.fault", words=str(error)))


def examine() -> Iterator[Finding]:
    try:
        settings = load_settings()
        lock = lock_home(settings)
    except SetupError as error:
        yield _fault(error)
        return
    if lock:
        lock.release()
    yield from _run(settings, _settings, *_common_checks(), _connections if lock is None else _port)


def examine_running(settings: Settings) -> Iterator[Finding]:
    """From a thread of the bot itself, which holds the lock and the port, and knows its accounts better."""
    return _run(settings, _settings_on_disk, *_common_checks())


def _common_checks() -> list[Check]:
    return [_disk, _clock, _holidays, _packs, _database, *(part.check for part in plugin_parts("doctor"))]


def _run(settings: Settings, *checks: Check) -> Iterator[Finding]:
    for check in checks:
        try:
            yield from check(settings)
        except (SetupError, PackError) as error:
            yield _fault(error)


def _settings(settings: Settings) -> Iterator[Finding]:
    yield Finding(True, say("doctor.settings", home=str(settings.home.resolve())))


def _settings_on_disk(settings: Settings) -> Iterator[Finding]:
    """The file may have been edited since the start, and a slip in it would stop the next."""
    now = settings.with_written(dict.fromkeys(KEYS, "") | read_env_file(ENV_FILE))
    if edited := [key for key in KEYS if now.given(key) != settings.given(key)]:
        yield Finding(False, say("doctor.edited", keys=edited))
    else:
        yield from _settings(settings)


def _disk(settings: Settings) -> Iterator[Finding]:
    free = shutil.disk_usage(settings.home).free // 10**6
    yield Finding(free >= LEAST_FREE_MEGABYTES, say("doctor.disk", free=free, low=free < LEAST_FREE_MEGABYTES))


def _clock(settings: Settings) -> Iterator[Finding]:
    try:
        zone = HouseRules().clock.zone
    except ZoneInfoNotFoundError:
        yield Finding(False, say("doctor.no_zones"))
    else:
        yield Finding(True, say("doctor.clock", zone=zone.key, now=f"{datetime.now(zone):%Y-%m-%d %H:%M}"))


def _holidays(settings: Settings) -> Iterator[Finding]:
    """No fault, since a year's breaks may not have been decreed yet."""
    ahead = (datetime.now(UTC) + 2 * LOOKING_AHEAD).year
    newest = next(filter(is_published, range(ahead, 0, -1)))
    yield Finding(True, say("calendar.known", year=newest, soon=newest < ahead))


def _packs(settings: Settings) -> Iterator[Finding]:
    findings = [Finding(not faulty, text) for faulty, text in check_packs(settings)]
    if all(finding.ok for finding in findings):
        yield Finding(True, say("doctor.packs"))
    yield from findings


def _database(settings: Settings) -> Iterator[Finding]:
    """It creates and migrates nothing, and holds up no writer."""
    stored = has_database(settings)
    with explaining_database_errors():
        engine = reader_of(connect(settings.database_url))
        assert engine, "the settings allow no database in memory"
        file = file_of(engine)
        if not stored and (file is None or file.parent.is_dir()):
            yield Finding(True, say("doctor.no_database"))
            return
        if revision_of(engine) != revisions()[0]:
            yield Finding(True, say("doctor.database_not_ready"))
            return
        with engine.connect() as db:
            if file and db.exec_driver_sql("PRAGMA quick_check").scalar() != "ok":
                yield Finding(False, say("doctor.database_damaged"))
                return
            live = db.scalar(select(func.count()).where(schema.games.c.live_group.is_not(None)))
            failed = db.scalar(select(func.count()).where(schema.outbox.c.status == "failed"))
    copies = sorted(path.name for path in (settings.home / "backups").glob("daily-*.db"))
    facts = {"kind": engine.dialect.name, "backup": copies[-1] if copies else None}
    yield Finding(True, say("doctor.database", live=live, failed=failed, **facts))


def _port(settings: Settings) -> Iterator[Finding]:
    listen(settings).close()
    yield Finding(True, say("doctor.not_running", address=settings.address))


def _connections(settings: Settings) -> Iterator[Finding]:
    if not has_database(settings):
        return
    with explaining_database_errors(), connect(settings.database_url).connect() as db:
        marks = db.execute(select(schema.links)).all()
        hosted = links.live_games(db)
    silences = {mark.account: time.time() - mark.heard_at for mark in marks}
    connected = [account for account, silence in silences.items() if silence < links.SHORTEST_OUTAGE]
    chat_accounts = [identity.short(mark.account) for mark in marks if mark.chat and mark.account in connected]
    if chat_accounts:
        yield Finding(True, say("doctor.connected", accounts=chat_accounts))
    else:
        yield Finding(False, say("doctor.not_connected", address=settings.address))
    for account in hosted.keys() - connected:
        minutes = int(silences.get(account, 0) // 60)
        name = identity.short(account)
        yield Finding(False, say("doctor.account_silent", account=name, minutes=minutes, games=hosted[account]))
