"""QQ's official bots may know one person by one id in private and by another in a group.

The private id is the person's, since only it can be written to. An id that has written in private is its own alias.
"""

from sqlalchemy import Connection, bindparam, delete, select, text

from bot.store.schema import aliases, members
from bot.store.statements import Prepared

_OWNER = Prepared(select(aliases.c.user_id).where(aliases.c.alias == bindparam("id")))
_SAVE = Prepared(
    text(
        "INSERT INTO aliases (alias, user_id) VALUES (:alias, :user_id) "
        "ON CONFLICT (alias) DO UPDATE SET user_id = excluded.user_id WHERE aliases.user_id <> excluded.user_id"
    )
)


def owner_of(db: Connection, alias: str) -> str | None:
    return next((user_id for (user_id,) in _OWNER.rows(db, id=alias)), None)


def save(db: Connection, alias: str, user_id: str) -> None:
    _SAVE.run(db, alias=alias, user_id=user_id)


def drop(db: Connection, **matching: str) -> int:
    return db.execute(delete(aliases).filter_by(**matching).where(aliases.c.alias != aliases.c.user_id)).rowcount


def senders_to(db: Connection, game_id: int) -> list[str]:
    """Every id under which a message can come from one of a game's members."""
    seated = select(members.c.user_id).filter_by(game_id=game_id)
    return list(db.scalars(seated.union(select(aliases.c.alias).where(aliases.c.user_id.in_(seated)))))


def any_differ(db: Connection) -> bool:
    return db.scalar(select(aliases.c.alias).where(aliases.c.alias != aliases.c.user_id).limit(1)) is not None
