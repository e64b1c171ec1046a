"""History that is written ahead, a piece to a transaction, and counts only once its rewind is committed.

A game's rows from `staged_from` on are hidden from every reader, so a crash or a newer input leaves nothing half done.
"""

from sqlalchemy import BindParameter, Column, ColumnElement, Connection, Table, and_, delete, func, select, true, update

from bot.store.games import Game
from bot.store.schema import checkpoints, games, inputs, journal, remarks, reports

# The tables whose rows each belong to an input.
PARTS = (journal, reports, remarks, checkpoints)


def input_of(table: Table) -> Column[int]:
    return table.c.id if table is inputs else table.c.input_id


def rows_of_game(table: Table, game_id: int | BindParameter[int]) -> ColumnElement[bool]:
    """Every reading of a game's history goes through this."""
    hidden_from = select(games.c.staged_from).where(games.c.id == game_id).scalar_subquery()
    return and_(table.c.game_id == game_id, func.coalesce(input_of(table) < hidden_from, true()))


def owner(game: Game) -> object:
    return game.row["staged_by"]


def count(db: Connection, game: Game) -> int:
    """Of inputs."""
    if owner(game) is None:
        return 0
    return db.scalar(select(func.count()).where(*_staged(inputs, game))) or 0


def begin(db: Connection, game: Game, first_input: int, token: str) -> None:
    _mark(db, game, first_input, token)


def reveal(db: Connection, game: Game) -> None:
    _mark(db, game, None, None)


def discard(db: Connection, game: Game) -> None:
    for table in (*PARTS, inputs):
        db.execute(delete(table).where(*_staged(table, game)))
    _mark(db, game, None, None)


def _staged(table: Table, game: Game) -> list[ColumnElement[bool]]:
    return [table.c.game_id == game.id, input_of(table) >= game.row["staged_from"]]


def _mark(db: Connection, game: Game, first_input: int | None, token: str | None) -> None:
    marks = {"staged_from": first_input, "staged_by": token}
    db.execute(update(games).where(games.c.id == game.id).values(marks))
    game.row = game.row | marks
