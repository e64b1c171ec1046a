"""Which mail a rewind has taken back. It tells a reader only what a correction or an announcement has."""

from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import Connection, select, update

from bot.store.inbox import InboxEntry
from bot.store.schema import mail, reports
from bot.store.staging import rows_of_game


def readings_of(line: str) -> tuple[str, str]:
    """What a line of mail may have been said as. A message's first line follows the game's name."""
    return line.strip(), line.partition("】")[2]


def strike(db: Connection, game_id: int, audience: str, said: Sequence[tuple[int, str]], *, undo: bool = False) -> None:
    """Each line comes with its day. The same words may have been said on another, where they still hold."""
    if not said:
        return
    # A message that spans two days is filed under one of them.
    days = mail.c.day.between(min(said)[0] - 1, max(said)[0] + 1)
    rows = db.execute(select(mail).filter_by(game_id=game_id, audience=audience).where(days)).all()
    struck = {row.id: row.struck.splitlines() for row in rows}
    places = defaultdict(list)
    for row in sorted(rows, key=lambda row: -row.serial):
        for line in row.text.split("\n"):
            for reading in set(readings_of(line)):
                places[reading].append((row, line))
    for day, words in said:
        near = [(row, line) for row, line in places[words] if abs(row.day - day) <= 1]
        for row, line in sorted(near, key=lambda place: place[0].day != day):
            if (line in struck[row.id]) == undo:
                (struck[row.id].remove if undo else struck[row.id].append)(line)
                break
    for row in rows:
        if (lines := "\n".join(struck[row.id])) != row.struck:
            db.execute(update(mail).filter_by(id=row.id).values(struck=lines))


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
