"""What the GM has changed by command. It is part of a game's state, so that it rewinds like any other edit."""

from functools import lru_cache
from typing import TypeVar

from pydantic import BaseModel

from rules.core.text.typed import squash
from rules.grail.content.board import Region
from rules.grail.content.pack import GrailPack, Servant
from rules.grail.content.places import Place

E = TypeVar("E", Place, Servant)


class World(BaseModel):
    regions: list[Region] = []
    # Each stands in for the pack's entry of its name.
    places: list[Place] = []
    servants: list[Servant] = []
    # The pack's servants that the GM has taken out.
    dropped: list[str] = []
    numbers: dict[str, int] = {}


def with_entries(entries: list[E], added: list[E]) -> list[E]:
    """Each takes its namesake's place, or else comes last."""
    return list({squash(one.name): one for one in entries + added}.values())


class _Same:
    """A pack as a key."""

    def __init__(self, pack: GrailPack) -> None:
        self.pack = pack

    def __hash__(self) -> int:
        return id(self.pack)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.pack is self.pack


@lru_cache(maxsize=256)
def _merged(base: _Same, document: str) -> GrailPack:
    pack, world = base.pack, World.model_validate_json(document)
    sections = {
        "regions": world.regions or pack.regions,
        "places": with_entries(pack.places, world.places),
        "servants": with_entries([one for one in pack.servants if one.name not in world.dropped], world.servants),
        "numbers": pack.numbers.model_copy(update=world.numbers),
    }
    merged = pack.model_copy(update=sections)
    vars(merged)["chosen"] = pack
    return merged


def in_force(pack: GrailPack, world: World) -> GrailPack:
    """`pack` may be one that this has returned before."""
    changed = any(vars(world).values())
    return _merged(_Same(pack.chosen), world.model_dump_json()) if changed else pack.chosen
