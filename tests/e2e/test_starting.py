"""The data folder and the console, as a host meets them."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest

from tests.support.napcat import NapCat
from tests.support.ports import free_port
from tests.support.process import TOKEN, Bot, environment, eventually, python, zishi
from tests.support.said import said, says
from tests.support.terminal import Terminal

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="the test needs a pseudo-terminal")


def tokens_in(home):
    return [(home / name).read_text("utf-8").strip() for name in ("access-token.txt", "web-token.txt")]


def test_tokens_are_kept_from_a_pipe_and_shown_on_request(tmp_path):
    with Bot(tmp_path, ONEBOT_ACCESS_TOKEN="") as bot:
        assert says(bot.banner, "start.tokens_withheld", folder=str(tmp_path))
        written = bot.banner + bot.log + (bot.home / "logs" / "zishi.log").read_text("utf-8")
        asked = bot.command("token").stdout
        assert [(token in written, token in asked) for token in tokens_in(bot.home)] == [(False, True)] * 2


@pytest.mark.parametrize("command", ["token", "export 1"])
def test_a_command_in_another_folder_says_so_and_makes_nothing(tmp_path, command):
    result = zishi(tmp_path, *command.split())
    assert result.returncode == 1 and says(result.stderr, "start.never_run", home=str(tmp_path / "save"))
    assert not list(tmp_path.iterdir())


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """A stopped bot's folder with a game, and backups from before and after it was opened."""
    with Bot(tmp_path_factory.mktemp("played")) as bot, NapCat(bot) as qq:
        bot.command("backup", "save/backups/z-before.db")
        qq.ask(1, ".开团 圣杯 冬木", 2)
        bot.command("backup", "save/backups/a-after.db")
    os.utime(bot.home / "backups" / "a-after.db", (0, 0))
    return bot.home


@pytest.fixture
def lost(played, tmp_path):
    return shutil.copytree(played, tmp_path / "save", ignore=shutil.ignore_patterns("zishi.db*", "daily-*"))


def points_to_the_backup(text, home):
    return says(text, "start.database_lost", backup=str(home / "backups" / "a-after.db"))


@pytest.mark.parametrize("command", ["serve", "doctor", "backup copy.db", "export 1"])
def test_a_database_missing_beside_its_backups_is_not_made_anew(lost, command):
    result = zishi(lost.parent, *command.split())
    assert result.returncode == 1 and points_to_the_backup(
        result.stderr + result.stdout.replace("\n       ", "\n"), lost
    )
    assert not (lost / "zishi.db").exists()


def test_an_empty_database_beside_backups_with_games_is_refused_until_restored(lost):
    (lost / "zishi.db").touch()
    assert points_to_the_backup(zishi(lost.parent).stderr, lost)
    shutil.copyfile(lost / "backups" / "z-before.db", lost / "zishi.db")
    assert points_to_the_backup(zishi(lost.parent).stderr, lost)
    assert says(zishi(lost.parent, "restore", "save/backups/a-after.db").stdout, "backup.restored", games=1)
    with Bot(lost.parent) as bot:
        assert not says(bot.banner, "start.new_home")


def test_moving_the_backups_away_starts_afresh_and_the_first_start_says_so(lost):
    (lost / "backups").rename(lost / "old")
    with Bot(lost.parent) as bot:
        assert says(bot.banner, "start.new_home", own_database=False)
        assert sys.platform == "win32" or (lost / "zishi.db").stat().st_mode & 0o077 == 0
        bot.kill()
        assert not says(bot.start().banner, "start.new_home")


def test_restoring_in_another_folder_says_that_it_is_new(played, tmp_path):
    output = zishi(tmp_path, "restore", played / "backups" / "a-after.db").stdout
    assert said(output, "start.restored_to_new_home") == [{"home": str(tmp_path / "save")}]


@contextmanager
def on_a_terminal(folder, **settings):
    terminal, port = Terminal(), free_port()
    with subprocess.Popen(
        python("from bot.cli import main; main()"),
        cwd=folder,
        env=environment(PORT=port, ZISHI_SEND_INTERVAL=0, **settings),
        stdout=terminal.device,
        stderr=terminal.device,
    ) as process:
        try:
            eventually(lambda: terminal.shows("/onebot/v12/ws"), "the banner")
            yield terminal, process, SimpleNamespace(port=port, now=datetime.now(UTC))
        finally:
            process.kill()
            os.close(terminal.screen)
            os.close(terminal.device)


@on_linux
def test_a_terminal_is_shown_the_tokens(tmp_path):
    with on_a_terminal(tmp_path) as (terminal, _, _):
        napcat, console = tokens_in(tmp_path / "save")
        eventually(lambda: terminal.shows(napcat) and terminal.shows(console))
        assert terminal.shown.index(console.encode()) < terminal.shown.index(napcat.encode())


NOISY = """
import sys
from nonebot import on_message

@on_message().handle()
async def chatter():
    for _ in range(5000):
        print("x" * 1000)
        print("y" * 1000, file=sys.stderr)
"""


@on_linux
def test_a_paused_console_holds_up_neither_an_order_nor_the_stop(tmp_path):
    import termios

    (tmp_path / "noisy.py").write_text(NOISY)
    with on_a_terminal(tmp_path, ZISHI_PLUGINS="noisy.py", ONEBOT_ACCESS_TOKEN=TOKEN) as (terminal, process, bot):
        termios.tcflow(terminal.device, termios.TCOOFF)
        with NapCat(bot) as qq:
            qq.say(5, "闲聊", 2)
            qq.ask(1, ".开团 圣杯 冬木", 2, expecting="冬木")
        assert "10000" in (tmp_path / "save" / "logs" / "zishi.log").read_text("utf-8")
        process.terminate()
        assert process.wait(30) == 0


def test_faulty_packs_are_skipped_with_a_warning_and_their_owner_is_told_why(tmp_path):
    packs = tmp_path / "save" / "packs"
    (packs / "空").mkdir(parents=True)
    (packs / "草稿.toml").write_text('name = "雨夜"\ntarget = “苏晚”', "utf-8")
    (packs / "新版.toml").write_text("format = 99", "utf-8")
    (packs / "好的.toml").write_text('name = "晴天"\n[[riddles]]\nquestion = "几"\nanswers = 7', "utf-8")
    with Bot(tmp_path, SUPERUSERS="1") as bot, NapCat(bot) as qq:
        qq.ask(1, ".开团 命运", 2)
        for name, key in (("空", "pack.no_files"), ("草稿", "pack.syntax"), ("新版", "pack.newer")):
            assert says(qq.ask(1, f".gm 剧本 {name}"), key)
        qq.ask(1, ".gm 剧本 好的", expecting="晴天")
        assert len(said(bot.log, "pack.skipped")) == 3 and "苏晚" not in bot.log
        assert says(bot.log, "pack.unshared", names=["好的"])
        assert len(said(bot.command("doctor").stdout, "pack.skipped")) == 3
