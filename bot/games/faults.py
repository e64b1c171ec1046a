"""Containing a fault in one game, and telling its GM."""

from datetime import timedelta

from sqlalchemy import select, update

from bot import identity
from bot.delivery.parts import headed
from bot.delivery.writer import Address
from bot.games.session import Session
from bot.store import games, members, schema
from rules.core.model.state import Input
from rules.core.text.notices import GM, Refusal, Text, say

BROKEN_GAME_RESTS = timedelta(hours=6)


def tell_gm(session: Session, game_id: int, text: Text, *, but: str | None = None) -> None:
    """It works without the game's state, which may be what is broken."""
    table = schema.games
    account, name = session.db.execute(select(table.c.account, table.c.name).where(table.c.id == game_id)).one()
    message = headed(text, name, medium=identity.medium_of(account))
    for member in members.of_game(session.db, game_id):
        if member.seat == GM and member.user_id != but:
            session.outbox.send(Address(account, True, member.user_id), message, "notice")


def pause_after_fault(session: Session, game_id: int, user_id: str | None) -> None:
    """`user_id` typed the command that failed; None for a timer. An onlooker cannot stop a game."""
    seats = {member.user_id: member for member in members.of_game(session.db, game_id)}
    if user_id is not None and not (user_id in seats and (seats[user_id].plays or seats[user_id].seat == GM)):
        return
    try:
        session.apply(session.game(game_id), Input(verb="pause", actor=GM, at=session.now))
    except Refusal:
        # Not running, or paused already.
        return
    tell_gm(session, game_id, say("host.fault_paused"))


def shelve(session: Session, game_id: int) -> None:
    """For a game too broken even to pause: it is tried again a few times a day, in case the bot was mended."""
    row = games.claim(session.db, game_id)
    now = session.now.timestamp()
    if row.wake_at is not None and row.wake_at <= now:
        later = now + BROKEN_GAME_RESTS.total_seconds()
        session.db.execute(update(schema.games).where(schema.games.c.id == game_id).values(wake_at=later))
        tell_gm(session, game_id, say("host.fault_shelved"))
