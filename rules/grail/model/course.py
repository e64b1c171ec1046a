"""What a war remembers from one day to the next, beyond its characters."""

from typing import Literal, NamedTuple

from pydantic import BaseModel

from rules.core.text.notices import Text


class Trail(NamedTuple):
    """Someone acted at a spot."""

    day: int
    spot: str
    unit: str
    # Points on the chance of hearing of it.
    plainness: int


class Stir(NamedTuple):
    """Something that the day's news will have a line for."""

    what: Literal["destruction", "kind", "provoke", "quiet"]
    spot: str = ""
    # The level of destruction, or the name of the kind.
    least: int = 0
    kind: str = ""


class Talk(NamedTuple):
    day: int
    units: list[str]


class Bounty(BaseModel):
    seat: str
    # Its master's, as the church describes it.
    look: str
    first_day: int
    last_day: int
    # The side that has earned it.
    earned_by: str = ""


class Gathering(BaseModel):
    place: str
    first_day: int


class TurningPoint(NamedTuple):
    day: int
    weight: int
    text: Text


class Course(BaseModel):
    # Of today and yesterday.
    trails: list[Trail] = []
    talks: list[Talk] = []
    bounty: Bounty | None = None
    gathering: Gathering | None = None
    # By the id under which strangers still know it: a look that a disguise has shed.
    shed: dict[str, str] = {}
    # Checksums of the news that has been printed.
    printed: list[int] = []
    stirs: list[Stir] = []
    # Today's lines for the public report, besides the news.
    bulletins: list[Text] = []
    turning_points: list[TurningPoint] = []
