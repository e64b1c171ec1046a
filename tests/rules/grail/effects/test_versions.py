"""A skill belongs to its holder, so names may repeat."""

import pytest

from plugins.grail import RULESET
from rules.core.ruleset import Turn
from rules.core.text.notices import GM
from rules.grail.content import pack_checks
from tests.support.own_skills import pack_with, war_with
from tests.support.plain_war import NOW
from tests.support.said import said, says


def dealing(percent, name="直感", **fields):
    return {"name": name, "modifiers": [{"stat": "造成伤害", "value": percent}], **fields}


def slash(share, name="秘剑"):
    return {"name": name, "card": {"hits": 1, "share": share}}


@pytest.fixture
def war():
    return war_with(青龙=[dealing(10, rank="B+", text="龙的")], 白虎=[dealing(50, text="虎的")], 朱雀=[])


def looked_up(war, seat, name, mail=()):
    """As the host does it, for a reader whose mail has named `mail`."""
    terms = RULESET.terms(Turn(RULESET, war.state, war.pack, NOW, seat))
    known = [one for one in terms if one.names == [name] and (one.once_shown is None or {*mail} & {*one.once_shown})]
    return known[-1].entry().gist if known else None


def test_each_holder_has_its_own_effect_text_and_rank(war):
    assert war.exchange("迅击", "迅击").lost("白虎", "青龙") == (110, 150)
    assert says(war.say("甲", ".角色"), "grail.ability", name="直感", text="龙的", rank="B+")
    assert "龙的" not in war.say("乙", ".角色")
    assert "青龙的直感" not in war.read("甲") + war.read("乙")


def test_each_holder_plays_its_own_card():
    war = war_with(青龙=[slash(200)], 白虎=[slash(30)])
    assert war.exchange("秘剑", "秘剑").lost("白虎", "青龙") == (200, 30)


@pytest.mark.parametrize("name", ["狂化", "鼓舞", "火球", "摩托"])
def test_an_own_skill_stands_in_for_a_common_ability_for_its_holder_alone(name):
    war = war_with(青龙=[dealing(5, name)], 白虎=[]).set("白虎", skills=["狂化"])
    war.gm("改 青龙 状态 +鼓舞" if name == "鼓舞" else "总览")
    assert war.exchange("迅击", "迅击").lost("白虎", "青龙") == (105, 130)


def test_a_renamed_servant_keeps_its_skills_even_under_another_holder_s_name(war):
    war.gm("改 白虎 名字 大虫")
    war.gm("改 青龙 名字 白虎")
    assert war.exchange("迅击", "迅击").lost("大虫", "白虎") == (110, 150)
    assert says(war.gm("查 大虫的直感"), "grail.ability", text="虎的")


def test_the_gm_is_asked_whose_and_changes_only_that_one(war):
    assert says(war.gm("改 直感 修正 造成伤害+90"), "names.shared") and not war.state.custom
    assert says(war.gm("查 甲的从者的直感"), "grail.versions.others", keys=["白虎的直感"])
    war.gm("改 青龙的直感 修正 造成伤害+90")
    assert war.exchange("迅击", "迅击").lost("白虎", "青龙") == (190, 150)
    assert says(war.gm("查 青龙的直感"), "grail.ability", rank="B+")


def test_a_skill_is_granted_by_its_holder_and_the_receiver_is_not_told_whose(war):
    assert said(war.gm("改 朱雀 技能 +直感"), "grail.desk.bad_value")[0]["allowed"] == ["+青龙的直感", "+白虎的直感"]
    war.gm("改 朱雀 技能 +青龙的直感")
    war.gm("改 朱雀 技能 +白虎的直感")
    assert war["朱雀"].skills == ["直感"]
    war.battle("甲", "丙").round(甲="待机 待机 待机", 丙="迅击 待机 待机")
    assert war.lost("青龙") == 150
    assert "白虎" not in war.read("丙") + war.say("丙", ".角色")


@pytest.mark.parametrize("craft", ["道具制作", "阵地制作"])
def test_what_is_made_from_a_skill_is_its_maker_s(craft):
    war = war_with(青龙=[slash(200)], 白虎=[slash(30)])
    for name in ("青龙", "白虎"):
        war[name].skills.append(craft)
    war.day(甲=f"码头 部署 {craft} 秘剑", 乙=f"码头 部署 {craft} 秘剑").finish_day()
    war.gm("开战 甲 乙 码头")
    plays = "待机 待机 待机" + " 御主 秘剑·符" * (craft == "道具制作")
    war.round(甲=plays, 乙=plays)
    # In its own field each takes 15% less: 25.5 rounds up.
    assert war.lost("白虎", "青龙") == ((200, 30) if craft == "道具制作" else (170, 26))
    assert "青龙" not in war.read("乙")


def test_a_look_up_gives_only_the_versions_that_were_shown():
    war = war_with(青龙=[slash(211, "火球")], 白虎=[slash(133, "火球")], 朱雀=[slash(177, "火球")], 玄武=[])

    def shown(seat, mail=()):
        entry = looked_up(war, seat, "火球", mail) or ""
        return [number for number in (211, 133, 177) if f":{number}," in entry] + ["spell"] * (":50," in entry)

    assert (shown("甲", ["火球"]), shown("丁"), shown(GM)) == ([211], [], [211, 133, 177, "spell"])
    war.battle("甲", "丁").round(甲="火球 待机 待机", 丁="待机 待机 待机")
    assert shown("丁", ["火球"]) == [211]
    war.gm("情报 丁 朱雀 技能")
    assert shown("丁", ["火球"]) == [211, 177]
    assert "青龙" not in looked_up(war, "丁", "火球")


@pytest.mark.parametrize(("names", "faults"), [(["直感", "狂化"], 0), (["直感", "直感"], 1), (["迅击", "防御"], 2)])
def test_only_one_holder_s_own_names_may_not_repeat(names, faults):
    pack = pack_with(青龙=[{"name": name} for name in names], 白虎=[{"name": "直感"}])
    assert [fault.key for _, fault in pack_checks.problems(pack)] == ["grail.pack.repeated"] * faults
