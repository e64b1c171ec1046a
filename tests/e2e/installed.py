"""Tries an installed `zishi` from an empty folder, with no settings but a free port: `installed.py PROGRAM`."""

import html
import re
import subprocess
import sys
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import httpx

from tests.support.napcat import NapCat
from tests.support.openings import opening
from tests.support.process import PATIENCE, environment, free_port


def practise_a_day(hall):
    with httpx.Client(trust_env=False, follow_redirects=True, timeout=PATIENCE) as browser:
        table = browser.post(hall, data={"do": "practice", "rules": "grail"})
        for name in re.findall('"(static/.+?)"', table.text):
            browser.get(table.url.join(name)).raise_for_status()
        page = html.unescape(browser.post(table.url, data={"do": "day"}).text)
        assert opening("grail.public_report", day=1) in page


def main(program):
    port = free_port()
    with TemporaryDirectory() as folder:
        # With the checkout on its path, the program would run that instead of what was installed.
        settings = environment(PORT=port, PYTHONPATH="")
        there = {"cwd": folder, "env": settings, "stdout": subprocess.PIPE, "encoding": "utf-8"}
        for game in ("grail", "vof"):
            assert "演示结束" in subprocess.run([program, "demo", game, "--seed", "1"], check=True, **there).stdout
        with subprocess.Popen([program], **there) as process:
            try:
                assert process.stdout.readline()
                shown = subprocess.run([program, "token"], check=True, **there).stdout
                hall = re.search(r"http://\S+/table/\w+", shown)
                token = Path(folder, "save", "access-token.txt").read_text("utf-8").strip()
                assert token in shown
                with NapCat(SimpleNamespace(port=port, now=datetime.now(UTC)), token=token) as qq:
                    assert opening("lobby.opened") in qq.ask(1, ".开团 圣杯", group=2)
                practise_a_day(hall[0])
            finally:
                process.terminate()
    print(f"{program} works")


if __name__ == "__main__":
    main(sys.argv[1])
