"""Two wars that differ only in secrets, played through the host on a clock. ZISHI_PROPERTY_SEEDS tries more."""

import os
from datetime import timedelta
from random import Random

import pytest

from rules.core.text.notices import GM as GM_SEAT
from rules.grail.content.board import BOOK, Action
from tests.support.chat import GROUP, Chat, shanghai
from tests.support.grail import GM
from tests.support.random_war import NAMES
from tests.support.said import says
from tests.support.witness import Witness, assert_alike

SEEDS = [f"absence-{number}" for number in range(int(os.environ.get("ZISHI_PROPERTY_SEEDS", "2")))]
pytestmark = pytest.mark.parametrize("seed", SEEDS)

PLAYERS = dict(zip("甲乙丙丁戊己庚", NAMES, strict=True))
SPECTATOR = "看客"
CLOSE, EVE, CUT_OFF, NEXT_CLOSE = map(
    shanghai, ("2027-01-04 24:00", "2027-01-05 22:00", "2027-01-06 17:55", "2027-01-06 24:00")
)
# Each neighbour's 1号 is the master who dies in one of the two wars.
GUESSES = [".情报 1号", ".传信 1号 在吗", ".告知 1号 自己", ".战术 目标 1号", ".行动 明天 同上", "1号还活着吗", "1"]
GUESSES += [".给 1号 令咒", ".猜 1号 岳飞", ".解盟 1号", ".行动 跟踪 1号", ".行动 跟随 1号"]
GUESSES += [f".{command} {name}" for name in NAMES[::3] for command in ("情报", "规则", "传信")]


class War(Chat):
    """`neighbours` keep to one region and do the same in both wars. What the strangers do depends on `world`."""

    def __init__(self, seed, world, *, neighbours=3, house=()):
        super().__init__(seed=seed)
        self.seed, self.world, shared = seed, world, Random(seed)
        users = shared.sample(list(PLAYERS), len(PLAYERS))
        self.neighbours, (self.victim, *self.strangers) = users[:neighbours], users[neighbours:]
        self.region = shared.choice(list(BOOK.regions))
        self.elsewhere = [place for place in BOOK.places if BOOK.region_of(place) != self.region]
        self._open(house)
        self.users = {member.seat: member.user_id for member in self.members_of(self.game_in(GROUP))}
        self.witnesses = [Witness(self, user, guesses=GUESSES) for user in self.neighbours]
        self.witnesses += [Witness(self, SPECTATOR), Witness(self, SPECTATOR, aloud=True)]
        self._asked_at = {}

    def gm(self, text):
        self.say(GM, f".gm {text}")
        assert self.last_result.accepted, text

    def _open(self, house):
        self.group(GM, ".开团 圣杯 冬木")
        for user, name in PLAYERS.items():
            self.group(user, ".报名")
            spot = self.region if user in self.neighbours else BOOK.region_of(self.elsewhere[0])
            self.say(user, f".建卡 {name}\n.预设 {spot} 侦察")
        self.group(SPECTATOR, ".旁观")
        for rule in ("侦察后续 发现即可", *house):
            self.gm(f"房规 {rule}")
        self.gm("开始")
        # The city's news and the number of servants are public, so they are made the same.
        self.gm("改稿 群 一夜无事")
        for name in NAMES:
            self.gm(f"改 {name}的从者 生命上限 9000")
            self.gm(f"改 {name}的从者 生命 9000")
        for user in self.neighbours:
            self.gm(f"情报 {PLAYERS[user]} {PLAYERS[self.victim]} 联络")

    def whim(self, user, *about):
        return Random(f"{self.seed}/{'' if user in self.neighbours else self.world}/{user}/{about}")

    def keep_secrets(self):
        """In the first war the victim is dead, and in the second only silent."""
        whim = self.whim(GM)
        if self.world:
            self.gm(f"加人 老周 {whim.random()}")
            self.gm("换人 老周 10001")
            self.say("10001", ".接受")
            self.say("10001", f".行动 {self.elsewhere[0]} 侦察\n.就绪")
            self.users |= {member.seat: member.user_id for member in self.members_of(self.game_in(GROUP))}
        else:
            self.gm(f"改 {PLAYERS[self.victim]} 生命 0")
        for user in self.strangers:
            self.gm(f"改 {PLAYERS[user]} 生命 {whim.randint(1, 100)}")
            self.gm(f"私信 {PLAYERS[user]} {whim.random()}")
            self.say(user, f".问 {whim.random()}")

    def give_orders(self, actions=tuple(Action), *, strangers_meet=False):
        meeting = self.whim(GM).sample(self.strangers, 2) if strangers_meet else ()
        for user in (*self.neighbours, *self.strangers):
            whim = self.whim(user, self.state.day)
            near = user in self.neighbours
            place, action = whim.choice(BOOK.regions[self.region] if near else self.elsewhere), whim.choice(actions)
            if user in meeting:
                place, action = self.whim(GM).choice(self.elsewhere), Action.INTERACT
            self.say(user, f".行动 {place} {action if near or user in meeting else whim.choice(list(Action))}")

    @property
    def others(self):
        return [user for user in self.users.values() if user not in (GM, SPECTATOR, *self.neighbours)]

    def seat_stand_ins(self):
        """So that the day waits for the neighbours alone, not even for an instant for anyone else."""
        self.say(self.victim, f".行动 {self.elsewhere[0]} 侦察")
        self.say(GM, ".gm 裁定 全部")
        for user in self.others:
            self.gm(f"托管 {PLAYERS.get(user, '老周')}")

    def look(self):
        # One neighbour stands for all, to save time.
        for witness in self.witnesses[len(self.neighbours) - 1 :]:
            witness.look()
            if self.state.automated:
                # A stand-in answers an offer at once, and an answer is for the offerer to read.
                witness.looks = [one for one in witness.looks if (one[0], one[1]) != (self.now, ".结盟 1号")]

    def run(self, until, strangers_answer):
        """`strangers_answer` gives when one of them, or the GM, answers a question that was opened at a time."""
        while True:
            waiting = [(self._answer_time(one, strangers_answer), one.key, one) for one in self.state.prompts]
            at, _, prompt = min(waiting, default=(until, "", None))
            wake = self.next_wake() or until
            if min(at, wake) >= until:
                self.run_until(until)
                return
            self.run_until(max(self.now, min(at, wake)))
            if at < wake:
                self._answer(prompt)

    def _answer_time(self, prompt, strangers_answer):
        user, asked = self.users[prompt.seat], self._asked_at.setdefault(prompt.key, self.now)
        whim = self.whim(user, prompt.purpose, "delay")
        if user not in self.neighbours:
            return strangers_answer(asked, whim)
        # The longest is past its timer.
        return max(asked, prompt.send_at) + timedelta(minutes=whim.choice([3, 17, 50, 2000]))

    def _answer(self, prompt):
        user = self.users[prompt.seat]
        del self._asked_at[prompt.key]
        if prompt.seat == GM_SEAT:
            self.gm("裁定 全部")
            return
        if user not in self.neighbours:
            self.say(user, ".待办")
        self.say(user, f".选 {self.whim(user, prompt.purpose).choice(prompt.choices).number}")


def at_once(asked, whim):
    return asked


def assert_only_secrets_differ(wars, **limit):
    assert wars[0].heard[GM] != wars[1].heard[GM]
    assert_alike(*(war.witnesses for war in wars), **limit)


def test_what_happens_elsewhere_changes_no_message_no_time_and_no_look_up(seed):
    def play(world):
        war = War(seed, world)
        war.keep_secrets()
        war.give_orders()
        war.gm("催")
        war.look()
        war.run_until(CLOSE - timedelta(minutes=1))
        war.seat_stand_ins()
        war.run(CLOSE + timedelta(hours=8, minutes=10), at_once)
        war.look()
        war.gm("催")
        war.gm("延期 1小时")
        war.run(CUT_OFF + timedelta(hours=2), at_once)
        for user in war.others:
            war.say(user, ".取消托管\n.撤回")
        war.run_until(NEXT_CLOSE - timedelta(hours=1))
        war.host.note_outage(war.game_in(GROUP).account, war.now - timedelta(minutes=30), war.now)
        war.wait(minutes=1)
        war.look()
        return war

    wars = play(0), play(1)
    assert_only_secrets_differ(wars)
    assert all(says(wars[0].heard[GROUP], f"grail.{key}") for key in ("reminder_public", "public_report", "outage"))


def test_a_question_that_waited_tells_how_long_but_not_for_whom_where_or_what(seed):
    ends = CLOSE + timedelta(hours=9, minutes=17)

    def play(world):
        war = War(seed, world, neighbours=1)
        war.keep_secrets()
        war.give_orders([Action.PROVOKE], strangers_meet=True)
        for moment in (ends - timedelta(minutes=1), ends + timedelta(minutes=1), CUT_OFF):
            war.run(moment, lambda asked, whim: max(asked, ends))
            war.look()
        return war

    wars = play(0), play(1)
    assert_only_secrets_differ(wars)
    assert next(line.at for line in wars[0].witnesses[0].mail if line.kind == "prompt") == ends


def test_whoever_is_not_asked_cannot_tell_how_far_the_day_has_come(seed):
    """In one war it is over at midnight, and in the other people take their time."""

    def play(world):
        war = War(seed, world, neighbours=1)
        war.keep_secrets()
        war.give_orders([Action.DEPLOY], strangers_meet=True)
        delays = range(200, 1400) if world else [0]
        for moment in (CLOSE + timedelta(minutes=1), CLOSE + timedelta(hours=14), CUT_OFF + timedelta(minutes=1)):
            war.run(moment, lambda asked, whim: asked + timedelta(minutes=whim.choice(delays)))
            war.look()
        return war

    wars = play(0), play(1)
    assert_only_secrets_differ(wars, before=EVE)
    hours = [shanghai(f"2027-01-{time}") for time in ("05 22:00", "05 23:00", "06 12:00", "06 13:00", "06 17:55")]
    for pair in zip(*(war.witnesses for war in wars), strict=True):
        assert [line.text for line in pair[0].mail] == [line.text for line in pair[1].mail]
        assert all(line.at in hours for witness in pair for line in witness.mail if line.at > CLOSE)


def test_an_early_close_does_not_tell_that_somebody_was_not_waited_for(seed):
    def play(world):
        war = War(seed, world, neighbours=1, house=["提前结算 开"])
        war.keep_secrets()
        war.give_orders()
        for user in (war.victim, *war.strangers):
            war.say(user, ".就绪")
        war.look()
        war.say(war.neighbours[0], ".就绪")
        assert war.state.period != "orders"
        return war

    assert_only_secrets_differ((play(0), play(1)))
