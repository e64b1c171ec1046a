"""The GM and the clock: closing, extending and chasing."""

from datetime import datetime, timedelta
from typing import Literal

from rules.core import prompts
from rules.core.forms import Form, button
from rules.core.lifecycle import require_running
from rules.core.ruleset import AnyTurn
from rules.core.syntax import for_gm
from rules.core.text.notices import GM, GROUP, Refusal, say
from rules.core.text.typed import Cursor
from rules.core.time.words import LONGEST_DURATION, parse_duration
from rules.core.verbs import reads, verb


def require_in_range(turn: AnyTurn, moment: datetime) -> None:
    if not turn.now <= moment <= turn.now + LONGEST_DURATION:
        raise Refusal("core.time_out_of_range", moment=turn.clock.stamp(moment), days=LONGEST_DURATION.days)


def _read_moment(turn: AnyTurn, text: str) -> datetime | Literal["now"]:
    if Cursor(text).done or text in ("现在", "立刻"):
        return "now"
    return turn.clock.parse_moment(text, turn.now, turn.ruleset.closing_minutes(turn.state))


@verb(
    "deadline",
    for_gm("截止", usage="[时间]", help="改截止时间；不写时间就是现在", example=".gm 截止 明天 22:00", topic="主持"),
)
@reads(_read_moment, needs=require_running)
def set_deadline(turn: AnyTurn, moment: datetime | Literal["now"]) -> None:
    if moment == "now":
        turn.ruleset.stop_waiting(turn)
    else:
        require_in_range(turn, moment)
        turn.ruleset.move_deadline(turn, moment)


def _read_span(turn: AnyTurn, text: str) -> timedelta:
    return parse_duration(text)


@verb("extend", for_gm("延期", usage="<时长>", help="推迟截止和回应时限", example=".gm 延期 2小时", topic="主持"))
@reads(_read_span, needs=require_running)
def extend(turn: AnyTurn, span: timedelta) -> None:
    deadline = turn.ruleset.deadline(turn.state)
    if deadline or not turn.state.prompts:
        turn.ruleset.move_deadline(turn, max(deadline or turn.now, turn.now) + span)
    turn.ruleset.extend_prompts(turn, span)


def _nudge_button(turn: AnyTurn) -> list[Form]:
    return [button("催一催")] if turn.state.stage == "running" else []


@verb("nudge", for_gm("催", help="私聊提醒正在等的人", topic="主持", broadcast=True), form=_nudge_button)
def nudge(turn: AnyTurn, text: str) -> None:
    state = turn.state
    if state.stage != "lobby":
        require_running(turn)
    reminders = list(turn.ruleset.reminders(turn))
    asked = [prompt for prompt in state.prompts if prompt.announced and prompt.seat not in (GM, *state.automated)]
    reminded = {audience for audience, _ in reminders}
    reminders += [(prompt.seat, prompts.describe(turn, prompt)) for prompt in asked if prompt.seat not in reminded]
    for audience, reminder in reminders:
        turn.tell(audience, reminder, "reminder")
    names = turn.ruleset.players(state)
    chased = dict.fromkeys(names[audience] for audience, _ in reminders if audience in names)
    turn.reply(say(turn.wording("core.nudged"), names=list(chased)))
    if GROUP in reminded:
        turn.reply(say("time.group_reminded"))
