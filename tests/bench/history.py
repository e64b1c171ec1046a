"""What a long war's past costs: `uv run python -m tests.bench.history`. It is also a part of the whole benchmark."""

import json
import resource
import shutil
import subprocess
import sys
import time
import tracemalloc
from datetime import datetime
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from alembic.command import stamp

from bot.sandbox.chat import Sandbox
from bot.store.database import migration_config, open_database
from rules.grail.content.board import BOOK
from tests.support.chat import Chat
from tests.support.openings import opening

GM, GROUP = 900, 90
PLAYERS, INPUTS_A_DAY = 20, 50
FEW_DAYS, MANY_DAYS = 10, 100
MOST_GROWTH, FLAT = 12, 1.3
CAP = 2**30
ROUNDS = 5


def write_wars(folder):
    """One war of masters who never fight, saved after FEW_DAYS and after MANY_DAYS. Returns the time of each."""
    chat, players, saved = Chat(), [str(1000 + number) for number in range(PLAYERS)], {}
    # A database in memory has no revision, and its copies would be taken for empty ones.
    with chat.host.engine.begin() as db:
        stamp(migration_config(db), "head")
    chat.group(str(GM), ".开团 圣杯 冬木", str(GROUP))
    for player in players:
        chat.group(player, ".报名", str(GROUP))
        chat.private(player, f".建卡 玩家{player[-2:]}\n.预设 图书馆 侦察")
    chat.private(str(GM), ".gm 房规 审核 关\n.gm 房规 回应时限 0\n.gm 开始")
    for day in range(1, MANY_DAYS + 1):
        receipt = opening("grail.receipt", heading="recorded", game="冬木", day=day)
        for number in range(INPUTS_A_DAY):
            place = BOOK.places[(day + number) % len(BOOK.places)]
            order = f".行动 {place} {'侦察' if number % 2 else '区域互动'} 第{number}遍"
            assert receipt in chat.ask(players[number % PLAYERS], order)
        chat.private(str(GM), ".gm 截止")
        chat.transcript.clear()
        assert chat.game_in(str(GROUP)).state.day == day + 1
        if day in (FEW_DAYS, MANY_DAYS):
            with chat.host.engine.connect() as db:
                db.connection.driver_connection.execute("VACUUM INTO ?", (str(folder / f"{day}.db"),))
            saved[day] = chat.now
    return saved


def measure(path, now):
    """In a process of its own, under the cap: seconds for `.日报` and for a rollback, and the rollback's peak bytes."""
    resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP))

    def fresh():
        copy = shutil.copyfile(path, path.with_name(f"copy-{time.monotonic_ns()}.db"))
        sandbox = Sandbox(now, "bench", open_database(f"sqlite:///{copy}"))
        sandbox.say(str(GM), ".日报\n.gm 回档 999")
        return sandbox

    def timed(sandbox, command, key, **facts):
        began = time.perf_counter()
        heard = sandbox.say(str(GM), command)
        seconds = time.perf_counter() - began
        # Only now, or its template would be compiled outside the time taken.
        expected = opening(key, **facts)
        assert any(expected in line.text for line in heard), heard
        return seconds

    sandbox = fresh()
    report = median(timed(sandbox, ".日报 5", "grail.public_report", day=5, game="冬木") for _ in range(200))
    rollback = timed(sandbox, ".gm 回档 1 确认", "gm.rollback_done", day=1)
    sandbox = fresh()
    tracemalloc.start()
    timed(sandbox, ".gm 回档 1 确认", "gm.rollback_done", day=1)
    return report, rollback, tracemalloc.get_traced_memory()[1]


def rows(folder, saved):
    """For the benchmark's table: measure, ours, baseline, ratio, whether it holds, and the target."""

    def once(days):
        command = [sys.executable, "-m", "tests.bench.history", folder / f"{days}.db", saved[days].isoformat()]
        figures = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
        for copy in folder.glob("copy-*"):
            copy.unlink()
        return figures

    rounds = [(once(FEW_DAYS), once(MANY_DAYS)) for _ in range(ROUNDS)]
    few, many = ([median(column) for column in zip(*side, strict=True)] for side in zip(*rounds, strict=True))
    measures = [("`.日报`", 1e3, "ms", FLAT), ("A rollback to day 1", 1e3, "ms", MOST_GROWTH)]
    for (name, scale, unit, most), ours, base in zip(
        [*measures, ("Its peak memory", 2**-20, "MB", MOST_GROWTH)], many, few, strict=True
    ):
        label = f"{name} after {MANY_DAYS} days, against {FEW_DAYS}"
        yield (
            label,
            f"{ours * scale:.1f} {unit}",
            f"{base * scale:.1f} {unit}",
            f"{ours / base:.2f}",
            ours / base <= most,
            f"≤ {most}",
        )


def row(measure, ours, baseline, figure, holds, target):
    print(f"| {measure} | {ours} | {baseline} | {figure} | {target}{'' if holds else ' (missed)'} |", flush=True)
    return holds


if __name__ == "__main__":
    if len(sys.argv) > 1:
        print(json.dumps(measure(Path(sys.argv[1]), datetime.fromisoformat(sys.argv[2]))))
    else:
        with TemporaryDirectory(dir=".", prefix=".bench-") as scratch:
            held = [row(*one) for one in rows(Path(scratch).resolve(), write_wars(Path(scratch)))]
        sys.exit(not all(held))
