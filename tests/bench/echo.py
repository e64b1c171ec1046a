"""The baseline: NoneBot with one matcher that has no rule, no storage and no per-message logging."""

import sys

import nonebot
from nonebot.adapters.onebot import v11

nonebot.init(port=int(sys.argv[1]), log_level="WARNING")
nonebot.get_driver().register_adapter(v11.Adapter)
echo = nonebot.on_message()


@echo.handle()
async def answer(event: v11.MessageEvent):
    await echo.send(event.message)


nonebot.run()
