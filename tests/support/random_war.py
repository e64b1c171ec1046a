"""Seven players who do anything legal, on the rules alone. Each decision depends only on what is being decided."""

from collections import defaultdict
from random import Random

from bot.messages import render
from bot.packs.loading import starter_pack
from bot.sandbox.simulation import OPENING
from plugins.grail import RULESET
from rules.core import engine
from rules.core.model.state import Input
from rules.core.text.notices import CLOCK, GM, SENDER, Refusal
from rules.grail.content.board import BOOK, Action
from rules.grail.model.state import GrailState

PACK = starter_pack(RULESET)
SEATS = [f"seat{number}" for number in range(7)]
NAMES = ["赵甲子", "钱乙丑", "孙丙寅", "李丁卯", "周戊辰", "吴己巳", "郑庚午"]
PLAYS = ["迅击", "技击", "力击", "防御", "恢复", "恢复牌", "反击:迅击", "反击:力击", "待机"]
DEEDS = {
    action: ["", *(f"{kind.name} 小道消息" for kind in PACK.kinds_of(action))]
    for action in (Action.DEPLOY, Action.INTERFERE)
}
DEALINGS = [
    *[("ally", "{0}")] * 4,
    ("part", "{0}"),
    ("give", "{0} 令咒"),
    ("give", "{0} 魔力 5"),
    ("speak", "幸会"),
    ("pass_on", "{0} {1}"),
]
DEALINGS += [("guess", "{0} 无名氏")]


class Table:
    def __init__(self, seed, *, reloading=False, shuffle=None, scheming=SEATS):
        self.seed, self.reloading, self.scheming = seed, reloading, scheming
        self.shuffle = shuffle or (lambda seats: None)
        self.state, self.now = GrailState(seed=seed), OPENING
        self.state.house.quiet = None
        self.heard = defaultdict(list)
        self.actors, self.may_change = [], True
        self.after_each = lambda turn: None
        for seat, name in zip(SEATS, NAMES, strict=True):
            self.give(seat, "join", f"账号{seat}")
            self.give(seat, "create", name)
            self.give(seat, "background", f"身世{seat}")
            self.give(seat, "preset", f"{self.whim(seat).choice(BOOK.places)} 侦察")
        self.give(GM, "start")

    def fork(self):
        twin = object.__new__(Table)
        vars(twin).update(vars(self), state=self.state.model_copy(deep=True), heard=defaultdict(list))
        return twin

    def whim(self, *about):
        return Random(f"{self.seed}/{self.state.day}/{about}")

    def give(self, actor, verb, text=""):
        self.actors.append(actor)
        before = self.state.model_dump_json()
        if self.reloading:
            self.state = GrailState.model_validate_json(before)
        try:
            turn = engine.apply(RULESET, self.state, PACK, Input(verb=verb, actor=actor, text=text, at=self.now))
        except Refusal as refusal:
            self.state = GrailState.model_validate_json(before)
            self.heard[actor].append(render(refusal.text))
            return False
        for notice in turn.notices:
            self.heard[actor if notice.to == SENDER else notice.to].append(render(notice.text))
        self.heard["journal"] += [render(entry.text) + str(entry.roll) for entry in turn.journal]
        self.after_each(turn)
        return True

    def _someone(self, seat, whim, *, allies=False):
        side = self.state.sides[seat]
        numbers = [known.number for one, known in side.known.items() if not allies or one in side.allies]
        return f"{whim.choice(numbers or [1])}号"

    def deal(self, seat):
        """With whoever comes to mind, so that much of it is refused."""
        whim = self.whim(seat, "dealings")
        for verb, rest in whim.choices(DEALINGS, k=6):
            self.give(seat, verb, rest.format(*(self._someone(seat, whim) for _ in "ab")))
        for other in SEATS:
            for prompt in self.state.prompts_for(other):
                self.answer(prompt)

    def give_orders(self, seat, places=BOOK.places, whim=None):
        whim = whim or self.whim(seat, "orders")
        for who in ["", "从者 "][: 1 + (whim.random() < 0.3)]:
            action = whim.choices(list(Action), [3, 3, 1, 1, 3])[0]
            deed = whim.choice(DEEDS[action]) if seat in self.scheming and action in DEEDS else ""
            self.give(seat, "order", f"{who}{whim.choice(places)} {action} 密谋{seat} {deed}")
        if seat in self.scheming and places is BOOK.places and whim.random() < 0.4:
            pursuit = whim.choice(["跟踪 {}", "跟踪 {} 遇到 突袭", "跟随 {}", "跟随 {} 背叛"])
            self.give(seat, "order", pursuit.format(self._someone(seat, whim, allies="跟随" in pursuit)))
        self.give(seat, "take_hits", whim.choice("开开开关"))
        self.give(seat, "tactics", f"撤退 {whim.choice([0, 30, 60])} 遭遇 {whim.choice(['交谈', '离开', '战斗'])}")

    def _declare(self, prompt, whim):
        state, seat = self.state, prompt.seat
        if whim.random() < 0.15:
            self.give(seat, "seal", whim.choice(["召回", "强化", "回魔", "强制 退下"]))
        if prompt not in self.state.prompts:
            # Its servant was all that it had there.
            return
        servant, master = state.servant_of(seat), state.units[seat]
        cards = PLAYS + ([*servant.skills[-2:], servant.phantasm] if servant else [])
        for _ in range(3):
            words = [*whim.sample(cards, 3), "御主", whim.choice([*master.spells, *master.items, "防御", "护卫"])]
            words += ["目标", str(whim.randint(1, 8))] * (whim.random() < 0.3) + [
                whim.choice(["", "", "撤退", "求援", "停手"])
            ]
            if self.give(seat, "declare", " ".join(words)):
                return

    def answer(self, prompt):
        whim, kind = self.whim(prompt.purpose), prompt.purpose.partition("/")[0]
        if prompt.seat == GM:
            self.give(GM, "rule", "全部")
        elif kind == "battle" and whim.random() < 0.6:
            self._declare(prompt, whim)
        elif kind == "change" and self.may_change and whim.random() < 0.5:
            self.give(prompt.seat, "order", f"{whim.choice(BOOK.places)} {whim.choice(list(Action))}")
        if prompt in self.state.prompts:
            self.give(prompt.seat, "choose", str(whim.choice(prompt.choices).number))

    def resolve_day(self):
        day = self.state.day
        while self.state.stage == "running" and self.state.day == day:
            seats = sorted({prompt.seat for prompt in self.state.prompts})
            self.shuffle(seats)
            if seats:
                self.answer(self.state.prompts_for(seats[0])[0])
            else:
                alarm = engine.next_alarm(RULESET, self.state)
                self.now = alarm.at
                self.give(CLOCK, alarm.verb, alarm.text)

    def play_day(self):
        seats = list(SEATS)
        for seat in self.scheming:
            self.deal(seat)
        self.shuffle(seats)
        for seat in seats:
            self.give_orders(seat)
        self.resolve_day()

    def look_around(self, seat):
        for verb in ("sheet", "intel", "map", "todo", "order"):
            self.give(seat, verb)

    def play(self, days):
        while self.state.stage == "running" and self.state.day <= days:
            self.play_day()
        return self
