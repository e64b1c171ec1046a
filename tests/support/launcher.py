"""Runs `zishi` on a clock that a test can set. Each line on stdin is Python, run on the bot's event loop."""

import os
import sys
import threading
import time
import traceback
from itertools import count
from random import Random

import nonebot
import time_machine

from bot.cli import main
from bot.server import link, results  # noqa: F401  (injected lines use `link`)
from bot.server.states import WarmSession
from plugins.web import links
from tests.support import offline, unsteady

traveller = time_machine.travel(float(sys.argv.pop())).start()
# Tests wait for the outbox to empty, hundreds of times a game.
results.SETTLE_AFTER = 0.01


def scheduler():
    return sys.modules["nonebot_plugin_apscheduler"].scheduler


def set_clock(timestamp):
    forward = timestamp > time.time()
    traveller.move_to(timestamp)
    # It would wake within a second anyway. Nothing is rescheduled, and a clock set back is the bot's to notice.
    if forward:
        scheduler().wakeup()


def runtime():
    return next(iter(nonebot.get_adapters().values()))._runtime


def is_checking():
    """A round may start a check-up, whose end starts the next round."""
    chats = [one for one in runtime().links.values() if one.chat]
    return any(one._rounds_open or (one.watch.checkup._task and not one.watch.checkup._task.done()) for one in chats)


def is_sending():
    """Held mail may go as soon as its reader writes, whatever its row still says."""
    queues = [one.queue for one in runtime().links.values()]
    return any(chat.in_flight or queue._sendable(key) for queue in queues for key, chat in queue._chats.items())


def seed_games(seed, opened=0):
    serials = count(opened + 1)
    runtime().host.new_seed = lambda: f"{seed}-{next(serials)}"


def seed_visitors(seed):
    """A browser player's id is random, and part of the key of their dice."""
    ids = Random(seed)
    links.new_id = lambda: f"web-{ids.randbytes(6).hex()}"


def distrust_kept_states():
    """A reused state that differs from its document becomes a fault, which the log then shows."""
    reuse = WarmSession.read_state

    def checked(session, ruleset, game_id, document):
        state = reuse(session, ruleset, game_id, document)
        assert state == ruleset.state_type.model_validate_json(document)
        return state

    WarmSession.read_state = checked


def run(line):
    try:
        exec(line, globals())
        print("done", flush=True)
    except Exception:
        print("failed", ascii(traceback.format_exc()), flush=True)


def obey():
    # Not sys.stdin, whose lock this thread would still hold when the interpreter exits.
    with os.fdopen(os.dup(0), encoding="utf-8") as orders:
        for line in orders:
            scheduler()._eventloop.call_soon_threadsafe(run, line)
    os._exit(1)


def launch():
    offline.stay_on_this_machine()
    if unsteady.UNSTEADY in os.environ:
        unsteady.unsettle_bot()
    threading.Thread(target=obey, daemon=True).start()
    main()
