"""A plugin that raises, or never returns, wherever it can."""

import asyncio

from nonebot import get_driver, on_message

driver = get_driver()


@driver.on_startup
def _fail():
    raise RuntimeError


@driver.on_startup
@driver.on_bot_connect
@driver.on_shutdown
@on_message().handle()
async def _hang():
    await asyncio.Event().wait()
