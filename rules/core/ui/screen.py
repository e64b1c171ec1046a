"""What a game shows to someone at a screen: data that is better drawn than read.

A `Screen` only looks. Its turn's actor is the viewer, and it returns nothing that the viewer's commands would not tell.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Generic, Literal

from rules.core.model.state import Move
from rules.core.ruleset import P, S, Turn
from rules.core.text.notices import Text
from rules.core.ui.workbook import Workbook


@dataclass(frozen=True)
class Status:
    heading: str
    phase: str = ""
    due: datetime | None = None
    tally: str = ""


@dataclass(frozen=True)
class Gauge:
    label: str
    now: int
    most: int
    kind: Literal["life", "reserve"] = "life"


@dataclass(frozen=True)
class Figure:
    name: str
    caption: str = ""
    gauges: Sequence[Gauge] = ()
    badge: str = ""
    mood: Literal["plain", "done", "awaited", "gone"] = "plain"
    # Where a tap on it leads: the key of a "person".
    person: str = ""


@dataclass(frozen=True)
class Panel:
    title: str
    lines: Sequence[Text | str]
    # A long one is kept short, and rests at its last line.
    manner: Literal["plain", "lead", "long", "listed", "folded"] = "plain"
    # In a scene, for each line: the `name` of the forms that stand beside it.
    beside: Sequence[str] = ()


@dataclass(frozen=True)
class Camp:
    name: str
    figures: Sequence[Figure]


@dataclass(frozen=True)
class Scene:
    """A battle or a riddle, with all that its viewer needs beside its forms, which are those of the section "scene"."""

    title: str
    camps: Sequence[Camp] = ()
    above: Sequence[Panel] = ()
    below: Sequence[Panel] = ()
    # The purposes of the prompts that are asked within it.
    asks: Sequence[str] = ()
    # What the viewer has chosen, and that it now waits for others.
    chosen: Text | None = None
    waiting: Text | None = None
    # Stands for the words of its prompts, where it shows their facts as they are now.
    asking: str = ""


@dataclass(frozen=True)
class Ending:
    headline: Text
    panels: Sequence[Panel] = ()


@dataclass(frozen=True)
class Link:
    label: str
    # As "ability/直感".
    subject: str
    note: str = ""


@dataclass(frozen=True)
class Index:
    """The way to other subjects' pages."""

    title: str
    links: Sequence[Link]


@dataclass(frozen=True)
class Desk:
    """How the game stands, around the GM's questions and forms."""

    # What it is waiting for.
    lines: Sequence[Text]
    panels: Sequence[Panel] = ()
    # The reports are ready to be read and published.
    drafted: bool = False


@dataclass(frozen=True)
class Profile:
    """A subject's own page, above its forms."""

    title: str
    figures: Sequence[Figure] = ()
    panels: Sequence[Panel] = ()
    indexes: Sequence[Index] = ()


@dataclass(frozen=True)
class Person:
    """Someone whom a player knows of."""

    # The viewer's own name for them, which is also their conversation's.
    key: str
    name: str
    glance: str = ""
    badges: Sequence[str] = ()
    gone: bool = False
    dossier: Text | None = None
    # Why the viewer cannot write to them.
    unreachable: str = ""


@dataclass(frozen=True)
class Pin:
    text: str
    # An order that has yet to be carried out.
    planned: bool = False


@dataclass(frozen=True)
class Spot:
    code: str
    name: str
    pins: Sequence[Pin] = ()
    # A region's places, and the names of the regions that adjoin it.
    spots: Sequence["Spot"] = ()
    neighbours: Sequence[str] = ()
    # A few words that anyone may read, such as 禁止战斗.
    note: str = ""


def is_ring(regions: Sequence[Spot]) -> bool:
    """Each adjoins the next, and the last the first."""
    names = [region.name for region in regions]
    return all(
        set(region.neighbours) == {names[index - 1], names[(index + 1) % len(names)]} - {region.name}
        for index, region in enumerate(regions)
    )


@dataclass(frozen=True)
class Mark:
    text: str
    # 0 to 2: how brightly it is shown.
    weight: int


@dataclass(frozen=True)
class Grid:
    title: str
    legend: str
    columns: Sequence[str]
    rows: Sequence[tuple[str, Sequence[Sequence[Mark]]]]


@dataclass(frozen=True)
class Draft:
    """A report that has not gone out. `body` is the part of `whole` that the verb "rewrite" replaces."""

    audience: str
    to: str
    whole: Text
    body: Text | None
    sent: Sequence[Text] = ()
    rewritten: bool = False
    # How many paragraphs.
    added: int = 0


@dataclass(frozen=True)
class Step:
    """What a newcomer at a practice table is to do now, and why."""

    text: Text
    stages: Sequence[str]
    # How many of them lie behind.
    reached: int


class Screen(Generic[S, P]):
    """A game that has none of its own gets this one: prompts, mail, its verbs' forms and the command box."""

    # What the game is, for a newcomer.
    blurb = ""
    # What it calls one of its days.
    day_name = "天"
    # What it says to a seat that `Ruleset.owing` lists.
    owed = "轮到你了"
    owed_by_gm = "轮到你了"
    # Whether the GM reviews reports, with the verbs "rewrite" and "publish".
    has_drafts = False
    # Whether players come to know one another in play, and so have a tab of the people whom they have met.
    has_strangers = False
    # The verb that takes a whole pack as its text. Without one, an uploaded pack replaces the game's.
    pack_verb = ""

    def workbook(self, starter: P) -> Workbook | None:
        """The part of its pack that can be written as a spreadsheet."""
        return None

    def status(self, turn: Turn[S, P]) -> Status:
        """Of a running game."""
        return Status(f"第{turn.state.day}天")

    def story(self, turn: Turn[S, P]) -> Sequence[Text]:
        """What led up to the viewer's open prompts."""
        return ()

    def scenes(self, turn: Turn[S, P]) -> Sequence[Scene]:
        return ()

    def recount(self, turn: Turn[S, P], journal: Iterable[Text]) -> Sequence[Panel]:
        """For the first scene, or the ending. `journal` is the GM's for today, and must be sifted for the viewer."""
        return ()

    def ending(self, turn: Turn[S, P]) -> Ending | None:
        """Of a game that was played and is over."""
        return None

    def profile(self, turn: Turn[S, P], kind: str, key: str) -> Profile | None:
        """None for a subject that the viewer does not know of."""
        return None

    def desk(self, turn: Turn[S, P]) -> Desk | None:
        """Without one, the GM is shown the answer of the verb "todo"."""
        return None

    def cast(self, turn: Turn[S, P]) -> Sequence[Camp]:
        """Every character, for the GM."""
        return [Camp("", self.figures(turn))]

    def world(self, turn: Turn[S, P]) -> Sequence[Index]:
        """What the GM can reshape, beside the house rules."""
        return ()

    def people(self, turn: Turn[S, P]) -> Sequence[Person]:
        """In a game that `has_strangers`."""
        return ()

    def race(self, turn: Turn[S, P]) -> str:
        """Names what quicker players could settle before the viewer has read it. In practice, they wait."""
        return ""

    def lesson(self, turn: Turn[S, P]) -> Step | None:
        """In a running practice game. None once the newcomer is left to play freely."""
        return None

    def staged(self, turn: Turn[S, P], pupil: str) -> Sequence[Move] | None:
        """What a simulated actor does for that lesson's sake, which may take the whole state. None to play as usual."""
        return None

    def appendices(self, turn: Turn[S, P]) -> Sequence[Text]:
        """Shown below the sheets: detail that a message has no room for."""
        return ()

    def figures(self, turn: Turn[S, P]) -> Sequence[Figure]:
        return ()

    def regions(self, turn: Turn[S, P]) -> Sequence[Spot]:
        """The map."""
        return ()

    def grid(self, turn: Turn[S, P]) -> Grid | None:
        return None

    def drafts(self, turn: Turn[S, P]) -> Sequence[Draft]:
        return ()
