"""What comes of finding someone: follow-ups, meetings, and actions changed on the way."""

import pytest

from tests.support.plain_war import FAIL, SUCCEED, War, in_order
from tests.support.rule_numbers import covers

IDLE = "待机 待机 待机"


@covers("G62 R24")
@pytest.mark.parametrize(
    ("roll", "house", "offered"), [(11, "需确认", False), (10, "需确认", True), (11, "发现即可", True)]
)
def test_a_follow_up_needs_a_confirmed_target_and_the_sighting_may_confirm_one(war, roll, house, offered):
    war.dice["/confirm/"] = roll
    war.gm(f"房规 侦察后续 {house}")
    assert ("要做什么" in war.day(甲="港区 侦察", 乙="码头 部署").asked("甲")) == offered


@covers("G63 R25")
def test_only_cards_and_spells_of_stealth_three_can_probe(war):
    options = war.set("甲", spells=["火球", "咒弹"]).scouting().options("甲")
    assert options == ["继续潜伏", "用「咒弹」试探 乙", "用「迅击」试探 乙", "突袭 乙", "正面进攻 乙", "接触 乙"]


@covers("G33 G63 R23 R25")
def test_a_probe_lands_before_the_victims_action_and_tells_them_only_the_damage(war):
    war.scouting().choose(甲="用「迅击」试探 乙")
    assert (war.lost("白虎", "乙", "青龙"), war.state.battles) == ((100, 0, 0), [])
    told = war.finish_day().read("乙")
    assert in_order(told, "白虎 受到 100 点伤害", "▷ 乙、白虎：港区·码头 部署")
    assert "迅击" not in told and "还没有见过任何人" in war.say("乙", ".情报")
    assert in_order(war.read("甲"), "攻击100×20%×5次 = 100", "对方没有发现你", "你在暗处看到")


@covers("G23 R25")
def test_a_probing_spell_costs_mana_and_may_be_negated(war):
    war.dice["/negate/"] = SUCCEED
    war.set("甲", spells=["咒弹"]).set("白虎", skills=["对魔力"]).scouting().choose(甲="用「咒弹」试探 乙")
    assert (war["甲"].mana, war.lost("白虎")) == (90, 0)
    assert "魔术被无效化" in war.finish_day().read("甲")


@covers("G43 G64 R26")
def test_an_ambush_is_agility_against_the_best_perception(war):
    war.dice["/ambush/"] = 51
    war.set("青龙", 敏捷=5).set("乙", 感知=6).scouting().choose(甲="突袭 乙")
    assert war.chances("/ambush/") == [50 + 10 * (5 - 6) + 10]
    assert "第1回合" in war.asked("甲") and "第1回合" in war.asked("乙")
    assert "突袭" not in war.read("乙")


@covers("G64 G91 R43")
def test_an_ambush_is_one_free_beat_whose_card_stays_spent(war):
    war.dice["/ambush/"] = SUCCEED
    war.say("乙", ".战术 出牌 防御")
    war.scouting().choose(甲="突袭 乙")
    assert war.asked("乙") == "" and "没有等你出招" in war.say("乙", ".出招 防御")
    assert war.round(甲="力击").lost("白虎", "青龙") == (140, 0)
    assert "已经用掉了" in war.say("甲", ".出招 力击 待机 待机")
    assert in_order(war.read("乙"), "遭到突袭", "红甲武士", "突袭轮", "第1回合，请出招")


@covers("R43")
def test_nothing_warns_the_victim_while_the_ambusher_chooses(war):
    war.dice["/ambush/"] = SUCCEED
    war.scouting().choose(甲="突袭 乙")
    assert war.read("乙") == ""
    assert "还没有见过任何人" in war.say("乙", ".情报")
    assert "1号" not in war.say("乙", ".地图")


@covers("G91")
def test_an_ambushing_master_has_time_only_for_a_fast_spell(war):
    war.dice["/ambush/"] = SUCCEED
    war.set("甲", spells=["火球", "咒弹"]).scouting().choose(甲="突袭 乙")
    assert "只来得及" in war.say("甲", ".出招 迅击 御主 火球")
    assert war.round(甲="迅击 御主 咒弹").lost("白虎") == 130


@covers("R24 R26")
@pytest.mark.parametrize("theirs", ["突袭 甲", "继续潜伏"])
def test_an_ambush_fails_against_a_scout_who_has_found_you(war, theirs):
    war.dice |= {"/find/": SUCCEED, "/ambush/": SUCCEED}
    war.gm("情报 乙 甲")
    war.scouting("港区 侦察").choose(甲="突袭 乙", 乙=theirs)
    assert war.chances("/ambush/") == []
    assert "第1回合" in war.asked("甲") and len(war.state.battles) == 1


def two_scouts(mine, theirs):
    war = War(3)
    war.dice |= {"/find/": FAIL, "/ambush/": SUCCEED}
    war.gm("情报 丙 乙")
    war.scouting(丙="港区 侦察").choose(甲=mine)
    assert war.read("乙") == ""
    return war.choose(丙=theirs)


@covers("R24 R43")
def test_attacks_on_one_target_are_one_battle_in_which_only_ambushers_get_the_free_beat():
    war = two_scouts("突袭 乙", "正面进攻 乙")
    assert (len(war.state.battles), war.asked("丙")) == (1, "")
    war.choose(甲="迅击 目标 2号（Shielder）")
    assert war.lost("白虎") == 100
    assert "遭到突袭" in war.read("乙") and "遭到突袭" not in war.read("丙")


@covers("R24")
def test_a_probe_comes_before_an_attack():
    assert in_order(two_scouts("正面进攻 乙", "用「迅击」试探 乙").read("乙"), "暗处袭来一击", "战斗开始")


@covers("G65 R24")
@pytest.mark.parametrize(("tactic", "result"), [("停手", "你现身走向"), ("撤退", "已经不在那里了")])
def test_contact_waits_for_an_attack_to_end(tactic, result):
    war = two_scouts("接触 乙", "正面进攻 乙").round(乙=f"{IDLE} {tactic}", 丙=f"{IDLE} 停手")
    assert result in war.finish_day().read("甲")


@covers("G65 R27")
def test_contact_asks_only_the_one_approached_and_talking_opens_letters(war):
    war.scouting().choose(甲="接触 乙")
    assert war.asked("甲") == "" and "联络不上" in war.say("甲", ".传信 乙 你好")
    war.choose(乙="交谈").say("甲", ".传信 乙 你好")
    assert "1号：你好" in war.read("乙")


@covers("G68 R27")
@pytest.mark.parametrize(
    ("mine", "theirs", "fight", "letters"),
    [
        ("交谈", "交谈", False, True),
        ("交谈", "离开", False, False),
        ("离开", "离开", False, False),
        ("战斗", "离开", True, False),
        ("交谈", "战斗", True, False),
    ],
)
def test_at_a_meeting_talk_takes_two_and_a_fight_only_one(war, mine, theirs, fight, letters):
    war.day(甲="码头 区域互动", 乙="码头 区域互动").choose(甲=mine, 乙=theirs)
    assert bool(war.state.battles) == fight
    assert ("信已送出" in war.say("甲", ".传信 1号 你好")) == letters


@covers("R23")
def test_a_hidden_scout_witnesses_the_later_phases_and_one_who_showed_itself_does_not():
    for follow_up, witnessed in (("继续潜伏", True), ("接触 乙", False)):
        told = War(3).scouting(丙="写字楼区 干涉").choose(甲=follow_up).finish_day().read("甲")
        assert ("在写字楼区闹出了大动静" in told) == witnessed
        assert "〔码头〕乙" in told


@covers("G37 R31")
def test_a_side_attacked_before_acting_that_holds_the_field_may_carry_on(war):
    war.scouting().choose(甲="正面进攻 乙").round(甲=f"{IDLE} 撤退", 乙=f"{IDLE} 停手")
    assert war.options("乙") == ["照原计划", "今天就此收手"]
    assert "留下了准备" in war.choose(乙="照原计划").read("乙")


def driven_off(war, **others):
    return war.scouting(**others).choose(甲="正面进攻 乙").round(甲=f"{IDLE} 停手", 乙=f"{IDLE} 撤退")


@covers("G37 R29 R31")
def test_a_side_that_fled_cannot_carry_on(war):
    assert driven_off(war).options("乙") == ["今天就此收手"]
    told = war.finish_day().read("乙")
    assert "今天没有再行动" in told and "留下了准备" not in told


@covers("G37 G38 R29")
def test_an_action_changes_to_anything_but_scouting(war):
    assert "不能选侦察" in driven_off(war).say("乙", ".行动 学校 侦察")
    assert "已更改" in war.say("乙", ".行动 学校 部署")
    assert "你在文教区·学校留下了准备" in war.read("乙")


@covers("R29")
def test_a_change_to_a_phase_already_past_resolves_at_once(trio):
    trio.day(甲="码头 干涉", 乙="港区 挑衅", 丙="学校 挑衅").say("乙", ".行动 码头 区域互动 钓鱼")
    assert in_order(trio.finish_day().log, "【干涉】", "你钓了一下午", "【挑衅】")


@covers("R29")
def test_a_character_changes_once_a_day(trio):
    driven_off(trio, 丙="学校 干涉").say("乙", ".行动 公园 挑衅")
    assert "可以改做别的" not in trio.asked("乙")
    assert in_order(trio.finish_day().read("乙"), "学校方向传来一阵异动", "▷ 乙、白虎：文教区·公园 挑衅")


@covers("G37")
def test_without_cause_there_is_no_change(war):
    war.scouting()
    assert "已经截止" in war.say("乙", ".行动 学校 部署")
    assert "码头留下了准备" in war.finish_day().read("乙")


@covers("G39")
def test_a_changed_custom_action_still_goes_to_the_gm(war):
    war.gm("房规 审核 开")
    driven_off(war).say("乙", ".行动 学校 干涉 放火")
    assert "放火" in war.asked("GM") and "码头" not in war.asked("GM")


@covers("G30 G32 R12 R29")
@pytest.mark.parametrize(("theirs", "offered"), [("码头 部署", True), ("机场 部署", False)])
def test_what_one_character_finds_lets_another_change_its_action(war, theirs, offered):
    war.day(甲=["学校 部署", "从者 港区 侦察"], 乙=theirs)
    assert ("青龙 那边有情况" in war.asked("甲")) == offered
    if offered:
        assert "蓝衣人" in war.say("甲", ".情报")
        war.say("甲", ".行动 公园 部署")
        assert "公园留下了准备" in war.read("甲")


@covers("G31 R19")
def test_a_helper_takes_orders_beforehand_and_the_gm_decides_what_it_does_there(war):
    war.gm("加人 老周 跟随 甲")
    war.gm("房规 审核 开")
    war.day(甲=["学校 侦察", "老周 码头 区域互动"], 乙="码头 区域互动")
    assert war.asked("甲") == "" and "打了照面" in war.asked("GM")
    assert war.choose(GM="战斗", 乙="离开").state.battles
