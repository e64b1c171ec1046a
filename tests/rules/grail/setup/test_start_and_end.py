"""Sheets and the summoning; each dawn; death, new contracts and victory."""

import pytest

from bot.packs.loading import starter_pack
from plugins.grail import RULESET
from rules.grail.content.classes import STANDARD_CLASSES, ServantClass
from tests.support.chat import GROUP
from tests.support.grail import IDLE, map_in, sets_out
from tests.support.plain_war import FAIL, MASTERS, SUCCEED, Lobby, War, approach
from tests.support.rule_numbers import covers
from tests.support.said import Like, said, says, says_in_order


def started(lobby, seed="rules"):
    war = lobby.replay(seed)
    war.gm("开始")
    return war


def summoned(war):
    return {master: servant.name for master in MASTERS if (servant := war.state.servant_of(master))}


@covers("G8 G101 G102 G103")
def test_a_sheet_is_five_dice_to_assign_with_circuits_five_and_life_a_hundred():
    lobby = Lobby(1)
    lobby.dice |= {f"sheet/乙/{number}": number + 1 for number in range(1, 6)}
    lobby.apply("乙", "join", "玩家蓝")
    assert says(lobby.say("乙", ".建卡 乙"), "grail.created", dice=[2, 3, 4, 5, 6])
    assert (lobby["乙"].circuits, lobby["乙"].life, lobby["乙"].max_life) == (5, 100, 100)
    assert "力量6 敏捷5 智力4 感知3 魅力2" in lobby.say("乙", ".分配 力量6 敏捷5 智力4 感知3 魅力2")
    assert says(lobby.say("乙", ".分配 力量6 敏捷6"), "grail.bad_assignment")
    assert {entry.roll.sides for entry in lobby.journal if entry.roll} == {6}


@covers("G2 G105 G106")
def test_the_gm_reads_the_background_and_the_identity_picks_the_starting_pack():
    lobby = Lobby(3)
    lobby.say("乙", ".背景 送外卖的")
    lobby.say("乙", ".身份 普通人")
    lobby.say("丙", ".身份 神职人员")
    assert "送外卖的" in lobby.gm("查 乙 背景")
    lobby.gm("改 乙 物品 +摩托")
    war = started(lobby)
    assert [(war[who].items, len(war[who].spells)) for who in "甲乙丙"] == [
        ([], 1),
        (["摩托", "炸药"], 0),
        (["圣水"], 0),
    ]
    assert says(war.read("乙"), "grail.summoned", kit=["背包", "临时收拾的。"])


@covers("G104 G107 R2")
@pytest.mark.parametrize(("face", "mana"), [(1, 64), (10, 100)])
def test_mana_spells_and_the_servant_are_rolled_in_secret(face, mana):
    war = Lobby()
    war.dice["start/甲/魔力"] = face
    war.gm("开始")
    secrets = (war["甲"].spells[0], summoned(war)["甲"])
    assert war["甲"].max_mana == mana
    own, others = war.read("甲"), war.read(GROUP)
    assert all(secret in own and secret not in others for secret in secrets)
    assert secrets[1] not in war.read("乙")


@covers("G108")
def test_an_extra_condition_is_rolled_for_some():
    war = Lobby()
    war.dice |= {"start/甲/goal": SUCCEED, "start/乙/goal": FAIL, "start/甲/额外胜利条件": 3}
    war.gm("开始")
    assert says(war.read("甲"), "grail.side", goal="复仇：向仇人讨回公道。")
    others = war.read("乙") + war.read(GROUP)
    assert [side["goal"] for side in said(others, "grail.side")] == [""] and "复仇" not in others


@covers("G9 R9")
def test_the_seven_classes_are_dealt_at_random_without_repeats():
    lobby = Lobby(7)
    wars = [started(lobby, f"deal {seed}") for seed in range(40)]
    assert all(sorted(unit.servant_class for unit in war.state.servants()) == sorted(STANDARD_CLASSES) for war in wars)
    assert len({summoned(war)["甲"] for war in wars}) == 7


@covers("G9 R9")
def test_a_relic_aims_the_summoning_even_at_a_class_outside_the_seven():
    lobby = Lobby(7).set("丙", items=["断剑"]).set("庚", items=["法槌"])
    for seed in range(5):
        dealt = summoned(started(lobby, f"relic {seed}"))
        assert (dealt["丙"], dealt["庚"], len(set(dealt.values()))) == ("剑客", "判官", 7)


@covers("R9")
@pytest.mark.parametrize(("winner", "loser"), [("甲", "乙"), ("乙", "甲")])
def test_two_relics_for_one_servant_roll_off_on_equal_terms(winner, loser):
    war = Lobby().set("甲", items=["断剑"]).set("乙", items=["断剑"])
    war.say("乙", ".身份 神职人员")
    war.dice |= {f"{winner}/召唤顺序": 1, f"{loser}/召唤顺序": 2}
    war.gm("开始")
    assert summoned(war)[winner] == "剑客" != summoned(war)[loser]


@covers("G7 G107 R9")
def test_players_beyond_seven_have_no_servant_and_no_seals_and_clergy_go_without_first():
    lobby = Lobby(9)
    lobby.say("甲", ".身份 神职人员")
    war = started(lobby)
    assert len(summoned(war)) == 7 and "甲" not in summoned(war)
    assert [war[who].seals for who in MASTERS] == [3 * (who in summoned(war)) for who in MASTERS]
    assert says(war.read("甲"), "grail.summoned", summoned=False)
    war.gm("情报 乙 甲")
    assert says(war.read("乙"), "grail.confirmed", role="协力者", name="甲")


def test_masters_who_wrote_no_looks_get_different_ones():
    lobby = Lobby(4)
    for who in MASTERS[:4]:
        lobby.set(who, appearance="")
    war = started(lobby)
    assert sorted(war[who].appearance for who in MASTERS[:4]) == sorted(lobby.pack.looks)


@covers("G3 R8")
@pytest.mark.parametrize(("circuits", "attack", "life"), [(5, 100, 1000), (7, 110, 1100), (4, 95, 950)])
def test_each_circuit_away_from_five_is_five_percent_of_attack_and_life(circuits, attack, life):
    war = started(Lobby().set("甲", circuits=circuits))
    assert says(war.read("甲"), "grail.unit", servant=True, life=[life, life], attack=attack)
    assert War().set("甲", circuits=circuits).exchange("迅击", "").lost("白虎") == attack


@covers("G109 R10")
def test_the_map(war):
    assert [f"{code} {spot}" for code, (spot, _) in map_in(war.say("甲", ".地图")).items()] == [
        *("1 市中心", "1A 商业区", "1B 图书馆", "1C 机场", "2 港区", "2A 码头", "2B 写字楼区"),
        *("3 文教区", "3A 学校", "3B 公园", "4 城郊", "4A 工业区", "4B 教堂"),
    ]
    assert says(war.day(甲="1A 部署").day(甲="3A 部署").read("甲"), "grail.sets_out", spot="文教区·学校", action="部署")


@covers("R1")
def test_the_starter_pack_supplies_what_the_book_leaves_out():
    pack = starter_pack(RULESET)
    assert {servant.servant_class for servant in pack.servants} >= set(STANDARD_CLASSES)
    assert all(servant.skills and servant.phantasm.text for servant in pack.servants)
    assert pack.spells and pack.items and pack.kits and pack.goals and pack.bystanders
    assert sum(bool(place.events and place.interactions) for place in pack.on_the_map.values()) == 9


@covers("G10 G11 R48")
def test_each_dawn_refills_mana_and_mends_a_fifth_of_life(war):
    told = war.set("甲", life=50, mana=0).set("青龙", life=900, mana=0).set("白虎", life=1).day().read("甲")
    assert says(told, "grail.vitals", name="甲", life=[70, 100], mana=[100, 100])
    assert says(told, "grail.vitals", name="青龙", life=[1000, 1000], mana=[100, 100])
    assert war["白虎"].life == 201


@covers("G6 G13 R49")
def test_a_master_whose_servant_falls_plays_on_and_keeps_the_seals(trio):
    trio.set("白虎", life=100).battle().round(甲="迅击 技击 力击", 乙=IDLE)
    assert (trio["白虎"].alive, trio.lost("乙"), trio.state.battles) == (False, 0, [])
    told = trio.day(乙="码头 部署").read("乙")
    assert says_in_order(told, sets_out("乙", "港区·码头", "部署"), Like("grail.vitals", name="乙", seals=3))
    assert says(trio.read(GROUP), "grail.public_report", servants=2)


def orphaned(servant_class="Shielder", players=4):
    """On day 1 乙 is killed in the harbour, and 丙 has lost its servant."""
    war = War(players).set("白虎", servant_class=ServantClass(servant_class))
    war.gm("改 朱雀 生命 0")
    war.say("乙", ".承伤 关")
    return war.scouting().choose(甲=approach("试探", "乙", "迅击"))


@covers("G6 R49")
@pytest.mark.parametrize(("servant_class", "days"), [("Saber", 1), ("Archer", 2)])
def test_a_fallen_master_is_out_and_the_servant_lasts_a_day_or_an_archer_two(servant_class, days):
    war = orphaned(servant_class)
    assert says(war.say("乙", ".行动 码头 侦察"), "grail.out")
    for _ in range(days):
        assert war["白虎"].alive
        war.day()
    assert not war["白虎"].alive


@covers("R49")
def test_a_master_without_a_servant_may_go_to_a_stray_and_make_a_contract():
    war = orphaned()
    assert says(war.read("丙"), "grail.report", strays=["港区"])
    assert [report["strays"] for report in said(war.read("丁"), "grail.report")] == [[]]
    war.day(丙="写字楼区 部署", 丁="码头 部署")
    assert war.asked("丁") == ""
    assert says(
        war.choose(丙=Like("grail.contract.accept")).read("丙"), "grail.contract.made", name="白虎", kind="Shielder"
    )
    assert (war["丙"].mana, war["丙"].seals) == (100, 3)
    assert war.day().battle("丙", "甲").round(丙="迅击 待机 待机", 甲=IDLE).lost("青龙") == 100


@covers("R49")
@pytest.mark.parametrize(("face", "chosen", "other"), [(1, "丁", "丙"), (2, "丙", "丁")])
def test_a_stray_with_two_offers_takes_one(face, chosen, other):
    war = orphaned(players=5)
    war.gm("改 玄武 生命 0")
    war.dice["/contract/"] = face
    war.day(丙="码头 部署", 丁="码头 部署").choose(丙=Like("grail.contract.accept"), 丁=Like("grail.contract.accept"))
    assert (war["白虎"].master, war.state.servant_of(other)) == (chosen, None)
    assert says(war.read(other), "grail.contract.lost")


@covers("G7 R49")
def test_a_first_contract_brings_seals():
    war = started(Lobby(8))
    (free,) = set(MASTERS[:8]) - summoned(war).keys()
    fallen = next(iter(summoned(war)))
    war.gm(f"改 {fallen} 生命 0")
    war.say(free, ".行动 商业区 部署")
    war.gm("截止")
    war.say(free, ".选 1")
    assert (war[free].seals, free in summoned(war)) == (3, True)


@covers("G14 R50")
def test_the_last_side_with_a_servant_summons_the_grail(trio):
    trio.gm("改 朱雀 生命 0")
    assert trio.day().state.stage == "running"
    trio.set("白虎", life=1).battle().round(甲="迅击 待机 待机", 乙=IDLE).day()
    assert says(trio.read(GROUP), "grail.reveal.winner", name="甲", servants=["青龙"])
    assert trio.state.stage == "ended"


@covers("R50")
def test_the_last_private_report_says_how_the_war_ended_for_its_reader(war):
    war.gm("改 白虎 生命 0")
    war.day()
    won, lost = war.read("甲"), war.read("乙")
    assert [one["won"] for one in said(won, "grail.war_over")] == [True]
    assert [one["won"] for one in said(lost, "grail.war_over")] == [False]


@covers("R50")
def test_only_the_last_day_of_a_drawn_war_is_reported_as_the_end(war):
    war.gm("房规 最终日 2")
    assert not says(war.day().read("甲"), "grail.war_over")
    assert says(war.day().read("甲"), "grail.war_over", won=False)


@covers("R50")
def test_the_war_waits_while_a_new_contract_could_still_change_it():
    war = orphaned(players=3)
    assert war.state.stage == "running"
    assert says(war.day().read(GROUP), "grail.reveal.winner", name="甲", servants=["青龙"])


@covers("R50")
def test_with_no_servant_left_it_is_a_draw(war):
    war.set("青龙", life=1).set("白虎", life=1).battle().round(甲="迅击 待机 待机", 乙="迅击 待机 待机")
    assert says(war.day().read(GROUP), "grail.reveal.draw", none_left=True)


@covers("R50")
def test_the_last_day_ends_the_war(war):
    war.gm("房规 最终日 2")
    assert war.day().state.stage == "running"
    assert says(war.day().read(GROUP), "grail.reveal.draw", none_left=False)


@covers("R50")
def test_on_the_last_day_a_stray_does_not_deny_the_last_side_its_win(trio):
    trio.gm("房规 最终日 1")
    trio.gm("改 朱雀 生命 0")
    trio.gm("改 乙 生命 0")
    assert says(trio.day().read(GROUP), "grail.reveal.winner", name="甲", servants=["青龙"])


@covers("G15 R50")
def test_extra_conditions_are_separate_wins_judged_by_the_engine_or_the_gm():
    war = War(6)
    for who, goal in zip("甲乙丙丁戊己", ("猎手", "求生", "猎手", "求生", "复仇", "复仇"), strict=True):
        war.gm(f"改 {who} 额外胜利条件 {goal}")
    for edit in ("丁 生命 0", "戊 额外胜利 达成"):
        war.gm(f"改 {edit}")
    war.gm("房规 最终日 1")
    war.set("白虎", life=1).battle().round(甲="迅击 待机 待机", 乙=IDLE)
    # A goal needs play, so everyone who is left gives an order.
    war.day(**dict.fromkeys("甲乙丙戊己", "教堂 部署"))
    verdicts = [side["met"] for side in said(war.read(GROUP), "grail.reveal.side") if side["goal"]]
    assert verdicts == [True, True, False, False, True, None]
