"""A finished game's chronicle as data. Every string is plain text, already worded."""

from pydantic import BaseModel

from rules.core.dice import Roll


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


class Chronicle(BaseModel):
    format: int = 1
    name: str
    rules: str
    seed: str
    gms: list[str]
    cast: list[Role]
    days: list[Day]
    overrides: list[Order]
