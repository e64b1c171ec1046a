"""Upgrading a database in which no id has a platform.

The fixture is a backup that 0.1.0 took of itself at 10:00 on 2027-01-04, with these games:

| Account | Game | Group | GM | Players | Left in it |
|---|---|---|---|---|---|
| QQ 10000 | 冬木 | 1000 | 1001 | 1002, 1003 | 1002's link, and two orders from 1002 |
| telegram 777 | 电报甲 | 500 | 2001 | 1002, 2003 | An offer to 2004; 2003's order, held until a game is chosen |
| telegram 777 | 电报乙 | 600 | 2002 | 2005, 2003 | 2005's link, and a letter on its way to 2005 |
| telegram 777 | 电报丙 | 700 | 2006 | | 2003 watches |
| wechat wxid_bot | 微信团 | 123@chatroom | wxid_gm | wxid_a, wxid_b | |
| web | 网页团 | | 老周 | 阿青 | Both links, and an invitation |
"""

import lzma
from pathlib import Path
from unittest.mock import ANY

import pytest
from sqlalchemy import MetaData, func, insert, select

from bot.store.database import connect, migrate
from tests.support.bridge import Bridge
from tests.support.napcat import NapCat
from tests.support.process import eventually
from tests.support.qq_table import recorded
from tests.support.said import Like, said, says
from tests.support.site import Page, Site

FIXTURE = Path(__file__).with_name("fixtures") / "0.1.0-platforms.db.xz"
TOKENS = {
    "1002": "3da298c915fca2f84e24d5052417ba60",
    "2005": "30b3dbd2399614010ad4ecccd15d199e",
    "老周": "ba95a6233dc2193c3e97c07acad03cbb",
    "阿青": "850070442acce499255f0ea4e5a7df29",
    "invitation": "0dae72b344c8d33e897a82ecf43b6fc3",
}


@pytest.fixture
def site(tmp_path, database_url):
    """The rows go in unmigrated, so that the bot upgrades each kind of database itself."""
    (tmp_path / "old.db").write_bytes(lzma.decompress(FIXTURE.read_bytes()))
    old, engine, tables = connect(f"sqlite:///{tmp_path / 'old.db'}"), connect(database_url), MetaData()
    migrate(engine, "0001")
    with old.connect() as source, engine.begin() as target:
        tables.reflect(source, only=lambda name, _: name != "alembic_version")
        for table in tables.sorted_tables:
            if rows := source.execute(select(table)).mappings().all():
                target.execute(insert(table), rows)
                if engine.dialect.name == "postgresql" and "id" in table.c and table.name != "users":
                    sequence = func.pg_get_serial_sequence(table.name, "id")
                    target.execute(select(func.setval(sequence, func.max(table.c.id))))
    old.dispose()
    engine.dispose()
    with Site(tmp_path, database_url, start="2027-01-04 10:05") as running:
        yield running
        assert "ERROR" not in running.log, running.log


def page(site, owner):
    return Page(site, f"/table/{TOKENS[owner]}")


def connected(site, accounts):
    eventually(lambda: site.health()["accounts"] == accounts)


def test_onebot_12_games_carry_on_once_their_accounts_connect(site):
    with (
        NapCat(site) as qq,
        Bridge(site, platform="telegram", account="777") as telegram,
        Bridge(site) as wechat,
    ):
        connected(site, 3)
        assert recorded(receipt := wechat.ask("wxid_a", ".行动 码头 部署")) and "微信团" in receipt
        assert recorded(receipt := telegram.ask("1002", ".行动 教堂 部署 电报的")) and "电报甲" in receipt
        assert "后交的" in qq.ask(1002, ".行动")
        assert says(qq.ask(2001, ".gm 总览"), "host.no_game")

        telegram.expect("2005", "没送到的信")
        assert "电报乙" in page(site, "2005").read()
        assert "暂存的" in telegram.ask("2003", ".切换 电报乙")
        assert says(telegram.ask("2004", ".接受"), "gm.welcome", name="林秋")
        assert says(telegram.ask("2001", ".gm 协管 1002"), "lobby.player_cannot_gm")
        assert "电报丙" in telegram.ask("2007", ".报名", "700")

        site.pass_time("2027-01-04 24:00")
        telegram.expect("500", "2027-01-06 24:00")
        wechat.expect("123@chatroom", "2027-01-06 24:00")
        qq.expect(1000, "2027-01-06 24:00")
    assert site.sql("SELECT * FROM guessed_accounts") == []
    accounts = site.sql("SELECT account FROM links ORDER BY account")
    assert [account for (account,) in accounts] == ["qq:10000", "telegram:777", "web:web", "wechat:wxid_bot"]


def test_an_old_game_joins_what_its_people_began_before_its_account_came_back(site):
    with Bridge(site, account="wxid_other") as other:
        connected(site, 1)
        other.ask("wxid_c", ".开团 圣杯 新团", "123@chatroom")
        other.ask("wxid_a", ".报名", "123@chatroom")
        with Bridge(site) as wechat:
            connected(site, 2)
            assert says(wechat.ask("wxid_a", ".切换"), "lobby.your_games", games=[[1, "微信团", ANY], [2, "新团", ANY]])
            assert recorded(wechat.ask("wxid_b", ".行动 码头 部署"))
            site.set_clock("2027-01-04 24:00")
            wechat.expect("123@chatroom", "2027-01-06 24:00")


def test_an_event_from_before_the_upgrade_is_still_known_when_pushed_again(site):
    with NapCat(site) as qq:
        qq.say(1002, ".行动 码头 部署 先交的", message_id=41, time=1799028000)
        qq.flush()
        assert qq.heard(1002) == []


def test_a_qq_game_whose_account_never_returns_moves_to_another(site):
    with NapCat(site, 10001) as qq:
        qq.ask(1001, ".gm 迁移", expecting=Like("delivery.moved"))
        assert "冬木" in qq.ask(1003, ".进度", 1000, expecting=Like("grail.progress.running", open=True, over=False))
        site.set_clock("2027-01-04 24:00")
        qq.expect(1000, "2027-01-06 24:00")


def test_links_and_invitations_still_open_their_pages(site):
    assert "林秋" in page(site, "1002").read("sheet")
    assert recorded(page(site, "1002").type(".行动 教堂 侦察"))
    assert "电报乙" in page(site, "2005").read()
    assert "网页团" in page(site, "阿青").read()
    assert "网页团" in page(site, "invitation").claim("小满").read()
    rows = said(page(site, "老周").type(".gm 协管"), "gm.table_row")
    assert {"阿青", "小满"} <= {row["nickname"] for row in rows if row["account"].startswith("web-")}
    assert not any("web:" in one.get().text for one in (site.hall, page(site, "老周"), page(site, "阿青")))


def test_an_old_backup_is_restored_and_gms_hear_of_it_on_every_platform(tmp_path, database_url):
    (tmp_path / "old.db").write_bytes(lzma.decompress(FIXTURE.read_bytes()))
    site = Site(tmp_path, database_url, start="2027-01-04 10:05")
    taken_at = "2027-01-04 10:00"
    assert says(site.command("restore", "old.db").stdout, "backup.restored", at=taken_at)
    with site, NapCat(site) as qq, Bridge(site, platform="telegram", account="777") as telegram:
        qq.expect(1001, Like("host.restored", at=taken_at))
        telegram.expect("2001", Like("host.restored", at=taken_at))
        assert says(page(site, "老周").read("mail"), "host.restored", at=taken_at)
