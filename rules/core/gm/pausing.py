"""Time standing still: a pause, or an outage of the bot."""

from datetime import datetime

from rules.core import prompts
from rules.core.forms import Form, button
from rules.core.gm.announcing import publish_to_all
from rules.core.lifecycle import require_running
from rules.core.ruleset import AnyTurn
from rules.core.syntax import for_gm
from rules.core.text.notices import CLOCK, Refusal, say
from rules.core.time.deadlines import TIME_TO_RESEND, took_last_minutes
from rules.core.verbs import verb


def _pause_button(turn: AnyTurn) -> list[Form]:
    confirm = "停下所有计时？大家会收到通知；继续之前不会截止，也不会自动作答。"
    return (
        [button("暂停", confirm=confirm, place=90)]
        if turn.state.stage == "running" and not turn.state.paused_at
        else []
    )


@verb(
    "pause",
    for_gm("暂停", help="停下所有计时", topic="主持", opposite="gm 继续"),
    rewind="timeless",
    form=_pause_button,
)
def pause(turn: AnyTurn, text: str) -> None:
    """The host can date one back, to when the players were last heard."""
    require_running(turn)
    if turn.state.paused_at:
        raise Refusal("core.already_paused")
    turn.state.paused_at = datetime.fromisoformat(text) if turn.actor == CLOCK else turn.now
    publish_to_all(turn, say("core.paused"))


def _resume_button(turn: AnyTurn) -> list[Form]:
    since = turn.state.paused_at
    return [Form("继续", shape="button", place=10, acts_on=since.isoformat(), tone="primary")] if since else []


@verb(
    "resume",
    for_gm("继续", help="恢复计时", topic="主持"),
    rewind="timeless",
    form=_resume_button,
)
def resume(turn: AnyTurn, text: str) -> None:
    since = turn.state.paused_at
    if since is None:
        raise Refusal("core.not_paused")
    turn.state.paused_at = None
    publish_to_all(turn, say("core.resumed"))
    prompts.thaw(turn, since)
    turn.ruleset.thaw(turn, since, "pause")


@verb("outage")
def outage(turn: AnyTurn, since: str) -> None:
    """The bot could not hear this game's players from `since` until now."""
    if turn.state.stage == "running" and not turn.state.paused_at:
        began = datetime.fromisoformat(since)
        cut_short = [one for one in turn.state.prompts if one.announced and took_last_minutes(one.due, began, turn.now)]
        prompts.thaw(turn, began)
        for prompt in cut_short:
            prompt.due = max(prompt.due, turn.now + TIME_TO_RESEND)
        turn.ruleset.thaw(turn, began, "outage")
