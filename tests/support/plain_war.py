"""A war on the plain pack, typed at and read as a chat, but with no store in between and with dice that can be loaded.

Masters are 甲, 乙, 丙…; their servants are 青龙, 白虎, 朱雀…, of a neutral class, with attack 100 and life 1000.
Every attribute is 3, so a check is at 50. A side numbers strangers as it meets them: a master 1号, its servant 2号.
"""

from copy import copy
from datetime import timedelta
from pathlib import Path
from unittest.mock import patch

from bot.commands.registry import load_registry
from bot.commands.table import CommandTable
from bot.messages import render
from bot.packs.files import from_disk
from bot.packs.loading import laid_on, load_pack
from bot.packs.toml_files import merge
from plugins.grail import RULESET
from rules.core import dice, engine, ruleset
from rules.core.model.state import Input
from rules.core.text.notices import CLOCK, GM, SENDER, Refusal
from rules.grail.content.classes import ServantClass
from rules.grail.model.state import GrailState
from tests.support.chat import GROUP, shanghai
from tests.support.said import Like, says

_FILE = Path(__file__).with_name("plain_pack.toml")
# As the book alone has it; and as a GM's upload, which is lent the starter's kinds, rumours, stages and tags.
PACK = load_pack(RULESET, _FILE)
SCHEMING_PACK = laid_on(RULESET, merge(from_disk(_FILE).sources))
MASTERS = "甲乙丙丁戊己庚辛壬"
SERVANTS = ("青龙", "白虎", "朱雀", "玄武", "麒麟", "貔貅", "饕餮")
COLOURS = "红蓝黄绿紫灰黑白褐"
NOW = shanghai("2027-01-04 10:00")
SUCCEED, FAIL = 1, 100
IDLE = "待机 待机 待机"

_TABLE = CommandTable(load_registry().commands_of(RULESET.id))
_CHATS = {"gm": "GM", "group": GROUP}


def _read(text):
    typed = _TABLE.look_up(text[1:])
    return typed.rows[0].verb, typed.argument


class Lobby:
    """Everyone has a sheet, and a preset that meets nobody."""

    def __init__(self, players=2, seed="rules", *, borrowing=(), **numbers):
        """`borrowing` are the sections to take from the starter, such as "kinds"."""
        sections = {name: getattr(SCHEMING_PACK, name) for name in borrowing}
        self.pack = PACK.model_copy(update=sections | {"numbers": PACK.numbers.model_copy(update=numbers)})
        self.state = GrailState(seed=seed)
        self.state.house.review, self.state.house.quiet = False, None
        self.now, self.journal, self.inbox = NOW, [], {}
        # A roll whose key contains one of these comes up as given. The last to be set wins.
        self.dice = {}
        for name, colour in zip(MASTERS[:players], COLOURS, strict=False):
            self.apply(name, "join", f"玩家{colour}")
            for line in (f".建卡 {name}", f".外貌 {colour}衣人", ".预设 教堂 部署"):
                self.say(name, line)

    def _throw(self, seed, key, sides, chance, forced, count=1):
        loaded = [face for part, face in self.dice.items() if part in key]
        return dice.throw(seed, key, sides, chance, loaded[-1] if loaded else forced, count)

    def apply(self, actor, verb, text=""):
        """Returns the reply. Everything else goes to the inboxes."""
        before = self.state.model_dump_json()
        try:
            with patch.object(ruleset, "throw", self._throw):
                done = engine.apply(
                    RULESET, self.state, self.pack, Input(verb=verb, actor=actor, text=text, at=self.now)
                )
        except Refusal as refusal:
            self.state = GrailState.model_validate_json(before)
            return render(refusal.text)
        # As the host does, so that nothing can lean on what is not stored.
        self.state = GrailState.model_validate_json(self.state.model_dump_json())
        self.journal += done.journal
        for notice in done.notices:
            if notice.to != SENDER:
                self.inbox.setdefault(_CHATS.get(notice.to, notice.to), []).append(notice.text)
        return "\n".join(render(notice.text) for notice in done.notices if notice.to == SENDER)

    def replay(self, seed):
        """The same position under other dice."""
        other = copy(self)
        other.state = GrailState.model_validate_json(self.state.model_dump_json())
        other.state.seed, other.journal, other.inbox, other.dice = seed, [], {}, {}
        return other

    def say(self, who, text):
        return self.apply(GM if who == "GM" else who, *_read(text))

    def gm(self, text):
        return self.say("GM", f".gm {text}")

    def read(self, who):
        """All that has been pushed to a player, "GM" or the group since they last read."""
        return "\n".join(map(render, self.inbox.pop(who, [])))

    def __getitem__(self, name):
        return next(unit for unit in self.state.units.values() if unit.name == name)

    def set(self, name, **fields):
        unit = self[name]
        for field, value in fields.items():
            if field in unit.attributes:
                unit.attributes[field] = value
            else:
                setattr(unit, field, value)
        return self

    def chances(self, *parts):
        """The chance of each check so far whose key contains all the parts."""
        rolls = [entry.roll for entry in self.journal if entry.roll and entry.roll.chance is not None]
        return [roll.chance for roll in rolls if all(part in roll.key for part in parts)]

    @property
    def log(self):
        return "\n".join(render(entry.text) for entry in self.journal)


class War(Lobby):
    """Day 1, taking orders. Confirmations fail until a case says otherwise."""

    def __init__(self, players=2, seed="rules", **numbers):
        super().__init__(players, seed, **numbers)
        self.gm("开始")
        for name, servant_name, colour in zip(MASTERS[:players], SERVANTS, COLOURS, strict=False):
            master, servant = self[name], self.state.servant_of(name)
            master.attributes = dict.fromkeys(master.attributes, 3)
            master.spells, master.max_mana, master.mana = [], 140, 100
            servant.name, servant.appearance, servant.phantasm = servant_name, f"{colour}甲武士", ""
            servant.servant_class = ServantClass.SHIELDER
            self.state.sides[name].goal = ""
        self.dice["/confirm/"] = FAIL
        self.journal, self.inbox = [], {}

    def day(self, **orders):
        """Gives each master its order, or its orders in a list, and closes the day."""
        for who, given in orders.items():
            for order in [given] if isinstance(given, str) else given:
                reply = self.say(who, f".行动 {order}")
                assert says(reply, "grail.receipt", heading="recorded"), reply
        self.apply(CLOCK, "close")
        return self

    def _prompts(self, who):
        return self.state.prompts_for(GM if who == "GM" else who)

    def asked(self, who):
        return "\n".join(render(prompt.question) for prompt in self._prompts(who))

    def options(self, who):
        """The labels of their open choices, to compare with `Like`."""
        return [choice.label for prompt in self._prompts(who) for choice in prompt.choices]

    def choose(self, **labels):
        """Each label is a `Like`, such as `approach("突袭", "乙")`."""
        for who, label in labels.items():
            numbers = [
                choice.number for prompt in self._prompts(who) for choice in prompt.choices if label == choice.label
            ]
            assert numbers, f"{who} has no choice {label} among {self.options(who)}"
            self.say(who, f".选 {numbers[0]}")
        return self

    def lapse(self):
        """The open prompts run out."""
        self.now += timedelta(hours=3)
        for prompt in list(self.state.prompts):
            self.apply(CLOCK, "expire", prompt.key)
        return self

    def finish_day(self):
        """Every remaining question takes its default."""
        if self.state.period == "resolving":
            self.apply(CLOCK, "rush")
        return self

    def battle(self, *names):
        """A battle staged by the GM, outside the day's phases."""
        reply = self.gm("开战 " + " ".join(names or "甲乙"))
        assert says(reply, "grail.desk.battle_started"), reply
        return self

    def round(self, **declared):
        for who, plays in declared.items():
            reply = self.say(who, f".出招 {plays}")
            assert says(reply, "grail.declare.recorded"), reply
        return self

    def exchange(self, mine, theirs, after=""):
        """One 回合 of 甲 against 乙, who idle through the 轮 not given, and fight on unless `after` says not."""

        def filled(plays):
            return " ".join([*plays.split(), "待机", "待机", "待机"][:3]) + " 继续"

        if not self.state.battles:
            self.battle()
        return self.round(甲=f"{filled(mine)} {after}", 乙=filled(theirs))

    def lost(self, *names):
        """The life that each is missing."""
        wounds = tuple(self[name].max_life - self[name].life for name in names)
        return wounds if len(names) > 1 else wounds[0]

    def number(self, who, name):
        """What a side calls a stranger. With several sides in view, the dice decide who comes first."""
        return self.state.sides[who].known[self[name].id].number

    def knows(self, who, name):
        known = self.state.sides[who].known.get(self[name].id)
        return known is not None and known.confirmed

    def scouting(self, target="码头 部署", **others):
        """甲 scouts the harbour and finds 乙, whom it has confirmed, and is asked what to do."""
        self.gm("情报 甲 乙")
        return self.day(甲="港区 侦察", 乙=target, **others)


def approach(manner, whom, card=""):
    return Like("grail.approach.option", manner=manner, whom=whom, card=card)


def blow(card, **facts):
    return Like("grail.told.blow", card=card, **facts)


def stance(name):
    return Like("grail.meeting.stance", stance=name)
