"""What the runtime needs of a chat platform."""

from collections.abc import Sequence
from enum import Enum
from typing import Protocol

from bot.chat import Attachment, Fetched, NotFetched
from bot.store.outbox import Outgoing

# Whether it is private, and the user or the group.
Chat = tuple[bool, str]


class SendResult(Enum):
    SENT = "sent"
    FAILED = "failed"
    # It may or may not have arrived.
    UNKNOWN = "unknown"
    # The platform takes no more for this chat just now, which is no fault. Its `Ration` says for how long.
    DEFERRED = "deferred"
    # It was no longer worth sending. No transport returns this.
    STALE = "stale"


class Transport(Protocol):
    # It sends by another way than its messages come.
    sends_apart: bool

    async def send(self, message: Outgoing, pictures: Sequence[bytes]) -> SendResult: ...

    async def fetch(self, wanted: Attachment, most: int) -> Fetched:
        """What it has itself reported in a message, up to so many bytes. Raises NotFetched."""

    async def status(self) -> bool | None:
        """Whether it says that it is logged in; None if it does not say."""

    async def look_up(self) -> SendResult:
        """A question that only the platform's servers can answer, and that nobody sees."""


class Unattended:
    """For an account whose readers fetch their own mail, so that a message is delivered once it is stored."""

    sends_apart = False

    async def send(self, message: Outgoing, pictures: Sequence[bytes]) -> SendResult:
        return SendResult.SENT

    async def fetch(self, wanted: Attachment, most: int) -> Fetched:
        raise NotFetched

    async def status(self) -> bool | None:
        return True

    async def look_up(self) -> SendResult:
        return SendResult.SENT
