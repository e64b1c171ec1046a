"""What `zishi restore` tells the host and the GMs."""

import sqlite3
from contextlib import closing

import pytest
import time_machine

from bot.settings import SetupError
from bot.store.database import connect
from tests.support.chat import Chat, shanghai
from tests.support.databases import contents
from tests.support.said import said, says
from tests.support.terminal import zishi


@pytest.fixture
def copy(tmp_path, database_url, monkeypatch):
    """A backup taken at 15:30 in Shanghai, of games last played at 11:00."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ZISHI_HOME", "save")
    monkeypatch.setenv("ZISHI_DATABASE_URL", database_url)
    chat = Chat(database_url=database_url)
    chat.group("GM", ".开团 圣杯 冬木")
    for player in "甲乙":
        chat.group(player, ".报名")
        chat.private(player, f".建卡 {player}\n.预设 图书馆 侦察")
    chat.private("GM", ".gm 协管 副手\n.gm 开始")
    chat.private("副手", ".接受")
    chat.group("散了", ".开团 圣杯 旧团\n.散团", group="二群")
    chat.until("2027-01-04 11:00")
    chat.group("远方", ".开团 命运 伦敦", group="三群")
    chat.private("远方", ".gm 房规 时区 Europe/London")
    chat.host.engine.dispose()
    with time_machine.travel(shanghai("2027-01-04 15:30")):
        assert zishi("backup copy.db").exit_code == 0
    return tmp_path / "copy.db"


def alter(file, statement):
    with closing(sqlite3.connect(file)) as db, db:
        db.execute(statement)


def restore():
    (facts,) = said(zishi("restore copy.db --force").stdout, "backup.restored")
    return facts


def told(chat):
    return {line.chat: line.text for line in chat.deliver()}


def test_each_gm_of_a_live_game_is_told_the_time_in_the_games_zone(copy, database_url):
    for _ in range(2):
        assert restore() == {"games": 3, "at": "2027-01-04 15:30", "zone": "Asia/Shanghai"}
    chat = Chat("2027-01-04 16:00", database_url=database_url)
    lines = chat.deliver()
    assert sorted(line.chat for line in lines) == ["GM", "副手", "远方"]
    news = {line.chat: line.text for line in lines}
    assert news["GM"] == news["副手"]
    assert "冬木" in news["GM"] and says(news["GM"], "host.restored", at="2027-01-04 15:30", running=True)
    assert says(news["远方"], "host.restored", at="2027-01-04 07:30", running=False)
    assert says(chat.ask("GM", ".收件箱"), "host.restored", at="2027-01-04 15:30")


def test_a_backup_without_its_time_goes_by_the_latest_in_its_data(copy, database_url):
    alter(copy, "DROP TABLE backup_taken")
    assert restore()["at"] == "2027-01-04 11:00"
    assert says(told(Chat(database_url=database_url))["GM"], "host.restored", at="2027-01-04 11:00")


def test_an_unreadable_game_is_restored_and_its_gm_told(copy, database_url):
    alter(copy, "UPDATE games SET state = '[]' WHERE name = '伦敦'")
    assert restore()["games"] == 3
    assert "2027-01-04 15:30" in told(Chat(database_url=database_url))["远方"]


def test_a_backup_from_a_newer_version_is_refused_by_name_and_changes_nothing(copy, database_url):
    alter(copy, "UPDATE alembic_version SET version_num = '0003'")
    engine = connect(database_url)
    before = contents(engine), copy.read_bytes()
    with pytest.raises(SetupError) as raised:
        restore()
    assert says(str(raised.value), "backup.newer", found="3", newest="2")
    assert (contents(engine), copy.read_bytes()) == before
    assert list((copy.parent / "save" / "backups").iterdir()) == []


def test_a_database_from_a_newer_version_is_refused_by_name(copy, database_url):
    with connect(database_url).begin() as db:
        db.exec_driver_sql("UPDATE alembic_version SET version_num = '0010'")
    with pytest.raises(SetupError) as raised:
        zishi("export 1")
    assert says(str(raised.value), "setup.newer_database", found="10", newest="2")
