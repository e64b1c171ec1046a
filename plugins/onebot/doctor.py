from collections.abc import Iterator

import nonebot
from nonebot.adapters.onebot import v11, v12

from bot.server.doctor import Finding
from bot.server.framework.configuration import start_nonebot
from bot.server.framework.guests import load_guests
from bot.settings import Settings
from rules.core.text.notices import say


def check(settings: Settings) -> Iterator[Finding]:
    """Other people's plugins are imported, with the adapters that they will find, and not started."""
    if not settings.plugins:
        return
    try:
        nonebot.get_driver()
    except ValueError:
        start_nonebot(settings)
        for adapter in (v11.Adapter, v12.Adapter):
            nonebot.get_driver().register_adapter(adapter)
        names = load_guests(settings)
    else:
        # This is the running bot, which would not have started without them.
        names = list(settings.plugins)
    yield Finding(True, say("doctor.plugins", names=names))
