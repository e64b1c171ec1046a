"""It sends nothing, and names no address, since each may hold a password."""

from collections.abc import Iterator
from urllib.parse import urlsplit

from bot.server.doctor import Finding
from bot.settings import Settings
from plugins.nudges import sending
from plugins.nudges.services import EMAIL, SERVICES, available
from rules.core.text.notices import say


def check(settings: Settings) -> Iterator[Finding]:
    usable = [SERVICES[one] for one in available(settings)]
    unset = [one.key for one in SERVICES.values() if one not in usable]
    yield Finding(True, say("nudges.doctor.services", offered=[one.name for one in usable], unset=unset))
    for service in (one for one in usable if one.setting):
        if sending.notifier(settings, service, "someone@example.com" if service is EMAIL else "someone") is None:
            yield Finding(
                False, say("nudges.doctor.unusable", key=service.key, wants=say(f"setup.wants.{service.key}"))
            )
        elif sending.prefix_of(urlsplit(getattr(settings, service.setting))):
            yield Finding(True, say("nudges.doctor.prefix", key=service.key))
    yield Finding(True, say("nudges.doctor.alerts", on=settings.alert_url is not None))
