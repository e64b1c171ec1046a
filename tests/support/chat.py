"""A group chat around the real host, for tests that read as transcripts."""

import weakref
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from bot.sandbox.chat import Sandbox
from bot.store import schema
from bot.store.database import MEMORY, open_database

SHANGHAI = ZoneInfo("Asia/Shanghai")
GROUP = "群"


def shanghai(text):
    day, time = text.split()
    hours, minutes = time.split(":")
    midnight = datetime.fromisoformat(day).replace(tzinfo=SHANGHAI)
    return midnight + timedelta(hours=int(hours), minutes=int(minutes))


class Heard:
    """What the bot sent: `heard["甲"]` is all that 甲 got in private, `heard[GROUP]` all in the group."""

    def __init__(self, lines):
        self.lines = lines

    def __getitem__(self, chat):
        return "\n".join(line.text for line in self.lines if line.chat == chat and line.speaker is None)

    @property
    def chats(self):
        return {line.chat for line in self.lines}

    def __repr__(self):
        return "\n".join(f"→ {line.chat}: {line.text}" for line in self.lines)


# A new engine compiles every statement afresh, which takes longer than most tests.
_spare_engines = []


def _empty_memory():
    if not _spare_engines:
        return open_database(MEMORY)
    engine = _spare_engines.pop()
    with engine.begin() as db:
        for table in reversed(schema.metadata.sorted_tables):
            db.execute(table.delete())
    return engine


class Chat(Sandbox):
    def __init__(self, start="2027-01-04 10:00", seed="test", database_url=MEMORY, **options):
        engine = _empty_memory() if database_url == MEMORY else open_database(database_url)
        super().__init__(shanghai(start), seed, engine, **options)
        if database_url == MEMORY:
            weakref.finalize(self, _spare_engines.append, engine)

    def private(self, user, text):
        return Heard(self.say(user, text))

    def ask(self, user, text):
        """The bot's answer to a private message."""
        return self.private(user, text)[user]

    def group(self, user, text, group=GROUP, **how):
        return Heard(self.say(user, text, group, **how))

    def until(self, moment):
        return Heard(self.run_until(shanghai(moment)))

    def wait(self, **span):
        return Heard(self.run_until(self.now + timedelta(**span)))

    @property
    def heard(self):
        return Heard(self.transcript)

    @property
    def state(self):
        return self.game_in(GROUP).state
