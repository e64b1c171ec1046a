"""An order's 应对, the entries of `.战术`, the defaults, and the mark that each leaves in a player's mail."""

import pytest

from rules.grail.model.standing import ENTRIES
from tests.support.plain_war import War, approach, stance
from tests.support.said import Like, said, says

HIDE = Like("grail.approach.stay_hidden")


def order_of(war, typed):
    war.say("甲", f".行动 {typed}")
    (order,) = war.state.sides["甲"].orders.values()
    return order


def default(war, who="甲"):
    (prompt,) = war.state.prompts_for(who)
    return prompt.default.label


def marks(war, who="甲"):
    """How many decisions were taken by default, and how many by instruction."""
    mail = war.read(who)
    return len(said(mail, "grail.defaulted")), len(said(mail, "grail.instructed"))


@pytest.mark.parametrize(
    ("typed", "reaction", "text"),
    [
        ("码头 侦察 遇到 潜伏", "潜伏", ""),
        ("碼頭偵察遇到試探", "试探", ""),
        ("码头 侦察 遇到：交谈 躲在楼顶", "接触", "躲在楼顶"),
        ("码头 侦察 偷袭", "突袭", ""),
        ("码头 侦察 躲在楼顶，看到人就偷袭。", "突袭", "躲在楼顶"),
        ("码头 区域互动 遇到 突袭", "战斗", ""),
        ("码头 逛逛，遇到人就跑", "离开", "逛逛"),
        ("从者 码头 挑衅 遇到 亮出令咒", "交谈", ""),
        ("码头 部署 设伏 遇到 战斗", "战斗", "设伏"),
        # A clause is honoured whole or not at all.
        ("码头 部署 设伏，遇到人就打", "", "设伏，遇到人就打"),
        ("码头 侦察 看到人就偷袭，除非是神父", "", "看到人就偷袭，除非是神父"),
        ("码头 侦察 不要看到人就偷袭", "", "不要看到人就偷袭"),
        ("码头 侦察 遇到 突袭 如果他受了伤", "", "遇到 突袭 如果他受了伤"),
        ("码头 侦察 看到受伤的御主就偷袭", "", "看到受伤的御主就偷袭"),
        ("码头 区域互动 看到落单的御主就偷袭", "", "看到落单的御主就偷袭"),
    ],
)
def test_reading_a_reaction(war, typed, reaction, text):
    order = order_of(war, typed)
    assert (order.reaction, order.text) == (reaction, text)


@pytest.mark.parametrize("typed", ["区域互动 遇到 试探", "侦察 遇到 亮出令咒", "侦察 遇到 跳舞", "侦察 遇到"])
def test_a_reaction_that_cannot_apply_is_refused(war, typed):
    assert says(war.say("甲", f".行动 码头 {typed}"), "grail.bad_reaction") and not war.state.sides["甲"].orders


def test_the_receipt_says_what_a_reaction_needs(war):
    assert says(war.say("甲", ".行动 码头 侦察 遇到 突袭"), "grail.order_notes", needs_confirmation=True)
    war.gm("房规 侦察后续 发现即可")
    assert says(war.say("甲", ".行动 码头 侦察 遇到 突袭"), "grail.order_notes", needs_confirmation=False)
    assert not says(war.say("甲", ".行动 码头 侦察 遇到 试探"), "grail.cannot_probe")
    assert says(war.say("甲", ".行动 从者 学校 侦察"), "grail.receipt")
    assert says(war.say("甲", ".行动 码头 侦察 遇到 试探"), "grail.cannot_probe", who="甲")


@pytest.mark.parametrize("command", ["行动", "预设"])
@pytest.mark.parametrize(
    ("word", "label"),
    [("潜伏", HIDE), ("试探", approach("试探", "乙", "迅击")), ("接触", approach("接触", "乙"))],
)
def test_a_scouts_reaction_is_not_asked(war, command, word, label):
    war.gm("情报 甲 乙")
    war.say("甲", f".{command} 港区 侦察 遇到 {word}")
    assert not war.day(乙="码头 部署").asked("甲")
    mail = war.finish_day().read("甲")
    assert len(said(mail, "grail.instructed", label=label)) == 1 and not says(mail, "grail.defaulted")


def test_a_meeting_and_a_provocation_are_answered_with_the_order(trio):
    trio.day(甲="码头 区域互动 遇到 交谈", 乙="码头 区域互动 遇到 交谈", 丙="学校 侦察")
    assert trio.state.day == 2 and trio.state.sides["甲"].known["乙"].contact and marks(trio) == (0, 1)
    trio.day(甲="文教区 侦察 遇到 突袭", 丙="学校 挑衅")
    assert trio.state.battles


@pytest.mark.parametrize("alone", [True, False])
def test_an_ambush_meant_for_a_lone_master(war, alone):
    war.gm("情报 甲 乙")
    war.day(甲="港区 侦察 如果看到落单的御主就偷袭", 乙=["码头 部署", *["从者 学校 部署"] * alone])
    assert bool(war.state.battles) == alone
    assert alone or default(war) == HIDE


def test_a_description_that_no_rule_reads_reaches_the_gm_and_holds_nothing_up(war):
    assert says(war.say("甲", ".行动 码头 侦察 下雨就回家"), "grail.order_notes", unread=True)
    assert says(war.say("甲", ".行动 码头 侦察 数一数船"), "grail.order_notes", unread=True)
    assert not says(war.say("乙", ".行动 学校 逛逛"), "grail.order_notes")
    (case,) = war.state.cases
    assert case.summary == Like("grail.aside", text="数一数船")
    mail = war.day().read("GM")
    assert war.state.day == 2 and mail.count("数一数船") == 1 and "下雨" not in mail
    war.gm(f"裁定 {case.number} 三艘")
    assert "三艘" in war.read("甲")


def test_a_presets_description_reaches_the_gm_when_it_is_used(war):
    war.say("甲", ".预设 码头 侦察 数一数船")
    assert not war.state.cases and says(war.day().read("GM"), "grail.aside", text="数一数船")


def scouting(war):
    return war.scouting()


def meeting(war):
    return war.day(甲="码头 区域互动", 乙="码头 区域互动 遇到 离开")


def provoked(war):
    return war.day(甲="码头 部署", 乙="码头 挑衅")


def disturbed(war):
    return war.day(甲="码头 挑衅", 乙="码头 干涉")


def unanswered(war):
    return war.day(甲="写字楼区 挑衅")


def called(war):
    war.gm("情报 甲 乙 联络")
    war.day(甲="写字楼区 部署", 乙="码头 区域互动 遇到 战斗", 丙="码头 区域互动 遇到 战斗")
    return war.round(乙="待机 待机 待机 求援", 丙="待机 待机 待机 继续")


def offered(war):
    war.gm("改 青龙 生命 0")
    war.day(甲="码头 部署", 乙="码头 挑衅")
    war.gm("改 乙 生命 0")
    return war.choose(甲=Like("grail.provoke.ignore"))


def courted(war):
    war.gm("情报 乙 甲 联络")
    war.say("乙", ".结盟 1号")
    return war


QUESTIONS = [
    (scouting, HIDE, "侦察 接触", approach("接触", "乙")),
    (meeting, stance("离开"), "遭遇 交谈", stance("交谈")),
    (provoked, Like("grail.provoke.ignore"), "挑衅 突袭", approach("进攻", "1号")),
    (disturbed, Like("grail.change.keep"), "变故 放弃", Like("grail.change.give_up")),
    (unanswered, Like("grail.provoke.interaction", place="写字楼区"), "追加 休息", Like("grail.provoke.rest")),
    (called, Like("grail.battle.stay"), "增援 前往", Like("grail.battle.come")),
    (offered, Like("grail.contract.accept"), "缔约 拒绝", Like("grail.contract.decline")),
    (courted, Like("grail.alliance.decline"), "结盟 接受", Like("grail.alliance.accept")),
]


def lapse(war):
    """What 甲 is told, or has waiting in its report, once its question has run out."""
    war.read("甲")
    war.apply("clock", "expire", war.state.prompts_for("甲")[0].key)
    side = war.state.sides["甲"]
    war.inbox.setdefault("甲", []).extend(side.report[side.told :])
    return war.read("甲")


def test_every_entry_is_tried_here():
    assert {entry.name for entry in ENTRIES.values()} == {tactic.split()[0] for _, _, tactic, _ in QUESTIONS}


@pytest.mark.parametrize(("scene", "built_in", "tactic", "written"), QUESTIONS)
def test_a_default_is_marked_once_with_a_line_that_would_have_covered_it(scene, built_in, tactic, written):
    mail = lapse(scene(War(3)))
    assert len(said(mail, "grail.defaulted", label=built_in)) == 1 and not says(mail, "grail.instructed")
    (advice,) = said(mail, "grail.decide_ahead")
    war = War(3)
    assert says(war.say("甲", advice["line"]), "grail.tactics.shown", changed=True)
    mail = lapse(scene(war))
    assert len(said(mail, "grail.instructed")) == 1 and not says(mail, "grail.defaulted")


@pytest.mark.parametrize(("scene", "built_in", "tactic", "written"), QUESTIONS)
def test_a_tactic_written_while_the_question_is_open_counts(scene, built_in, tactic, written):
    war = scene(War(3))
    war.say("甲", f".战术 {tactic}")
    assert default(war) == written and says(lapse(war), "grail.instructed", label=written)


@pytest.mark.parametrize(("tactic", "expected"), [("撤退 0", (1, 0)), ("出牌 防御", (0, 1))])
def test_a_lapsed_round_is_one_decision(war, tactic, expected):
    war.say("甲", f".战术 {tactic}")
    war.battle().lapse()
    assert marks(war) == expected


def test_one_message_gives_a_line_once(war):
    war.gm("房规 回应时限 0")
    for player in "甲乙":
        war.say(player, ".战术 撤退 0")
    mail = war.battle().read("甲")
    assert len(said(mail, "grail.defaulted")) > 1 and len(said(mail, "grail.decide_ahead")) == 1


@pytest.mark.parametrize(("scene", "safe"), [(disturbed, "grail.change.give_up"), (unanswered, "grail.provoke.rest")])
def test_the_badly_wounded_take_no_further_risk_by_default(war, scene, safe):
    assert default(scene(war.set("甲", life=40))) == Like(safe)


def test_an_instruction_prefers_the_target_and_passes_over_the_spared(trio):
    trio.gm("情报 甲 丙")
    trio.scouting(丙="写字楼区 部署")
    for tactic, expected in [
        ("侦察 突袭 目标 乙", approach("突袭", "乙")),
        ("目标 丙", approach("突袭", "丙")),
        ("不打 丙", approach("突袭", "乙")),
        (f"不打 {trio.number('甲', '白虎')}号", HIDE),
        ("目标 丙", approach("突袭", "丙")),
        ("不打 无 目标 乙", approach("突袭", "乙")),
    ]:
        trio.say("甲", f".战术 {tactic}")
        assert default(trio) == expected, tactic


def test_no_instruction_starts_a_fight_with_the_spared(war):
    war.gm("情报 甲 乙")
    war.say("甲", ".战术 不打 乙")
    war.day(甲="码头 区域互动 遇到 战斗", 乙="码头 区域互动 遇到 交谈")
    assert says(war.read("甲"), "grail.instructed", label=stance("离开")) and war.state.day == 2


@pytest.mark.parametrize("typed", ["目标 丙", "目标 张三", "不打 乙 9号", "不打 11", "不打"])
def test_a_stranger_reads_like_nobody(trio, typed):
    trio.gm("情报 甲 乙")
    assert says(trio.say("甲", f".战术 遭遇 战斗 {typed}"), "grail.tactics.stranger")
    assert says(trio.say("甲", ".战术"), "grail.tactics.lines", written=[])


def test_written_entries_are_told_from_built_in_ones(war):
    assert says(war.say("甲", ".战术 侦察 潜伏 缔约 拒绝"), "grail.tactics.lines", written=["scouting", "contract"])
    assert says(war.say("甲", ".战术 侦察 默认"), "grail.tactics.lines", written=["contract"])
    assert says(war.say("甲", ".战术 遭遇 跳舞"), "grail.tactics.bad_word", name="遭遇")
    assert says(war.say("甲", ".战术 重置"), "grail.tactics.lines", written=[])
