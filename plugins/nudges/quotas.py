"""How much may be sent to a target. A try counts even if it failed, since the service may have counted it."""

import hashlib
import re
from collections.abc import Iterable, Sequence

from sqlalchemy import Connection

from bot.store import nudges
from bot.store.nudges import Send
from plugins.nudges.services import DAY, EMAIL, HOUR, Limit, Service

# A code goes to an address that may be a stranger's.
CODES_TO_A_TARGET = (Limit(3, HOUR), Limit(5, DAY))
CODES_FROM_A_USER = (Limit(10, DAY),)
CODES_IN_ALL = (Limit(60, HOUR), Limit(200, DAY))
# Whatever a GM does with a game's deadlines.
NUDGES = (Limit(40, DAY),)
SCARCE_NUDGES = (Limit(1, HOUR),)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def _mark_of(service: Service, target: str) -> str:
    """Spellings that may reach one mailbox count as one."""
    plain = re.sub(r"\+[^@]*|\.", "", target.lower()) if service is EMAIL else target
    return _digest(f"{service.id}/{plain}")


def _wait(sends: Iterable[Send], limits: Sequence[Limit], now: float, spare: int = 0) -> float:
    """The seconds until there is room for one more, and `spare` besides."""
    moments = sorted((send.at for send in sends), reverse=True)
    full = [moments[most - spare - 1] + seconds for most, seconds in limits if len(moments) >= most - spare]
    return max([now, *full]) - now


def wait_for_code(db: Connection, user_id: str, service: Service, target: str, now: float) -> float:
    mark, codes = _mark_of(service, target), nudges.sends(db, now - DAY, is_code=True)
    return max(
        _wait(codes, CODES_IN_ALL, now),
        _wait((one for one in codes if one.user_id == user_id), CODES_FROM_A_USER, now),
        # Not its nudges: anyone may name an address, and must not learn how often its owner has been asked something.
        _wait((one for one in codes if one.target == mark), CODES_TO_A_TARGET, now),
        _wait(nudges.sends(db, now - DAY, target=mark), service.quotas, now),
    )


def wait_for_nudge(db: Connection, service: Service, target: str, words: str, spare: int, now: float) -> float:
    """`spare` is how many of a scarce service's this nudge must leave."""
    sent = nudges.sends(db, now - DAY, target=_mark_of(service, target))
    return max(
        _wait(sent, service.quotas, now, spare * service.scarce),
        _wait((one for one in sent if one.words == _digest(words)), service.on_repeats, now),
        _wait((one for one in sent if not one.is_code), SCARCE_NUDGES if service.scarce else NUDGES, now),
    )


def spend(db: Connection, user_id: str, service: Service, target: str, words: str | None, now: float) -> None:
    """No `words` stands for a code."""
    send = Send(_mark_of(service, target), user_id, words is None, _digest(words or ""), now)
    nudges.add_send(db, send, forget_before=now - DAY)
