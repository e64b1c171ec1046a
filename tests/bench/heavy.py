"""Another game's orders while each heavy command runs on a long war: `uv run python -m tests.bench.heavy`."""

import asyncio
import re
import shutil
import sys
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory

from sqlalchemy import create_engine, text

from tests.bench.client import connected
from tests.bench.history import GM, GROUP, MANY_DAYS, row, write_wars
from tests.support.many_wars import copy_wars, quiet_war
from tests.support.napcat import ACCOUNT
from tests.support.openings import opening
from tests.support.process import Bot

LONGEST_WAIT = 0.25
PROBE_EVERY = 0.02
ST, FATE_GROUP, PCS = 7000, 700, range(7001, 7005)
PLAYER = 1000
_QUALIFIED = {"games": ("group_id", "live_group"), "members": ("user_id",), "tenures": ("user_id",)}


def move_to_qq(url):
    engine = create_engine(url)
    with engine.begin() as db:
        db.execute(text(f"UPDATE games SET account = 'qq:{ACCOUNT}'"))
        for table, columns in _QUALIFIED.items():
            for column in columns:
                db.execute(text(f"UPDATE {table} SET {column} = replace({column}, 'sandbox:', 'qq:')"))
    engine.dispose()


class Heavy:
    """Each returns once its work is done, having checked that it was."""

    def __init__(self, bot, client):
        self.bot, self.client = bot, client

    async def command(self, words, key, user=GM, chat=None, **facts):
        heard = self.client.hearing(chat or user, opening(key, **facts) if "." in key else key)
        await self.client.say(user, words)
        return await asyncio.wait_for(heard, 240)

    async def many(self, user, commands):
        """One message, as long as the limits allow."""
        await self.client.say(user, "\n".join(commands))
        await self.command(".r 1d1 完了", "完了", user)

    async def page(self, user):
        link = await self.command(".网页", "https://", user)
        return re.search(r"https://zishi.example(\S+)", link)[1]

    async def fetch(self, method, *arguments, **options):
        response = await asyncio.to_thread(getattr(self.bot.http, method), *arguments, **options)
        assert response.status_code == 200, response.text
        return response

    async def odds(self):
        await self.many(ST, [f".gm 使魔 {1 + number % 4} HP {8 + number // 4}" for number in range(30)])

    async def packs(self):
        bulk = "".join(f'[table{number}]\nname = "{number}"\n' for number in range(60_000))
        await self.fetch("post", f"{await self.page(ST)}?upload", files=[("files", ("pack.toml", bulk))])

    async def listings(self):
        for command in (".gm 日志 {}", ".日报 {}", ".gm 总览", ".gm 待办"):
            await self.many(GM, [command.format(day) for day in range(1, 31)])
        for command in (".收件箱", ".情报", ".规则 侦察", ".回信 好", "我想去那个地方看看再说"):
            await self.many(PLAYER, [command] * 30)

    async def pictures(self):
        await asyncio.gather(self.many(GM, [".地图"] * 5), *(self.many(PLAYER + one, [".地图"]) for one in range(10)))

    async def pages(self):
        address = await self.page(GM)
        for tab in re.findall(r"tab=(\w+)", (await self.fetch("get", address)).text):
            await self.fetch("get", address, params={"tab": tab})

    async def close(self):
        await self.command(".gm 截止", "grail.public_report", chat=GROUP, day=MANY_DAYS + 1, game="冬木")

    async def rollback(self):
        await self.command(".gm 回档 1 确认", "gm.rollback_done", day=1)
        await self.command(".gm 继续", "core.resumed", chat=GROUP)
        await self.many(GM, [".gm 截止"] * 3)
        await self.command(".gm 撤销 确认", "已撤销")

    async def replay(self):
        successes = "game_id = 1 AND day = 1 AND live AND json_extract(document, '$.roll.success')"
        [(number,)] = self.bot.sql(f"SELECT min(roll_number) FROM journal WHERE {successes}")
        await self.command(f".gm 改判 {number} 失败 确认", "已改判")

    async def end(self):
        await self.command(".gm 结束 确认", "gm.digest", chat=GROUP)
        await self.fetch("get", await self.page(GM), params={"get": "chronicle.html"})


COMMANDS = {
    "30 × `.gm 使魔`": Heavy.odds,
    "a 2 MB pack": Heavy.packs,
    "listings, 30 to a message": Heavy.listings,
    "maps": Heavy.pictures,
    "the GM's pages": Heavy.pages,
    "closing a day": Heavy.close,
    "a rollback to day 1, and its undo": Heavy.rollback,
    "a forced roll on day 1": Heavy.replay,
    "the end, and the chronicle": Heavy.end,
}


async def rows(folder, only=""):
    """The wars of `write_wars` must be in `folder`."""
    (home := folder / "heavy").mkdir()
    url = f"sqlite:///{shutil.copyfile(folder / f'{MANY_DAYS}.db', home / 'zishi.db')}"
    move_to_qq(url)
    [others] = copy_wars(url, [quiet_war(1)])
    found = []
    with Bot(home, url, "2027-01-04 10:00", ZISHI_PUBLIC_URL="https://zishi.example") as bot:
        async with connected(bot.port) as client:
            heavy = Heavy(bot, client)
            await client.say(ST, ".开团 命运", FATE_GROUP)
            for pc in PCS:
                await client.say(pc, ".报名", FATE_GROUP)
                await client.say(pc, f".建卡 角色{'甲乙丙丁'[pc - PCS[0]]}")
            await client.rate(others, 70)
            for name, command in COMMANDS.items():
                if only in name:
                    running = asyncio.create_task(command(heavy))
                    waits = await client.probe(others, running, PROBE_EVERY)
                    await running
                    p99 = quantiles(waits * 2, n=100, method="inclusive")[98]
                    label = f"Another game's order during {name}, p99 of {len(waits)}"
                    found.append(
                        (label, f"{p99:.2f} s", f"at worst {max(waits):.2f} s", "", p99 <= LONGEST_WAIT, "≤ 0.25 s")
                    )
        assert "ERROR" not in bot.log, bot.log
    return found


if __name__ == "__main__":
    with TemporaryDirectory(dir=".", prefix=".bench-") as scratch:
        write_wars(Path(scratch))
        held = [row(*one) for one in asyncio.run(rows(Path(scratch).resolve()))]
    sys.exit(not all(held))
