"""Inviting an account, the one way to make the bot write to somebody who has not written to it.

Anyone can open a game, and QQ freezes accounts that write to strangers. So invitations are counted until they are
accepted, and neither withdrawing one nor opening another game gives any back.
"""

from dataclasses import replace
from datetime import timedelta

from bot import identity
from bot.commands.call import Call
from bot.store import approaches, codes, members
from bot.store.approaches import Approach
from bot.store.codes import Purpose
from bot.store.members import Offer
from plugins.gm.people import character_name, write_to
from rules.core.text.notices import GM, Refusal, Text, say

DAY, WEEK = timedelta(days=1), timedelta(days=7)
# Accounts invited in a day, by one person or for one game. Past this the command is refused.
MOST_INVITED = 5
# Past these the offer stands, and its GM passes the word: accounts written to in a day by one bot account,
MOST_WRITTEN_TO = 30
# and messages to one account in a week, for one inviter or game and for all of them.
MOST_FROM_ONE, MOST_FROM_ALL = 2, 5


def _lately(call: Call, span: timedelta, **matching: object) -> list[Approach]:
    return approaches.since(call.db, (call.now - span).timestamp(), **matching)


def _require_allowance(call: Call, user_id: str) -> None:
    for today in (_lately(call, DAY, made_by=call.message.user_id), _lately(call, DAY, game_id=call.game.id)):
        if len({one.user_id for one in today} - {user_id}) >= MOST_INVITED:
            raise Refusal("invitations.too_many", most=MOST_INVITED)


def _may_write(call: Call, earlier: list[Approach]) -> bool:
    own = [one for one in earlier if one.game_id == call.game.id or one.made_by == call.message.user_id]
    return (
        sum(one.times for one in own) < MOST_FROM_ONE
        and sum(one.times for one in earlier) < MOST_FROM_ALL
        and sum(one.times > 0 for one in _lately(call, DAY, account=call.game.account)) < MOST_WRITTEN_TO
    )


def invite(call: Call, user_id: str, seat: str, *, shared: bool = False) -> Text:
    """Returns what the GM should know of how the invitation gets there."""
    game, sender, now = call.game, call.message.user_id, call.now.timestamp()
    offer = Offer(game.id, user_id, seat, sender, now, shared)
    if identity.platform_of(game.account) == identity.WEB:
        members.add_offer(call.db, offer)
        return say("invitations.on_page")
    _require_allowance(call, user_id)
    members.add_offer(call.db, offer)
    approaches.forget_before(call.db, (call.now - WEEK).timestamp())
    earlier = _lately(call, WEEK, user_id=user_id)
    writing = _may_write(call, earlier)
    times = writing + sum(one.times for one in earlier if one.game_id == game.id)
    approaches.save(call.db, Approach(game.id, user_id, game.account, sender, now, times))
    if not writing:
        return say("invitations.not_written")
    # Until it is accepted, not even the character's name is told: the account may be a mistyped one.
    by, account = call.nickname, identity.shown(sender)
    write_to(call, user_id, say("gm.invitation", gm=seat == GM, shared=shared, by=by, account=account))
    return say("invitations.written")


def issue_code(call: Call, purpose: Purpose, seat: str) -> None:
    """The bot writes to nobody for it, so it is not counted."""
    if identity.platform_of(call.game.account) == identity.WEB:
        raise Refusal("people.no_codes_on_the_web")
    withdraw(call, purpose, seat)
    code = codes.issue(call.db, call.now, purpose, call.game.id, call.message.user_id, seat)
    name, days = character_name(call, seat), codes.GOOD_FOR[purpose] // DAY
    call.reply(say("people.invitation_code", purpose=purpose, name=name, code=code, days=days))


def withdraw(call: Call, purpose: Purpose, seat: str) -> bool:
    """The code for a place, and any other offer of one that only one can have."""
    offered = purpose != "share" and members.drop_offers(call.db, call.game.id, seat=seat, shared=False)
    return bool(codes.drop(call.db, game_id=call.game.id, purpose=purpose, seat=seat) or offered)


def note_answer(call: Call, offer: Offer, *, accepted: bool) -> None:
    """A no is not asked again."""
    if accepted:
        approaches.drop(call.db, offer.game_id, offer.user_id)
        return
    for one in _lately(call, WEEK, game_id=offer.game_id, user_id=offer.user_id):
        approaches.save(call.db, replace(one, times=max(one.times, MOST_FROM_ONE)))
