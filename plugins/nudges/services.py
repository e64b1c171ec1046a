"""The services that a player may choose: what each takes for a target, and how much it lets through."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.settings import Settings

MINUTE, HOUR, DAY = 60, 3600, 86400


class Limit(NamedTuple):
    most: int
    seconds: int


@dataclass(frozen=True)
class Service:
    id: str
    # The first is the one shown.
    names: tuple[str, ...]
    # No target holds a separator, so none can become a second recipient, an option or another part of a URL.
    pattern: str
    # The field of the settings that holds its server, unless that is fixed.
    setting: str = ""
    # The service's own, for one target: on everything, and on messages with the same words.
    quotas: Sequence[Limit] = ()
    on_repeats: Sequence[Limit] = ()
    # It allows so few that they are spread over the day, and the last are kept for what matters most.
    scarce: bool = False

    @property
    def name(self) -> str:
        return self.names[0]

    @property
    def key(self) -> str:
        return f"ZISHI_{self.setting.upper()}"

    def target_in(self, typed: str) -> str | None:
        plain = re.sub(r"\s*@\s*", "@", unicodedata.normalize("NFKC", typed).replace("。", "."))
        found = re.fullmatch(rf"{_WRAPPING}({self.pattern}){_WRAPPING}", plain)
        return found[1] if found else None

    def masked(self, target: str) -> str:
        """Enough for its owner to know it by."""
        name, at, domain = target.partition("@")
        shown = min(len(name) // 3, 4)
        return f"{name[:shown]}***{at}{domain}" if at else f"***{name[len(name) - shown :]}"


_WRAPPING = r"""[\s\u200b\ufeff"'“”‘’「」<>《》()\[\]【】.,;!]*"""
_MAILBOX = r"[A-Za-z0-9][A-Za-z0-9._+-]{0,63}@(?:[A-Za-z0-9][A-Za-z0-9-]{0,62}\.){1,5}[A-Za-z]{2,24}"

EMAIL = Service(
    "email", ("邮箱", "邮件", "电子邮箱", "电子邮件", "qq邮箱", "email", "e-mail", "mail"), _MAILBOX, "smtp_url"
)
PUSHPLUS = Service(
    "pushplus",
    ("PushPlus", "推送加"),
    "[A-Za-z0-9_-]{32,64}",
    quotas=(Limit(200, DAY), Limit(5, MINUTE)),
    on_repeats=(Limit(3, HOUR),),
)
SERVERCHAN = Service(
    "serverchan", ("Server酱", "ServerChan", "方糖"), "[A-Za-z0-9-]{8,80}", quotas=(Limit(5, DAY),), scarce=True
)
BARK = Service("bark", ("Bark",), "[A-Za-z0-9_-]{4,64}", "bark_url")
NTFY = Service("ntfy", ("ntfy",), "[A-Za-z0-9_-]{1,64}", "ntfy_url")

SERVICES = {service.id: service for service in (EMAIL, PUSHPLUS, SERVERCHAN, BARK, NTFY)}


def available(settings: Settings) -> list[str]:
    return [one.id for one in SERVICES.values() if not one.setting or getattr(settings, one.setting)]
