"""Triggers: on this event, under these conditions, do that, so many times."""

import pytest

from rules.grail.content import pack_checks
from tests.support.own_skills import pack_with, war_with
from tests.support.plain_war import FAIL, SUCCEED, approach
from tests.support.said import said, says


def skill(*triggers, name="秘技", **fields):
    return {"name": name, "triggers": list(triggers), **fields}


def on(event, **terms):
    return {"event": event, **terms}


def duel(mine=(), theirs=()):
    return war_with(青龙=[skill(*mine)], 白虎=[skill(*theirs, name="绝招")])


def short(stat, value, name, **terms):
    return {"name": name, "modifiers": [{"stat": stat, "value": value, **terms}]}


def statuses(unit):
    return [one.name for one in unit.conditions]


def test_a_hit_fires_once_for_a_card_and_only_so_many_times_a_battle():
    war = duel([on("命中", damage=7, times=2)])
    assert war.exchange("迅击 技击 力击", "").lost("白虎") == 100 + 120 + 140 + 2 * 7
    war.gm("停战")
    assert war.exchange("迅击", "").lost("白虎") == 374 + 107


def test_conditions_see_the_card_and_the_other_party():
    war = duel(theirs=[on("被击中", when=["技击", "对从者"], damage=30), on("被击中", unless=["对从者"], damage=500)])
    assert war.exchange("迅击 技击", "", "御主 待机").lost("青龙") == 30


def test_damage_is_lessened_by_the_victim_s_wards_but_not_by_its_stance():
    war = duel([on("命中", damage=100)]).set("白虎", skills=["铁骨"])
    assert war.exchange("迅击", "防御").lost("白虎") == 45 + 90


def test_a_missed_chance_costs_no_use():
    war = duel([on("命中", chance=40, times=1, damage=9)])
    war.dice["/trigger/"] = FAIL
    assert war.exchange("迅击", "").lost("白虎") == 100
    war.dice["/trigger/"] = SUCCEED
    assert war.exchange("技击 力击", "").lost("白虎") == 360 + 9
    assert war.chances("/trigger/") == [40, 40]


def test_triggers_do_not_set_each_other_off():
    thorns = [on("被击中", damage=10), on("命中", damage=1)]
    assert duel(thorns, thorns).exchange("迅击", "").lost("青龙", "白虎") == (10, 101)


def test_what_a_fall_sets_off_kills_nobody():
    last = [on("倒下", damage=5000)]
    war = duel(last, last).set("白虎", life=50).exchange("迅击", "")
    assert (war["青龙"].life, war["白虎"].alive) == (1, False)


def test_a_trigger_can_kill_and_its_victim_can_survive_it():
    war = duel([on("倒下", survive=40, times=1)], [on("被击中", damage=1000)])
    assert war.exchange("迅击", "")["青龙"].life == 40
    assert not war.exchange("技击", "")["青龙"].alive
    assert war.state.sides["乙"].tally["击破"] == 1


@pytest.mark.parametrize("flipped", [False, True])
def test_nothing_hangs_on_which_side_is_listed_first(flipped):
    war = duel(
        [on("回合末", life=50), on("回合末", status="灼烧", to="对方")], [on("回合末", when=["对从者"], damage=30)]
    )
    war.battle()
    war.state.battles[0].teams.sort(key=lambda team: team.side, reverse=flipped)
    # It is whole when it heals, and the fire has yet to burn.
    assert war.exchange("", "").lost("青龙", "白虎") == (30, 0)
    assert war.exchange("", "").lost("青龙", "白虎") == (30, 25)


def test_one_fall_uses_up_one_way_of_surviving():
    war = duel(theirs=[on("倒下", survive=30, times=1), on("倒下", survive=20, times=1, per="战争")]).set(
        "白虎", life=1
    )
    assert [war.exchange(card, "")["白虎"].life for card in ("迅击", "技击")] == [30, 20]
    war.gm("停战")
    assert [war.exchange(card, "")["白虎"].life for card in ("迅击", "技击")] == [30, 0]


def test_a_card_comes_back_and_no_use_is_spent_while_it_is_in_hand():
    war = duel([on("回合末", recover="技击", times=1)]).exchange("迅击", "").exchange("技击", "")
    assert war.exchange("技击", "").state.battles[0].spent["甲:servant"] == ["迅击", "技击"]


def test_a_trigger_can_serve_the_partner_or_be_the_partner_s():
    war = duel([on("命中", mana=-15, to="搭档"), on("回合末", on="搭档", life=5)]).set("甲", life=50)
    war.exchange("迅击", "")
    assert (war["甲"].mana, war["甲"].life) == (85, 55)


def test_a_battle_begins_once_and_a_kill_is_an_event():
    war = duel([on("开战", status="鼓舞"), on("击倒", life=70)]).set("青龙", life=500).set("白虎", life=270)
    assert war.exchange("迅击", "")["白虎"].life == 120
    assert war.exchange("技击", "")["青龙"].life == 570


def test_an_enemy_sees_what_is_done_to_it_but_no_name_and_nothing_else():
    war = duel([on("命中", life=33, tell="血是甜的"), on("命中", mana=-500, to="对方")]).set("青龙", life=500)
    mine, theirs = war.exchange("迅击", "").read("甲"), war.read("乙")
    assert says(mine, "grail.trigger.fires", name="秘技", text="血是甜的")
    assert [(one["life"], one["mana"]) for one in said(mine, "grail.trigger.change")] == [(33, 0), (0, -500)]
    assert [(one["life"], one["mana"]) for one in said(theirs, "grail.trigger.change")] == [(0, -100)]
    assert not any(secret in theirs for secret in ("秘技", "血是甜的", "青龙"))


def test_a_probe_s_victim_has_nobody_to_strike_back_at_and_no_battle_to_count_by():
    theirs = [
        on("被击中", damage=50),
        on("被击中", confirm=90),
        on("被击中", status="鼓舞"),
        on("被击中", life=9, times=1),
    ]
    war = duel([on("命中", damage=5)], theirs).scouting().choose(甲=approach("试探", "乙", "迅击"))
    assert (war.lost("青龙", "白虎"), statuses(war["白虎"]), war.state.sides["乙"].known) == ((0, 105), ["鼓舞"], {})


def test_a_fall_to_a_probe_can_be_survived_by_the_day():
    war = duel(theirs=[on("倒下", survive=7, times=1, per="天")]).set("白虎", life=10)
    assert war.scouting().choose(甲=approach("试探", "乙", "迅击"))["白虎"].life == 7


def test_dawn_comes_after_the_night_s_recovery_and_can_put_a_case_to_the_gm():
    war = duel([on("天亮", life=-30, ruling="做了一个梦", times=1, per="战争")]).set("青龙", life=900)
    assert war.day().lost("青龙") == 30
    assert says(war.read("GM"), "grail.trigger.case", who="青龙", name="秘技", text="做了一个梦")
    assert war.day().lost("青龙") == 0


def test_an_arrival_fires_so_many_times_a_day_and_its_victim_learns_nothing_of_the_holder():
    war = war_with(青龙=[skill(on("有人到来", when=["对人"], damage=500, times=1, per="天"))], 白虎=[], 朱雀=[])
    war.pack = war.pack.model_copy(update={"numbers": war.pack.numbers.model_copy(update={"recovery": 0})})
    war.day(甲="码头 部署", 乙="码头 部署", 丙="码头 部署")
    assert sorted(war.lost("乙", "丙", "白虎", "朱雀")) == [0, 0, 0, 99]
    told = war.read("乙") + war.read("丙")
    assert says(told, "grail.trigger.change", by="", life=-99) and "秘技" not in told
    assert [side.known for side in war.state.sides.values()] == [{}, {}, {}]
    war.set("乙", life=100).day(甲="码头 部署", 乙="码头 部署")
    assert war.lost("乙") == 99


@pytest.mark.parametrize(("order", "seen"), [("码头 部署", True), ("码头 侦察", False), ("写字楼区 部署", False)])
def test_only_someone_who_comes_openly_to_the_place_arrives(order, seen):
    war = duel([on("有人到来", confirm=25)]).day(甲="码头 部署", 乙=order)
    assert bool(war.state.sides["甲"].known) == says(war.read("甲"), "grail.trigger.fires") == seen
    assert war.chances("/trigger/", "/confirm/") == [35, 35] * seen


def test_a_field_watches_while_its_owner_is_away_and_fires_once_when_they_are_not():
    war = duel([on("有人到来", sees=True)])
    war["青龙"].skills.append("阵地制作")
    war.day(甲="码头 部署 阵地制作 秘技", 乙="学校 部署").set("青龙", skills=[]).read("甲")
    for own in ("教堂 部署", "码头 部署"):
        told = war.day(甲=own, 乙="码头 部署").read("甲")
        assert len(said(told, "grail.trigger.fires")) == len(said(told, "grail.sighting", spot="码头")) == 1


def test_short_forms_add_up_and_survive_once_whatever_their_number():
    theirs = [short("续行", 30, "甲式"), short("续行", 12, "乙式"), short("续行", 500, "丙式", when=["骑乘中"])]
    war = war_with(青龙=[], 白虎=theirs).set("白虎", life=10)
    assert war.exchange("迅击", "")["白虎"].life == 42
    assert not war.set("乙", items=["摩托"]).exchange("技击", "")["白虎"].alive


def test_a_stand_that_a_stored_battle_has_used_stays_used(war):
    war.set("白虎", skills=["续命"], life=10).battle().state.battles[0].once.append("last stand/乙:servant")
    assert not war.exchange("迅击", "")["白虎"].alive


def test_round_life_is_one_sum_from_skills_the_partner_and_the_gm():
    war = war_with(青龙=[short("回合生命", 4, "甲式"), short("回合生命", -7, "乙式", on="搭档")], 白虎=[])
    war.gm("效果 青龙 毒 回合生命-10")
    assert war.exchange("", "").lost("青龙", "甲") == (6, 7)
    assert [one["change"] for one in said(war.read("甲"), "grail.battle.lingering")] == [-7, -6]
    war.gm("改 毒 修正 回合生命-2000 续行+3")
    assert war.exchange("", "")["青龙"].life == 3


def test_a_sheet_describes_a_trigger():
    sheet = duel([on("被击中", status="鼓舞", chance=30, times=2, per="天")]).say("甲", ".角色")
    assert says(sheet, "grail.trigger.terms", event="被击中", status="鼓舞", chance=30, times=2, per="天")


@pytest.mark.parametrize(
    ("trigger", "field", "fault"),
    [
        (on("命中"), "event", "trigger_fault.idle"),
        (on("命中", damage=1, to="对方"), "to", "trigger_fault.nothing_given"),
        (on("命中", survive=1, times=1), "survive", "trigger_fault.survive"),
        (on("倒下", survive=1), "times", "trigger_fault.immortal"),
        (on("天亮", damage=1), "event", "trigger_fault.nobody"),
        (on("天亮", recover="宝具"), "recover", "trigger_fault.no_hand"),
        (on("有人到来", sees=True, times=1), "per", "trigger_fault.no_battle"),
        (on("命中", life=1, per="天"), "times", "trigger_fault.no_times"),
        (on("命中", recover="没有"), "recover", "trigger_fault.recover"),
        (on("命中", status="没有"), "status", "pack.unknown"),
        (on("命中", life=1, when=["没有"]), "when", "pack.circumstance"),
    ],
)
def test_a_trigger_that_could_not_work_is_a_fault(trigger, field, fault):
    ((where, text),) = pack_checks.problems(pack_with(青龙=[skill(trigger)]))
    assert (where[-3:], text.key) == (("triggers", 0, field), f"grail.{fault}")
