"""The war as it will be told afterwards. Each line is in the journal, and the weightiest are kept for the ending."""

from enum import IntEnum

from rules.core.text.notices import Text
from rules.grail.model.course import TurningPoint
from rules.grail.model.state import GrailTurn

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
