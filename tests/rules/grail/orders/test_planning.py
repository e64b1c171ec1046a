"""Orders for later days, and several orders in one command. Day 1 is Monday 2027-01-04, and a day takes two."""

from random import Random

import pytest

from plugins.grail import RULESET
from rules.core.ruleset import Turn
from rules.core.text.notices import Refusal
from tests.support import grail
from tests.support.plain_war import War
from tests.support.said import Like, said, says


def short(orders):
    return {unit: order and (order.spot, order.action) for unit, order in orders.items()}


def planned(war):
    return {day: short(orders) for day, orders in war.state.sides["甲"].planned.items()}


def today(war):
    return short(war.state.sides["甲"].orders)


def next_day(war):
    return war.day().finish_day()


@pytest.mark.parametrize(
    ("typed", "days"),
    [
        ("明天 码头 侦察", [2]),
        ("後天去碼頭偵察", [3]),
        ("第２天 码头 侦察", [2]),
        ("第十二天 2A 侦察", [12]),
        ("第2-4天 码头 侦察", [2, 3, 4]),
        ("第二天到第三天都去码头侦察", [2, 3]),
        ("码头 侦察 明天", [2]),
        ("第15天 码头 侦察", [15]),
    ],
)
def test_a_plan_is_for_its_days_and_leaves_today_alone(war, typed, days):
    assert says(war.say("甲", f".行动 {typed}"), "grail.plan.recorded", today=1)
    assert planned(war) == {day: {"甲": ("码头", "侦察")} for day in days} and not today(war)


def test_this_week_is_every_day_whose_orders_close_by_sunday(war):
    war.say("甲", ".行动 本周 码头 侦察")
    assert today(war) == {"甲": ("码头", "侦察")} and list(planned(war)) == [2, 3, 4]


@pytest.mark.parametrize("day", ["第16天", "第0天", "第3-2天", "第2-999999999天", "下周", "周三", "第2、3天"])
def test_a_day_out_of_reach_is_refused_with_the_limit(war, day):
    assert says(war.say("甲", f".行动 {day} 码头 侦察"), "grail.plan.bad_day", first=1, last=15)
    assert not planned(war) and not today(war)


def test_nothing_is_planned_past_the_last_day(war):
    war.gm("房规 最终日 2")
    assert says(war.say("甲", ".行动 第3天 码头 侦察"), "grail.plan.bad_day", last=2)


def test_a_plan_becomes_the_days_order_and_draws_no_reminder():
    chat = grail.war(house=["审核 关"])
    chat.ask("甲", ".行动 第2-3天 公园 侦察")
    ahead = [Like("grail.plan.days", days="第2-3天")]
    for view in (".行动", ".待办"):
        assert says(chat.ask("甲", view), "grail.plan.ahead", days=ahead)
    assert says(chat.ask(grail.GM, ".gm 查 林秋 行动"), "grail.plan.days", days="第2-3天")
    night = chat.until("2027-01-04 24:00")
    assert says(night["甲"], "grail.plan.ahead", days=ahead)
    # A rumour may name any place, so the others' night is compared with one in which nothing was planned.
    unplanned = grail.war(house=["审核 关"]).until("2027-01-04 24:00")
    assert night["乙"] and (night["乙"], night["群"]) == (unplanned["乙"], unplanned["群"])
    second = chat.until("2027-01-06 24:00")
    assert says(second["乙"], "grail.reminder") and not says(second["甲"], "grail.reminder")
    assert says(second["甲"], "grail.sets_out", spot="文教区·公园") and not grail.tells_of_a_preset(second["甲"])


def test_while_a_day_resolves_tomorrow_is_the_coming_day_and_a_late_order_offers_it(war):
    war.day(甲="码头 挑衅")
    (late,) = said(war.say("甲", ".行动 从者 公园 侦察 看鸽子 遇到 接触"), "grail.late")
    assert war.state.sides["甲"].late and not planned(war)
    assert says(war.say("甲", *late["lines"]), "grail.plan.recorded", first=2, today=None)
    assert war.state.sides["甲"].planned[2] == war.state.sides["甲"].late
    assert today(war.finish_day()) == {war["青龙"].id: ("公园", "侦察")}


def test_withdrawing_a_day_or_one_character_of_it(war):
    war.say("甲", ".行动 第1-4天 码头 侦察，从者 学校 侦察")
    war.say("甲", ".撤回 第三天")
    war.say("甲", ".撤回 从者 明天")
    both = {"甲": ("码头", "侦察"), war["青龙"].id: ("学校", "侦察")}
    assert planned(war) == {2: {"甲": ("码头", "侦察")}, 4: both} and today(war) == both
    assert says(war.say("甲", ".撤回 第3天"), "grail.plan.nothing_planned")


def test_the_same_again_is_yesterdays_orders_as_given(war):
    assert says(war.say("甲", ".行动 同上"), "grail.plan.nothing_to_repeat")
    war.say("甲", ".行动 码头 侦察 遇到 潜伏")
    given = dict(war.state.sides["甲"].orders)
    next_day(war).say("甲", ".行动 从者 学校 侦察")
    war.say("甲", ".行动 同上")
    war.say("甲", ".行动 明天 同上")
    assert war.state.sides["甲"].orders == war.state.sides["甲"].planned[3] == given


def test_a_plan_for_a_fallen_servant_is_dropped_and_its_master_told(trio):
    trio.say("甲", ".行动 第2-3天 从者 学校 侦察")
    trio.say("甲", ".行动 第3天 码头 侦察")
    trio.gm("改 青龙 生命 0")
    assert len(said(next_day(trio).read("甲"), "grail.plan.dropped", who="青龙")) == 1
    assert not today(trio) and planned(trio) == {3: {"甲": ("码头", "侦察")}}


def test_a_plan_outlasts_a_rollback():
    chat = grail.war()
    chat.ask(grail.GM, ".gm 截止")
    chat.ask("甲", ".行动 第2-3天 公园 侦察")
    chat.ask(grail.GM, ".gm 发布\n.gm 回档 1 确认")
    chat.ask(grail.GM, ".gm 继续\n.gm 发布")
    shown = chat.ask("甲", ".行动")
    assert says(shown, "grail.receipt", day=2) and not says(shown, "grail.order", spot="市中心·图书馆")
    assert says(shown, "grail.plan.days", days="第3天")


@pytest.mark.parametrize("command", ["行动", "预设"])
@pytest.mark.parametrize(
    "more",
    ["\n从者{} 学校 挑衅", " 从者 学校 挑衅", "，讓從者去學校挑釁", "\n{} 从者 3A 挑衅", "；盾兵 学校 挑衅 叫阵"],
)
def test_a_second_order_is_an_order(war, command, more):
    assert not says(war.say("甲", f".{command} 码头 侦察{more.format(command)}"), "grail.second_order")
    side = war.state.sides["甲"]
    orders = side.orders if command == "行动" else side.presets
    assert short(orders) == {"甲": ("码头", "侦察"), war["青龙"].id: ("学校", "挑衅")} and not orders["甲"].text


def test_a_later_order_may_name_only_its_day(war):
    war.say("甲", ".行动 从者 码头 部署 设伏，明天 学校 侦察")
    assert war.state.sides["甲"].orders[war["青龙"].id].text == "设伏"
    assert planned(war) == {2: {war["青龙"].id: ("学校", "侦察")}}


def test_a_bad_second_order_records_neither(war):
    assert says(war.say("甲", ".行动 码头 侦察，从者 港区 部署"), "grail.bad_order", problem="region")
    assert not today(war)


def test_only_its_own_class_names_a_servant():
    war = War()
    assert says(war.say("甲", ".行动 lancer 码头 侦察"), "grail.bad_order", problem="character")
    war.say("甲", ".行动 SHIELDER 码头 侦察")
    assert today(war) == {war["青龙"].id: ("码头", "侦察")}


def test_the_reminder_names_who_lacks_an_order():
    chat = grail.war()
    chat.ask("甲", ".行动 从者 机场 侦察")
    assert says(chat.ask("甲", ".待办"), "grail.todo.running", left_out=["林秋"])
    heard = chat.until("2027-01-04 23:59")["甲"]
    assert says(heard, "grail.reminder_partial", who=["林秋"]) and not says(heard, "grail.reminder")
    assert says(heard, "grail.order", spot="市中心·图书馆", preset=True)


def test_a_plan_stands_when_an_override_ends_the_day_on_which_it_was_made_sooner():
    chat = grail.war(house=["审核 关"])
    chat.ask("甲", ".行动 码头 侦察")
    chat.ask(grail.GM, ".gm 代 苏白 行动 学校 挑衅")
    chat.ask(grail.GM, ".gm 截止")
    chat.ask("甲", ".行动 第2-4天 公园 侦察\n.撤回 第4天")
    assert chat.state.day == 1
    heard = chat.private(grail.GM, ".gm 撤销 确认")
    (side,) = [side for side in chat.state.sides.values() if side.nickname == "甲"]
    assert chat.state.day == 2 and not says(heard["甲"], "gm.lapsed")
    assert short(side.orders) == {side.seat: ("公园", "侦察")} and list(side.planned) == [3]


def test_any_jumble_of_order_words_is_recorded_or_refused_whole(war):
    chance = Random(1)
    words = [
        "码头",
        "港区",
        "学校",
        "侦察",
        "部署",
        "挑衅",
        "逛逛",
        "从者",
        "我",
        "跟随",
        "行动",
        "预设",
        "同上",
        "明天",
    ]
    words += [
        "第2-3天",
        "第",
        "本周",
        "遇到",
        "突袭",
        "交谈",
        "如果",
        "就",
        "目标",
        "不打",
        "1",
        "默认",
        "，",
        "\n",
        "。",
    ]
    for _ in range(400):
        text = chance.choice(["", "码头 侦察 "]) + chance.choice(["", " "]).join(
            chance.choices(words, k=chance.randint(1, 7))
        )
        state = war.state.model_copy(deep=True)
        try:
            RULESET.verbs[chance.choice(["order", "order", "preset", "withdraw", "tactics"])](
                Turn(RULESET, state, war.pack, war.now, "甲"), text
            )
        except Refusal:
            assert state == war.state, text
