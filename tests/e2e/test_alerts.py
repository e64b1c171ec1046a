"""`ZISHI_ALERT_URL`, here Apprise's json:// to a stub on loopback."""

import pytest

from tests.support import gateway
from tests.support.gateway import Gateway
from tests.support.napcat import ACCOUNT, NapCat
from tests.support.nudges import HttpStub, hurry
from tests.support.process import Bot, eventually
from tests.support.qq_table import Table
from tests.support.said import says


@pytest.fixture
def host():
    with HttpStub() as stub:
        yield stub


@pytest.fixture
def bot(tmp_path, host):
    with Bot(tmp_path, ZISHI_ALERT_URL=f"json://{host.address}/hunter2") as running:
        yield hurry(running)
        assert "hunter2" not in running.log


def after(bot, seconds):
    """The bot looks, so much time passes, and it looks again."""
    for step in (0, seconds):
        bot.set_clock(bot.now.timestamp() + step)
        looks = "runtime().host.nudger.alerts.looks"
        bot.wait_until(f"{looks} > {int(bot.inject(f'print({looks})')) + 1}")


def test_an_account_that_stays_down_is_told_once_and_so_is_its_return(bot, host):
    with NapCat(bot) as qq:
        qq.flush()
        qq.disconnect()
        eventually(lambda: bot.states() == [])
        after(bot, 60)
        qq.connect().flush()
        after(bot, 600)
        assert host.posts == []
        qq.disconnect()
        eventually(lambda: bot.states() == [])
        after(bot, 130)
        after(bot, 3600)
        assert says(host.expect(1)["message"], "nudges.alert.account", account=str(ACCOUNT), state="disconnected")
        Table(qq.connect()).open()
        assert says(host.expect(2)["message"], "nudges.alert.account", over=True)
        qq.kick_offline()
        eventually(lambda: bot.states() == ["logged out"])
        after(bot, 130)
        assert says(host.expect(3)["message"], "nudges.alert.account", over=False, state="logged out")
    bot.kill()
    # It has a game, so it is missed though it never connects.
    after(hurry(bot.start()), 130)
    assert says(host.expect(4)["message"], "nudges.alert.account", over=False, state="disconnected")
    assert "冬木" not in repr(host.posts)


def test_an_official_bot_that_cannot_log_in_is_told_and_one_that_is_taken_out_of_the_settings_is_not(tmp_path, host):
    with Gateway() as qq, qq.new_bot(tmp_path, ZISHI_ALERT_URL=f"json://{host.address}", ZISHI_QQ_SECRET="no") as bot:
        eventually(lambda: bot.states() == ["disconnected"])
        after(hurry(bot), 130)
        assert says(host.expect(1)["message"], "nudges.alert.account", account=gateway.ACCOUNT, over=False)
        bot.inject("runtime().adopt(runtime().settings.model_copy(update={'qq_app_id': None, 'qq_secret': None}))")
        eventually(lambda: bot.states() == [])
        after(bot, 130)
        host.expect(1)


def test_a_failing_database_is_told_and_an_alert_that_fails_is_sent_again(bot, host):
    database, aside = bot.home / "zishi.db", bot.home / "aside.db"
    database.rename(aside)
    host.status = 500
    after(bot, 40)
    host.expect(1)
    host.status = 200
    after(bot, 130)
    assert says(host.expect(2)["message"], "nudges.alert.database", over=False)
    aside.rename(database)
    assert says(host.expect(3)["message"], "nudges.alert.database", over=True)


def test_a_backup_that_fails_and_a_disk_that_fills_are_told(bot, host):
    backups = bot.home / "backups"
    backups.rename(bot.home / "elsewhere")
    backups.touch()
    after(bot, 610)
    assert says(host.expect(1)["message"], "nudges.alert.backup", over=False)
    backups.unlink()
    backups.mkdir()
    after(bot, 610)
    assert says(host.expect(2)["message"], "nudges.alert.backup", over=True)

    def leave(megabytes):
        bot.inject(f"import shutil, types; shutil.disk_usage = lambda _: types.SimpleNamespace(free={megabytes}000000)")
        after(bot, 40)

    for megabytes in (150, 210, 190):
        leave(megabytes)
    assert says(host.expect(3)["message"], "nudges.alert.disk", over=False, free=150)
    leave(900)
    assert says(host.expect(4)["message"], "nudges.alert.disk", over=True)
