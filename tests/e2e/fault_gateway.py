"""The fault run through the official bot: what goes wrong with QQ's gateway."""

from collections import Counter
from contextlib import contextmanager

from tests.e2e.fault_checks import MARK
from tests.e2e.fault_injection import BARRIER_USER, HOUR, FaultRun
from tests.e2e.fault_outages import outage
from tests.support import gateway_rules as codes
from tests.support import gateway_socket as wire
from tests.support.gateway import ACCOUNT, Gateway
from tests.support.gateway_server import BAD_APP_ID, FATES
from tests.support.gateway_table import MOST_TRIES, GatewayTable, UnhurriedBot
from tests.support.process import eventually

BAD_SEND, BAD_CALL = 0.05, 0.02
# What a bot cannot know before it has tried.
UNFORESEEN = {codes.NO_PUSHES, codes.USER_REFUSES, codes.NOT_A_FRIEND}
# What the faults bring with them.
CAUSED = {codes.BAD_TOKEN, codes.BANNED, BAD_APP_ID, codes.DUPLICATE, codes.MUTED, codes.TRY_LATER}
# After these a session can be resumed, so nothing that is said meanwhile may be lost.
BREAKS = {
    "dropped socket, resumed": Gateway.drop,
    "closed with 4009": lambda qq: qq.drop(wire.EXPIRED),
    "told to reconnect (op 7)": Gateway.ask_to_reconnect,
}
ENDS = {
    "dropped socket, session lost": lambda qq: qq.drop(resumable=False),
    "session void (op 9)": Gateway.invalidate_session,
}


class GatewayRun(FaultRun):
    table_type = GatewayTable
    # In seconds of real time, which each unanswered send and each dead socket costs the run.
    call_timeout, heartbeat_interval = 1, 2

    @classmethod
    @contextmanager
    def started(cls, folder, database_url, *arguments):
        with Gateway() as qq:
            qq.sockets.heartbeat_interval = cls.heartbeat_interval
            qq.bot = UnhurriedBot(folder, database_url, **qq.settings)
            with qq.bot:
                yield cls(qq.bot, qq.wait_ready(), *arguments)

    def __init__(self, *arguments):
        self.repeated, self.restarts = set(), []
        super().__init__(*arguments)
        self.qq.gets_through = self.gets_through

    def prepare(self):
        super().prepare()
        self.bot.inject(
            "from plugins.qq import account, gateway, sender; sender.REPEAT_AFTER = 0.02, 0.05; "
            "gateway.SHORTEST_PAUSE, gateway.LONGEST_PAUSE = 0.02, 0.2"
        )
        self.bot.wait_until(f"{ACCOUNT!r} in runtime().links")
        self.bot.inject(f"runtime().links[{ACCOUNT!r}].transport._api._client.timeout = {self.call_timeout}")

    def finish(self):
        """Those whose mail is held come for it."""
        self.qq.fate, self.qq.gets_through = lambda message: "ok", lambda path: True
        for _ in range(MOST_TRIES):
            self.bot.pass_time(self.now + HOUR)
            if not self.bot.sql("SELECT id FROM outbox WHERE status = 'pending'"):
                return
            for table in self.tables:
                for chat in (table.group, table.gm, *table.players):
                    if table.has_held_mail(chat):
                        table.greet(chat)
        raise AssertionError(self.bot.sql("SELECT recipient, text FROM outbox WHERE status = 'pending'"))

    def has_caused(self, refusal):
        """A bot that was killed has forgotten its last minute's pushes, and how it answered an event that repeats."""
        if refusal.code == codes.TOO_FAST:
            return any(0 <= refusal.message.at - moment < codes.MINUTE for moment in self.restarts)
        spent = refusal.code in (codes.WINDOW_CLOSED, codes.REPLIES_SPENT)
        return refusal.code in CAUSED or (spent and refusal.message.answers in self.repeated)

    def check_wire(self):
        """The bot has run over no window, count or quota, and has sent nothing malformed."""
        avoidable = [one for one in self.qq.refused if one.code not in UNFORESEEN and not self.has_caused(one)]
        assert not avoidable, [(one.code, one.message and one.message.at, one.path) for one in avoidable]
        how = Counter(message.how for message in self.qq.arrived if message.chat != BARRIER_USER)
        return {
            "acknowledged orders that came by a resume": len(self.late_marks),
            "questions seen before they were answered": sum(table.questions_shown for table in self.tables),
            "replies": how["reply"],
            "pushes": how["push"],
            "pushes refused": sum(one.code in UNFORESEEN for one in self.qq.refused),
            "too fast, just after a restart": sum(one.code == codes.TOO_FAST for one in self.qq.refused),
            "greetings sent to collect mail": sum(table.greetings for table in self.tables),
        }

    # Sends

    def fate(self, message):
        if message.chat == BARRIER_USER or self.send_dice.random() >= BAD_SEND:
            return "ok"
        self.faults["send failed, or its answer lost"] += 1
        return self.send_dice.choice([codes.TRY_LATER, *(fate for fate in FATES if fate != "ok")])

    def gets_through(self, path):
        """Of any call: for a token, the socket, an upload or a message."""
        if self.qq.openid(BARRIER_USER) in path or self.send_dice.random() >= BAD_CALL:
            return True
        self.faults["call stopped with a 502"] += 1
        return False

    # Commands

    def restart(self):
        self.bot.kill()
        self.restarts.append(self.now)
        self.qq.drop()
        self.bot.start()
        self.prepare()

    def repeat(self, event):
        self.repeated.add(self.qq.repeat(event)["d"]["id"])

    def send(self, user, words, group, mishap):
        qq = self.qq

        def say():
            self.events.append(qq.say(user, words, group))

        if mishap in BREAKS:
            BREAKS[mishap](qq)
            self.late_marks.update(MARK.findall(words))
        elif mishap == "token void":
            qq.expire_tokens()
        if mishap == "kill -9":
            self.kill_during(say, 0.008)
            self.repeat(self.events[-1])
        else:
            say()
        if mishap in ENDS:
            ENDS[mishap](qq)
        elif mishap == "repeated event":
            self.repeat(self.dice.choice(self.events[-10:]))
            # And one of the rolls by which the run keeps in step.
            self.repeat(qq.said[-2])
        qq.wait_ready()

    # Timers

    def switch_everybody(self, moment):
        self.qq.rules.pushes_allowed ^= True
        self.bot.pass_time(moment)

    def switch_one(self, moment):
        """A player's switch or a group's. Half the time no event says so."""
        table, rules = self.dice.choice(self.live), self.qq.rules
        chat = self.dice.choice([table.group, table.gm, *table.players])
        who = (table.gm, chat) if chat == table.group else (chat,)
        on = chat in rules.users_refusing | rules.groups_refusing
        self.qq.switch_pushes(on, *who, announced=self.dice.random() < 0.5)
        self.qq.flush()
        self.bot.pass_time(moment)

    def mute_bot(self, moment):
        """QQ announces neither its start nor its end."""
        group = self.dice.choice(self.live).group
        self.qq.rules.muted.add(group)
        self.bot.pass_time(moment, muted=self.qq.group_id(group))
        self.qq.rules.muted.clear()
        self.bot.pass_time(self.now + HOUR / 4, muted=self.qq.group_id(group))

    # Outages

    @contextmanager
    def cut_off_over(self, moment):
        """The body cuts the bot off. Its patience is by a clock that a test cannot move, so that is shortened."""

        def revive():
            self.bot.inject("account.BREAK, gateway.PATIENCE = usual")
            self.qq.unban()

        def notice():
            # No real hour would pass without a heartbeat.
            eventually(lambda: self.bot.states() != ["connected"], "the bot to notice")

        with outage(self, moment, revive, meanwhile=notice):
            self.bot.inject("usual = account.BREAK, gateway.PATIENCE; account.BREAK = gateway.PATIENCE = 0.3")
            yield

    def ban(self, moment):
        with self.cut_off_over(moment):
            self.qq.ban()

    def break_down(self, moment):
        with self.cut_off_over(moment):
            self.qq.ban(wire.OUT_OF_ORDER)

    def hang(self, moment):
        """Nothing tells the bot, and its HTTP calls still work."""
        with self.cut_off_over(moment):
            self.qq.sockets.barred = wire.OUT_OF_ORDER
            self.qq.hang()

    at_a_command = {"kill -9": 0.02, "repeated event": 0.06, "token void": 0.02} | dict.fromkeys(BREAKS | ENDS, 0.015)
    at_a_timer = {
        "kill -9": (0.06, FaultRun.kill_at),
        "everybody's pushes withdrawn or restored": (0.08, switch_everybody),
        "one reader's pushes withdrawn or restored": (0.1, switch_one),
        "banned": (0.04, ban),
        "gateway out of order": (0.04, break_down),
        "socket silently dead": (0.04, hang),
        "bot muted": (0.05, mute_bot),
        "clock set forward": (0.05, FaultRun.set_clock_forward),
        "GM's 撤销": (0.06, FaultRun.undo),
        "GM's 回档": (0.05, FaultRun.roll_back),
    }
