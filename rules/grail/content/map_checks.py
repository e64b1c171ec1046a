"""Faults of a map, whether it came in a file or in a command."""

import re
from collections.abc import Iterator, Sequence

from rules.core.model.pack import Location
from rules.core.text.lookalikes import name_fault
from rules.core.text.notices import Text, say
from rules.core.text.typed import squash
from rules.grail.content.board import ACTION_WORDS, BOOK_REGIONS, MOST_PLACES, MOST_REGIONS, Region
from rules.grail.content.classes import CLASS_WORDS
from rules.grail.content.places import Place

Problems = Iterator[tuple[Location, Text]]

# What an order reads as something other than a spot.
_ORDER_WORDS = (
    "御主",
    "从者",
    "自己",
    "我",
    "跟随",
    "同行",
    "同上",
    "遇到",
    "今天",
    "明天",
    "后天",
    "本周",
    "无",
    "群",
    "全部",
)
_RESERVED = set(map(squash, (*ACTION_WORDS, *CLASS_WORDS, *_ORDER_WORDS, "去", "到", "在", "行动", "预设")))
_LIKE_A_CODE = re.compile(r"[0-9]+[a-z]{0,2}|第?[0-9]+天|")


def _named(regions: Sequence[Region], places: Sequence[Place]) -> Iterator[tuple[Location, str]]:
    for index, region in enumerate(regions):
        if region.places != [region.name]:
            yield ("regions", index, "name"), region.name
        yield from (
            (("regions", index, field), name) for field in ("places", "aliases") for name in getattr(region, field)
        )
    on_the_map = {name for region in regions for name in region.places}
    for index, place in enumerate(places):
        yield from ((("places", index, "aliases"), word) for word in place.aliases if place.name in on_the_map)


def problems(regions: Sequence[Region], places: Sequence[Place]) -> Problems:
    regions = regions or BOOK_REGIONS
    count = sum(len(region.places) for region in regions)
    if len(regions) > MOST_REGIONS or count > MOST_PLACES:
        yield (
            ("regions",),
            say("grail.map_fault.too_large", size=[len(regions), count], most=[MOST_REGIONS, MOST_PLACES]),
        )
        return
    seen = set()
    for where, name in _named(regions, places):
        if squash(name) in _RESERVED or _LIKE_A_CODE.fullmatch(squash(name)) or name_fault(name):
            yield where, say("grail.map_fault.bad_name", name=name)
        elif squash(name) in seen:
            yield where, say("grail.map_fault.repeated", name=name)
        seen.add(squash(name))
    names = [region.name for region in regions]
    for index, region in enumerate(regions):
        for name in (name for name in region.adjacent or () if name not in names):
            yield ("regions", index, "adjacent"), say("grail.pack.unknown", name=name, known=names, more=False)
    peaceful = {place.name for place in places if place.no_battle}
    if all(peaceful.issuperset(region.places) for region in regions):
        yield ("places",), say("grail.map_fault.all_peaceful")
