from collections.abc import Iterator

from bot.server.doctor import Finding
from bot.settings import Settings
from plugins.web.fonts import find_font
from rules.core.text.notices import say


def check(settings: Settings) -> Iterator[Finding]:
    if face := find_font(settings.font):
        yield Finding(True, say("web.doctor.font", path=str(face.path)))
    else:
        yield Finding(False, say("web.doctor.no_font", chosen=str(settings.font or "")))
    plain = (settings.public_url or "").startswith("http:")
    yield Finding(True, say("web.doctor.address", address=settings.public_url, plain=plain))
