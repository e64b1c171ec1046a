"""`pytest --unsteady`: the timings of a busy machine, made common, so that a test which can race does."""

import asyncio
import os
import random
import time
from datetime import timedelta

UNSTEADY = "TESTS_UNSTEADY"
# In seconds.
PAUSES = (0, 0, 0.002, 0.01, 0.04)
QUICK_SWEEP = timedelta(milliseconds=30)

_dice = random.Random(0)


def stumble():
    if UNSTEADY in os.environ:
        time.sleep(_dice.choice(PAUSES))


def unsettle_bot():
    """In the bot's process: sweeps fall between any two lines of a test, and commits and frames are late."""
    from starlette.websockets import WebSocket

    from bot.server.worker import Worker
    from plugins.deadline.schedule import Schedule

    every, commit, receive = Schedule.every, Worker._commit, WebSocket.receive

    def sweep_often(schedule, interval, work):
        every(schedule, QUICK_SWEEP if interval == timedelta(seconds=1) else interval, work)

    def commit_late(worker, jobs):
        stumble()
        commit(worker, jobs)
        stumble()

    async def receive_late(socket):
        frame = await receive(socket)
        await asyncio.sleep(_dice.choice(PAUSES))
        return frame

    Schedule.every, Worker._commit, WebSocket.receive = sweep_often, commit_late, receive_late
