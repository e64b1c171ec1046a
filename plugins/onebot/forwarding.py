"""Giving an event back to NoneBot, for other people's plugins."""

import asyncio
from collections.abc import Callable, Mapping
from typing import Any

from loguru import logger
from nonebot.adapters.onebot import v11, v12

from bot.server.framework.superusers import current_account

Json = Mapping[str, Any]

# Not the adapter's set, which it waits for when it stops.
_running: set[asyncio.Task[None]] = set()


class Forwarder:
    def __init__(self, account: str, bot: v11.Bot | v12.Bot, parse: Callable[[Json], Any]) -> None:
        self._account = account
        self._bot = bot
        self._parse = parse

    def give(self, event: Json) -> None:
        """Nothing waits for the plugins."""
        _running.add(task := asyncio.create_task(self._handle(event)))
        task.add_done_callback(_running.discard)

    async def _handle(self, event: Json) -> None:
        current_account.set(self._account)
        try:
            if parsed := self._parse(event):
                await self._bot.handle_event(parsed)
        except Exception:
            logger.exception("其他插件处理事件时出错")
