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

    async def status(self) -> bool | None:
        """Whether it says that it is logged in; None if it does not say."""

    async def look_up(self) -> SendResult:
        """A question that only the platform's servers can answer, and that nobody sees."""


class Unattended:
    """For an account whose readers fetch their own mail, so that a message is delivered once it is stored."""

    async def send(self, message: Outgoing, picture: bytes | None) -> SendResult:
        return SendResult.SENT

    async def status(self) -> bool | None:
        return True

    async def look_up(self) -> SendResult:
        return SendResult.SENT
