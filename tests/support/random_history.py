"""Either game played at random through the real host: quiet hours, timeouts, seat changes, pauses and restarts.

Also, reading what a rewind has told people.
"""

import re
from copy import copy
from dataclasses import replace
from datetime import timedelta
from random import Random

from bot.messages import render
from bot.sandbox.autoplay import Autoplay, ChatCommand, commands_for
from bot.sandbox.chat import ACCOUNT
from bot.store import history, leftovers, schema
from bot.store.database import MEMORY, connect
from rules.core import characters
from rules.core.text.notices import say
from tests.support.chat import GROUP, Chat, Heard
from tests.support.said import Like, said, says

GM = "GM"
HOUSE_RULES = {
    "grail": ["审核 关", "审核 开", "提前结算 开", "周期 1"],
    "vof": ["失败扣时 3", "混战操纵 关"],
    None: ["回应时限 30分钟", "回应时限 4小时", "静默时段 23:00-07:00", "静默时段 无", "静默时段 00:00-08:00"],
}


class RandomGame(Chat):
    def __init__(self, ruleset, seed):
        super().__init__(seed=seed)
        self.rules, self.chance, self.newcomers = self.host.registry.rulesets[ruleset], Random(seed), 0
        # What players were told had been taken: (seat, text as typed, time).
        self.acknowledged = []
        table = Autoplay(self, self.rules)
        table.open("冬木", ["甲", "乙", "丙", "丁"])
        table.settle()
        for command in (
            ("题数 4", *(f"改 {name} DT 40" for name in self.rules.characters(self.state))) if ruleset == "vof" else ()
        ):
            self.gm(command)
        table.start()
        assert self.state.stage == "running"

    def fork(self):
        twin = copy(self)
        twin.host = replace(self.host, engine=connect(MEMORY))
        with self.host.engine.connect() as source, twin.host.engine.connect() as target:
            source.connection.driver_connection.backup(target.connection.driver_connection)
        twin.chance, twin.transcript, twin.acknowledged = copy(self.chance), [], list(self.acknowledged)
        return twin

    @property
    def game(self):
        return self.game_in(GROUP)

    def gm(self, command):
        return self.private(GM, f".gm {command}")

    def confirmed(self, command):
        """As a GM who agrees to whatever they are shown."""
        heard = self.gm(command)
        return self.gm("确认") if says(heard[GM], "gm.preview") else heard

    def players(self):
        """By seat: its account."""
        members = sorted(self.members_of(self.game), key=lambda one: one.seat)
        return {one.seat: one.user_id for one in members if one.plays}

    def name(self):
        names = characters.seat_names(self.rules, self.state)
        return self.chance.choice([names[seat] for seat in self.players()])

    def read(self, query, *arguments):
        with self.host.engine.connect() as db:
            return query(db, 1, *arguments)

    def rolls(self):
        return [(line.number, line.entry.roll) for line in self.read(history.lines_from) if line.entry.roll]

    def reports(self):
        with self.host.engine.connect() as db:
            table = schema.reports
            rows = db.execute(table.select().where(table.c.live).order_by(table.c.id))
            return [(row.audience, row.day, row.text) for row in rows]

    def unaccounted(self):
        """The seats with an acknowledged input that neither counts nor waits."""
        counting = [one.record for one in self.read(history.records_from) if not one.record.lapsed]
        records = counting + [one.record for one in self.read(leftovers.kept_until) if not one.record.lapsed]
        held = {(one.input.actor, one.origin.at if one.origin else one.input.at) for one in records}
        return {(seat, at, text) for seat, text, at in self.acknowledged if (seat, at) not in held}

    def type_as(self, member, text, *, in_group=False):
        # A second apart, so that a moment names one input.
        self.run_until(self.now + timedelta(seconds=1))
        before = self.game.document
        self.say(member.user_id, text, GROUP if in_group else None)
        if member.plays and self.game.document != before:
            self.acknowledged.append((member.seat, text, self.now))

    def _move(self):
        game = self.game
        members = sorted(self.members_of(game), key=lambda one: one.seat)
        registry = self.host.registry
        due = [(one, commands_for(registry, game, one)) for one in members if one.seat not in game.state.automated]
        if not (due := [pair for pair in due if pair[1] and pair[0].seat != "group"]):
            return self._wait()
        member, commands = self.chance.choice(due)
        if self.rules.id == "vof" and "战术" in commands[0].text:
            # A standing tactic would play the rest of the battle at once.
            commands = [ChatCommand(f".选 {game.state.prompts[0].choices[0].number}", False)]
        for command in commands:
            self.type_as(member, command.text, in_group=command.in_group)
        return None

    def _wait(self):
        if self.state.paused_at:
            self.gm("继续")
        elif wake := self.next_wake():
            self.run_until(wake)

    def _standing_order(self):
        member = self.chance.choice(
            sorted((one for one in self.members_of(self.game) if one.plays), key=lambda one: one.seat)
        )
        grail = [".预设 机场 侦察", ".预设 公园 挑衅", ".战术 撤退 50", ".战术 遭遇 交谈", ".传信 1号 你好", ".就绪"]
        self.type_as(member, self.chance.choice(grail if self.rules.id == "grail" else [".战术 集火 超时", ".战术 关"]))

    def _change_a_seat(self):
        name = self.name()
        if self.chance.random() < 0.5:
            self.newcomers += 1
            self.gm(f"换人 {name} 新人{self.newcomers}")
            self.private(f"新人{self.newcomers}", ".接受")
        else:
            self.gm(f"托管 {name}")
            self._move()
            self.gm(f"托管 {name} 取消")

    def _pause(self):
        self.gm("暂停")
        self._move()
        self.wait(minutes=self.chance.choice([5, 300]))
        self.gm("继续")

    def _restart(self):
        since, self.now = self.now, self.now + timedelta(minutes=self.chance.choice([1, 40, 400]))
        self.host = replace(self.host)
        self.host.note_outage(ACCOUNT, since, self.now)
        self.run_until(self.now)

    def _change_a_rule(self):
        rule = self.chance.choice(HOUSE_RULES[self.rules.id] + HOUSE_RULES[None])
        assert says(self.gm(f"房规 {rule}")[GM], "core.house_changed")

    def play(self, steps):
        events = {
            self._move: 60,
            self._wait: 6,
            self._standing_order: 6,
            lambda: self.gm("截止"): 2,
            lambda: self.gm("公告 夜深了"): 1,
            self._change_a_seat: 2,
            self._pause: 2,
            self._restart: 2,
            self._change_a_rule: 2,
        }
        for _ in range(steps):
            if self.game.stage == "running":
                self.chance.choices(list(events), list(events.values()))[0]()
        return self

    def an_override(self):
        one, other = self.name(), self.name()
        if self.rules.id == "vof":
            return self.chance.choice([f"改 {one} DT -2", f"改 {one} HP 3", "延期 1小时", f"改 {one} 阵营 宝剑"])
        edits = [f"改 {one} 生命 -5", f"改 {one}的从者 生命 0", f"改 {one} 背景 孤儿", f"改 {one} 物品 +护符=暖的"]
        staging = [f"开战 {one} {other}", f"情报 {one} {other}", f"代 {one} 行动 教堂 侦察", f"效果 {one} 毒 生命-9"]
        return self.chance.choice([*edits, *staging, "追加 群 起雾了", "停战", f"加人 老周 跟随 {one}"])

    def a_rewind(self):
        kind = self.chance.choice(["force", "force", "roll back", "undo", "undo"])
        if kind == "undo":
            return "撤销"
        if kind == "roll back":
            return f"回档 {self.chance.randint(1, self.state.day)} {self.chance.choice(['', '', '重来'])}"
        number, roll = self.chance.choice(self.rolls()[-25:])
        value = self.chance.randint(roll.count, roll.count * roll.sides)
        return f"改判 {number} {value if roll.chance is None else '失败' if roll.success else '成功'}"

    def heard_since(self, start):
        return Heard([line for line in self.transcript[start:] if line.speaker is None])


def without_numbers(text):
    """Choices and letters are numbered on through an undo, and the chronicle, whose digest is posted, records it."""
    for key, fact in {"host.serial": "serial", "core.prompt": "first", "gm.digest": "digest"}.items():
        for facts in said(text, key):
            text = text.replace(render(say(key, **facts)), render(say(key, **facts | {fact: facts[fact] and 1})))
    return re.sub(r"(?m)^\d+\. ", "", text)


def rewound(reply, key, /, **facts):
    """Whether the GM is told that such a rewind was carried out, not just shown it."""
    return says(reply, "gm.rewind_done", note=Like(key, **facts))


def typed(name, text):
    return Like("gm.typed", name=name, text=text)


def withdrawn(text):
    """The lines that its corrections strike out."""
    return "\n".join(line for one in said(text, "gm.correction") for line in one["lines"])


def the_group():
    """As it is named among those who are corrected."""
    return render(say("gm.the_group"))
