"""The shape of a war, what is left to someone who has lost, and the ending."""

from datetime import timedelta

import pytest

from rules.core import engine
from rules.core.text.notices import CLOCK
from rules.grail.content.abilities import Ability
from rules.grail.content.places import Event, Place
from tests.support.chat import GROUP
from tests.support.plain_war import IDLE, RULESET, SUCCEED, War, approach, stance
from tests.support.said import Like, said, says


def staged(players=3, **numbers):
    return War(players, borrowing=["course", "kinds"], **{"recovery": 0} | numbers)


def kill(war, victim="乙", servant="白虎"):
    """甲's servant destroys another in a battle, and lets its master go."""
    war.set(servant, life=1).battle("甲", victim).round(**{"甲": "迅击 待机 待机 停手", victim: f"{IDLE} 撤退"})
    return war


def test_early_blows_are_soft_a_retreat_is_easy_and_a_battle_is_short():
    war = staged(early_days=1, early_rounds=2).exchange("迅击", "", "撤退")
    assert (war.lost("白虎"), war.chances("/retreat/")) == (80, [90])
    war = staged(early_days=1, early_rounds=2).set("白虎", life=400).exchange("迅击", "").exchange("", "")
    assert (war["白虎"].life, war.state.battles) == (380, [])
    assert says(war.day().read(GROUP), "grail.course.early_ends")
    # Both now have 战意: 1.1 × 0.9.
    assert war.exchange("迅击", "")["白虎"].life == 380 - 99


def test_a_daily_probe_with_a_phantasm_is_answered_by_a_guard_and_a_bounty():
    war = staged(bounty_attention=24, bounty_days=3)
    war.state.custom["暗箭"] = Ability(name="暗箭", mana=60, card={"stealth": 3, "hits": 1, "share": 200})
    war.set("青龙", phantasm="暗箭")
    lost = [war.scouting().choose(甲=approach("试探", "乙", "暗箭")).finish_day().lost("白虎") for _ in range(2)]
    assert lost == [200, 220] and says(war.read(GROUP), "grail.course.bounty", who="红衣人", day=2)


def test_the_bounty_follows_the_most_notorious_and_pays_a_seal():
    war = staged(bounty_attention=24, bounty_days=3).day(乙="码头 干涉 炸", 丙="学校 干涉 炸")
    assert not says(war.read(GROUP), "grail.course.bounty")
    public = war.day(乙="码头 干涉 炸").day(乙="机场 部署").read(GROUP)
    assert says(public, "grail.course.bounty", who="蓝衣人", spot="码头", last_day=5) and "乙" not in public
    assert says(public, "grail.course.wanted_seen", spot="机场") and says(
        war.say("丙", ".行动 跟踪 1号"), "grail.pursuit.order"
    )
    assert kill(war).day().finish_day()["甲"].seals == 4 and says(
        war.read(GROUP), "grail.course.bounty_ends", earned=True
    )


def test_the_gm_sets_and_lifts_a_bounty():
    war = staged(bounty_attention=12, bounty_days=1)
    war.state.house.review = True
    war.day(乙="码头 干涉 炸").finish_day().gm("悬赏 无"), war.gm("发布")
    assert not says(war.read(GROUP), "grail.course.bounty")
    war.gm("悬赏 丙"), war.day().finish_day().gm("发布")
    assert says(war.read(GROUP), "grail.course.bounty", who="黄衣人")


def test_the_grail_gathers_and_the_city_closes_from_the_far_side():
    war = staged(gathering_day=2)
    war.dice["/gathering"] = 4
    for _ in range(3):
        war.day().finish_day()
    public = war.read(GROUP)
    assert says(public, "grail.course.gathering", spot="港区·码头")
    assert [one["regions"] for one in said(public, "grail.course.ebb")] == [["城郊"], ["文教区"], ["市中心"]]
    war.day(甲="教堂 部署 躲藏", 乙="市中心 侦察")
    assert {party.order.spot for party in war.state.parties} == {"码头"}


def drained_but_for_the_harbour():
    """丙 has no servant, and may still shelter in the church."""
    war = staged(3)
    war.state.world.places = [Place(name="教堂", shelter=True)]
    war.gm("改 朱雀 生命 0"), war.gm("显现 码头")
    for _ in range(3):
        war.day().finish_day()
    return war


def test_sealing_the_last_places_closes_none():
    war = drained_but_for_the_harbour().day(甲="码头 干涉 封锁", 乙="写字楼区 干涉 封锁").finish_day()
    war.day(甲="写字楼区 部署", 丙="学校 部署")
    assert {party.side: party.order.spot for party in war.state.parties} == {
        "甲": "写字楼区",
        "乙": "码头",
        "丙": "码头",
    }


def test_an_ally_cannot_be_followed_into_a_shelter_that_is_open_to_them_alone():
    war = drained_but_for_the_harbour()
    war.gm("盟约 甲 丙")
    war.day(甲="跟随 丙", 丙="教堂 部署").finish_day()
    assert says(war.read("甲"), "grail.pursuit.stood_up") and not says(war.read("丙"), "grail.pursuit.joined_by")


def test_it_gathers_sooner_when_few_are_left_unless_the_gm_says_no():
    war, forbidden = (kill(staged(gathering_servants=2)) for _ in range(2))
    forbidden.gm("显现 无")
    assert war.day().state.is_late and not forbidden.day().state.is_late
    forbidden.gm("显现 学校")
    assert says(forbidden.day().read(GROUP), "grail.course.gathering", spot="文教区·学校")


def test_once_it_has_gathered_a_provoker_finds_a_scout_and_can_attack_it():
    war = staged(2)
    war.gm("显现 码头")
    war.day().day(甲="码头 挑衅", 乙="港区 侦察").choose(乙=Like("grail.approach.stay_hidden"))
    war.choose(甲=approach("进攻", "1号"), 乙=Like("grail.provoke.ignore"))
    assert len(war.state.battles) == 1


def test_a_side_that_only_says_hold_strikes_no_blow():
    war = War(2).battle().round(甲="停手", 乙="迅击 待机 待机 停手")
    assert (war.lost("青龙", "白虎"), war.state.battles) == ((50, 0), [])


def test_a_master_with_no_servant_strikes_with_strength():
    war = War(3, strike=6).set("乙", 力量=5)
    assert says(war.battle().say("乙", f".出招 {IDLE} 御主 搏斗"), "grail.declare.bad")
    war.gm("停战"), war.gm("改 白虎 生命 0")
    assert war.battle().round(甲=IDLE, 乙="搏斗").lost("青龙") == 30


@pytest.mark.parametrize("armed", [True, False])
def test_a_shelter_is_for_those_who_have_no_servant(armed):
    war = War(3)
    war.state.world.places = [Place(name="公园", shelter=True)]
    war.gm(f"改 白虎 生命 {int(armed)}"), war.gm("情报 甲 乙")
    war.day(甲="公园 侦察", 乙="公园 部署")
    assert (approach("突袭", "乙") in war.options("甲")) == armed
    war.finish_day().day(甲="公园 区域互动", 乙="公园 区域互动").choose(甲=stance("战斗"), 乙=stance("交谈"))
    assert bool(war.state.battles) == armed


def test_a_status_without_days_ends_at_dawn_but_a_seals_boost_waits():
    war = War(2).set("甲", spells=["战歌"])
    war.say("甲", ".使用 战歌"), war.say("甲", ".令咒 强化")
    assert len(war["青龙"].conditions) == 2 and [one.name for one in war.day()["青龙"].conditions] == ["令咒强化"]


def test_a_heal_for_a_servant_that_has_just_fallen_is_not_cast():
    war = War(3).set("乙", spells=["治愈"]).set("白虎", life=1)
    war.battle().round(甲="迅击 待机 待机 停手", 乙=f"{IDLE} 御主 治愈")
    assert war["乙"].mana == 100 and says(war.read("乙"), "grail.battle.wasted", why="nobody")


def at_the_park(*events):
    war = War(2)
    war.state.world.places = [Place(name="公园", events=list(events))]
    return war


def test_a_spell_that_is_known_is_not_said_to_be_learnt():
    war = at_the_park(Event(name="手稿", text="你学会了。", spell="火球"))
    first, second = (war.day(甲="公园 区域互动").read("甲") for _ in range(2))
    assert "你学会了" in first and "你学会了" not in second and says(second, "grail.event.known", name="火球")


def test_no_event_comes_twice_until_its_place_has_run_out():
    war = at_the_park(*(Event(name=name, text=name) for name in "子丑寅卯辰"))
    met = [said(war.day(甲="公园 区域互动").read("甲"), "grail.event.outcome")[0]["title"] for _ in range(9)]
    assert len(set(met[:5])) == 5 and len(set(met[4:])) == 5


def test_no_news_comes_twice_even_when_the_pack_has_run_out():
    war = War(2)
    for day in range(8):
        war.day(**{"甲": "港区 挑衅"} if day % 2 else {}).finish_day()
    lines = [line.gist for report in war.inbox[GROUP] for line in report.facts["lines"]]
    assert len(set(lines)) == len(lines) == 8


@pytest.mark.parametrize(("days_played", "met"), [(1, False), (2, True)])
def test_a_goal_needs_play(days_played, met):
    war = War(2)
    war.state.sides["乙"].goal = "求生"
    for day in range(4):
        war.day(**{"乙": "学校 部署"} if day < days_played else {})
    war.apply("gm", "end")
    assert says(war.read(GROUP), "grail.reveal.side", name="乙", met=met)


def test_everyone_gets_a_closing_line_the_dead_too_and_when_the_gm_ends_it():
    war = War(3)
    war.gm("改 丙 生命 0")
    war.day().apply("gm", "end")
    fates = [said(war.read(seat), "grail.epilogue")[0]["fate"] for seat in "甲乙丙"]
    assert fates == ["unfinished", "unfinished", "fell"]


def test_conceding_withdraws_a_side_even_in_battle_and_its_ally_still_shares():
    war = War(3)
    war.gm("盟约 甲 丙")
    assert says(war.battle().say("乙", ".认输"), "grail.concede.done") and war.state.battles == []
    assert says(war.read("甲"), "grail.concede.seen") and says(war.say("乙", ".行动 码头 侦察"), "grail.out")
    war.say("丙", ".认输")
    assert war.read(GROUP) == ""
    public = war.day().read(GROUP)
    assert says(public, "grail.reveal.winner", name="甲") and says(public, "grail.reveal.sharers", names=["丙"])


@pytest.fixture
def won():
    return kill(War(2, wish_hours=24)).day()


def test_the_winner_has_a_day_to_make_a_wish(won):
    assert says(won.read(GROUP), "grail.public_report", wish_hours=24) and won.state.stage == "running"
    assert says(won.say("乙", ".许愿 翻盘"), "grail.wish.decided") and says(
        won.say("乙", ".行动 码头 侦察"), "grail.wish.decided"
    )
    won.say("甲", ".许愿 天下太平")
    assert won.state.stage == "ended" and says(won.read(GROUP), "grail.reveal.wish", wish="天下太平")


@pytest.mark.parametrize("command", ["开战 甲 乙", "改 白虎 生命 100", "改 甲 生命 0", "悬赏 乙"])
def test_the_gm_is_told_that_an_edit_would_no_longer_change_who_won(won, command):
    assert says(won.gm(command), "grail.wish.too_late") and won["甲"].alive and not won["白虎"].alive


@pytest.mark.parametrize("by", ["the clock", "the GM"])
def test_the_ending_comes_without_one(won, by):
    alarm = engine.next_alarm(RULESET, won.state)
    assert alarm.at == won.now + timedelta(hours=24) and says(won.gm("预览"), "grail.desk.preview")
    won.gm("截止") if by == "the GM" else won.apply(CLOCK, alarm.verb, alarm.text)
    assert won.state.stage == "ended" and says(won.read(GROUP), "grail.reveal.wish", wish="")


def test_a_wish_made_ahead_is_not_waited_for_and_a_losers_is_never_shown():
    war = War(2, wish_hours=24)
    war.say("甲", ".许愿 天下太平"), war.say("乙", ".许愿 发财")
    public = kill(war).day().read(GROUP)
    assert war.state.stage == "ended" and "天下太平" in public and "发财" not in public


def test_the_ending_tells_the_turning_points_and_what_each_did():
    war = War(2)
    war.gm("盟约 甲 乙")
    war.dice["/retreat/"] = SUCCEED
    war.set("白虎", life=1).day().day(甲="跟随 乙 背叛").round(甲="迅击").finish_day()
    public = war.read(GROUP)
    (story,) = said(public, "grail.reveal.turning_points")
    assert [(day, [line.key.removeprefix("grail.tale.") for line in lines]) for day, lines in story["days"]] == [
        (1, ["alliance"]),
        (2, ["betrayal", "battle", "fall"]),
    ]
    assert says(public, "grail.epilogue", name="甲", deeds=[["背叛", 1], ["击破", 1]], fate="won")
