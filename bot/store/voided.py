"""Which mail a rewind has taken back. It tells a reader only what a correction or an announcement has."""

from collections.abc import Iterable, Sequence

from sqlalchemy import Connection, select, update

from bot.store.inbox import InboxEntry
from bot.store.schema import mail, reports
from bot.store.staging import rows_of_game


def reads_as(line: str, said: str) -> bool:
    """A message's first line follows the game's name."""
    return said in (line.strip(), line.partition("】")[2])


def strike(db: Connection, game_id: int, audience: str, withdrawn: Iterable[tuple[int, str]]) -> None:
    """Each line comes with its day. The same words may have been said on another, where they still hold."""
    for day, said in withdrawn:
        # A message that spans two days is filed under one of them.
        near = select(mail).filter_by(game_id=game_id, audience=audience).where(mail.c.day.between(day - 1, day + 1))
        for row in db.execute(near.order_by(mail.c.day != day, mail.c.serial.desc())).all():
            struck = row.struck.splitlines()
            if found := [line for line in row.text.split("\n") if reads_as(line, said) and line not in struck]:
                db.execute(update(mail).filter_by(id=row.id).values(struck="\n".join([*struck, found[0]])))
                break


def whole(db: Connection, entries: Sequence[InboxEntry]) -> set[int]:
    """The serials of reports whose day is to be played again, or has been reported anew. All are of one inbox."""
    sent = [one for one in entries if one.kind == "report"]
    if not sent:
        return set()
    game_id, audience, days = sent[0].game_id, sent[0].audience, {one.day for one in sent}
    own = select(reports).where(rows_of_game(reports, game_id), reports.c.audience == audience)
    retired = db.execute(own.where(~reports.c.live, reports.c.day.in_(days))).all()

    def is_void(entry: InboxEntry) -> bool:
        if not any(row.day == entry.day and row.text in entry.text for row in retired):
            return False
        live = [row.text for row in db.execute(own.where(reports.c.live, reports.c.day == entry.day))]
        if any(text in entry.text for text in live):
            return False
        later = select(mail.c.text).filter_by(game_id=game_id, audience=audience, day=entry.day)
        anew = db.scalars(later.where(mail.c.serial > entry.serial)).all()
        return not live or any(text in words for text in live for words in anew)

    return {one.serial for one in sent if is_void(one)}
