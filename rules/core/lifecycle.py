"""A game's stages: the lobby, the start and the end."""

from datetime import datetime

from rules.core.ruleset import AnyTurn
from rules.core.text.notices import GROUP, Refusal, say


def require_running(turn: AnyTurn) -> None:
    if turn.state.stage != "running":
        raise Refusal("core.not_started" if turn.state.stage == "lobby" else "core.over")


def require_lobby(turn: AnyTurn) -> None:
    if turn.state.stage != "lobby":
        raise Refusal("core.already_started")


def finish(turn: AnyTurn) -> None:
    """Ends the game and tells the group everything."""
    started = turn.state.stage == "running"
    turn.state.stage = "ended"
    turn.state.paused_at = None
    turn.state.prompts.clear()
    if started:
        reveal = say("core.reveal", lines=turn.ruleset.conclude(turn), seed=turn.state.seed)
        turn.tell(GROUP, reveal, "report")
    else:
        turn.tell(GROUP, say("core.disbanded"))


def end(turn: AnyTurn, text: str) -> None:
    turn.reply(say("core.ended"))
    turn.log(say("core.ended"))
    finish(turn)


def end_soon(turn: AnyTurn, moment: str) -> None:
    turn.state.ending_at = datetime.fromisoformat(moment)
    turn.reply(say("gm.ending", seconds=int((turn.state.ending_at - turn.now).total_seconds())))
