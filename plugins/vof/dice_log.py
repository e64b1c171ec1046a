"""`.战报`: the dice of one round, which the journal keeps."""

import re

from bot.commands.call import Call
from bot.store import history
from rules.core.text.notices import Refusal, Text, say
from rules.core.text.typed import fold
from rules.core.time.words import NUMERAL, amount


def _rounds(call: Call) -> list[list[Text]]:
    """The battle is the last day. Its other lines, such as a question to the ST, are not for the table."""
    rounds: list[list[Text]] = []
    for line in history.day_from(call.db, call.game.id, call.game.state.day, 0):
        text = line.entry.text
        if text.key == "vof.fight.round":
            rounds.append([])
        if text.key.startswith("vof.fight."):
            rounds[-1].append(text)
    return [lines for lines in rounds if any(one.key not in ("vof.fight.round", "vof.fight.lifted") for one in lines)]


def show(call: Call) -> None:
    if not (rounds := _rounds(call)):
        call.apply("dice_log")
        return
    found = re.fullmatch(rf"(?:详细)?\s*第?\s*([0-9]{{1,3}}|{NUMERAL})?\s*(?:回合)?\W*", fold(call.argument))
    number = int(amount(found[1])) if found and found[1] else len(rounds)
    if not found or not 1 <= number <= len(rounds):
        raise Refusal("vof.battle.no_such_round", last=len(rounds))
    call.reply(say("core.lines", lines=rounds[number - 1]))
