"""When a seat's holder is there: the hours that they have given, and their having just written."""

from datetime import datetime

from pydantic import BaseModel, TypeAdapter

from rules.core import prompts
from rules.core.model.state import GameState
from rules.core.ruleset import AnyTurn
from rules.core.time.hours import Span
from rules.core.verbs import verb

SPANS = TypeAdapter(list[Span])


@verb("hours", rewind="timeless")
def set_hours(turn: AnyTurn, text: str) -> None:
    """The host gives it, since a person's hours hold in all their games."""
    turn.state.attendance_of(turn.actor).hours = SPANS.validate_json(text)
    prompts.fit_to_hours(turn, turn.actor)


class Presence(BaseModel):
    """Enough of a seat to tell, without reading the state, whether its holder's writing would change anything."""

    hours: list[Span] = []
    missed: bool = False
    # When the last of its questions that wait for the morning is to be sent.
    held_until: datetime | None = None


SUMMARY = TypeAdapter(dict[str, Presence])


def summary(state: GameState) -> dict[str, Presence]:
    """By seat, for those that have anything to note."""
    seats = {
        seat: Presence(hours=one.hours, missed=bool(one.misses or one.lapsed or one.unreached))
        for seat, one in state.attendance.items()
        if one.hours or one.misses or one.lapsed or one.unreached
    }
    for prompt in sorted(state.prompts, key=lambda prompt: prompt.send_at):
        if not (prompt.announced or prompt.public):
            seats.setdefault(prompt.seat, Presence()).held_until = prompt.send_at
    return seats


@verb("look")
def look(turn: AnyTurn, text: str) -> None:
    """The actor has written something, or opened their page. So they are awake, and are waited for again."""
    attendance = turn.state.attendance_of(turn.actor)
    attendance.lapsed = attendance.unreached = False
    for prompt in turn.state.prompts_for(turn.actor):
        if not prompt.public and prompt.send_at > turn.now:
            prompts.send_now(turn, prompt)
