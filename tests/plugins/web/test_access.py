"""Who gets which page."""

import pytest

from bot import identity
from tests.support.napcat import NapCat
from tests.support.qq_table import Table
from tests.support.said import said, says
from tests.support.site import PUBLIC_URL, Page, Site, words

GM_TABS = ("desk", "drafts", "overview", "journal", "setup")


def gets_nothing(page):
    blank = Page(page.site, "/table/" + "0" * 32).get().text
    answers = [page.get(), page.get(get="map"), page.get(tab="mail"), page.post(text=".角色"), page.post(do="open")]
    return all(answer.status_code == 404 and answer.text == blank for answer in answers)


def link_from_chat(site, qq, user):
    reply = qq.ask(user, ".链接", expecting=PUBLIC_URL)
    return Page(site, reply.split(PUBLIC_URL)[1].split()[0])


def test_no_token_or_a_nearly_right_one_gets_nothing(site):
    _, lin, _ = site.start_game()
    games = site.sql("SELECT count(*) FROM games")
    for token in ("", "x", "密", lin.token[:-1], lin.token.upper(), f"{lin.token}/", site.hall.token[:-1]):
        stranger = Page(site, f"/table/{token}")
        assert gets_nothing(stranger), token
        assert stranger.post(do="practice", rules="grail").status_code == 404
    assert site.sql("SELECT count(*) FROM games") == games


def test_a_new_link_ends_the_old_one(site):
    _, lin, _ = site.start_game()
    renewed = Page(site, "/table/" + lin.post(text=".链接").headers["location"])
    assert gets_nothing(lin)
    assert "林秋" in renewed.read("sheet")


def test_a_link_from_the_chat_works_while_qq_is_down_and_can_be_closed(site):
    with NapCat(site) as qq:
        table = Table(qq, 1000).start_grail()
        page = link_from_chat(site, qq, table.players[0])
        # Until the bot has noted that a message arrived, it would send it again on the next connection.
        site.settle()
    assert says(page.type(".行动 码头 部署 布下结界"), "grail.receipt", heading="recorded")
    with qq:
        assert "布下结界" in qq.ask(table.players[0], ".行动")
        table.type(table.players[0], ".链接 关闭")
        assert says("\n".join(qq.heard(table.players[0])), "web.link_closed")
        site.settle()
    assert gets_nothing(page)


def test_a_link_dies_when_its_player_is_replaced(site):
    gm, lin, _ = site.start_game()
    invitation = gm.invite("接手 林秋")
    assert "林秋" in lin.read("sheet")
    newcomer = invitation.claim("新人")
    assert gets_nothing(lin) and gets_nothing(invitation)
    assert says(newcomer.read("mail"), "grail.summoned", summoned=True)


def test_a_removed_gm_loses_the_desk_and_the_invitations_they_made(site):
    gm = site.open()
    helper = gm.invite("协管").claim("副手")
    invitation = helper.invite()
    ((account,),) = site.sql("SELECT user_id FROM members WHERE nickname = '副手'")
    gm.type(f".gm 协管 {identity.bare(account)} 取消")
    assert gets_nothing(helper) and gets_nothing(invitation)


@pytest.mark.parametrize("place", ["player", "spectator"])
def test_another_seats_link_opens_neither_the_desk_nor_this_seat(site, place):
    gm, lin, su = site.start_game()
    lin.type(".背景 守墓人的后代\n.行动 码头 部署 埋下怀表")
    other = su if place == "player" else gm.invite("旁观").claim("路人")
    assert "埋下怀表" in gm.read("overview")

    seen = [other.read(tab) for tab in (*GM_TABS, "mail", "sheet", "act", "board")]
    seen += [other.read(view="gm"), words(other.post(text=".gm 总览", **{"as": "gm"}))]
    for typed in (".gm 查 林秋", ".gm 代 林秋 行动", ".角色 林秋", ".gm 邀请 协管"):
        # The page offers what was typed for another try.
        seen.append(words(other.post(text=typed)).replace(typed, ""))
    assert not any(secret in text for text in seen for secret in ("埋下怀表", "守墓人", "林秋"))
    assert gm.invitations() == []
    assert other.get(get="template").status_code == 404
    assert other.post(do="practice", rules="grail").status_code == 200


def test_a_link_opens_only_its_own_game_even_for_someone_in_two(site):
    with NapCat(site) as qq:
        first = Table(qq, 2000).start_grail("冬木")
        page = link_from_chat(site, qq, first.players[0])
        second = Table(qq, 3000, players=[first.players[0], 3005]).open("圣杯", "雪原")
        qq.say(first.players[0], ".切换 雪原\n.建卡 林秋\n.预设 码头 侦察")
        qq.say(3005, ".建卡 苏白\n.预设 码头 侦察")
        second.type(second.gm, ".gm 开始")
        assert second.game.state.stage == "running"
        # With a third game the bot has to ask again, and keeps the order until it is told.
        Table(qq, 4000, players=[first.players[0]]).open("命运", "子夜")
        qq.ask(first.players[0], ".行动 教堂 部署 藏起铜铃", expecting="雪原")
        seen = [page.type(text) for text in (".切换", ".切换 雪原", ".切换 2", ".切换 冬木", ".选 101", ".行动")]
        for text in seen:
            echoes = said(text, "lobby.your_games", typed="雪原")
            assert "藏起铜铃" not in text and text.count("雪原") == len(echoes)
        here, there = page.type(".行动 码头 侦察"), qq.ask(first.players[0], ".切换 雪原")
        assert says(here, "grail.receipt", heading="recorded") and "冬木" in here and "雪原" not in here
        assert says(there, "grail.receipt", heading="recorded") and "雪原" in there and "冬木" not in there

        rival = link_from_chat(site, qq, first.gm)
        assert "藏起铜铃" in link_from_chat(site, qq, second.gm).read("overview")
        assert not any("藏起铜铃" in rival.read(tab) for tab in GM_TABS)
        site.settle()


def test_an_invitation_survives_previews_and_seats_one_person(site):
    gm = site.open()
    invitation = gm.invite()
    for _ in range(2):
        assert site.http.head(invitation.address).status_code == 200
        assert "冬木" in invitation.read()
    assert says(invitation.reply(invitation.post(nickname=" ")), "web.needs_nickname")
    seated = invitation.post(nickname="阿青").headers
    own, cookie = seated["location"].partition("?")[0], seated["set-cookie"].partition(";")[0]
    assert site.http.get(invitation.address, headers={"Cookie": cookie}).headers["location"] == own
    assert own not in gm.get(tab="setup").text

    site.http.cookies.clear()
    assert gets_nothing(invitation)


def test_the_host_can_replace_a_lost_gm_link_but_not_unseen(site):
    gm, lin, _ = site.start_game(name="丢了")
    ((game, account),) = site.sql(
        "SELECT games.id, user_id FROM games JOIN members ON game_id = games.id WHERE name = '丢了' AND seat = 'gm'"
    )
    assert PUBLIC_URL in words(site.hall.post(do="reissue", game=game, gm=identity.bare(account)))
    assert gets_nothing(gm)
    assert says(lin.read("group"), "web.gm_relinked")


def test_a_post_from_another_site_or_a_huge_one_is_not_carried_out(site):
    _, lin, _ = site.start_game()
    order = {"text": ".行动 码头 挑衅"}
    for origin in ("cross-site", "same-site"):
        assert site.http.post(lin.address, data=order, headers={"Sec-Fetch-Site": origin}).status_code == 403
    assert lin.post(**order, padding="x" * 100_001).status_code == 413
    assert lin.get(**order).status_code == 200
    assert [plan["action"] for plan in said(lin.type(".行动"), "grail.order")] == ["部署"]


def test_tokens_stay_out_of_referers_logs_and_the_database(site):
    gm, lin, _ = site.start_game()
    for page in (site.hall, gm, lin):
        headers = page.get().headers
        assert (headers["referrer-policy"], headers["cache-control"]) == ("no-referrer", "no-store")
    kept = [path for path in site.folder.rglob("*") if path.is_file() and path.name != "web-token.txt"]
    assert {"zishi.db", "zishi.log", "stderr.txt"} <= {path.name for path in kept}
    assert not any(page.token.encode() in path.read_bytes() for path in kept for page in (site.hall, gm, lin))


def test_users_text_stays_text(site):
    markup = '"><i x={{7*7}}>'
    gm = site.open(name=markup)
    lin, su = gm.invite().claim(markup), gm.invite().claim("乙")
    lin.type(f".建卡 林<i x>\n.外貌 {markup}\n.预设 码头 干涉 {markup}\n.问 </textarea>{markup}")
    su.type(".建卡 苏白\n.预设 码头 侦察")
    gm.type(f".gm 开始\n.gm 公告 {markup}\n.gm 改稿 苏白 </textarea>{markup}")
    pages = [gm.get(tab=tab) for tab in (*GM_TABS, "group")] + [site.hall.get(), lin.post(text=markup)]
    pages += [lin.get(tab=tab) for tab in ("act", "mail", "sheet", "group")]
    gm.type(".gm 结束 确认")
    for page in [*pages, gm.get(get="chronicle.html")]:
        assert "<i x" not in page.text and "&lt;i x={{7*7}}&gt;" in page.text


def test_deleting_the_hosts_token_revokes_it(site):
    path = site.home / "web-token.txt"
    token = path.read_text()
    path.unlink()
    assert gets_nothing(site.hall)
    path.write_text(token)


def test_a_link_past_its_rate_is_refused_and_holds_up_no_other(tmp_path):
    with Site(tmp_path, ZISHI_RATE_LIMIT=2) as limited:
        limited.seed("limited")
        hasty, other = limited.open(), limited.open()
        assert [hasty.get().status_code for _ in range(11)] == [200] * 10 + [429]
        assert other.get().status_code == 200


def test_a_spectator_becomes_a_gm_only_by_accepting_on_their_own_page(site):
    gm, _, _ = site.start_game()
    watcher = gm.invite("旁观").claim("路人")
    assert says(gm.type(".gm 协管 路人"), "invitations.on_page")
    assert says(watcher.type(".gm 总览"), "host.not_yours")
    assert says(watcher.type(".接受"), "gm.you_are_gm")
    assert "林秋" in watcher.read("overview")
