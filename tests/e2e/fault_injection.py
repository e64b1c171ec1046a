"""What goes wrong in the fault run whatever the transport, and when."""

import random
import time
from collections import Counter
from itertools import count

from tests.e2e.fault_checks import NAME
from tests.support.process import eventually
from tests.support.qq_table import Table, play_out

BARRIER_USER = 999
HOUR = 3600


class FaultRun:
    """A subclass has `fate`, `send` and `restart`, and the chances of its faults."""

    table_type = Table
    # The chance of each fault for one command.
    at_a_command = {}
    # And for one wait, when nobody has a move until the next timer; with its function of the run and that moment.
    at_a_timer = {}

    def __init__(self, bot, qq, seed, most_of_a_slow_kind=10**6, haste=1):
        self.bot, self.qq, self.seed = bot, qq, seed
        self.dice = random.Random(f"{seed} commands")
        self.send_dice = random.Random(f"{seed} sends")
        self.most, self.haste = most_of_a_slow_kind, haste
        self.faults = Counter()
        self.marks = count(1)
        self.events = []
        self.tables = []
        # For the checks: each outage as it was seen, and the marks of orders that arrived during one.
        self.outages, self.late_marks = [], set()
        # The words of a 谣言 are meant for the public report.
        self.rumour_marks = set()
        qq.fate = self.fate
        self.prepare()

    def prepare(self):
        self.bot.inject(f"distrust_kept_states(); seed_games({self.seed}, {len(self.tables)})")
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
            table = self.table_type(self.qq, 1000 * (len(self.tables) + 1), seats).open(ruleset, NAME)
            table.type = self.type
            self.tables.append(table)
        play_out(self.bot, self.tables, wait=self.wait)

    def finish(self):
        """Nothing more goes wrong, and whatever can still be sent is."""
        self.qq.fate = lambda message: "ok"
        # A send that is still under way may yet fail, and only then is its retry a timer.
        self.bot.settle()
        while timer := self.bot.next_timer():
            self.bot.pass_time(max(timer, self.now))

    def draw(self, chances, haste=1):
        weights = [chance * haste for chance in chances.values()]
        return self.dice.choices([*chances, None], [*weights, max(0, 1 - sum(weights))])[0]

    # Commands

    def marked(self, words):
        """An order gets a mark in its description. One that follows an ally has none."""
        if not words.startswith(".行动") or words.startswith(".行动 跟随"):
            return words
        mark = f"暗号{next(self.marks)}号"
        if "散布谣言" in words:
            self.rumour_marks.add(mark)
        return f"{words} {mark}"

    def kill_during(self, action, within):
        action()
        time.sleep(self.dice.uniform(0, within))
        self.restart()

    def type(self, user, words, group):
        """A command that is lost unacknowledged is typed again in the next round, as a player would."""
        words, mishap = self.marked(words), self.draw(self.at_a_command)
        if mishap == "kill -9" and self.faults[mishap] >= self.most:
            mishap = None
        self.send(user, words, group, mishap)
        if mishap:
            self.faults[mishap] += 1
        self.qq.flush()
        if words.startswith(".gm"):
            # A replay lets other people's commands past, and is in no queue while one of its steps runs.
            eventually(lambda: not any(self.bot.health()["backlog"] for _ in range(3)), "the GM's command")

    # Timers

    def wait(self, moment):
        mishap = self.draw({name: chance for name, (chance, _) in self.at_a_timer.items()}, self.haste)
        can_come = mishap and self.live and self.faults[mishap] < self.most
        if can_come and self.at_a_timer[mishap][1](self, moment) is not False:
            self.faults[mishap] += 1
        else:
            self.bot.pass_time(moment)

    def kill_at(self, moment):
        self.kill_during(lambda: self.bot.set_clock(moment), 0.04)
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
