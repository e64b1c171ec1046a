"""Databases that earlier versions wrote must open whole, and their games must be playable to the end."""

import json
import lzma
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

import pytest
from sqlalchemy import MetaData, func, insert, select

from bot import identity
from bot.chronicle import plain, sealing
from bot.messages import render
from bot.sandbox.autoplay import Autoplay
from bot.sandbox.chat import Sandbox
from bot.server.home import explaining_database_errors
from bot.settings import SetupError
from bot.store import backup, schema
from bot.store.database import connect, migrate, open_database, revision_of
from rules.core.text.notices import GM, say
from tests.support.chat import Heard
from tests.support.random_history import rewound, withdrawn
from tests.support.said import said, says

FOLDER = Path(__file__).with_name("fixtures")
RELEASE = "6a19c76"


@cache
def as_the_release_read_it():
    return json.loads(lzma.decompress((FOLDER / f"{RELEASE}.json.xz").read_bytes()))


def unpacked(name, folder):
    (path := folder / "old.db").write_bytes(lzma.decompress((FOLDER / f"{name}.db.xz").read_bytes()))
    return path


def in_format_1(url, folder):
    """The release's rows in a database of the release's shape, of whichever kind."""
    source, target, tables = connect(f"sqlite:///{unpacked(RELEASE, folder)}"), connect(url), MetaData()
    migrate(target, "0001")
    with source.connect() as old, target.begin() as db:
        tables.reflect(db)
        for table in (one for one in tables.sorted_tables if one.name != "alembic_version"):
            if rows := old.execute(select(table)).mappings().all():
                db.execute(insert(table), list(map(dict, rows)))
                if db.dialect.name == "postgresql" and "id" in table.c and table.autoincrement_column is not None:
                    db.execute(select(func.setval(func.pg_get_serial_sequence(table.name, "id"), func.max(table.c.id))))
    source.dispose()
    return target, tables


class Migrated(Sandbox):
    """The release's games, each taken up at the moment at which it was left, while the others stand still."""

    def __init__(self, url):
        super().__init__(datetime.now(UTC), "later", open_database(url))
        with self.host.engine.begin() as db:
            self.wakes = dict(db.execute(select(schema.games.c.id, schema.games.c.wake_at)).all())

    def take_up(self, group):
        self.now = datetime.fromtimestamp(as_the_release_read_it()[group]["left_at"], UTC)
        game = self.game_in(group)
        with self.host.engine.begin() as db:
            db.execute(schema.games.update().values(wake_at=None))
            db.execute(schema.games.update().filter_by(id=game.id).values(wake_at=self.wakes[game.id]))
        return table_in(self, group)

    def gm(self, group, *commands):
        lines = []
        for command in commands:
            lines += self.say(f"{group}GM", f".gm {command}")
            while says(lines[-1].text, "paging.more"):
                lines += self.say(f"{group}GM", ".下一页")
        return Heard(lines)


def table_in(sandbox, group):
    game = sandbox.game_in(group)
    seated = sandbox.members_of(game)
    gm = next(member.user_id for member in seated if member.seat == GM)
    return Autoplay(sandbox, game.ruleset, group, gm, {member.user_id for member in seated})


def assert_verifies(sandbox, game):
    with sandbox.host.engine.connect() as db:
        written = sealing.load(db, game.id).text
    found = plain.check(written)
    assert found.fair and not found.wrong and found.digest == found.stated_digest
    return written


def test_the_releases_games_read_as_they_did_and_play_to_their_end(database_url, tmp_path):
    in_format_1(database_url, tmp_path)[0].dispose()
    sandbox = Migrated(database_url)
    assert len(as_the_release_read_it()) == 13
    for group, was in as_the_release_read_it().items():
        table = sandbox.take_up(group)
        journal = sandbox.gm(group, *(f"日志 {day}" for day in range(table.game.state.day + 1)))[table.gm]
        assert [line for _, entry in was["journal"] for line in entry.splitlines() if line not in journal] == []
        for day, report in was["reports"].items():
            assert report in sandbox.say(table.gm, f".日报 {day}")[0].text

        if table.game.state.stage == "lobby":
            table.start()
        elif table.game.state.paused_at:
            sandbox.gm(group, "继续")
        list(table.play(60))
        assert table.ruleset.result(table.game.state).by_the_rules, group
        assert was["chronicle"] in (None, assert_verifies(sandbox, table.game))
    sandbox.host.engine.dispose()


@pytest.fixture(scope="module")
def migrated_file(tmp_path_factory):
    folder = tmp_path_factory.mktemp("migrated")
    staged = backup.stage(unpacked(RELEASE, folder), folder)
    backup.take(staged, folder / "new.db")
    staged.dispose()
    return folder / "new.db"


@pytest.fixture
def sandbox(migrated_file, tmp_path):
    (tmp_path / "zishi.db").write_bytes(migrated_file.read_bytes())
    return Migrated(f"sqlite:///{tmp_path / 'zishi.db'}")


@pytest.mark.parametrize(
    ("group", "day"), [("圣杯提问", 0), ("圣杯战斗", 0), ("圣杯审核", 0), ("圣杯审核", 2), ("命运战斗", 0)]
)
def test_days_that_the_release_resolved_are_not_played_again(sandbox, group, day):
    table = sandbox.take_up(group)
    before = table.game.state
    first = said(sandbox.gm(group, f"日志 {day}")[table.gm], "gm.roll")[0]
    heard = sandbox.gm(group, f"改判 {first['number']} {first['value']} 确认")
    assert says(heard[table.gm], "gm.unfaithful") and heard.chats == {table.gm}, heard
    assert table.game.state == before


def test_a_war_that_the_release_rolled_back_goes_on_with_its_kept_orders_and_answers(sandbox):
    group = "圣杯回档"
    table = sandbox.take_up(group)
    heard = sandbox.gm(group, "继续", "发布", "截止", "发布", "截止")
    assert table.game.state.day == 3
    # It is later than it was, so the next deadline is another.
    told = "\n".join(heard[chat] for chat in heard.chats)
    private = "\n".join(heard[chat] for chat in heard.chats - {group})
    assert {line.rpartition("：")[0] for line in withdrawn(private).splitlines()} == {"第2天 截止"}
    # The words of the day's one piece of news are drawn anew.
    news, deadline = withdrawn(heard[group]).splitlines()
    assert deadline.rpartition("：")[0] == "第2天 截止"
    assert any(line.replace("某地", "市中心") in news for line in table.game.pack.news.provoke)
    assert not says(told, "gm.lapsed")
    assert [side.absences for side in table.game.state.sides.values()] == [0, 0, 0, 0]
    assert not table.game.catching_up


def test_a_day_that_can_no_longer_be_played_again_can_be_rolled_back_with_its_orders(sandbox):
    group = "圣杯审核"
    table = sandbox.take_up(group)
    orders = {seat: side.orders for seat, side in table.game.state.sides.items()}
    assert any(orders.values())
    assert table.game.state.period == "review"
    sandbox.gm(group, "回档 2 确认")
    state = table.game.state
    assert (state.day, state.period) == (2, "resolving") and state.paused_at
    assert {seat: side.orders for seat, side in state.sides.items()} == orders
    sandbox.gm(group, "继续")
    list(table.play(60))
    assert table.ruleset.result(table.game.state).by_the_rules
    assert_verifies(sandbox, table.game)


@pytest.mark.parametrize("group", ["圣杯回档", "命运回档"])
def test_a_rollback_made_with_the_release_can_be_undone(sandbox, group):
    table = sandbox.take_up(group)
    assert rewound(sandbox.gm(group, "撤销")[table.gm], "gm.undone")
    assert (table.game.state.day, table.game.state.paused_at) == (3 if group == "圣杯回档" else 2, None)


@pytest.mark.parametrize("again", [False, True])
def test_a_preset_newer_than_one_that_the_release_kept_stands(sandbox, again):
    group = "圣杯重算"
    table = sandbox.take_up(group)
    if again:
        sandbox.gm(group, "回档 1 确认", "继续", "截止", "发布")
    sandbox.gm(group, "截止", "截止", "发布", "截止")
    assert table.game.state.day == 3
    assert [side.absences for side in table.game.state.sides.values()] == [0, 0, 0, 0]
    assert says(sandbox.say(f"{group}0", ".预设")[0].text, "grail.order", spot="城郊·教堂", action="侦察")


def test_a_seal_that_the_releases_rollback_dropped_is_revealed(sandbox):
    sandbox.take_up("命运回档")
    assert len(said(sandbox.gm("命运回档", "结束")["命运回档"], "vof.script.revealed")) == 2


def test_a_receipt_stored_before_its_template_gained_a_fact_does_not_keep_a_game_from_ending(tmp_path):
    url = f"sqlite:///{unpacked(RELEASE, tmp_path)}"
    with connect(url).begin() as db:
        without = "replace(replace(document, ',\"melee\":true', ''), ',\"melee\":false', '')"
        assert db.exec_driver_sql(f"UPDATE inputs SET document = {without} WHERE document <> {without}").rowcount
    sandbox = Migrated(url)
    table = sandbox.take_up("命运战斗")
    assert says(sandbox.gm("命运战斗", "结束")["命运战斗"], "gm.digest")
    # The receipt is in the release's words.
    command = render(say("gm.typed", name="战术", text="强攻", behalf=""))
    assert f"{command}\n  战术：强攻" in assert_verifies(sandbox, table.game)


def test_a_migration_that_fails_leaves_the_old_database_as_it_was(database_url, tmp_path):
    engine, tables = in_format_1(database_url, tmp_path)

    def contents():
        with engine.connect() as db:
            (now := MetaData()).reflect(db)
            return {name: sorted(map(repr, db.execute(select(table)))) for name, table in now.tables.items()}

    with engine.begin() as db:
        db.execute(tables.tables["games"].update().filter_by(name="圣杯战斗").values(state='{"cut'))
    before = contents()
    with pytest.raises(SetupError, match="圣杯战斗"), explaining_database_errors():
        open_database(database_url)
    assert (revision_of(engine), contents()) == ("0001", before)
    engine.dispose()


def test_a_backup_from_before_the_release_restores_and_its_games_finish(database_url, tmp_path):
    staged = backup.stage(unpacked("0.1.0", tmp_path), tmp_path)
    with staged.connect() as db:
        groups = [identity.bare(group) for group in db.scalars(select(schema.games.c.group_id))]
        left_at = db.scalar(select(func.max(schema.seen_events.c.at)))
    sandbox = Sandbox(datetime.fromtimestamp(left_at, UTC), "later", open_database(database_url))
    backup.replace_contents(sandbox.host.engine, staged)
    assert [line.chat for line in sandbox.deliver()] == ["待提交0"]

    tables = [table_in(sandbox, group) for group in groups]
    for table in tables:
        if table.game.state.stage == "lobby":
            table.start()
    live = tables
    while live := [table for table in live if table.game.stage != "ended"]:
        assert all(table.game.state.day < 60 for table in live)
        if not sum(table.play_round() for table in live):
            live[0].wait()
    assert all(table.ruleset.result(table.game.state).by_the_rules for table in tables)


def test_the_releases_fate_games_keep_their_house_rules(sandbox):
    with connect(f"sqlite:///{unpacked(RELEASE, Path(sandbox.host.engine.url.database).parent)}").connect() as db:
        was = {name: json.loads(state) for name, state in db.exec_driver_sql("SELECT name, state FROM games")}
    for group in (name for name, state in was.items() if "script" in state):
        house, old = sandbox.game_in(group).state.house, was[group]["house"]
        assert (house.melee_rounds, house.melee_directed) == (old["melee_rounds"], old["melee_directed"])
        assert house.wrong_guess_penalty == old["wrong_guess_penalty"]


def test_a_move_that_the_release_asked_for_is_taken_by_its_number(sandbox):
    table = sandbox.take_up("命运提问")
    (prompt,) = table.game.state.prompts
    user = next(one.user_id for one in sandbox.members_of(table.game) if one.seat == prompt.seat)
    sandbox.say(user, f".选 {prompt.choices[0].number}")
    state = table.game.state
    assert [list(one) for one in state.battle.plans[prompt.seat].actions] == [json.loads(prompt.choices[0].value)]
    assert [one.seat for one in state.prompts] == state.battle.waiting[1:]


def test_a_verdict_that_the_release_asked_for_is_taken_by_its_number(sandbox):
    table = sandbox.take_up("命运审核")
    sandbox.say(table.gm, f".选 {table.game.state.prompts[0].choices[0].number}")
    assert (len(table.game.state.clues), table.game.state.posed.paid) == (1, {})


@pytest.mark.parametrize("back", [0, 1])
def test_a_fate_game_of_the_release_can_be_rolled_back_and_keeps_its_verdicts(sandbox, monkeypatch, back):
    monkeypatch.setattr("rules.vof.riddles.replies.grade", lambda typed, riddle: "wrong")
    table = sandbox.take_up("命运战斗")
    before = table.game.state
    sandbox.gm("命运战斗", f"回档 {before.day - back} 确认", "继续")
    assert [clue.riddle for clue in table.game.state.clues] == [clue.riddle for clue in before.clues] != []
    monkeypatch.undo()
    list(table.play(60))
    assert table.ruleset.result(table.game.state).by_the_rules
    assert_verifies(sandbox, table.game)
