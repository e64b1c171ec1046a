"""The battle's arithmetic and legality, with scripted dice."""

import math
from fractions import Fraction
from itertools import product

import pytest

from rules.vof.battle import tactics
from rules.vof.model.chances import mean_damage
from rules.vof.model.state import Ability, Action, Tactic
from rules.vof.model.tables import ARCANUM_WORDS, damage
from tests.support.fate import arena, side
from tests.support.rule_numbers import covers


def act(own, seat="", target=None, ability="", detail=""):
    return Action(ARCANUM_WORDS[own], seat, ARCANUM_WORDS.get(target, 0), ability, detail)


def gifted(owner, effect, power=0, *, passive=False, threshold=0):
    owner.henchmen[0].abilities.append(
        Ability(name="技", effect=effect, power=power, passive=passive, threshold=threshold)
    )
    return owner


@covers("V52 F17")
def test_v52_damage_is_two_fifths_of_the_difference_rounded_up():
    for difference in range(-100, 101):
        assert damage(100 + difference, 100) == max(0, math.ceil(difference * Fraction(2, 5)))


@covers("V48 V49 V51 V53 F4")
def test_v48_v49_v51_v53_the_books_example():
    pc, st = side("a", "力量7", "swords"), side("gm", "月7")
    fight = arena(pc, st, dice=[23, 24])
    fight.perform(pc, act("力量", "gm", "月"), "chosen")
    facts = dict(fight.told)["attack"]
    assert (facts["roll"], facts["defence"]) == ([7, 2, 25], [7, 0, 24])
    assert st.henchmen[0].hp == 6


@covers("V47 V48 F4 F17")
def test_v47_v48_the_defender_rolls_at_once_with_its_camps_bonus():
    pc, st = side("a", "月9", "pentacles"), side("gm", "力量15")
    arena(pc, st, dice=[42, 30]).perform(st, act("力量", "a", "月"), "chosen")
    assert pc.henchmen[0].hp == 9 - 4


@covers("V12 F16")
@pytest.mark.parametrize(("own", "target"), list(product(["力量", "月", "愚者"], repeat=2)))
def test_v12_only_three_of_the_nine_pairings_may_attack(own, target):
    pc = side("a", "力量7 月7 愚者7")
    fault = arena(pc, side("gm", "力量7 月7 愚者7")).fault(pc, act(own, "gm", target))
    assert (fault is None) == ((own, target) in [("力量", "月"), ("月", "愚者"), ("愚者", "力量")])


@covers("F16")
def test_a_pc_with_no_move_passes_and_the_triangle_lifts_while_either_side_has_none():
    stuck, able, st = side("a", "月7"), side("b", "力量7 愚者7"), side("gm", "塔7")
    fight = arena(stuck, able, st)
    assert not fight.begin_turn(stuck)
    # First the PCs could attack nothing, and then the ST could not.
    for fallen in able.henchmen:
        fallen.hp = 0
        assert fight.begin_turn(stuck)
        assert fight.fault(stuck, act("月", "gm", "塔")) is None
        fallen.hp = 7
        assert not fight.begin_turn(stuck)


@covers("V14")
def test_v14_a_pc_dies_only_with_the_last_henchman():
    pc, st = side("a", "月1 塔1 节制1"), side("gm", "力量15")
    fight = arena(pc, st, dice=[50, 1] * 3)
    for target in ("月", "塔", "节制"):
        assert "death" not in dict(fight.told)
        assert fight.ending("a") is None
        fight.perform(st, act("力量", "a", target), "chosen")
    assert dict(fight.told)["death"] == {"name": "a"}
    assert fight.ending("a") == "pcs_beaten"


@covers("V50 F5")
@pytest.mark.parametrize(("dice", "hp"), [(27, 10), (28, 10), (29, 6)])
def test_v50_an_ability_must_beat_its_target_number_and_is_spent_either_way(dice, hp):
    pc, st = gifted(side("a", "力量7", "swords"), "damage", 4, threshold=30), side("gm", "死神10")
    fight, use = arena(pc, st, dice=[dice]), act("力量", "gm", "死神", "技")
    assert fight.fault(pc, use) is None
    fight.perform(pc, use, "chosen")
    assert st.henchmen[0].hp == hp
    assert fight.fault(pc, use).text.key == "vof.battle.unusable"


@covers("F21")
@pytest.mark.parametrize(("effect", "hp", "after"), [("heal", 3, 7), ("heal", 8, 10), ("revive", 0, 4)])
def test_healing_stops_at_starting_hp(effect, hp, after):
    pc, friend = gifted(side("a", "力量7"), effect, 4), side("b", "月10")
    friend.henchmen[0].hp = hp
    arena(pc, friend, side("gm", "塔9"), dice=[20]).perform(pc, act("力量", "b", "月", "技"), "chosen")
    assert friend.henchmen[0].hp == after


@covers("F21")
@pytest.mark.parametrize(
    ("effect", "seat", "target"),
    [
        ("heal", "b", "月"),
        ("heal", "gm", "塔"),
        ("revive", "a", "力量"),
        ("damage", "a", "力量"),
        ("shield", "gm", "塔"),
    ],
)
def test_an_ability_reaches_only_whom_it_is_for(effect, seat, target):
    pc, friend, st = gifted(side("a", "力量7"), effect, 4), side("b", "月10"), side("gm", "塔9")
    friend.henchmen[0].hp, st.henchmen[0].hp = 0, 5
    assert arena(pc, friend, st).fault(pc, act("力量", seat, target, "技")).text.key == "vof.battle.out_of_reach"


def test_a_shield_is_used_up():
    pc, st = gifted(side("a", "月10"), "shield", 4), side("gm", "力量15")
    fight = arena(pc, st, dice=[20, 37, 30, 37, 30])
    fight.perform(pc, act("月", "a", "月", "技"), "chosen")
    for hp in (10, 8):
        fight.perform(st, act("力量", "a", "月"), "chosen")
        assert pc.henchmen[0].hp == hp


def test_a_bonus_lasts_and_a_shift_changes_prey_and_camp_bonus():
    pc, st = gifted(side("a", "月10", "swords"), "bonus", 3), side("gm", "塔9")
    pc.henchmen[0].abilities.append(Ability(name="变", effect="shift"))
    fight = arena(pc, st, dice=[20, 20])
    fight.perform(pc, act("月", "a", "月", "技"), "chosen")
    fight.perform(pc, act("月", ability="变", detail="Im"), "chosen")
    assert pc.bonus(pc.henchmen[0]) == 5
    assert fight.fault(pc, act("月", "gm", "塔")) is None


def test_a_stun_costs_a_pc_one_turn_and_the_st_one_henchmans_action():
    pc, st = gifted(side("a", "月10 愚者10"), "stun"), gifted(side("gm", "死神9 太阳9"), "stun")
    fight = arena(pc, st, dice=[20, 20])
    fight.perform(pc, act("月", "gm", "太阳", "技"), "chosen")
    assert fight.begin_turn(st)
    assert [one.name for one in fight.ready(st)] == ["死神"]
    fight.perform(st, act("死神", "a", "愚者", "技"), "chosen")
    fight.begin_round()
    assert [fight.begin_turn(pc), fight.begin_turn(pc), len(fight.ready(st))] == [False, True, 2]


@covers("V18 F5")
@pytest.mark.parametrize(
    ("attacker", "defender", "dice", "hp"),
    [("damage", "free", [35, 30], 7), ("damage", "free", [30, 30], 10), ("free", "shield", [35, 30], 9),
     ("bonus", "free", [30, 30], 9), ("free", "bonus", [31, 30], 10)],
)  # fmt: skip
def test_v18_passives_need_no_roll(attacker, defender, dice, hp):
    pc = gifted(side("a", "力量10"), attacker, 1, passive=True)
    st = gifted(side("gm", "塔10"), defender, 1, passive=True)
    arena(pc, st, dice=dice).perform(pc, act("力量", "gm", "塔"), "chosen")
    assert st.henchmen[0].hp == hp


def test_regeneration_runs_out():
    pc = gifted(side("a", "力量10"), "heal", 1, passive=True)
    fight = arena(pc, side("gm", "塔10"))
    pc.henchmen[0].hp = 2
    for _ in range(6):
        fight.begin_round()
    assert pc.henchmen[0].hp == 5


def test_mean_damage_is_the_average_over_every_throw():
    throws = list(product(range(1, 7), repeat=3))
    expected = sum(max(0, math.ceil(Fraction(2 * (a + b + 1 - c), 5))) for a, b, c in throws) / len(throws)
    assert mean_damage(2, 1, 1) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("style", "own", "target"),
    [("强攻", "力量", "塔"), ("集火", "月", "愚者"), ("压制", "力量", "隐者"), ("留手", "月", "愚者")],
)
def test_each_style_of_tactic(style, own, target):
    pc = side("a", "力量16 月1")
    fight = arena(pc, side("gm", "塔9 隐者15 愚者8"))
    assert tactics.choose(fight, pc, Tactic(style=style), ()) == act(own, "gm", target)


def test_in_a_melee_an_automatic_attack_spares_suspects_and_whom_it_is_told_to():
    pc = side("a", "力量16")
    fight = arena(pc, side("b", "塔7"), side("c", "月15"), siege=False)
    assert tactics.choose(fight, pc, Tactic(), ()).seat == "b"
    assert tactics.choose(fight, pc, Tactic(), ["b"]).seat == "c"
    assert tactics.choose(fight, pc, Tactic(spared=["c"]), ["b", "c"]).seat == "b"
