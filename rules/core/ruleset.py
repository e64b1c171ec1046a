"""What the engine and a game know of each other: the `Ruleset` that it implements, and the `Turn` that it is given."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any, Generic, Literal, TypeVar

from rules.core.dice import Entry, Roll, throw
from rules.core.model.conversations import Remark
from rules.core.model.house import COMMON_HOUSE_RULES, HouseRule, HouseRules
from rules.core.model.layers import Tables
from rules.core.model.pack import Location, Pack
from rules.core.model.state import Alarm, Checkpoint, Extension, GameState, Input, Move, Prompt, Reversal
from rules.core.text.names import Named, called
from rules.core.text.notices import GM, SENDER, Notice, NoticeKind, Refusal, Text, say
from rules.core.text.terms import Term
from rules.core.time.clock import WallClock
from rules.core.time.words import show_duration
from rules.core.verbs import RewindPolicy, Verb, collect


@dataclass(frozen=True)
class Result:
    by_the_rules: bool
    days: int
    # Labels under which `zishi simulate` counts this game as won.
    winners: Sequence[str]
    # How many characters fell in battle, and how many of them with no say of their player's.
    fell: int = 0
    fell_unplayed: int = 0
    # In real time, for a game that ends in one long battle.
    battle: timedelta | None = field(default=None, kw_only=True)


S = TypeVar("S", bound=GameState)
P = TypeVar("P", bound=Pack)
T = TypeVar("T")


class Halted(Exception):
    """The input has reached the close at which it was to stop."""


@dataclass
class Turn(Generic[S, P]):
    """The working context of one input: the state being changed, and all that comes out."""

    ruleset: Ruleset[S, P]
    state: S
    pack: P
    now: datetime
    actor: str
    notices: list[Notice] = field(default_factory=list)
    journal: list[Entry] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)
    checkpoints: list[Checkpoint] = field(default_factory=list)
    # By key, the open prompts that this input settled: with an answer, or with None for their default.
    settled: dict[str, str | None] = field(default_factory=dict)
    # Each decision that fell in this input, asked or not: whose it was, and whether it was left to its default.
    decisions: list[tuple[str, bool]] = field(default_factory=list)
    meaning: str | None = None
    # As `Input.vetted`.
    vetted: bool = False
    # The verb itself threw dice, apart from what it set going.
    rolled: bool = False
    reversal: Reversal | None = None
    halt: int | None = None

    def __post_init__(self) -> None:
        self.refresh_pack()

    def refresh_pack(self) -> None:
        self.pack = self.ruleset.pack_in_force(self.state, self.pack)

    @property
    def clock(self) -> WallClock:
        return self.state.house.clock

    @property
    def seen(self) -> Turn[S, P]:
        """The turn in which to read what the actor types, and to show them things. It may lag behind this one."""
        state = self.ruleset.seen_by(self.state, self.actor)
        return self if state is self.state else replace(self, state=state)

    def reply(self, text: Text) -> None:
        self.tell(SENDER, text, "reply")

    def tell(self, audience: str, text: Text, kind: NoticeKind = "notice") -> None:
        self.notices.append(Notice(to=audience, text=text, kind=kind, day=self.state.day))

    def keep_sent(self, thread: str, content: str | Text) -> None:
        """Adds to the actor's side of a conversation."""
        self.remarks.append(Remark(self.actor, thread, self.state.day, content))

    def deliver(self, seat: str, thread: str, content: str | Text, notice: Text) -> None:
        """Tells a seat `notice`, and adds `content` to its conversation with the sender."""
        self.tell(seat, notice)
        self.remarks.append(Remark(seat, thread, self.state.day, content, notice))

    def wording(self, key: str) -> str:
        """The key to use for a shared message, which a game may have its own words for."""
        return self.ruleset.own_messages.get(key, key)

    def acknowledge(self, text: Text) -> None:
        """A receipt that the journal keeps too."""
        self.reply(text)
        self.log(text)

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
    # The package, or the one module, in which its verbs are declared.
    package: str
    simulated_seats: int
    house_rules: Sequence[HouseRule] = COMMON_HOUSE_RULES
    # By a shared message's key: this game's own way of saying it.
    own_messages: Mapping[str, str] = {}
    # A line for a new game's GM, about what they may set up before the start.
    setting_up: Text | None = None
    # Dictionaries in the state whose entries no rewind takes back, such as numbers that people have seen.
    lasting_fields: Collection[str] = ()
    # Fields of the state that are only there to be shown and decide nothing, which a replay's check leaves out.
    shown_fields: Collection[str] = ()
    # Fields on which any seat's input may depend, so that an edit of one concerns them all.
    common_fields: Collection[str] = ()
    # Its deadline is that of a question put to the group, such as a riddle, and not of a daily routine.
    asks_the_group = False

    @cached_property
    def verbs(self) -> Mapping[str, Verb[Turn[S, P]]]:
        """The shared ones and its own."""
        return collect(__package__, self.package)

    def rewind_policy(self, verb: str) -> RewindPolicy:
        """A stored input may name a verb that is gone. The replay's check then refuses it."""
        return self.verbs[verb].rewind if verb in self.verbs else "in_place"

    # What a game must supply

    @abstractmethod
    def join(self, turn: Turn[S, P], nickname: str) -> None:
        """Seats the actor, in the lobby."""

    @abstractmethod
    def leave(self, turn: Turn[S, P]) -> None:
        """Takes the actor out again, in the lobby."""

    @abstractmethod
    def start(self, turn: Turn[S, P]) -> None:
        """Sets the stage to "running" and opens the first day, or raises Refusal."""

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

    # What has a default. For a shared verb such as `.进度`, see `verbs.instead_of`.

    def opening(self, seed: str, starters: Sequence[P], earlier: Iterable[S]) -> tuple[S, P]:
        """A new game's state and pack. `earlier` are the group's games of this kind, oldest first."""
        return self.state_type(seed=seed), starters[0]

    def players(self, state: S) -> Mapping[str, str]:
        """By seat: what to call it, even before its character has a name."""
        names = self.characters(state)
        return {seat: next(name for name in names if names[name] == seat) for seat in names.values()}

    def completed(self, tables: Tables, base: P, starter: P) -> Tables:
        """All of a pack, from what its files hold and the pack that it is laid on. Its own entries stay first."""
        return tables

    def pack_in_force(self, state: S, pack: P) -> P:
        """With whatever the state lays over it. `pack` may be one that this has returned before."""
        return pack

    def after_new_pack(self, old: P, new: P) -> Move | None:
        """The GM's input that brings the lobby into line, once the host has given the game another pack."""
        return None

    def example(self, state: S, pack: P, typed: str) -> str:
        """A command's example, as it would have to be typed in this game."""
        return typed

    def pack_problems(self, pack: P) -> Iterable[tuple[Location, Text]]:
        """Faults that field types cannot catch, such as a wrong reference, and where each is."""
        return ()

    def deadline(self, state: S) -> datetime | None:
        """The timer that ends the present stage, which the GM may move."""
        return None

    def owing(self, state: S) -> Collection[str]:
        """The seats that have yet to do what the deadline waits for. Each must be able to know that it has."""
        return ()

    def move_deadline(self, turn: Turn[S, P], moment: datetime) -> None:
        """And says so."""
        raise Refusal("core.no_deadline")

    def cycle(self, state: S) -> timedelta | None:
        """From one day's close to the next, if days have a regular length."""
        return None

    def closing_minutes(self, state: S) -> int:
        """The time of day that a deadline takes when only its date is given."""
        return 24 * 60

    def stop_waiting(self, turn: Turn[S, P]) -> None:
        """The GM ends the present stage now."""
        self.move_deadline(turn, turn.now)

    def extend_prompts(self, turn: Turn[S, P], span: timedelta) -> None:
        """After the deadline has moved, if there is one."""
        for prompt in turn.state.prompts:
            prompt.due += span
        if turn.state.prompts:
            turn.acknowledge(say("core.prompts_extended", span=show_duration(span)))

    def reminders(self, turn: Turn[S, P]) -> Iterable[tuple[str, Text]]:
        """What `.gm 催` sends, and to whom. An open question is sent again to any seat that gets nothing here."""
        return ()

    def hear_question(self, turn: Turn[S, P], text: str) -> None:
        """Passes on what the actor asks the GM."""
        question = say("core.question", name=self.players(turn.state).get(turn.actor, ""), text=text)
        turn.tell(GM, question)
        turn.log(question)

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

    def post_held(self, turn: Turn[S, P], written_at: datetime) -> None:
        """What was said to the group at that moment cannot be delivered until somebody there writes."""
        return

    def post_handed_over(self, turn: Turn[S, P], written_at: datetime) -> None:
        """It has now arrived."""
        return

    def house_changed(self, turn: Turn[S, P], rule: HouseRule, before: HouseRules) -> None:
        return

    def house_remark(self, state: S) -> Text | None:
        """A public line to end the list of house rules."""
        return None

    def gm_competes(self, state: S) -> bool:
        """Whether the GM now plays against the players, and so may not see their secrets or meddle unseen."""
        return False

    def scenes(self, state: S, seat: str) -> Sequence[str]:
        """Names for what this seat is in the middle of, such as one 回合 of one battle."""
        return ()

    def seen_by(self, state: S, seat: str) -> S:
        """The state without what has happened to this seat but is not yet for it to know. Nothing may change it."""
        return state

    def framing(self, day: int) -> Sequence[Text]:
        """Messages with nothing in them. Their lines depend on how a story was cut up, so no correction names them."""
        return ()

    def untold(self, state: S) -> Sequence[Notice]:
        """What has happened and waits for a later message. No correction withdraws it."""
        return ()

    def rewound(self, turn: Turn[S, P], since: datetime) -> None:
        """A rewind has put the game back to where it stood at `since`, so its timers need time again."""
        self.thaw(turn, since, "pause")

    def extension(self, state: S) -> Extension | None:
        """What a rewind to an earlier day is to keep in `state.extension`."""
        return None

    def replay_remark(self, state: S, replayed: Sequence[tuple[int, Input]]) -> Text | None:
        """For the GM, once these inputs, each with its day, have been played on another course than their first."""
        return None

    def cast(self, state: S) -> Sequence[Named[str]]:
        """Each seat with all that the GM may call it, including a name that another seat has too."""
        names = self.characters(state)
        return [called(seat, *(name for name in names if names[name] == seat)) for seat in self.players(state)]

    def chapter_of(self, day: int, text: Text) -> str | None:
        """If a line of the journal is part of the story with which a chronicle opens: the title that it goes under."""
        return None

    def terms(self, turn: Turn[S, P]) -> Iterable[Term]:
        """What `.规则` knows besides the rulebook, worded for the actor. Of two with one name, the later wins."""
        return ()

    def terms_named(self, text: Text) -> Iterable[str]:
        """The names that this message shows its reader in the game's own voice. See `Term.once_shown`."""
        return ()

    def taken_over(self, turn: Turn[S, P], nickname: str) -> None:
        """A newcomer holds the actor's seat: reply with its sheet and standing orders."""
        return


AnyTurn = Turn[Any, Any]

AnyRuleset = Ruleset[Any, Any]
