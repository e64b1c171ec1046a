"""What the rules say, and to whom.

A `Text` is a message key plus the facts that its reader may know. The wording lives in
`data/messages/`, so a renderer never sees a game's state.
"""

import json
from typing import TYPE_CHECKING, Literal

from pydantic import BaseModel, ConfigDict, Field
from typing_extensions import TypeAliasType

# Audiences and actors. Any other value is a seat.
GM = "gm"
GROUP = "group"
SENDER = "sender"
CLOCK = "clock"

if TYPE_CHECKING:
    from collections.abc import Sequence as Many
else:
    # pydantic reads and writes a list natively, but a Sequence in Python, and states hold many.
    Many = list

Fact = TypeAliasType("Fact", "str | bool | int | Text | Many[Fact] | None")


class Text(BaseModel):
    model_config = ConfigDict(frozen=True)

    key: str
    facts: dict[str, Fact] = {}
    # The host fills this in before it stores a text. From then on the key and the facts serve only for comparing.
    words: str | None = None

    def __eq__(self, other: object) -> bool:
        return (self.key, self.facts) == (other.key, other.facts) if isinstance(other, Text) else NotImplemented

    @property
    def gist(self) -> str:
        """Equal for two texts that say the same, however each was worded."""
        return json.dumps(
            self, ensure_ascii=False, separators=(",", ":"), default=lambda text: {"key": text.key, "facts": text.facts}
        )


def say(key: str, /, **facts: Fact) -> Text:
    return Text(key=key, facts=facts)


def as_said(words: str) -> Text:
    """What the bot has said before. As a plain string among facts, it would be shown as a user's text."""
    return Text(key="core.text", facts={"text": words}, words=words)


NoticeKind = Literal["reply", "notice", "prompt", "reminder", "report"]


class Notice(BaseModel):
    to: str
    text: Text
    kind: NoticeKind = "notice"
    day: int = 0
    # The prompts whose timers start when this is delivered.
    prompts: list[str] = []
    # It speaks of its moment or of the table, not of the story, so no rewind repeats or withdraws it.
    passing: bool = False
    # It opens a message of its own, instead of following what its reader is told at the same time.
    apart: bool = False
    # For a correction: the lines that it withdraws, each with its day.
    strikes: list[tuple[int, str]] = Field(default=[], exclude=True)


class Refusal(Exception):
    """An input that cannot be carried out. Nothing changes, and only its sender is told."""

    def __init__(self, key: str, /, **facts: Fact) -> None:
        super().__init__(key)
        self.text = say(key, **facts)


class FirmRefusal(Refusal):
    """The words were understood, so they get no second reading as a sentence."""


class Unsure(Refusal):
    """An input that is not guessed at. Its sender is shown `text`, and may then pick one of the readings."""

    def __init__(self, key: str, readings: list[str], /, **facts: Fact) -> None:
        """Each reading is a whole message that says plainly what may have been meant, such as `.令咒 强化`."""
        super().__init__(key, **facts)
        self.readings = readings


class Likely(Unsure):
    """The first of its readings is the likely one, so 是 takes it even among several."""
