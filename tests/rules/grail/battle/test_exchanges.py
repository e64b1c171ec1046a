"""One 轮, one against one: the three cards, the three options, and the damage formula."""

from itertools import product

import pytest

from rules.grail.content.classes import ServantClass
from tests.support.plain_war import FAIL, SUCCEED, blow
from tests.support.rule_numbers import covers
from tests.support.said import Like, says, says_in_order

# Dealt/taken, in percent of attack.
EXCHANGES = """
        迅击      技击      力击      防御
迅击    100/100   70/120    100/210   50/0
技击    120/70    84/84     120/98    60/0
力击    210/100   98/120    140/140   70/0
"""

# The attacker is on the left. + is ×1.2, - is ×0.8.
AFFINITY = """
            Sa Ar La Ri Ca As Be Sh Ru Av MC AE Fo Pr
Saber       .  -  +  .  .  .  +  .  -  .  .  .  .  .
Archer      +  .  -  .  .  .  +  .  -  .  .  .  .  .
Lancer      -  +  .  .  .  .  +  .  -  .  .  .  .  .
Rider       .  .  .  .  +  -  +  .  -  .  .  .  .  .
Caster      .  .  .  -  .  +  +  .  -  .  .  .  .  .
Assassin    .  .  .  +  -  .  +  .  -  .  .  .  .  .
Berserker   +  +  +  +  +  +  +  .  +  +  +  +  -  +
Shielder    .  .  .  .  .  .  .  .  .  .  .  .  .  .
Ruler       .  .  .  .  .  .  +  .  .  -  +  .  .  .
Avenger     .  .  .  .  .  .  +  .  +  .  -  .  .  .
Moon_Cancer .  .  .  .  .  .  +  .  -  +  .  .  .  .
Alter_Ego   -  -  -  +  +  +  +  .  .  .  .  .  +  -
Foreigner   .  .  .  .  .  .  +  .  .  .  .  -  +  +
Pretender   +  +  +  -  -  -  +  .  .  .  .  +  -  .
"""


def rows(table):
    return [line.split() for line in table.strip().splitlines()]


_FOES, *_EXCHANGE_ROWS = rows(EXCHANGES)
_CHART = {ServantClass(name.replace("_", " ")): signs for name, *signs in rows(AFFINITY)[1:]}


@covers("G12 G79 G83 G84 G85 G86 R35 R36 R37 R46")
@pytest.mark.parametrize(
    ("mine", "theirs", "cell"),
    [(mine, theirs, cell) for mine, *cells in _EXCHANGE_ROWS for theirs, cell in zip(_FOES, cells, strict=True)],
)
def test_the_exchange_table(war, mine, theirs, cell):
    assert "{}/{}".format(*war.exchange(mine, theirs).lost("白虎", "青龙")) == cell


@covers("G99 G100 R47")
def test_every_cell_of_the_affinity_chart(war):
    assert list(_CHART) == list(ServantClass)
    war.battle().round(乙="待机 待机 待机")
    for attacker, (column, defender) in product(_CHART, enumerate(_CHART)):
        duel = war.replay("chart").set("青龙", servant_class=attacker).set("白虎", servant_class=defender)
        duel.round(甲="迅击 待机 待机")
        assert duel.lost("白虎") == {"+": 120, ".": 100, "-": 80}[_CHART[attacker][column]], (attacker, defender)


@covers("G50 R39")
@pytest.mark.parametrize(("defender", "dealt"), [("Lancer", 140), ("Rider", 120), ("Archer", 100)])
def test_a_true_name_is_one_more_layer_and_only_for_the_side_that_knows_it(war, defender, dealt):
    war.set("青龙", servant_class=ServantClass.SABER).set("白虎", servant_class=ServantClass(defender))
    war.gm("情报 甲 白虎")
    taken = {"Lancer": 80, "Rider": 100, "Archer": 120}[defender]
    assert war.exchange("迅击", "迅击").lost("白虎", "青龙") == (dealt, taken)


@covers("G50 R39")
def test_a_true_name_learnt_in_battle_counts_from_the_next_round(war):
    war.dice["/confirm/甲/乙:servant"] = SUCCEED
    assert war.exchange("迅击 待机 力击", "").lost("白虎") == 100 + 140
    assert war.exchange("技击", "").lost("白虎") == 240 + 144


@covers("R39")
def test_masters_are_neutral_even_to_a_berserker_who_knows_them(war):
    war.set("青龙", servant_class=ServantClass.BERSERKER, attack=50)
    war.gm("情报 甲 乙")
    war.say("乙", ".承伤 关")
    assert war.exchange("迅击", "", "目标 乙").lost("乙") == 50


@covers("R39")
@pytest.mark.parametrize(("attack", "theirs", "dealt"), [(101, "防御", 51), (97, "待机", 97), (85, "技击", 60)])
def test_damage_is_exact_and_rounded_half_up_once_an_action(war, attack, theirs, dealt):
    # 50.5; five hits of 19.4; and 59.5, which floating point makes 59.4999…
    assert war.set("青龙", attack=attack).exchange("迅击", theirs).lost("白虎") == dealt


@covers("R36")
def test_reductions_multiply_and_last_only_their_own_beat(war):
    war.set("白虎", skills=["铁骨"]).exchange("迅击 技击", "防御")
    assert war.lost("白虎") == 100 * 0.5 * 0.9 + 120 * 0.9


@covers("G82 G94")
def test_the_faster_card_lands_first_and_a_kill_stops_the_slower(war):
    war.set("白虎", life=70).exchange("迅击", "技击")
    assert not war["白虎"].alive
    assert war.lost("青龙") == 0


@covers("R37")
def test_at_equal_speed_both_may_die(war):
    war.set("青龙", life=100).set("白虎", life=100).exchange("迅击", "迅击")
    assert not war["青龙"].alive and not war["白虎"].alive


@covers("R37")
@pytest.mark.parametrize(("drinker", "other"), [("青龙", "白虎"), ("白虎", "青龙")])
def test_a_blow_that_heals_does_the_same_for_either_seat(war, drinker, other):
    war.set(drinker, skills=["噬血"]).set(other, skills=["居合"])
    war.exchange(*(["噬血", "居合"] if drinker == "青龙" else ["居合", "噬血"]))
    assert war.lost(drinker, other) == (150 - 60, 100)


@covers("G85 R35 R37")
def test_simultaneous_hits_do_not_give_the_third_strike(war):
    war.set("青龙", skills=["铁骨"])
    war.gm("效果 青龙 疾风 速度+2")
    assert war.exchange("力击", "迅击").lost("白虎") == 140


@covers("G85 R35")
def test_the_third_strike_needs_three_hits_in_the_same_beat_from_any_source(trio):
    trio.set("白虎", skills=["居合"]).set("朱雀", skills=["居合"]).battle("甲", "乙", "丙")
    trio.gm("效果 朱雀 连击 攻击次数+1")
    at_blue, at_red = trio.number("甲", "白虎"), trio.number("乙", "青龙")
    trio.round(甲=f"待机 力击 待机 目标 {at_blue}", 乙=f"迅击 居合 待机 目标 {at_red}")
    trio.round(丙=f"待机 居合 待机 目标 {trio.number('丙', '青龙')}")
    assert trio.lost("白虎") == 210


@covers("G85 R35")
def test_hits_in_an_earlier_beat_do_not_count(war):
    assert war.exchange("待机 力击", "迅击").lost("白虎") == 140


@covers("G87 G88 R38")
def test_a_counter_strikes_first_whatever_its_speed_and_takes_a_fifth_off(war):
    war.dice["/counter/"] = 50
    war.exchange("反击:力击", "迅击")
    assert war.lost("白虎", "青龙") == (140, 80)
    counters = Like("grail.battle.counters", own=True, attribute="敏捷", success=True)
    assert says_in_order(war.read("甲"), counters, blow("力击", who="青龙"), blow("迅击", whom="青龙"))


@covers("G88 R36 R38")
def test_a_counter_with_the_skilful_strike_has_both_reductions(war):
    war.dice["/counter/"] = SUCCEED
    assert war.exchange("反击:技击", "迅击").lost("白虎", "青龙") == (120, 56)


@covers("R35 R38")
def test_a_swift_counter_gives_the_attacker_its_third_strike(war):
    war.dice["/counter/"] = SUCCEED
    assert war.exchange("反击:迅击", "力击").lost("白虎", "青龙") == (100, 168)


@covers("G89 R38")
def test_a_failed_counter_gives_nothing_and_spends_the_card(war):
    war.dice["/counter/"] = 51
    assert war.exchange("反击:技击", "迅击").lost("白虎", "青龙") == (0, 100)
    assert says(war.say("甲", ".出招 技击 待机 待机"), "grail.declare.objection", obstacle="spent")


@covers("G89 R38")
def test_two_counters_wait_for_each_other_in_vain(war):
    assert war.exchange("反击:技击", "反击:迅击").lost("白虎", "青龙") == (0, 0)
    assert war.chances("/counter/") == []
    assert says(war.read("甲"), "grail.battle.waits", own=True, card="技击")
    assert says(war.say("甲", ".出招 技击 待机 待机"), "grail.declare.objection", obstacle="spent")


@covers("G78 R38")
def test_a_counter_that_kills_interrupts_the_attack(war):
    war.dice["/counter/"] = SUCCEED
    war.set("白虎", life=140).exchange("反击:力击", "迅击")
    assert not war["白虎"].alive
    assert war.lost("青龙") == 0


@covers("G87 G8 R3")
def test_a_counter_checks_agility_against_steel_and_perception_against_the_formless(war):
    war.set("青龙", 敏捷=6, 感知=1).set("白虎", skills=["咒音"])
    war.exchange("反击:迅击 反击:技击", "力击 咒音")
    assert war.chances("/counter/") == [80, 30]


@covers("R3")
@pytest.mark.parametrize(("agility", "bonus", "chance"), [(9, "+0", 95), (1, "-40", 5)])
def test_a_check_is_held_between_5_and_95(war, agility, bonus, chance):
    war.set("青龙", 敏捷=agility).gm(f"效果 青龙 气运 判定{bonus}")
    assert war.exchange("反击:迅击", "力击").chances("/counter/") == [chance]


@covers("R38")
@pytest.mark.parametrize(("roll", "wounds"), [(SUCCEED, (80 + 96, 140, 0)), (FAIL, (100 + 120, 0, 0))])
def test_a_counter_is_checked_once_at_the_first_attack(trio, roll, wounds):
    trio.dice["/counter/"] = roll
    trio.battle("甲", "乙", "丙").round(
        甲="反击:力击 待机 待机",
        乙=f"迅击 待机 待机 目标 {trio.number('乙', '青龙')}",
        丙=f"技击 待机 待机 目标 {trio.number('丙', '青龙')}",
    )
    assert len(trio.chances("/counter/")) == 1
    assert trio.lost("青龙", "白虎", "朱雀") == wounds


@covers("R38")
def test_a_counter_is_not_countered(trio):
    trio.dice["/counter/"] = SUCCEED
    trio.set("青龙", skills=["横扫"]).battle("甲", "乙", "丙").round(
        甲="反击:横扫 待机 待机", 乙=f"迅击 待机 待机 目标 {trio.number('乙', '青龙')}", 丙="反击:迅击 待机 待机"
    )
    assert trio.lost("青龙", "白虎", "朱雀") == (80, 200, 200)


@covers("G33 R38 R40")
def test_a_servant_counters_a_blow_that_it_takes_for_its_master(war):
    war.dice["/counter/"] = SUCCEED
    assert war.exchange("迅击", "反击:力击", "目标 1").lost("青龙", "白虎", "乙") == (140, 80, 0)
