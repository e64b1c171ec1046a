"""What goes wrong on a phone. No text is lost, and nothing is done twice."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, WECHAT
from tests.support.process import eventually
from tests.support.said import says

# A page asks for news every three seconds; the rest is for a busy machine.
SOON = {"timeout": 18_000}


@pytest.fixture(params=[PHONE, WECHAT], ids=["browser", "wechat"])
def phone(request, visit):
    return lambda page: visit(page.address, request.param)


def announcement(gm, words):
    form = gm.unfold("发公告")
    form.get_by_label("内容").fill(words)
    return form


def order(player, words):
    form = player.page.locator("form:has([name=command][value=行动])").first
    player.choose(form, "部署", "码头")
    form.get_by_label("描述").fill(words)
    return form


def send(visitor, form):
    form.locator(".send > button").first.click()
    visitor.page.wait_for_selector("body:not(.busy)")


def test_a_second_tap_does_nothing(site, phone):
    desk = site.open()
    gm = phone(desk)
    gm.tab("设置")
    gm.page.get_by_role("button", name="邀请旁观").dblclick()
    gm.page.wait_for_selector("body:not(.busy)")
    assert len(desk.invitations()) == 1


@pytest.mark.parametrize("arrived", [False, True], ids=["request lost", "answer lost"])
def test_a_cut_network_keeps_the_text_and_sending_again_does_it_once(site, phone, arrived):
    desk, lin, _ = site.start_game()
    gm = phone(desk)
    form = announcement(gm, "今晚有雨。")

    def cut(route):
        if arrived and "once=" in (route.request.post_data or ""):
            route.fetch()
        route.abort()

    gm.page.route("**/*", cut)
    send(gm, form)
    assert "网络" in gm.reply
    gm.page.unroute_all(behavior="wait")
    assert lin.read("group").count("今晚有雨。") == arrived

    gm.page.reload()
    expect(form.get_by_label("内容")).to_have_value("今晚有雨。")
    send(gm, form)
    assert says(gm.reply, "web.done_already" if arrived else "gm.proclaim_sent")
    assert lin.read("group").count("今晚有雨。") == 1
    expect(gm.unfold("发公告").get_by_label("内容")).to_have_value("")

    send(gm, announcement(gm, "今晚有雨。"))
    assert lin.read("group").count("今晚有雨。") == 2


def test_text_outlives_a_reload_another_tab_back_and_a_refusal(site, phone):
    _, lin, _ = site.start_game()
    player = phone(lin)
    form = order(player, "结" * 1001)
    player.page.reload()
    player.tab("地图")
    player.tab("信箱")
    for title in ("地图", "现在"):
        player.page.go_back()
        expect(player.page.locator(".tabs a[aria-current]")).to_contain_text(title)
    send(player, form)
    assert says(player.reply, "core.too_long", length=1001, most=1000)
    expect(form.get_by_label("描述")).to_have_value("结" * 1001)

    player.press("放弃修改", form)
    player.page.reload()
    expect(form.get_by_label("描述")).to_have_value("")


def test_a_reload_after_sending_sends_nothing(site, phone):
    desk, lin, _ = site.start_game()
    gm = phone(desk)
    send(gm, announcement(gm, "今晚有雨。"))
    gm.page.reload()
    gm.tab("群")
    gm.page.go_back()
    gm.page.go_forward()
    expect(gm.page.locator(".tabs a[aria-current]")).to_contain_text("群")
    assert lin.read("group").count("今晚有雨。") == 1


def test_a_day_that_turns_under_the_cursor_shows_at_once_and_orders_nothing_for_the_next(site, phone):
    desk, lin, _ = site.start_game()
    player = phone(lin)
    form = order(player, "布下")
    description = form.get_by_label("描述")
    field = description.element_handle()

    desk.type(".gm 截止\n.gm 截止\n.gm 发布")
    expect(player.page.locator(".sky")).to_contain_text("第2天", **SOON)
    # Its own report, the group's, and the new day's order.
    expect(player.page).to_have_title(re.compile(r"\(3\) 冬木"))
    expect(player.page.locator(".tabs .count")).to_have_text("3")
    assert field.evaluate("(field) => field === document.activeElement")
    player.page.keyboard.insert_text("结界")

    send(player, form)
    assert says(player.reply, "web.stale") and "布下结界" not in desk.read("journal") + desk.read("overview")
    expect(description).to_have_value("布下结界")
    send(player, form)
    assert says(player.reply, "grail.receipt", day=2) and "布下结界" in player.reply


def test_text_whose_form_has_gone_is_kept_and_can_be_copied(site, phone):
    desk, lin, _ = site.start_game()
    player = phone(lin)
    form = order(player, "布下结界")
    player.page.route("**/*pulse", lambda route: route.abort())
    desk.type(".gm 结束 确认")
    send(player, form)
    assert says(player.reply, "web.stale")

    player.press("复制", player.page.locator(".stray"))
    player.page.get_by_text("输入指令").click()
    player.page.get_by_label("指令框").press("Control+V")
    expect(player.page.get_by_label("指令框")).to_have_value("布下结界")


def hold(visitor, pattern):
    """The server answers the first such request at once. The page hears of it when the result is called."""
    caught, held = [], []

    def keep_the_first(route):
        if caught:
            return route.fallback()
        caught.append(route)
        return held.append((route, route.fetch()))

    visitor.page.route(pattern, keep_the_first)

    def release():
        route, response = held[0]
        with visitor.page.expect_event("requestfinished", lambda request: request == route.request):
            route.fulfill(response=response)

    def has_come():
        # Playwright runs its handlers only while it is being called.
        return visitor.page.title() and held

    return has_come, release


def test_a_late_receipt_does_not_bring_back_the_tab_that_was_left(site, phone):
    desk, _, _ = site.start_game()
    gm = phone(desk)
    form = announcement(gm, "今晚有雨。")
    has_come, release = hold(gm, re.compile(r"/table/\w+$"))
    form.locator(".send > button").first.click()
    eventually(has_come)
    gm.tab("日志")
    release()
    gm.page.wait_for_selector("body:not(.busy)")
    assert says(gm.reply, "gm.proclaim_sent")
    assert gm.page.locator(".tabs a[aria-current]").inner_text() == "日志"


def test_late_news_does_not_bring_back_the_tab_that_was_left(site, phone):
    desk, lin, _ = site.start_game()
    player = phone(lin)
    tab_asked, open_tab = hold(player, "**/*tab=board")
    player.page.get_by_role("link", name="地图").click()
    eventually(tab_asked)
    desk.type(".gm 公告 今晚有雨。")
    news_asked, bring_news = hold(player, "**/*seen=*")
    eventually(news_asked)
    open_tab()
    player.page.locator(".map").wait_for()
    # The next pulse is sent only when the late answer has been dealt with.
    with player.page.expect_request("**/*pulse"):
        bring_news()
    assert player.page.locator(".tabs a[aria-current]").inner_text() == "地图"


def test_a_page_that_is_out_of_date_does_not_close_the_day_again(site, phone):
    desk, lin, _ = site.start_game()
    lin.type(".行动 机场 干涉 让全城的钟倒着走")
    gm = phone(desk)
    gm.page.route("**/*seen=*", lambda route: route.abort())
    desk.type(".gm 截止")
    gm.press("现在截止")
    assert says(gm.reply, "web.stale", closed=True)
    expect(gm.form("裁定 #1")).to_contain_text("让全城的钟倒着走")
