"""`.gm 日志`."""

from sqlalchemy import Connection

from bot.commands import paging
from bot.commands.call import Call
from bot.history.journal import line_text
from bot.messages import render
from bot.store import history
from bot.store.games import Game
from bot.store.history import Line
from plugins.lobby.rereading import optional_number
from rules.core.text.notices import Refusal, say

# Its number, dice and outcome, at most.
_ROLL_LENGTH = 22


def _length(line: Line) -> int:
    return len(render(line.entry.text)) + 1 + _ROLL_LENGTH * bool(line.entry.roll)


def usual_day(db: Connection, game: Game) -> int:
    """While orders are open, the day worth reading is the one just resolved."""
    day = game.state.day
    return day - (day > 1 and day not in history.closes(db, game.id))


def show(call: Call) -> None:
    game = call.game
    if (day := optional_number(call)) is None:
        day = usual_day(call.db, game)
    lines, more = paging.take_page(call, history.day_from(call.db, game.id, day, call.after), _length)
    if lines:
        call.reply(say("gm.journal", day=day, lines=[line_text(line) for line in lines], continued=bool(call.after)))
    elif not more:
        raise Refusal("paging.nothing") if call.after else Refusal("gm.no_journal", day=day, today=game.state.day)
    if more:
        call.leave_for_later(str(day), call.after + len(lines))
