"""Where a game stands, told from what every state holds. Most games tell more, with `instead_of`."""

from rules.core import prompts
from rules.core.characters import take_character
from rules.core.ruleset import AnyTurn
from rules.core.syntax import Where, for_gm, for_table
from rules.core.text.notices import Text, say
from rules.core.text.typed import Cursor
from rules.core.verbs import looks, verb


def _standing(turn: AnyTurn) -> Text:
    state, deadline = turn.state, turn.ruleset.deadline(turn.state)
    return say(
        "core.progress",
        stage=state.stage,
        day=state.day,
        paused=state.paused_at is not None,
        deadline=turn.clock.stamp(deadline) if deadline and state.stage == "running" else None,
    )


def _seat_line(turn: AnyTurn, seat: str) -> Text:
    state = turn.state
    name = turn.ruleset.players(state).get(seat, "")
    return say("core.seat", name=name, asked=bool(state.prompts_for(seat)), automated=seat in state.automated)


@verb(
    "progress",
    for_table(
        "进度",
        where=Where.ANYWHERE,
        help="第几天、何时截止、几人已提交（可能泄密时不显示）",
        topic="查询",
        after_end=True,
    ),
    form=None,
)
@looks
def progress(turn: AnyTurn, text: str) -> None:
    turn.reply(_standing(turn))


@verb("todo", for_table("待办", help="现在有什么在等你", topic="查询"), form=None)
def todo(turn: AnyTurn, text: str) -> None:
    asked = prompts.repeat(turn, turn.actor)
    turn.reply(say("core.lines", lines=[_standing(turn), *asked]))


@verb("overview", for_gm("总览", help="所有人的状态", topic="主持", after_end=True), form=None)
@looks
def overview(turn: AnyTurn, text: str) -> None:
    seats = [_seat_line(turn, seat) for seat in turn.ruleset.players(turn.state)]
    turn.reply(say("core.lines", lines=[_standing(turn), *seats]))


@verb(
    "inspect",
    for_gm(
        "查",
        usage="<角色> [字段]",
        help="查看一个角色，或其中一项",
        example=".gm 查 林秋 生命",
        topic="查看",
        after_end=True,
    ),
    form=None,
)
@looks
def inspect(turn: AnyTurn, text: str) -> None:
    turn.reply(_seat_line(turn, take_character(turn.ruleset, turn.state, Cursor(text), ".gm 查 林秋")))
