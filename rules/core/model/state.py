"""What every game stores, and the inputs that change it."""

from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from pydantic import BaseModel, SkipValidation

from rules.core.dice import Forced
from rules.core.model.house import HouseRules
from rules.core.text.notices import Text
from rules.core.time.hours import USUAL_HOURS, Hours, Span


class Choice(BaseModel):
    value: str
    label: Text
    number: int = 0


class Prompt(BaseModel):
    # The step that asked reads the answer by this name.
    purpose: str
    # The purpose plus a fingerprint of the question, so a changed question is another prompt.
    key: str
    seat: str
    question: Text
    choices: list[Choice]
    default: Choice
    # Asked in the group instead of in private.
    public: bool = False
    send_at: datetime
    due: datetime
    announced: bool = False
    # A seat may have two readers, or get its message twice; only the first arrival starts the timer.
    delivered: bool = False
    # Set while the platform holds it for its reader: how much longer `due` waits on that account.
    held_for: timedelta | None = None
    # It waits by its reader's hours, not for a fixed length.
    patient: bool = False
    # Nothing waits for it, and to let it lapse is no sign of absence.
    aside: bool = False


class Attendance(BaseModel):
    # Empty until the seat's holder says.
    hours: list[Span] = []
    misses: int = 0
    # A question has gone unanswered since the seat last wrote, so a number may still be meant for that one.
    lapsed: bool = False
    # A question has lapsed undelivered since then, so the next ones are not kept open for its writing.
    unreached: bool = False
    # The seat has picked a choice before, and so needs no telling how.
    practised: bool = False


class Input(BaseModel):
    """One thing that happened to a game: a command, a timer or a delivery."""

    verb: str
    # A seat, GM, CLOCK, or GROUP for anyone who may see only what is public.
    actor: str
    # As typed, for the chronicle. Validation would make a plain string of a form's `Filled`.
    text: SkipValidation[str] = ""
    # What its verb read the text as, in JSON. Once this is set, the text is not read again.
    meaning: str | None = None
    at: datetime
    # The GM typed it in the seat's name.
    proxy: bool = False
    # It was accepted by a release that stored no meaning. When its text is read again, any name in it stands.
    vetted: bool = False
    # A rollback's: the input stops short, and the game pauses, where this day closes.
    halt: int | None = None


class Move(NamedTuple):
    """A command that a simulated player would type."""

    verb: str
    text: str = ""


class Alarm(NamedTuple):
    at: datetime
    verb: str
    text: str = ""


class Extension(NamedTuple):
    """A day's deadline that is later than the calendar's."""

    day: int
    deadline: datetime


class GameState(BaseModel):
    seed: str
    house: HouseRules = HouseRules()
    stage: Literal["lobby", "running", "ended"] = "lobby"
    day: int = 0
    paused_at: datetime | None = None
    prompts: list[Prompt] = []
    # By purpose, until the step that asked takes them.
    answers: dict[str, str] = {}
    attendance: dict[str, Attendance] = {}
    # Seats played by a simulated player.
    automated: list[str] = []
    forced: dict[str, Forced] = {}
    # Part of every roll's key once a GM who competes has rewound.
    salt: int = 0
    # Of a day that a rewind has taken back, until it opens again.
    extension: Extension | None = None
    # When the GM's `.gm 结束` takes effect.
    ending_at: datetime | None = None

    def attendance_of(self, seat: str) -> Attendance:
        return self.attendance.setdefault(seat, Attendance())

    def hours_of(self, seat: str) -> Hours:
        return Hours(self.house.clock, self.attendance.get(seat, Attendance()).hours or USUAL_HOURS)

    def wait_for(self, seat: str, since: datetime) -> datetime:
        """When a wait for this seat ends, by the house rules."""
        return self.hours_of(seat).wait_ends(since, self.house.reply_limit)

    def prompts_for(self, seat: str) -> list[Prompt]:
        return [prompt for prompt in self.prompts if prompt.seat == seat]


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
