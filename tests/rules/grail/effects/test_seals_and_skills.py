"""The four uses of a seal, and the seven class skills."""

import pytest

from bot.packs.loading import starter_pack
from plugins.grail import RULESET
from tests.support.plain_war import FAIL, IDLE, SUCCEED, War, approach, stance
from tests.support.rule_numbers import covers
from tests.support.said import Like, says


@covers("G7 G18 G21 R5")
def test_there_are_three_seals_and_each_refill_costs_one(war):
    for left in (2, 1, 0):
        war.set("青龙", mana=5).set("甲", mana=5)
        assert says(war.say("甲", ".令咒 回魔"), "grail.seal.used", use="回魔", left=left)
        assert (war["青龙"].mana, war["甲"].mana) == (100, 5)
    assert says(war.set("青龙", mana=5).say("甲", ".令咒 回魔"), "grail.seal.refused", why="none_left")


@covers("G18")
@pytest.mark.parametrize("use", ["回魔", "召回", "强制", "跳舞"])
def test_a_seal_that_would_do_nothing_is_not_spent(war, use):
    war.say("甲", f".令咒 {use}")
    assert war["甲"].seals == 3


@covers("G18")
def test_a_fallen_master_uses_no_seal(war):
    war.gm("改 甲 生命 0")
    assert says(war.say("甲", ".令咒 强化"), "grail.out")


@covers("G18 G21 R41")
def test_a_seal_in_battle_takes_no_action_and_is_seen_only_when_the_round_is_played(war):
    war.set("青龙", phantasm="绝技", mana=0).set("甲", spells=["火球"]).battle().read("乙")
    war.say("甲", ".令咒 回魔")
    war.round(甲="绝技 待机 待机 御主 火球")
    assert war.read("乙") == ""
    assert war.round(乙=IDLE).lost("白虎") == 350
    told = war.read("乙")
    assert says(told, "grail.seal.seen", who="1号") and "回魔" not in told


@covers("G19")
def test_a_recalled_servant_fights_this_round_and_drops_its_errand(war):
    war.scouting(["码头 部署", "从者 学校 干涉"]).choose(甲=approach("进攻", "乙"))
    war.say("乙", ".令咒 召回")
    assert war.round(甲="迅击 待机 待机", 乙="技击 待机 待机").lost("乙", "白虎", "青龙") == (0, 70, 120)
    assert war["乙"].seals == 2
    assert "干涉" not in war.finish_day().read("乙")


@covers("G19")
def test_a_servant_recalled_to_a_meeting_is_seen_there(war):
    war.day(甲="码头 区域互动", 乙=["码头 区域互动", "从者 学校 部署"]).read("甲")
    war.say("乙", ".令咒 召回")
    told = war.choose(甲=stance("交谈"), 乙=stance("交谈")).read("甲")
    assert says(told, "grail.figure", who="2号（从者）", appearance="蓝甲武士") and "某人" not in told


@covers("G19 R25")
def test_a_servant_recalled_just_before_a_probe_takes_it(war):
    war.set("白虎", life=100).scouting(["码头 部署", "从者 学校 部署"])
    war.say("乙", ".令咒 召回")
    assert says(war.choose(甲=approach("试探", "乙", "迅击")).finish_day().read("甲"), "grail.probe.dealt", fell=True)
    assert (war["乙"].alive, war["白虎"].alive) == (True, False)


@covers("G20 R6")
def test_a_boost_is_frenzy_without_the_drawback_for_one_battle(war):
    war.dice["/counter/"] = FAIL
    war.say("甲", ".令咒 强化")
    assert says(war.say("甲", ".令咒 强化"), "grail.seal.refused", why="boosted")
    assert war.exchange("迅击 防御 反击:技击", "待机 待机 迅击").lost("白虎") == 130
    assert war.chances("/counter/") == [60]
    war.gm("停战")
    assert war.exchange("迅击", "").lost("白虎") == 230


@covers("G20")
def test_a_boost_waits_for_its_battle_and_does_not_serve_a_probe():
    war = War(recovery=0)
    war.say("甲", ".令咒 强化")
    assert war.scouting().choose(甲=approach("试探", "乙", "迅击")).finish_day().lost("白虎") == 100
    assert war.exchange("迅击", "").lost("白虎") == 230


@covers("G22 R5")
def test_a_command_goes_to_the_gm_as_written(war):
    war.say("甲", ".令咒 强制 放走那个孩子")
    assert says(war.read("GM"), "grail.case.compel", who="甲", servant="青龙", text="放走那个孩子")
    assert (war["甲"].seals, war.read("乙")) == (2, "")


@covers("G23 G24 G25 G26 G27 G28 G29")
def test_the_starter_pack_gives_each_class_skill_to_the_classes_that_the_book_names():
    assert {skill.name: set(skill.classes) for skill in starter_pack(RULESET).class_skills} == {
        "对魔力": {"Saber", "Lancer", "Archer", "Rider", "Ruler", "Shielder"},
        "骑乘": {"Rider", "Saber", "Shielder"},
        "单独行动": {"Archer"},
        "阵地制作": {"Caster"},
        "道具制作": {"Caster"},
        "气息遮断": {"Assassin"},
        "狂化": {"Berserker"},
    }


@covers("G23 R7")
@pytest.mark.parametrize(("action", "roll", "taken"), [("火球", 30, 0), ("火球", 31, 40), ("炸药", 30, 70)])
def test_magic_resistance_negates_or_weakens_a_spell_and_nothing_else(war, action, roll, taken):
    war.dice["/negate/"] = roll
    war.set("甲", spells=["火球"], items=["炸药"]).set("白虎", skills=["对魔力"])
    assert war.exchange("", "", f"御主 {action}").lost("白虎") == taken


@covers("G24 R7")
@pytest.mark.parametrize(
    ("skills", "items", "dealt"), [(["骑乘"], ["摩托"], 110), (["骑乘"], [], 100), ([], ["摩托"], 100)]
)
def test_riding_needs_the_skill_and_a_mount(war, skills, items, dealt):
    assert war.set("青龙", skills=skills).set("甲", items=items).exchange("迅击", "").lost("白虎") == dealt


@covers("G4 G10 G25 R7")
def test_upkeep_comes_off_the_masters_maximum_and_independent_action_halves_it(war):
    war.set("青龙", skills=["单独行动"]).day()
    assert says(war.read("甲"), "grail.vitals", name="甲", life=[100, 100], mana=[120, 120])
    assert says(war.read("乙"), "grail.vitals", name="乙", life=[100, 100], mana=[100, 100])


def fortified(spot):
    """Yesterday 青龙 made a field of 居合. Today 乙 attacks it at the quay."""
    war = War().set("青龙", skills=["阵地制作", "居合"]).day(甲=f"{spot} 部署 阵地制作 居合")
    war.gm("情报 乙 甲")
    return war.day(甲="码头 部署", 乙="港区 侦察").choose(乙=approach("进攻", "甲"))


@covers("G26 R7")
@pytest.mark.parametrize(("spot", "wounds"), [("码头", (85, 150, 23)), ("写字楼区", (100, 0, 0))])
def test_a_field_shelters_its_side_and_strikes_every_enemy_at_its_place_only(spot, wounds):
    assert fortified(spot).exchange("", "迅击").lost("青龙", "白虎", "乙") == wounds


@covers("G26")
def test_a_field_falls_with_its_maker():
    war = fortified("码头").set("青龙", life=1).exchange("", "迅击")
    assert not war["青龙"].alive
    assert [mark for mark in war.state.marks if mark.kind == "阵地"] == []


@covers("G27 R7")
def test_a_crafted_item_lets_the_master_play_the_skill_once(war):
    war.set("青龙", skills=["道具制作", "居合"]).day(甲="码头 部署 道具制作 居合")
    assert says(war.read("甲"), "grail.deploy.item", name="居合·符", who="甲", room=True)
    assert war.exchange("", "", "御主 居合·符").lost("白虎") == 150
    assert war["甲"].items == []


@covers("G26 G27")
def test_only_a_caster_crafts(war):
    reply = war.set("青龙", skills=["居合"]).say("甲", ".行动 码头 部署 阵地制作 居合")
    assert says(reply, "grail.cannot_craft", craft="阵地制作")


@covers("G28 G63 G82 R7")
def test_concealment_makes_the_skilful_strike_quiet_enough_to_probe_with(war):
    options = war.set("青龙", skills=["气息遮断"]).scouting().options("甲")
    probes = [one for one in options if one == Like("grail.approach.option", manner="试探")]
    assert probes == [approach("试探", "乙", "迅击"), approach("试探", "乙", "技击")]


@covers("G28 R7 R19")
@pytest.mark.parametrize(("action", "chances"), [("部署", [80]), ("侦察", [30]), ("挑衅", [])])
def test_concealment_takes_twenty_points_off_being_found_unless_provoking(war, action, chances):
    war.dice["/find/"] = FAIL
    war.set("白虎", skills=["气息遮断"]).day(甲="港区 侦察", 乙=f"码头 {action}")
    assert war.chances("/survey/甲/", "/find/") == chances
    assert ("蓝甲武士" in war.read("甲")) == (action == "挑衅")


@covers("G29 R6")
def test_frenzy_adds_damage_and_luck_but_forbids_defence_and_counters(war):
    war.dice["/retreat/"] = SUCCEED
    war.set("青龙", skills=["狂化"]).battle()
    for option in ("防御", "反击:技击"):
        assert says(war.say("甲", f".出招 迅击 {option} 力击"), "grail.declare.objection", obstacle="frenzy")
    war.exchange("迅击", "", "撤退")
    assert (war.lost("白虎"), war.chances("/retreat/")) == (130, [60])
    assert says(war.say("甲", ".战报 详细"), "grail.battle.blow", sum="攻击100×20%×5次×狂化1.3 = 130")
