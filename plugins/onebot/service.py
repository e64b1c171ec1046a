import nonebot

from bot.messages import render
from bot.server.runtime import Runtime
from plugins.onebot import v11, v12
from rules.core.text.notices import say


def attach(runtime: Runtime) -> None:
    driver, settings = nonebot.get_driver(), runtime.settings
    driver.register_adapter(v11.Adapter, runtime=runtime)
    driver.register_adapter(v12.Adapter, runtime=runtime)
    # One that the host chose is not echoed.
    token = None if settings.access_token else settings.kept_secret("access-token")
    runtime.banner.append(render(say("setup.connect", address=settings.address, token=token)))
