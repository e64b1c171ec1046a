"""What `zishi export` and `zishi verify` say to a host who slips."""

import hashlib
import sqlite3
from contextlib import closing

import pytest

from tests.support.fate import Table
from tests.support.said import says
from tests.support.terminal import zishi

SEED_HASH = hashlib.sha256(b"test-1").hexdigest()


@pytest.fixture(autouse=True)
def home(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ZISHI_HOME", "save")
    monkeypatch.delenv("ZISHI_DATABASE_URL", raising=False)
    return tmp_path / "save"


@pytest.fixture
def ended(home):
    home.mkdir()
    table = Table(database_url=f"sqlite:///{home / 'zishi.db'}").start()
    table.gm("结束")
    table.host.engine.dispose()


def test_an_export_from_the_wrong_folder_leaves_nothing_there(home):
    result = zishi("export 1")
    assert result.exit_code == 1 and says(result.output, "start.never_run")
    assert not home.exists()


def test_the_page_is_not_offered_for_checking(ended):
    assert says(zishi("export 1 -o a.html").output, "chronicle.written", page=True)
    result = zishi("verify a.html")
    assert result.exit_code == 1 and says(result.output, "chronicle.is_page")


def test_a_hash_may_come_with_its_label_and_a_cut_one_accuses_nobody(ended):
    assert says(zishi("export 1 -o", "a b.txt").output, "chronicle.written", path='"a b.txt"', page=False)
    assert zishi(f"verify --hash 种子哈希：{SEED_HASH}", "a b.txt").exit_code == 0
    cut = zishi(f"verify --hash {SEED_HASH[:-1]}", "a b.txt")
    assert cut.exit_code == 1 and says(cut.output, "chronicle.bad_posted", option="--hash")
    assert not says(cut.output, "chronicle.verdict")


def test_a_newer_chronicle_is_refused_by_name(ended, home):
    with closing(sqlite3.connect(home / "zishi.db")) as db, db:
        db.execute("""UPDATE chronicles SET document = '{"days": 3, "format": 2}'""")
    result = zishi("export 1")
    assert result.exit_code == 1 and says(result.output, "chronicle.newer", found=2, newest=1)
