"""What goes along when a person comes to be known by another id."""

from sqlalchemy import Connection, delete, insert, select, update

from bot import identity
from bot.store import members
from bot.store.schema import (
    approaches,
    codes,
    confirmations,
    nudge_targets,
    offers,
    online_hours,
    read_backs,
    tenures,
    web_links,
)

# One row a person, which holds in all their games.
_PERSONAL = (online_hours, nudge_targets)


def in_game(db: Connection, game_id: int, old: str, new: str) -> None:
    """All but the seat itself and its mail."""
    held = members.tenures_of(db, game_id)
    twice = tenures.c.seat.in_([one.seat for one in held if one.user_id == new])
    db.execute(delete(tenures).filter_by(game_id=game_id, user_id=old).where(twice))
    for column in (tenures.c.user_id, web_links.c.user_id, offers.c.offered_by):
        db.execute(update(column.table).where(column == old).filter_by(game_id=game_id).values({column: new}))
    for table in (confirmations, read_backs, codes):
        db.execute(delete(table).filter_by(game_id=game_id, user_id=old))


def offers_to(db: Connection, old: str, new: str) -> None:
    for table in (offers, approaches):
        both = select(table.c.game_id).filter_by(user_id=new).scalar_subquery().correlate(None)
        db.execute(delete(table).filter_by(user_id=old).where(table.c.game_id.in_(both)))
        db.execute(update(table).filter_by(user_id=old).values(user_id=new))


def personal_settings(db: Connection, old: str, new: str) -> None:
    """The old id keeps them for its other games, and whatever the new one has set already stays."""
    for table in _PERSONAL:
        rows = {row.user_id: row for row in db.execute(select(table).where(table.c.user_id.in_([old, new])))}
        if old in rows and new not in rows:
            db.execute(insert(table), rows[old]._asdict() | {"user_id": new})
    forget_if_stand_in(db, old)


def forget_if_stand_in(db: Connection, user_id: str) -> None:
    for table in _PERSONAL if identity.is_unclaimed(user_id) else ():
        db.execute(delete(table).filter_by(user_id=user_id))
