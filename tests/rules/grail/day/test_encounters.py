"""What comes of finding someone: follow-ups, meetings, and actions changed on the way."""

import pytest

from tests.support.grail import IDLE, phase, sets_out
from tests.support.plain_war import FAIL, SUCCEED, War, approach, stance
from tests.support.rule_numbers import covers
from tests.support.said import Like, said, says, says_in_order

STAY_HIDDEN = Like("grail.approach.stay_hidden")
KEEP, GIVE_UP = Like("grail.change.keep"), Like("grail.change.give_up")


def has_seen_nobody(war, who):
    return says(war.say(who, ".情报"), "grail.intel.list", subjects=[])


def is_asked_to_play(war, who):
    return says(war.asked(who), "grail.declare.question", round=1)


def objects(reply, obstacle):
    return says(reply, "grail.declare.bad", detail=Like("grail.declare.objection", obstacle=obstacle))


@covers("G62 R24")
@pytest.mark.parametrize(
    ("roll", "house", "offered"), [(11, "需确认", False), (10, "需确认", True), (11, "发现即可", True)]
)
def test_a_follow_up_needs_a_confirmed_target_and_the_sighting_may_confirm_one(war, roll, house, offered):
    war.dice["/confirm/"] = roll
    war.gm(f"房规 侦察后续 {house}")
    assert says(war.day(甲="港区 侦察", 乙="码头 部署").asked("甲"), "grail.approach.question") == offered


@covers("G63 R25")
def test_only_cards_and_spells_of_stealth_three_can_probe(war):
    options = war.set("甲", spells=["火球", "咒弹"]).scouting().options("甲")
    assert options == [
        STAY_HIDDEN,
        approach("试探", "乙", "咒弹"),
        approach("试探", "乙", "迅击"),
        approach("突袭", "乙"),
        approach("进攻", "乙"),
        approach("接触", "乙"),
    ]


@covers("G33 G63 R23 R25")
def test_a_probe_lands_before_the_victims_action_and_tells_them_only_the_damage(war):
    war.scouting().choose(甲=approach("试探", "乙", "迅击"))
    assert (war.lost("白虎", "乙", "青龙"), war.state.battles) == ((100, 0, 0), [])
    told = war.finish_day().read("乙")
    assert says_in_order(
        told, Like("grail.probe.taken", who="白虎", damage=100), sets_out("乙、白虎", "港区·码头", "部署")
    )
    assert "迅击" not in told and has_seen_nobody(war, "乙")
    blow = Like("grail.battle.blow", sum="攻击100×20%×5次 = 100")
    assert says_in_order(war.read("甲"), Like("grail.probe.dealt", blow=blow, fell=False), Like("grail.witness"))


@covers("G23 R25")
def test_a_probing_spell_costs_mana_and_may_be_negated(war):
    war.dice["/negate/"] = SUCCEED
    war.set("甲", spells=["咒弹"]).set("白虎", skills=["对魔力"]).scouting().choose(甲=approach("试探", "乙", "咒弹"))
    assert (war["甲"].mana, war.lost("白虎")) == (90, 0)
    assert says(war.finish_day().read("甲"), "grail.battle.blow", negated=True)


@covers("G43 G64 R26")
def test_an_ambush_is_agility_against_the_best_perception(war):
    war.dice["/ambush/"] = 51
    war.set("青龙", 敏捷=5).set("乙", 感知=6).scouting().choose(甲=approach("突袭", "乙"))
    assert war.chances("/ambush/") == [50 + 10 * (5 - 6) + 10]
    assert is_asked_to_play(war, "甲") and is_asked_to_play(war, "乙")
    told = war.read("乙")
    assert [begun["ambushed"] for begun in said(told, "grail.battle.begins")] == [False]
    assert not says(told, "grail.approach.ambush") and not says(told, "grail.battle.round", round=0)


@covers("G64 G91 R43")
def test_an_ambush_is_one_free_beat_whose_card_stays_spent(war):
    war.dice["/ambush/"] = SUCCEED
    war.say("乙", ".战术 出牌 防御")
    war.scouting().choose(甲=approach("突袭", "乙"))
    assert war.asked("乙") == "" and says(war.say("乙", ".出招 防御"), "grail.declare.no_battle")
    assert war.round(甲="力击").lost("白虎", "青龙") == (140, 0)
    assert objects(war.say("甲", ".出招 力击 待机 待机"), "spent")
    assert says_in_order(
        war.read("乙"),
        Like("grail.battle.begins", ambushed=True),
        "红甲武士",
        Like("grail.battle.round", round=0),
        Like("grail.declare.question", round=1),
    )


@covers("R43")
def test_nothing_warns_the_victim_while_the_ambusher_chooses(war):
    war.dice["/ambush/"] = SUCCEED
    war.scouting().choose(甲=approach("突袭", "乙"))
    assert war.read("乙") == ""
    assert has_seen_nobody(war, "乙")
    assert "1号" not in war.say("乙", ".地图")


@covers("G91")
def test_an_ambushing_master_has_time_only_for_a_fast_spell(war):
    war.dice["/ambush/"] = SUCCEED
    war.set("甲", spells=["火球", "咒弹"]).scouting().choose(甲=approach("突袭", "乙"))
    assert objects(war.say("甲", ".出招 迅击 御主 火球"), "hurried")
    assert war.round(甲="迅击 御主 咒弹").lost("白虎") == 130


@covers("R24 R26")
@pytest.mark.parametrize("theirs", [approach("突袭", "甲"), STAY_HIDDEN])
def test_an_ambush_fails_against_a_scout_who_has_found_you(war, theirs):
    war.dice |= {"/find/": SUCCEED, "/ambush/": SUCCEED}
    war.gm("情报 乙 甲")
    war.scouting("港区 侦察").choose(甲=approach("突袭", "乙"), 乙=theirs)
    assert war.chances("/ambush/") == []
    assert is_asked_to_play(war, "甲") and len(war.state.battles) == 1


def two_scouts(mine, theirs):
    war = War(3)
    war.dice |= {"/find/": FAIL, "/ambush/": SUCCEED}
    war.gm("情报 丙 乙")
    war.scouting(丙="港区 侦察").choose(甲=mine)
    assert war.read("乙") == ""
    return war.choose(丙=theirs)


@covers("R24 R43")
def test_attacks_on_one_target_are_one_battle_in_which_only_ambushers_get_the_free_beat():
    war = two_scouts(approach("突袭", "乙"), approach("进攻", "乙"))
    assert (len(war.state.battles), war.asked("丙")) == (1, "")
    # 丙 is after the same foe, so there is only one side to aim at.
    war.choose(甲=Like("grail.declare.option", plays="迅击", target=""))
    assert war.lost("白虎", "朱雀") == (100, 0)
    assert says(war.read("乙"), "grail.battle.begins", ambushed=True)
    assert not says(war.read("丙"), "grail.battle.begins", ambushed=True)


@covers("R24")
def test_a_probe_comes_before_an_attack():
    told = two_scouts(approach("进攻", "乙"), approach("试探", "乙", "迅击")).read("乙")
    assert says_in_order(told, Like("grail.probe.taken"), Like("grail.battle.begins", ambushed=False))


@covers("G65 R24")
@pytest.mark.parametrize(
    ("tactic", "result"), [("停手", Like("grail.meeting.met", came=True)), ("撤退", Like("grail.approach.gone"))]
)
def test_contact_waits_for_an_attack_to_end(tactic, result):
    war = two_scouts(approach("接触", "乙"), approach("进攻", "乙")).round(乙=f"{IDLE} {tactic}", 丙=f"{IDLE} 停手")
    assert says_in_order(war.finish_day().read("甲"), result)


@covers("G65 R27")
def test_contact_asks_only_the_one_approached_and_talking_opens_letters(war):
    war.scouting().choose(甲=approach("接触", "乙"))
    assert war.asked("甲") == "" and says(war.say("甲", ".传信 乙 你好"), "grail.letter.no_contact", typed="乙")
    war.choose(乙=stance("交谈")).say("甲", ".传信 乙 你好")
    assert says(war.read("乙"), "grail.letter.received", who="1号", content="你好")


@covers("G68 R27")
@pytest.mark.parametrize(
    ("mine", "theirs", "fight", "letters"),
    [
        ("交谈", "交谈", False, True),
        ("交谈", "离开", False, False),
        ("离开", "离开", False, False),
        ("战斗", "离开", True, True),
        ("交谈", "战斗", True, True),
    ],
)
def test_at_a_meeting_talk_takes_two_and_a_fight_only_one(war, mine, theirs, fight, letters):
    war.day(甲="码头 区域互动", 乙="码头 区域互动").choose(甲=stance(mine), 乙=stance(theirs))
    assert bool(war.state.battles) == fight
    assert says(war.say("甲", ".传信 1号 你好"), "grail.letter.sent") == letters


@covers("R23")
def test_a_hidden_scout_witnesses_the_later_phases_and_one_who_showed_itself_does_not():
    for follow_up, witnessed in ((STAY_HIDDEN, True), (approach("接触", "乙"), False)):
        told = War(3).scouting(丙="写字楼区 干涉").choose(甲=follow_up).finish_day().read("甲")
        assert says(told, "grail.witness", spot="写字楼区", doing="干涉") == witnessed
        assert says(told, "grail.sighting", spot="码头", figures=[Like("grail.figure", who="乙"), Like("grail.figure")])


@covers("G37 R31")
def test_a_side_attacked_before_acting_that_holds_the_field_may_carry_on(war):
    war.scouting().choose(甲=approach("进攻", "乙")).round(甲=f"{IDLE} 撤退", 乙=f"{IDLE} 停手")
    assert war.options("乙") == [KEEP, GIVE_UP]
    assert says(war.choose(乙=KEEP).read("乙"), "grail.deploy.prepared")


def driven_off(war, **others):
    return war.scouting(**others).choose(甲=approach("进攻", "乙")).round(甲=f"{IDLE} 停手", 乙=f"{IDLE} 撤退")


@covers("G37 R29 R31")
def test_a_side_that_fled_cannot_carry_on(war):
    assert driven_off(war).options("乙") == [GIVE_UP]
    told = war.finish_day().read("乙")
    assert says(told, "grail.change.given_up") and not says(told, "grail.deploy.prepared")


@covers("G37 G38 R29")
def test_an_action_changes_to_anything_but_scouting(war):
    assert says(driven_off(war).say("乙", ".行动 学校 侦察"), "grail.change.no_scouting")
    assert says(war.say("乙", ".行动 学校 部署"), "grail.change.recorded")
    assert says(war.read("乙"), "grail.deploy.prepared", spot="文教区·学校")


@covers("R29")
def test_a_change_to_a_phase_already_past_resolves_at_once(trio):
    trio.day(甲="码头 干涉", 乙="港区 挑衅", 丙="学校 挑衅").say("乙", ".行动 码头 区域互动 钓鱼")
    assert says_in_order(trio.finish_day().log, phase("干涉"), "你钓了一下午", phase("挑衅"))


@covers("R29")
def test_a_character_changes_once_a_day(trio):
    driven_off(trio, 丙="学校 干涉").say("乙", ".行动 公园 挑衅")
    assert not says(trio.asked("乙"), "grail.change.question")
    tremor = Like("grail.interfere.tremor", spot="文教区·学校")
    assert says_in_order(trio.finish_day().read("乙"), tremor, sets_out("乙、白虎", "文教区·公园", "挑衅"))


@covers("G37")
def test_without_cause_there_is_no_change(war):
    war.scouting()
    assert says(war.say("乙", ".行动 学校 部署"), "grail.late", day=1)
    assert says(war.finish_day().read("乙"), "grail.deploy.prepared", spot="港区·码头")


@covers("G39")
def test_a_changed_custom_action_still_goes_to_the_gm(war):
    war.gm("房规 审核 开")
    driven_off(war).say("乙", ".行动 学校 干涉 放火")
    assert "放火" in war.asked("GM") and "码头" not in war.asked("GM")


@covers("G30 G32 R12 R29")
@pytest.mark.parametrize(("theirs", "offered"), [("码头 部署", True), ("机场 部署", False)])
def test_what_one_character_finds_lets_another_change_its_action(war, theirs, offered):
    war.day(甲=["学校 部署", "从者 港区 侦察"], 乙=theirs)
    assert says(war.asked("甲"), "grail.change.word_from", who="青龙") == offered
    if offered:
        assert "蓝衣人" in war.say("甲", ".情报")
        war.say("甲", ".行动 公园 部署")
        assert says(war.read("甲"), "grail.deploy.prepared", spot="文教区·公园")


@covers("G31 R19")
def test_a_helper_takes_orders_beforehand_and_the_gm_decides_what_it_does_there(war):
    war.gm("加人 老周 跟随 甲")
    war.gm("房规 审核 开")
    war.day(甲=["学校 侦察", "老周 码头 区域互动"], 乙="码头 区域互动")
    assert war.asked("甲") == "" and says(war.asked("GM"), "grail.meeting.question", called=False)
    assert war.choose(GM=stance("战斗"), 乙=stance("离开")).state.battles
