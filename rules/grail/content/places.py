"""What there is at a place, and what a place that has nothing of its own borrows."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Literal, TypeVar

from rules.core.model.pack import Content
from rules.core.text.typed import squash
from rules.grail.content.abilities import Change, Name, Percent, Positive, Prose
from rules.grail.content.board import Action

# The place that any other is like, for want of a closer one.
ANYWHERE = "普通地点"


class Outcome(Content):
    """What befalls the one who leads the party. It never kills."""

    text: Prose
    life: Change = 0
    servant_life: Change = 0
    # Mana refills every day, so a change that matters is one to the maximum.
    max_mana: Change = 0
    servant_max_mana: Change = 0
    item: Name | None = None
    spell: Name | None = None
    status: Name | None = None
    servant_status: Name | None = None
    # A confirmation check with this many extra points on someone already seen, or else a new fact about
    # someone already confirmed.
    clue: Percent = 0
    # A line for the public report.
    news: Prose = ""


class Happening(Outcome):
    """Its own outcome comes first; then, if it has a check, that of the check."""

    name: Name
    check: Literal["力量", "敏捷", "智力", "感知", "魅力"] | None = None
    success: Outcome | None = None
    failure: Outcome | None = None


class Interaction(Happening):
    # Shorter actions resolve first.
    minutes: Positive = 60


class Event(Happening):
    actions: list[Action] = [Action.INTERACT, Action.DEPLOY, Action.INTERFERE]


class Place(Content):
    name: Name
    text: Prose = ""
    aliases: list[Name] = []
    no_battle: bool = False
    # Nobody can attack a master here who has no servant.
    shelter: bool = False
    # Whose interactions and events it borrows, of whichever kind it has none.
    like: Name | None = None
    # Parts of a name by which another place is taken to be like this one.
    hints: list[Name] = []
    interactions: list[Interaction] = []
    events: list[Event] = []


H = TypeVar("H", bound=Outcome)


def _moved(outcome: H, origin: str, place: str) -> H:
    results = {name: result for name in ("success", "failure") if (result := getattr(outcome, name, None))}
    words = {"text": outcome.text.replace(origin, place), "news": outcome.news.replace(origin, place)}
    return outcome.model_copy(update=words | {name: _moved(one, origin, place) for name, one in results.items()})


def _guess(name: str, places: Sequence[Place]) -> str:
    """By how the name ends, since 学园前大桥 is a bridge."""
    hinted = [(len(hint), one.name) for one in places for hint in one.hints if squash(name).endswith(squash(hint))]
    return max(hinted)[1] if hinted else ANYWHERE


def furnished(name: str, places: Sequence[Place], *, guessing: bool) -> Place:
    written = {place.name: place for place in places}
    place = written.get(name) or Place(name=name)
    likeness = place.like or (_guess(name, places) if guessing else name)
    followed = {name}
    while likeness not in followed and (model := written.get(likeness)) and not (place.interactions and place.events):
        followed.add(likeness)
        borrowed = {
            table: getattr(place, table) or [_moved(one, model.name, name) for one in getattr(model, table)]
            for table in ("interactions", "events")
        }
        place = place.model_copy(
            update=borrowed | {"like": place.like or likeness, "shelter": place.shelter or model.shelter}
        )
        likeness = model.like or (_guess(likeness, places) if guessing else likeness)
    return place


def settled(homes: Mapping[str, str], places: Mapping[str, Place]) -> dict[str, list[str]]:
    """By place, the bystanders seen there. One whose own is not on the map goes to one like it, or to an empty one."""
    found: dict[str, list[str]] = {name: [] for name in places}
    homeless = []
    for person, home in homes.items():
        alike = [home] if home in places else [name for name, place in places.items() if place.like == home]
        if alike:
            found[min(alike, key=lambda name: len(found[name]))].append(person)
        else:
            homeless.append(person)
    for person, name in zip(homeless, cycle([name for name in found if not found[name]] or found), strict=False):
        found[name].append(person)
    return found
