"""Prepared statements go round SQLAlchemy, and must still behave as its own do."""

import pytest
from sqlalchemy import bindparam, insert, select, text
from sqlalchemy.exc import IntegrityError

from bot.store.database import is_unavailable, open_database
from bot.store.schema import inputs, users
from bot.store.statements import Prepared

ADD = Prepared(insert(users), "id", "held")
FIND = Prepared(select(users.c.held).where(users.c.id == bindparam("user"), users.c.held != "无"))


def test_it_is_committed_or_rolled_back_with_its_connection(database_url):
    engine = open_database(database_url)
    with engine.connect() as db:
        ADD.run(db, id="甲", held="100%'; --")
        ADD.run(db, id="乙", held="无")
        db.commit()
        ADD.run(db, id="丙", held="丙")
    with engine.connect() as db:
        assert [FIND.rows(db, user=user) for user in "甲乙丙"] == [[("100%'; --",)], [], []]


def test_its_errors_are_sqlalchemys_and_hold_no_value(database_url):
    with open_database(database_url).connect() as db:
        ADD.run(db, id="甲", held="密令")
        with pytest.raises(IntegrityError) as failure:
            ADD.run(db, id="甲", held="密令")
    assert "密令" not in str(failure.value) and not is_unavailable(failure.value)


def test_a_full_disk_is_the_storages_fault(tmp_path):
    with open_database(f"sqlite:///{tmp_path / 'small.db'}").connect() as db:
        db.execute(text("PRAGMA max_page_count = 1"))
        with pytest.raises(Exception, match="full") as failure:
            ADD.run(db, id="甲", held="长" * 1_000_000)
    assert is_unavailable(failure.value)


def test_a_column_with_a_default_cannot_be_left_out(database_url):
    with open_database(database_url).connect() as db, pytest.raises(AssertionError):
        Prepared(insert(inputs), "game_id", "override", "document").run(db)
