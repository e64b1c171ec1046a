"""Who a message is from, and what is remembered of them."""

import re
from dataclasses import replace
from datetime import timedelta

from bot import identity
from bot.chat import Incoming
from bot.commands.result import Reply, Result
from bot.delivery.writer import reply_address
from bot.games import seats
from bot.games.session import Session
from bot.store import aliases, members, speakers
from bot.store.sightings import not_lately
from bot.store.speakers import Speaker
from rules.core.text.notices import say

# What somebody gets whom no game knows.
_STRANGERS_ANSWERS = {"host.no_game", "host.unknown_command", "reading.chatter", "reading.no_answer", "gm.which_offer"}


def _has_openids(message: Incoming) -> bool:
    return message.game_id is None and identity.platform_of(message.account) == identity.QQ_BOT


def _person(session: Session, user_id: str) -> str:
    return aliases.owner_of(session.db, user_id) or user_id


def recognised(session: Session, message: Incoming) -> Incoming:
    """As from the person whose alias sent it."""
    if not _has_openids(message) or message.alias:
        return message
    if message.private:
        aliases.save(session.db, message.user_id, message.user_id)
        return message
    return replace(message, user_id=_person(session, message.user_id), alias=message.user_id)


def with_tags(session: Session, message: Incoming) -> Incoming:
    """For words that a game may keep, and show where nothing turns an openid into a name."""

    def tag(mention: re.Match[str]) -> str:
        return f"@{identity.shown(_person(session, identity.beside(message.account, mention[1])))}"

    return replace(message, text=identity.OPENID_MENTION.sub(tag, message.text))


def remember(session: Session, message: Incoming) -> None:
    """For a command that Zishi has answered."""
    if message.group_id and message.game_id is None:
        speakers.note(session.db, Speaker(message.group_id, message.user_id, message.nickname, session.now.timestamp()))
        if _has_openids(message) and message.nickname:
            seats.name_the_nameless(session.db, message.user_id, message.group_id, message.nickname)


def with_directions(session: Session, message: Incoming, result: Result) -> Result:
    """Somebody who seems to be in no game may have a seat under another id."""
    lost = message.private and _has_openids(message) and any(r.text.key in _STRANGERS_ANSWERS for r in result.replies)
    if lost and all(one.stage == "ended" for one in members.of_user(session.db, message.user_id)):
        unpaired = not speakers.lately(session.db, user_id=message.user_id)
        result.replies.append(Reply(reply_address(message), say("people.directions", unpaired=unpaired)))
    elif message.alias and result.recorded and _needs_pairing(session, message.user_id):
        result.replies.append(Reply(reply_address(message), say("people.pair_here")))
    return result


def _needs_pairing(session: Session, user_id: str) -> bool:
    """Where ids are known to differ, they do for each group, so a pairing in another is no help."""
    unknown = aliases.owner_of(session.db, user_id) is None and aliases.any_differ(session.db)
    return unknown and not_lately(session.db, f"unpaired:{user_id}", session.now, timedelta(days=1))
