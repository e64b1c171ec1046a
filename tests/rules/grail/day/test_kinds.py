"""Kinds of custom action: the starter's, in a war with round numbers."""

import pytest

from tests.support.chat import GROUP
from tests.support.plain_war import FAIL, SUCCEED, War, approach, stance
from tests.support.said import Like, said, says


@pytest.fixture
def war():
    war = War(3, borrowing=["kinds"], recovery=0)
    war.dice |= {"/notice/": FAIL, "/event/": FAIL}
    return war


@pytest.mark.parametrize(
    ("order", "name"),
    [
        ("部署 在仓库门口埋一片地雷", "陷阱"),
        ("部署 設下陷阱", "陷阱"),
        ("部署 不埋地雷了，躲起来", "躲藏"),
        ("部署 埋伏在集装箱后面", "埋伏"),
        ("部署 布下警戒结界", "警戒"),
        ("部署 布下防御结界", "工房"),
        ("干涉 炸掉整个码头", "破坏"),
    ],
)
def test_the_receipt_says_which_kind_a_description_is(war, order, name):
    assert [one["name"] for one in said(war.say("甲", f".行动 码头 {order}"), "grail.kind.promise")] == [name]


def test_the_receipt_says_when_there_is_none_and_when_the_other_action_has_one(war):
    assert says(war.say("甲", ".行动 码头 干涉 喂猫"), "grail.kind.plain", instead=None)
    assert says(war.say("甲", ".行动 码头 部署 炸掉码头"), "grail.kind.plain", instead=["干涉", "破坏"])


def test_blowing_up_the_docks_hurts_wrecks_and_is_news_and_feeding_a_cat_does_none_of_it(war):
    cat = war.replay("rules")
    cat.dice = war.dice
    war.day(甲="码头 干涉 炸掉整个码头", 乙="码头 部署 建一处工房").finish_day()
    cat.day(甲="码头 干涉 喂猫", 乙="码头 部署 建一处工房").finish_day()
    assert (war.lost("乙", "白虎"), cat.lost("乙", "白虎"), war.lost("甲", "丙")) == ((20, 120), (0, 0), (0, 0))
    assert says(war.read("乙"), "grail.kind.lost", name="工房", spot="码头")
    assert [mark.side for mark in war.state.marks if mark.spot == "码头"] == []
    assert sorted(mark.side for mark in cat.state.marks if mark.spot == "码头") == ["乙", "甲"]
    assert says(war.log, "grail.log.news", what="destruction") and says(cat.log, "grail.log.news", what="quiet")


def test_a_trap_hurts_the_first_stranger_only_and_tells_its_owner_who(war):
    war.day(甲="码头 部署 陷阱").day(甲="码头 区域互动").day(乙="码头 区域互动")
    assert war.lost("甲", "青龙", "乙", "白虎") == (0, 0, 25, 160)
    assert says(war.read("乙"), "grail.kind.sprung") and war.state.sides["甲"].known["乙"].seen_at == "码头"
    assert "甲" not in war.state.sides["乙"].known
    assert war.day(丙="码头 区域互动").lost("丙", "朱雀") == (0, 0)


def test_a_trap_that_is_noticed_waits_for_someone_else(war):
    war.day(甲="码头 部署 陷阱")
    war.dice["/notice/乙"] = SUCCEED
    war.day(乙="码头 区域互动").day(乙="码头 区域互动")
    # 20 + 10 × 3, less 25.
    assert (war.chances("/notice/乙"), war.lost("白虎")) == ([25], 0)
    assert war.day(丙="码头 区域互动").lost("朱雀") == 160


def test_a_hidden_scout_springs_no_trap_and_an_old_one_is_gone(war):
    war.day(甲="码头 部署 陷阱").day(乙="码头 侦察").day().day().day()
    assert war.day(乙="码头 区域互动").lost("白虎") == 0


def test_a_side_keeps_two_traps(war):
    for place in ("码头", "学校", "公园"):
        war.day(甲=f"{place} 部署 陷阱")
    assert [mark.spot for mark in war.state.marks if mark.side == "甲"] == ["学校", "公园"]


def test_a_familiar_reports_everyone_who_comes_even_if_noticed(war):
    war.dice["/notice/"] = SUCCEED
    war.day(甲="码头 部署 留下使魔").day(乙="码头 区域互动").day(丙="码头 区域互动")
    known = war.state.sides["甲"].known
    assert (known["乙"].seen_day, known["丙"].seen_day) == (2, 3)
    assert says(war.read("乙"), "grail.kind.noticed", name="警戒", spot="码头")


def test_a_workshop_helps_its_owner_there(war):
    war.day(甲="码头 部署 工房").day(甲="码头 区域互动", 乙="码头 区域互动").choose(
        甲=stance("战斗"), 乙=stance("战斗")
    )
    assert war.exchange("迅击", "迅击").lost("青龙", "白虎") == (85, 100)


def test_hiding_is_hard_to_find_from_the_close_and_heals(war):
    war.set("白虎", life=500).day(甲="港区 侦察", 乙="码头 部署 躲起来养伤").finish_day()
    assert (war.chances("/find/乙"), war.lost("白虎")) == ([40], 400)


def test_an_ambush_falls_on_whoever_is_there_unless_its_player_says_otherwise(war):
    war.dice["/ambush/"] = SUCCEED
    war.day(甲="码头 部署 埋伏", 乙="码头 区域互动", 丙="写字楼区 区域互动")
    assert approach("突袭", "1号") in war.options("甲") and "丙" not in war.state.sides["甲"].known
    war.lapse()
    assert (war.chances("/ambush/"), war.state.battles[0].round) == ([70], 0)


def test_an_inquiry_is_a_check_on_whom_it_names(war):
    war.day(甲="港区 侦察", 乙="码头 部署", 丙="码头 部署")
    war.journal.clear()
    war.day(甲=f"学校 部署 打听{war.number('甲', '朱雀')}号")
    assert (war.chances("/confirm/甲/丙:servant"), len(war.chances("/confirm/"))) == ([50], 1)


def test_a_disguise_is_somebody_else_to_all_who_have_not_confirmed_its_wearer(war):
    war.gm("情报 丙 甲")
    war.day(甲="码头 区域互动", 乙="码头 区域互动").choose(甲=stance("交谈"), 乙=stance("交谈"))
    before = war.say("乙", ".情报")
    war.day(甲="学校 部署 易容")
    assert said(war.say("乙", ".情报"), "grail.intel.subject") == said(before, "grail.intel.subject")
    war.dice["/tail/"] = SUCCEED
    war.day(甲="码头 部署", 乙="跟踪 1号", 丙="港区 侦察").finish_day()
    mail = war.read("乙")
    assert says(mail, "grail.pursuit.tailed", success=False) and says(
        mail, "grail.figure", who="3号", appearance=war["甲"].appearance
    )
    assert war["甲"].appearance != "红衣人" and says(war.read("丙"), "grail.figure", who="甲")
    # The old number still reaches them, and their answer does not join the two.
    war.say("乙", ".传信 1号 还在吗"), war.say("甲", ".传信 1号 在")
    assert says(war.read("甲"), "grail.letter.received") and says(war.read("乙"), "grail.letter.received", who="1号")


def test_a_sealed_place_turns_everyone_aside_for_one_day(war):
    war.day(甲="码头 干涉 封锁码头")
    assert says(war.read(GROUP), "grail.course.sealed_off", day=2)
    assert says(war.say("乙", ".行动 码头 区域互动"), "grail.course.closed", instead="写字楼区", done=False)
    war.day(丙="港区 侦察")
    assert says(war.asked("乙"), "grail.change.question", spot="港区·写字楼区") and not war.asked("丙")
    war.finish_day().day(乙="码头 区域互动")
    assert war.state.sides["乙"].visited == ["教堂", "写字楼区", "码头"]


def test_draining_gives_mana_for_news_and_attention(war):
    war.day(甲="码头 干涉 吸取路人的生命力")
    assert (war["青龙"].max_mana, war["甲"].max_mana) == (120, 150)
    assert says(war.log, "grail.log.news", what="kind") and says(
        war.gm("盟约"), "grail.steering.shown", attention=[["甲", 14]]
    )


def test_a_rumour_is_printed_once_as_hearsay_and_unsigned(war):
    assert says(war.say("甲", ".行动 码头 干涉 散布谣言说：教堂里藏着人"), "grail.kind.promise", hearsay="教堂里藏着人")
    public = war.day().read(GROUP)
    assert says(public, "grail.kind.hearsay", words="教堂里藏着人") and "甲" not in public and "码头" not in public
    assert "教堂里藏着人" not in war.day(甲="码头 干涉 谣言 教堂里藏着人").read(GROUP)


@pytest.mark.parametrize(("ruling", "lost"), [("", 0), ("当作 陷阱", 160), ("当作 陷阱 失败", 0)])
def test_the_gm_can_give_an_action_a_kind(war, ruling, lost):
    war.say("甲", ".行动 码头 干涉 撒一地图钉")
    assert says(war.gm(f"裁定 1 {ruling}"), "grail.desk.ruled")
    assert war.day().day(乙="码头 区域互动").lost("白虎") == lost


def test_the_gm_can_take_its_kind_away(war):
    war.say("甲", ".行动 码头 部署 陷阱"), war.gm("裁定 1 当作 普通")
    assert war.day().day(乙="码头 区域互动").lost("白虎") == 0
    assert Like("grail.kind.ruled", name="") in [one.text.facts.get("text") for one in war.journal]


def test_talking_and_writing_to_both_looks_does_not_join_them(war):
    def talk():
        war.day(甲="码头 区域互动", 乙="码头 区域互动").choose(甲=stance("交谈"), 乙=stance("交谈"))

    talk(), war.day(乙="学校 部署 伪装").read("甲"), talk()
    assert [one["again"] for one in said(war.read("甲"), "grail.meeting.talked")] == [False]
    for number in ("3号", "1号"):
        war.say("甲", f".传信 {number} 在吗"), war.say("乙", ".传信 1号 在")
        assert says(war.read("甲"), "grail.letter.received", who=number)
    war.say("甲", ".结盟 1号")
    assert says(war.say("甲", ".解盟 3号"), "grail.alliance.none")
