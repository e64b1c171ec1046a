"""Alliances, betrayal, gifts and speech."""

import pytest

from rules.grail.content.abilities import Ability
from rules.grail.content.places import Place
from rules.grail.model.course import Talk
from tests.support.chat import GROUP
from tests.support.plain_war import FAIL, IDLE, SUCCEED, War, approach, stance
from tests.support.said import Like, said, says

YES, NO = Like("grail.alliance.accept"), Like("grail.alliance.decline")
COME = Like("grail.battle.come")


def talked(players=3, **options):
    """Day 2. 甲 and 乙 talked yesterday, and are each other's 1号."""
    war = War(players, recovery=0, **options)
    war.day(甲="码头 区域互动", 乙="码头 区域互动").choose(甲=stance("交谈"), 乙=stance("交谈"))
    war.inbox.clear()
    return war


@pytest.fixture
def allies():
    war = talked()
    war.say("甲", ".结盟 1号")
    war.choose(乙=YES).inbox.clear()
    return war


def are_allied(war):
    return war.state.allied("甲", "乙"), war.state.allied("乙", "甲")


def test_an_alliance_takes_both_and_is_secret():
    war = talked()
    assert says(war.say("甲", ".结盟 1号"), "grail.alliance.offered") and are_allied(war) == (False, False)
    assert says(war.say("乙", ".结盟 1号"), "grail.alliance.made", name="甲") and not war.asked("乙")
    assert are_allied(war) == (True, True) and war.knows("甲", "乙") and not war.knows("甲", "白虎")
    assert (war.read("丙"), war.read(GROUP)) == ("", "")


def test_only_someone_in_touch_can_be_asked():
    war = War(2).day(甲="港区 侦察", 乙="码头 部署")
    assert says(war.say("甲", ".结盟 1号"), "grail.letter.no_contact") and not war.asked("乙")


def test_an_open_offer_holds_up_no_day_and_is_no_sign_of_absence():
    war = talked()
    war.say("甲", ".结盟 1号")
    assert war.day().state.day == 3 and war.asked("乙")
    assert war.lapse().state.attendance_of("乙").misses == 0 and are_allied(war) == (False, False)


def test_a_refusal_is_passed_on_but_silence_and_death_read_alike():
    def heard(then):
        war = talked()
        then(war)
        receipt, _ = war.say("甲", ".结盟 1号"), war.say("乙", ".战术 撤退 40")
        return receipt, war.lapse().day().day().read("甲")

    silent, dead = heard(lambda war: None), heard(lambda war: war.gm("改 乙 生命 0"))
    assert silent == dead and says(silent[1], "grail.alliance.lapsed")
    war = talked()
    war.say("甲", ".结盟 1号")
    assert says(war.choose(乙=NO).read("甲"), "grail.alliance.declined")


def test_tactics_can_accept():
    war = talked()
    war.say("甲", ".结盟 1号"), war.say("乙", ".战术 结盟 接受")
    assert are_allied(war.lapse()) == (True, True)


def test_parting_is_told_at_dawn_and_can_be_thought_better_of(allies):
    allies.say("甲", ".解盟 乙")
    kept = allies.replay("rules")
    assert allies.read("乙") == "" and are_allied(allies) == (True, True)
    assert says(allies.day().read("乙"), "grail.alliance.parted", own=False) and are_allied(allies) == (False, False)
    kept.say("甲", ".结盟 乙")
    assert not says(kept.day().read("乙"), "grail.alliance.parted") and are_allied(kept) == (True, True)


def test_a_follower_goes_along_does_not_meet_its_ally_and_is_in_its_battle(allies):
    allies.day(甲="跟随 乙", 乙="学校 区域互动")
    assert allies.state.day == 3 and "学校" in allies.state.sides["甲"].visited
    allies.gm("情报 丙 乙")
    allies.day(甲="跟随 盟友", 乙="学校 部署", 丙="学校 侦察").choose(丙=approach("进攻", "乙"))
    assert {team.side: team.friends for team in allies.state.battles[0].teams} == {"甲": ["乙"], "乙": ["甲"], "丙": []}


def test_allies_who_follow_each_other_fall_back_on_their_presets(allies):
    allies.day(甲="跟随 乙", 乙="跟随 甲")
    assert says(allies.read("甲"), "grail.pursuit.stood_up") and allies.state.sides["甲"].visited == ["码头", "教堂"]


def test_only_an_ally_can_be_followed_and_a_servant_still_follows_its_master(allies):
    assert says(talked().say("甲", ".行动 跟随 1号"), "grail.pursuit.nobody")
    assert says(allies.say("甲", ".行动 从者 跟随"), "grail.receipt") and allies.state.sides["甲"].orders == {
        "甲:servant": None
    }


@pytest.mark.parametrize(("place", "asked"), [("公园", True), ("码头", False)])
def test_an_ally_in_the_region_may_join_before_the_first_round(allies, place, asked):
    allies.day(甲=f"{place} 部署", 乙="学校 区域互动", 丙="学校 区域互动").choose(乙=stance("战斗"), 丙=stance("战斗"))
    assert (bool(allies.asked("甲")), bool(allies.asked("丙"))) == (asked, not asked)
    if asked:
        allies.choose(甲=COME).round(甲="迅击 待机 待机", 乙="迅击 待机 待机", 丙=IDLE)
        assert allies.lost("朱雀", "青龙", "白虎") == (200, 0, 0)


def test_defaults_and_area_attacks_spare_an_ally(allies):
    allies.state.custom["横扫"] = Ability(name="横扫", card={"hits": 1, "share": 100, "area": True})
    allies.set("青龙", skills=["横扫"]).battle("甲", "乙", "丙").round(甲="横扫 迅击 待机", 丙=IDLE).lapse()
    assert allies.lost("青龙", "白虎", "甲", "乙") == (0, 0, 0, 0) and allies.lost("朱雀") > 200


def test_no_standing_order_attacks_an_ally(allies):
    allies.say("甲", ".战术 侦察 突袭 遭遇 战斗 挑衅 进攻")
    for mine, theirs in (
        ("港区 侦察 遇到 突袭", "码头 部署"),
        ("码头 区域互动 遇到 战斗", "码头 区域互动"),
        ("码头 部署 埋伏", "港区 挑衅"),
    ):
        allies.day(甲=mine, 乙=theirs).finish_day()
    assert allies.lost("白虎") == 0 and are_allied(allies) == (True, True)


@pytest.mark.parametrize("how", ["following", "scouting", "meeting"])
def test_an_ally_can_be_ambushed_on_purpose(allies, how):
    allies.dice["/ambush/"] = FAIL
    if how == "following":
        allies.day(甲="跟随 乙 背叛", 乙="学校 部署")
    elif how == "scouting":
        allies.day(甲="学校 侦察", 乙="学校 部署").choose(甲=approach("突袭", "乙"))
    else:
        allies.day(甲="学校 区域互动", 乙="学校 区域互动").choose(甲=stance("战斗"), 乙=stance("交谈"))
    assert allies.state.battles[0].round == 0 and are_allied(allies) == (False, False) and not allies.asked("乙")
    assert allies.round(甲="力击").lost("白虎") == 140 and says(allies.read("乙"), "grail.alliance.betrayal", own=False)


def test_a_blow_aimed_at_an_ally_ends_the_alliance(allies):
    allies.battle("甲", "乙", "丙").round(甲=f"迅击 待机 待机 目标 {allies.number('甲', '白虎')}", 乙=IDLE, 丙=IDLE)
    assert allies.lost("白虎") == 100 and are_allied(allies) == (False, False)


def test_an_alliance_made_in_battle_ends_it():
    war = War(2).battle()
    war.say("甲", ".结盟 1号")
    assert war.choose(乙=YES).state.battles == [] and not war.state.prompts


@pytest.mark.parametrize("how", ["meeting", "provoked"])
def test_of_two_against_one_neither_default_ever_strikes_the_other(how):
    war = War(3).set("朱雀", life=150)
    if how == "meeting":
        war.day(**dict.fromkeys("甲乙丙", "码头 区域互动")).choose(
            甲=stance("战斗"), 乙=stance("战斗"), 丙=stance("离开")
        )
    else:
        war.day(甲="码头 部署", 乙="码头 部署", 丙="码头 挑衅").choose(
            甲=approach("进攻", "1号"), 乙=approach("进攻", "1号")
        )
    war.round(丙=f"{IDLE} 继续").finish_day()
    assert not war["朱雀"].alive and war.lost("青龙", "白虎", "甲", "乙") == (0, 0, 0, 0)


def test_the_gm_makes_and_ends_alliances():
    war = War(2)
    assert says(war.gm("盟约 甲 乙"), "grail.steering.shown", alliances=[["乙", "甲"]]) and are_allied(war) == (
        True,
        True,
    )
    war.gm("盟约 甲 乙 解除")
    assert are_allied(war) == (False, False) and says(war.read("乙"), "grail.alliance.ended_by_gm")


@pytest.mark.parametrize("typed", ["令咒 2", "两划令咒", "令咒×２"])
def test_seals_change_hands_and_the_gm_sees_it(allies, typed):
    assert says(allies.say("甲", f".给 乙 {typed}"), "grail.gift.sent", left=1)
    assert (allies["甲"].seals, allies["乙"].seals) == (1, 5)
    assert says(allies.read("乙"), "grail.gift.received") and says(allies.gm("待办"), "grail.tale.gift", count=2)


def test_an_item_keeps_its_own_version(allies):
    allies.state.custom["甲的炸药"] = Ability(name="炸药", card={"hits": 1, "power": 300})
    allies.set("甲", items=["炸药"], versions={"炸药": "甲的炸药"}).say("甲", ".给 乙 炸药")
    assert (allies["甲"].items, allies["乙"].items[-1], allies["乙"].versions) == ([], "炸药", {"炸药": "甲的炸药"})


def test_mana_goes_to_the_servant_until_dawn(allies):
    allies.say("甲", ".给 乙 魔力 30")
    assert (allies["甲"].mana, allies["白虎"].mana, allies.day()["白虎"].mana) == (70, 130, 100)


@pytest.mark.parametrize(
    ("typed", "key"),
    [("令咒 4", "too_few"), ("魔力", "what"), ("圣杯", "what"), ("令咒 0", "what"), ("魔力 -5", "what")],
)
def test_a_bad_gift_costs_nothing(allies, typed, key):
    before = allies.state.units
    assert says(allies.say("甲", f".给 乙 {typed}"), f"grail.gift.{key}") and allies.state.units == before


def test_a_gift_and_a_talk_last_until_the_next_close_and_tell_nothing_of_a_death():
    war, dead = talked(), talked()
    dead.gm("改 乙 生命 0")
    for command, key in ((".给 1号 令咒", "grail.gift.sent"), (".说 后会有期", "grail.speech.said")):
        reply = war.say("甲", command)
        assert says(reply, key) and dead.say("甲", command) == reply
    assert says(war.read("乙"), "grail.speech.heard", who="1号", line="后会有期") and war.read("丙") == ""
    war.day()
    assert says(war.say("甲", ".给 1号 令咒"), "grail.gift.out_of_reach") and says(
        war.say("甲", ".说 喂"), "grail.speech.nobody"
    )


def test_each_hears_a_line_in_battle_under_its_own_name_for_the_speaker():
    war = War(4)
    war.gm("情报 乙 甲")
    war.battle("甲", "乙", "丙").say("甲", ".说 报上名来")
    names = [[one["who"] for one in said(war.read(seat), "grail.speech.heard")] for seat in "乙丙丁"]
    assert names == [["甲"], [f"{war.number('丙', '甲')}号"], []]


def test_an_ambusher_is_not_heard_before_the_blow():
    war = War(2)
    war.dice["/ambush/"] = SUCCEED
    war.scouting().choose(甲=approach("突袭", "乙"))
    assert says(war.say("甲", ".说 看招"), "grail.speech.nobody") and war.read("乙") == ""


def test_both_of_an_allys_parties_can_join_one_battle(allies):
    allies.day(甲="码头 区域互动 遇到 战斗", 丙="码头 区域互动 遇到 战斗", 乙=["写字楼区 部署", "从者 写字楼区 干涉"])
    allies.choose(乙=COME).choose(乙=COME)
    assert {team.side: team.friends for team in allies.state.battles[0].teams} == {"甲": ["乙"], "乙": ["甲"], "丙": []}


@pytest.mark.parametrize("stranger", ["concedes", "is sheltered"])
def test_a_choice_to_fight_a_stranger_never_falls_on_an_ally(allies, stranger):
    allies.state.world.places = [Place(name="公园", shelter=stranger == "is sheltered")]
    allies.gm("改 朱雀 生命 0")
    allies.day(甲="公园 区域互动 遇到 战斗", 乙="跟随 甲", 丙="公园 区域互动")
    if stranger == "concedes":
        allies.say("丙", ".认输")
    assert are_allied(allies.finish_day()) == (True, True) and allies.lost("白虎") == 0


@pytest.mark.parametrize("order", ["码头 侦察", "码头 区域互动"])
def test_an_alliance_made_while_a_question_is_open_turns_its_default_aside(order):
    war = talked()
    war.gm("情报 甲 乙"), war.say("甲", ".战术 侦察 突袭 遭遇 战斗")
    war.day(甲=order, 乙="码头 区域互动").gm("盟约 甲 乙")
    assert are_allied(war.finish_day()) == (True, True) and war.lost("白虎") == 0


def test_only_the_word_for_it_makes_following_a_betrayal(allies):
    assert says(allies.say("甲", ".行动 跟随 乙 遇到 突袭"), "grail.pursuit.idle_words")


def test_an_offer_that_lapsed_is_put_again_and_someone_who_is_not_waited_for_is_told_who_made_it():
    war = talked()
    war.say("甲", ".结盟 1号"), war.lapse().say("甲", ".结盟 1号")
    assert war.asked("乙")
    war.gm("房规 回应时限 0"), war.say("甲", ".结盟 1号")
    assert says(war.read("乙"), "grail.alliance.in_passing", who="1号")


def test_neither_a_gift_nor_a_word_warns_of_an_ambush(allies):
    allies.dice["/ambush/"], calm = SUCCEED, allies.say("乙", ".给 甲 令咒 9")
    allies.gm("情报 丙 乙")
    allies.day(乙="学校 部署", 丙="学校 侦察").choose(丙=approach("突袭", "乙"))
    assert allies.state.battles[0].round == 0 and allies.say("乙", ".给 甲 令咒 9") == calm
    allies.state.course.talks = [Talk(2, ["甲", "乙"])]
    allies.say("甲", ".说 喂")
    mail = allies.read("乙")
    assert says(mail, "grail.speech.heard") and not says(mail, "grail.battle.begins")
