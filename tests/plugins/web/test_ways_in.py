"""Getting back to one's page, and to a game that is over."""

import re

from tests.support.said import says
from tests.support.site import Page, words


def followed(site, page):
    return site.http.get(page.address, follow_redirects=True)


def led_on(page, **fields):
    address = page.post(**fields).headers["location"]
    # They are for HTTPS, which the test's server is not.
    for cookie in page.site.http.cookies.jar:
        cookie.secure = False
    return Page(page.site, f"/table/{address}")


def test_after_a_renewal_the_old_ways_in_serve_only_the_browser_that_renewed(site):
    invitation = site.open().invite()
    first = led_on(invitation, nickname="小王")
    second = led_on(first, text=".链接")
    third = led_on(second, text=".链接")
    for old in (invitation, first, second):
        assert followed(site, old).url.path == third.address
    assert first.get(pulse="").status_code == first.post(text=".建卡 林秋").status_code == 404
    site.http.cookies.clear()
    for old in (invitation, first, second):
        response = followed(site, old)
        assert response.status_code == 404 and says(words(response), "web.no_such_page")
    assert "小王" in third.read()


def test_an_ended_game_stays_in_the_hall_and_its_gm_gets_a_new_link(site):
    gm, *_ = site.start_game(name="散场")
    gm.type(".gm 结束 确认")
    listed = site.hall.get().text.partition("已结束的")[2]
    assert "散场" in listed and 'class="result"' in listed
    fields = dict(re.findall('name="(do|game|gm)" value="(.*?)"', listed)[:3])
    renewed = Page(site, re.search(r'href="[^"]*(/table/\w+)"', site.hall.post(**fields).text)[1])
    assert gm.get().status_code == 404 and "散场" in renewed.read()


def test_choosing_a_pack_in_place_of_another_asks_first(site):
    gm = site.open()
    form = re.search('<form[^>]*aria-label="换一个卡池"(.*?)</form>', gm.get(tab="setup").text, re.S)[1]
    fields = dict(re.findall('name="(.*?)" value="(.*?)"', form))
    assert "data-confirm" in form and says(gm.reply(gm.post(**fields)), "pack.chosen")


def test_a_browser_only_games_invitation_is_withdrawn_by_its_own_button_alone(site):
    gm = site.open()

    def press(title, page):
        form = re.search(f'<form[^>]*aria-label="{title}"(.*?)</form>', page, re.S)[1]
        return gm.reply(gm.post(**dict(re.findall('name="(.*?)" value="(.*?)"', form))))

    press("邀请玩家", gm.get(tab="setup").text)
    old = gm.get(tab="setup").text
    press("作废", old)
    assert not gm.invitations()
    press("邀请旁观", old)
    assert says(press("作废", old), "web.stale") and len(gm.invitations()) == 1
