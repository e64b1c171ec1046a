"""The hours in which each person has said that they are online."""

from sqlalchemy import Connection, bindparam, delete, insert, select

from bot.store.schema import games, members, online_hours
from bot.store.statements import Prepared
from rules.core.presence import SPANS, SUMMARY, Presence
from rules.core.time.hours import Span, merged

_OF_SEAT = (
    select(online_hours.c.spans)
    .join(members, members.c.user_id == online_hours.c.user_id)
    .where(members.c.game_id == bindparam("game"), members.c.seat == bindparam("seat"))
)
_SEATS = Prepared(
    select(members.c.game_id, members.c.seat, games.c.presence, online_hours.c.spans)
    .join_from(members, games)
    .outerjoin(online_hours, members.c.user_id == online_hours.c.user_id)
    .where(members.c.user_id == bindparam("user"), games.c.stage != "ended")
    .order_by(games.c.id)
)


def seats_of(db: Connection, user_id: str) -> list[tuple[int, str, dict[str, Presence], list[Span]]]:
    """For each live game: its id, the person's seat, what it has noted of its seats, and the person's hours."""
    return [
        (game_id, seat, SUMMARY.validate_json(noted), SPANS.validate_json(spans) if spans else [])
        for game_id, seat, noted, spans in _SEATS.rows(db, user=user_id)
    ]


def of_user(db: Connection, user_id: str) -> list[Span]:
    return SPANS.validate_json(db.scalar(select(online_hours.c.spans).filter_by(user_id=user_id)) or "[]")


def of_seat(db: Connection, game_id: int, seat: str) -> list[Span]:
    """Several GMs are online whenever one of them is."""
    given = [SPANS.validate_json(spans) for spans in db.scalars(_OF_SEAT, {"game": game_id, "seat": seat})]
    return given[0] if len(given) == 1 else merged([span for spans in given for span in spans])


def save(db: Connection, user_id: str, spans: list[Span]) -> None:
    db.execute(delete(online_hours).filter_by(user_id=user_id))
    if spans:
        db.execute(insert(online_hours), {"user_id": user_id, "spans": SPANS.dump_json(spans).decode()})
