"""`.配对`. A code is shown in private, typed in the group, and confirmed in private.

A bystander can copy a code that the bot did not hear. So a second typist voids it, and nothing happens unconfirmed.
"""

from datetime import timedelta

from bot import identity
from bot.commands.call import Call, NotOurs
from bot.games import pairing
from bot.store import aliases, codes
from bot.store.codes import Code
from rules.core.text.notices import Refusal, say
from rules.core.text.typed import CANCEL, Cursor, excerpt, whole

_WORDS = {"确认": True, "确定": True, "解除": False} | dict.fromkeys(CANCEL, False)


def pair(call: Call) -> None:
    message = call.message
    if identity.platform_of(message.account) != identity.QQ_BOT or message.game_id is not None:
        if not (message.private or message.mentioned):
            raise NotOurs
        raise Refusal("people.no_pairing_here")
    confirming = whole(call.argument, _WORDS)
    if confirming is None and not Cursor(call.argument).done:
        raise Refusal("people.pair_how", typed=excerpt(call.argument))
    if confirming is False:
        _unpair(call)
    elif not message.private:
        raise Refusal("people.pair_in_private", confirming=bool(confirming))
    elif confirming:
        _confirm(call)
    else:
        code = codes.issue(call.db, call.now, "pair", None, message.user_id)
        call.reply(say("people.pair_code", code=code, minutes=codes.GOOD_FOR["pair"] // timedelta(minutes=1)))


def _unpair(call: Call) -> None:
    message = call.message
    own = {"user_id": message.user_id} if message.private else {"alias": message.alias}
    begun = codes.drop(call.db, purpose="pair", **{"user_id" if message.private else "typed_by": message.user_id})
    if not (aliases.drop(call.db, **own) or begun):
        raise Refusal("people.not_paired")
    call.reply(say("people.unpaired"))


def hear_in_group(call: Call, code: Code) -> None:
    alias = call.message.alias
    owner = aliases.owner_of(call.db, alias) if alias else call.message.user_id
    if owner is None and code.typed_by in ("", alias):
        codes.note_typed(call.db, code, alias)
        call.reply(say("people.pair_heard", who=call.nickname))
        return
    codes.drop(call.db, digest=code.digest)
    if owner == code.user_id:
        call.reply(say("people.known_already", who=call.nickname))
    elif owner is None:
        raise Refusal("people.pair_twice")
    else:
        raise Refusal("people.not_your_code", who=call.nickname, paired=owner != alias and bool(alias))


def _confirm(call: Call) -> None:
    user_id = call.message.user_id
    code = next(iter(codes.standing(call.db, call.now, purpose="pair", user_id=user_id)), None)
    if code is None or not code.typed_by or aliases.owner_of(call.db, code.typed_by):
        raise Refusal("people.nothing_to_pair", waiting=code is not None and not code.typed_by)
    try:
        games = pairing.pair(call.db, code.typed_by, user_id)
    except Refusal as refusal:
        raise Refusal("people.cannot_pair", why=refusal.text) from None
    codes.drop(call.db, digest=code.digest)
    call.reply(say("people.paired", games=games))
