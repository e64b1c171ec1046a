"""What is played for a side that has not declared: whom it strikes, in what order, and when it gives up."""

from collections import Counter
from itertools import permutations
from statistics import mean

import pytest

from rules.core.ruleset import Turn
from rules.grail.battle import asking
from rules.grail.battle.rounds import Round
from rules.grail.model.scenes import Plan
from rules.grail.model.units import Play
from tests.support.plain_war import FAIL, IDLE, RULESET, War
from tests.support.said import said, says

ORDERS = list(permutations(("迅击", "技击", "力击")))


def widowed(war, name="白虎"):
    war[name].alive = False
    return war


def instructed(war, target="", spared=()):
    tactics = war.state.sides["甲"].tactics
    tactics.target, tactics.spared = target and war[target].id, [war[name].id for name in spared]
    return war


def silent_round(war, **others):
    return war.round(**(others or {"乙": f"{IDLE} 继续"})).lapse()


def first_option(war):
    return Plan.model_validate_json(war.state.prompts_for("甲")[0].choices[0].value)


def offered_cards(war):
    return tuple(play.card for play in first_option(war).plays["甲:servant"])


# Whom it strikes


@pytest.mark.parametrize("seed", "abcdef")
@pytest.mark.parametrize("by_menu", [False, True])
def test_a_master_is_spared_while_any_enemy_servant_stands(seed, by_menu):
    war = widowed(War(3, seed)).battle("甲", "乙", "丙")
    war.state.battles[0].team_of("甲").foe = "乙"
    war.round(乙="待机 继续", 丙=IDLE)
    if by_menu:
        war.say("甲", ".选 1")
    else:
        war.lapse()
    assert war.lost("乙", "丙", "朱雀") == (0, 0, 360)


def test_the_masters_own_spell_spares_them_too(trio):
    widowed(trio).set("甲", spells=["火球"]).say("甲", ".战术 御主 火球")
    silent_round(trio.battle("甲", "乙", "丙"), 乙="待机 继续", 丙=IDLE)
    assert trio.lost("乙", "朱雀") == (0, 410)


def test_so_does_the_ambush(trio):
    widowed(trio).battle("甲", "乙", "丙")
    battle = trio.state.battles[0]
    battle.round, battle.team_of("甲").foe = 0, "乙"
    Round(Turn(RULESET, trio.state, trio.pack, trio.now, "甲"), battle, {"甲": Plan()}).play()
    assert trio.lost("乙") == 0 and trio.lost("朱雀") in (100, 120, 140)


def test_the_blows_left_over_from_a_kill_do_not_go_to_the_master(war):
    silent_round(war.set("白虎", life=1).battle())
    assert (war["白虎"].alive, war.lost("乙")) == (False, 0)


def test_a_servant_recalled_for_this_round_draws_the_blows_though_it_shields_nobody(war):
    war.state.sides["乙"].takes_hits = False
    war.scouting(["码头 部署", "从者 学校 部署"]).say("甲", f".选 {attack_number(war)}")
    war.say("乙", ".令咒 召回")
    assert silent_round(war).lost("乙", "白虎") == (0, 360)


def attack_number(war):
    return next(one.number for one in war.state.prompts_for("甲")[0].choices if "进攻" in one.value)


def only_own_cards(war, *skills):
    war.set("青龙", skills=list(skills)).battle().round(甲="迅击 技击 力击 继续", 乙=f"{IDLE} 继续")
    return war


def test_an_area_card_comes_after_every_other(war):
    war.set("青龙", phantasm="横扫")
    silent_round(only_own_cards(war, "居合", "咒音", "噬血"))
    assert war.lost("乙", "白虎") == (0, 360 + 350)


@pytest.mark.parametrize(("life", "splash"), [(100, 30), (99, 0)])
def test_as_the_last_card_it_splashes_only_a_master_who_is_unhurt(war, life, splash):
    silent_round(only_own_cards(war.set("乙", life=life), "横扫"))
    assert war["乙"].life == life - splash


def test_and_never_one_who_has_no_servant(trio):
    widowed(trio).set("青龙", skills=["横扫"]).battle("甲", "乙", "丙")
    for _ in range(3):
        silent_round(trio, 乙="待机 继续", 丙=f"{IDLE} 继续")
    assert trio.lost("乙") == 0


def test_a_listed_area_card_is_held_once_the_servant_has_fallen(war):
    war.set("青龙", skills=["横扫"]).set("白虎", life=1).say("甲", ".战术 出牌 迅击 横扫 技击")
    assert silent_round(war.battle()).lost("乙") == 0


# 目标 and 不打


def test_the_written_target_is_struck_by_default_and_by_an_unaimed_declaration(trio):
    silent_round(instructed(trio, target="朱雀").battle("甲", "乙", "丙"), 乙=IDLE, 丙=IDLE)
    assert trio.lost("白虎", "朱雀") == (0, 360)
    trio.round(甲="恢复 恢复牌 待机", 乙=IDLE, 丙=IDLE)
    assert trio.lost("白虎") == 0 and trio.lost("朱雀") > 360


def test_the_written_target_may_be_a_master(trio):
    silent_round(instructed(widowed(trio), target="乙").battle("甲", "乙", "丙"), 乙="待机 继续", 丙=IDLE)
    assert not trio["乙"].alive


def test_a_target_that_is_not_here_changes_nothing(trio):
    assert silent_round(instructed(trio, target="朱雀").battle()).lost("白虎") == 360


@pytest.mark.parametrize(("spared", "struck"), [("白虎", "朱雀"), ("朱雀", "白虎")])
def test_a_spared_servant_is_not_struck_even_by_a_listed_area_card_or_counter(trio, spared, struck):
    trio.dice["/counter/"] = 1
    trio.set("青龙", skills=["横扫"]).say("甲", ".战术 出牌 反击:技击 横扫 力击")
    instructed(trio, spared=[spared]).battle("甲", "乙", "丙")
    owner, other = trio[spared].side, trio[struck].side
    silent_round(trio, **{owner: f"迅击 待机 待机 目标 {trio.number(owner, '青龙')}", other: IDLE})
    assert trio.lost(spared, "乙", "丙") == (0, 0, 0) and trio.lost(struck) > 0


def test_a_spared_master_is_not_splashed(war):
    war.set("青龙", skills=["横扫"]).say("甲", ".战术 出牌 横扫 技击 力击")
    assert silent_round(instructed(war, spared=["乙"]).battle()).lost("乙", "白虎") == (0, 360)


def test_facing_only_the_spared_it_defends_and_holds(war):
    war.set("甲", spells=["火球"]).say("甲", ".战术 御主 火球")
    silent_round(instructed(war, spared=["白虎"]).battle(), 乙="技击 待机 待机 停手")
    assert (war.lost("青龙", "白虎", "乙"), war["甲"].mana, war.state.battles) == ((60, 0, 0), 100, [])


def test_the_player_may_still_strike_the_spared_by_aiming(war):
    instructed(war, spared=["白虎"]).battle()
    assert says(war.say("甲", ".出招 迅击 待机 待机"), "grail.declare.bad", problem="aim")
    assert war.round(甲="迅击 待机 待机 目标 从者", 乙=IDLE).lost("白虎") == 100


# In what order


def under_seed(war, seed):
    other = war.replay(seed)
    return Turn(RULESET, other.state, other.pack, other.now, "乙"), other.state.battles[0]


def drawn(war, seed):
    turn, battle = under_seed(war, seed)
    plan = asking.standing_plan(turn, battle, battle.team_of("甲"))
    return tuple(play.card or play.kind for play in plan.plays["甲:servant"])


def test_the_six_orders_are_equally_likely(war):
    war.battle()
    counts = Counter(drawn(war, str(seed)) for seed in range(600))
    # 100 each, with a standard deviation of 9.
    assert set(counts) == set(ORDERS) and all(70 <= count <= 130 for count in counts.values())


def margin(war, seed, reply, counter):
    """What 乙 deals less what it takes, against 甲's default."""
    turn, battle = under_seed(war, seed)
    turn.state.forced = {f"{battle.scene}/1/{beat}/counter/乙:servant": counter for beat in (1, 2, 3)}
    Round(turn, battle, {"甲": Plan(), "乙": Plan(plays={"乙:servant": reply})}).play()
    return turn.state.units["乙:servant"].life - turn.state.units["甲:servant"].life


def test_no_fixed_reply_comes_out_ahead_between_equals(war):
    """Card against card, the margins are ±110, ±50 and ±22, and over the six orders they cancel."""
    war.battle()
    seeds = {drawn(war, str(seed)): str(seed) for seed in range(60)}.values()
    assert len(seeds) == 6
    defend, recover, again = Play(kind="防御"), Play(kind="恢复"), Play(kind="card", card="恢复牌")
    for order in ORDERS:
        cards = [Play(kind="card", card=name) for name in order]
        counters = [Play(kind="反击", card=name) for name in order]
        others = [[cards[0], recover, again], [*cards[:2], defend], [defend, *cards[1:]], [defend] * 3]
        others += [counters, [counters[0], *cards[1:]]]

        def expected(reply):
            # A counter succeeds half the time, and each 轮's outcome adds to the others'.
            checks = ("success", "failure") if reply[0].kind == "反击" else ("success",)
            return mean(margin(war, seed, reply, check) for seed in seeds for check in checks)

        assert expected(cards) == 0
        assert all(expected(reply) <= 0 for reply in others)


def test_an_exhausted_servant_does_not_always_strike_in_the_same_beat(war):
    war.exchange("迅击 技击 力击", "")
    assert {drawn(war, str(seed)).index("恢复牌") for seed in range(20)} == {1, 2}


@pytest.mark.parametrize("seed", "abcd")
def test_the_first_option_is_what_silence_plays_and_the_enemy_is_not_shown_it(seed):
    war = War(seed=seed).battle()
    offered = offered_cards(war)
    other = War(seed=seed).set("白虎", attack=500, skills=["居合"]).battle().round(乙="居合 防御 防御")
    assert offered_cards(other) == offered
    assert [entry for entry in war.journal if entry.roll] == []
    war.read("甲")
    blows = said(silent_round(war).read("甲"), "grail.told.blow")
    assert tuple(blow["card"] for blow in blows) == offered


def test_a_written_order_is_kept(war):
    war.say("甲", ".战术 出牌 力击 迅击 技击")
    war.battle()
    assert {drawn(war, str(seed)) for seed in range(10)} == {("力击", "迅击", "技击")}


# Looking after its owner


def retreats(war):
    return len(war.chances("/retreat/甲"))


@pytest.fixture
def cornered(war):
    war.dice["/retreat/"] = FAIL
    return war


@pytest.mark.parametrize(("life", "tries"), [(900, 0), (899, 1)])
def test_it_retreats_when_two_more_such_rounds_would_kill(cornered, life, tries):
    cornered.set("白虎", attack=300).set("青龙", life=life).say("甲", ".战术 出牌 力击 技击 迅击")
    assert retreats(silent_round(cornered.battle(), 乙="待机 待机 迅击 继续")) == tries


def test_a_badly_hurt_servant_defends_and_retreats_from_the_first_round(cornered):
    silent_round(cornered.set("青龙", life=499).battle(), 乙="技击 待机 待机")
    assert (cornered["青龙"].life, cornered.lost("白虎"), retreats(cornered)) == (439, 0, 1)


def test_but_presses_on_against_an_enemy_who_looks_worse(cornered):
    silent_round(cornered.set("青龙", life=499).set("白虎", life=200).battle())
    assert not cornered["白虎"].alive


@pytest.mark.parametrize(("percent", "tries"), [(0, 0), (30, 0), (50, 1)])
def test_a_written_threshold_means_what_it_says(cornered, percent, tries):
    cornered.say("甲", f".战术 撤退 {percent}")
    cornered.state.sides["甲"].tactics.written = ["retreat_below"]
    assert retreats(silent_round(cornered.set("青龙", life=400).battle())) == tries


def test_a_player_who_declares_is_not_pulled_out_early(cornered):
    assert retreats(cornered.set("青龙", life=400).battle().round(甲=IDLE, 乙=IDLE)) == 0


@pytest.mark.parametrize("declared", ["", "撤退"])
def test_a_master_alone_defends_and_runs(cornered, declared):
    widowed(cornered, "青龙").battle()
    if declared:
        cornered.round(甲=declared).round(乙="迅击 待机 待机")
    else:
        silent_round(cornered, 乙="迅击 待机 待机")
    assert (cornered.lost("甲"), retreats(cornered)) == (50, 1)


def test_a_master_whom_the_servant_does_not_shield_defends(war):
    war.state.sides["甲"].takes_hits = False
    assert silent_round(war.battle(), 乙="迅击→御主 待机 待机").lost("甲") == 50
