"""What a host does, and what goes wrong on a host's machine."""

import os
import socket
import sys
import time
from pathlib import Path
from unittest.mock import ANY

import psutil
import pytest
from sqlalchemy import make_url

from bot.messages import render
from rules.core.text.notices import say
from tests.support.databases import administer, empty_database, needs_postgres
from tests.support.napcat import ACCOUNT, NapCat
from tests.support.process import Bot, eventually, zishi
from tests.support.qq_table import Table, closes_per_day
from tests.support.said import SPOOL, Like, said, says

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="the test needs Linux's signals and file limits")


def faults_found(report):
    """The doctor's findings that are marked as wrong."""
    return "".join(finding.partition("[正常]")[0] for finding in report.split("[有误]")[1:])


def test_the_first_run_makes_a_token_and_later_runs_keep_it(tmp_path):
    with Bot(tmp_path, ONEBOT_ACCESS_TOKEN="") as bot:
        [shown] = said(bot.command("token").stdout, "setup.connect", address=f"127.0.0.1:{bot.port}")
        token = shown["token"]
        assert len(token) == 32 and token not in bot.banner
        assert says(bot.command("serve").stderr, "setup.already_running")
        bot.kill()
        with NapCat(bot.start(), token=token) as qq:
            qq.flush()
        assert token not in bot.log


@pytest.mark.parametrize(
    ("file", "content", "key", "facts"),
    [
        (".env", "ZISHI_RATE_LIMIT=很多", "setup.bad_values", {"faults": [["ZISHI_RATE_LIMIT", "很多", ANY]]}),
        (".env", "ZISHI_HOME=.env/inside", "setup.bad_home", {"home": str(Path(".env/inside"))}),
        (".env", "ZISHI_DATABASE_URL=sqlite:///no/such/folder.db", "setup.bad_database", {}),
        ("save/zishi.db", "not a database, but long enough to have a header " * 9, "setup.bad_database", {}),
    ],
)
def test_a_wrong_setup_stops_the_start_and_is_named(tmp_path, file, content, key, facts):
    (tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / file).write_text(content, "utf-8")
    result = zishi(tmp_path)
    assert result.returncode == 1 and says(result.stderr, key, **facts) and "Traceback" not in result.stderr


def test_the_doctor_finds_a_port_in_use(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = zishi(tmp_path, "doctor", PORT=port)
    assert result.returncode == 1 and says(faults_found(result.stdout), "setup.cannot_listen", port=port)
    assert not (tmp_path / "save" / "zishi.db").exists()


def test_the_doctor_sees_whether_an_account_is_connected(bot):
    assert says(faults_found(bot.command("doctor").stdout), "doctor.not_connected")
    with NapCat(bot) as qq:
        bot.set_clock(time.time())
        qq.ask(1, ".开团 圣杯", 2)
        report = bot.command("doctor").stdout
    assert says(report, "doctor.connected", accounts=["10000"]) and says(report, "doctor.database", live=1)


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
    assert says(bot.command("restore", "copy.db", "--force").stderr, "backup.still_running")
    bot.kill()
    bot.engine.dispose()
    assert says(bot.command("backup", "copy.db").stderr, "backup.exists")
    assert says(bot.command("restore", "copy.db").stderr, "backup.would_replace")
    assert says(bot.command("restore", "copy.db", "--force").stdout, "backup.restored", games=1)
    [kept] = (bot.home / "backups").glob("before-restore-*.db")
    assert "备份之后".encode() in kept.read_bytes()
    with NapCat(bot.start()) as again:
        again.expect(1001, Like("host.restored"))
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
        assert says(bot.command("restore", bot.home / "zishi.db", "--force").stderr, "backup.not_one")
        assert bot.command("restore", daily, "--force").returncode == 0
        with NapCat(bot.start()) as again:
            again.ask(3, ".进度", 2, expecting="冬木")


def check_no_false_receipt(bot, qq, lose, regain):
    player = Table(qq).start_grail().players[0]
    qq.ask(player, ".行动 码头 部署 存下的")
    bot.pass_time("2027-01-04 22:30")
    lose()
    answer = qq.ask(player, ".行动 图书馆 部署 丢掉的")
    assert answer == render(say("host.not_recorded", storage=True))
    bot.set_clock("2027-01-04 23:30")
    eventually(lambda: bot.http.get("/health").status_code == 503)
    # A real hour has thousands of sweeps. This one passed at once, perhaps before any met the lost database.
    bot.wait_until("any(link.chat and not link.storing for link in runtime().links.values())")
    regain()
    eventually(lambda: bot.http.get("/health").status_code == 200)
    # The round that notes the outage may be the next one.
    bot.wait_until("all(link.hears and link.storing for link in runtime().links.values())")
    shown = qq.ask(player, ".行动", expecting="存下的")
    assert "丢掉的" not in shown
    # The hour counts as an outage: half an hour is left before the quiet hours, and the rest follows them.
    assert "截止：2027-01-05 09:30" in qq.ask(player, ".进度", expecting="截止：")


@on_linux
def test_a_full_disk_gives_no_false_receipt(tmp_path):
    # The limit would also stop the bot from noting what it says in a file.
    with Bot(tmp_path, **{SPOOL: os.devnull}) as bot, NapCat(bot) as qq:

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


@pytest.mark.parametrize("meanwhile", ["a check-up", "a disconnection"])
def test_an_hour_in_which_the_database_hung_and_then_failed_is_an_outage(bot, qq, meanwhile):
    """What was queued behind the failure succeeds, and must not vouch for the hour."""
    player = Table(qq).start_grail().players[0]
    bot.pass_time("2027-01-04 22:30")
    bot.sweep()
    bot.inject("scheduler().pause()")
    bot.finish_checking()
    # The round that is queued here hangs, and then fails on both of its tries.
    bot.inject(
        "from bot.store import games; due, freed, tries = games.due, threading.Event(), count(); "
        "games.due = lambda *call: freed.wait() and open('') if next(tries) < 2 else due(*call); "
        f"ours = runtime().links['qq:{ACCOUNT}']; ours.go_round()"
    )
    bot.set_clock("2027-01-04 23:30")
    if meanwhile == "a check-up":
        bot.inject("ours.tick()")
    else:
        qq.disconnect()
    bot.wait_until("len(ours._rounds_open) > 1 or ours._closed")
    bot.inject("freed.set(); scheduler().resume()")
    if meanwhile == "a disconnection":
        qq.connect()
    qq.expect(player, Like("grail.outage", deadline="2027-01-05 09:30"))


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
    qq.expect(faulty.gm, Like("host.fault_paused"))
    qq.expect(faulty.group, Like("core.paused"))
    qq.expect(unreadable.gm, Like("host.fault_shelved"))
    assert says(qq.ask(unreadable.players[0], ".行动 码头 部署"), "host.not_recorded", storage=False)
    assert "KeyError" in bot.log and "绝密" not in bot.log

    bot.inject("del grail.advance")
    qq.ask(faulty.gm, ".gm 继续")
    bot.pass_time("2027-01-05 23:59")
    bot.pass_time("2027-01-05 24:00")
    assert faulty.game.state.day == 2
