"""Telling a table what the platform says of its group and its people."""

from collections.abc import Collection
from datetime import timedelta

from sqlalchemy import select

from bot import identity
from bot.games import seats
from bot.games.faults import tell_gm
from bot.games.session import Session
from bot.store import groups, members, schema
from bot.store.groups import Silence
from bot.store.sightings import not_lately
from rules.core import characters
from rules.core.text.notices import GROUP, Notice, say

# Many groups are muted every night, and nobody may use the bot to pester a GM.
_TOLD_AGAIN_AFTER = {
    "muted": timedelta(hours=1),
    "all_muted": timedelta(days=7),
    "removed": timedelta(hours=1),
    "left": timedelta(days=1),
    "unreachable": timedelta(days=7),
}


def note_silence(session: Session, account: str, group_id: str, silence: Silence) -> None:
    game_id, now = groups.live_game(session.db, account, group_id), session.now
    reason = silence.reason(now.timestamp())
    if game_id and reason and not_lately(session.db, f"{reason}:{game_id}", now, _TOLD_AGAIN_AFTER[reason]):
        text = {"muted": say("delivery.muted"), "all_muted": say("groups.all_muted"), "removed": say("groups.removed")}
        tell_gm(session, game_id, text[reason])


def note_departure(session: Session, account: str, group_id: str, user_id: str) -> None:
    """Somebody has left a group. A seat stays theirs; a spectator, who can no longer type `.退出`, is let go."""
    game_id = groups.live_game(session.db, account, group_id)
    table = [] if game_id is None else members.of_game(session.db, game_id)
    if (member := next((one for one in table if one.user_id == user_id), None)) is None:
        return
    if member.seat == GROUP:
        seats.vacate(session.db, member)
    elif not_lately(session.db, f"left:{game_id}:{user_id}", session.now, _TOLD_AGAIN_AFTER["left"]):
        game = session.game(member.game_id)
        name = characters.seat_names(game.ruleset, game.state).get(member.seat, "") if member.plays else ""
        text = say("groups.left", who=member.nickname, account=identity.shown(user_id), name=name, gm=not member.plays)
        tell_gm(session, game.id, text, but=user_id)


def note_unreachable(session: Session, account: str, user_ids: Collection[str]) -> None:
    """Only a lobby is told, and by the names that it has seen.

    Who has signed up is public there. Later it is not known who holds a seat, and that the bot had cause to write to
    somebody is a secret, so the GM alone hears of mail that fails.
    """
    table, span = schema.games, _TOLD_AGAIN_AFTER["unreachable"]
    lobbies = select(table.c.id, table.c.name, table.c.account, table.c.group_id).filter_by(
        account=account, stage="lobby"
    )
    for game in session.db.execute(lobbies.where(table.c.tended_at > (session.now - span).timestamp())).all():
        names = [
            one.nickname
            for one in members.of_game(session.db, game.id)
            if one.user_id in user_ids
            and not_lately(session.db, f"unreachable:{game.id}:{one.user_id}", session.now, span)
        ]
        if names:
            session.outbox.push(game, Notice(to=GROUP, text=say("groups.not_friends", names=names)))
