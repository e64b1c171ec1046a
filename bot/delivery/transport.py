"""What the runtime needs of a chat platform."""

from enum import Enum
from typing import Protocol

from bot.store.outbox import Outgoing


class SendResult(Enum):
    SENT = "sent"
    FAILED = "failed"
    # It may or may not have arrived.
    UNKNOWN = "unknown"
    # It was no longer worth sending. No transport returns this.
    STALE = "stale"


class Transport(Protocol):
    async def send(self, message: Outgoing, picture: bytes | None) -> SendResult: ...


class Unattended:
    """For an account whose readers fetch their own mail, so that a message is delivered once it is stored."""

    async def send(self, message: Outgoing, picture: bytes | None) -> SendResult:
        return SendResult.SENT
