"""Between 回合: retreat, calling for help, and battles of more than two sides."""

import pytest

from tests.support.plain_war import FAIL, IDLE, SUCCEED, War, approach
from tests.support.rule_numbers import covers
from tests.support.said import Like, said, says, says_in_order

COME = Like("grail.battle.come")


@covers("G97 R3 R42")
def test_retreat_is_opposed_agility_and_gets_easier_with_each_failure(war):
    war.dice["/retreat/"] = FAIL
    war.set("青龙", 敏捷=2).set("白虎", 敏捷=4).set("乙", 敏捷=6)
    for _ in range(3):
        war.exchange("", "", "撤退")
    assert war.chances("/retreat/") == [30, 50, 70]
    assert says(war.read("乙"), "grail.battle.retreats", success=False)
    war.dice["/retreat/"] = 90
    assert war.exchange("", "", "撤退").state.battles == []


@covers("G43 R42")
@pytest.mark.parametrize(("who", "whom", "chance"), [("甲", "乙", 60), ("乙", "甲", 40)])
def test_knowing_the_other_master_helps_either_party_to_a_chase(war, who, whom, chance):
    war.gm(f"情报 {who} {whom}")
    assert war.exchange("", "", "撤退").chances("/retreat/") == [chance]


@covers("R42")
@pytest.mark.parametrize("theirs", ["撤退", "停手"])
def test_an_unopposed_retreat_needs_no_check(war, theirs):
    war.battle().round(甲=f"{IDLE} 撤退", 乙=f"{IDLE} {theirs}")
    assert (war.state.battles, war.chances("/retreat/")) == ([], [])


@covers("G97 G98")
def test_a_battle_ends_when_all_hold_their_hand_and_not_before(war):
    assert war.exchange("", "", "停手").state.battles
    assert says(war.round(甲=f"{IDLE} 停手", 乙=f"{IDLE} 停手").read("甲"), "grail.battle.ends", why="truce")


@covers("G97")
@pytest.mark.parametrize(("life", "tactic", "tries"), [(300, "", 0), (299, "", 1), (299, "继续", 0)])
def test_the_standing_threshold_decides_unless_the_player_does(war, life, tactic, tries):
    war.set("青龙", life=life).battle().round(甲=f"{IDLE} {tactic}", 乙=IDLE)
    assert len(war.chances("/retreat/")) == tries


@covers("R42")
@pytest.mark.parametrize(("errand", "comes"), [("写字楼区", True), ("学校", False)])
def test_a_sides_own_help_comes_from_the_same_region_after_one_round(war, errand, comes):
    war.set("青龙", attack=1).say("乙", ".战术 救援 关")
    war.scouting(["码头 部署", f"从者 {errand} 部署"]).choose(甲=approach("进攻", "乙")).round(甲=IDLE, 乙="待机 求援")
    assert "白虎" not in war.asked("乙")
    war.round(甲=IDLE, 乙="待机 继续")
    assert ("白虎" in war.asked("乙")) == comes


def besieged(*friends):
    """甲 attacks 乙, who has talked to the others in the harbour before, and calls on them."""
    war = War(2 + len(friends))
    for friend in friends:
        war.gm(f"情报 {friend} 乙 联络")
    war.scouting(**dict.fromkeys(friends, "写字楼区 部署")).choose(甲=approach("进攻", "乙"))
    return war.round(甲=IDLE, 乙=f"{IDLE} 求援")


@covers("G97 R42")
def test_a_friend_who_answers_the_call_fights_on_the_callers_side():
    war = besieged("丙")
    assert says(war.asked("丙"), "grail.battle.asked", who="1号", spot="码头")
    war.choose(丙=COME).round(甲=IDLE, 乙=IDLE)
    war.round(甲=IDLE, 乙="技击 待机 待机", 丙="迅击 待机 待机")
    assert war.lost("青龙", "白虎") == (220, 0)
    assert war.chances("/confirm/丙/乙:servant") == [20]
    assert war.chances("/confirm/丙/甲:servant") == [30]


@covers("R42")
def test_two_who_come_to_help_are_friends_and_the_battle_ends_with_the_enemy():
    war = besieged("丙", "丁").choose(丙=COME, 丁=COME).round(甲=IDLE, 乙=IDLE)
    war.dice["/retreat/"] = SUCCEED
    war.round(甲=f"{IDLE} 撤退", 乙=IDLE, 丙="迅击 待机 待机", 丁="迅击 待机 待机")
    assert war.state.battles == []


@covers("R42 R44")
def test_striking_an_ally_ends_the_alliance():
    war = besieged("丙").choose(丙=COME).round(甲=IDLE, 乙=IDLE)
    war.round(甲=IDLE, 乙=IDLE, 丙=f"迅击 待机 待机 目标 {war.number('丙', '白虎')}")
    assert says(war.asked("乙"), "grail.declare.question", single=False)


@covers("R42")
def test_a_friend_who_does_not_answer_stays_away_and_the_enemy_hears_nothing():
    war = besieged("丙")
    assert says(war.read("乙"), "grail.battle.calls") and says(war.read("丙"), "grail.battle.asked")
    war.round(甲=IDLE, 乙=IDLE).lapse()
    assert war.asked("丙") == ""
    told = war.read("甲")
    assert not says(told, "grail.battle.calls") and not says(told, "grail.battle.asked")


@covers("R42")
def test_a_stranger_is_not_called(trio):
    trio.scouting(丙="写字楼区 部署").choose(甲=approach("进攻", "乙")).round(甲=IDLE, 乙=f"{IDLE} 求援")
    assert trio.asked("丙") == ""


@covers("R44")
def test_with_several_enemies_each_attack_names_its_target(trio):
    trio.battle("甲", "乙", "丙")
    assert says(trio.say("甲", ".出招 迅击 技击 力击"), "grail.declare.bad", problem="aim")
    blue, yellow = trio.number("甲", "白虎"), trio.number("甲", "朱雀")
    receipt = trio.say("甲", f".出招 迅击→{yellow} 技击 力击 目标 {blue}")
    plays = f"迅击→{yellow}号（Shielder） 技击 力击"
    assert says(receipt, "grail.declare.recorded", plays=plays, target=f"{blue}号（Shielder）")
    assert trio.round(乙=IDLE, 丙=IDLE).lost("白虎", "朱雀") == (260, 100)


@covers("G78 R44")
def test_an_attack_on_a_target_that_is_gone_is_wasted(trio):
    trio.set("朱雀", life=100).battle("甲", "乙", "丙")
    trio.round(
        甲=f"迅击 待机 待机 目标 {trio.number('甲', '朱雀')}",
        乙=f"力击 待机 待机 目标 {trio.number('乙', '朱雀')}",
        丙=IDLE,
    )
    assert says(trio.read("乙"), "grail.battle.wasted", card="力击", why="gone")
    assert trio.lost("青龙", "丙") == (0, 0)


@covers("G84 R44")
def test_a_card_that_has_lost_its_target_keeps_its_reduction(trio):
    trio.set("朱雀", life=100).battle("甲", "乙", "丙")
    trio.round(
        甲=f"迅击 力击→{trio.number('甲', '白虎')} 待机 目标 {trio.number('甲', '朱雀')}",
        乙=f"待机 技击 待机 目标 {trio.number('乙', '朱雀')}",
        丙=IDLE,
    )
    assert says(trio.read("乙"), "grail.battle.wasted", card="技击", why="gone")
    assert trio.lost("白虎") == 98


@covers("R44")
def test_the_rest_fight_on_when_one_side_gets_away_from_the_fastest_of_them(trio):
    trio.dice["/retreat/"] = SUCCEED
    trio.set("朱雀", 敏捷=5).battle("甲", "乙", "丙").round(甲=f"{IDLE} 撤退", 乙=IDLE, 丙=IDLE)
    assert trio.chances("/retreat/") == [30]
    assert says(trio.read("甲"), "grail.battle.retreats", who="甲、青龙", success=True)
    assert trio.round(乙="迅击 待机 待机", 丙=IDLE).lost("朱雀") == 100
    assert trio.read("甲") == ""


def two_fronts():
    """甲 attacks 乙 at the quay while 丙 attacks 乙's servant at the school."""
    war = War(3).set("青龙", attack=10)
    war.gm("情报 丙 白虎")
    war.scouting(["码头 部署", "从者 学校 部署"], 丙="文教区 侦察")
    return war.choose(甲=approach("进攻", "乙"), 丙=approach("进攻", "白虎"))


@covers("G92 R41")
def test_battles_that_share_a_side_come_out_the_same_whoever_answers_first():
    moves = [("甲", "迅击 待机 待机"), ("乙", "乙 待机 继续"), ("丙", "迅击 待机 待机"), ("乙", "白虎 防御 待机 待机")]
    stories = []
    for order in (moves, moves[::-1]):
        war = two_fronts()
        for who, plays in order:
            war.round(**{who: plays})
        stories.append(([war.read(who) for who in "甲乙丙"], war.lost("白虎")))
    assert stories[0] == stories[1]


@covers("R33")
def test_a_side_in_two_battles_says_which_one_it_declares_for():
    war = two_fronts()
    questions = said(war.asked("乙"), "grail.declare.question", single=True)
    assert any(one["example"].startswith(".出招 白虎 技击") for one in questions)
    assert says(war.say("乙", ".出招 防御 防御 防御"), "grail.declare.which")
    war.round(乙="从者 防御 防御 防御")
    assert says(war.say("乙", ".出招 白虎 迅击 待机 待机"), "grail.declare.recorded", plays="迅击 待机 待机")


@covers("G98")
def test_battles_that_cannot_touch_do_not_wait_for_each_other():
    war = War(4).battle("甲", "乙").battle("丙", "丁").round(丙="迅击 待机 待机", 丁=IDLE)
    assert war.lost("玄武") == 100
    assert says(war.asked("甲"), "grail.declare.question", round=1)


@covers("G19 G93 R41")
def test_a_servant_recalled_from_its_own_battle_leaves_when_that_round_is_played():
    war = two_fronts()
    war.read("丙")
    assert says(war.say("乙", ".令咒 召回"), "grail.seal.used", use="召回", delayed=True)
    assert says(war.say("乙", ".令咒 召回"), "grail.seal.refused")
    war.round(乙="力击 待机 待机", 甲=IDLE)
    assert (war.read("丙"), war.lost("青龙")) == ("", 0)
    told = war.round(丙="迅击 待机 待机").read("丙")
    assert says_in_order(told, Like("grail.seal.vanishes", who="白虎"), Like("grail.battle.ends", why="decided"))
    assert (war.lost("青龙", "白虎"), war["乙"].seals) == ((140, 0), 2)


@covers("G19")
def test_a_master_who_is_safe_can_pull_the_servant_out_of_a_battle(war):
    war.gm("情报 甲 白虎")
    war.day(甲="港区 侦察", 乙=["学校 部署", "从者 码头 部署"]).choose(甲=approach("进攻", "白虎"))
    war.say("乙", ".令咒 召回")
    assert war.asked("乙") == ""
    told = war.round(甲="迅击 技击 力击").finish_day().read("乙")
    assert says(told, "grail.sets_out", who="乙、白虎", spot="文教区·学校", action="部署")
    assert not says(told, "grail.told.blow") and not says(told, "grail.battle.wasted")
