"""The map, and the five kinds of action taken on it."""

from enum import StrEnum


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

# Each region adjoins the next, and the last the first.
REGIONS = {
    "市中心": ("商业区", "图书馆", "机场"),
    "港区": ("码头", "写字楼区"),
    "文教区": ("学校", "公园"),
    "城郊": ("工业区", "教堂"),
}
PLACES = [place for places in REGIONS.values() for place in places]
CODES = {
    place: f"{number}{letter}"
    for number, places in enumerate(REGIONS.values(), 1)
    for letter, place in zip("ABC", places, strict=False)
}
_REGION_OF = {spot: region for region, places in REGIONS.items() for spot in (region, *places)}

# A spot is a place, or a whole region.
SPOT_WORDS = {spot: spot for spot in _REGION_OF} | {" ".join(code): place for place, code in CODES.items()}
# As on the book's own map: A码头.
SPOT_WORDS |= {f"{code[1]} {place}": place for place, code in CODES.items()}
SPOT_WORDS |= {"写字楼": "写字楼区", "商业街": "商业区", "教会": "教堂", "郊区": "城郊"}
SPOT_WORDS |= {f"{number}{suffix}": region for number, region in enumerate(REGIONS, 1) for suffix in ("", "区")}


def region_of(spot: str) -> str:
    return _REGION_OF[spot]


def neighbours(region: str) -> list[str]:
    ring = list(REGIONS)
    index = ring.index(region)
    return [ring[index - 1], ring[(index + 1) % len(ring)]]


def show_spot(spot: str) -> str:
    return spot if spot in REGIONS else f"{region_of(spot)}·{spot}"
