from collections.abc import Iterator

from bot.server.doctor import Finding
from bot.settings import Settings
from plugins.qq.credentials import incomplete


def check(settings: Settings) -> Iterator[Finding]:
    if fault := incomplete(settings):
        yield Finding(False, fault)
