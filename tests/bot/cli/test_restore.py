"""What `zishi restore` tells the host and the GMs."""

import sqlite3
from contextlib import closing

import pytest
import time_machine

from bot.settings import SetupError
from bot.store.database import connect
from tests.bot.store.test_database import contents
from tests.support.chat import Chat, shanghai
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


def told(chat):
    return {line.chat: line.text for line in chat.deliver()}


def test_each_gm_of_a_live_game_is_told_the_time_in_the_games_zone(copy, database_url):
    for _ in range(2):
        assert "数据回到了 2027-01-04 15:30（Asia/Shanghai）" in zishi("restore copy.db --force").stdout
    chat = Chat("2027-01-04 16:00", database_url=database_url)
    lines = chat.deliver()
    assert sorted(line.chat for line in lines) == ["GM", "副手", "远方"]
    news = {line.chat: line.text for line in lines}
    assert news["GM"] == news["副手"]
    assert news["GM"].startswith("【冬木】机器人的数据从备份恢复了，本团回到了 2027-01-04 15:30。")
    assert ".gm 公告" in news["GM"] and "2027-01-04 07:30" in news["远方"] and "报名" in news["远方"]
    assert "本团回到了 2027-01-04 15:30" in chat.ask("GM", ".收件箱")


def test_a_backup_without_its_time_goes_by_the_latest_in_its_data(copy, database_url):
    alter(copy, "DROP TABLE backup_taken")
    assert "数据回到了 2027-01-04 11:00" in zishi("restore copy.db --force").stdout
    assert "本团回到了 2027-01-04 11:00" in told(Chat(database_url=database_url))["GM"]


def test_an_unreadable_game_is_restored_and_its_gm_told(copy, database_url):
    alter(copy, "UPDATE games SET state = '[]' WHERE name = '伦敦'")
    assert "已恢复 3 个团" in zishi("restore copy.db --force").stdout
    assert "2027-01-04 15:30" in told(Chat(database_url=database_url))["远方"]


def test_a_backup_from_a_newer_version_is_refused_by_name_and_changes_nothing(copy, database_url):
    alter(copy, "UPDATE alembic_version SET version_num = '0003'")
    engine = connect(database_url)
    before = contents(engine), copy.read_bytes()
    with pytest.raises(SetupError, match="更新版本的子时做的备份（格式 3），当前版本最高只能读格式 2。请先升级"):
        zishi("restore copy.db --force")
    assert (contents(engine), copy.read_bytes()) == before
    assert list((copy.parent / "save" / "backups").iterdir()) == []


def test_a_database_from_a_newer_version_is_refused_by_name(copy, database_url):
    with connect(database_url).begin() as db:
        db.exec_driver_sql("UPDATE alembic_version SET version_num = '0010'")
    with pytest.raises(SetupError, match="（格式 10），当前版本最高只能读格式 2。"):
        zishi("export 1")
