"""Moving deadlines: by the ST's hand, and after a pause or an outage."""

from dataclasses import replace
from datetime import datetime, timedelta
from typing import Literal

from rules.core import prompts
from rules.core.forms import Field, Form, options
from rules.core.gm.timing import extend as shared_extend
from rules.core.gm.timing import nudge as shared_nudge
from rules.core.gm.timing import set_deadline as shared_set_deadline
from rules.core.syntax import for_gm
from rules.core.text.notices import Refusal, Text, say
from rules.core.time.deadlines import TIME_TO_RESEND, TOLERATED_OUTAGE, took_last_minutes
from rules.core.time.words import LONGEST_DURATION
from rules.core.verbs import verb
from rules.vof.model import flow
from rules.vof.model.state import FateTurn
from rules.vof.riddles import verdicts


def _set(turn: FateTurn, moment: datetime) -> Text:
    turn.state.deadline = moment
    flow.plan_reminder(turn)
    return say("vof.edit.deadline", deadline=turn.clock.stamp(moment))


def _require_unpaused(turn: FateTurn) -> None:
    if turn.state.paused_at:
        raise Refusal("core.already_paused")


def move_deadline(turn: FateTurn, moment: datetime) -> None:
    """The riddle's or the vote's."""
    _require_unpaused(turn)
    if turn.state.deadline is None:
        raise Refusal("vof.edit.no_deadline")
    turn.state.unposted = None
    flow.announce(turn, _set(turn, min(moment, turn.now + LONGEST_DURATION)))


def stop_waiting(turn: FateTurn) -> None:
    _require_unpaused(turn)
    flow.announce(turn, say("vof.edit.closed"))
    flow.stop_clock(turn.state)
    for prompt in list(turn.state.prompts):
        if verdicts.is_unsent(prompt):
            prompts.withdraw(turn, prompt)
        else:
            prompts.play_default(turn, prompt)


def extend_prompts(turn: FateTurn, span: timedelta) -> None:
    _require_unpaused(turn)
    state = turn.state
    for prompt in state.prompts:
        prompt.due = min(prompt.due + span, turn.now + LONGEST_DURATION)
    if state.deadline is None:
        latest = max(prompt.due for prompt in state.prompts)
        flow.announce(turn, say("vof.edit.deadline", deadline=turn.clock.stamp(latest)))


@verb("close")
def close(turn: FateTurn, text: str) -> None:
    flow.stop_clock(turn.state)


def thaw(turn: FateTurn, since: datetime, cause: Literal["pause", "outage"]) -> None:
    state, lost = turn.state, turn.now - since
    if state.deadline is None or state.deadline <= since:
        return
    later = state.deadline + lost
    if cause == "outage":
        at_the_end = took_last_minutes(state.deadline, since, turn.now)
        if not (state.house.outage_extends and (lost > TOLERATED_OUTAGE or at_the_end)):
            return
        later = max(later, turn.now + TIME_TO_RESEND)
    moved = _set(turn, turn.clock.next_waking(later))
    flow.publish(turn, say("vof.edit.thawed", outage=cause == "outage", moved=moved))


def wait_for_post(turn: FateTurn, written_at: datetime) -> None:
    """A riddle or a vote that the group has not been shown does not run out as if it had."""
    state = turn.state
    if state.deadline and not state.unposted and state.deadline == flow.deadline_from(turn, written_at):
        state.unposted = written_at
        _set(turn, turn.clock.next_waking(state.deadline + prompts.LONGEST_HOLD))


def start_from_post(turn: FateTurn, written_at: datetime) -> None:
    if turn.state.unposted != written_at:
        return
    turn.state.unposted = None
    if turn.now - written_at <= prompts.DELIVERY_GRACE:
        _set(turn, flow.deadline_from(turn, written_at))
    else:
        flow.publish(turn, _set(turn, flow.deadline_from(turn, turn.now)))


def _is_waiting(turn: FateTurn) -> bool:
    return turn.state.stage == "running" and not turn.state.paused_at


def _deadline_forms(turn: FateTurn) -> list[Form]:
    state = turn.state
    if not _is_waiting(turn):
        return []
    step = f"{state.phase}/{state.battle.round}/{state.battle.asking}/{flow.is_closed(state)}"
    confirm = "不再等了：还没答、没投、没出招的都按超时处理。现在截止？"
    forms = [Form("现在截止", shape="button", confirm=confirm, place=70, section="scene", acts_on=step)]
    if state.deadline:
        field = Field("截止时间", "moment", value=f"{state.deadline.astimezone(turn.clock.zone):%Y-%m-%dT%H:%M}")
        saved = turn.clock.stamp(state.deadline)
        forms.append(
            Form("改截止时间", [field], "保存", "folded", place=71, section="scene", acts_on=step, saved=saved)
        )
    return forms


def _extension_form(turn: FateTurn) -> list[Form]:
    spans = Field("再等多久", "chips", options("30分钟", "1小时", "2小时", "6小时", "12小时", "24小时"))
    return [Form("延期", [spans], "延期", "folded", place=70, section="scene")] * _is_waiting(turn)


nudge = replace(shared_nudge, syntax=for_gm("催", help="私聊提醒正在等的人", topic="主持", place=380, broadcast=True))


set_deadline = replace(
    shared_set_deadline,
    syntax=for_gm(
        "截止",
        usage="[时间]",
        help="改谜题或投票的截止时间；不带时间就立刻按超时处理",
        example=".gm 截止 明天 22:00",
        topic="主持",
        place=390,
        override=True,
    ),
    form=_deadline_forms,
)


extend = replace(
    shared_extend,
    syntax=for_gm(
        "延期",
        usage="<时长>",
        help="延长谜题、投票或当前行动的时间",
        example=".gm 延期 6小时",
        topic="主持",
        place=400,
        override=True,
    ),
    form=_extension_form,
)
