"""`.gm 日志`."""

from bot.commands.call import Call
from bot.history.journal import line_text
from bot.store import history
from plugins.lobby.rereading import optional_number
from rules.core.text.notices import Refusal, say


def show(call: Call) -> None:
    game = call.game
    day = optional_number(call)
    if day is None:
        # While orders are open, the day worth reading is the one just resolved.
        day = game.state.day
        if day > 1 and day not in history.closes(call.db, game.id):
            day -= 1
    lines = history.lines_of_day(call.db, game.id, day)
    if not lines:
        raise Refusal("gm.no_journal", day=day, today=game.state.day)
    call.reply(say("gm.journal", day=day, lines=[line_text(line) for line in lines]))
