"""`.bot on|off`, with which a group's admins choose which of its bots answers."""

from bot import identity
from bot.commands.call import Call, NotOurs
from bot.store import groups
from rules.core.text.notices import Refusal, say
from rules.core.text.typed import SWITCH, Cursor, excerpt

# Dice bots may be named by the end of their number instead of a mention.
_SHORTEST_ENDING = 4


def _is_our_number(call: Call, word: str) -> bool:
    return len(word) >= _SHORTEST_ENDING and word.isdigit() and identity.bare(call.message.account).endswith(word)


def switch_bot(call: Call) -> None:
    message, cursor = call.message, Cursor(call.argument)
    wanted = cursor.take(SWITCH)
    named = _is_our_number(call, cursor.folded[cursor.position :].strip(" .。"))
    if not (named or message.mentioned or message.mentioned_later):
        raise NotOurs
    if not (named or cursor.done):
        raise Refusal("groups.switch_how", typed=excerpt(call.argument))
    group_id = str(message.group_id)
    if wanted is None:
        call.reply(say("groups.switch", on=not groups.is_quiet(call.db, message.account, group_id), changed=False))
        return
    if not (message.group_admin or identity.is_listed(message.user_id, call.host.superusers)):
        raise Refusal("groups.admins_only")
    groups.set_quiet(call.db, message.account, group_id, not wanted)
    call.reply(say("groups.switch", on=wanted, changed=True))
