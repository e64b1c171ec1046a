"""A game's past in words."""

from bot.store.games import Game
from bot.store.history import Line, Record
from rules.core import characters
from rules.core.rewinds import Resumption
from rules.core.text.notices import Text, say


def line_text(line: Line) -> Text:
    roll = line.entry.roll
    if roll is None:
        return line.entry.text
    return say("gm.roll", number=line.number, label=line.entry.text, **roll.model_dump(exclude={"key"}))


def as_typed(game: Game, record: Record) -> Text | None:
    """The command behind a record, in its standard form. None where nobody typed one."""
    given = record.input
    if given.verb == "rewound":
        return Resumption.model_validate_json(given.text).note
    if given.verb == "end_soon":
        return say("gm.typed", name="gm 结束", text="", behalf="")
    declared = game.ruleset.verbs.get(given.verb)
    if declared is None or declared.syntax is None:
        return None
    behalf = characters.seat_names(game.ruleset, game.state).get(given.actor, "") if given.proxy else ""
    return say("gm.typed", name=declared.syntax.name, text=given.text, behalf=behalf)
