"""The map, and the five kinds of action taken on it."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from enum import StrEnum
from typing import Annotated

from pydantic import Field

from rules.core.model.pack import Content
from rules.core.text.cells import column_letters
from rules.core.text.typed import Vocabulary, squash
from rules.grail.content.abilities import Name

MOST_REGIONS = 24
MOST_PLACES = 120


class Action(StrEnum):
    """In the order in which they resolve."""

    SCOUT = "侦察"
    INTERACT = "区域互动"
    DEPLOY = "部署"
    INTERFERE = "干涉"
    PROVOKE = "挑衅"


PHASES = list(Action)
REGION_WIDE = (Action.SCOUT, Action.PROVOKE)
ACTION_WORDS = {action.value: action for action in Action} | {
    "侦查": Action.SCOUT,
    "互动": Action.INTERACT,
    "区域交互": Action.INTERACT,
    "交互": Action.INTERACT,
    "布署": Action.DEPLOY,
    "干预": Action.INTERFERE,
}


class Region(Content):
    name: Name
    places: Annotated[list[Name], Field(min_length=1)]
    aliases: list[Name] = []
    # Without it, a region adjoins those before and after it that have none either, and any that name it.
    adjacent: list[Name] | None = None


BOOK_REGIONS = [
    Region(name="市中心", places=["商业区", "图书馆", "机场"]),
    Region(name="港区", places=["码头", "写字楼区"]),
    Region(name="文教区", places=["学校", "公园"]),
    Region(name="城郊", places=["工业区", "教堂"]),
]
_SHORT_NAME = re.compile(r"(?!.天)[\u4e00-\u9fff]{2}")
_BOOK_ALIASES = {"写字楼": "写字楼区", "商业街": "商业区", "教会": "教堂", "郊区": "城郊"}


def _adjacency(regions: Sequence[Region]) -> dict[str, list[str]]:
    ring = zip(regions, [*regions[1:], *regions[:1]], strict=True)
    roads = {(one.name, other.name) for one, other in ring if one.adjacent is None and other.adjacent is None}
    roads |= {(one.name, other) for one in regions for other in one.adjacent or ()}
    names = [one.name for one in regions]
    return {
        name: [other for other in names if other != name and not roads.isdisjoint([(name, other), (other, name)])]
        for name in names
    }


class Board:
    """A spot is a place, or a whole region. A region with one place may share its name, which is then the place's."""

    def __init__(
        self, regions: Sequence[Region], aliases: Mapping[str, str] | None = None, peaceful: Collection[str] = ()
    ) -> None:
        self.regions = {one.name: one.places for one in regions}
        self.neighbours = _adjacency(regions)
        self._region_of = {spot: one.name for one in regions for spot in (one.name, *one.places)}
        self.places = [place for one in regions for place in one.places]
        coded = [
            (place, number, column_letters(index))
            for number, one in enumerate(regions, 1)
            for index, place in enumerate(one.places, 1)
        ]
        self.codes = {place: f"{number}{letters}" for place, number, letters in coded}
        self.peaceful = {place for place in self.places if place in peaceful}
        self.peaceful |= {name for name, places in self.regions.items() if self.peaceful.issuperset(places)}

        words = [(spot, spot) for spot in self._region_of]
        words += [*(aliases or {}).items(), *((word, one.name) for one in regions for word in one.aliases)]
        words += [(f"{number} {letters}", place) for place, number, letters in coded]
        # As on the book's own map: A码头.
        words += [(f"{letters} {place}", place) for place, _, letters in coded]
        words += _BOOK_ALIASES.items()
        words += [(f"{number}{suffix}", one.name) for number, one in enumerate(regions, 1) for suffix in ("", "区")]
        # 圣玛丽教堂 is also 教堂, if it is the only one.
        endings = Counter(place[-2:] for place in self.places)
        short = [(place[-2:], place) for place in self.places if endings[place[-2:]] == 1]
        words += [(word, place) for word, place in short if _SHORT_NAME.fullmatch(word) and word not in ACTION_WORDS]
        # Of two alike, the earlier is meant.
        firsts: dict[str, tuple[str, str]] = {}
        for word, spot in words:
            if spot in self._region_of:
                firsts.setdefault(squash(word), (word, spot))
        self.words: Vocabulary[str] = Vocabulary(firsts.values())

    def has(self, spot: str) -> bool:
        return spot in self._region_of

    def is_region(self, spot: str) -> bool:
        return spot in self.regions and spot not in self.codes

    def region_of(self, spot: str) -> str:
        return self._region_of[spot]

    def around(self, spot: str) -> list[str]:
        """The places of its region."""
        return self.regions[self.region_of(spot)]

    def show(self, spot: str) -> str:
        return spot if spot in self.regions else f"{self.region_of(spot)}·{spot}"

    @property
    def is_ring(self) -> bool:
        return self.neighbours == _adjacency([Region(name=name, places=[name]) for name in self.regions])

    @property
    def examples(self) -> dict[str, str]:
        """Facts for a message whose examples name the book's places: one to name instead, unless all are here."""
        return {} if all(map(self.has, BOOK.places)) else {"somewhere": self.places[0]}

    def localised(self, command: str) -> str:
        """With one of this map's spots for each word that names one of the book's alone."""
        regions = iter(self.regions)

        def own(word: str) -> str:
            if self.has(word) or not BOOK.has(word):
                return word
            return next(regions, "") if BOOK.is_region(word) else self.places[0]

        return " ".join(filter(None, map(own, command.split(" "))))


BOOK = Board(BOOK_REGIONS)
