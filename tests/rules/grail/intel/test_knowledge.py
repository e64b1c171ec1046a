"""Confirming who someone is: what brings a check, at what chance, and what it gives."""

import pytest

from rules.grail.content.pack import Identity
from tests.support.grail import IDLE
from tests.support.plain_war import FAIL, MASTERS, SERVANTS, SUCCEED, War, approach, stance
from tests.support.rule_numbers import covers
from tests.support.said import Like, said, says, says_in_order

ALONE = ["码头 部署", "从者 学校 部署"]
MASTER, SERVANT = "/confirm/甲/乙/", "/confirm/甲/乙:servant/"


def figure(who, appearance):
    return Like("grail.figure", who=who, appearance=appearance)


def reveals(text, field, value, **who):
    """A confirmation, with this one fact."""
    fact = Like("grail.field", name=field, value=value)
    return says(text, "grail.revealed", who=Like("grail.confirmed", **who), facts=[fact])


def skirmish(war, plays="", master=""):
    """A battle of one 回合, in which 乙's side does these things."""
    plays = " ".join([*plays.split(), *IDLE.split()][:3])
    return war.battle().round(甲=f"{IDLE} 停手", 乙=f"{plays} {master} 停手")


@covers("G41 R16")
def test_all_start_as_strangers_and_see_only_looks_and_numbers_of_their_own(trio):
    assert says(trio.say("甲", ".情报"), "grail.intel.list", subjects=[])
    trio.day(甲="港区 侦察", 乙="码头 部署", 丙="学校 部署").day(甲="文教区 侦察", 乙="文教区 侦察", 丙="学校 部署")
    trio.finish_day()
    assert (trio.number("甲", "乙"), trio.number("甲", "白虎")) == (1, 2)
    told = trio.read("甲")
    assert says_in_order(told, figure("1号", "蓝衣人"), figure("2号（从者）", "蓝甲武士"), "黄衣人")
    assert not any(secret in told for secret in ("乙", "白虎", "Shielder"))
    assert not says(told, "grail.confirmed")
    assert trio.number("甲", "丙") > 2


@covers("G46")
def test_merely_seeing_someone_brings_no_check(war):
    assert "蓝衣人" in war.day(甲="港区 侦察", 乙=ALONE).read("甲")
    assert war.chances("/confirm/") == []


@covers("G45 G47 R15")
@pytest.mark.parametrize(("items", "orders"), [([], "码头 部署"), (["魔灯"], ALONE)])
def test_a_servant_or_leaking_mana_brings_a_check_at_ten_that_adds_nothing(war, items, orders):
    war.set("乙", items=items).day(甲="港区 侦察", 乙=orders).day(甲="港区 侦察", 乙=orders)
    assert (war.chances(MASTER), war.chances(SERVANT), war.knows("甲", "乙")) == ([10, 10], [], False)


@covers("G40 G52 G56 R15")
def test_every_talk_checks_the_person_and_only_the_first_the_servant(war):
    for _ in range(2):
        war.day(甲="码头 区域互动", 乙="码头 区域互动").choose(甲=stance("交谈"), 乙=stance("交谈"))
    assert (war.chances(MASTER, "接触"), war.chances(SERVANT)) == ([10, 10], [10])


@covers("G56")
def test_overhearing_a_servant_talk_brings_a_check(trio):
    trio.day(甲="港区 侦察", 乙="码头 区域互动", 丙="码头 区域互动").choose(乙=stance("交谈"), 丙=stance("交谈"))
    assert trio.chances(SERVANT) == [10]


@covers("G17 G48")
@pytest.mark.parametrize(("identity", "chances"), [("魔术师", [20]), ("神职人员", [20]), ("普通人", [])])
def test_a_seal_that_is_shown_adds_ten_for_those_who_can_read_it(war, identity, chances):
    war.set("甲", identity=Identity(identity)).day(甲=["码头 区域互动", "从者 学校 部署"], 乙="码头 区域互动")
    assert war.choose(甲=stance("离开"), 乙=stance("亮出令咒")).chances(MASTER, "令咒") == chances


@covers("G48")
def test_seeing_through_disguise_finds_the_seals(war):
    assert war.set("青龙", skills=["火眼"]).day(甲="港区 侦察", 乙=ALONE).chances(MASTER) == [20]


@covers("G48 G49 R13 R14 R15")
def test_each_trigger_in_a_battle_adds_its_points_and_rolls(war):
    war.set("乙", spells=["火球"]).battle().say("乙", ".令咒 强化")
    war.round(甲=IDLE, 乙=f"{IDLE} 御主 火球").round(甲=IDLE, 乙=f"{IDLE} 御主 火球")
    # Contact; magecraft, which the servant at its side already proves; the seal.
    assert war.chances(MASTER) == [10, 30, 40]


@covers("G49")
@pytest.mark.parametrize(("action", "chances"), [("火球", [30]), ("炸药", [])])
def test_a_spell_gives_a_lone_master_away_and_a_mundane_item_does_not(war, action, chances):
    war.set("乙", spells=["火球"], items=["炸药"]).day(甲="码头 区域互动", 乙=["码头 区域互动", "从者 学校 部署"])
    assert war.choose(甲=stance("战斗"), 乙=stance("离开")).round(甲=IDLE, 乙=action).chances(MASTER, "魔术") == chances


@covers("G55 R13 R14")
@pytest.mark.parametrize(("house", "chances"), [("开", [30, 50, 70, 70]), ("关", [30, 30, 30, 10])])
def test_each_fight_adds_twenty_three_times_and_basic_cards_add_nothing(war, house, chances):
    war.gm(f"房规 确认累计 {house}")
    for _ in range(4):
        skirmish(war, "迅击")
    assert war.chances(SERVANT) == chances


@covers("R14")
def test_a_battle_counts_once_however_long(war):
    assert war.exchange("", "迅击").exchange("", "技击").exchange("", "力击").chances(SERVANT) == [30]


def watch(war):
    war.day(甲="港区 侦察", 乙="码头 区域互动", 丙="码头 区域互动").choose(乙=stance("战斗"), 丙=stance("战斗"))
    return war.round(乙=f"{IDLE} 停手", 丙=f"{IDLE} 停手").finish_day()


@covers("G54 G55 R13 R23")
def test_each_battle_watched_adds_ten_three_times_and_with_three_fights_makes_a_hundred(trio):
    for _ in range(4):
        watch(trio)
    for _ in range(3):
        skirmish(trio)
    assert trio.chances(SERVANT) == [20, 30, 40, 40, 60, 80, 100]
    assert trio.knows("甲", "白虎")


@covers("R14")
def test_a_scout_who_watches_a_battle_and_then_joins_it_counts_it_once(trio):
    trio.gm("情报 甲 丙 联络")
    trio.day(甲="港区 侦察", 乙="码头 区域互动", 丙="码头 区域互动").choose(乙=stance("战斗"), 丙=stance("战斗"))
    trio.round(乙=IDLE, 丙=f"{IDLE} 求援").choose(甲=Like("grail.battle.come")).round(乙=IDLE, 丙=IDLE)
    assert trio.round(甲=IDLE, 乙=IDLE, 丙=IDLE).chances(SERVANT) == [20]


@covers("G53 R14")
def test_the_first_ability_adds_ten_each_new_one_five_and_a_repeat_nothing(war):
    war.set("白虎", skills=["居合", "咒音"], phantasm="绝技")
    skirmish(skirmish(war, "居合 咒音"), "居合 绝技")
    assert war.chances(SERVANT) == [30, 40, 45, 65, 70]


@covers("G55 R13")
def test_three_fights_with_basic_cards_confirm_a_true_name_in_about_nine_seeds_of_ten():
    war = War(4, most_rounds=1)
    war.gm("房规 回应时限 0")
    for master in MASTERS[:4]:
        war.say(master, ".战术 出牌 迅击 待机 待机")
    samples = []
    for seed in range(150):
        brawl = war.replay(f"three fights {seed}")
        for _ in range(3):
            brawl.battle(*SERVANTS[:4])
        samples += [brawl.knows(MASTERS[a], SERVANTS[b]) for a in range(4) for b in range(4) if a != b]
    # 1 - 0.7 × 0.5 × 0.3. The standard error of 1,800 samples is 0.007.
    assert sum(samples) / len(samples) == pytest.approx(0.895, abs=0.022)


@covers("G44 R12 R17")
def test_confirming_a_person_gives_name_role_and_one_fact_to_that_side_alone(war):
    war.dice |= {MASTER: SUCCEED, "/learn/": 3}
    war.day(甲="港区 侦察", 乙="码头 部署").finish_day()
    assert reveals(war.read("甲"), "魔力上限", "140", number=1, role="参战者", name="乙")
    (dossier,) = said(war.say("甲", ".情报 乙"), "grail.intel.subject")
    assert [clue[:3] for clue in dossier["clues"]] == [["身份", "参战者", 1], ["魔力上限", "140", 1]]
    assert not war.knows("甲", "白虎") and not war.knows("乙", "甲")
    assert not says(war.read("乙"), "grail.confirmed")


@covers("G51 R12 R17")
def test_confirming_a_servant_gives_its_true_name_and_one_fact(war):
    war.dice |= {SERVANT: SUCCEED, "/learn/": 2}
    assert reveals(skirmish(war).read("甲"), "生命上限", "1000", number=2, role="", name="白虎")
    assert not war.knows("甲", "乙")
    assert len(skirmish(war).chances(SERVANT)) == 1


@covers("R17")
def test_no_confirmation_tells_the_extra_condition_or_the_account(war):
    war.state.sides["乙"].goal = "复仇"
    war.gm("情报 甲 乙 全部")
    told = war.say("甲", ".情报")
    assert ["令咒", "3"] in [clue[:2] for dossier in said(told, "grail.intel.subject") for clue in dossier["clues"]]
    assert not any(secret in told for secret in ("复仇", "仇人", "玩家蓝"))


@covers("G43 R17")
def test_a_confirmed_scout_is_ten_points_easier_to_find(war):
    war.scouting("港区 侦察")
    assert (war.chances("/find/乙"), war.chances("/find/甲")) == ([60], [50])


@covers("G42 R18")
def test_a_fact_passed_on_is_confirmed_and_reported_but_one_merely_said_is_not(trio):
    trio.gm("情报 乙 朱雀")
    trio.day(甲="码头 区域互动", 乙="码头 区域互动").choose(甲=stance("交谈"), 乙=stance("交谈"))
    trio.say("乙", f".传信 {trio.number('乙', '甲')}号 那是朱雀")
    assert not trio.knows("甲", "朱雀")
    trio.say("乙", f".告知 {trio.number('乙', '甲')}号 朱雀")
    trio.say("甲", ".报备 我和丙是旧识")
    assert says_in_order(trio.day().read("GM"), "朱雀", "我和丙是旧识")
    assert trio.battle("甲", "丙").round(甲="迅击 待机 待机", 丙=IDLE).lost("朱雀") == 120


@covers("R16")
def test_a_battle_shows_a_servants_class(war):
    assert says(war.battle().read("甲"), "grail.figure", who="2号（Shielder）", appearance="蓝甲武士")


@covers("R16 R23")
def test_a_scout_cannot_tell_a_bystander_from_a_master_out_alone():
    def told(bystanders, orders):
        war = War(bystander_chance=bystanders).set("乙", appearance="戴草帽的人")
        war.dice["/find/"] = FAIL
        return war.day(甲="港区 侦察", 乙=orders).finish_day().read("甲")

    passer_by = told(100, "学校 部署")
    assert says(passer_by, "grail.sighting", spot="码头", figures=[figure("1号", "戴草帽的人")])
    assert told(0, ["码头 区域互动", "从者 学校 部署"]) == passer_by


@covers("R16 R17")
def test_a_bystander_can_be_confirmed_as_one():
    war = War(bystander_chance=100)
    war.dice["/confirm/"] = SUCCEED
    war.gm("房规 侦察后续 发现即可")
    told = war.day(甲="港区 侦察").choose(甲=approach("接触", "1号")).read("甲")
    assert says(told, "grail.confirmed", number=1, role="路人", name="老船工")
