"""The OneBot client that loads both bots."""

import asyncio
import json
import re
import time
from contextlib import asynccontextmanager
from itertools import count, cycle

from websockets.asyncio.client import connect

from tests.support.napcat import ACCOUNT, OK, message_event, text
from tests.support.process import TOKEN

_MARK = re.compile(r"暗号(\d+)号")
_serials = count(1)
ORDER = ".行动 码头 部署 在三号仓库布下警戒结界，"
# Its answer is committed like a receipt, but no game is read or written.
NO_GAME = ".r 1d1 "


class Client:
    def __init__(self, socket):
        self.socket = socket
        self.waiting = {}
        self.expected = []

    async def listen(self):
        async for frame in self.socket:
            request = json.loads(frame)
            await self.socket.send(json.dumps(OK | {"echo": request["echo"]}))
            words = request["params"].get("message", [text("")])[0]["data"]["text"]
            if (mark := _MARK.search(words)) and (waiting := self.waiting.pop(int(mark[1]), None)):
                waiting.set_result(time.perf_counter())
            elif self.expected:
                self._note(request["params"].get("user_id") or request["params"].get("group_id"), words)

    def _note(self, chat, words):
        for one in [one for one in self.expected if one[0] == chat and one[1] in words]:
            self.expected.remove(one)
            one[2].set_result(words)

    def hearing(self, chat, words):
        """The next message to that user or group with these words in it."""
        self.expected.append((chat, words, heard := asyncio.get_running_loop().create_future()))
        return heard

    async def say(self, user, words, group=None):
        event = message_event(ACCOUNT, user, [text(words)], group, next(_serials), int(time.time()))
        await self.socket.send(json.dumps(event))

    async def order(self, user, words=ORDER):
        """Seconds until the answer that repeats it, which from Zishi is the receipt."""
        serial = next(_serials)
        answered = self.waiting[serial] = asyncio.get_running_loop().create_future()
        began = time.perf_counter()
        await self.say(user, f"{words}暗号{serial}号")
        return await asyncio.wait_for(answered, 60) - began

    async def rate(self, users, orders, words=ORDER):
        """Round trips a second, each user waiting for one answer before the next order."""

        async def keep_ordering(user):
            for _ in range(orders // len(users)):
                await self.order(user, words)

        began = time.perf_counter()
        await asyncio.gather(*map(keep_ordering, users))
        return orders // len(users) * len(users) / (time.perf_counter() - began)

    async def probe(self, users, until, every=0.05):
        """An order every so many seconds, answered or not. Returns their latencies."""
        probes = []
        for user in cycle(users):
            probes.append(asyncio.create_task(self.order(user)))
            if (await asyncio.wait([until], timeout=every))[0]:
                return await asyncio.gather(*probes)
        return []


@asynccontextmanager
async def connected(port):
    headers = {"X-Self-ID": str(ACCOUNT), "Authorization": f"Bearer {TOKEN}"}
    url = f"ws://127.0.0.1:{port}/onebot/v11/ws"
    async with connect(url, additional_headers=headers, proxy=None, compression=None, max_size=None) as socket:
        client = Client(socket)
        listening = asyncio.create_task(client.listen())
        try:
            yield client
        finally:
            listening.cancel()
