"""Putting a change of the GM's world into force, and mending what it leaves pointing at nothing."""

from collections.abc import Iterable, Mapping
from itertools import islice

from pydantic import BaseModel

from rules.core.model.pack import Location
from rules.core.text.notices import Refusal, Text, say
from rules.core.verbs import verb
from rules.grail.content import map_checks
from rules.grail.content.board import REGION_WIDE
from rules.grail.content.pack import GrailPack, Numbers
from rules.grail.content.world import World
from rules.grail.intel import atlas
from rules.grail.model.state import GrailTurn
from rules.grail.model.units import Order, Side
from rules.grail.orders import presets
from rules.grail.setup.card_view import prospects

_FAULTS_SHOWN = 5


def before_the_start(turn: GrailTurn) -> None:
    if turn.state.stage != "lobby":
        raise Refusal("grail.world.too_late")


def refuse_for(faults: Iterable[Text]) -> None:
    if shown := list(islice(faults, _FAULTS_SHOWN)):
        raise Refusal("grail.world.faults", faults=shown)


def _causes(problems: Iterable[tuple[Location, Text]]) -> Iterable[Text]:
    return (cause for _, cause in problems)


def _moved(turn: GrailTurn, order: Order, renamed: Mapping[str, str]) -> Order | None:
    """None if it can no longer be done."""
    board, spot = turn.pack.board, renamed.get(order.spot, order.spot)
    if not board.has(spot) or (board.is_region(spot) and order.action not in REGION_WIDE):
        return None
    offered = [one.name for one in turn.pack.place(spot).interactions]
    return order.model_copy(update={"spot": spot}) if order.craft or order.option in ("", *offered) else None


def _mend_presets(turn: GrailTurn, side: Side, renamed: Mapping[str, str]) -> bool:
    """Whether its player has one to give again."""
    moved = {unit: _moved(turn, order, renamed) for unit, order in side.presets.items() if order}
    side.presets = {unit: moved.get(unit) for unit in side.presets if moved.get(unit, True)}
    if side.npc and side.seat not in side.presets:
        side.presets[side.seat] = presets.for_npc(turn.pack.board, list(turn.state.sides).index(side.seat))
    return not side.npc and not all(moved.values())


def settle(turn: GrailTurn, renamed: Mapping[str, str] | None = None) -> list[Text]:
    """After a change to `state.world`. Returns what the GM should know of its consequences."""
    turn.refresh_pack()
    state, pack, renamed = turn.state, turn.pack, renamed or {}
    refuse_for(_causes(map_checks.problems(pack.regions, pack.places)))
    if state.stage != "lobby":
        return []
    unready = [side for side in state.sides.values() if _mend_presets(turn, side, renamed)]
    for side in unready:
        map_now = atlas.describe_map(pack.board, {})
        turn.tell(side.seat, say("grail.world.preset_lost", map=map_now, somewhere=pack.board.places[0]))
    for mark in state.marks:
        mark.spot = renamed.get(mark.spot, mark.spot)
    lost = [mark for mark in state.marks if mark.spot and not pack.board.has(mark.spot)]
    state.marks = [mark for mark in state.marks if mark not in lost]
    names = {servant.name for servant in pack.servants}
    unassigned = [side for side in state.sides.values() if side.assigned and side.assigned not in names]
    for side in unassigned:
        side.assigned = ""
    if not (unready or lost or unassigned):
        return []
    return [
        say(
            "grail.world.consequences",
            unready=[side.nickname for side in unready],
            effects=[mark.ability for mark in lost],
            unassigned=[side.nickname for side in unassigned],
        )
    ]


class Superseded(BaseModel):
    """What a newly chosen or imported pack says differently from the one before it."""

    map: bool
    places: list[str]
    servants: list[str]
    numbers: list[str]


def superseded(old: GrailPack, new: GrailPack) -> Superseded:
    places, servants = ({one.name: one for one in entries} for entries in (old.places, old.servants))
    return Superseded(
        map=bool(new.regions) and new.regions != old.regions,
        places=[one.name for one in new.places if one != places.get(one.name)],
        servants=[one.name for one in new.servants if one != servants.get(one.name)],
        numbers=[name for name in Numbers.model_fields if getattr(new.numbers, name) != getattr(old.numbers, name)],
    )


@verb("pack_changed")
def pack_changed(turn: GrailTurn, text: str) -> None:
    """Of a file and a command that speak of one thing, the later stands."""
    newer, world = Superseded.model_validate_json(text), turn.state.world
    turn.state.world = World(
        regions=[] if newer.map else world.regions,
        places=[one for one in world.places if one.name not in newer.places],
        servants=[one for one in world.servants if one.name not in newer.servants],
        dropped=[name for name in world.dropped if name not in newer.servants],
        numbers={name: value for name, value in world.numbers.items() if name not in newer.numbers},
    )
    remarks = settle(turn)
    remarks += [atlas.describe_map(turn.pack.board, {})] * newer.map
    remarks += [prospects(turn)] * any(one.own for one in turn.pack.servants)
    for remark in remarks:
        turn.reply(remark)
