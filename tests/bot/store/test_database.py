import threading
from datetime import UTC, datetime, timedelta

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import insert, select

from bot.store import backup, database, schema
from bot.store.database import NewerDatabase, open_database
from tests.support.chat import Chat
from tests.support.databases import contents
from tests.support.said import says


def started_game(url):
    chat = Chat(database_url=url)
    chat.group("GM", ".开团 圣杯 冬木")
    for player in ("甲", "乙"):
        chat.group(player, ".报名")
        chat.private(player, f".建卡 {player}\n.预设 图书馆 侦察")
    chat.private("GM", ".gm 开始")
    return chat


def test_the_migrations_build_the_schema(database_url):
    with open_database(database_url).connect() as db:
        assert compare_metadata(MigrationContext.configure(db), schema.metadata) == []


def test_commits_are_synced_to_disk(database_url):
    with open_database(database_url).connect() as db:
        setting = "PRAGMA synchronous" if db.dialect.name == "sqlite" else "SHOW synchronous_commit"
        assert db.exec_driver_sql(setting).scalar() in (2, "on")


def test_a_database_from_a_later_version_is_refused(database_url):
    with open_database(database_url).begin() as db:
        db.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(NewerDatabase) as refusal:
        open_database(database_url)
    assert (refusal.value.found, refusal.value.newest) == ("9999", "2")


def test_a_copy_is_taken_before_a_migration_and_only_then(database_url, tmp_path, monkeypatch):
    copies = []

    def keep(engine):
        copies.append(backup.keep_aside(engine, tmp_path, "before-upgrade"))

    with open_database(database_url, keep).begin() as db:
        db.execute(insert(schema.users), {"id": "甲"})
    engine = open_database(database_url, keep)
    assert copies == []
    known = database.revisions()
    monkeypatch.setattr(database, "revisions", lambda: ["next", *known])
    open_database(database_url, keep)
    monkeypatch.undo()
    assert contents(backup.stage(copies[0], tmp_path)) == contents(engine)


def test_a_backup_from_sqlite_restores_anywhere_and_play_goes_on(database_url, tmp_path):
    source = started_game(f"sqlite:///{tmp_path / 'source.db'}")
    backup.take(source.host.engine, tmp_path / "copy.db")
    target = Chat(database_url=database_url)
    target.group("别人", ".开团 圣杯 旧团", group="别的群")
    backup.replace_contents(target.host.engine, backup.stage(tmp_path / "copy.db", tmp_path))
    assert contents(target.host.engine) == contents(source.host.engine)
    assert says(target.ask("甲", ".行动 码头 部署"), "grail.receipt", heading="recorded")


def test_fourteen_daily_backups_are_kept_and_no_other_file_is_touched(tmp_path):
    engine, folder = open_database(f"sqlite:///{tmp_path / 'zishi.db'}"), tmp_path / "backups"
    folder.mkdir()
    (folder / "daily-mine.db").touch()
    days = [datetime(2027, 1, 1, 12, tzinfo=UTC) + timedelta(days=day) for day in range(16)]
    taken = [backup.take_daily(engine, folder, day) for day in days]
    assert backup.take_daily(engine, folder, days[-1]) is None
    assert sorted(folder.iterdir()) == [*taken[2:], folder / "daily-mine.db"]


def test_hosts_that_sweep_at_once_close_a_day_once(database_url):
    first = started_game(database_url)
    first.until("2027-01-04 23:59")
    hosts = [first.host, *(Chat(database_url=database_url).host for _ in range(3))]
    together = threading.Barrier(len(hosts))

    def wake(host):
        together.wait()
        host.wake(1, first.now + timedelta(minutes=1))

    threads = [threading.Thread(target=wake, args=[host]) for host in hosts]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    with first.host.engine.connect() as db:
        assert len(db.execute(select(schema.checkpoints).where(schema.checkpoints.c.kind == "close")).all()) == 1
