"""What came of a message."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.delivery.parts import Worded, headed, joined, worded
from bot.delivery.writer import Address
from bot.games.session import Session
from bot.store.read_backs import ReadBack
from rules.core.text.notices import Text, say


class Later(NamedTuple):
    """The part of a listing that has not been read from the database."""

    command: str
    game_id: int
    # Where its handler goes on from.
    after: int


@dataclass(frozen=True)
class Reply:
    to: Address
    text: Text
    # The name of the game that it is about, and its reader's choice numbers there.
    game: str = ""
    lane: int = 0
    picture: bytes | None = None
    # The token of the personal link that it gives.
    link: str = ""
    # It only shows something, and so can wait. Any other is a receipt or a refusal.
    listing: bool = False
    # Words from an earlier answer, which stand for `text`.
    stored: Worded | None = None
    later: Later | None = None

    @property
    def message(self) -> Worded:
        return self.stored or headed(self.text, self.game, self.lane, self.to.medium)


@dataclass(frozen=True)
class Offer:
    """What a message may have meant, for its sender to confirm or pick from."""

    # By the number that picks it: a whole message.
    readings: dict[int, str]
    game_id: int
    # 是 takes the first of several.
    leading: bool = False


@dataclass
class Result:
    replies: list[Reply] = field(default_factory=list)
    # One of its commands, at least, was carried out and not refused.
    accepted: bool = False
    # And a game recorded it, as it does not a mere look.
    recorded: bool = False
    offer: Offer | None = None
    # The read-backs that stood when it came, and that it has ended.
    displaced: Sequence[ReadBack] = ()
    # It took up what earlier answers had left out.
    turned: bool = False
    # How many characters have been read for its listings.
    listed: int = 0
    # What is left of a slow message, for a later transaction. Only a server's sessions leave any.
    rest: Callable[[Session], "Result"] | None = None

    def extend(self, later: "Result") -> None:
        self.replies += later.replies
        self.accepted |= later.accepted
        self.recorded |= later.recorded
        self.offer = later.offer or self.offer

    @property
    def ignored(self) -> bool:
        """It was meant for somebody else, such as another dice bot."""
        return not (self.accepted or self.replies)

    @property
    def words(self) -> list[str]:
        """A message for each chat that is answered."""
        shown = [reply for reply in self.replies if not reply.later]
        chats = dict.fromkeys(reply.to for reply in shown)
        left_out = [worded(say("paging.one_at_a_time")).words] if len(shown) < len(self.replies) else []
        return [joined([reply.message for reply in shown if reply.to == to]).words for to in chats] + left_out
