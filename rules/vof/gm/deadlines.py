"""Moving deadlines: by the ST's hand, and after a pause or an outage."""

from datetime import datetime, timedelta
from typing import Literal

from rules.core import prompts
from rules.core.lifecycle import require_running
from rules.core.text.notices import Refusal, Text, say
from rules.core.text.typed import Cursor
from rules.core.time.words import LONGEST_DURATION, parse_duration
from rules.core.verbs import reads
from rules.vof.model import flow
from rules.vof.model.state import FateState, FateTurn

# A shorter outage moves no deadline unless the deadline fell within it.
BRIEF_OUTAGE = timedelta(minutes=10)


def _move_deadline(turn: FateTurn, moment: datetime) -> Text:
    turn.state.deadline = moment
    flow.plan_reminder(turn)
    return say("vof.edit.deadline", deadline=turn.clock.stamp(moment))


def _require_timer(turn: FateTurn) -> None:
    require_running(turn)
    if turn.state.paused_at:
        raise Refusal("core.already_paused")


def _require_deadline(state: FateState) -> None:
    if state.deadline is None:
        raise Refusal("vof.edit.no_deadline")


def _read_closing(turn: FateTurn, text: str) -> datetime | Literal["now"]:
    if Cursor(text).done:
        return "now"
    _require_deadline(turn.state)
    return turn.clock.parse_moment(text, turn.now, 24 * 60)


@reads(_read_closing, needs=_require_timer)
def close(turn: FateTurn, moment: datetime | Literal["now"]) -> None:
    """Moves the riddle's or the vote's deadline. Bare, whatever the game waits for times out now."""
    state = turn.state
    if moment != "now":
        _require_deadline(state)
        if moment <= turn.now:
            raise Refusal("core.time_out_of_range", moment=turn.clock.stamp(moment), days=LONGEST_DURATION.days)
        flow.announce(turn, _move_deadline(turn, moment))
        return
    flow.announce(turn, say("vof.edit.closed"))
    flow.stop_clock(state)
    for prompt in list(state.prompts):
        prompts.play_default(turn, prompt)


def _read_span(turn: FateTurn, text: str) -> timedelta:
    return parse_duration(text)


@reads(_read_span, needs=_require_timer)
def extend(turn: FateTurn, span: timedelta) -> None:
    state = turn.state
    if not state.prompts:
        _require_deadline(state)
    for prompt in state.prompts:
        prompt.due = min(prompt.due + span, turn.now + LONGEST_DURATION)
    moment = state.deadline + span if state.deadline else max(prompt.due for prompt in state.prompts)
    moment = min(moment, turn.now + LONGEST_DURATION)
    stamp = turn.clock.stamp(moment)
    flow.announce(turn, _move_deadline(turn, moment) if state.deadline else say("vof.edit.deadline", deadline=stamp))


def thaw(turn: FateTurn, since: datetime, cause: Literal["pause", "outage"]) -> None:
    state, lost = turn.state, turn.now - since
    if state.deadline is None or state.deadline <= since:
        return
    if cause == "outage" and not (state.house.outage_extends and (lost > BRIEF_OUTAGE or state.deadline <= turn.now)):
        return
    moved = _move_deadline(turn, turn.clock.next_waking(state.deadline + lost))
    flow.publish(turn, say("vof.edit.thawed", outage=cause == "outage", moved=moved))
