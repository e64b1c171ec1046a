"""The interface that a game implements. The host knows nothing else about it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Generic, Literal, TypeVar

from rules.core.dice import Entry, Roll, throw
from rules.core.model.house import HouseRule
from rules.core.model.pack import Pack
from rules.core.model.state import Alarm, Checkpoint, GameState, Move, Prompt, Reversal
from rules.core.text.notices import SENDER, Notice, NoticeKind, Text
from rules.core.time.clock import WallClock


@dataclass(frozen=True)
class Result:
    by_the_rules: bool
    days: int
    # Labels under which `zishi simulate` counts this game as won.
    winners: Sequence[str]


S = TypeVar("S", bound=GameState)
P = TypeVar("P", bound=Pack)
T = TypeVar("T")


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


class Ruleset(ABC, Generic[S, P]):
    # Also the folder of its starter pack, under data/packs/.
    id: str
    title: str
    # What `.开团` calls it; the first is the standard form.
    names: tuple[str, ...]
    state_type: type[S]
    pack_type: type[P]
    house_rules: Sequence[HouseRule]
    # A verb either raises Refusal before changing anything, or is carried out whole. Every game has
    # "join", "leave" and "start".
    verbs: Mapping[str, Callable[[Turn[S, P], str], object]]
    simulated_seats: int
    # Players' verbs that are meant for one day, such as its orders. A rewind never applies them to another.
    dated_verbs: Collection[str] = ()
    # Those of them that decide nothing once their day has closed. A rollback to that close has the GM see them at once.
    late_verbs: Collection[str] = ()
    # Players' verbs that set something until further notice, such as a preset. The newest stands through any rewind.
    standing_verbs: Collection[str] = ()
    # Players' verbs that, if used during a scene, are meant for that scene alone. See `scenes`.
    scene_verbs: Collection[str] = ()
    # The GM's verbs that are about the table and not the story, such as a day off. No rewind takes them back.
    timeless_verbs: Collection[str] = ()
    # Players' verbs that a GM who competes may not use for them, since even a refusal would tell a secret.
    guarded_verbs: Collection[str] = ()
    # Dictionaries in the state whose entries no rewind takes back, such as numbers that people have seen.
    lasting_fields: Collection[str] = ()

    @abstractmethod
    def advance(self, turn: Turn[S, P]) -> None:
        """Carries the game on until it has to wait."""

    @abstractmethod
    def alarms(self, state: S) -> Iterable[Alarm]:
        """The game's own timers, besides those of prompts. Each verb must clear its alarm."""

    @abstractmethod
    def thaw(self, turn: Turn[S, P], since: datetime, cause: Literal["pause", "outage"]) -> None:
        """Moves those timers after time stood still from `since` until now."""

    @abstractmethod
    def position(self, state: S) -> tuple[int, int]:
        """How far the game has come, such as (day, stage). It only grows, unless the GM rewinds."""

    @abstractmethod
    def characters(self, state: S) -> Mapping[str, str]:
        """The seat behind each name that the GM may type."""

    @abstractmethod
    def moves(self, state: S, pack: P, seat: str) -> Sequence[Move]:
        """What a simulated player in this seat (or GM) would type now, judging by its own view alone."""

    @abstractmethod
    def conclude(self, turn: Turn[S, P]) -> Sequence[Text]:
        """The game is over: the lines of the reveal."""

    @abstractmethod
    def result(self, state: S) -> Result: ...

    def waits_for(self, turn: Turn[S, P], seat: str) -> bool:
        """Whether a question to this seat is worth asking now."""
        return True

    def cut_off(self, state: S) -> datetime | None:
        """When every open prompt takes its default, whatever its own timer says."""
        return None

    def preface(self, turn: Turn[S, P], audience: str) -> Sequence[Text]:
        """What led up to the prompts about to be sent."""
        return ()

    def defaulted(self, turn: Turn[S, P], prompt: Prompt) -> None:
        """A prompt took its default."""
        return

    def house_changed(self, turn: Turn[S, P], rule: HouseRule) -> None:
        return

    def house_remark(self, state: S) -> Text | None:
        """A public line to end the list of house rules."""
        return None

    def journal_visible(self, state: S) -> bool:
        """Whether the GM may read the journal now."""
        return True

    def gm_competes(self, state: S) -> bool:
        """Whether the GM now plays against the players, and so may not see their secrets or meddle unseen."""
        return False

    def scenes(self, state: S, seat: str) -> Sequence[str]:
        """Names for what this seat is in the middle of, such as one 回合 of one battle."""
        return ()

    def framing(self, day: int) -> Sequence[Text]:
        """Messages with nothing in them. Their lines depend on how a story was cut up, so no correction names them."""
        return ()

    def untold(self, state: S) -> Sequence[Notice]:
        """What has happened and waits for a later message. No correction withdraws it."""
        return ()

    def rewound(self, turn: Turn[S, P], since: datetime) -> None:
        """A rewind has put the game back to where it stood at `since`, so its timers need time again."""
        self.thaw(turn, since, "pause")

    def taken_over(self, turn: Turn[S, P], nickname: str) -> None:
        """A newcomer holds the actor's seat: reply with its sheet and standing orders."""
        return


AnyTurn = Turn[Any, Any]

AnyRuleset = Ruleset[Any, Any]
