"""Free text in battle: the GM rules before the 回合 resolves."""

import pytest

from plugins.grail import RULESET
from rules.core.ruleset import Turn
from rules.core.text.notices import CLOCK, GM
from rules.grail.gm.ruling_form import ruling_forms
from tests.support import grail
from tests.support.own_skills import war_with
from tests.support.plain_war import IDLE, NOW, SUCCEED, approach, blow
from tests.support.random_history import rewound
from tests.support.said import Like, said, says, says_in_order

GAZE = {"name": "魔眼", "rank": "A", "card": {"speed": 4, "ruling": "看到的人变成石头。"}}
STAB = {"name": "毒刃", "card": {"stealth": 3, "hits": 1, "share": 50, "guard": 50, "ruling": "刃上有毒。"}}


@pytest.fixture
def war():
    war = war_with(青龙=[GAZE, STAB], 白虎=[GAZE])
    war.gm("房规 审核 开")
    return war


def rule(war, words=""):
    return war.gm(f"裁定 {war.state.cases[0].number} {words}")


def test_the_gm_is_asked_once_all_have_declared_in_one_message_and_the_round_waits(war):
    war.battle().round(甲="迅击 魔眼→1号 待机")
    assert not war.asked("GM")
    war.read("甲")
    war.round(乙="魔眼 待机 待机")
    assert len(war.inbox["GM"]) == 1 and (war.lost("白虎"), war.read("甲")) == (0, "")
    asked = said(war.read("GM"), "grail.free_text.case", name="魔眼", rank="A", round=1, text="看到的人变成石头。")
    assert {(one["who"], one["whom"], one["how"]) for one in asked} == {
        ("青龙", "乙", "指定"),
        ("白虎", "青龙", "默认"),
    }
    assert len(said(war.gm("待办"), "grail.free_text.case")) == 2
    assert says(war.gm("裁定 全部"), "grail.desk.ruled_all", count=2)
    assert (war.lost("白虎"), war.state.cases, war.state.answers) == (100, [], {})


def test_a_ruling_lands_when_the_card_is_played(war):
    war.set("青龙", life=500).exchange("迅击 魔眼 技击", "")
    rule(war, "伤害80 目标 状态 灼烧 魔力-30 自己 生命+40 状态 鼓舞 对方的脚成了石头")
    # 鼓舞 serves the third 轮 and not the first; 灼烧 burns at this 回合's end.
    assert (war.lost("白虎"), war["白虎"].mana, war["青龙"].life) == (100 + 80 + 180 + 25, 70, 540)
    theirs = war.read("乙")
    assert says_in_order(theirs, blow("迅击"), Like("grail.free_text.words", text="对方的脚成了石头"), blow("技击"))
    assert [one["life"] for one in said(theirs, "grail.trigger.change")] == [-80]
    assert "看到的人变成石头" not in theirs and "青龙" not in theirs


@pytest.mark.parametrize(("number", "lost"), [(1, (250, 50)), (2, (300, 0)), (3, (250, 150)), (4, (150, 50))])
def test_a_number_picks_a_ready_made_ruling(war, number, lost):
    war.set("青龙", life=800).exchange("毒刃", "迅击").say("GM", f".选 {number}")
    assert (war.lost("青龙", "白虎"), war.state.cases) == (lost, [])
    assert "毒刃" in war.state.battles[0].spent["甲:servant"]


def test_a_ruling_can_kill_before_a_slower_card(war):
    rule(war.exchange("魔眼", "迅击"), "伤害1000")
    assert (war["白虎"].alive, war.lost("青龙")) == (False, 0)


def test_an_interrupted_card_s_ruling_comes_to_nothing(war):
    rule(war.set("白虎", skills=["断喝"]).exchange("毒刃", "断喝"), "伤害500 毒发了")
    assert war.lost("白虎") == 0 and "毒发了" not in war.read("乙")


def test_it_can_be_aimed_at_one_s_own(war):
    rule(war.set("甲", life=10).exchange("魔眼→甲", ""), "目标 生命+50")
    assert war["甲"].life == 60


@pytest.mark.parametrize("silence", ["timer", "review off", "never asked"])
def test_by_default_only_its_numbers_count_and_its_user_alone_is_told(war, silence):
    if silence == "never asked":
        war.gm("房规 审核 关")
    war.exchange("毒刃", "")
    if silence == "timer":
        war.lapse()
    war.gm("房规 审核 关")
    assert war.lost("白虎") == 50
    assert says(war.read("甲"), "grail.free_text.numbers_only", card="毒刃", lapsed=True)
    assert not says(war.read("乙"), "grail.free_text.numbers_only")
    assert [case.summary.key for case in war.state.cases] == ["grail.case.ability"]


def test_a_changed_declaration_withdraws_the_question_and_so_does_the_battle_s_end(war):
    first = war.exchange("魔眼", "").state.cases[0].number
    war.round(甲="魔眼→1号 待机 待机")
    assert says(war.gm(f"裁定 {first} 伤害80"), "grail.desk.bad_ruling") and len(war.state.cases) == 1
    war.gm("停战")
    assert (war.state.cases, war.state.prompts) == ([], [])


@pytest.mark.parametrize(
    ("words", "key"),
    [
        ("生命-50", "grail.free_text.bad"),
        ("目标 状态 石化", "grail.free_text.bad"),
        ("目标 状态 灼烧 状态 鼓舞", "grail.free_text.bad"),
        ("他倒下了 生命-50", "grail.desk.change_in_prose"),
    ],
)
def test_an_unclear_ruling_changes_nothing(war, words, key):
    assert says(rule(war.exchange("魔眼", ""), words), key) and war.asked("GM")


def test_an_ambush_waits_and_its_victim_is_told_nothing_meanwhile(war):
    war.dice["ambush"] = SUCCEED
    war.scouting("码头 区域互动").choose(甲=approach("突袭", "乙")).read("乙")
    war.round(甲="魔眼")
    assert says(war.asked("GM"), "grail.free_text.case", round=0) and war.read("乙") == ""
    rule(war, "伤害70")
    assert war.lost("白虎") == 70


@pytest.mark.parametrize(("words", "lost"), [("伤害25 伤口发黑", 75), ("失败", 0), (None, 50)])
def test_a_probe_waits_until_the_cut_off(war, words, lost):
    war.scouting("码头 区域互动").choose(甲=approach("试探", "乙", "毒刃"))
    assert says(war.asked("GM"), "grail.free_text.case", round=None, whom="白虎") and war.lost("白虎") == 0
    if words:
        rule(war, words)
    war.apply(CLOCK, "rush")
    assert (war.lost("白虎"), war.state.period, war.state.sides["乙"].known) == (lost, "review", {})
    assert "毒刃" not in war.read("乙") + war.gm("预览 乙")


def test_a_seal_s_command_is_ruled_on_before_the_round_and_lands_at_its_start(war):
    war.battle().say("甲", ".令咒 强制 和他同归于尽")
    assert says(war.exchange("", "迅击").asked("GM"), "grail.free_text.case", how="令咒", text="和他同归于尽")
    rule(war, "伤害1000 自己 生命-300")
    assert (war["白虎"].alive, war.lost("青龙"), war.state.cases) == (False, 300, [])
    assert "同归于尽" not in war.read("乙")


@pytest.mark.parametrize("stopped", [False, True])
def test_a_command_that_was_not_ruled_on_stays_on_the_gm_s_list(war, stopped):
    war.battle().say("甲", ".令咒 强制 放走那个孩子")
    if stopped:
        war.gm("停战")
    else:
        war.exchange("", "").lapse()
    assert says(war.gm("待办"), "grail.case.compel", who="甲", servant="青龙", text="放走那个孩子")


def test_only_written_tactics_play_it(war):
    war.battle()
    assert not war.round(乙=IDLE).lapse().asked("GM")
    assert not war.round(甲="继续", 乙=IDLE).asked("GM")
    war.say("甲", ".战术 出牌 魔眼")
    assert says(war.round(乙=IDLE).lapse().asked("GM"), "grail.free_text.case", who="青龙")


def test_through_the_host_a_ruling_is_given_in_plain_words_and_can_be_taken_back():
    chat = grail.war()
    for line in ("改 林秋 魔术 +鬼打墙", "开战 林秋 苏白"):
        chat.ask(grail.GM, f".gm {line}")
    chat.ask("甲", f".出招 {IDLE} 御主 鬼打墙→1号")
    chat.ask("乙", f".出招 {IDLE}")
    (case,), (victim,) = chat.state.cases, [one.id for one in chat.state.units.values() if one.name == "苏白"]
    assert says(chat.ask(grail.GM, f".gm 裁定 {case.number} 伤害40"), "grail.free_text.ruled")
    assert chat.state.units[victim].life == 60
    chat.ask(grail.GM, ".gm 撤销 确认")
    assert (chat.state.units[victim].life, [one.number for one in chat.state.cases]) == (100, [case.number])
    chat.ask(grail.GM, f"#{case.number} 失败")
    assert says(chat.ask(grail.GM, "是"), "grail.free_text.ruled", fails=True)
    assert says(chat.heard["乙"], "grail.free_text.fails", card="鬼打墙")


@pytest.mark.parametrize("answer", [".选 3", ".gm 裁定 1 目标 生命-30"])
def test_a_replay_keeps_the_ruling_and_does_not_ask_again(answer):
    chat = grail.war()
    for line in ("改 林秋 魔术 +鬼打墙", "开战 林秋 苏白"):
        chat.ask(grail.GM, f".gm {line}")
    chat.ask("甲", f".出招 {IDLE} 御主 鬼打墙→1号")
    chat.ask("乙", f".出招 {IDLE}")
    chat.ask(grail.GM, answer)
    roll = said(chat.ask(grail.GM, ".gm 日志 1"), "gm.roll")[0]
    assert rewound(chat.ask(grail.GM, f".gm 改判 {roll['number']} {101 - roll['value']} 确认"), "gm.forced")
    assert [one.life for one in chat.state.units.values() if one.name == "苏白"] == [70]
    assert not chat.state.cases


def test_the_page_s_form_spells_a_ruling(war):
    war.exchange("魔眼", "")
    (form,) = ruling_forms(Turn(RULESET, war.state, war.pack, NOW, GM))
    filled = {"目标的生命": "-200", "使用者的魔力": "15", "目标得到状态": "灼烧", "使用者得到状态": "鼓舞"}
    argument = form.argument([filled.get(one.label, one.value) for one in form.fields])
    (receipt,) = said(war.gm(f"裁定 {argument}"), "grail.free_text.ruled")
    assert receipt["tolls"] == [["目标", -200, 0, "灼烧"], ["使用者", 0, 15, "鼓舞"]]
