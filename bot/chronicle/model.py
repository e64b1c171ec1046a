"""A finished game's chronicle as data. Every string is plain text, already worded."""

from pydantic import BaseModel, field_validator

from rules.core.dice import Roll
from rules.core.text.notices import Refusal

CHRONICLE_FORMAT = 1


class Role(BaseModel):
    character: str
    # None of them for a character that only the bot played.
    players: list[str]


class Order(BaseModel):
    at: str
    by: str
    text: str
    # An override that was taken back, or that a rollback left behind.
    withdrawn: bool = False


class Event(BaseModel):
    """A line of the journal. With a roll, the text is its label."""

    text: str
    number: int | None = None
    roll: Roll | None = None


class Report(BaseModel):
    # None for the group.
    reader: str | None
    text: str


class Day(BaseModel):
    # 0 is the time before the start.
    number: int
    orders: list[Order] = []
    events: list[Event] = []
    reports: list[Report] = []


class Chapter(BaseModel):
    title: str
    lines: list[str] = []


class Chronicle(BaseModel):
    format: int = CHRONICLE_FORMAT
    name: str
    rules: str
    seed: str
    gms: list[str]
    cast: list[Role]
    story: list[Chapter] = []
    days: list[Day]
    overrides: list[Order]

    @field_validator("format")
    @classmethod
    def _refuse_newer(cls, found: int) -> int:
        """A Refusal passes through pydantic, ahead of any fault in the later fields."""
        if found > CHRONICLE_FORMAT:
            raise Refusal("chronicle.newer", found=found, newest=CHRONICLE_FORMAT)
        return found
