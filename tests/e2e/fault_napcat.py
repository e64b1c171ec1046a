"""The fault run over OneBot 11: what goes wrong with NapCat and its account."""

from contextlib import contextmanager

from tests.e2e.fault_checks import MARK
from tests.e2e.fault_injection import BARRIER_USER, HOUR, FaultRun
from tests.e2e.fault_outages import outage, taking_orders
from tests.support.napcat import FATES, OK, quote, text
from tests.support.process import Bot, eventually
from tests.support.social import SocialNapCat

EVENTS_SEEN = "SELECT key FROM seen_events"
BAD_SEND = 0.05
BLOCKED_READER = 0.003


class NapCatRun(FaultRun):
    @classmethod
    @contextmanager
    def started(cls, folder, database_url, *arguments):
        with Bot(folder, database_url) as bot, SocialNapCat(bot) as qq:
            yield cls(bot, qq, *arguments)

    def __init__(self, *arguments):
        self.blocked_until = {}
        super().__init__(*arguments)

    def prepare(self):
        super().prepare()
        self.bot.inject("import plugins.onebot.connection as connection; connection.CALL_TIMEOUT = 0.5")

    def check_wire(self):
        assert all("group_id" not in call for call in self.qq.called("send_private_msg"))
        return {"acknowledged orders that came late after a kick": len(self.late_marks)}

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

    def restart(self):
        self.bot.kill()
        self.qq.disconnect()
        self.bot.start()
        self.prepare()
        self.qq.connect()

    def send(self, user, words, group, mishap):
        changes = {}
        if mishap == "colliding id" and self.events:
            changes = {"message_id": self.events[-1]["message_id"]}
        segments = [quote(), text(words)] if mishap == "quoted message" else words

        def say():
            self.events.append(self.qq.say(user, segments, group, **changes))

        if mishap == "kill -9":
            self.kill_during(say, 0.008)
            # Implementations push an event again when they cannot tell that it arrived.
            self.qq.push(**self.events[-1])
        else:
            say()
        if mishap == "dropped socket":
            self.qq.disconnect()
            eventually(lambda: self.bot.health()["accounts"] == 0)
            self.qq.connect()
        elif mishap == "repeated event":
            self.qq.push(**self.dice.choice(self.events[-10:]))

    def say_late(self, user, words):
        words = self.marked(words)
        self.late_marks.update(MARK.findall(words))
        seen = set(self.bot.sql(EVENTS_SEEN))
        self.qq.say(user, words, late=True)
        # Read after the clock has jumped, it would be a sign of life hours into the outage.
        eventually(lambda: set(self.bot.sql(EVENTS_SEEN)) - seen, "the late message")

    # Timers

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

    # Outages, in which the socket stays up

    @contextmanager
    def dead_over(self, moment):
        """The body kills the account."""
        qq, actions = self.qq, dict(self.qq.actions)

        def revive():
            qq.actions = actions
            qq.revive()

        with outage(self, moment, revive, meanwhile=qq.heartbeat):
            yield

    def send_late_message(self):
        """An order if one can be given."""
        for game in taking_orders(self):
            seated = [one for one in self.bot.members_of(game) if one.plays and game.state.in_play(one.seat)]
            if seated and game.state.times.deadline.timestamp() > self.now + 3:
                return self.say_late(self.qq.user_of(self.dice.choice(seated).user_id), ".行动 码头 侦察")
        return self.say_late(BARRIER_USER, ".r 1d1")

    def kick(self, moment):
        with self.dead_over(moment):
            self.qq.kick_offline()
            self.send_late_message()
            eventually(lambda: self.bot.states() == ["logged out"])

    def hang(self, moment):
        """Either nothing is sent before the timer; or something is, and even look-ups go on working."""
        qq = self.qq
        with self.dead_over(moment):
            qq.hang()
            if self.dice.random() < 0.5:
                qq.actions["get_stranger_info"] = lambda params: OK
                sent = len(qq.called("send_private_msg"))
                self.say_late(BARRIER_USER, ".r 1d1")
                eventually(lambda: len(qq.called("send_private_msg")) > sent)

    def restart_logged_out(self, moment):
        """The kick comes while the bot is down, so it is never told."""
        with self.dead_over(moment):
            self.qq.state = "kicked"
            self.restart()

    at_a_command = {
        "kill -9": 0.02,
        "dropped socket": 0.03,
        "repeated event": 0.06,
        "colliding id": 0.06,
        "quoted message": 0.06,
    }
    at_a_timer = {
        "kill -9": (0.06, FaultRun.kill_at),
        "kick with a late message": (0.06, kick),
        "false heartbeats": (0.06, hang),
        "restart while logged out": (0.02, restart_logged_out),
        "bot muted": (0.05, mute_bot),
        "whole group muted": (0.05, mute_all),
        "clock set back": (0.05, set_clock_back),
        "clock set forward": (0.05, FaultRun.set_clock_forward),
        "GM's 撤销": (0.06, FaultRun.undo),
        "GM's 回档": (0.05, FaultRun.roll_back),
    }
