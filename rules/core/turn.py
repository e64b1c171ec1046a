"""The working context of one input: the state being changed, and all that comes out."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import TYPE_CHECKING, Generic, Literal, NamedTuple, TypeVar

from pydantic import BaseModel

from rules.core.clock import WallClock
from rules.core.dice import Entry, Roll, throw
from rules.core.notices import SENDER, Notice, NoticeKind, Text
from rules.core.state import GameState

if TYPE_CHECKING:
    from rules.core.ruleset import Pack, Ruleset

S = TypeVar("S", bound=GameState)
P = TypeVar("P", bound="Pack")
T = TypeVar("T")


class Checkpoint(NamedTuple):
    kind: Literal["open", "close", "override"]
    day: int


class Reversal(BaseModel):
    """An input that takes back an edit of words that no rule reads, at any later time."""

    verb: str
    meaning: str
    # The new words, if other seats can be shown them. Once one has been, its messages depend on the edit.
    shown: str | None
    seat: str


class Halted(Exception):
    """The input has reached the close at which it was to stop."""


@dataclass
class Turn(Generic[S, P]):
    ruleset: Ruleset[S, P]
    state: S
    pack: P
    now: datetime
    actor: str
    notices: list[Notice] = field(default_factory=list)
    journal: list[Entry] = field(default_factory=list)
    checkpoints: list[Checkpoint] = field(default_factory=list)
    # By key, the open prompts that this input settled: with an answer, or with None for their default.
    settled: dict[str, str | None] = field(default_factory=dict)
    meaning: str | None = None
    # The verb itself threw dice, apart from what it set going.
    rolled: bool = False
    reversal: Reversal | None = None
    halt: int | None = None

    @property
    def clock(self) -> WallClock:
        return self.state.house.clock

    def reply(self, text: Text) -> None:
        self.tell(SENDER, text, "reply")

    def tell(self, audience: str, text: Text, kind: NoticeKind = "notice") -> None:
        self.notices.append(Notice(to=audience, text=text, kind=kind, day=self.state.day))

    def log(self, text: Text) -> None:
        self.journal.append(Entry(day=self.state.day, text=text))

    def checkpoint(self, kind: Literal["open", "close"]) -> None:
        self.checkpoints.append(Checkpoint(kind, self.state.day))
        if (kind, self.state.day) == ("close", self.halt):
            raise Halted

    def _throw(self, key: str, label: Text, sides: int, chance: int | None, count: int = 1) -> Roll:
        key = f"{key}~{self.state.salt}" if self.state.salt else key
        roll = throw(self.state.seed, key, sides, chance, self.state.forced.get(key), count)
        self.journal.append(Entry(day=self.state.day, text=label, roll=roll))
        return roll

    def roll(self, key: str, label: Text, sides: int, count: int = 1) -> int:
        return self._throw(key, label, sides, None, count).value

    def check(self, key: str, label: Text, chance: int) -> bool:
        """d100 ≤ chance."""
        return bool(self._throw(key, label, 100, chance).success)

    def pick(self, key: str, label: Text, options: Sequence[T]) -> T:
        return options[self.roll(key, label, len(options)) - 1]
