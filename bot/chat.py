"""A chat message as the host sees it, whichever transport carried it."""

import re
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from rules.core.text.filled import Filled
from rules.core.text.pictures import HIDDEN, TOKEN_DIGITS

# PostgreSQL refuses NUL, and nothing can encode the half of an emoji that a cut nickname ends in.
# Nor may anyone type a picture's token.
_UNSTORABLE = re.compile(f"[\0\ud800-\udfff{HIDDEN}]")

# A transfer is a file that the platform hands only to a person's own client.
Kind = Literal["picture", "sticker", "file", "voice", "video", "forward", "transfer", "card"]


def storable(text: str) -> str:
    return _UNSTORABLE.sub("\ufffd", text)


def _make_storable(holder: object, *names: str) -> None:
    for name in names:
        if _UNSTORABLE.search(value := getattr(holder, name)):
            object.__setattr__(holder, name, storable(value))


@dataclass(frozen=True)
class Attachment:
    """Something in a message besides its words, not yet fetched."""

    kind: Kind
    # These four are the transport's, and empty where it does not say.
    name: str = ""
    size: int = 0
    file_id: str = ""
    url: str = ""
    # Where in the message's text it stood.
    place: int = 0
    # Our own name for it, which cannot be guessed.
    token: str = field(default_factory=lambda: secrets.token_hex(TOKEN_DIGITS // 2))

    def __post_init__(self) -> None:
        _make_storable(self, "name", "file_id", "url")


class Fetched(NamedTuple):
    name: str
    content: bytes


class NotFetched(Exception):
    pass


class TooLarge(NotFetched):
    pass


class Submitted(NamedTuple):
    """A form from a page. It is one command, whatever its fields hold."""

    command: str
    argument: Filled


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
    attachments: Sequence[Attachment] = ()
    # The host's own note: the id that a group knows the sender by, where that can differ from `user_id`.
    alias: str = ""
    # With this, `text` is only for the record.
    form: Submitted | None = None

    def __post_init__(self) -> None:
        _make_storable(self, "text", "nickname")

    @property
    def private(self) -> bool:
        return self.group_id is None
