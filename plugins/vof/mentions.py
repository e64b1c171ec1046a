"""`.猜 @someone`: only the host knows whose seat an account has."""

import re

from bot import identity
from bot.commands.call import Call
from bot.store import members


def vote(call: Call) -> None:
    if call.message.form:
        call.apply("guess")
        return
    names = call.game.ruleset.players(call.game.state)
    seated = [one for one in members.of_game(call.db, call.game.id) if one.seat in names]
    played_by = {identity.shown(one.user_id): names[one.seat] for one in seated}
    call.apply("guess", re.sub(r"@([^\s吧吗?？。！]+)", lambda found: played_by.get(found[1], found[0]), call.argument))
