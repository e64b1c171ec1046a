"""Telling a game's GM what went wrong around it: a lost message, a muted group, a fault."""

from datetime import timedelta

from sqlalchemy import select, update

from bot import identity
from bot.post import Address, headed
from bot.session import Session
from bot.store import games, members, outbox, schema
from bot.store.outbox import Parcel
from rules.core.notices import GM, Refusal, Text, say
from rules.core.state import Input

SAME_TROUBLE = timedelta(hours=12)
BROKEN_GAME_RESTS = timedelta(hours=6)


def tell_gm(session: Session, game_id: int, text: Text, *, but: str | None = None) -> None:
    """It works without the game's state, which may be what is broken."""
    table = schema.games
    account, name = session.db.execute(select(table.c.account, table.c.name).where(table.c.id == game_id)).one()
    for member in members.of_game(session.db, game_id):
        if member.seat == GM and member.user_id != but:
            session.post.send(Address(account, True, member.user_id), headed(text, name), "notice")


def reader_of(session: Session, game_id: int, parcel: Parcel) -> Text:
    if not parcel.private:
        return say("delivery.the_group")
    nicknames = {member.user_id: member.nickname for member in members.of_game(session.db, game_id)}
    return say("delivery.a_user", name=nicknames.get(parcel.recipient, ""), id=identity.bare(parcel.recipient))


def give_up(session: Session, parcel: Parcel) -> None:
    """Marks a parcel as failed. Its GM hears of each reader at most twice a day."""
    if not outbox.note_attempt(session.db, parcel, "failed") or parcel.game_id is None:
        return
    lately = session.now.timestamp() - SAME_TROUBLE.total_seconds()
    table = schema.outbox
    flagged = select(table.c.id).where(
        table.c.game_id == parcel.game_id,
        table.c.private == parcel.private,
        table.c.recipient == parcel.recipient,
        table.c.flagged_at > lately,
    )
    if session.db.execute(flagged).first() is None:
        session.db.execute(update(table).where(table.c.id == parcel.id).values(flagged_at=session.now.timestamp()))
        text = say("delivery.unreachable", reader=reader_of(session, parcel.game_id, parcel), private=parcel.private)
        tell_gm(session, parcel.game_id, text, but=parcel.recipient if parcel.private else None)


def note_mute(session: Session, account: str, group_id: str) -> None:
    table = schema.games
    game_id = session.db.scalar(select(table.c.id).where(table.c.live_group == group_id, table.c.account == account))
    if game_id is not None:
        tell_gm(session, game_id, say("delivery.muted"))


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
