"""Each starter servant's trigger, on the plain war's servant: attack 100, life 1000, mana 100."""

import pytest

from bot.packs.loading import starter_pack
from plugins.grail import RULESET
from rules.grail.content.abilities import Moment
from rules.grail.content.board import BOOK
from rules.grail.content.intrigue import Course
from tests.support.plain_war import SUCCEED, War, approach

PACK = starter_pack(RULESET)
SERVANTS = {servant.name: servant for servant in PACK.servants}


def playing(name, **fields):
    """青龙 has this servant's skills and phantasm. Every trigger's chance comes up."""
    war, servant = War(), SERVANTS[name]
    numbers = PACK.numbers.model_copy(update={"early_days": 0, "gathering_day": 0, "gathering_servants": 0})
    war.pack = PACK.model_copy(update={"places": [], "bystanders": [], "course": Course(), "numbers": numbers})
    war.dice = {"/trigger/": SUCCEED} | war.dice
    return war.set("青龙", skills=[one.name for one in servant.skills], phantasm=servant.phantasm.name, **fields)


def statuses(unit):
    return [one.name for one in unit.conditions]


def spent(war):
    return war.state.battles[0].spent["甲:servant"]


def test_there_are_ten_at_least_and_every_event_is_used():
    events = [{one.event for ability in servant.abilities for one in ability.triggers} for servant in PACK.servants]
    assert sum(map(bool, events)) >= 10 and set().union(*events) == set(Moment)


def test_no_ability_needs_the_starter_s_map():
    entries = [one for ability in PACK.abilities.values() for one in (*ability.modifiers, *ability.triggers)]
    assert {tag for one in entries for tag in (*one.when, *one.unless)}.isdisjoint([*BOOK.places, *BOOK.regions])


def test_mei_jianchi_survives_and_bites_back():
    war = playing("眉间尺", life=10).exchange("", "迅击")
    assert (war["青龙"].life, war.lost("白虎")) == (1, 50)


def test_xin_qiji_rides_into_an_ambush_but_not_into_an_open_battle():
    war = playing("辛弃疾")
    war.dice["ambush"] = SUCCEED
    war.scouting().choose(甲=approach("突袭", "乙")).round(甲="迅击")
    # 100 × 1.2 for the ambush × 1.1 for the horse.
    assert war.lost("白虎") == 132
    assert playing("辛弃疾").exchange("迅击", "").lost("白虎") == 100


@pytest.mark.parametrize(("life", "mana", "gone"), [(499, 100, []), (500, 70, ["迟来的号角"])])
def test_roland_sounds_his_horn_again_once_he_is_badly_hurt(life, mana, gone):
    war = playing("罗兰", life=life).exchange("迟来的号角", "")
    assert (war["青龙"].mana, spent(war)) == (mana, gone)


def test_li_guang_may_wake_to_a_lucky_day():
    war = playing("李广").day()
    # 100 × 1.1 × 1.25, rounded up.
    assert (war.chances("/trigger/"), war.exchange("迅击", "").lost("白虎")) == ([25], 138)


def test_tell_has_another_arrow_after_a_counter():
    war = playing("威廉·退尔")
    war.dice["/counter/"] = SUCCEED
    assert spent(war.exchange("反击:技击 力击", "迅击")) == ["力击"]


def test_yang_miaozhen_may_have_her_technique_back_once():
    war = playing("杨妙真").exchange("技击", "").exchange("技击", "")
    assert (war.lost("白虎"), spent(war), war.chances("/trigger/")) == (300, ["技击"], [40])


def test_huo_qubing_lives_off_a_fallen_enemy():
    war = playing("霍去病", life=500, mana=10).set("白虎", life=100).exchange("迅击", "")
    assert (war["青龙"].life, war["青龙"].mana) == (620, 50)


def test_zheng_he_sizes_up_a_visitor_and_is_resupplied_at_dawn():
    war = playing("郑和", life=200).day(甲="码头 部署", 乙="码头 部署")
    # 10, 10 for the trigger and 10 for the skill itself; and 20% of 1000 overnight.
    assert (war.chances("/trigger/", "/confirm/"), war["青龙"].life) == ([30, 30], 200 + 200 + 80)


def test_mo_di_walls_himself_in_after_a_phantasm():
    war = playing("墨翟").set("白虎", phantasm="松生石上")
    assert war.exchange("", "宝具 迅击").lost("青龙") == 220 + 75


def test_baba_yaga_marks_those_who_come():
    war = playing("芭芭雅嘎").day(甲="码头 部署", 乙="码头 部署")
    assert statuses(war["乙"]) == statuses(war["白虎"]) == ["被标记"]


def test_zhuan_zhu_has_one_more_thrust_in_him():
    war = playing("专诸", life=10).exchange("宝具", "待机 迅击")
    assert war["青龙"].life == 1 and war.exchange("宝具", "").lost("白虎") == 2 * 290


def test_goemon_picks_a_pocket():
    assert playing("石川五右卫门").exchange("迅击", "")["白虎"].mana == 80


def test_xing_tian_gets_up_angrier():
    war = playing("刑天", life=10).exchange("迅击", "待机 迅击")
    assert war["青龙"].life == 60 and war.exchange("迅击", "").lost("白虎") == 100 + 110


def test_kua_fu_is_quicker_after_sunrise():
    war = playing("夸父").day().set("白虎", life=100).exchange("迅击", "迅击")
    assert (war["白虎"].alive, war.lost("青龙")) == (False, 0)


def test_samson_brings_the_roof_down_on_his_killer():
    war = playing("参孙", life=10).exchange("", "迅击")
    assert (war["青龙"].alive, war.lost("白虎")) == (False, 150)
