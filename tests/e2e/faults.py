"""Whole games against the real process while things go wrong: `python -m tests.e2e.faults --faults 400 --seed 1`."""

import argparse
import json
import random
import re
import time
from collections import Counter
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from bot import identity
from bot.delivery.parts import Worded, split_parts
from bot.messages import render
from rules.core.text.notices import say
from tests.support.databases import empty_database
from tests.support.napcat import FATES, NapCat, quote, text
from tests.support.openings import opening
from tests.support.process import Bot, eventually
from tests.support.qq_table import Table, closes_per_day, play_out

MARK = re.compile(r"暗号\d+号")
NAME = "冬木"
BARRIER_USER = 999
# The chance of each for one command.
MISHAPS = {
    "kill -9": 0.04,
    "dropped socket": 0.04,
    "repeated event": 0.08,
    "colliding id": 0.08,
    "quoted message": 0.08,
}
KILL_AT_A_TIMER = 0.1
BAD_SEND = 0.05
BLOCKED_READER = 0.003


class FaultRun:
    def __init__(self, bot, qq, seed, most_kills):
        self.bot, self.qq, self.seed = bot, qq, seed
        self.dice = random.Random(f"{seed} commands")
        self.send_dice = random.Random(f"{seed} sends")
        self.kills_left = most_kills
        self.faults = Counter()
        self.marks = count(1)
        self.events = []
        self.blocked_until = {}
        self.tables = []
        qq.fate = self.fate
        self.prepare()

    def prepare(self):
        self.bot.inject(
            "import plugins.onebot.connection as connection; connection.CALL_TIMEOUT = 0.5; distrust_kept_states(); "
            f"seed_games({self.seed}, {len(self.tables)})"
        )
        # The run lasts months of game time, and its check needs the record of every failed letter.
        self.bot.inject("import plugins.deadline.service as chores; chores.FAILED_MAIL_KEPT *= 100")

    def fate(self, message):
        if message.chat == BARRIER_USER:
            return "ok"
        now = self.bot.now.timestamp()
        if self.send_dice.random() < BLOCKED_READER:
            self.faults["reader blocked for a day"] += 1
            self.blocked_until[message.chat] = now + 86400
        if self.blocked_until.get(message.chat, 0) > now:
            return "refused"
        if self.send_dice.random() >= BAD_SEND:
            return "ok"
        fate = self.send_dice.choice([fate for fate in FATES if fate != "ok"])
        self.faults[f"send: {fate}"] += 1
        return fate

    def kill_during(self, action, within):
        self.kills_left -= 1
        self.faults["kill -9"] += 1
        action()
        time.sleep(self.dice.uniform(0, within))
        self.bot.kill()
        self.qq.disconnect()
        self.bot.start()
        self.prepare()
        self.qq.connect()

    def type(self, user, words, group):
        """A command that is lost unacknowledged is typed again in the next round, as a player would."""
        if words.startswith(".行动"):
            words += f" 暗号{next(self.marks)}号"
        mishap = self.dice.choices([*MISHAPS, None], [*MISHAPS.values(), 1 - sum(MISHAPS.values())])[0]
        changes = {}
        if mishap == "colliding id" and self.events:
            changes = {"message_id": self.events[-1]["message_id"]}
        segments = [quote(), text(words)] if mishap == "quoted message" else words

        def send():
            self.events.append(self.qq.say(user, segments, group, **changes))

        if mishap == "kill -9" and self.kills_left:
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
        if mishap not in (None, "kill -9"):
            self.faults[mishap] += 1
        self.qq.flush()

    def wait(self, moment):
        if self.kills_left and self.dice.random() < KILL_AT_A_TIMER:
            self.kill_during(lambda: self.bot.set_clock(moment), 0.04)
            self.bot.settle()
        else:
            self.bot.pass_time(moment)

    def play(self, seats):
        """One game of each kind, side by side."""
        for ruleset in ("圣杯", "命运"):
            table = Table(self.qq, 1000 * (len(self.tables) + 1), seats).open(ruleset, NAME)
            table.type = self.type
            self.tables.append(table)
        play_out(self.bot, self.tables, wait=self.wait)

    def check(self):
        self.qq.fate = lambda message: "ok"
        # A send that is still under way may yet fail, and only then is its retry a timer.
        self.bot.settle()
        while timer := self.bot.next_timer():
            self.bot.pass_time(max(timer, self.bot.now.timestamp()))
        assert "ERROR" not in self.bot.log
        assert set(closes_per_day(self.bot)) == {1}
        return {"games": len(self.tables), "faults": self.faults.total(), **self.check_orders(), **self.check_mail()}

    def check_orders(self):
        """Each acknowledged order was applied once, and the day closed on it unless its player replaced it."""
        closes = self.bot.sql(
            "SELECT game_id, day, checkpoints.state FROM checkpoints JOIN games ON games.id = game_id"
            " WHERE kind = 'close' AND ruleset = 'grail'"
        )
        days = range(1, max(day for _, day, _ in closes) + 2)
        headings = [opening("grail.receipt", heading="recorded", game=NAME, day=day) for day in days]
        private = [message.text for message in self.qq.arrived if message.private]
        receipts = [words for words in private if any(heading in words for heading in headings)]
        acknowledged = {mark for receipt in receipts for mark in MARK.findall(receipt)}
        closed_on = {
            (game, day): str([side["orders"] for side in json.loads(state)["sides"].values()])
            for game, day, state in closes
        }
        applied, latest = Counter(), {}
        for game, document in self.bot.sql("SELECT game_id, document FROM inputs ORDER BY id"):
            record = json.loads(document)
            for mark in MARK.findall(record["input"]["text"]):
                applied[mark] += 1
                latest[game, record["position"][0], record["input"]["actor"]] = mark
        assert acknowledged and {applied[mark] for mark in acknowledged} == {1} and max(applied.values()) == 1
        assert [mark for (game, day, _), mark in latest.items() if mark not in closed_on[game, day]] == []
        return {"acknowledged orders": len(acknowledged), "days": len(closes)}

    def check_mail(self):
        """Each letter reached each of its readers or is flagged, and no group saw what was not its own."""
        in_group, reveal, inbox_mark = {}, opening("core.reveal"), opening("host.serial", text="")
        for table in self.tables:
            in_group[table.group] = "\n".join(self.qq.heard(table.group)).partition(reveal)[0]
            assert not MARK.search(in_group[table.group]) and inbox_mark not in in_group[table.group]
        assert all(message.private == (message.chat not in in_group) for message in self.qq.arrived)
        assert all("group_id" not in call for call in self.qq.called("send_private_msg"))

        arrived = {(message.chat, message.text) for message in self.qq.arrived}
        failed = set(self.bot.sql("SELECT mail_id, text FROM outbox WHERE status = 'failed'"))
        told = set(self.bot.sql("SELECT game_id, recipient FROM outbox WHERE flagged_at IS NOT NULL"))
        letters = self.bot.sql(
            "SELECT mail.id, mail.game_id, coalesce(user_id, group_id), user_id, serial, text FROM mail"
            " JOIN games ON games.id = mail.game_id"
            " LEFT JOIN members ON members.game_id = mail.game_id AND seat = audience"
        )
        flagged = set()
        for mail_id, game, chat, user, serial, words in letters:
            sent = render(say("host.serial", text=words, serial=serial)) if user else words
            for part in split_parts(Worded(sent, re.findall("^▶.*", sent, re.MULTILINE))):
                if (int(identity.bare(chat)), part) not in arrived:
                    assert (mail_id, part) in failed and (game, chat) in told, f"letter {mail_id} is lost"
                    flagged.add(mail_id)
        return {"letters": len(letters), "flagged": len(flagged)}


def fault_run(folder, database_url, seed, least_faults, most_kills, seats):
    with Bot(folder, database_url) as bot, NapCat(bot) as qq:
        run = FaultRun(bot, qq, seed, most_kills)
        while run.faults.total() < least_faults:
            run.play(seats)
        return run.check(), run.faults


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--faults", type=int, default=400, help="games are started until there have been so many")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--database", choices=["sqlite", "postgresql"], default="sqlite")
    options = parser.parse_args()
    with TemporaryDirectory() as scratch, empty_database(options.database, Path(scratch)) as url:
        totals, faults = fault_run(Path(scratch), url, options.seed, options.faults, most_kills=10**6, seats=7)
    print(json.dumps(totals | dict(sorted(faults.items())), indent=2))
