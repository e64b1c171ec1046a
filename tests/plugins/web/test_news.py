"""The first screen: what has come since its reader last looked, and what waits for them."""

import re

from tests.support.site import words_in


def title_of(page):
    return re.search('data-title="(.*?)"', page.get().text)[1]


def news_on(page):
    found = re.search('<section id="news".*?</section>', page.get().text, re.S)
    return words_in(found[0]) if found else ""


def marks_on(page):
    """What its script would send once it has been looked at."""
    return re.search('data-shown="(.*?)"', page.get().text)[1].replace("&amp;", "&")


def look(page, marks=None, more=""):
    assert page.site.http.post(f"{page.address}?here{marks or marks_on(page)}{more}").status_code == 204


def test_news_counts_until_it_is_seen_and_stays_for_the_visit(site):
    gm, lin, su = site.start_game(name="新消息")
    look(lin, more="&away")
    assert (title_of(lin), news_on(lin)) == ("(1) 新消息 · 子时", "")
    lin.type(".行动 码头 侦察")
    assert title_of(lin) == "新消息 · 子时"

    gm.type(".gm 私信 林秋 门外有人")
    gm.type(".gm 公告 今夜有雨")
    assert title_of(lin) == "(2) 新消息 · 子时" and "门外有人" not in news_on(su)
    drawn = marks_on(lin)
    gm.type(".gm 私信 林秋 他敲了门")
    look(lin, drawn)
    assert title_of(lin) == "(1) 新消息 · 子时"
    assert all(words in news_on(lin) for words in ("门外有人", "今夜有雨", "他敲了门"))

    site.pass_time(site.now.timestamp() + 3600)
    assert "他敲了门" in news_on(lin) and "门外有人" not in news_on(lin)
    assert "门外有人" in lin.read("mail")


def test_a_mark_from_the_future_hides_no_later_mail(site):
    gm, lin, _ = site.start_game(name="未来")
    look(lin, "&own=999&public=999", "&away")
    gm.type(".gm 私信 林秋 门外有人")
    assert "门外有人" in news_on(lin)


def test_the_pulse_changes_only_with_its_readers_own_mail(site):
    gm, lin, su = site.start_game(name="脉搏")
    before = [page.get(pulse="").text for page in (lin, su)]
    su.type(".行动 码头 侦察")
    gm.type(".gm 私信 苏白 门外有人")
    assert [page.get(pulse="").text == old for page, old in zip((lin, su), before, strict=True)] == [True, False]
