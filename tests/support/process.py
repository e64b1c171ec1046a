"""The real `zishi` process, on a machine in UTC whose clock the test sets."""

import os
import subprocess
import sys
import time
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

import httpx
from sqlalchemy import create_engine, text

from bot.games.session import Session
from bot.host import Host
from bot.settings import KEYS
from bot.store import games, members
from tests.support.chat import shanghai
from tests.support.ports import free_port
from tests.support.said import SPOOL, says

ROOT = Path(__file__).parents[2]
# A fifth of each start would go on collecting garbage, and on pytest, which time-machine imports if it can.
# A benchmark's bot runs without any of this.
UNDER_PYTEST = (
    "import gc, sys; gc.disable(); sys.modules['pytest'] = None; "
    "from tests.support import said; said.listen(spooling=True); "
)
TOKEN = "test-token-5f1c"
PATIENCE = 60
UNFINISHED = """
    SELECT id FROM games WHERE wake_at <= :now
    UNION ALL
    SELECT id FROM outbox WHERE status = 'pending' AND recipient <> :muted AND recipient NOT IN
        (SELECT recipient FROM outbox WHERE status = 'pending' AND next_try > :now)
"""


def eventually(condition, what="", patience=PATIENCE):
    """Most waits are for one reply, which takes a few milliseconds, so the pauses start short."""
    give_up, pause = time.monotonic() + patience, 0.001
    while not (result := condition()):
        assert time.monotonic() < give_up, f"waited in vain for {what or condition}"
        time.sleep(pause)
        pause = min(1.5 * pause, 0.02)
    return result


def holds(message, wanted):
    """What is waited for is a `Like`, or plain data such as a user's own words."""
    return wanted in message if isinstance(wanted, str) else says(message, wanted.key, **wanted.facts)


def environment(**settings):
    """With caches allowed, or each of a hundred processes would compile the project afresh."""
    inherited = {key: value for key, value in os.environ.items() if key not in (*KEYS, "PYTHONDONTWRITEBYTECODE")}
    return inherited | {"TZ": "UTC", "PYTHONPATH": str(ROOT)} | {key: str(value) for key, value in settings.items()}


def python(line, *arguments):
    """Under pytest, what the process says is noted for `says`."""
    return [sys.executable, "-c", UNDER_PYTEST * (SPOOL in os.environ) + line, *map(str, arguments)]


def zishi(folder, *arguments, **settings):
    """Runs a command to its end."""
    command = python("from bot.cli import main; main()", *arguments)
    settings = environment(**{"PORT": free_port()} | settings)
    return subprocess.run(command, cwd=folder, env=settings, capture_output=True, encoding="utf-8", timeout=PATIENCE)


def _group_id(group):
    """A number is a QQ group; any other group is qualified."""
    return f"qq:{group}" if isinstance(group, int) else group


class Bot:
    def __init__(self, folder, database_url=None, start="2027-01-04 10:00", **settings):
        folder.mkdir(exist_ok=True)
        self.folder = folder
        self.home = folder / "save"
        self.port = free_port()
        self.settings = {
            "PORT": self.port,
            "ONEBOT_ACCESS_TOKEN": TOKEN,
            "ZISHI_DATABASE_URL": database_url or "",
            "ZISHI_SEND_INTERVAL": 0,
            "ZISHI_RATE_LIMIT": 0,
        } | settings
        # A plain engine, whose reading holds up no writer.
        self.engine = create_engine(database_url or f"sqlite:///{self.home / 'zishi.db'}", pool_pre_ping=True)
        self.host = Host(self.engine)
        self.http = httpx.Client(base_url=f"http://127.0.0.1:{self.port}", trust_env=False, timeout=PATIENCE)
        self.process = None
        self.banner = ""
        self.set_clock(start)

    def __enter__(self):
        return self.start()

    def __exit__(self, failure, *_):
        self.kill()
        self.engine.dispose()
        self.http.close()
        if failure:
            print(self.log[-4000:])

    @property
    def now(self):
        return datetime.fromtimestamp(time.time() + self._ahead, UTC)

    def set_clock(self, moment):
        """To a time in Shanghai, or a timestamp. A running bot takes it as time passing, not as an outage."""
        timestamp = shanghai(moment).timestamp() if isinstance(moment, str) else moment
        self._ahead = timestamp - time.time()
        if self.process:
            self.inject(f"set_clock({timestamp})")

    def start(self):
        with (self.folder / "stderr.txt").open("a") as stderr:
            self.process = subprocess.Popen(
                python("from tests.support.launcher import launch; launch()", self.now.timestamp()),
                cwd=self.folder,
                env=environment(**self.settings),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=stderr,
                encoding="utf-8",
            )
        self.banner = self.process.stdout.readline()
        assert self.banner, self.log
        self.banner += self.inject(f"set_clock({self.now.timestamp()}); seed_games('e2e'); import gc; gc.enable()")
        return self

    def inject(self, code):
        """Runs a line in the bot, and returns what the bot has printed meanwhile."""
        print(code, file=self.process.stdin, flush=True)
        printed = ""
        while (line := self.process.stdout.readline()) != "done\n":
            assert line and not line.startswith("failed"), line + self.log
            printed += line
        return printed

    def wait_until(self, expression):
        """Until it is true in the bot."""
        eventually(lambda: self.inject(f"print(bool({expression}))").endswith("True\n"), expression)

    def kill(self):
        if self.process:
            self.process.kill()
            self.wait()

    def wait(self):
        process, self.process = self.process, None
        process.wait(PATIENCE)
        process.communicate()
        return process.returncode

    @property
    def log(self):
        return (self.folder / "stderr.txt").read_text("utf-8")

    def command(self, *arguments):
        return zishi(self.folder, *arguments, **self.settings)

    def health(self):
        return self.http.get("/health").json()

    def states(self):
        """Of the chat accounts, in the order of their ids."""
        return [link["state"] for link in self.health()["links"]]

    def sweep(self):
        """Waits until the bot's own sweep has had the time to question an account, and then to ring what is due."""
        for _ in range(2):
            before = self.inject("print(runtime().ticked_at)")
            eventually(lambda before=before: self.inject("print(runtime().ticked_at)") != before, "a sweep")
            self.finish_checking()
        eventually(lambda: self.health()["backlog"] == 0)

    def finish_checking(self):
        self.wait_until("not is_checking()")

    def sql(self, statement, **parameters):
        with self.engine.begin() as db:
            result = db.execute(text(statement), parameters)
            return result.all() if result.returns_rows else None

    @contextmanager
    def looking(self):
        with self.engine.connect() as db:
            yield Session(self.host.library, db, self.now)

    def game_in(self, group):
        with self.looking() as session:
            return session.game(games.latest_in_group(session.db, _group_id(group)))

    def members_of(self, game):
        with self.looking() as session:
            return members.of_game(session.db, game.id)

    def settle(self, muted=None):
        """Waits until nothing is due and nothing more can be sent, but to a `muted` group."""
        muted = _group_id(muted or "")
        eventually(lambda: not self.sql(UNFINISHED, now=self.now.timestamp(), muted=muted), "the bot to come to rest")

    def next_timer(self):
        """When a game wakes or a message is tried again; None if never."""
        retries = "SELECT next_try FROM outbox WHERE status = 'pending' AND attempts > 0"
        moments = self.sql(f"SELECT wake_at FROM games WHERE wake_at IS NOT NULL UNION ALL {retries}")
        return min((moment for (moment,) in moments), default=None)

    def pass_time(self, moment, muted=None):
        self.set_clock(moment)
        self.settle(muted)
