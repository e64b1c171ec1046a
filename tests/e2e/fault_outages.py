"""The fault run's outages: QQ dies before a timer and comes back after it, while the socket stays up."""

from contextlib import contextmanager
from dataclasses import dataclass

from bot import identity
from tests.support.napcat import OK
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


def _taking_orders(run):
    games = [table.game for table in run.live]
    return [game for game in games if game.ruleset.id == "grail" and game.state.period == "orders"]


@contextmanager
def _outage(run, moment):
    """The body kills the account."""
    bot, qq = run.bot, run.qq
    bot.pass_time(max(run.now, moment - run.dice.choice(LEADS)))
    qq.flush()
    bot.settle()
    since, first, until = run.now, _last_input(run) + 1, max(moment, run.now) + run.dice.choice(OVERRUNS)
    owed = {
        (game.id, game.state.day)
        for game in _taking_orders(run)
        if since + 2 < game.state.times.deadline.timestamp() < until
    }
    actions = dict(qq.actions)
    yield
    for step in (max(moment, run.now) + 1, until):
        bot.set_clock(step)
        qq.heartbeat()
    bot.sweep()
    inputs = range(first, _last_input(run) + 1)
    qq.actions = actions
    qq.revive()
    # Nobody writes: the bot must notice by itself.
    bot.set_clock(run.now + 30)
    eventually(lambda: bot.states() == ["connected"], "the account's return")
    qq.flush()
    bot.settle()
    run.outages.append(Outage(inputs, owed, {(game.id, game.state.day) for game in _taking_orders(run)}))


def _send_late_message(run):
    """An order if one can be given."""
    for game in _taking_orders(run):
        seated = [one for one in run.bot.members_of(game) if one.plays and game.state.in_play(one.seat)]
        if seated and game.state.times.deadline.timestamp() > run.now + 3:
            return run.say_late(int(identity.bare(run.dice.choice(seated).user_id)), ".行动 码头 侦察")
    return run.say_late(999, ".r 1d1")


def kick(run, moment):
    with _outage(run, moment):
        run.qq.kick_offline()
        _send_late_message(run)
        eventually(lambda: run.bot.states() == ["logged out"])


def hang(run, moment):
    """Either nothing is sent before the timer; or something is, and even look-ups go on working."""
    qq = run.qq
    with _outage(run, moment):
        qq.hang()
        if run.dice.random() < 0.5:
            qq.actions["get_stranger_info"] = lambda params: OK
            sent = len(qq.called("send_private_msg"))
            run.say_late(999, ".r 1d1")
            eventually(lambda: len(qq.called("send_private_msg")) > sent)


def restart_logged_out(run, moment):
    """The kick comes while the bot is down, so it is never told."""
    with _outage(run, moment):
        run.qq.state = "kicked"
        run.restart()
