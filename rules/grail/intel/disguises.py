"""A new look. Those who have not confirmed its wearer keep the old one in their notes, as a different person."""

from rules.core.dice import derive
from rules.core.text.notices import say
from rules.grail.intel import knowledge
from rules.grail.model.state import GrailTurn
from rules.grail.model.story import confide
from rules.grail.model.units import Side, Unit


def prepare(turn: GrailTurn, unit: Unit) -> None:
    state = turn.state
    worn = {
        *state.course.shed.values(),
        *(look for one in state.units.values() for look in (one.appearance, one.disguise)),
    }
    looks = [look for look in turn.pack.looks if look not in worn] or turn.pack.looks
    unit.disguise = min(looks, key=lambda look: derive(state.seed, f"{state.day}/disguise/{unit.id}/{look}", 2**32))


def _lose_sight(side: Side, unit_id: str, old_id: str) -> None:
    def kept(one: str) -> str:
        return old_id if one == unit_id else one

    side.known = {kept(one): known for one, known in side.known.items()}
    side.faces = {seat: kept(one) for seat, one in side.faces.items()}
    side.tactics.target, side.tactics.spared = kept(side.tactics.target), list(map(kept, side.tactics.spared))


def at_dawn(turn: GrailTurn) -> None:
    state = turn.state
    for unit in (unit for unit in state.living(state.units) if unit.disguise):
        old_id = knowledge.shed_id(unit.id, state.day)
        for side in state.sides.values():
            known = side.known.get(unit.id)
            if known and not known.confirmed and not state.allied(side.seat, unit.side):
                state.course.shed[old_id] = unit.appearance
                _lose_sight(side, unit.id, old_id)
        # What people remember of the last days is the old look, which now leads nowhere.
        state.course.trails = [trail for trail in state.course.trails if trail.unit != unit.id]
        unit.appearance, unit.disguise = unit.disguise, ""
        confide(turn, unit.side, say("grail.kind.disguised", who=unit.name, look=unit.appearance))
