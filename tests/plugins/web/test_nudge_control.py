"""The nudge control on a member's page."""

import re

import pytest

from tests.support.browser import PHONE
from tests.support.nudges import MailServer, code_in, hurry, nudged_for
from tests.support.process import eventually
from tests.support.said import says
from tests.support.site import PUBLIC_URL, Site

TABS = ("desk", "overview", "board", "group", "plans", "setup", "help")


@pytest.fixture(scope="module")
def mail():
    with MailServer() as server:
        yield server


@pytest.fixture(scope="module")
def running_site(tmp_path_factory, mail):
    with Site(tmp_path_factory.mktemp("site"), ZISHI_PUBLIC_URL=PUBLIC_URL, ZISHI_SMTP_URL=mail.url) as site:
        yield hurry(site)


def test_a_player_turns_nudges_on_and_off_on_a_phone(site, visit, mail):
    _, player, other = site.start_game()
    phone = visit(player.address, PHONE)
    phone.tab("安排")
    phone.page.locator("#nudges summary").click()
    form = phone.form("提醒方式")
    assert form.locator(".chip").all_inner_texts() == ["邮箱", "PushPlus", "Server酱"]
    phone.choose(form, "PushPlus")
    form.get_by_role("textbox").fill("left behind")
    phone.choose(form, "邮箱")
    form.get_by_role("textbox").fill("linqiu@example.com")
    stored = phone.page.evaluate("JSON.stringify([localStorage, sessionStorage])")
    assert "提醒方式" in stored and "left behind" not in stored and "linqiu" not in stored
    phone.press("发送验证码")
    phone.form("填验证码").get_by_role("textbox").fill(code_in(mail.expect("linqiu@example.com", 1)))
    phone.press("开启")
    assert nudged_for(mail.expect("linqiu@example.com", 2)) == [("冬木", "2027-01-04 24:00")]
    assert says(player.read("plans"), "nudges.target", masked="li***@example.com")
    assert "linqiu" not in player.get(tab="plans").text and not says(other.read("plans"), "nudges.target")
    phone.press("关闭", phone.page.locator("#nudges"))
    assert says(phone.reply, "nudges.off") and not says(player.read("plans"), "nudges.target")


def test_a_code_that_could_not_be_sent_shows_on_the_page_and_a_spectator_has_no_control(site, mail):
    gm = site.open(name="退信")
    mail.refused.add("nobody@example.com")
    assert says(gm.type(".提醒 邮箱 nobody@example.com"), "nudges.code_coming")
    eventually(lambda: says(gm.read("setup"), "nudges.code_failed"))
    spectator = gm.invite("旁观").claim("看客")
    assert not [tab for tab in TABS if 'value="提醒"' in spectator.get(tab=tab).text]


def test_the_gm_has_hours_and_nudges_once_each(site):
    gm = site.open(name="一次")
    shown = [
        (tab, title) for tab in TABS for title in re.findall('aria-label="(在线时间|提醒方式)"', gm.get(tab=tab).text)
    ]
    assert shown == [("setup", "在线时间"), ("setup", "提醒方式")]
