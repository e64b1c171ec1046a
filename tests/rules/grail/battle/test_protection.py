"""Keeping a master alive: taking hits, rescue by seal and 护卫."""

import pytest

from rules.grail.content.classes import ServantClass
from tests.support.plain_war import FAIL, SUCCEED, approach
from tests.support.rule_numbers import covers
from tests.support.said import Like, said, says, says_in_order

APART = ["码头 部署", "从者 学校 部署"]


@covers("G33 G34 R40")
def test_a_servant_takes_every_hit_for_its_master_with_its_own_class_and_reductions(war):
    war.set("青龙", servant_class=ServantClass.SABER).set("白虎", servant_class=ServantClass.LANCER)
    war.exchange("迅击 技击 力击", "防御", "目标 1")
    assert war.lost("乙", "白虎") == (0, 60 + 144 + 168)
    assert len(said(war.read("乙"), "grail.battle.takes_hit", who="白虎", whom="乙")) == 3


@covers("G6 G34 R2 R40")
def test_a_master_who_opts_out_falls_to_one_card(war):
    war.say("乙", ".承伤 关")
    war.exchange("迅击", "防御", "目标 1")
    assert (war["乙"].alive, war.lost("白虎")) == (False, 0)


@covers("G34 R40")
def test_opting_out_is_reported_to_the_gm_and_lasts_one_day(war):
    war.say("乙", ".承伤 关")
    assert says(war.day().read("GM"), "grail.digest.takes_hits", who="乙", on=False)
    assert war.exchange("迅击", "", "目标 1").lost("乙", "白虎") == (0, 100)


@covers("R40")
def test_nobody_takes_an_area_effect_for_another(war):
    assert war.set("青龙", skills=["横扫"]).exchange("横扫", "").lost("乙", "白虎") == (200 * 0.15, 200)


@covers("G35 R41")
def test_a_master_attacked_in_the_open_recalls_the_servant_without_a_check(war):
    war.scouting(APART).choose(甲=approach("进攻", "乙")).round(甲="迅击 技击 待机", 乙="待机 继续")
    assert (war.lost("乙"), war["乙"].seals, war.chances("/rescue")) == (0, 2, [])
    seal, joins = Like("grail.seal.seen", who="乙"), Like("grail.battle.facing", first=False)
    assert says_in_order(war.read("甲"), seal, joins, "蓝甲武士", Like("grail.battle.takes_hit", whom="乙"))
    # It arrives in the first 轮, and answers in the second with 技击.
    assert war.lost("白虎", "青龙") == (100 + 84, 84 + 100)


@covers("G35 R41")
@pytest.mark.parametrize(("roll", "saved"), [(60, True), (61, False)])
def test_against_an_ambush_the_rescue_needs_a_perception_check(war, roll, saved):
    war.dice |= {"/ambush/": SUCCEED, "/rescue": roll}
    war.set("乙", 感知=4).scouting(APART).choose(甲=approach("突袭", "乙")).round(甲="迅击")
    assert (war["乙"].alive, war["乙"].seals) == (saved, 3 - saved)


@covers("R41")
@pytest.mark.parametrize("obstacle", ["standing order", "no seals", "opted out"])
def test_no_rescue(war, obstacle):
    if obstacle == "no seals":
        war.set("乙", seals=0)
    else:
        war.say("乙", ".战术 救援 关" if obstacle == "standing order" else ".承伤 关")
    war.scouting(APART).choose(甲=approach("进攻", "乙")).round(甲="迅击 待机 待机", 乙="待机")
    assert not war["乙"].alive


@covers("R25 R41")
def test_a_probe_allows_no_rescue(war):
    war.scouting(APART).choose(甲=approach("试探", "乙", "迅击"))
    assert (war["乙"].alive, war["乙"].seals) == (False, 3)


@covers("G35 R41")
def test_a_rescue_takes_the_servant_out_of_its_own_battle_which_then_ends(trio):
    trio.gm("情报 丙 白虎")
    trio.scouting(APART, 丙="文教区 侦察").choose(甲=approach("进攻", "乙"), 丙=approach("进攻", "白虎"))
    assert len(trio.state.battles) == 2
    trio.read("丙")
    trio.round(甲="迅击 待机 待机", 乙="乙 待机 继续").round(丙="迅击 待机 待机", 乙="从者 待机 待机 待机")
    told = trio.read("丙")
    assert says_in_order(told, Like("grail.seal.vanishes", who="白虎"), Like("grail.battle.ends", why="decided"))
    assert (trio.asked("丙"), len(trio.state.battles)) == ("", 1)


@covers("G36 R42")
def test_a_guard_checks_agility_for_each_attack(war):
    war.gm("加人 老周 跟随 乙")
    war.set("老周", 敏捷=5).set("青龙", attack=10).say("乙", ".承伤 关")
    war.dice |= {"/1/甲:servant/guard/": SUCCEED, "/2/甲:servant/guard/": FAIL}
    war.battle().round(甲="迅击 技击 待机 目标 1", 乙="待机 待机 待机 老周 护卫:乙")
    assert war.chances("/guard/") == [70, 70]
    assert war.lost("老周", "乙") == (10, 12)


@covers("G36 R42")
def test_a_servant_guards_someone_else_for_one_beat(trio):
    trio.dice["/guard/"] = SUCCEED
    trio.battle("甲", "乙", "丙")
    ward = trio.number("丙", "白虎")
    assert f"护卫:{ward}号" in trio.say("丙", f".出招 护卫:{ward} 待机 待机")
    trio.round(甲=f"迅击 技击 待机 目标 {trio.number('甲', '白虎')}", 乙="待机 待机 待机")
    assert trio.lost("朱雀", "白虎") == (100, 120)
