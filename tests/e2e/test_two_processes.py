"""Two processes on one PostgreSQL database."""

from collections import Counter
from contextlib import ExitStack
from functools import partial
from itertools import cycle, islice

import pytest

from tests.support.databases import empty_database, needs_postgres
from tests.support.many_wars import EVE, MIDNIGHT, copy_wars, war_on_the_eve
from tests.support.napcat import NapCat
from tests.support.process import Bot, eventually
from tests.support.qq_table import recorded

pytestmark = needs_postgres
GAMES = 100
ACCOUNTS = (10000, 10001)
CLOSED = "SELECT game_id FROM checkpoints WHERE kind = 'close'"
CLOSED_OF_ACCOUNT = f"SELECT id FROM games WHERE account = :account AND id IN ({CLOSED})"


@pytest.fixture(scope="module")
def wars():
    return list(islice(cycle([war_on_the_eve(f"shared-{number}", 1) for number in range(3)]), GAMES))


@pytest.fixture
def pair(tmp_path, wars):
    with empty_database("postgresql", tmp_path) as url:
        players = copy_wars(url, wars, ACCOUNTS)
        with Bot(tmp_path / "a", url, EVE.timestamp()) as first, Bot(tmp_path / "b", url, EVE.timestamp()) as second:
            yield first, second, players


def strike_midnight_and_kill(victim, survivor):
    """The victim serves the first account. Dying before it saw midnight would be an outage, which moves deadlines."""
    for bot in (victim, survivor):
        bot.set_clock(MIDNIGHT.timestamp())
    closed = partial(survivor.sql, CLOSED_OF_ACCOUNT, account=f"qq:{ACCOUNTS[0]}")
    eventually(lambda: len(closed()) >= 5)
    victim.kill()
    assert len(closed()) < GAMES / len(ACCOUNTS), "killed part-way"


def assert_each_closed_once(bot):
    bot.settle()
    assert Counter(game for (game,) in bot.sql(CLOSED)) == dict.fromkeys(range(1, GAMES + 1), 1)
    assert not bot.sql("SELECT 1 FROM mail WHERE kind = 'report' GROUP BY game_id, audience, day HAVING count(*) > 1")


def test_each_process_serves_its_own_account_and_a_killed_one_resumes(pair):
    first, second, players = pair
    with NapCat(first, ACCOUNTS[0]) as one, NapCat(second, ACCOUNTS[1]) as other:
        # The first game is the second account's, but a player may write to either.
        assert recorded(one.ask(players[0][0], ".行动 码头 部署 跨进程"))
        assert "跨进程" in other.ask(players[0][0], ".行动")
        since = len(one.arrived)
        strike_midnight_and_kill(first, second)
        first.start()
        one.connect()
        assert_each_closed_once(first)
    for client, own in ((one, players[1::2]), (other, players[::2])):
        reached = {message.chat // 100 for message in client.arrived[since:]}
        assert reached == {table[0] // 100 for table in own}


def test_processes_that_race_for_the_same_games_close_each_once(pair):
    first, second, _ = pair
    with ExitStack() as stack:
        for bot in (first, second):
            for account in ACCOUNTS:
                stack.enter_context(NapCat(bot, account)).flush()
        strike_midnight_and_kill(first, second)
        assert_each_closed_once(second)
