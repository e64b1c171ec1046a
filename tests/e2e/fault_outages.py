"""The fault run's outages: QQ dies before a timer and comes back after it."""

from contextlib import contextmanager
from dataclasses import dataclass

from tests.support.process import eventually

# How long before the timer the account dies, and how long after it the account returns, in seconds.
LEADS, OVERRUNS = (5, 90, 900, 7200, 7200), (60, 900, 6 * 3600)


@dataclass
class Outage:
    # The inputs recorded while it lasted have ids in this range.
    inputs: range
    # The games and days whose deadline it covered, and those that were open after it.
    owed: set
    open_after: set


def _last_input(run):
    return run.bot.sql("SELECT max(id) FROM inputs")[0][0]


def taking_orders(run):
    games = [table.game for table in run.live]
    return [game for game in games if game.ruleset.id == "grail" and game.state.period == "orders"]


@contextmanager
def outage(run, moment, revive, meanwhile=lambda: None):
    """The body kills the account."""
    bot, qq = run.bot, run.qq
    bot.pass_time(max(run.now, moment - run.dice.choice(LEADS)))
    qq.flush()
    bot.settle()
    since, first, until = run.now, _last_input(run) + 1, max(moment, run.now) + run.dice.choice(OVERRUNS)
    owed = {
        (game.id, game.state.day)
        for game in taking_orders(run)
        if since + 2 < game.state.times.deadline.timestamp() < until
    }
    yield
    for step in (max(moment, run.now) + 1, until):
        bot.set_clock(step)
        meanwhile()
    bot.sweep()
    inputs = range(first, _last_input(run) + 1)
    revive()
    # Nobody writes: the bot must notice by itself.
    bot.set_clock(run.now + 30)
    eventually(lambda: bot.states() == ["connected"], "the account's return")
    qq.flush()
    bot.settle()
    run.outages.append(Outage(inputs, owed, {(game.id, game.state.day) for game in taking_orders(run)}))
