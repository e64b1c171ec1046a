"""The pages in Chromium, used by their buttons."""

import re

from playwright.sync_api import expect

from bot.messages import render
from rules.core.text.notices import say
from tests.support.browser import DESKTOP, PHONE
from tests.support.own_world import CITY, THREE
from tests.support.said import Like, said, says


def test_a_newcomer_is_led_through_an_order_a_meeting_and_a_battle(site, visit):
    games = site.sql("SELECT count(*) FROM games")
    you = visit(site.hall.address, PHONE)
    you.page.locator(".offer", has_text="圣杯小游戏").get_by_role("button").click()
    stage = you.page.locator(".guide [aria-current]")
    expect(stage).to_contain_text("交行动")

    you.choose(you.form("今天的行动"), "区域互动", "码头")
    you.press("提交行动")
    assert says(you.reply, "grail.order", spot="港区·码头", action="区域互动")
    expect(you.page.get_by_role("button", name="让时间过去")).to_be_in_viewport()
    you.press("让时间过去")
    expect(stage).to_contain_text("遇到人")
    you.page.locator(".question .choice button").first.click()
    expect(stage).to_contain_text("战斗")
    you.page.wait_for_selector("body:not(.busy)")
    for card in ("迅击", "技击", "力击"):
        you.press(card, you.form("自己出招"))
    you.press("出招")
    assert says(you.reply, "grail.declare.recorded", round=1)

    you.page.set_viewport_size(DESKTOP["viewport"])
    you.page.locator(".guide summary").click()
    you.press("跳到下一天")
    you.page.get_by_role("link", name="并排看群和私聊").click()
    group, mine, gm = (you.page.get_by_role("region", name=name, exact=True) for name in ("群", "你的私聊", "GM 所见"))
    assert group.bounding_box()["x"] < mine.bounding_box()["x"] < gm.bounding_box()["x"]
    assert says(group.text_content(), "grail.public_report", day=1)
    assert says(mine.text_content(), "grail.report", day=1)
    assert says(gm.text_content(), "grail.desk.published", day=1)
    you.page.get_by_label("换座位").select_option("小满")
    expect(mine.get_by_role("heading")).to_contain_text("苏白")
    assert site.sql("SELECT count(*) FROM games") == games


def test_a_move_fills_as_many_slots_as_it_is_tapped_and_a_card_only_one(site, visit):
    gm, *players = site.start_game()
    gm.type(".gm 开战 林秋 苏白")
    # A Berserker can neither defend nor counter, and there is at most one.
    player = next(one for one in players if says(one.read(), "grail.scene.move", move="反击"))
    you = visit(player.address, PHONE)

    def tap(*cards):
        for card in cards:
            you.press(card, you.form("自己出招"))
        return [slot.input_value() for slot in you.page.locator(".slot select").all()]

    assert tap("迅击", "迅击") == ["", "", ""]
    assert tap("迅击", "反击", "技击", "力击") == ["迅击", "反击:技击", "力击"]
    you.press("出招")
    next(one for one in players if one is not player).type(".出招 待机 待机 待机 继续")
    you.page.reload()
    expect(you.page.get_by_role("button", name="技击", exact=True)).to_be_disabled()
    assert tap("防御", "防御") == ["防御", "防御", ""]


def test_a_truce_is_offered_by_touch_and_the_public_report_is_copied_whole(site, visit):
    desk, player, other = site.start_game()
    desk.type(".gm 开战 林秋 苏白")
    lin = visit(player.address, PHONE)
    for card in ("力击", "恢复", "恢复牌"):
        lin.press(card, lin.form("自己出招"))
    lin.choose(lin.form("自己出招"), "停手")
    lin.press("出招")
    assert says(lin.reply, "grail.declare.recorded", plays="力击 恢复 恢复牌")
    # The receipt is still on show, and the foot of the page can be scrolled clear of it.
    lin.type(".待办")
    other.type(".出招 待机 待机 待机 停手")
    assert len(said(player.read("mail"), "grail.told.blow", card="力击")) == 2

    for _ in range(3):
        desk.type(".gm 截止")
    desk.type(".gm 发布")
    gm = visit(desk.address, PHONE)
    gm.tab("群")
    gm.press("复制", gm.page.locator(".letter.report"))
    (report,) = said(gm.clipboard, "grail.public_report", day=1)
    assert gm.clipboard == render(say("grail.public_report", **report), "冬木")


def test_the_gm_rules_edits_a_report_in_place_and_publishes(site, visit):
    desk, lin, su = site.start_game()
    lin.type(".行动 工业区 干涉 炸掉变电站")
    su.type(".行动 学校 侦察")
    gm = visit(desk.address, DESKTOP)
    assert "林秋·干涉" in gm.page.locator(".spot", has_text="工业区").inner_text()
    gm.press("现在截止")
    gm.form("裁定 #1").get_by_label("结果").fill("半座城停了电。")
    gm.press("裁定")

    gm.tab("报告")
    expect(gm.page.get_by_label("给 林秋 的正文")).to_contain_text("半座城停了电。")
    gm.page.get_by_label("给 苏白 的正文").fill("操场上空无一人。\n.gm 结束 确认")
    gm.press("发布第1天")
    assert "没保存" in gm.reply
    gm.press("保存", gm.page.get_by_role("region", name="给 苏白"))
    assert "操场上空无一人" not in su.read("mail")
    gm.press("发布第1天")
    assert "操场上空无一人" in su.read("mail") and "操场上空无一人" not in lin.read("mail")
    assert "半座城停了电" in lin.read("mail")
    assert "第2天" in gm.text


def test_an_undo_of_something_published_is_shown_and_then_confirmed_with_a_button(site, visit):
    desk, player, _ = site.start_game()
    desk.type(".gm 改 林秋 令咒 1\n.gm 截止\n.gm 发布")
    gm = visit(desk.address, PHONE)
    mail = player.read("mail")
    gm.press(re.compile("^撤销「"))
    assert says(gm.text, "gm.preview", misinformed=["林秋"], unfinished=False)
    assert player.read("mail") == mail
    gm.press("确认")
    assert says(gm.reply, "gm.rewind_done", note=Like("gm.undone")) and not says(gm.text, "gm.preview")
    (correction,) = said(player.read("mail"), "gm.correction")
    change = Like("grail.desk.change", who="林秋", field="令咒", before="3", after="1")
    assert any(says(line, "grail.adjusted", change=change) for line in correction["lines"])


def test_a_city_and_servants_are_pasted_on_a_phone(site, visit):
    host = visit(site.hall.address, PHONE)
    host.page.get_by_label("团名").fill("冬木")
    host.press("开团")
    host.press("复制链接")
    gm = visit(host.clipboard, PHONE)
    for title, pasted, key in (
        ("换成自己的城市", CITY, "grail.world.city"),
        ("贴上自己的从者卡", THREE, "grail.card.admitted"),
    ):
        gm.go(host.clipboard).tab("设置")
        gm.page.get_by_text(title).click()
        gm.form(title).get_by_label("内容").fill(pasted)
        gm.press("提交", gm.form(title))
        assert says(gm.reply, key)
    assert "狄仁杰" in gm.reply
    gm.tab("桌面")
    assert "柳洞寺" in gm.text and "码头" not in gm.text
