"""A person's nudges as they stand, for `.提醒` and for their page."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Connection

from bot.commands.call import HostOptions
from bot.store import nudges
from bot.store.nudges import Code
from plugins.nudges.services import MINUTE, SERVICES, Service
from rules.core.text.notices import Text, say

CODE_MINUTES = 30
# In a row, before a target's owner is told.
MOST_FAILURES = 3


def has_expired(code: Code, now: datetime) -> bool:
    return now.timestamp() - code.made_at > CODE_MINUTES * MINUTE


def named(service: str, target: str) -> Text:
    return say("nudges.target", service=SERVICES[service].name, masked=SERVICES[service].masked(target))


@dataclass(frozen=True)
class Status:
    offered: list[Service]
    # Where nudges go, if they are on.
    target: Text | None
    # Where a code has gone that can still be typed.
    proving: Text | None
    troubles: list[Text]


def status_of(host: HostOptions, db: Connection, user_id: str, now: datetime) -> Status:
    usable = host.nudger.services() if host.nudger else ()
    target, code = nudges.target_of(db, user_id), nudges.code_of(db, user_id)
    where = named(target.service, target.target) if target else None
    proving = named(code.service, code.target) if code and not has_expired(code, now) else None
    troubles = []
    if target and target.service not in usable:
        troubles.append(say("nudges.withdrawn", target=where))
    elif target and target.failures >= MOST_FAILURES:
        troubles.append(say("nudges.failing", target=where))
    if code and proving and code.status == "failed":
        troubles.append(say("nudges.code_failed", target=proving))
        proving = None
    return Status([SERVICES[one] for one in usable], where, proving, troubles)
