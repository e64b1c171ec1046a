"""Time standing still: a pause, or an outage of the bot."""

from datetime import datetime

from rules.core import prompts
from rules.core.gm.announcing import publish_to_all
from rules.core.lifecycle import require_running
from rules.core.ruleset import AnyTurn
from rules.core.text.notices import Refusal, say


def pause(turn: AnyTurn, text: str) -> None:
    require_running(turn)
    if turn.state.paused_at:
        raise Refusal("core.already_paused")
    turn.state.paused_at = turn.now
    publish_to_all(turn, say("core.paused"))


def resume(turn: AnyTurn, text: str) -> None:
    since = turn.state.paused_at
    if since is None:
        raise Refusal("core.not_paused")
    turn.state.paused_at = None
    publish_to_all(turn, say("core.resumed"))
    prompts.thaw(turn, since)
    turn.ruleset.thaw(turn, since, "pause")


def outage(turn: AnyTurn, since: str) -> None:
    """The bot could not hear this game's players from `since` until now."""
    if turn.state.stage == "running" and not turn.state.paused_at:
        prompts.thaw(turn, datetime.fromisoformat(since))
        turn.ruleset.thaw(turn, datetime.fromisoformat(since), "outage")
