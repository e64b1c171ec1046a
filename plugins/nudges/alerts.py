"""`ZISHI_ALERT_URL`: telling the host of trouble, once, and of its end. Nothing here needs the database to work."""

import asyncio
import shutil
import time
from collections.abc import Collection
from dataclasses import dataclass
from functools import partial

from loguru import logger

from bot import identity
from bot.messages import render
from bot.server.doctor import LEAST_FREE_MEGABYTES
from bot.server.health import account_states, ask_database
from bot.server.runtime import Runtime
from plugins.nudges import sending
from rules.core.text.notices import Fact, Text, say

# In seconds, by the kind of trouble: how long it must last. A reconnection or a slow commit is no alarm.
GRACE = {"account": 120.0, "database": 30.0, "disk": 30.0, "backup": 0.0}
RETRY_AFTER = 120.0
# A disk at the line would otherwise cross it all day.
DISK_RECOVERS_AT = LEAST_FREE_MEGABYTES + 50

# Its kind, and whose it is if an account's.
Subject = tuple[str, str]


@dataclass
class _Incident:
    since: float
    facts: dict[str, Fact]
    told: bool = False


class Alerts:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        # Every chat account since the start, since one that has no game yet is in no table of games.
        self._accounts: set[str] = set()
        self._incidents: dict[Subject, _Incident] = {}
        self._next_try = 0.0
        self.looks = 0

    async def look(self) -> None:
        if url := self._runtime.settings.alert_url:
            troubles = await self._troubles()
            await self._tell(url, troubles, time.time())
            self.looks += 1

    async def _troubles(self) -> dict[Subject, dict[str, Fact]]:
        runtime = self._runtime
        database, hosting = await ask_database(runtime)
        states = account_states(runtime, hosting)
        self._accounts.update(states)
        self._forget_replaced(states)
        found: dict[Subject, dict[str, Fact]] = {}
        for account in sorted(self._accounts):
            # One that has a game and no state is with another process.
            if (state := states.get(account, "connected" if account in hosting else "disconnected")) != "connected":
                found["account", account] = {"account": identity.short(account), "state": state}
        if database != "ok":
            found["database", ""] = {}
        free = await asyncio.to_thread(self._free_megabytes)
        if free is not None and free < (DISK_RECOVERS_AT if ("disk", "") in self._incidents else LEAST_FREE_MEGABYTES):
            found["disk", ""] = {"free": free}
        if runtime.backup_failing:
            found["backup", ""] = {}
        return found

    def _forget_replaced(self, states: Collection[str]) -> None:
        """An official bot that has no game, and that the settings no longer name, is not missed."""
        named = identity.qualify(identity.QQ_BOT, self._runtime.settings.qq_app_id or "")
        for account in self._accounts - {named, *states}:
            if identity.platform_of(account) == identity.QQ_BOT:
                self._accounts.remove(account)
                self._incidents.pop(("account", account), None)

    def _free_megabytes(self) -> int | None:
        try:
            return shutil.disk_usage(self._runtime.settings.home).free // 10**6
        except OSError:
            # A folder that is gone shows as the database's trouble, or the backup's.
            return None

    async def _tell(self, url: str, troubles: dict[Subject, dict[str, Fact]], now: float) -> None:
        """All the news in one message. If that fails, what is still news then is tried again."""
        incidents = self._incidents = {key: one for key, one in self._incidents.items() if one.told or key in troubles}
        for subject, facts in troubles.items():
            incidents.setdefault(subject, _Incident(now, facts)).facts = facts
        begun = [key for key in troubles if not incidents[key].told and now - incidents[key].since >= GRACE[key[0]]]
        ended = [key for key in incidents if key not in troubles]
        if not (begun or ended) or 0 < self._next_try - now <= RETRY_AFTER:
            return
        lines: list[Text] = [
            say(f"nudges.alert.{key[0]}", over=key in ended, **incidents[key].facts) for key in [*begun, *ended]
        ]
        title, body = render(say("nudges.alert.title", over=not begun)), "\n".join(map(render, lines))
        if not await sending.on_own_thread(partial(sending.to_host, url, title, body)):
            logger.warning("没能通过 ZISHI_ALERT_URL 通知你，稍后再试")
            self._next_try = time.time() + RETRY_AFTER
            return
        for key in begun:
            incidents[key].told = True
        for key in ended:
            del incidents[key]
