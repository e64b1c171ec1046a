"""A group chat around the real host, for tests that read as transcripts."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from bot.sandbox.chat import Sandbox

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


class Chat(Sandbox):
    def __init__(self, start="2027-01-04 10:00", seed="test", **options):
        super().__init__(shanghai(start), seed, **options)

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
