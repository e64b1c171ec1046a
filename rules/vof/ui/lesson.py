"""A newcomer's first riddle at a practice table."""

from collections.abc import Sequence

from rules.core.model.state import Move
from rules.core.text.notices import GM, say
from rules.core.ui.screen import Step
from rules.vof.model.state import FateTurn

_STAGES = ("解谜", "猜目标")


def step(turn: FateTurn) -> Step | None:
    state = turn.state
    if state.phase == "battle":
        return Step(say("vof.lesson.battle"), _STAGES, len(_STAGES))
    if state.riddle > 1:
        return Step(say("vof.lesson.done"), _STAGES, len(_STAGES)) if state.riddle == 2 else None
    if state.phase == "guess":
        return Step(say("vof.lesson.guess"), _STAGES, 1)
    return Step(say("vof.lesson.riddle"), _STAGES, 0)


def staged(turn: FateTurn) -> Sequence[Move] | None:
    """The first riddle is one that everybody answers."""
    first = turn.actor == GM and turn.state.in_phase("pose") and turn.state.riddle == 1
    return [Move("pose", "小说")] if first else None
