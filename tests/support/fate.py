"""A table of known sheets around the real host, and a bare arena with scripted dice."""

from bot.messages import render
from rules.core.text.notices import say
from rules.vof.battle.combat import Arena
from rules.vof.model.pack import Riddle
from rules.vof.model.state import Battle, Henchman, Side
from rules.vof.model.tables import ARCANUM_WORDS, CAMP_NAMES
from rules.vof.riddles.grading import grade
from tests.support.chat import GROUP, Chat
from tests.support.said import Like, said, says

ST = "影子"
# By name: camp, order, DT, henchmen. Each user is called as their character.
CAST = {
    "林秋": ("宝剑", 1, 20, "力量 月 愚者"),
    "苏晚": ("宝剑", 2, 12, "太阳 节制 世界"),
    "陆沉": ("圣杯", 3, 15, "皇帝 祭司 审判"),
}
RIDDLES = ["先有谁 | 鸡蛋/Egg | 目标怕黑", "后有谁 | 机器人三定律 | 目标怕水", "还有谁 | 乌托邦"]


class Table(Chat):
    def __init__(self, cast=CAST, seed="test", **options):
        super().__init__(seed=seed, **options)
        self.cast = list(cast)
        self.group(ST, ".开团 命运 书页")
        self.gm("房规 静默时段 无")
        self.gm("房规 回应时限 2小时")
        for name in cast:
            self.group(name, ".报名")
            self.private(name, f".建卡 {name}")
        if isinstance(cast, dict):
            for name, (camp, order, dt, henchmen) in cast.items():
                changes = [f"阵营 {camp}", f"行动顺序 {order}", f"使魔 {henchmen}", f"DT {dt}", "HP 10"]
                self.private(ST, "\n".join(f".gm 改 {name} {change}" for change in changes))

    def gm(self, text):
        return self.private(ST, f".gm {text}")

    def aloud(self, user, text):
        """What the group hears when someone types there."""
        return self.group(user, text)[GROUP]

    def start(self, *house, riddles=RIDDLES, target="陆沉", pose=None):
        for line in [*(f"房规 {rule}" for rule in house), *(f"谜题 {one}" for one in riddles), f"目标 {target}"]:
            self.gm(line)
        assert says(self.gm("开始")[ST], "vof.script.started")
        if pose:
            self.gm(f"出题 {pose}")
        return self

    def vote(self, name):
        """Everyone votes alike; returns what the last vote brings."""
        return [self.group(voter, f".猜 {name}") for voter in self.cast][-1]

    def to_siege(self, *house, st="塔 恋人 死神"):
        """By a right guess. The ST has a De, an iL and an Im."""
        self.start(*house, pose="小说")
        self.gm(f"改 ST 使魔 {st}")
        self.aloud("林秋", ".答 鸡蛋")
        return self.vote("陆沉")

    def to_melee(self, *house):
        """Undirected unless `house` says otherwise, so that only the PCs are asked."""
        self.start("混战操纵 关", *house, riddles=RIDDLES[:1], pose="小说")
        self.aloud("林秋", ".答 鸡蛋")
        return self.vote("跳过")

    def sheet(self, name):
        return next(sheet for sheet in self.state.pcs if sheet.name == name)

    @property
    def dts(self):
        return [sheet.dt for sheet in self.state.pcs]

    @property
    def asked(self):
        state = self.state
        return [state.side(prompt.seat).name for prompt in state.prompts]

    def others_pass(self):
        """Whoever has yet to move in this round of a siege. Returns what the last of them brings."""
        return [self.gm("待机") if name == "ST" else self.group(name, ".待机") for name in self.asked][-1]

    def dice(self, round=""):
        return self.aloud("林秋", f".战报 {round}")

    def let_stand(self):
        """The ST, asked to go over the replies, changes no verdict."""
        (prompt,) = self.state.prompts
        return self.private(ST, f".选 {prompt.choices[-1].number}")


def siege(*house, **options):
    table = Table()
    table.to_siege(*house, **options)
    return table


def siege_with_abilities():
    """苏晚's 太阳 has 重击, and her 节制 has 变形."""
    table = Table()
    table.private("苏晚", ".申请能力 1 重击\n.申请能力 2 变形")
    table.gm("批准 全部")
    table.to_siege()
    return table


def is_right(typed, answer):
    return grade(typed, Riddle(question="？", answers=[answer])) in ("exact", "right")


def melee(*house):
    table = Table()
    table.to_melee(*house)
    return table


def tag(name, **facts):
    return Like("vof.tag", name=name, **facts)


def action(**facts):
    return Like("vof.battle.action", **facts)


def attacked(text, who, **facts):
    """`who` is like "林秋 力量 ST 塔"."""
    name, own, enemy, target = who.split()
    return says(text, "vof.fight.attack", name=name, own=own, enemy=enemy, target=target, **facts)


def ordered(text, move):
    """`move` is like "力量 ST 塔"."""
    own, owner, target = move.split()
    return says(text, "vof.orders.made", action=action(own=tag(own), owner=owner, target=tag(target)))


def start_of_reveal(text):
    """The first line of the ending, which the text must hold. A long reveal comes in several messages."""
    facts, *_ = said(text, "vof.view.verdict")
    return render(say("vof.view.verdict", **facts)).splitlines()[0]


def clue_holds(clue, sheet):
    value, kinds = clue.facts["value"], [{"Im": "攻", "De": "防", "iL": "幻"}[one.kind] for one in sheet.henchmen]
    meanings = {
        "camp": lambda: CAMP_NAMES[sheet.camp] == value,
        "order": lambda: sheet.order == value,
        "order_within": lambda: sheet.order <= value,
        "order_odd": lambda: sheet.order % 2 == 1,
        "dt_within": lambda: sheet.dt <= value,
        "dt_odd": lambda: sheet.dt % 2 == 1,
        "arcanum": lambda: value in [one.name for one in sheet.henchmen],
        "kind": lambda: value in kinds,
        "pair": lambda: kinds.count(value) >= 2,
    }
    return meanings[clue.key.removeprefix("vof.clue.")]() == clue.facts["truth"]


def side(seat, henchmen, camp=None):
    """`henchmen` is like "力量7 月10"."""
    made = []
    for word in henchmen.split():
        name = word.rstrip("0123456789")
        made.append(Henchman.summon(ARCANUM_WORDS[name], int(word[len(name) :])))
    return Side(seat=seat, name=seat, camp=camp, henchmen=made)


def arena(*sides, dice=(), siege=True, once=False, limit=5):
    """`dice` are the sums that the pools will show; `.told` collects the narration."""
    sums, told = iter(dice), []
    made = Arena(
        Battle(siege=siege),
        {one.seat: one for one in sides},
        lambda *_: next(sums),
        lambda key, **facts: told.append((key, facts)),
        once,
        limit,
    )
    made.told = told
    made.begin_round()
    return made
