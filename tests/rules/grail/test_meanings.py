"""A stored meaning is carried out without its text, and is refused when a rewind has taken away what it names."""

from datetime import timedelta

import pytest

from bot.messages import render
from plugins.grail import RULESET
from rules.core.ruleset import Turn
from rules.core.text.notices import GM, Refusal
from tests.support.plain_war import War


def turn_in(war, actor):
    return Turn(RULESET, war.state.model_copy(deep=True), war.pack, war.now, actor)


def meaning_of(war, actor, verb, text):
    """Leaves the war as it was, and checks that the meaning alone does what the text does."""
    typed, replayed = turn_in(war, actor), turn_in(war, actor)
    meaning = RULESET.verbs[verb](typed, text)
    RULESET.verbs[verb](replayed, "???", meaning)
    assert replayed == typed
    return meaning


def replay(war, actor, verb, meaning):
    turn = turn_in(war, actor)
    RULESET.verbs[verb](turn, "???", meaning)
    war.state = turn.state
    return turn


def refusal(war, actor, verb, meaning):
    turn = turn_in(war, actor)
    with pytest.raises(Refusal) as refused:
        RULESET.verbs[verb](turn, "???", meaning)
    assert turn == turn_in(war, actor)
    return refused.value.text


def test_a_letter_follows_the_person_and_not_the_number():
    war, rewound = War(3), War(3)
    war.gm("情报 甲 乙 联络")
    letter = meaning_of(war, "甲", "letter", "1号 联手吧")
    rewound.gm("情报 甲 丙 联络")
    refused = refusal(rewound, "甲", "letter", letter)
    assert refused.key == "grail.letter.out_of_touch" and "乙" not in render(refused)
    rewound.gm("情报 甲 乙 联络")
    assert {notice.to for notice in replay(rewound, "甲", "letter", letter).notices} == {"乙", "sender"}


def test_a_tip_about_someone_no_longer_confirmed_does_not_name_them():
    war = War(3)
    war.gm("情报 甲 乙 联络")
    war.gm("情报 甲 丙")
    tip = meaning_of(war, "甲", "pass_on", "1号 丙 全部")
    war.gm("情报 甲 丙 无")
    refused = refusal(war, "甲", "pass_on", tip)
    assert refused.key == "grail.share.what" and "丙" not in render(refused)


def test_an_order_for_a_helper_outlasts_a_new_name_but_not_the_helper():
    war = War()
    war.gm("加人 老周 跟随 甲")
    order = meaning_of(war, "甲", "order", "老周 码头 侦察")
    war.gm("改 老周 名字 老吴")
    replay(war, "甲", "order", order)
    assert war.state.sides["甲"].orders[war["老吴"].id].spot == "码头"
    war.gm("改 老吴 生命 0")
    for other in (war, War()):
        assert refusal(other, "甲", "order", order).key == "gm.seat_is_gone"


def test_a_declaration_is_for_one_round():
    war = War().battle()
    declared = meaning_of(war, "甲", "declare", "防御 防御 防御")
    war.exchange("", "")
    for other in (war, War()):
        assert refusal(other, "甲", "declare", declared).key == "grail.declare.no_battle"


def test_a_declaration_needs_its_card_and_its_target():
    war = War(3).battle("甲", "乙", "丙")
    war.gm("改 青龙 技能 +飞剑=自创")
    war.gm("改 飞剑 威力 10")
    declared = meaning_of(war, "甲", "declare", f"飞剑 迅击 技击 目标 {war.number('甲', '朱雀')}")
    war.gm("改 青龙 技能 -飞剑")
    assert refusal(war, "甲", "declare", declared).facts["problem"] == "impossible"
    war.gm("改 朱雀 生命 0")
    refused = refusal(war, "甲", "declare", declared)
    assert refused.facts["problem"] == "target" and "朱雀" not in render(refused)


def test_tactics_change_only_the_parts_named():
    war = War()
    revision = meaning_of(war, "甲", "tactics", "撤退 55")
    war.say("甲", ".战术 救援 关")
    replay(war, "甲", "tactics", revision)
    tactics = war.state.sides["甲"].tactics
    assert (tactics.retreat_below, tactics.rescue) == (55, False)


def test_a_relative_edit_stays_relative():
    war = War()
    wound, gift = (meaning_of(war, GM, "edit", text) for text in ("甲 hp -5", "甲 物品 +怀表=旧物"))
    war.gm("改 甲 生命 50")
    war.gm("改 甲 物品 钥匙=铜的")
    replay(war, GM, "edit", wound)
    replay(war, GM, "edit", gift)
    assert (war["甲"].life, war["甲"].items) == (45, ["钥匙", "怀表"])


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("老周 生命 -5", "gm.seat_is_gone"),
        ("青龙 御主 老周", "gm.seat_is_gone"),
        ("怀表 魔力 3", "grail.desk.no_such_character"),
        ("甲 物品 +钥匙=铜的 -怀表", "grail.desk.bad_value"),
        ("乙 物品 +怀表", "grail.desk.bad_value"),
    ],
)
def test_an_edit_of_what_is_gone(text, key):
    war = War()
    war.gm("加人 老周")
    war.gm("改 甲 物品 +怀表=旧物")
    assert refusal(War(), GM, "edit", meaning_of(war, GM, "edit", text)).key == key


def test_a_ruling_needs_its_case_and_the_one_that_it_clashes_with():
    def deploying(second, present):
        war = War()
        war.state.case_numbers = present.state.case_numbers
        war.state.house.review = True
        return war.day(甲="码头 部署 布阵", 乙=second)

    war = deploying("码头 部署 设伏", War())
    numbers = {case.side: case.number for case in war.state.cases}
    ruling = meaning_of(war, GM, "rule", f"{numbers['甲']} 冲突 {numbers['乙']} 撞个正着")
    assert refusal(War(), GM, "rule", ruling).facts["problem"] == "number"
    assert refusal(deploying("学校 挑衅", war), GM, "rule", ruling).facts["problem"] == "clash"


def test_a_removal_spares_another_effect_of_the_same_number():
    war, rewound = War(), War()
    war.gm("效果 码头 浓雾")
    rewound.gm("效果 学校 大火")
    assert refusal(rewound, GM, "effect", meaning_of(war, GM, "effect", "移除 1")).key == "grail.desk.bad_effect"


def test_a_deadline_keeps_its_date():
    war = War()
    deadline = meaning_of(war, GM, "deadline", "明天 22:00")
    war.now += timedelta(days=2)
    assert refusal(war, GM, "deadline", deadline).key == "core.time_out_of_range"
