"""Whether one user can hold up another game at the default pace: `uv run python -m tests.bench.fairness`.

It is also a part of the whole benchmark.
"""

import asyncio
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

from sqlalchemy import delete

from bot.messages import LANES
from bot.settings import Settings
from bot.store import members, schema
from bot.store.database import open_database
from rules.core.text.notices import GM
from tests.bench.client import connected
from tests.bench.history import row
from tests.support import fate
from tests.support.chat import GROUP
from tests.support.many_wars import copy_wars
from tests.support.process import Bot

START = "2027-01-04 10:00"
INTERVAL, RATE_LIMIT = (Settings.model_fields[name].default for name in ("send_interval", "rate_limit"))
HOG, HOG_GAMES = 9, LANES
OTHER_GAMES = 8
MOVE = ".战术 强攻"
NOTICE = f".gm 公告 {'字' * 150}"


def siege_awaiting_one():
    """林秋's MOVE ends the round, and only 苏晚 is asked for the next."""
    table = fate.Table(start=START)
    for command in (f"谜题 {fate.RIDDLES[0]}", "目标 陆沉", "开始", "出题 小说"):
        table.gm(command)
    table.aloud("林秋", ".答 鸡蛋")
    table.vote("陆沉")
    table.gm("战术 强攻"), table.private("陆沉", MOVE), table.private("苏晚", ".待机")
    return table


def write_sieges(url):
    """The hog is GM of the first ten. Returns each game's group, who is to move, and who moves next."""
    table = siege_awaiting_one()
    siege = SimpleNamespace(game=table.game_in(GROUP), sandbox=table)
    copy_wars(url, [siege] * (HOG_GAMES + OTHER_GAMES))
    engine, found = open_database(url), []
    with engine.begin() as db:
        for game in db.execute(schema.games.select().order_by(schema.games.c.id)).all():
            users = {one.nickname: int(one.user_id.removeprefix("qq:")) for one in members.of_game(db, game.id)}
            found.append((int(game.group_id.removeprefix("qq:")), users["林秋"], users["苏晚"]))
            if len(found) <= HOG_GAMES:
                db.execute(delete(schema.members).filter_by(game_id=game.id, seat=GM))
                members.add(db, game.id, f"qq:{HOG}", GM, fate.ST)
    engine.dispose()
    return found


async def ask_for_everything(client, groups):
    """A minute's allowance in private and in groups: all but one command singly, and then a message of thirty."""
    questions = [line for number in range(1, HOG_GAMES + 1) for line in (f".切换 {number}", ".gm 截止")]
    for command in [*questions, *[".gm 催"] * 4, *[".gm 日志 0"] * 5]:
        await client.say(HOG, command)
    await client.say(HOG, "\n".join([NOTICE] * 15 + [".gm 日志 0"] * 15))
    for number in range(RATE_LIMIT - 1):
        await client.say(HOG, ".帮助 主持", groups[number % len(groups)])
    await client.say(HOG, "\n".join([".帮助 主持"] * 30), groups[-1])


async def pass_turn(client, mover, following):
    """Seconds until the receipt, and until the next player's question."""
    began = time.perf_counter()

    async def delay(heard):
        await asyncio.wait_for(heard, 30)
        return time.perf_counter() - began

    delays = asyncio.gather(delay(client.hearing(mover, "")), delay(client.hearing(following, "▶")))
    await client.say(mover, MOVE)
    return await delays


async def rows(folder):
    """For the benchmark's table: measure, ours, baseline, ratio, whether it holds, and the target."""
    folder = folder / "fairness"
    folder.mkdir()
    url = f"sqlite:///{folder / 'zishi.db'}"
    games, delays = write_sieges(url), []
    with Bot(folder, url, START, ZISHI_SEND_INTERVAL=INTERVAL, ZISHI_RATE_LIMIT=RATE_LIMIT) as bot:
        async with connected(bot.port) as client:
            await ask_for_everything(client, [group for group, *_ in games])
            for number, (_, mover, following) in enumerate(games[HOG_GAMES:]):
                delays.append(await pass_turn(client, mover, following))
                # So that the next falls elsewhere between two sends.
                await asyncio.sleep(INTERVAL * number / OTHER_GAMES)
            assert bot.sql("SELECT 1 FROM outbox WHERE turn = :hog", hog=f"qq:{HOG}"), "the hog ran out of messages"
    receipt, question = map(max, zip(*delays, strict=True))
    name = f"Another game's question, while one user asks for all they may, worst of {OTHER_GAMES}"
    return [
        (name, f"{question:.1f} s", "", "", question <= 3 * INTERVAL, f"≤ {3 * INTERVAL} s"),
        (
            "The receipt of the move that led to it, likewise",
            f"{receipt:.1f} s",
            "",
            "",
            receipt <= 2 * INTERVAL,
            f"≤ {2 * INTERVAL} s",
        ),
    ]


if __name__ == "__main__":
    with TemporaryDirectory(dir=".", prefix=".bench-") as scratch:
        held = [row(*one) for one in asyncio.run(rows(Path(scratch).resolve()))]
    sys.exit(not all(held))
