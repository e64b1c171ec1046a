"""A chat message as the host sees it, whichever transport carried it."""

import re
from dataclasses import dataclass
from datetime import datetime, timedelta

# PostgreSQL refuses NUL, and nothing can encode the half of an emoji that a cut nickname ends in.
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


@dataclass(frozen=True)
class Incoming:
    # The bot account that heard it. It, the user and the group are qualified by their platform.
    account: str
    user_id: str
    # None in private.
    group_id: str | None
    # Text only, with a mention of someone else written as "@<bare id>".
    text: str
    received_at: datetime
    # Equal for an event that the platform pushes again. None where that cannot happen.
    event_key: str | None = None
    nickname: str = ""
    # The message began by mentioning the bot.
    mentioned: bool = False
    group_admin: bool = False
    # Holds the message to one game, as a personal link does.
    game_id: int | None = None
    # How long before it was received it was sent, if that is known.
    delay: timedelta = timedelta()
    # It mentions the bot after some text, as `.bot off @bot` does.
    mentioned_later: bool = False

    def __post_init__(self) -> None:
        for name in ("text", "nickname"):
            if _UNSTORABLE.search(value := getattr(self, name)):
                object.__setattr__(self, name, _UNSTORABLE.sub("\ufffd", value))

    @property
    def private(self) -> bool:
        return self.group_id is None
