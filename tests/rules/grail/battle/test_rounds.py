"""A 回合: declaring it, the hand, the order of its steps, and what masters and 宝具 do in it."""

import pytest

from tests.support.plain_war import IDLE, War, blow
from tests.support.rule_numbers import covers
from tests.support.said import Like, said, says, says_in_order


@covers("G76 G77 R33")
@pytest.mark.parametrize("plays", ["迅击 技击", "迅击 技击 力击 防御", "迅击 技击 力击 御主 火球 火球"])
def test_a_servant_declares_three_actions_and_a_master_one(war, plays):
    war.set("甲", spells=["火球"]).battle()
    assert says(war.say("甲", f".出招 {plays}"), "grail.declare.bad", problem="count")
    assert says(war.asked("甲"), "grail.declare.question", round=1)


@covers("G92 G98 R33")
def test_nothing_is_played_or_shown_until_all_have_declared_and_the_latest_stands(war):
    war.battle().read("乙")
    war.round(甲="迅击 技击 力击").round(甲="待机 待机 力击")
    assert war.read("乙") == ""
    assert war.round(乙="待机 待机 待机").lost("白虎") == 140
    assert says(war.asked("甲"), "grail.declare.question", round=2)


@covers("R33")
def test_a_master_with_no_declared_action_does_nothing(war):
    war.set("甲", spells=["火球"]).say("甲", ".战术 御主 火球")
    assert war.exchange("迅击", "").lost("白虎") == 100


@covers("G18 G93 G94 G95 G96 G97")
def test_the_steps_of_a_round(war):
    war.set("甲", spells=["火球"]).set("乙", spells=["咒弹"]).set("青龙", skills=["点火"]).battle()
    war.say("甲", ".令咒 强化")
    war.round(甲="力击 点火 迅击 御主 火球 撤退", 乙="技击 待机 待机 御主 咒弹 停手")
    steps = [
        Like("grail.battle.round", round=1),
        Like("grail.seal.own", who="甲", use="强化"),
        blow("咒弹"),
        blow("技击"),
        blow("力击"),
        blow("点火"),
        blow("迅击"),
        blow("火球"),
        Like("grail.battle.lingering", up=False),
        Like("grail.battle.retreats", success=True),
    ]
    told = war.read("甲")
    assert says_in_order(told, *steps)
    # Each 轮 is a sentence, between what is done before them and after.
    sentences = said(told, "grail.told.sentence")
    cards = [[one.facts["card"] for one in each["clauses"] if one.key == "grail.told.blow"] for each in sentences]
    assert cards == [["咒弹"], ["技击", "力击"], ["点火"], ["迅击"], ["火球"]]
    assert [one["beat"] for one in sentences] == [0, 1, 2, 3, 0]


@covers("G80 R34")
def test_a_card_stays_spent_between_rounds_and_comes_back_after_the_battle(war):
    war.battle()
    assert says(war.say("甲", ".出招 迅击 迅击 防御"), "grail.declare.objection", obstacle="spent")
    war.exchange("迅击", "")
    assert says(war.say("甲", ".出招 迅击 防御 防御"), "grail.declare.objection", obstacle="spent")
    war.gm("停战")
    assert war.exchange("迅击", "").lost("白虎") == 200


@covers("G81")
def test_an_exhausted_servant_has_only_the_options_that_cost_no_card(war):
    war.exchange("迅击 技击 力击", "")
    assert says(war.asked("甲"), "grail.declare.hand", servant=True, held=[])
    for play in ("力击", "反击:技击", "恢复牌"):
        assert says(war.say("甲", f".出招 {play} 防御 防御"), "grail.declare.bad", problem="impossible", typed=play)
    assert says(war.say("甲", ".出招 防御 恢复 防御"), "grail.declare.recorded")


@covers("G90 R34")
@pytest.mark.parametrize(("face", "card", "dealt"), [(1, "迅击", 100), (2, "技击", 120), (3, "力击", 140)])
def test_recovery_returns_a_random_basic_card_which_can_be_declared_unseen(war, face, card, dealt):
    war.dice["/recover/"] = face
    war.exchange("迅击 技击 力击", "").exchange("恢复 恢复牌", "")
    assert war.lost("白虎") == 360 + dealt
    assert says(war.read("甲"), "grail.battle.recovers", who="青龙", own=True, card=card)


@covers("G90")
def test_recovery_never_returns_a_servants_own_card(war):
    war.set("青龙", skills=["居合"]).battle()
    assert says(war.say("甲", ".出招 居合 恢复 防御"), "grail.declare.objection", obstacle="nothing_spent")
    war.exchange("居合 迅击 恢复", "")
    assert says(war.asked("甲"), "grail.declare.hand", held=[["迅击", 0], ["技击", 0], ["力击", 0]])
    assert war.state.battles[0].spent["甲:servant"] == ["居合"]


@covers("R34")
def test_a_card_recovered_in_the_last_beat_opens_the_next_round(war):
    assert war.exchange("待机 力击 恢复", "").exchange("恢复牌", "").lost("白虎") == 280


@covers("G78 R34")
def test_naming_a_card_that_recovery_does_not_return_wastes_the_beat(war):
    war.dice["/recover/"] = 1
    war.exchange("迅击 力击", "").exchange("恢复 力击", "")
    assert war.lost("白虎") == 240
    assert says(war.read("甲"), "grail.battle.wasted", card="力击", why="unavailable")


@covers("R34")
@pytest.mark.parametrize("tactics", ["重置", "出牌 技击 迅击 力击"])
def test_standing_orders_never_bet_on_what_recovery_returns(war, tactics):
    war.dice["/recover/"] = 1
    war.say("甲", f".战术 {tactics}")
    war.exchange("迅击 技击 力击", "").round(乙="待机 待机 待机").lapse()
    # 迅击 comes back first, and 技击 second if both recoveries come before the blow.
    assert war.lost("白虎") in (360 + 100, 360 + 120)
    assert not says(war.read("甲"), "grail.battle.wasted")


@covers("G78")
def test_an_interrupted_card_is_wasted_with_its_mana_but_only_in_that_beat(war):
    war.set("青龙", skills=["断喝"]).set("白虎", phantasm="绝技").exchange("断喝", "绝技 迅击")
    assert (war.lost("青龙"), war["白虎"].mana) == (100, 40)
    assert says(war.read("乙"), "grail.battle.wasted", card="绝技", why="interrupted")
    assert "绝技" not in war.read("甲")


@covers("G78 G84")
def test_an_interrupted_card_deals_nothing_but_its_reduction_covers_the_beat(trio):
    trio.set("青龙", skills=["断喝"]).battle("甲", "乙", "丙")
    trio.round(
        甲=f"断喝 待机 待机 目标 {trio.number('甲', '白虎')}",
        乙=f"技击 待机 待机 目标 {trio.number('乙', '青龙')}",
        丙=f"力击 待机 待机 目标 {trio.number('丙', '白虎')}",
    )
    assert says(trio.read("乙"), "grail.battle.wasted", card="技击", why="interrupted")
    assert trio.lost("青龙", "白虎") == (0, 98)


@covers("G78")
def test_a_master_who_is_interrupted_loses_a_slow_spell(war):
    war.set("青龙", skills=["断喝"]).set("乙", spells=["火球"]).say("乙", ".承伤 关")
    war.battle().round(甲="断喝 待机 待机 目标 1", 乙="待机 待机 待机 御主 火球")
    assert (war.lost("青龙"), war["乙"].mana) == (0, 80)


@covers("G11 G13 R34")
def test_a_noble_phantasm_is_a_card_that_costs_mana(war):
    war.set("青龙", phantasm="绝技").exchange("绝技", "")
    assert (war.lost("白虎"), war["青龙"].mana, war["甲"].mana) == (300, 40, 100)
    assert says(war.say("甲", ".出招 绝技 待机 待机"), "grail.declare.objection", obstacle="spent")
    war.gm("停战")
    assert says(war.battle().say("甲", ".出招 绝技 待机 待机"), "grail.declare.objection", obstacle="mana", mana=40)


@covers("G4 G5 G77")
def test_a_master_casts_a_spell_each_round_while_mana_lasts(war):
    war.set("甲", spells=["火球"], mana=45).exchange("", "", "御主 火球").exchange("", "", "御主 火球")
    assert (war.lost("白虎"), war["甲"].mana) == (100, 5)
    assert says(war.say("甲", f".出招 {IDLE} 御主 火球"), "grail.declare.objection", obstacle="mana", mana=5)
    assert says(war.say("甲", f".出招 {IDLE} 御主 治愈"), "grail.declare.bad", problem="word", typed="治愈")


@covers("G95")
def test_a_consumable_is_gone_once_used(war):
    war.set("甲", items=["炸药"]).exchange("", "", "御主 炸药")
    assert (war.lost("白虎"), war["甲"].items) == (70, [])


@covers("G95")
def test_healing_comes_after_the_servants_and_stops_at_full_life(war):
    war.set("甲", spells=["治愈"])
    assert war.exchange("", "迅击", "御主 治愈").lost("青龙") == 20
    assert war.exchange("", "", "御主 治愈").lost("青龙") == 0


@covers("G95 G96")
def test_a_status_given_at_the_end_of_a_round_gets_its_full_time(war):
    war.set("甲", spells=["战歌"]).exchange("迅击", "", "御主 战歌").exchange("技击", "").exchange("力击", "")
    assert war.lost("白虎") == 100 + 180 + 140


@covers("G77 G93")
@pytest.mark.parametrize(("action", "taken"), [("防御", 25 + 30), ("屏障", 30 + 36)])
def test_a_masters_cover_lasts_the_whole_round(war, action, taken):
    war.set("甲", spells=["屏障"]).set("白虎", attack=50).say("甲", ".承伤 关")
    war.battle().round(甲=f"待机 待机 待机 御主 {action}", 乙="迅击 待机 技击 目标 1")
    assert war.lost("甲") == taken


@covers("G96")
def test_a_status_works_at_the_end_of_each_of_its_rounds(war):
    war.set("青龙", skills=["点火"])
    assert [war.exchange(plays, "").lost("白虎") for plays in ("点火", "", "")] == [25, 50, 50]


@covers("G96 G13")
def test_a_status_can_kill_and_ends_with_the_battle(war):
    war.set("青龙", skills=["点火"], life=25).set("白虎", skills=["点火"]).exchange("点火", "点火")
    assert not war["青龙"].alive
    assert war["白虎"].conditions
    war.gm("停战")
    assert war["白虎"].conditions == []


@covers("G1 R4")
def test_an_ability_changes_the_rules_numbers(war):
    war.set("青龙", skills=["神速"]).exchange("力击", "迅击")
    assert war.lost("白虎") == 140
    assert says_in_order(war.read("甲"), blow("力击", who="青龙"), blow("迅击", whom="青龙"))


@covers("G1")
def test_a_last_stand_works_once_a_battle(war):
    war.set("白虎", skills=["续命"], life=10)
    assert war.exchange("迅击", "")["白虎"].life == 50
    assert not war.exchange("技击", "")["白虎"].alive


@covers("R4")
def test_an_ability_that_no_number_expresses_goes_to_the_gm(war):
    war.set("青龙", skills=["祈愿"]).exchange("祈愿", "")
    war.gm("停战")
    assert says(war.day().read("GM"), "grail.case.ability", who="青龙", name="祈愿", text="实现一个小愿望。")
    assert "小愿望" not in war.read("乙")


@covers("R45")
def test_after_eight_rounds_the_sides_part(war):
    for _ in range(8):
        assert not says(war.read("甲"), "grail.battle.ends")
        war.exchange("防御", "防御")
    assert says(war.read("甲"), "grail.battle.ends", why="weary")
    assert war.state.battles == []


@covers("R45")
def test_the_gm_may_let_a_long_battle_run():
    war = War(most_rounds=2).battle()
    war.gm("续战")
    assert says(war.exchange("", "").exchange("", "").asked("甲"), "grail.declare.question", round=3)


@covers("R45")
def test_the_gm_is_told_while_the_last_round_is_being_declared():
    war = War(most_rounds=2).battle()
    war.gm("房规 审核 开")
    assert war.read("GM") == ""
    assert says(war.exchange("", "").read("GM"), "grail.digest.long_battle")
