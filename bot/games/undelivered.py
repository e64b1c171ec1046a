"""Telling a GM of messages that do not arrive."""

from datetime import timedelta

from sqlalchemy import select, update

from bot import identity
from bot.games.faults import tell_gm
from bot.games.session import Session
from bot.store import members, outbox, schema
from bot.store.outbox import Outgoing
from bot.store.sightings import not_lately
from rules.core.text.notices import Text, say

SAME_READER_FLAGGED_AFTER = timedelta(hours=12)
HELD_TOLD_AGAIN_AFTER = timedelta(days=7)


def reader_of(session: Session, game_id: int, message: Outgoing) -> Text:
    if not message.private:
        return say("delivery.the_group")
    nicknames = {member.user_id: member.nickname for member in members.of_game(session.db, game_id)}
    return say("delivery.a_user", name=nicknames.get(message.recipient, ""), id=identity.shown(message.recipient))


def note_pictures_left_out(session: Session, message: Outgoing) -> None:
    """Not to a letter's writer, who must not learn whether anyone was left to read it."""
    if message.game_id is not None:
        text = say("files.undelivered", reader=reader_of(session, message.game_id, message))
        tell_gm(session, message.game_id, text, but=message.recipient if message.private else None)


def note_words_left_out(session: Session, message: Outgoing) -> None:
    """Nor is this for a letter's writer. Its reader has been shown where the gap is."""
    if message.game_id is not None:
        text = say("official.words_refused", reader=reader_of(session, message.game_id, message))
        tell_gm(session, message.game_id, text, but=message.recipient if message.private else None)


def note_held(session: Session, message: Outgoing) -> None:
    """The GM can ask a reader, or the group's owner, to allow pushes. A reader matters once a question waits."""
    game_id, key = message.game_id, f"held:{message.game_id}:{message.recipient}"
    if game_id is None or (message.private and not message.prompts):
        return
    if not_lately(session.db, key, session.now, HELD_TOLD_AGAIN_AFTER):
        text = say("official.held_for", reader=reader_of(session, game_id, message), private=message.private)
        tell_gm(session, game_id, text, but=message.recipient if message.private else None)


def give_up(session: Session, message: Outgoing) -> None:
    """Marks a message as failed. Its GM hears of each reader at most twice a day."""
    if not outbox.note_attempt(session.db, message, "failed") or message.game_id is None:
        return
    lately = session.now.timestamp() - SAME_READER_FLAGGED_AFTER.total_seconds()
    table = schema.outbox
    flagged = select(table.c.id).where(
        table.c.game_id == message.game_id,
        table.c.private == message.private,
        table.c.recipient == message.recipient,
        table.c.flagged_at > lately,
    )
    if session.db.execute(flagged).first() is None:
        session.db.execute(update(table).where(table.c.id == message.id).values(flagged_at=session.now.timestamp()))
        text = say("delivery.unreachable", reader=reader_of(session, message.game_id, message), private=message.private)
        tell_gm(session, message.game_id, text, but=message.recipient if message.private else None)
