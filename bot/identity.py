"""Who a user, a group or a bot account is: a platform and an id, held as one string such as "qq:1002".

Transports qualify an id on the way in and strip it on the way out. Players read and type bare ids.
"""

import hashlib
import re
from collections.abc import Iterable
from urllib.parse import quote

from bot.media import Medium

QQ = "qq"
# QQ's official bots, which know people and groups by openids of their own, and never by number.
QQ_BOT = "qqbot"
WEB = "web"
SANDBOX = "sandbox"
# The account of a sandbox whose games are worded as browser-only ones.
SANDBOX_PAGES = f"{SANDBOX}:pages"
# Stand-ins for the people and the group of a game that has changed its platform. Nothing is sent to them.
UNCLAIMED = "unclaimed"

OPENID = "[0-9A-F]{32}"
OPENID_MENTION = re.compile(rf"@({OPENID})\b", re.ASCII)
# What people are shown in place of an openid.
TAG = "[A-Z][0-9]{6}"
_TAG_LETTERS = "ABCDEFGHJKMNPRSTUVWXYZ"

# OneBot 12's rule for a platform's name. It tells "telegram:1002" from a bare id such as "@ann:example.org".
_QUALIFIED = re.compile(r"([a-z][a-z0-9._-]*):(.+)", re.IGNORECASE)


def qualify(platform: str, bare_id: str) -> str:
    """A platform's name never holds a colon, though an id may."""
    return f"{quote(platform.lower(), safe='')}:{bare_id}"


def beside(other: str, bare_id: str) -> str:
    """An id on the same platform as `other`."""
    return f"{platform_of(other)}:{bare_id}"


def platform_of(identity: str) -> str:
    return identity.partition(":")[0]


def bare(identity: str) -> str:
    return identity.split(":", 1)[1]


def is_unclaimed(identity: str) -> bool:
    return platform_of(identity) == UNCLAIMED


def medium_of(account: str) -> Medium:
    """Where the messages of a bot account's games are read."""
    return "page" if platform_of(account) == WEB or account == SANDBOX_PAGES else "chat"


def share_ids(account: str, other: str) -> bool:
    """Whether two bot accounts know people by the same ids."""
    return account == other or QQ_BOT != platform_of(account) == platform_of(other)


def shown(identity: str) -> str:
    """As people read and type it: the bare id, or a short tag for one that would mean nothing to them."""
    if platform_of(identity) not in (QQ_BOT, UNCLAIMED):
        return bare(identity)
    letter, digits = divmod(int(hashlib.sha256(identity.encode()).hexdigest(), 16), 10**6)
    return f"{_TAG_LETTERS[letter % len(_TAG_LETTERS)]}{digits:06}"


def short(identity: str) -> str:
    """As the host reads it in the log and writes it in the settings, where QQ goes without saying."""
    return identity.removeprefix(f"{QQ}:")


def is_listed(identity: str, entries: Iterable[str]) -> bool:
    """In a list that the host wrote. A bare number is QQ's; any other bare id holds wherever it is found."""

    def meant(entry: str) -> str:
        if found := _QUALIFIED.fullmatch(entry):
            return qualify(found[1], found[2])
        return qualify(QQ, entry) if entry.isdigit() else beside(identity, entry)

    return identity in map(meant, entries)
