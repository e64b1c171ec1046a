"""What each reader is told of a battle: the arithmetic, and nothing that they could not know."""

from bot.messages import texts_among
from rules.grail.content.classes import ServantClass
from tests.support.plain_war import IDLE, War, approach, blow, stance
from tests.support.said import Like, said, says, says_in_order


def in_full(war, who):
    return war.say(who, ".战报 详细")


def test_the_attacker_sees_the_sum_and_the_victim_only_the_terms_that_it_knows(trio):
    trio.set("青龙", servant_class=ServantClass.SABER, skills=["狂化"])
    trio.set("白虎", servant_class=ServantClass.LANCER, skills=["铁骨"]).battle("甲", "乙", "丙")
    trio.round(甲=f"技击 待机 待机 目标 {trio.number('甲', '白虎')}", 乙="防御 待机 待机", 丙=IDLE)
    # 100 × 1.2 × 1.2 × 1.3 × 0.5 × 0.9 = 84.24
    dealt, taken = "攻击100×120%×克制1.2×狂化1.3×防御0.5×对方0.9 ≈ 84", "已计入：克制1.2、防御0.5、铁骨0.9"
    assert says(in_full(trio, "甲"), "grail.battle.blow", damage=84, life=None, sum=dealt)
    assert says(in_full(trio, "乙"), "grail.battle.blow", damage=84, life=916, sum=taken)
    told = {who: trio.read(who) for who in "甲乙丙"}
    assert all(says(one, "grail.told.blow", card="技击", damage=84) for one in told.values())
    assert "狂化" not in told["乙"] and not any(secret in told["甲"] for secret in ("916", "铁骨"))
    onlooker = told["丙"] + in_full(trio, "丙")
    assert says(onlooker, "grail.battle.blow", damage=84, life=None, sum="")
    assert not any(secret in onlooker for secret in ("×", "916", "狂化", "铁骨"))


def test_the_victim_is_not_told_that_its_true_name_is_known(war):
    war.gm("情报 甲 白虎")
    war.exchange("迅击", "")
    assert "攻击100×20%×5次×真名1.2 = 120" in in_full(war, "甲")
    told = war.read("乙") + in_full(war, "乙")
    assert says(told, "grail.told.blow", damage=120)
    assert says(told, "grail.battle.blow", damage=120, sum="") and "真名" not in told


def test_a_confirmed_true_name_changes_nothing_in_the_victims_account_but_the_damage():
    def taken(*edits):
        war = War().set("青龙", servant_class=ServantClass.SABER).set("白虎", servant_class=ServantClass.LANCER)
        for edit in edits:
            war.gm(edit)
        (facts,) = said(in_full(war.exchange("技击", "防御"), "乙"), "grail.battle.blow")
        (told,) = said(war.read("乙"), "grail.told.blow")
        return told | facts

    # 100 × 1.2 × 0.5, times 1.2 for the class, or 1.4 with the name.
    unknown = taken()
    assert (unknown["damage"], unknown["sum"]) == (72, "已计入：克制1.2、防御0.5")
    assert taken("情报 甲 白虎") == unknown | {"damage": 84, "life": 916}


def test_cards_that_never_came_out_are_not_named_to_the_enemy(war):
    war.set("青龙", phantasm="绝技").exchange("反击:绝技 待机 待机", "").read("乙")
    assert "绝技" not in "".join(line.model_dump_json() for line in war.state.sides["乙"].report)
    war.exchange("迅击", "").read("乙")
    told = war.exchange("恢复", "").read("乙")
    assert [(one["own"], one.get("card")) for one in said(told, "grail.battle.recovers")] == [(False, None)]


def test_who_is_listed_first_says_nothing_about_seats():
    def first_to_speak_and_strike(seed):
        war = War(seed=seed).day(甲="码头 区域互动", 乙="码头 区域互动").choose(甲=stance("战斗"), 乙=stance("战斗"))
        told = war.exchange("迅击", "迅击").read("甲")
        spoke = [Like("grail.meeting.chose", who=who, stance="战斗") for who in ("甲、青龙", "1号、2号（从者）")]
        struck = [blow("迅击", who=who) for who in ("青龙", "2号（Shielder）")]
        return says_in_order(told, *spoke), says_in_order(told, *struck)

    assert {first_to_speak_and_strike(f"seed {seed}") for seed in range(10)} == {(True, True), (False, False)}


def test_a_figures_looks_are_given_once_a_day(war):
    for _ in range(2):
        war.day(甲="港区 侦察", 乙="码头 挑衅").choose(甲=approach("进攻", "1号")).finish_day()
        assert war.read("甲").count("蓝甲武士") == 1


def test_a_death_is_told_once_to_each_side_and_to_a_hidden_scout(trio):
    trio.set("白虎", life=1).day(甲="码头 区域互动", 乙="码头 区域互动", 丙="港区 侦察")
    trio.choose(甲=stance("战斗"), 乙=stance("战斗")).exchange("迅击", "").finish_day()
    # The words of one of these may be a part of another's, so they are counted before they are worded.
    deaths = [
        Like("grail.battle.falls", servant=True),
        Like("grail.own_loss", kind="servant", faded=False),
        Like("grail.battle.fate", fate="fell", servant=True),
    ]
    for who, death in zip("甲乙丙", deaths, strict=True):
        assert [one for one in texts_among(trio.inbox[who]) if one in deaths] == [death]


def test_an_unanswered_counter_looks_like_idling():
    stories = [War().exchange(plays, "防御").read("乙") for plays in ("反击:技击", "待机")]
    assert says(stories[0], "grail.battle.waits", who="2号（Shielder）", own=False) and stories[0] == stories[1]


def test_the_first_round_says_how_to_use_the_master_and_how_to_get_the_servant(war):
    war.set("甲", spells=["火球"]).scouting(["码头 部署", "从者 学校 部署"]).choose(甲=approach("进攻", "乙"))
    assert says(war.asked("甲"), "grail.declare.hints", servant=True, card="火球", retreat=30)
    assert says(war.asked("乙"), "grail.declare.hints", servant=False, retreat=30)
    assert [says(war.asked(who), "grail.declare.question", recall=True) for who in "甲乙"] == [False, True]
