"""The moments of a game at which the corpus's sentences are typed.

`python -m tests.sentences.scenes [name…]` describes each, and shows what its speaker last saw.
"""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from inspect import getdoc
from textwrap import indent

from bot.store import schema
from rules.grail.model.course import Talk
from rules.grail.model.scenes import Approach
from rules.grail.model.units import Acquaintance
from tests.support import fate
from tests.support.chat import GROUP, Chat

GM, ST = "老周", fate.ST
# Each user goes by a nickname that is no character's name.
LIN, LEI, SU, GU = "阿秋", "豹哥", "小白", "舟舟"
CAST = {LIN: ("林秋", "公园"), LEI: ("雷豹", "机场"), SU: ("苏白", "写字楼区"), GU: ("顾舟", "教堂")}
SERVANTS = {"林秋": "哪吒", "雷豹": "眉间尺", "苏白": "后羿", "顾舟": "郑和"}
# One of these tags begins with a word of the grammar.
STRANGERS = {"雷豹": "打更老人", "眉间尺": "青衣少年", "顾舟": "黑伞女人"}
# It rolls 林秋 the dice that the corpus shares out.
SEED = "sentences21"
MESSAGES_SHOWN = 3


def _copy(original):
    chat = Chat(registry=original.host.registry)
    chat.now, chat.host.library = original.now, original.host.library
    with original.host.engine.connect() as source, chat.host.engine.connect() as target:
        source.connection.driver_connection.backup(target.connection.driver_connection)
    return chat


@dataclass
class Scene:
    name: str
    speaker: str
    build: Callable[[], Chat]

    @cached_property
    def original(self):
        chat = self.build()
        # The speaker takes a moment to read.
        chat.wait(minutes=1)
        return chat

    def copy(self):
        """A chat of its own at this moment, in which nothing has been heard yet."""
        return _copy(self.original)

    def describe(self):
        seen = [line for line in self.original.transcript if line.chat in (self.speaker, GROUP) and not line.speaker]
        shown = [f"  [{'private' if line.private else 'group'}]\n{indent(line.text, '    ')}" for line in seen]
        return "\n".join([f"=== {self.name} ===", getdoc(self.build), "", *shown[-MESSAGES_SHOWN:], ""])


SCENES = {}


def scene(speaker):
    def register(build):
        SCENES[build.__name__] = Scene(build.__name__, speaker, build)
        return build

    return register


def _type(chat, user, *commands):
    for command in commands:
        reply = chat.ask(user, command)
        assert chat.last_result.accepted, f"{command}: {reply}"


def _unit(state, name):
    return next(unit for unit in state.units.values() if unit.name == name)


def _side(state, name):
    return state.sides[_unit(state, name).side]


def _menu(chat, kind):
    """The values of 林秋's one open question, whose choices are numbered from 1."""
    state = chat.state
    (prompt,) = state.prompts_for(_side(state, "林秋").seat)
    assert prompt.purpose.startswith(kind), prompt.purpose
    assert [choice.number for choice in prompt.choices] == list(range(1, len(prompt.choices) + 1))
    return [choice.value for choice in prompt.choices]


def _manners(values):
    return [value and Approach.model_validate_json(value).manner for value in values]


def _choose(chat, user, name, fits):
    state = chat.state
    (prompt,) = state.prompts_for(_side(state, name).seat)
    _type(chat, user, f".选 {next(choice.number for choice in prompt.choices if fits(choice.value))}")


def _lobby(*with_sheets):
    chat = Chat(start="2027-01-04 12:10", seed=SEED)
    chat.group(GM, ".开团 圣杯 冬木")
    for user in CAST:
        chat.group(user, ".报名")
    for user in with_sheets:
        name, spot = CAST[user]
        _type(chat, user, f".建卡 {name}", f".预设 {spot} 区域互动")
    return chat


def _second_day():
    chat = _copy(_first_day_played())
    chat.transcript += _first_day_played().transcript
    return chat


@cache
def _first_day_played():
    """Relics settle who is summoned, and the GM settles who knows whom, so that neither rests on the dice."""
    chat = _lobby(*CAST)
    relics = {item.relic_of: item.name for item in chat.game_in(GROUP).pack.items}
    _type(chat, GM, *(f".gm 改 {name} 物品 {relics[servant]}" for name, servant in SERVANTS.items()))
    _type(chat, GM, ".gm 开始", ".gm 改 林秋 物品 无", ".gm 改 林秋 魔力 60")
    _type(chat, GM, ".gm 改 林秋 魔术 掌心雷", ".gm 改 林秋 魔术 +止血诀")
    _type(chat, GM, ".gm 情报 林秋 雷豹", f".gm 情报 林秋 {SERVANTS['雷豹']} 攻击", ".gm 情报 林秋 顾舟")
    _type(chat, GM, ".gm 情报 林秋 苏白", ".gm 情报 雷豹 林秋", ".gm 情报 林秋 雷豹 联络", ".gm 情报 雷豹 林秋 联络")
    _type(chat, LIN, ".行动 学校 侦察")
    _close(chat)
    _type(chat, GM, ".gm 发布", ".gm 改 林秋 生命 70")
    state = chat.state
    assert (state.day, state.period) == (2, "orders")
    assert {name: state.servant_of(_unit(state, name).id).name for name in SERVANTS} == SERVANTS
    assert _unit(state, "林秋").spells == ["掌心雷", "止血诀"]
    known = _side(state, "林秋").known
    assert [known[_unit(state, name).id].number for name in ("雷豹", SERVANTS["雷豹"], "顾舟", "苏白")] == [1, 2, 3, 4]
    assert known[_unit(state, "雷豹").id].contact
    return chat


def _close(chat):
    """Ends the orders, and lets every question take its default."""
    _type(chat, GM, ".gm 截止")
    if chat.state.period == "resolving":
        _type(chat, GM, ".gm 截止")
    assert chat.state.period == "review"


def _resolving(orders):
    chat = _second_day()
    for user, commands in orders.items():
        _type(chat, user, *commands)
    _type(chat, GM, ".gm 截止")
    assert chat.state.period == "resolving"
    return chat


@scene(LIN)
def lobby_new():
    """A Grail War, 冬木, is taking players. The speaker has just joined in the group, and has no character yet."""
    chat = _lobby(LEI, SU)
    assert sum(bool(unit.name) for unit in chat.state.units.values()) == 2
    return chat


@scene(LIN)
def lobby_sheet():
    """The same lobby. The speaker has just made 林秋, a 魔术师, and has written no background, looks or preset. The
    dice to share out among 力量 敏捷 智力 感知 魅力 are in the last message. The places are 商业区 图书馆 机场
    (市中心), 码头 写字楼区 (港区), 学校 公园 (文教区) and 工业区 教堂 (城郊)."""
    chat = _lobby(LEI, SU)
    _type(chat, LIN, ".建卡 林秋")
    side = _side(chat.state, "林秋")
    assert sorted(side.dice) == [1, 3, 4, 5, 5]
    assert not side.presets
    return chat


@scene(LIN)
def orders():
    """Day 2 of the war, with orders open and none given yet. The speaker is 林秋 (70 of 100 life, three seals, the
    spells 掌心雷 and 止血诀), whose servant is the Lancer 哪吒. Yesterday's order was 学校 侦察, and the preset is
    公园 区域互动. 林秋 knows 1号 雷豹, 2号 眉间尺 (his servant), 3号 顾舟 and 4号 苏白, and has talked to 雷豹
    alone, so can write only to him. The actions are 侦察, 区域互动, 部署, 干涉 and 挑衅. The scenes below, down to
    `letter`, go on from here."""
    chat = _second_day()
    _type(chat, LIN, ".角色", ".情报", ".地图")
    assert not _side(chat.state, "林秋").orders
    return chat


@scene(LIN)
def ordered():
    """As `orders`, but 林秋 has already ordered 图书馆 区域互动 查资料 for today, and the servant to 机场 侦察."""
    chat = _second_day()
    _type(chat, LIN, ".行动 图书馆 区域互动 查资料", ".行动 从者 机场 侦察")
    assert len(_side(chat.state, "林秋").orders) == 2
    return chat


@scene(LIN)
def scout_menu():
    """Day 2 is being resolved. 林秋 and the servant, scouting 码头 unseen, have found 4号 苏白 without a servant, and
    are asked what to do about it."""
    chat = _resolving({LIN: [".行动 码头 侦察"], SU: [".行动 码头 区域互动", ".行动 从者 工业区 区域互动"]})
    assert _manners(_menu(chat, "approach")) == ["", "试探", "突袭", "进攻", "接触"]
    return chat


@scene(LIN)
def meeting_menu():
    """Day 2 is being resolved. 1号 雷豹 and 眉间尺 have walked up to 林秋 at 码头, who is asked how to meet them."""
    chat = _resolving({LIN: [".行动 码头 区域互动"], LEI: [".行动 码头 侦察"], SU: [".行动 教堂 区域互动"]})
    _choose(chat, LEI, "雷豹", lambda value: _manners([value]) == ["接触"])
    assert _menu(chat, "meet") == ["交谈", "亮出令咒", "离开", "战斗"]
    return chat


@scene(LIN)
def provoked_menu():
    """Day 2 is being resolved. 4号 苏白 is provoking in 文教区, where 林秋 is, who is asked whether to answer."""
    chat = _resolving({LIN: [".行动 学校 区域互动"], SU: [".行动 公园 挑衅"]})
    assert _manners(_menu(chat, "approach")) == ["", "接触", "进攻"]
    return chat


@scene(LIN)
def change_menu():
    """Day 2 is being resolved. The servant, scouting apart at 码头, has seen someone, so 林秋 may keep the order
    图书馆 区域互动, give it up, or send another order in its place (anything but 侦察)."""
    chat = _resolving(
        {
            LIN: [".行动 图书馆 区域互动", ".行动 从者 码头 侦察"],
            SU: [".行动 工业区 区域互动", ".行动 从者 码头 区域互动"],
        }
    )
    if chat.state.prompts[0].purpose.startswith("approach"):
        # The dice let the servant tell who it was, and it stays hidden.
        _choose(chat, LIN, "林秋", lambda value: not value)
    assert _menu(chat, "change") == ["keep", "give up"]
    return chat


@scene(LIN)
def battle():
    """林秋 and the Lancer 哪吒 face 1号 雷豹 and 2号 眉间尺, and are asked to declare the first 回合: three
    plays for the servant, and perhaps one for the master. The other side has yet to declare."""
    chat = _second_day()
    _type(chat, GM, ".gm 开战 林秋 雷豹")
    state = chat.state
    assert state.battle_of(_unit(state, "林秋").id)
    assert all(state.prompts_for(_side(state, name).seat) for name in ("林秋", "雷豹"))
    return chat


@scene(LIN)
def letter():
    """As `orders`, and a letter from 1号 雷豹 has just reached 林秋."""
    chat = _second_day()
    _type(chat, LEI, ".传信 1号 明天要不要联手？")
    assert "明天要不要联手" in chat.heard[LIN]
    return chat


@cache
def _second_day_played():
    """林秋's notes are written into the state, since whom a meeting unmasks rests on the dice."""
    chat = _second_day()
    _type(chat, GM, *(f".gm 改 {name} 外貌 {tag}：看不出来历" for name, tag in STRANGERS.items()))
    _close(chat)
    _type(chat, GM, ".gm 发布", ".gm 盟约 林秋 苏白", ".gm 改 林秋 物品 参片", ".gm 改 林秋 物品 +急救包")
    _type(chat, GM, ".gm 情报 顾舟 林秋", ".gm 情报 顾舟 林秋 联络")
    state = chat.state
    known = _side(state, "林秋").known
    for name, tag in STRANGERS.items():
        unit, talked = _unit(state, name), name == "顾舟"
        seen = {"seen_day": 2, "seen_at": "码头", "guesses_left": int(unit.is_servant)}
        known[unit.id] = Acquaintance(number=known[unit.id].number, tag=tag, met_day=2 * talked, contact=talked, **seen)
    state.course.talks.append(Talk(day=2, units=[_unit(state, name).id for name in ("林秋", "顾舟")]))
    with chat.host.engine.begin() as db:
        db.execute(schema.games.update().values(state=state.model_dump_json()))
    return chat


def _third_day():
    chat = _copy(_second_day_played())
    chat.transcript += _second_day_played().transcript
    return chat


@scene(LIN)
def dealings():
    """Day 3, with orders open and none given yet. 林秋 carries 参片 and 急救包, and is allied with 4号 苏白. The
    rest are strangers again: 1号 打更老人 and the servant 2号 青衣少年 were seen yesterday, and 3号 黑伞女人 was talked
    to, so is still within hearing and reach."""
    chat = _third_day()
    _type(chat, LIN, ".角色", ".情报")
    return chat


@scene(LIN)
def offered():
    """As `dealings`, and 黑伞女人 has just offered 林秋 an alliance."""
    chat = _third_day()
    _type(chat, GU, f".结盟 {_side(chat.state, '顾舟').known[_unit(chat.state, '林秋').id].number}号")
    assert _menu(chat, "ally") == ["accept", "decline"]
    return chat


@scene(LIN)
def strangers_battle():
    """As `dealings`, but 林秋 and 哪吒 face 打更老人 and 青衣少年, and are asked to declare the first 回合."""
    chat = _third_day()
    _type(chat, GM, ".gm 开战 林秋 雷豹")
    assert chat.state.battle_of(_unit(chat.state, "林秋").id)
    return chat


@scene(LIN)
def wish():
    """Everyone else has conceded, and 林秋 is asked for a wish."""
    chat = _second_day()
    for user in (LEI, SU, GU):
        _type(chat, user, ".认输")
    _close(chat)
    _type(chat, GM, ".gm 发布")
    assert _menu(chat, "wish") == [""]
    return chat


@scene(GM)
def gm_dealings():
    """The speaker is the GM on day 3. 林秋 and 苏白 are allies, the church has a bounty on 雷豹, and the Grail is to
    gather at 公园."""
    chat = _third_day()
    _type(chat, GM, ".gm 悬赏 雷豹", ".gm 显现 公园")
    return chat


@scene(GM)
def gm_lobby():
    """The speaker is the GM of the Grail War 冬木. 林秋, 雷豹, 苏白 and 顾舟 have characters and presets, so it could
    start."""
    chat = _lobby(*CAST)
    _type(chat, GM, ".gm 总览")
    assert chat.state.stage == "lobby"
    return chat


@scene(GM)
def gm_orders():
    """The speaker is the GM, at noon on Monday 4 January 2027. Day 2's orders are open, and only 雷豹 has given one."""
    chat = _second_day()
    _type(chat, LEI, ".行动 商业区 挑衅")
    _type(chat, GM, ".gm 总览")
    assert not chat.state.cases
    return chat


@scene(GM)
def gm_cases():
    """The speaker is the GM, and day 2 is being resolved. Two things wait: #1, 林秋's question 结界能挡住使魔吗？,
    and #2, 苏白's custom action 码头 干涉 炸断栈桥."""
    chat = _resolving({LIN: [".问 结界能挡住使魔吗？"], SU: [".行动 码头 干涉 炸断栈桥"]})
    _type(chat, GM, ".gm 待办")
    state = chat.state
    assert {case.number: state.units[case.side].name for case in state.cases} == {1: "林秋", 2: "苏白"}
    return chat


@scene(GM)
def gm_review():
    """The speaker is the GM. Day 2 has been resolved, and its reports wait to be read, changed and published."""
    chat = _second_day()
    _close(chat)
    return chat


@scene("林秋")
def fate_lobby():
    """A game of Variation of Fate, 书页, is taking players. The speaker has made 林秋, whose henchmen are 力量, 月 and
    愚者, and may drop some or ask for abilities. The other PCs are 苏晚 and 陆沉."""
    table = fate.Table()
    _type(table, "林秋", ".角色", ".申请能力")
    assert table.state.stage == "lobby"
    return table


def _pose(table):
    _type(table, ST, *(f".gm 谜题 {riddle}" for riddle in fate.RIDDLES), ".gm 目标 陆沉", ".gm 开始", ".gm 出题 小说")


def _riddle():
    table = fate.Table()
    _pose(table)
    table.aloud("苏晚", ".答 蛋")
    assert table.state.in_phase("riddle")
    assert [one.number for one in table.state.posed.attempts] == [1]
    return table


@scene("林秋")
def fate_riddle():
    """The speaker is the PC 林秋. The first riddle is open to everyone, and 苏晚 has answered it wrongly. Answers,
    discussion and votes count only in the group, so in private they must do nothing."""
    return _riddle()


@scene("林秋")
def fate_turn():
    """The PCs besiege the ST, and the speaker, 林秋, is asked for a move. Their henchmen are 力量 (with the ability
    重击), 月 and 愚者. The ST's are 塔, 恋人 and 死神. The other PCs are 苏晚 and 陆沉."""
    table = fate.Table()
    _type(table, "林秋", ".申请能力 1 重击")
    _type(table, ST, ".gm 批准 全部")
    _pose(table)
    _type(table, ST, ".gm 改 ST 使魔 塔 恋人 死神")
    table.aloud("林秋", ".答 鸡蛋")
    table.vote("陆沉")
    assert table.state.in_siege
    assert "林秋" in table.asked
    return table


@scene(ST)
def st_lobby():
    """The speaker is the ST of 书页, which has not started. 林秋, 苏晚 and 陆沉 have sheets, and 林秋 has asked for the
    ability 重击 (request 1). No script or target is chosen; the starter script is 子夜图书馆."""
    table = fate.Table()
    _type(table, "林秋", ".申请能力 1 重击")
    assert [one.request for one in table.sheet("林秋").henchmen[0].abilities] == [1]
    return table


@scene(ST)
def st_riddle():
    """The speaker is the ST. The first riddle, whose answer is 鸡蛋, is open, and 苏晚's 蛋 awaits a verdict
    (answer 1). The secret target is 陆沉."""
    return _riddle()


if __name__ == "__main__":
    for name in sys.argv[1:] or SCENES:
        print(SCENES[name].describe())
