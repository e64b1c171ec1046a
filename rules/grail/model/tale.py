"""The war as it will be told afterwards. Each line is in the journal, and the weightiest are kept for the ending."""

from enum import IntEnum

from rules.core.text.notices import Text, say
from rules.grail.model.course import TurningPoint
from rules.grail.model.state import GrailTurn
from rules.grail.model.units import Unit

# How the keys of its messages begin.
KEYS = "grail.tale."
OPENING, ENDING = "grail.tale.opening", "grail.tale.ending"
MOST_TURNING_POINTS = 12


class Weight(IntEnum):
    PASSING = 0
    NOTABLE = 1
    TURNING = 2
    FATAL = 3


def chapter_of(day: int, text: Text) -> str | None:
    return {OPENING: "序", ENDING: "终章"}.get(text.key, f"第{day}天") if text.key.startswith(KEYS) else None


def record(turn: GrailTurn, text: Text, weight: Weight = Weight.PASSING) -> None:
    turn.log(text)
    points = turn.state.course.turning_points
    if weight:
        points.append(TurningPoint(turn.state.day, int(weight), text))
    if len(points) > MOST_TURNING_POINTS:
        points.remove(min(reversed(points), key=lambda point: point.weight))


def record_fall(turn: GrailTurn, unit: Unit, killer: str, spot: str | None, *, faded: bool) -> None:
    state, battle = turn.state, turn.state.battle_of(unit.id)
    slayer = state.servant_of(killer) if killer else None
    known = state.sides[killer].known.get(unit.id) if killer and unit.is_servant else None
    # That the killer knew the name is remarked on once in a war.
    remarked = any(one.text.facts.get("named") for one in state.course.turning_points)
    told = say(
        "grail.tale.fall",
        name=unit.name,
        kind=unit.kind,
        owner=state.units[unit.side].name,
        spot=spot,
        faded=faded,
        unseen=battle is None,
        named=bool(known and known.confirmed) and not remarked,
        phantasm=slayer.phantasm if slayer and battle and slayer.phantasm in battle.used.get(slayer.id, ()) else "",
        last=len(state.servants()) == 1,
        killer=state.units[killer].name if killer else "",
        slayer=slayer.name if slayer else "",
        variant=len(state.servants()),
    )
    weights = {"helper": Weight.PASSING, "master": Weight.TURNING, "servant": Weight.FATAL}
    record(turn, told, Weight.NOTABLE if faded else weights[unit.kind])
