import nonebot

from bot.server.runtime import Runtime
from plugins.onebot import v11, v12


def attach(runtime: Runtime) -> None:
    driver = nonebot.get_driver()
    driver.register_adapter(v11.Adapter, runtime=runtime)
    driver.register_adapter(v12.Adapter, runtime=runtime)
