"""The few statements that every order runs, compiled once and given straight to the driver.

SQLAlchemy's work around a statement takes several times as long as SQLite's. Values are not converted on this path,
so SQLite gives a boolean as 0 or 1, and no column's default is filled in.
"""

from typing import Any

from sqlalchemy import ClauseElement, Connection, Dialect
from sqlalchemy.exc import DBAPIError


class Prepared:
    def __init__(self, statement: ClauseElement, *columns: str) -> None:
        """`columns` are those that an insert or an update sets, each from the parameter of its name."""
        self._statement, self._columns = statement, list(columns) or None
        # By the database's name: its SQL, and the values that are written into the statement.
        self._compiled: dict[str, tuple[str, dict[str, Any]]] = {}

    def _compile(self, dialect: Dialect) -> tuple[str, dict[str, Any]]:
        by_name = type(dialect)(paramstyle="named") if dialect.positional else dialect  # type: ignore[call-arg]
        compiled: Any = self._statement.compile(dialect=by_name, column_keys=self._columns)
        assert not (compiled.insert_prefetch or compiled.update_prefetch), "a column with a default is left out"
        constants = {name: bound.value for bound, name in compiled.bind_names.items() if not bound.required}
        self._compiled[dialect.name] = compiled.string, constants
        return compiled.string, constants

    def run(self, db: Connection, **parameters: object) -> Any:
        """The driver's cursor."""
        dialect = db.dialect
        sql, constants = self._compiled.get(dialect.name) or self._compile(dialect)
        if not db.in_transaction():
            db.begin()
        driver: Any = db.connection.dbapi_connection
        try:
            return driver.execute(sql, constants | parameters if constants else parameters)
        except dialect.loaded_dbapi.Error as error:
            raise DBAPIError.instance(sql, None, error, dialect.loaded_dbapi.Error, dialect=dialect) from error

    def rows(self, db: Connection, **parameters: object) -> list[Any]:
        found: list[Any] = self.run(db, **parameters).fetchall()
        return found
