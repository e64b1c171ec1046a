"""Taking what a rewind has made void out of mail that is still held, so that its reader never learns it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.delivery.turns import chat_of
from bot.games import stale
from bot.games.session import Session
from bot.history.corrections import correction
from bot.messages import render
from bot.store import inbox, members, outbox, voided
from bot.store.games import Game
from bot.store.outbox import Outgoing
from rules.core.text.notices import GM, GROUP, Notice, say


def _without(text: str, void: list[str]) -> str:
    """Each line taken out is struck off `void`. A run of them leaves one note, for whoever read it on a page."""
    note, kept = render(say("official.recalled")), list[str]()
    for line in text.split("\n"):
        if found := next((one for one in void if one in voided.readings_of(line)), None):
            void.remove(found)
            kept += [note] * (kept[-1:] != [note])
        else:
            kept.append(line)
    return "\n".join(kept)


def _unread(session: Session, game: Game, seat: str) -> list[list[Outgoing]]:
    """Each held message with its copies. A report is out once a spectator has had more of it than the group."""
    db, group = session.db, (False, game.group_id)
    holders = {(True, one.user_id) for one in members.of_game(db, game.id) if one.seat == seat}
    held = [one for _, one in outbox.undelivered(db, game.id) if one.held]
    private = [one for one in held if chat_of(one) in holders]
    if seat != GROUP:
        return [[one] for one in private]
    parts = Counter((one.mail_id, chat_of(one)) for one in held)

    def is_out(mail_id: int) -> bool:
        ahead = any(parts[mail_id, spectator] < parts[mail_id, group] for spectator in holders)
        return ahead and inbox.kind_of(db, mail_id) == "report"

    return [
        [message, *(one for one in private if one.mail_id == message.mail_id)]
        for message in held
        if chat_of(message) == group and message.mail_id and not is_out(message.mail_id)
    ]


def _recall(session: Session, game: Game, seat: str, void: Sequence[str]) -> list[str]:
    """The lines that its readers may have read."""
    db, left, unread = session.db, list(void), _unread(session, game, seat)
    for message, *copies in reversed(unread):
        before = list(left)
        if (text := _without(message.text, left)) != message.text and message.id and message.mail_id:
            taken = list((Counter(before) - Counter(left)).elements())
            outbox.reword(db, message.id, text)
            inbox.reword(db, message.mail_id, _without(inbox.text_of(db, message.mail_id), list(taken)))
            for copy in copies:
                if copy.id and (stored := outbox.pending_text(db, copy.id)):
                    outbox.reword(db, copy.id, _without(stored, list(taken)))
    # A question that the rewind has closed goes from the inbox as well.
    for message, *_ in unread:
        if message.mail_id and (closed := stale.closed_in(session, game, message)):
            inbox.reword(db, message.mail_id, _without(inbox.text_of(db, message.mail_id), closed))
    return left


class Recalled(NamedTuple):
    # The rewind's notices, whose corrections now quote only what was delivered.
    pushes: list[Notice]
    # The readers who turn out to have seen nothing of it.
    spared: set[str]


def recall(session: Session, game: Game, pushes: Sequence[Notice], void: Mapping[str, Sequence[str]]) -> Recalled:
    left = {seat: _recall(session, game, seat, lines) for seat, lines in void.items() if seat != GM}
    sent = []
    for notice in pushes:
        if notice.text.key != "gm.correction" or left.get(notice.to) in (None, void[notice.to]):
            sent.append(notice)
        elif left[notice.to]:
            sent.append(correction(notice.to, notice.day, left[notice.to], notice.strikes))
    corrected = {one.to for one in sent if one.text.key in ("gm.correction", "gm.question_withdrawn")}
    return Recalled(sent, {seat for seat in left if void[seat]} - corrected)
