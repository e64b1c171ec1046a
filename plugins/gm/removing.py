"""`.gm 移除`."""

from bot.commands.call import Call
from bot.games import seats
from plugins.gm import naming
from plugins.gm.people import at_table, tell, write_to
from rules.core.text.notices import GROUP, Refusal, say
from rules.core.text.typed import excerpt


def remove_player(call: Call) -> None:
    if call.game.stage != "lobby":
        raise Refusal("people.too_late_to_remove")
    players = {one.user_id: one for one in at_table(call) if one.plays}
    if (user_id := naming.among(call, call.argument, players)) is None:
        names = [one.nickname for one in players.values()]
        raise Refusal("people.no_such_player", typed=excerpt(call.argument), names=names, example=call.command.example)
    member = players[user_id]
    call.apply("leave", "", actor=member.seat)
    seats.vacate(call.db, member)
    write_to(call, user_id, say("people.you_are_removed"))
    tell(call, GROUP, removed := say("people.removed", name=member.nickname))
    call.reply(removed)
