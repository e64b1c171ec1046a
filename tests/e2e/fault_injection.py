"""What goes wrong in the fault run, and when."""

import random
import time
from collections import Counter
from itertools import count

from tests.e2e import fault_outages
from tests.e2e.fault_checks import MARK, NAME
from tests.support.napcat import FATES, quote, text
from tests.support.process import eventually
from tests.support.qq_table import Table, play_out

BARRIER_USER = 999
HOUR = 3600
EVENTS_SEEN = "SELECT key FROM seen_events"
# The chance of each for one command.
AT_A_COMMAND = {
    "kill -9": 0.02,
    "dropped socket": 0.03,
    "repeated event": 0.06,
    "colliding id": 0.06,
    "quoted message": 0.06,
}
# And for one wait, when nobody has a move until the next timer.
AT_A_TIMER = {
    "kill -9": 0.06,
    "kick with a late message": 0.06,
    "false heartbeats": 0.06,
    "restart while logged out": 0.02,
    "bot muted": 0.05,
    "whole group muted": 0.05,
    "clock set back": 0.05,
    "clock set forward": 0.05,
    "GM's 撤销": 0.06,
    "GM's 回档": 0.05,
}
BAD_SEND = 0.05
BLOCKED_READER = 0.003


class FaultRun:
    def __init__(self, bot, qq, seed, most_of_a_slow_kind, haste):
        self.bot, self.qq, self.seed = bot, qq, seed
        self.dice = random.Random(f"{seed} commands")
        self.send_dice = random.Random(f"{seed} sends")
        self.most, self.haste = most_of_a_slow_kind, haste
        self.faults = Counter()
        self.marks = count(1)
        self.events = []
        self.blocked_until = {}
        self.tables = []
        # For the checks: each outage as it was seen, and the marks of orders that arrived during one.
        self.outages, self.late_marks = [], set()
        # The words of a 谣言 are meant for the public report.
        self.rumour_marks = set()
        qq.fate = self.fate
        self.prepare()

    def prepare(self):
        self.bot.inject(
            "import plugins.onebot.connection as connection; connection.CALL_TIMEOUT = 0.5; distrust_kept_states(); "
            f"seed_games({self.seed}, {len(self.tables)})"
        )
        # The run lasts months of game time, and its check needs the record of every failed letter.
        self.bot.inject("import plugins.deadline.service as chores; chores.FAILED_MAIL_KEPT *= 100")

    @property
    def now(self):
        return self.bot.now.timestamp()

    @property
    def live(self):
        return [table for table in self.tables[-2:] if table.game.state.stage == "running"]

    def play(self, seats):
        """One game of each kind, side by side."""
        for ruleset in ("圣杯", "命运"):
            table = Table(self.qq, 1000 * (len(self.tables) + 1), seats).open(ruleset, NAME)
            table.type = self.type
            self.tables.append(table)
        play_out(self.bot, self.tables, wait=self.wait)

    def draw(self, chances, haste=1):
        weights = [chance * haste for chance in chances.values()]
        return self.dice.choices([*chances, None], [*weights, max(0, 1 - sum(weights))])[0]

    # Sends

    def fate(self, message):
        if message.chat == BARRIER_USER:
            return "ok"
        # An account cannot block itself, and its notes to itself are how it finds that an outage is over.
        if self.send_dice.random() < BLOCKED_READER and message.chat != self.qq.account:
            self.faults["reader blocked for a day"] += 1
            self.blocked_until[message.chat] = self.now + 24 * HOUR
        if self.blocked_until.get(message.chat, 0) > self.now:
            return "refused"
        if self.send_dice.random() >= BAD_SEND:
            return "ok"
        self.faults["send refused, timed out or unanswered"] += 1
        return self.send_dice.choice([fate for fate in FATES if fate != "ok"])

    # Commands

    def marked(self, words):
        """An order gets a mark in its description. One that follows an ally has none."""
        if not words.startswith(".行动") or words.startswith(".行动 跟随"):
            return words
        mark = f"暗号{next(self.marks)}号"
        if "散布谣言" in words:
            self.rumour_marks.add(mark)
        return f"{words} {mark}"

    def restart(self):
        self.bot.kill()
        self.qq.disconnect()
        self.bot.start()
        self.prepare()
        self.qq.connect()

    def kill_during(self, action, within):
        action()
        time.sleep(self.dice.uniform(0, within))
        self.restart()

    def type(self, user, words, group):
        """A command that is lost unacknowledged is typed again in the next round, as a player would."""
        words, mishap = self.marked(words), self.draw(AT_A_COMMAND)
        if mishap == "kill -9" and self.faults[mishap] >= self.most:
            mishap = None
        changes = {}
        if mishap == "colliding id" and self.events:
            changes = {"message_id": self.events[-1]["message_id"]}
        segments = [quote(), text(words)] if mishap == "quoted message" else words

        def send():
            self.events.append(self.qq.say(user, segments, group, **changes))

        if mishap == "kill -9":
            self.kill_during(send, 0.008)
            # Implementations push an event again when they cannot tell that it arrived.
            self.qq.push(**self.events[-1])
        else:
            send()
        if mishap == "dropped socket":
            self.qq.disconnect()
            eventually(lambda: self.bot.health()["accounts"] == 0)
            self.qq.connect()
        elif mishap == "repeated event":
            self.qq.push(**self.dice.choice(self.events[-10:]))
        if mishap:
            self.faults[mishap] += 1
        self.qq.flush()
        if words.startswith(".gm"):
            # A replay lets other people's commands past, and is in no queue while one of its steps runs.
            eventually(lambda: not any(self.bot.health()["backlog"] for _ in range(3)), "the GM's command")

    def say_late(self, user, words):
        words = self.marked(words)
        self.late_marks.update(MARK.findall(words))
        seen = set(self.bot.sql(EVENTS_SEEN))
        self.qq.say(user, words, late=True)
        # Read after the clock has jumped, it would be a sign of life hours into the outage.
        eventually(lambda: set(self.bot.sql(EVENTS_SEEN)) - seen, "the late message")

    # Timers

    def wait(self, moment):
        mishap = self.draw(AT_A_TIMER, self.haste)
        inject = {
            "kill -9": self.kill_at,
            "kick with a late message": lambda moment: fault_outages.kick(self, moment),
            "false heartbeats": lambda moment: fault_outages.hang(self, moment),
            "restart while logged out": lambda moment: fault_outages.restart_logged_out(self, moment),
            "bot muted": self.mute_bot,
            "whole group muted": self.mute_all,
            "clock set back": self.set_clock_back,
            "clock set forward": self.set_clock_forward,
            "GM's 撤销": self.undo,
            "GM's 回档": self.roll_back,
        }
        if mishap and self.live and self.faults[mishap] < self.most and inject[mishap](moment) is not False:
            self.faults[mishap] += 1
        else:
            self.bot.pass_time(moment)

    def kill_at(self, moment):
        self.kill_during(lambda: self.bot.set_clock(moment), 0.04)
        self.bot.settle()

    def mute_bot(self, moment):
        """It runs out by itself, which QQ does not announce."""
        group, until = self.dice.choice(self.live).group, moment + self.dice.uniform(60, HOUR)
        self.qq.mute(group, int(until - self.now))
        self.qq.flush()
        self.bot.pass_time(moment, muted=group)
        self.bot.pass_time(until + 1)
        # The mock reads the bot's clock, and setting that back would not revive a mute at the real QQ.
        del self.qq.muted_until[group]

    def mute_all(self, moment):
        group = self.dice.choice(self.live).group
        self.qq.mute_all(group)
        self.qq.flush()
        self.bot.pass_time(moment, muted=group)
        self.qq.mute_all(group, on=False)
        self.qq.flush()
        self.bot.settle()

    def set_clock_back(self, moment):
        """To before the timer that has just rung. The players then play on at the earlier time."""
        self.bot.pass_time(moment)
        self.bot.set_clock(moment - self.dice.choice([5, 300, HOUR, 8 * HOUR]))
        self.bot.sweep()
        self.bot.settle()

    def set_clock_forward(self, moment):
        self.bot.pass_time(moment + self.dice.choice([300, HOUR, 8 * HOUR]))

    def undo(self, moment):
        """Of an edit that is a timer old, so that what has happened since may have to be played again."""
        table = self.dice.choice(self.live)
        game = table.game
        if game.ruleset.id == "grail":
            master = self.dice.choice(game.state.living(game.state.sides))
            self.type(table.gm, f".gm 改 {master.name} 魔力 +1", None)
        self.bot.pass_time(moment)
        return self.rewound(table, ".gm 撤销 确认")

    def roll_back(self, moment):
        table = self.dice.choice(self.live)
        day = table.game.state.day - self.dice.choice([0, 1, 1, 2])
        if not self.rewound(table, f".gm 回档 {day} 确认"):
            return False
        while table.game.state.paused_at:
            self.type(table.gm, ".gm 继续", None)
        self.bot.settle()
        return True

    def rewound(self, table, command):
        """False if the GM was refused."""
        before = table.game.document
        self.type(table.gm, command, None)
        return table.game.document != before
