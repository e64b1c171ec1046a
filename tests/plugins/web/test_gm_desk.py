"""The Grail GM's first screen: cases, timers and staging."""

from datetime import timedelta

import pytest

from tests.support.chat import GROUP, shanghai
from tests.support.grail import GM, lobby, war
from tests.support.said import said, says
from tests.support.screen import Seated

PROSE = "· 失败，生命-5 | 无；\n.gm 结束"


def with_a_case():
    chat = war()
    chat.ask("甲", ".行动 码头 干涉 炸断电缆")
    return chat, Seated(chat, GM)


def the_ruling(chat):
    (ruling,) = chat.state.rulings.values()
    return ruling


@pytest.mark.parametrize("closed", [False, True])
def test_each_case_appears_once(closed):
    chat, gm = with_a_case()
    chat.ask("乙", ".问 可以骑车吗")
    if closed:
        gm.submit("现在截止")
    page = gm.read("desk")
    assert page.count("炸断电缆") == page.count("可以骑车吗") == 1
    assert says(page, "grail.screen.asked") is closed


def test_a_ruling_is_shown_again_and_sending_it_unchanged_keeps_it():
    chat, gm = with_a_case()
    chat.ask("乙", ".行动 码头 部署 看守电缆")
    blank = gm.forms()["裁定 #1"]
    status, item = chat.game_in(GROUP).pack.statuses[0].name, chat.game_in(GROUP).pack.items[0].name
    extras = {"生命": "-20", "魔力上限": "5", "破坏": "0", "得到状态": status, "得到物品": item, "与哪一项冲突": "2"}
    ticks = ["换一种算法", "增减数值", "给状态或物品", "与别人冲突"]
    gm.submit(blank, 还要=ticks, 当作="普通", 波及="全城", 结果=PROSE, **extras)
    ruling = the_ruling(chat)
    outcome = ruling.outcome
    assert (outcome.text, outcome.life, outcome.max_mana, outcome.status, outcome.item) == (PROSE, -20, 5, status, item)
    assert (ruling.fails, ruling.reach, ruling.destruction, ruling.kind) == (False, "全城", 0, "")
    assert chat.state.units[ruling.clash].name == "苏白"

    assert says(gm.submit(blank), "web.stale")
    gm.submit("重新裁定 #1")
    assert gm.accepted and the_ruling(chat) == ruling


def test_a_ruling_that_was_begun_before_the_close_still_counts():
    chat, gm = with_a_case()
    form = gm.forms()["裁定 #1"]
    gm.submit("现在截止")
    assert gm.forms()["裁定 #1"].key == form.key
    gm.submit(form, 成败="失败")
    assert the_ruling(chat).fails and chat.state.period == "review"


def test_an_order_changed_during_a_pause_is_the_one_ruled_on():
    chat, gm = with_a_case()
    old = gm.forms()["裁定 #1"]
    gm.submit("暂停")
    chat.ask("甲", ".行动 码头 干涉 喂猫")
    assert says(gm.submit(old), "web.stale") and "喂猫" in gm.read("desk")
    gm.submit("裁定 #2", 结果="猫很高兴")
    assert the_ruling(chat).outcome.text == "猫很高兴"
    gm.submit("继续")
    assert chat.state.paused_at is None


def test_agreeing_to_all_covers_only_the_cases_that_were_shown():
    chat = war("甲乙丙")
    gm = Seated(chat, GM)
    for player in "甲乙":
        chat.ask(player, ".行动 码头 部署 布下陷阱")
    two = gm.forms()["全部同意建议"]
    chat.ask("丙", ".行动 学校 干涉 放火")
    assert says(gm.submit(two), "web.stale") and not chat.state.rulings
    assert says(gm.submit("全部同意建议"), "grail.desk.ruled_all", count=3)


def test_a_ruling_after_the_day_is_resolved_arrives_whole_and_stands():
    chat, gm = with_a_case()
    gm.submit("现在截止")
    gm.submit("不再等待")
    carry_out(gm, "重新裁定 #1", 结果=f"{PROSE} 确认")
    assert the_ruling(chat).outcome.text == f"{PROSE} 确认"
    assert says(gm.submit("重新裁定 #1"), "grail.desk.ruled", number=1)
    assert the_ruling(chat).outcome.text == f"{PROSE} 确认"


def test_an_answer_arrives_word_for_word():
    chat = war()
    chat.ask("乙", ".问 可以骑车吗")
    Seated(chat, GM).submit("答复 #1", 答复=PROSE)
    assert chat.state.stage == "running" and not chat.state.cases
    assert says(chat.heard["乙"], "grail.case.answered", text=PROSE)


def test_closing_from_a_page_that_is_out_of_date_defaults_no_ruling():
    chat, gm = with_a_case()
    close, move = gm.forms()["现在截止"], gm.forms()["改时间"]
    gm.submit(close)
    assert says(gm.submit(close), "web.stale", closed=True)
    assert says(gm.submit(move), "web.stale", closed=False)
    assert chat.state.period == "resolving" and chat.state.prompts_for("gm")

    rush = gm.forms()["不再等待"]
    gm.submit(rush)
    assert chat.state.period == "review"
    assert says(gm.submit(rush), "web.stale", closed=True)
    assert "看报告、发布" in gm.read("desk")


def test_the_deadline_is_moved_once_for_each_page_that_asks():
    chat = war()
    gm = Seated(chat, GM)
    # A browser's field takes no 24:00.
    assert gm.forms()["改时间"].form.fields[0].value == "2027-01-05T00:00"
    gm.submit("改时间", 行动截止="2027-01-06T21:30")
    assert chat.state.times.deadline == shanghai("2027-01-06 21:30")
    extend = gm.forms()["延期"]
    gm.submit(extend, 推迟多久="2小时")
    assert says(gm.submit(extend, 推迟多久="2小时"), "web.stale")
    assert chat.state.times.deadline == shanghai("2027-01-06 21:30") + timedelta(hours=2)


def test_a_day_off_is_set_and_cancelled():
    chat = war()
    gm = Seated(chat, GM)
    gm.submit("休息一天", 哪一天="2027-01-08")
    assert [str(day) for day in chat.state.rest_days] == ["2027-01-08"]
    gm.submit("取消休息", 哪一天="2027-01-08")
    assert not chat.state.rest_days and "取消休息" not in gm.forms()


def test_chasing_is_offered_while_someone_is_awaited():
    chat, gm = with_a_case()
    assert says(gm.submit("催一催"), "core.nudged", names=["苏白"])
    chat.ask("乙", ".行动 学校 侦察")
    assert "催一催" not in gm.forms()


def carry_out(gm, *form, **fields):
    if says(gm.submit(*form, **fields), "gm.preview"):
        gm.chat.ask(GM, ".gm 确认")


def test_a_late_order_is_admitted_and_one_is_written_for_a_servant():
    chat = war()
    gm = Seated(chat, GM)
    gm.submit("现在截止")
    chat.ask("甲", ".行动 公园 侦察")
    carry_out(gm, "林秋 迟交的行动")
    lin, su = chat.state.sides
    assert chat.state.spot_of(lin) == "公园" and "林秋 迟交的行动" not in gm.forms()
    servant = chat.state.servant_of(su).id
    carry_out(gm, "补交今天的行动", f"person/{servant}", 做什么="侦察", 去哪里="教堂")
    assert (chat.state.spot_of(servant), chat.state.spot_of(su)) == ("教堂", "码头")


def test_who_goes_first_is_set_shown_and_cleared():
    chat = war()
    gm = Seated(chat, GM)
    gm.submit("谁先行动", 第1个="苏白", 第3个="林秋")
    gm.submit("谁先行动")
    assert [chat.state.units[one].name for one in chat.state.precedence] == ["苏白", "林秋"]
    gm.submit("谁先行动", 第1个="", 第2个="")
    assert chat.state.precedence == []


def test_a_battle_is_started_prolonged_and_stopped_and_no_other():
    chat = war("甲乙丙丁")
    gm = Seated(chat, GM)
    gm.submit("开战", 一方="林秋", 另一方="苏白", 地点="公园")
    gm.submit("开战", 一方="沈岚", 另一方="顾舟")
    gm.submit("续战：林秋 对 苏白")
    assert [(one.spot, one.unlimited) for one in chat.state.battles] == [("公园", True), (None, False)]
    gm.submit("停战：沈岚 对 顾舟")
    assert [one.spot for one in chat.state.battles] == ["公园"]


def test_the_bounty_the_gathering_and_a_newcomer():
    chat = war()
    gm = Seated(chat, GM)
    assert says(gm.submit("悬赏"), "web.left_empty")
    gm.submit("悬赏", 悬赏谁="苏白")
    gm.submit("圣杯显现", 在哪里="码头")
    gm.submit("加一个 NPC", 名字="老·周", 交给谁指挥="林秋", 外貌="跟随 苏白 多年")
    state = chat.state
    assert state.units[state.course.bounty.seat].name == "苏白" and state.course.gathering.place == "码头"
    (helper,) = (one for one in state.units.values() if one.kind == "helper")
    assert (helper.name, state.units[helper.side].name, helper.appearance) == ("老·周", "林秋", "跟随 苏白 多年")
    gm.submit("悬赏", 悬赏谁="无")
    assert chat.state.course.bounty is None


def test_empty_seats_are_filled_and_the_button_goes():
    chat = lobby()
    gm = Seated(chat, GM)
    (filled,) = said(gm.submit("NPC 补位"), "grail.desk.filled")
    assert len(filled["names"]) == 5 and "NPC 补位" not in gm.forms()


def test_a_card_is_asked_about_once_with_its_form_beside_the_choices():
    chat = lobby()
    gm = Seated(chat, GM)
    gm.submit("贴上自己的从者卡", 内容="岳飞 枪兵\n魔眼 A：看到的人变成石头")
    for player, name in (("甲", "林秋"), ("乙", "苏白")):
        chat.ask(player, f".建卡 {name}\n.预设 码头 侦察")
    chat.ask(GM, ".gm 指定 林秋 岳飞\n.gm 开始\n.gm 开战 林秋 苏白")
    chat.ask("甲", ".出招 魔眼 待机 待机")
    chat.ask("乙", ".出招 待机 待机 待机")
    assert gm.read("desk").count("看到的人变成石头") == 1
    reply = gm.submit("自己裁定 #1", 目标的生命="-50", 描述=PROSE)
    assert says(reply, "grail.free_text.ruled", tolls=[["目标", -50, 0, None]], words=PROSE)
