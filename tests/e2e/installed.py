"""Tries an installed `zishi` from an empty folder, with no settings but a free port: `installed.py PROGRAM`."""

import re
import subprocess
import sys
from datetime import UTC, datetime
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import httpx

from tests.support.napcat import NapCat
from tests.support.process import PATIENCE, environment, free_port


def practise_a_day(hall):
    with httpx.Client(trust_env=False, follow_redirects=True, timeout=PATIENCE) as browser:
        table = browser.post(hall, data={"do": "practice", "rules": "grail"})
        for name in re.findall('"(static/.+?)"', table.text):
            browser.get(table.url.join(name)).raise_for_status()
        assert "第1天日报" in browser.post(table.url, data={"do": "day"}).text


def main(program):
    port = free_port()
    with TemporaryDirectory() as folder:
        there = {"cwd": folder, "env": environment(PORT=port), "stdout": subprocess.PIPE, "encoding": "utf-8"}
        for game in ("grail", "vof"):
            assert "演示结束" in subprocess.run([program, "demo", game, "--seed", "1"], check=True, **there).stdout
        with subprocess.Popen([program], **there) as process:
            try:
                token = next(found[1] for line in process.stdout if (found := re.search(r"Token +(\w{32})", line)))
                with NapCat(SimpleNamespace(port=port, now=datetime.now(UTC)), token=token) as qq:
                    assert "开团了" in qq.ask(1, ".开团 圣杯", group=2)
                practise_a_day(next(line.strip() for line in process.stdout if "/table/" in line))
            finally:
                process.terminate()
    print(f"{program} works")


if __name__ == "__main__":
    main(sys.argv[1])
