"""Zishi beside a bare NoneBot echo bot, in one run: `uv run python -m tests.bench.run`."""

import argparse
import asyncio
import os
import platform
import socket
import subprocess
import sys
import time
from contextlib import asynccontextmanager, closing, suppress
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import psutil

from bot.server.results import SETTLE_AFTER
from tests.bench import fairness, heavy, history
from tests.bench.client import NO_GAME, connected
from tests.bench.history import row
from tests.support.many_wars import EVE, MIDNIGHT, copy_wars, quiet_war, war_on_the_eve
from tests.support.ports import free_port
from tests.support.process import Bot, environment, eventually

ROUNDS = 5
ORDERS = 500
CHATTER = 5000
PLAYED_WARS = 18


def cpu_seconds(process):
    return sum(psutil.Process(process.pid).cpu_times()[:2])


def megabytes(process):
    return psutil.Process(process.pid).memory_info().rss / 2**20


def listening(port):
    with suppress(OSError), closing(socket.create_connection(("127.0.0.1", port))):
        return True
    return False


@asynccontextmanager
async def echo_bot(folder):
    port = free_port()
    command = [sys.executable, Path(__file__).with_name("echo.py"), str(port)]
    with subprocess.Popen(command, cwd=folder, env=environment(), stdout=subprocess.DEVNULL) as process:
        try:
            eventually(lambda: listening(port))
            async with connected(port) as client:
                yield process, client
        finally:
            process.kill()


@asynccontextmanager
async def zishi_with(folder, wars):
    folder.mkdir()
    url = f"sqlite:///{folder / 'zishi.db'}"
    players = copy_wars(url, wars)
    bot = Bot(folder, url, EVE.timestamp() - 1800).start()
    try:
        bot.inject(f"results.SETTLE_AFTER = {SETTLE_AFTER}")
        async with connected(bot.port) as client:
            yield bot, client, players
    finally:
        bot.kill()
        bot.engine.dispose()


async def alternately(*measures):
    """The median of each, taken in turns so that the machine's moods fall on all alike."""
    rounds = [[await measure() for measure in measures] for _ in range(ROUNDS + 1)]
    return [median(column) for column in zip(*rounds[1:], strict=True)]


async def chatter_cost(process, client, user):
    before = cpu_seconds(process)
    for number in range(CHATTER):
        await client.say(user, "今晚吃什么？我觉得楼下那家面馆不错", group=100100)
        if number % 100 == 99:
            await asyncio.sleep(0)
    await client.order(user)
    while (spent := cpu_seconds(process)) and await asyncio.sleep(0.2, True) and cpu_seconds(process) - spent > 0.02:
        pass
    return (cpu_seconds(process) - before) / CHATTER * 1e6


async def rush(folder, wars, count, bystander):
    """Seconds to close `count` games, the latencies of orders meanwhile, and the peak memory."""
    async with zishi_with(folder, [bystander, *islice(cycle(wars), count)]) as (bot, client, players):
        await client.rate(players[0], 70)
        peak = 0

        def wait_for(condition):
            nonlocal peak
            while not condition():
                peak = max(peak, megabytes(bot.process))
                time.sleep(0.02)
            return time.perf_counter()

        def all_closed():
            return not bot.sql("SELECT 1 FROM games WHERE wake_at <= :due LIMIT 1", due=MIDNIGHT.timestamp())

        began = time.perf_counter()
        bot.set_clock(MIDNIGHT.timestamp())
        closing_all = asyncio.create_task(asyncio.to_thread(wait_for, all_closed))
        latencies = await client.probe(players[0], closing_all)
        await asyncio.to_thread(wait_for, lambda: not bot.sql("SELECT 1 FROM outbox LIMIT 1"))
        assert bot.sql("SELECT count(*) FROM checkpoints WHERE kind = 'close'") == [(count,)], bot.log
        return closing_all.result() - began, latencies, peak


async def main(folder, games):
    wars = [war_on_the_eve(f"bench-{number}", 1 + number % 3) for number in range(PLAYED_WARS)]
    first_day, last_day = quiet_war(1), quiet_war(30)
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
    print("| Measure | Zishi | Baseline | Ratio | Target |\n|---|---|---|---|---|")
    held = []
    async with echo_bot(folder) as (echo, baseline):
        idle = megabytes(echo)
        async with zishi_with(folder / "orders", [first_day] * 50 + [last_day]) as (bot, client, players):
            for senders, target in ((1, 0.8), (50, 1.2)):
                users = [table[0] for table in players[:senders]]
                ours, theirs, gameless = await alternately(
                    partial(client.rate, users, ORDERS),
                    partial(baseline.rate, users, ORDERS),
                    partial(client.rate, users, ORDERS, NO_GAME),
                )
                ratio = ours / theirs
                name = f"Receipts a second, {senders} sender{'s' * (senders > 1)}"
                held.append(row(name, f"{ours:.0f}", f"{theirs:.0f}", f"{ratio:.2f}", ratio >= target, f"≥ {target}"))
                row("The same, for a roll in no game", f"{gameless:.0f}", "", f"{gameless / theirs:.2f}", True, "")

            user = players[0][0]
            ours, theirs = await chatter_cost(bot.process, client, user), await chatter_cost(echo, baseline, user)
            name, ratio = "CPU per chatter message", ours / theirs
            held.append(row(name, f"{ours:.0f} µs", f"{theirs:.0f} µs", f"{ratio:.2f}", ratio <= 1, "≤ 1"))

            early, late = await alternately(
                lambda: client.rate(players[0][:1], ORDERS), lambda: client.rate(players[-1][:1], ORDERS)
            )
            name, ratio = "An order on day 30, against day 1", early / late
            held.append(
                row(name, f"{1e3 / late:.2f} ms", f"{1e3 / early:.2f} ms", f"{ratio:.2f}", ratio <= 1.3, "≤ 1.3")
            )

        few = median([(await rush(folder / f"few{run}", wars, games // 10, first_day))[0] for run in range(3)])
        before = await baseline.rate([1], 5 * games)
        seconds, latencies, peak = await rush(folder / "many", wars, games, first_day)
        allowed = 5 * games / before + 5 * games / await baseline.rate([1], 5 * games)

    name, ratio = f"{games:,} wars due at once, against {10 * games:,} round trips", seconds / allowed
    held.append(row(name, f"{seconds:.1f} s", f"{allowed:.1f} s", f"{ratio:.2f}", ratio <= 1, "≤ 1"))
    p99 = quantiles(latencies, n=100, method="inclusive")[98]
    held.append(row(f"Orders meanwhile, p99 of {len(latencies)}", f"{p99:.2f} s", "", "", p99 <= 1, "≤ 1 s"))
    each, each_of_few = seconds / games * 1e3, few / (games // 10) * 1e3
    name, ratio = f"Time per war, against {games // 10} at once", each / each_of_few
    held.append(row(name, f"{each:.1f} ms", f"{each_of_few:.1f} ms", f"{ratio:.2f}", ratio <= 1.3, "≤ 1.3"))
    name, ratio = "Peak memory, against the idle echo bot", peak / idle
    held.append(row(name, f"{peak:.0f} MB", f"{idle:.0f} MB", f"{ratio:.2f}", ratio <= 3, "≤ 3"))
    held += [row(*figures) for figures in history.rows(folder, history.write_wars(folder))]
    held += [row(*figures) for figures in await heavy.rows(folder) + await fairness.rows(folder)]
    return all(held)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    options = parser.parse_args()
    # Not the system's temporary folder, which may be in memory and make every sync free.
    with TemporaryDirectory(dir=".", prefix=".bench-") as scratch:
        sys.exit(not asyncio.run(main(Path(scratch).resolve(), options.games)))
