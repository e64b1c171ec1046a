"""The five actions: who finds whom, how often things happen, and in what order."""

from itertools import combinations_with_replacement

import pytest

from rules.grail.content.board import Action
from tests.support.chat import GROUP
from tests.support.grail import phase, sets_out, tells_of_a_preset
from tests.support.plain_war import COLOURS, FAIL, MASTERS, SUCCEED, War, approach
from tests.support.rule_numbers import covers
from tests.support.said import Like, said, says, says_in_order

# 相遇 is face to face, with a choice to talk, leave or fight. 各半 is a 50% roll for each.
PAIRS = """
前者      后者      同一地点  同一区域  不同区域
侦察      侦察      各半      各半      无
侦察      区域互动  前见后    前见后    无
侦察      部署      前见后    前见后    无
侦察      干涉      前见后    前见后    无
侦察      挑衅      前见后    前见后    无
区域互动  区域互动  相遇      无        无
区域互动  部署      无        无        无
区域互动  干涉      无        无        无
区域互动  挑衅      互见      互见      无
部署      部署      无        无        无
部署      干涉      无        无        无
部署      挑衅      互见      互见      无
干涉      干涉      无        无        无
干涉      挑衅      互见      互见      无
挑衅      挑衅      相遇      相遇      无
"""
_ROWS = [line.split() for line in PAIRS.strip().splitlines()[1:]]
TIDE = Like("grail.event.outcome", title="涨潮")
_SIGHTS = {(True, True): "互见", (True, False): "前见后", (False, True): "后见前", (False, False): "无"}


def outcome(war, first, second, find_roll, orders):
    war = war.replay("pairs")
    war.dice = {"/confirm/": FAIL, "/find/": find_roll}
    war.day(**dict(zip((first, second), orders, strict=True))).finish_day()
    told = war.read(first), war.read(second)
    sights = tuple(war[other].appearance in text for text, other in zip(told, (second, first), strict=True))
    return (
        "相遇" if all(sights) and all(says(text, "grail.meeting.met", came=False) for text in told) else _SIGHTS[sights]
    )


def test_the_table_holds_every_pair():
    assert [tuple(row[:2]) for row in _ROWS] == list(combinations_with_replacement(Action, 2))


@covers("G60 G61 G68 G70 G73 G74 R22 R23 R30")
@pytest.mark.parametrize("row", _ROWS, ids=range(len(_ROWS)))
def test_who_finds_whom(war, row):
    former, latter, *cells = row
    for spot, cell in zip(("码头", "写字楼区", "学校"), cells, strict=True):
        orders = f"码头 {former}", f"{spot} {latter}"
        lucky, unlucky = outcome(war, "甲", "乙", 50, orders), outcome(war, "乙", "甲", 51, orders)
        assert (lucky, unlucky) == (("互见", "无") if cell == "各半" else (cell, cell)), orders


def reports(war, orders, seeds):
    """For each seed, what every master is told of a day of these orders."""
    for master, order in zip(MASTERS, orders, strict=False):
        war.say(master, f".行动 {order}")
    war.gm("房规 回应时限 0")
    for seed in range(seeds):
        day = war.replay(f"frequency-{seed}").day()
        yield [day.read(master) for master in MASTERS[: len(orders)]]


def close_to(samples, percent):
    """Within three and a half standard errors."""
    chance = percent / 100
    return abs(sum(samples) / len(samples) - chance) <= 3.5 * (chance * (1 - chance) / len(samples)) ** 0.5


@covers("G61 R23")
def test_a_scout_finds_another_half_the_time_and_each_rolls_alone():
    days = list(reports(War(7), ["港区 侦察"] * 7, 50))
    pairs = [
        (f"{COLOURS[b]}衣人" in day[a], f"{COLOURS[a]}衣人" in day[b])
        for day in days
        for a in range(7)
        for b in range(a)
    ]
    assert close_to([found for pair in pairs for found in pair], 50)
    assert close_to([all(pair) for pair in pairs], 25)


@covers("G28 G60")
def test_a_scout_finds_a_concealed_servant_four_times_in_five():
    war = War(7)
    for servant in ("玄武", "麒麟", "貔貅", "饕餮"):
        war.set(servant, skills=["气息遮断"])
    days = reports(war, ["港区 侦察"] * 3 + ["写字楼区 部署"] * 4, 80)
    assert close_to([f"{colour}甲武士" in told for day in days for told in day[:3] for colour in COLOURS[3:7]], 80)


@covers("G67 G69 G71 R19 R28")
@pytest.mark.parametrize(
    ("action", "event", "percent", "seeds"),
    [("区域互动", "涨潮", 100, 30), ("部署", "涨潮", 40, 120), ("干涉", "警笛", 80, 120)],
)
def test_how_often_an_action_brings_an_event(action, event, percent, seeds):
    days = reports(War(7), [f"码头 {action}"] * 7, seeds)
    assert close_to([told.count(event) for day in days for told in day], percent)


@covers("G58")
def test_the_phases_come_in_the_books_order_whoever_submitted_first():
    war = War(5).day(甲="机场 挑衅", 乙="学校 干涉", 丙="教堂 部署", 丁="码头 区域互动", 戊="公园 侦察").finish_day()
    steps = {"侦察": "戊、麒麟", "区域互动": "丁、玄武", "部署": "丙、朱雀", "干涉": "乙、白虎", "挑衅": "甲、青龙"}
    parts = [part for name, who in steps.items() for part in (phase(name), Like("grail.sets_out", who=who))]
    assert says_in_order(war.log, *parts)


@covers("G59 R21")
@pytest.mark.parametrize(
    ("errands", "lots", "first"),
    [(("钓鱼", "问路"), (1, 2), "乙"), (("问路", "问路"), (1, 2), "甲"), (("问路", "问路"), (2, 1), "乙")],
)
def test_the_shorter_action_goes_first_and_otherwise_the_dice_decide(war, errands, lots, first):
    war.dice |= {"/lot/甲": lots[0], "/lot/乙": lots[1]}
    log = war.day(甲=f"码头 区域互动 {errands[0]}", 乙=f"码头 区域互动 {errands[1]}").log
    assert said(log, "grail.sets_out")[0]["who"].startswith(first)


@covers("G59 R21")
@pytest.mark.parametrize("first", ["甲", "乙"])
def test_the_gm_may_put_someone_first(war, first):
    war.state.precedence = [first]
    log = war.day(甲="码头 区域互动 钓鱼", 乙="码头 区域互动 问路").log
    assert said(log, "grail.sets_out")[0]["who"].startswith(first)


@covers("G8 G66 R3")
@pytest.mark.parametrize(
    ("roll", "result"),
    [
        (70, Like("grail.event.gain", who="甲", field="物品", name="炸药")),
        (71, Like("grail.event.change", who="甲", field="生命", amount=-10)),
    ],
)
def test_an_interaction_is_the_places_own_and_may_call_for_a_check(war, roll, result):
    war.dice["/check"] = roll
    told = war.set("甲", 力量=5).day(甲="码头 区域互动 搬货", 乙="学校 区域互动 搬货").read("甲")
    assert says_in_order(told, "箱子很沉", Like("grail.event.check", attribute="力量"), result, TIDE)
    assert "箱子" not in war.read("乙")


@covers("G57 R19")
def test_a_servant_follows_its_master_unless_it_has_its_own_order(trio):
    trio.day(甲="码头 部署", 乙=["码头 部署", "从者 学校 区域互动"], 丙="港区 侦察").finish_day()
    assert says(trio.read("甲"), "grail.sets_out", who="甲、青龙", spot="港区·码头", action="部署")
    assert says_in_order(
        trio.read("乙"), sets_out("白虎", "文教区·学校", "区域互动"), sets_out("乙", "港区·码头", "部署")
    )
    seen = trio.read("丙")
    assert "红甲武士" in seen and "蓝衣人" in seen and "蓝甲武士" not in seen
    assert len(trio.chances("/event/甲")) == 1


@covers("R20")
def test_a_preset_is_per_character_and_known_only_to_its_player_and_the_gm(war):
    war.say("乙", ".预设 从者 学校 部署")
    war.day(甲="文教区 侦察", 乙="码头 部署")
    servant = Like("grail.company", leader="白虎", servant=True, others=[])
    order = Like("grail.order", who=servant, spot="文教区·学校", action="部署")
    assert says_in_order(war.read("乙"), Like("grail.preset_used", order=order), sets_out("乙", "港区·码头", "部署"))
    assert says(war.log, "grail.log.order", preset=True, order=order)
    assert not tells_of_a_preset(war.read("甲") + war.read(GROUP))


def ruled(war, **orders):
    war.gm("房规 审核 开")
    return war.day(**orders)


def case(war, who):
    return next(one.number for one in war.state.cases if one.side == who)


@covers("G69 R28")
def test_a_custom_action_goes_to_the_gm_and_without_a_ruling_leaves_a_lasting_preparation(war):
    ruled(war, 甲="码头 部署 挖陷阱", 乙="学校 侦察")
    assert "挖陷阱" in war.asked("GM")
    war.lapse().gm("发布")
    assert says(war.read("甲"), "grail.deploy.prepared", spot="港区·码头")
    war.gm("房规 审核 关")
    war.day(甲="学校 侦察").day(甲="学校 侦察")
    assert war.battle("甲", "乙", "码头").exchange("反击:技击 迅击", "迅击 反击:技击").chances("/counter/") == [60, 50]


@covers("G70 R28")
def test_deployers_meet_when_the_gm_says_that_they_clash(war):
    ruled(war, 甲="码头 部署 占仓库", 乙="码头 部署 也占仓库").gm("裁定 1 冲突 2")
    war.gm("裁定 2")
    assert all(says(war.asked(who), "grail.meeting.question", called=False) for who in "甲乙")


@covers("G39 R28")
def test_the_gm_may_reclassify_a_custom_action_or_make_it_fail(war):
    ruled(war, 甲="码头 部署 炸仓库", 乙="学校 部署 挖陷阱")
    war.gm(f"裁定 {case(war, '甲')} 改为 干涉")
    war.gm(f"裁定 {case(war, '乙')} 失败")
    war.gm("发布")
    assert says_in_order(
        war.read("甲"), Like("grail.reclassified", action="干涉"), Like("grail.interfere.done", reach="本区")
    )
    assert war.chances("/event/甲") == [80]
    assert says(war.read("乙"), "grail.action_failed") and war.state.marks == []


@covers("G72 R10 R28 R29")
@pytest.mark.parametrize(("reach", "offered"), [("", "乙"), ("邻区", "乙丙丁"), ("全城", "乙丙丁戊")])
def test_an_interference_lets_the_unresolved_within_its_reach_change(reach, offered):
    war = War(6)
    ruled(war, 甲="商业区 干涉", 乙="机场 挑衅", 丙="码头 挑衅", 丁="教堂 挑衅", 戊="学校 挑衅", 己="商业区 区域互动")
    war.gm(f"裁定 1 {reach}")
    assert "".join(who for who in "甲乙丙丁戊己" if says(war.asked(who), "grail.change.question")) == offered


@covers("G75 R30")
def test_an_unanswered_provoker_adds_an_interaction_that_meets_nobody(war):
    war.day(甲="港区 挑衅", 乙="码头 区域互动").choose(乙=Like("grail.provoke.ignore"))
    offered = [("码头", "钓鱼"), ("码头", "问路"), ("码头", "搬货"), ("写字楼区", "")]
    errands = [Like("grail.provoke.interaction", place=place, option=option) for place, option in offered]
    assert war.options("甲") == [*errands, Like("grail.provoke.rest")]
    told = war.choose(甲=errands[0]).read("甲")
    assert says_in_order(told, "你钓了一下午", TIDE) and not says(told, "grail.meeting.met")


@covers("G75 R30")
@pytest.mark.parametrize(
    ("answer", "question"),
    [
        (approach("接触", "1号"), Like("grail.meeting.question", called=True)),
        (approach("进攻", "1号"), Like("grail.declare.question", round=1)),
    ],
)
def test_a_provoker_who_is_answered_adds_nothing(war, answer, question):
    war.day(甲="港区 挑衅", 乙="码头 部署").choose(乙=answer)
    assert says_in_order(war.asked("甲"), question)
    assert not says(war.finish_day().read("甲"), "grail.provoke.unanswered")


@covers("G74 R26 R30")
def test_only_a_hidden_scout_can_answer_a_provocation_with_an_ambush(trio):
    trio.day(甲="港区 挑衅", 乙="码头 部署", 丙="港区 侦察")
    assert Like("grail.approach.option", manner="突袭") not in trio.options("乙")
    trio.choose(乙=Like("grail.provoke.ignore"), 丙=approach("突袭", f"{trio.number('丙', '甲')}号"))
    assert trio.chances("/ambush/") == [50]


@covers("R11 R32")
@pytest.mark.parametrize(
    ("plays", "news"),
    [("迅击 技击", "全城无事"), ("迅击 技击 力击", "港区·码头传出异响"), ("绝技 迅击 技击", "港区·码头传出异响")],
)
def test_a_battles_destruction_is_summed_and_becomes_news(war, plays, news):
    war.set("青龙", phantasm="绝技").battle("甲", "乙", "码头").exchange(plays, "").gm("停战")
    assert news in war.day().read(GROUP)


@covers("G82 R11")
def test_both_sides_add_to_the_destruction(war):
    war.set("青龙", phantasm="绝技").battle("甲", "乙", "码头").exchange("绝技 迅击 技击", "迅击").gm("停战")
    assert "港区·码头发生爆炸" in war.day().read(GROUP)


@covers("R11 R32")
def test_the_public_report_holds_only_what_the_city_would_notice():
    war = War(4)
    war.dice["/event/"] = SUCCEED
    war.day(甲="码头 干涉 炸仓库", 乙="学校 挑衅", 丙="机场 部署", 丁="教堂 侦察").finish_day()
    news = [
        Like("grail.news", text=line) for line in ("文教区有人叫阵。", "港区·码头传出异响。", "港区·码头被封锁了。")
    ]
    assert war.inbox[GROUP] == [Like("grail.public_report", day=1, lines=news, servants=4, deadline="2027-01-06 24:00")]
