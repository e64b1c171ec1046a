"""Gathering a game's chronicle when it ends. It is stored as written, so its digest holds in later releases."""

import json
from dataclasses import dataclass

from sqlalchemy import Connection, insert, select

from bot.chronicle import plain
from bot.chronicle.model import Chapter, Chronicle, Day, Event, Order, Report, Role
from bot.history.journal import as_typed
from bot.messages import render
from bot.store import history, members
from bot.store.games import Game
from bot.store.history import Stored
from bot.store.schema import chronicles
from rules.core import characters
from rules.core.long_work import yielding
from rules.core.text.notices import GM, GROUP, Text, say
from rules.core.text.pictures import shown


@dataclass(frozen=True)
class Sealed:
    chronicle: Chronicle
    # What `zishi export` writes, with its digest as the last line.
    text: str


@dataclass(frozen=True)
class Written:
    """Plain text only: to free a chronicle's objects would hold up the thread that stores it."""

    document: str
    text: str
    digest: str


def write(db: Connection, game: Game) -> Written:
    chronicle = gather(db, game)
    return Written(chronicle.model_dump_json(), *plain.write(chronicle))


def store(db: Connection, game_id: int, written: Written) -> None:
    db.execute(insert(chronicles), {"game_id": game_id, "document": written.document, "text": written.text})


def load(db: Connection, game_id: int) -> Sealed | None:
    """None until the game has ended."""
    row = db.execute(select(chronicles).where(chronicles.c.game_id == game_id)).first()
    return parse(row.document, row.text) if row else None


def parse(document: str, text: str) -> Sealed:
    """A day at a time, since no other thread runs while pydantic does."""
    stored = json.loads(document)
    chronicle = Chronicle.model_validate(stored | {"days": []})
    chronicle.days = [Day.model_validate(day) for day in yielding(stored["days"])]
    return Sealed(chronicle, text)


def gather(db: Connection, game: Game) -> Chronicle:
    names = characters.seat_names(game.ruleset, game.state)
    days: dict[int, Day] = {}
    chapters: dict[str, Chapter] = {}

    def words(text: Text) -> str:
        return shown(render(text, game.name, medium=game.medium))

    def day(number: int) -> Day:
        return days.setdefault(number, Day(number=number))

    def order(stored: Stored) -> Order | None:
        given, typed = stored.record.input, as_typed(game, stored.record)
        by = "GM" if given.proxy or given.actor == GM else names.get(given.actor)
        if typed is None or by is None:
            return None
        text = words(say("core.lines", lines=[typed, *stored.record.receipts]))
        return Order(at=game.state.house.clock.stamp(stored.origin.at), by=by, text=text)

    records = history.records_from(db, game.id)
    standing: set[int] = set()
    for stored in yielding(records):
        if stored.origin.id not in standing and not stored.undone and (typed := order(stored)):
            day(stored.record.position[0]).orders.append(typed.model_copy(update={"withdrawn": stored.record.lapsed}))
        if not (stored.record.lapsed or stored.undone):
            standing.add(stored.origin.id)
        for notice in stored.record.notices:
            if notice.kind == "report" and (notice.to == GROUP or notice.to in names):
                day(notice.day).reports.append(Report(reader=names.get(notice.to), text=words(notice.text)))
    for number, entry, _ in yielding(history.lines_from(db, game.id)):
        if title := game.ruleset.chapter_of(entry.day, entry.text):
            chapters.setdefault(title, Chapter(title=title)).lines.append(words(entry.text))
        else:
            day(entry.day).events.append(Event(text=words(entry.text), number=number, roll=entry.roll))

    overrides = [
        typed.model_copy(update={"withdrawn": one.undone or one.id not in standing})
        for one in history.overrides(db, game.id)
        if (typed := order(one))
    ]
    tenures = members.tenures_of(db, game.id)
    return Chronicle(
        name=game.name,
        rules=game.ruleset.title,
        seed=game.state.seed,
        gms=[one.nickname for one in tenures if one.seat == GM],
        cast=[
            Role(character=name, players=[one.nickname for one in tenures if one.seat == seat])
            for seat, name in names.items()
        ],
        story=list(chapters.values()),
        days=[days[number] for number in sorted(days)],
        overrides=overrides,
    )
