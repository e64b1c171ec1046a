"""`.账号`."""

from bot import identity
from bot.commands.call import Call, NotOurs
from bot.packs.shelf import folder_for
from rules.core.text.notices import say


def show(call: Call) -> None:
    message = call.message
    if not (message.private or message.mentioned or call.found_game):
        raise NotOurs
    shown = identity.shown(message.user_id)
    call.reply(say("people.you", who=call.nickname if not message.private else "", account=shown))
    if message.private and message.game_id is None:
        entry, folder = identity.short(message.user_id), folder_for(message.user_id)
        call.reply(say("people.for_the_host", entry=entry, folder=folder))
