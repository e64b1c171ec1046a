"""What each reader is told of a battle: the arithmetic, and nothing that they could not know."""

from rules.grail.content.classes import ServantClass
from tests.support.plain_war import War, in_order

IDLE = "待机 待机 待机"


def test_each_party_sees_its_own_terms_by_name_and_the_others_as_one_number(trio):
    trio.set("青龙", servant_class=ServantClass.SABER, skills=["狂化"])
    trio.set("白虎", servant_class=ServantClass.LANCER, skills=["铁骨"]).battle("甲", "乙", "丙")
    trio.round(甲=f"技击 待机 待机 目标 {trio.number('甲', '白虎')}", 乙="防御 待机 待机", 丙=IDLE)
    # 100 × 1.2 × 1.2 × 1.3 × 0.5 × 0.9 = 84.24
    assert "：84点\n　攻击100×120%×克制1.2×狂化1.3×防御0.5×对方0.9 ≈ 84\n" in trio.read("甲")
    assert "：84点（余916）\n　威力130×120%×克制1.2×防御0.5×铁骨0.9 ≈ 84\n" in trio.read("乙")
    onlooker = trio.read("丙")
    assert "：84点\n" in onlooker and not any(secret in onlooker for secret in ("×", "916", "狂化", "铁骨"))


def test_the_victim_is_not_told_that_its_true_name_is_known(war):
    war.gm("情报 甲 白虎")
    war.exchange("迅击", "")
    assert "攻击100×20%×5次×真名1.2 = 120" in war.read("甲")
    told = war.read("乙")
    assert "威力120×20%×5次 = 120" in told and "真名" not in told


def test_cards_that_never_came_out_are_not_named_to_the_enemy(war):
    war.set("青龙", phantasm="绝技").exchange("反击:绝技 待机 待机", "").read("乙")
    assert "绝技" not in "".join(line.model_dump_json() for line in war.state.sides["乙"].report)
    war.exchange("迅击", "").read("乙")
    told = war.exchange("恢复", "").read("乙")
    assert "调整了气息" in told and "恢复了" not in told


def test_who_is_listed_first_says_nothing_about_seats():
    def first_to_speak_and_strike(seed):
        war = War(seed=seed).day(甲="码头 区域互动", 乙="码头 区域互动").choose(甲="战斗", 乙="战斗")
        told = war.exchange("迅击", "迅击").read("甲")
        return in_order(told, "青龙 动手了", "） 动手了"), in_order(told, "青龙「迅击」", "）「迅击」")

    assert {first_to_speak_and_strike(f"seed {seed}") for seed in range(10)} == {(True, True), (False, False)}


def test_a_figures_looks_are_given_once_a_day(war):
    for _ in range(2):
        war.day(甲="港区 侦察", 乙="码头 挑衅").choose(甲="正面进攻 1号").finish_day()
        assert war.read("甲").count("蓝甲武士") == 1


def test_a_death_is_told_once_to_each_side_and_to_a_hidden_scout(trio):
    trio.set("白虎", life=1).day(甲="码头 区域互动", 乙="码头 区域互动", 丙="港区 侦察").choose(甲="战斗", 乙="战斗")
    trio.exchange("迅击", "").finish_day()
    assert [trio.read(who).count("被消灭了") for who in "甲乙丙"] == [1, 1, 1]


def test_an_unanswered_counter_looks_like_idling():
    stories = [War().exchange(plays, "防御").read("乙") for plays in ("反击:技击", "待机")]
    assert "按兵不动" in stories[0] and stories[0] == stories[1]


def test_the_first_round_says_how_to_use_the_master_and_how_to_get_the_servant(war):
    war.set("甲", spells=["火球"]).scouting(["码头 部署", "从者 学校 部署"]).choose(甲="正面进攻 乙")
    assert in_order(war.asked("甲"), "反击:牌名", "御主 火球", "生命低于30%时撤退")
    assert in_order(war.asked("乙"), ".令咒 召回", "不加就尝试撤退") and "反击" not in war.asked("乙")
