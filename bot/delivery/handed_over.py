"""When recent questions were handed to the platform.

A delivery is stored a moment after the platform has confirmed it, which is too late to judge a quick answer by.
"""

from datetime import datetime

from bot.store.outbox import Outgoing

_REMEMBERED = 5000


class HandedOver:
    """Written by the sending thread alone."""

    def __init__(self) -> None:
        self._at: dict[tuple[int | None, str], datetime] = {}

    def note(self, message: Outgoing, now: datetime) -> None:
        for key in filter(None, message.prompts.split("\n")):
            self._at[message.game_id, key] = now
        while len(self._at) > _REMEMBERED:
            del self._at[next(iter(self._at))]

    def forget(self, message: Outgoing) -> None:
        """The platform would not take it."""
        for key in message.prompts.split("\n"):
            self._at.pop((message.game_id, key), None)

    def when(self, game_id: int, key: str) -> datetime | None:
        return self._at.get((game_id, key))
