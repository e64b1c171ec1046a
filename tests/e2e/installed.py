"""Tries an installed `zishi` as a new host would, in an empty folder with only a free port: `installed.py PROGRAM`."""

import html
import re
import subprocess
import sys
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import httpx

from tests.support.napcat import NapCat
from tests.support.openings import opening
from tests.support.ports import free_port
from tests.support.process import PATIENCE, environment, eventually
from tests.support.site import accounts_on, copyable, downloads_on, words
from tests.support.terminal import Terminal

BOT, HOST, GROUP = 10000, 10001, 2000


def in_folder(folder):
    # With the checkout on its path, the program would run that instead of what was installed.
    return {"cwd": folder, "env": environment(PORT=free_port(), PYTHONPATH="")}


def run(program, folder, *arguments):
    command = [program, *map(str, arguments)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8", **in_folder(folder)).stdout


@contextmanager
def started(program, folder):
    """Gives the first address that it prints on a terminal."""
    terminal = Terminal()
    with subprocess.Popen([program], stdout=terminal.device, **in_folder(folder)) as process:
        try:
            eventually(lambda: terminal.shows("/onebot/v12/ws"), "the banner")
            yield re.search(r"\w+://\S+", terminal.shown.decode(errors="ignore"))[0]
        finally:
            process.terminate()


def with_its_files(browser, page):
    names = re.findall('"([^"]*static/.+?)"', page.raise_for_status().text)
    assert names
    for name in names:
        browser.get(page.url.join(name)).raise_for_status()
    return page


def practise_a_day(browser, console):
    table = with_its_files(browser, browser.post(console, data={"do": "practice", "rules": "grail"}))
    assert opening("grail.public_report", day=1) in html.unescape(browser.post(table.url, data={"do": "day"}).text)


def connect_and_open_a_game(browser, console):
    home = with_its_files(browser, browser.get(console))
    assert accounts_on(home) == {}
    url, token, *_ = copyable(home)
    port = httpx.URL(url).port
    # The simulator makes this address of a port.
    assert url == f"ws://127.0.0.1:{port}/onebot/v11/ws"
    with NapCat(SimpleNamespace(port=port, now=datetime.now(UTC)), BOT, token) as qq:
        eventually(lambda: accounts_on(browser.get(console)) == {str(BOT): "connected"}, "the account to show")
        browser.post(console, data={"do": "settings", "SUPERUSERS": HOST}).raise_for_status()
        qq.push(post_type="request", request_type="group", sub_type="invite", user_id=HOST, group_id=GROUP, flag="1")
        assert eventually(lambda: qq.called("set_group_add_request"), "the bot to join")[0]["approve"]
        assert opening("lobby.opened") in qq.ask(HOST, ".开团 圣杯 初雪", group=GROUP)
        for tab in re.findall(r'href="(\?tab=\w+)"', home.text):
            browser.get(home.url.join(tab)).raise_for_status()


def download_a_backup(browser, console, file):
    listed = browser.post(console, params={"tab": "backups"}, data={"do": "backup"})
    file.write_bytes(browser.get(downloads_on(listed)[0]).raise_for_status().content)


def main(program):
    with (
        TemporaryDirectory() as folder,
        TemporaryDirectory() as elsewhere,
        httpx.Client(trust_env=False, follow_redirects=True, timeout=PATIENCE) as browser,
    ):
        for game in ("grail", "vof"):
            assert "演示结束" in run(program, folder, "demo", game, "--seed", 1)
        with started(program, folder) as console:
            token = console.rpartition("/")[2]
            assert token not in with_its_files(browser, browser.get(httpx.URL(console).join("/"))).text
            assert token in run(program, folder, "token")
            connect_and_open_a_game(browser, console)
            download_a_backup(browser, console, backup := Path(elsewhere, "downloaded.db"))
            practise_a_day(browser, console)
        run(program, elsewhere, "restore", backup)
        with started(program, elsewhere) as console:
            assert "初雪" in words(browser.get(console, params={"tab": "games"}))
    print(f"{program} works")


if __name__ == "__main__":
    main(sys.argv[1])
