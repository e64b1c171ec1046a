"""Tags, guesses, tails, passed-on sightings, traces and what an onlooker learns."""

import pytest

from bot.packs.loading import starter_pack
from plugins.grail import RULESET
from tests.support.plain_war import FAIL, IDLE, SUCCEED, War, approach, stance
from tests.support.said import Like, said, says

STARTER = starter_pack(RULESET)


def seen(players=3, **options):
    """Day 2. 甲 has seen 乙 (1号) and 白虎 (2号) at the docks."""
    war = War(players, **options).day(甲="港区 侦察", 乙="码头 部署")
    war.inbox.clear()
    return war


@pytest.mark.parametrize(
    ("look", "tag"),
    [
        ("撑一把黑伞的长发女人", "黑伞女人"),
        ("戴圆框眼镜、背帆布包的青年", "眼镜青年"),
        ("穿红色风衣的高中女生", "红风衣女生"),
        ("钓鱼老头：浑身鱼腥味", "钓鱼老头"),
        ("红衣人", "红衣人"),
        ("很普通的一个男人", "陌生男人"),
        *((look, "陌生人") for look in ("林秋", "林秋：其实不是", "2号", "本团主持人：瘦", "防御")),
    ],
)
def test_a_look_is_shortened_to_a_tag_that_cannot_pass_for_anything_else(look, tag):
    assert STARTER.tags.split(look)[0] == tag


def test_every_starter_look_has_a_tag_of_its_own():
    looks = {*STARTER.looks, *(one.appearance for one in STARTER.bystanders)}
    looks |= {look for one in STARTER.servants for look in (one.appearance, *one.looks)}
    looks |= {look for one in STARTER.ranks.classes for look in one.looks}
    assert sorted(STARTER.tags.split(look)[0] for look in looks) == sorted({look.partition("：")[0] for look in looks})


def test_no_look_tells_which_starter_servant_it_is_and_each_has_a_voice():
    for servant in STARTER.servants:
        looks = {servant.appearance, *servant.looks}
        wearers = [sum(look in (one.appearance, *one.looks) for one in STARTER.servants) for look in looks]
        assert len(looks) >= 3 and min(wearers) >= 3, servant.name
        assert all(words for _, words in servant.voice), servant.name


def test_a_tag_and_a_number_can_both_be_typed_and_two_alike_are_told_apart():
    war = War(3, borrowing=["tags"]).set("丙", appearance="蓝衣人")
    war.day(甲="港区 侦察", 乙="码头 部署").day(甲="港区 侦察", 丙="码头 部署")
    for typed, number in (("蓝衣人", 1), ("1号", 1), ("藍衣人3号", 3), ("3", 3), ("蓝甲武士", 2)):
        assert says(war.say("甲", f".情报 {typed}"), "grail.intel.subject", number=number)


def test_a_right_guess_confirms_at_dawn_and_nobody_else_learns_of_it():
    war = seen()
    assert says(war.say("甲", ".猜 2号 是 白虎。"), "grail.guess.recorded", name="白虎") and not war.knows("甲", "白虎")
    unguessed = seen().day()
    assert war.day().knows("甲", "白虎") and war.read("乙") == unguessed.read("乙")


def test_a_wrong_guess_reads_like_a_right_one_until_dawn_and_uses_up_its_day():
    war = seen().day(甲="港区 侦察", 乙="码头 部署")
    assert says(war.say("甲", ".猜 2号 朱雀"), "grail.guess.recorded", left=1)
    assert says(war.say("甲", ".猜 2号 没有这个人"), "grail.guess.recorded", left=0)
    assert says(war.say("甲", ".猜 2号 白虎"), "grail.guess.refused", why="spent")
    assert [one["right"] for one in said(war.day().read("甲"), "grail.guess.judged")] == [False, False]
    assert says(war.say("甲", ".猜 2号 白虎"), "grail.guess.refused", why="spent")


@pytest.mark.parametrize(
    ("typed", "why"), [("1号 乙", "person"), ("9号 白虎", "stranger"), ("2号", "name"), ("2号 白虎或者朱雀", "name")]
)
def test_a_guess_that_could_do_nothing_is_refused(typed, why):
    war = seen()
    assert says(war.say("甲", f".猜 {typed}"), "grail.guess.refused", why=why) and not war.state.sides["甲"].guesses


def test_a_tail_leads_to_the_quarrys_region_and_finds_even_a_scout():
    war = seen().set("青龙", 感知=5)
    war.dice |= {"/tail/": SUCCEED, "/find/": FAIL}
    war.day(甲="跟踪 1号", 乙="学校 侦察")
    # 50 + 10 × (5 − 3); and the check that it brings is 10 + 20.
    assert (war.chances("/tail/"), war.chances("/study/")) == ([70], [30])
    assert war.state.sides["甲"].known["乙"].seen_at == "学校" and "甲" not in war.state.sides["乙"].known


@pytest.mark.parametrize("noticed", [True, False])
def test_a_failed_tail_stays_where_they_were_last_seen_and_may_be_noticed(noticed):
    war = seen()
    war.dice |= {"/tail/": FAIL, "/noticed": SUCCEED if noticed else FAIL}
    war.day(甲="跟踪 1号", 乙="学校 部署", 丙="写字楼区 部署")
    known = war.state.sides["甲"].known
    assert (known["乙"].seen_day, known["丙"].seen_day, "甲" in war.state.sides["乙"].known) == (1, 2, noticed)


def test_tailing_the_dead_reads_like_losing_the_living():
    lost, dead = seen(), seen()
    lost.dice["/tail/"] = FAIL
    dead.gm("改 乙 生命 0")
    assert lost.day(甲="跟踪 1号", 乙="学校 部署").read("甲") == dead.day(甲="跟踪 1号").read("甲")


def test_two_who_tail_each_other_end_up_together():
    war = seen().day(乙="学校 侦察", 甲="学校 部署")
    war.dice["/tail/"] = SUCCEED
    war.day(甲="跟踪 1号", 乙="跟踪 1号")
    assert war.state.sides["甲"].known["乙"].seen_day == war.state.sides["乙"].known["甲"].seen_day == 3


def test_a_tail_can_be_planned_and_needs_a_sighting():
    war = seen()
    assert says(war.say("甲", ".行动 跟踪 7号"), "grail.pursuit.nobody")
    war.dice["/tail/"] = SUCCEED
    war.say("甲", ".行动 明天 从者 跟踪 2号 遇到 接触")
    assert says(war.day().day(乙="学校 部署").read("甲"), "grail.pursuit.tailed", success=True, spot="学校")


def test_a_sighting_is_passed_on_as_a_sighting():
    war = seen()
    war.gm("情报 甲 丙 联络")
    reply = war.say("甲", ".告知 3号 2号")
    mail, known = war.read("丙"), war.state.sides["丙"].known["乙:servant"]
    assert says(mail, "grail.share.sighting", day=1, spot="码头") and "白虎" not in mail + reply
    assert not known.confirmed and says(war.say("丙", f".猜 {known.number}号 白虎"), "grail.guess.refused", why="spent")
    assert says(war.say("丙", f".行动 跟踪 {known.number}号"), "grail.pursuit.order")


def test_those_who_have_fought_can_write():
    war = War(2).exchange("迅击", "")
    assert says(war.say("乙", ".传信 1号 后会有期"), "grail.letter.sent")


@pytest.mark.parametrize(("theirs", "found"), [("写字楼区 部署", True), ("学校 部署", False), ("港区 侦察", False)])
def test_a_trace_is_of_someone_who_acted_openly_in_the_same_region(theirs, found):
    war = War(2, trace_chance=100).day(甲="机场 部署", 乙=theirs).day(甲="码头 部署")
    assert says(war.read("甲"), "grail.lead.trace", day=1, spot="写字楼区") == found
    assert says(war.say("甲", ".行动 跟踪 1号"), "grail.pursuit.order") == found


def test_a_rumour_comes_true_for_whoever_heard_it_and_goes_there_next():
    war = War(2, borrowing=["rumours"]).day()
    tip, late = war.state.sides["甲"].tip, war.replay("rules")
    assert says(war.read("甲"), "grail.lead.rumour", place=tip.place)
    assert says(war.day(甲=f"{tip.place} 区域互动").read("甲"), "grail.event.outcome", title=tip.rumour)
    assert not says(late.day().day(甲=f"{tip.place} 区域互动").read("甲"), "grail.event.outcome", title=tip.rumour)


def test_someone_at_the_place_sees_the_battle_and_gets_the_check_for_watching():
    war = War(3).day(甲="码头 挑衅", 乙="写字楼区 部署", 丙="码头 部署")
    war.choose(乙=approach("进攻", "1号"), 丙=approach("接触", "1号")).round(
        甲=f"{IDLE} 停手", 乙="迅击 待机 待机 停手"
    )
    mail = war.finish_day().read("丙")
    assert says(mail, "grail.witness", doing="战斗", hidden=False) and says(mail, "grail.battle.fate", condition="轻伤")
    assert war.chances("/confirm/丙/乙:servant/观战") == [20]


def test_a_scout_learns_who_won_how_and_at_what_cost_and_gets_a_chance_at_the_survivor():
    war = War(3).set("朱雀", life=200).set("白虎", life=500).set("乙", spells=["咒弹"])
    war.day(甲="港区 侦察", 乙="码头 区域互动", 丙="码头 区域互动").choose(乙=stance("战斗"), 丙=stance("战斗"))
    war.round(乙="迅击 力击 待机 御主 咒弹 停手", 丙="迅击 待机 待机 撤退")
    who = {
        name: f"{war.number('甲', name)}号" + "（Shielder）" * war[name].is_servant for name in ("乙", "白虎", "朱雀")
    }
    fates = {
        one["who"]: (one["fate"], one["condition"], one["card"]) for one in said(war.read("甲"), "grail.battle.fate")
    }
    assert fates == {
        who["朱雀"]: ("fell", "", []),
        who["白虎"]: ("stands", "重伤", []),
        who["乙"]: ("stands", "无伤", ["咒弹"]),
    }
    assert Like("grail.approach.stay_hidden") in war.options("甲")
    assert {team.side for team in war.choose(甲=approach("进攻", who["乙"])).state.battles[0].teams} == {"甲", "乙"}
