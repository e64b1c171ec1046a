"""What a game is waiting for from each seat. It holds only what that seat's own `.待办` would tell it."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from rules.core import prompts
from rules.core.ruleset import AnyTurn
from rules.core.time.clock import WallClock
from rules.core.time.deadlines import REMINDER_LEAD

# A deadline is an occasion twice: when it is set, and when chat would remind of it.
Kind = Literal["question", "deadline", "last call"]
_ASKED = "asked/"


@dataclass(frozen=True)
class Wait:
    key: str
    kind: Kind
    due: datetime
    # None for the moment at which it is first seen.
    since: datetime | None = None
    # It is put in the group, so it is the group's mail that must arrive.
    public: bool = False
    # False once the seat has acted, or while the game stands still. Should that change, it is still the same occasion.
    owed: bool = True
    # A question that has not been delivered stays open past the time that it shows.
    kept_until: datetime | None = None

    def due_at(self, now: datetime) -> datetime:
        return self.kept_until if self.kept_until and self.due <= now else self.due


def is_of_a_prompt(key: str) -> bool:
    return key.startswith(_ASKED)


@dataclass(frozen=True)
class Waiting:
    clock: WallClock
    by_seat: dict[str, list[Wait]] = field(default_factory=dict)
    # The seats whose last question went unanswered.
    lapsed: frozenset[str] = frozenset()


def waiting_in(turn: AnyTurn, seats: list[str]) -> Waiting:
    state, ruleset = turn.state, turn.ruleset
    lapsed = frozenset(seat for seat, one in state.attendance.items() if one.lapsed or one.unreached)
    found = Waiting(turn.clock, lapsed=lapsed)
    if state.stage != "running":
        return found
    deadline, owing, public = ruleset.deadline(state), ruleset.owing(state), ruleset.asks_the_group
    stage = "{}/{}".format(*ruleset.position(state))
    for seat in seats:
        awaited = not (state.paused_at or state.ending_at or seat in state.automated)
        waits = found.by_seat[seat] = []
        for one in state.prompts_for(seat):
            if one.announced:
                due, kept = prompts.safe_due(turn, one), min(one.due, ruleset.cut_off(state) or one.due)
                waits.append(Wait(_ASKED + one.key, "question", due, one.send_at, one.public, awaited, kept))
        if deadline:
            owed, moment = awaited and seat in owing, f"{stage}/{deadline.timestamp():.0f}"
            waits.append(Wait(stage, "question" if public else "deadline", deadline, None, public, owed))
            waits.append(Wait(moment, "last call", deadline, deadline - REMINDER_LEAD, public, owed))
    return found
