"""The running bot's part: a sweep each second while anyone has nudges, and the sending of what it claims."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Collection
from functools import partial

import nonebot
from loguru import logger

from bot.games.session import Session
from bot.server.job_queue import Job
from bot.server.runtime import Runtime
from bot.store import nudges
from plugins.nudges import letters, sending, services
from plugins.nudges.alerts import Alerts
from plugins.nudges.letters import Letter
from plugins.nudges.services import SERVICES
from plugins.nudges.sweep import Sweeper

# In seconds.
SWEEP_EVERY = 1.0
# While nobody has nudges. Only a process that shares the database can change that unnoticed.
IDLE_LOOK_EVERY = 60.0
FAILURE_LOGGED_EVERY = 3600.0


class Nudges:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._sweeper = Sweeper(runtime.host.library)
        self.alerts = Alerts(runtime)
        self.under_way: dict[Letter, asyncio.Task[None]] = {}
        self.sweeps = 0
        # Both of its writers are on the database thread.
        self._idle_until = 0.0
        self._logged_until: dict[str, float] = {}

    def services(self) -> Collection[str]:
        return services.available(self._runtime.settings)

    def wake(self) -> None:
        self._idle_until = 0.0

    async def sweep(self) -> None:
        if time.monotonic() < self._idle_until:
            return
        job = await self._store(partial(self._claim, self.services(), list(self.under_way)))
        for letter in job.result or ():
            self.under_way[letter] = asyncio.create_task(self._send(letter))
        self.sweeps += 1

    async def _store(self, work: Callable[[Session], object]) -> Job:
        """A failure is logged, and left in the job."""
        done: asyncio.Future[Job] = asyncio.get_running_loop().create_future()
        self._runtime.jobs.submit(work, done.set_result)
        return await asyncio.shield(done)

    def _claim(self, usable: Collection[str], under_way: Collection[Letter], session: Session) -> list[Letter]:
        if nudges.anyone(session.db):
            return self._sweeper.sweep(session, usable, under_way)
        self._idle_until = time.monotonic() + IDLE_LOOK_EVERY
        return []

    async def _send(self, letter: Letter) -> None:
        settings, service = self._runtime.settings, SERVICES[letter.service]
        sent = await sending.on_own_thread(
            partial(sending.to_target, settings, service, letter.target, letter.title, letter.body)
        )
        if not sent and time.monotonic() >= self._logged_until.get(service.id, 0):
            self._logged_until[service.id] = time.monotonic() + FAILURE_LOGGED_EVERY
            # Not whose: the host may be playing, and who is asked something at night is a secret.
            logger.warning("有一条 {} 提醒没发出去。如果人人都收不到，请检查网络和提醒的设置", service.name)
        await self._store(partial(letters.note_result, letter=letter, sent=sent))
        del self.under_way[letter]


async def _repeat(work: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            await work()
        except Exception:
            logger.exception("提醒出错")
        await asyncio.sleep(SWEEP_EVERY)


def attach(runtime: Runtime) -> None:
    nudger = runtime.host.nudger = Nudges(runtime)
    tasks: list[asyncio.Task[None]] = []

    async def start() -> None:
        tasks.extend(asyncio.create_task(_repeat(work)) for work in (nudger.sweep, nudger.alerts.look))

    async def stop() -> None:
        for task in tasks:
            task.cancel()

    nonebot.get_driver().on_startup(start)
    nonebot.get_driver().on_shutdown(stop)
