"""What a host does, and what goes wrong on a host's machine."""

import re
import socket
import sys
import time

import psutil
import pytest
from sqlalchemy import make_url

from tests.support.databases import administer, empty_database, needs_postgres
from tests.support.napcat import NapCat
from tests.support.process import Bot, eventually, zishi
from tests.support.qq_table import Table, closes_per_day

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="the test needs Linux's signals and file limits")


def test_the_first_run_makes_a_token_and_later_runs_keep_it(tmp_path):
    with Bot(tmp_path, ONEBOT_ACCESS_TOKEN="") as bot:
        assert f"ws://127.0.0.1:{bot.port}/onebot/v11/ws" in bot.banner
        token = re.search(r"Token +(\w{32})", bot.banner)[1]
        assert "已经有一个子时" in bot.command("serve").stderr
        bot.kill()
        with NapCat(bot.start(), token=token) as qq:
            qq.flush()
        assert token not in bot.log


@pytest.mark.parametrize(
    ("file", "content", "named"),
    [
        (".env", "ZISHI_RATE_LIMIT=很多", "ZISHI_RATE_LIMIT"),
        (".env", "ZISHI_HOME=.env/inside", "ZISHI_HOME"),
        (".env", "ZISHI_DATABASE_URL=sqlite:///no/such/folder.db", "ZISHI_DATABASE_URL"),
        ("save/zishi.db", "not a database, but long enough to have a header " * 9, "zishi restore"),
        ("save/packs/mine.toml", "name = ", "mine.toml"),
        ("save/packs/mine.toml", "format = 99", "更新版本的子时做的（格式 99）"),
    ],
)
def test_a_wrong_setup_stops_the_start_and_is_named(tmp_path, file, content, named):
    (tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / file).write_text(content, "utf-8")
    result = zishi(tmp_path)
    assert result.returncode == 1 and named in result.stderr and "Traceback" not in result.stderr


def test_the_doctor_finds_a_port_in_use(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = zishi(tmp_path, "doctor", PORT=taken.getsockname()[1])
    assert result.returncode == 1 and re.search(r"\[有误\] 无法在 .*PORT=", result.stdout)
    assert not (tmp_path / "save" / "zishi.db").exists()


def test_the_doctor_sees_whether_an_account_is_connected(bot):
    assert "[有误] 机器人正在运行，但没有账号连上来" in bot.command("doctor").stdout
    with NapCat(bot) as qq:
        bot.set_clock(time.time())
        qq.ask(1, ".开团 圣杯", 2)
        report = bot.command("doctor").stdout
    assert "已连接的账号：10000" in report and "有 1 个团没结束" in report


@on_linux
def test_sigterm_stops_it_cleanly_and_nothing_is_sent_twice(bot, qq):
    for number in range(50):
        qq.say(number, ".r 1d1")
    qq.expect(0)
    bot.process.terminate()
    assert bot.wait() == 0 and "子时已停止" in bot.log and "Traceback" not in bot.log
    bot.start()
    qq.connect().flush()
    bot.settle()
    assert max(len(qq.heard(number)) for number in range(50)) == 1


def test_a_backup_taken_while_running_is_restored_only_when_asked_plainly(bot, qq, tmp_path):
    player = Table(qq).start_grail().players[0]
    qq.ask(player, ".行动 码头 部署 备份之前")
    assert bot.command("backup", "copy.db").returncode == 0
    qq.ask(player, ".行动 码头 部署 备份之后")
    assert "还在运行" in bot.command("restore", "copy.db", "--force").stderr
    bot.kill()
    bot.engine.dispose()
    assert "已经存在" in bot.command("backup", "copy.db").stderr
    assert "没有恢复" in bot.command("restore", "copy.db").stderr
    assert "已恢复 1 个团" in bot.command("restore", "copy.db", "--force").stdout
    [kept] = (bot.home / "backups").glob("before-restore-*.db")
    assert "备份之后".encode() in kept.read_bytes()
    with NapCat(bot.start()) as again:
        again.expect(1001, "机器人的数据从备份恢复了")
        assert "备份之前" in again.ask(player, ".行动")
        bot.pass_time("2027-01-04 24:00")
    assert closes_per_day(bot) == [1]


def test_a_damaged_database_is_replaced_from_the_daily_backup(tmp_path):
    with Bot(tmp_path) as bot, NapCat(bot) as qq:
        qq.ask(1, ".开团 圣杯 冬木", 2)
        bot.pass_time("2027-01-05 12:00")
        daily = bot.home / "backups" / "daily-2027-01-05.db"
        eventually(daily.exists, "the daily backup")
        bot.kill()
        bot.engine.dispose()
        for path in bot.home.glob("zishi.db*"):
            path.write_bytes(b"ruined" * 1000)
        assert "不是子时的备份" in bot.command("restore", bot.home / "zishi.db", "--force").stderr
        assert bot.command("restore", daily, "--force").returncode == 0
        with NapCat(bot.start()) as again:
            again.ask(3, ".进度", 2, expecting="冬木")


def check_no_false_receipt(bot, qq, lose, regain):
    player = Table(qq).start_grail().players[0]
    qq.ask(player, ".行动 码头 部署 存下的")
    bot.pass_time("2027-01-04 22:30")
    lose()
    answer = qq.ask(player, ".行动 图书馆 部署 丢掉的")
    assert "没有记录" in answer and "存不了数据" in answer
    bot.set_clock("2027-01-04 23:30")
    eventually(lambda: bot.http.get("/health").status_code == 503)
    regain()
    eventually(lambda: bot.http.get("/health").status_code == 200)
    shown = qq.ask(player, ".行动", expecting="存下的")
    assert "丢掉的" not in shown
    # The hour counts as an outage: half an hour is left before the quiet hours, and the rest follows them.
    assert "截止：2027-01-05 09:30" in qq.ask(player, ".进度", expecting="截止：")


@on_linux
def test_a_full_disk_gives_no_false_receipt(tmp_path):
    with Bot(tmp_path) as bot, NapCat(bot) as qq:

        def limit_files(size):
            psutil.Process(bot.process.pid).rlimit(psutil.RLIMIT_FSIZE, (size, psutil.RLIM_INFINITY))

        check_no_false_receipt(bot, qq, lambda: limit_files(0), lambda: limit_files(psutil.RLIM_INFINITY))


@on_linux
def test_a_database_file_that_is_gone_gives_no_false_receipt(tmp_path):
    with Bot(tmp_path) as bot, NapCat(bot) as qq:
        file, away = bot.home / "zishi.db", tmp_path / "away.db"
        check_no_false_receipt(bot, qq, lambda: file.rename(away), lambda: away.rename(file))


@needs_postgres
def test_a_lost_database_server_gives_no_false_receipt(tmp_path):
    with empty_database("postgresql", tmp_path) as url, Bot(tmp_path, url) as bot, NapCat(bot) as qq:
        name = make_url(url).database
        allow = f"ALTER DATABASE {name} ALLOW_CONNECTIONS"
        evict = f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '{name}'"
        check_no_false_receipt(
            bot, qq, lambda: administer(f"{allow} false", evict), lambda: administer(f"{allow} true")
        )


def test_a_fault_pauses_its_own_game_tells_its_gm_and_spares_the_rest(bot, qq):
    faulty, unreadable, sound = (Table(qq, group).start_grail() for group in (1000, 2000, 3000))
    bot.pass_time("2027-01-04 23:00")
    bot.sql("""UPDATE games SET state = '{"seed": ["绝密"]}' WHERE group_id = 'qq:2000'""")
    bot.inject(
        "from plugins.grail import RULESET as grail; advance = grail.advance; "
        f"grail.advance = lambda turn: {{}}['绝密'] if turn.state.seed == {faulty.game.state.seed!r} else advance(turn)"
    )
    bot.pass_time("2027-01-04 24:00")
    qq.expect(sound.group, "2027-01-06 24:00")
    qq.expect(faulty.gm, "已自动暂停")
    qq.expect(faulty.group, "已暂停")
    qq.expect(unreadable.gm, "存档读不出来")
    assert "没有记录" in qq.ask(unreadable.players[0], ".行动 码头 部署")
    assert "KeyError" in bot.log and "绝密" not in bot.log

    bot.inject("del grail.advance")
    qq.ask(faulty.gm, ".gm 继续")
    bot.pass_time("2027-01-05 23:59")
    bot.pass_time("2027-01-05 24:00")
    assert faulty.game.state.day == 2
