"""The GM's journal, with its rolls."""

from bot.history.journal import line_text
from bot.store import history
from bot.store.history import Line
from plugins.gm.journal import usual_day
from plugins.gm.rewind_forms import roll_numbered
from plugins.web.reader import Reader
from plugins.web.tabs.tab import Facts, Tab


def _line(reader: Reader, line: Line) -> Facts:
    return {"text": reader.words(line_text(line._replace(number=None))), "number": line.number, "roll": line.entry.roll}


def _journal(reader: Reader, day: int | None) -> Facts:
    db, game = reader.session.db, reader.game
    day = usual_day(db, game) if day is None else day
    return {
        "lines": [_line(reader, line) for line in history.day_from(db, game.id, day, 0)],
        "chosen_day": day,
        "undoing": reader.controls.of("gm 撤销"),
    }


def _roll(reader: Reader, key: str) -> Facts | None:
    line = roll_numbered(reader.session.db, reader.game.id, key)
    return None if line is None else {"line": _line(reader, line), "chosen_day": line.entry.day}


TAB = Tab("journal", "日志", _journal, ["journal"], shows=["gm 日志"], subjects={"roll": _roll})
