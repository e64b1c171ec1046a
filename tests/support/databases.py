"""An empty database for each test, on SQLite and, where a server is given, on PostgreSQL."""

import os
import uuid
from contextlib import contextmanager

import pytest
from sqlalchemy import create_engine, make_url, select

from bot.store import schema

SERVER = os.environ.get("ZISHI_TEST_POSTGRES")
needs_postgres = pytest.mark.skipif(not SERVER, reason="no PostgreSQL: set ZISHI_TEST_POSTGRES to a server's URL")
KINDS = ["sqlite", pytest.param("postgresql", marks=needs_postgres)]


def administer(*statements):
    engine = create_engine(make_url(SERVER).set(drivername="postgresql+psycopg"), isolation_level="AUTOCOMMIT")
    with engine.connect() as server:
        for statement in statements:
            server.exec_driver_sql(statement)
    engine.dispose()


@contextmanager
def empty_database(kind, folder):
    if kind == "sqlite":
        yield f"sqlite:///{folder / 'zishi.db'}"
        return
    name = f"zishi_test_{uuid.uuid4().hex}"
    administer(f"CREATE DATABASE {name} ENCODING 'UTF8' TEMPLATE template0")
    try:
        yield make_url(SERVER).set(drivername="postgresql+psycopg", database=name).render_as_string(False)
    finally:
        administer(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(params=KINDS)
def database_url(request, tmp_path):
    with empty_database(request.param, tmp_path) as url:
        yield url


def contents(engine):
    with engine.connect() as db:
        return {table.name: sorted(map(repr, db.execute(select(table)))) for table in schema.metadata.sorted_tables}
