"""The real host and the real send queue together, at the default pace, on a virtual clock."""

import asyncio
import random
from datetime import timedelta
from types import SimpleNamespace

from bot import identity
from bot.delivery import pace, send_queue
from bot.delivery.send_queue import SendQueue
from bot.delivery.transport import SendResult
from bot.host import note_delivery
from bot.sandbox.chat import ACCOUNT, Line
from bot.store import outbox
from tests.support.chat import Chat, Heard

INTERVAL = 2
STEP = 0.05


class PacedChat(Chat):
    """It delivers at once, as any `Chat` does, until `start_pacing`."""

    queue = None

    def start_pacing(self, monkeypatch, seed=0):
        self.seconds, self.sent = 0.0, []
        self.loop = asyncio.new_event_loop()
        self.loop.time = lambda: self.seconds
        for module in (send_queue, pace):
            monkeypatch.setattr(module, "time", SimpleNamespace(time=self.loop.time, monotonic=self.loop.time))
        monkeypatch.setattr(pace, "random", random.Random(seed))
        self.host.paced = True
        self.queue = SendQueue(self._send, INTERVAL, self._settle)
        return self

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.queue.close()
        self.pass_seconds(STEP)
        self.loop.close()

    async def _send(self, message):
        self.sent.append(
            Line(self.now, message.private, identity.bare(message.recipient), None, message.text, message.kind)
        )
        return SendResult.SENT

    def _settle(self, message, status):
        with self.host.session(self.now) as session:
            outbox.remove(session.db, [message.id])
            if message.prompts:
                note_delivery(session, message.game_id, message.prompts)
        self.queue.known.discard(message.id)

    def deliver(self):
        if self.queue is None:
            return super().deliver()
        with self.host.engine.connect() as db:
            new = outbox.load(db, outbox.pending_ids(db, ACCOUNT) - self.queue.known)
        self.loop.call_soon(self.queue.add, new)
        return self._run(0)

    def _run(self, steps):
        async def settle():
            for _ in range(4):
                await asyncio.sleep(0)

        async def pass_time():
            await settle()
            for _ in range(steps):
                before, self.seconds = self.seconds, round(self.seconds + STEP, 3)
                self.now += timedelta(seconds=STEP)
                if int(before) != int(self.seconds):
                    self.queue.tick()
                await settle()

        before = len(self.sent)
        self.loop.run_until_complete(pass_time())
        return self.sent[before:]

    def pass_seconds(self, seconds):
        return Heard(self._run(round(seconds / STEP)))

    @property
    def waiting(self):
        return len(self.queue.known)
