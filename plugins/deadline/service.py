"""APScheduler only wakes things up. What is due is in the database, so a missed run loses nothing."""

import asyncio
from datetime import UTC, datetime, timedelta

import nonebot
from loguru import logger
from sqlalchemy import delete

from bot.games.session import Session
from bot.server.runtime import Runtime
from bot.store import backup, schema, speakers
from plugins.deadline.schedule import Schedule

EVENTS_REMEMBERED = timedelta(days=7)
FAILED_MAIL_KEPT = timedelta(days=30)
HOUSEKEEPING_EVERY = timedelta(minutes=10)
# With more jobs waiting than this, the backup can wait too.
RUSH = 20


def _forget_old(session: Session) -> None:
    events, outbox = schema.seen_events, schema.outbox
    session.db.execute(delete(events).where(events.c.at < (session.now - EVENTS_REMEMBERED).timestamp()))
    old = outbox.c.created_at < (session.now - FAILED_MAIL_KEPT).timestamp()
    session.db.execute(delete(outbox).where(old, (outbox.c.status != "pending") | outbox.c.held))
    speakers.forget_old(session.db, session.now)


def attach(runtime: Runtime) -> None:
    backing_up = asyncio.Lock()

    async def tick() -> None:
        runtime.tick()

    async def keep_house() -> None:
        runtime.rate_limit.forget_idle()
        if runtime.backlog > RUSH or backing_up.locked():
            return
        folder = runtime.settings.home / "backups"
        try:
            async with backing_up:
                path = await asyncio.to_thread(backup.take_daily, runtime.host.engine, folder, datetime.now(UTC))
        except Exception:
            logger.exception("每日备份失败，稍后再试")
            runtime.backup_failing = True
            return
        runtime.backup_failing = False
        if path:
            logger.info("已备份到 {}", path)
            runtime.jobs.submit(_forget_old)

    schedule = Schedule(nonebot.require("nonebot_plugin_apscheduler").scheduler, runtime.clock_was_set_back)
    schedule.every(timedelta(seconds=1), tick)
    schedule.every(HOUSEKEEPING_EVERY, keep_house)
    nonebot.get_driver().on_startup(schedule.start)
