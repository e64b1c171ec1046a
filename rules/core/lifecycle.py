"""A game's stages: the lobby, the start and the end."""

from datetime import datetime

from rules.core.forms import Form, button
from rules.core.ruleset import AnyTurn
from rules.core.syntax import for_gm
from rules.core.text.notices import GROUP, Refusal, say
from rules.core.verbs import verb


def require_running(turn: AnyTurn) -> None:
    if turn.state.stage != "running":
        raise Refusal("core.not_started" if turn.state.stage == "lobby" else "core.over")


def require_lobby(turn: AnyTurn) -> None:
    if turn.state.stage != "lobby":
        raise Refusal("core.already_started")


@verb("join")
def join(turn: AnyTurn, nickname: str) -> None:
    require_lobby(turn)
    turn.ruleset.join(turn, nickname)


@verb("leave")
def leave(turn: AnyTurn, text: str) -> None:
    require_lobby(turn)
    turn.ruleset.leave(turn)


def _start_button(turn: AnyTurn) -> list[Form]:
    confirm = "开始之后就不能再报名了。现在开始？"
    return [button("开始游戏", confirm=confirm, place=90)] if turn.state.stage == "lobby" else []


@verb("start", for_gm("开始", help="开始游戏；有人没准备好会告诉你缺什么", topic="主持"), form=_start_button)
def start(turn: AnyTurn, text: str) -> None:
    require_lobby(turn)
    turn.ruleset.start(turn)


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


@verb("end")
def end(turn: AnyTurn, text: str) -> None:
    turn.acknowledge(say("core.ended"))
    finish(turn)


@verb("end_soon")
def end_soon(turn: AnyTurn, moment: str) -> None:
    turn.state.ending_at = datetime.fromisoformat(moment)
    turn.reply(say("gm.ending", seconds=int((turn.state.ending_at - turn.now).total_seconds())))
