"""Taking what a rewind has made void out of mail that is still held, so that its reader never learns it."""

from collections.abc import Mapping, Sequence

from bot.games import stale
from bot.games.session import Session
from bot.history.corrections import correction
from bot.messages import render
from bot.store import inbox, members, outbox
from bot.store.games import Game
from rules.core.text.notices import GM, GROUP, Notice, say


def _without(text: str, void: list[str]) -> str:
    """Each line taken out is struck off `void`. A run of them leaves one note, for whoever read it on a page."""
    note, kept = render(say("official.recalled")), list[str]()
    for line in text.split("\n"):
        # A message's first line follows the game's name.
        if found := next((one for one in void if one in (line.strip(), line.partition("】")[2])), None):
            void.remove(found)
            kept += [note] * (kept[-1:] != [note])
        else:
            kept.append(line)
    return "\n".join(kept)


def _recall(session: Session, game: Game, seat: str, void: Sequence[str]) -> list[str]:
    """The lines that its holder may have read."""
    db, left = session.db, list(void)
    holders = [one.user_id for one in members.of_game(db, game.id) if one.seat == seat]
    held = [one for user_id in holders for one in outbox.owed_to(db, game.id, user_id) if one.held]
    for message in reversed(held):
        before = list(left)
        if (text := _without(message.text, left)) != message.text and message.id and message.mail_id:
            outbox.reword(db, message.id, text)
            inbox.reword(db, message.mail_id, _without(inbox.text_of(db, message.mail_id), before))
    # A question that the rewind has closed goes from the inbox as well.
    for message in held:
        if message.mail_id and (closed := stale.closed_in(session, game, message)):
            inbox.reword(db, message.mail_id, _without(inbox.text_of(db, message.mail_id), closed))
    return left


def recall(session: Session, game: Game, pushes: Sequence[Notice], void: Mapping[str, Sequence[str]]) -> list[Notice]:
    """The rewind's notices, whose corrections then quote only what was delivered."""
    left = {seat: _recall(session, game, seat, lines) for seat, lines in void.items() if seat not in (GM, GROUP)}
    sent = []
    for notice in pushes:
        if notice.text.key != "gm.correction" or left.get(notice.to) in (None, void[notice.to]):
            sent.append(notice)
        elif left[notice.to]:
            sent.append(correction(notice.to, notice.day, left[notice.to]))
    return sent
