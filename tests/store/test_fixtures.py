"""Databases that earlier versions wrote must open, and their games must be playable to the end."""

import lzma
from datetime import UTC, datetime
from pathlib import Path

import pytest
from sqlalchemy import func, select

from bot import identity
from bot.autoplay import Autoplay
from bot.sandbox import Sandbox
from bot.store import backup, history, schema
from rules.core.notices import GM

FIXTURES = sorted(Path(__file__).with_name("fixtures").glob("*.db.xz"))


def test_there_is_a_fixture():
    assert FIXTURES


@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda path: path.name)
def test_old_games_open_and_finish(fixture, database_url, tmp_path):
    (tmp_path / "old.db").write_bytes(lzma.decompress(fixture.read_bytes()))
    staged = backup.stage(tmp_path / "old.db", tmp_path)
    with staged.connect() as db:
        groups = [identity.bare(group) for group in db.scalars(select(schema.games.c.group_id))]
        left_at = db.scalar(select(func.max(schema.seen_events.c.at)))
    sandbox = Sandbox(datetime.fromtimestamp(left_at, UTC), "later", database_url)
    backup.replace_contents(sandbox.host.engine, staged)
    assert [line.chat for line in sandbox.deliver()] == ["待提交0"]

    tables = []
    for group in groups:
        game = sandbox.game_in(group)
        seated = sandbox.members_of(game)
        gm = next(member.user_id for member in seated if member.seat == GM)
        tables.append(Autoplay(sandbox, game.ruleset, group, gm, {member.user_id for member in seated}))
        with sandbox.host.engine.connect() as db:
            assert history.records_from(db, game.id) and history.lines_from(db, game.id)
    for table in tables:
        if table.game.state.stage == "lobby":
            table.start()
    while live := [table for table in tables if table.game.state.stage != "ended"]:
        assert all(table.game.state.day < 60 for table in live)
        if not sum(table.play_round() for table in live):
            live[0].wait()
    assert all(table.ruleset.result(table.game.state).by_the_rules for table in tables)
