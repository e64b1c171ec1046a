"""The host's console: accounts, games, the doctor, backups and packs."""

import re
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from bot.store import codes
from tests.support.browser import PHONE
from tests.support.napcat import NapCat
from tests.support.process import TOKEN, eventually, zishi
from tests.support.qq_table import NAMES, Table
from tests.support.said import Like, said, says
from tests.support.site import Site, accounts_on, copyable, downloads_on, words, words_in

TABS = ("", "games", "checks", "backups", "packs", "settings")


def card(site, game):
    return re.search(f'data-game="{game.id}">(.*?)</section>', site.hall.get(tab="games").text, re.S)[1]


def state_becomes(site, account, state):
    eventually(lambda: accounts_on(site.hall.get()).get(str(account)) == state, f"{account} to be {state}")


def test_the_root_is_a_page_with_no_token_and_the_console_needs_one(site):
    root = site.http.get("/")
    assert root.status_code == 200 and "zishi token" in words(root)
    assert not re.search("[0-9a-f]{32}", root.text + str(root.headers)) and TOKEN not in root.text
    assert site.http.get("/" + re.search('href="([^"]*base.css[^"]*)"', root.text)[1]).status_code == 200

    site.hall.post(do="backup")
    download = downloads_on(site.hall.get(tab="backups"))[0]
    gm = site.open()
    assert not gm.get(**download.params).content.startswith(b"SQLite")
    assert site.http.get("/table/" + "0" * 32, params=download.params).status_code == 404
    gm.post(do="settings", SUPERUSERS="666")
    foreign = {"Sec-Fetch-Site": "cross-site"}
    posted = site.http.post(site.hall.address, data={"do": "settings", "SUPERUSERS": "666"}, headers=foreign)
    assert posted.status_code == 403 and not (site.folder / ".env").exists()


def test_a_token_that_the_host_chose_is_on_no_tab(site):
    assert [TOKEN in site.hall.get(tab=tab).text for tab in TABS] == [False] * len(TABS)
    assert copyable(site.hall.get())[0] == f"ws://127.0.0.1:{site.port}/onebot/v11/ws"


def test_an_account_is_followed_from_connecting_to_being_missed(site):
    with NapCat(site, 20001) as qq:
        state_becomes(site, 20001, "connected")
        table = Table(qq, 2100).open()
        qq.kick_offline()
        state_becomes(site, 20001, "logged out")
        assert says(site.hall.read(), "console.account.logged_out")
    state_becomes(site, 20001, "disconnected")
    checks = site.hall.read("checks")
    assert says(checks, "console.account.ailing", account="20001") and says(checks, "console.account.disconnected")
    assert "20001" in card(site, table.game)


def test_an_account_turns_up_while_the_host_is_typing(site, visit):
    host = visit(site.hall.address, PHONE)
    host.page.get_by_role("button", name="复制 URL").click()
    assert host.clipboard == f"ws://127.0.0.1:{site.port}/onebot/v11/ws"
    box = host.form("管理员").get_by_role("textbox")
    box.fill("100")
    with NapCat(site, 20002):
        expect(host.page.locator('[data-account="20002"]')).to_have_attribute("data-state", "connected", timeout=60_000)
    expect(box).to_be_focused()
    expect(box).to_have_value("100")


def test_a_game_shows_its_deadline_and_counts_of_mail_but_nobody_in_it(site):
    with NapCat(site, 20003) as qq:
        table = Table(qq, 2300).start_grail()
        game = table.game
        shown = card(site, game)
        # It started on the morning of the 4th.
        assert "截止：2027-01-04 24:00" in shown and "第1天" in shown and "data-failed" not in shown
        table.type(table.players[0], ".行动 码头 侦察")
        assert card(site, game) == shown

    def leave_in_outbox(status, held, at):
        site.sql(
            "INSERT INTO outbox (account, private, recipient, kind, game_id, prompts, status, held, attempts, next_try,"
            " created_at, last, text) VALUES ('qq:20003', true, :to, 'notice', :game, '', :status, :held, 0, 0, :at,"
            " true, '一封密信')",
            **{"to": f"qq:{table.players[1]}", "game": game.id, "status": status, "held": held, "at": at},
        )

    [(told_at,)] = site.sql("SELECT max(created_at) FROM mail WHERE game_id = :id AND audience = 'group'", id=game.id)
    for status, held in [("failed", False)] * 3 + [("pending", True)] * 2 + [("pending", False)]:
        leave_in_outbox(status, held, told_at)
    # Were this one counted, its writer would learn that its reader lives.
    leave_in_outbox("pending", True, told_at + 1)
    assert re.findall(r'data-(failed|held)="(\d+)"', card(site, game)) == [("failed", "3"), ("held", "2")]
    everything = "".join(site.hall.read(tab) for tab in ("", "games", "checks"))
    assert not any(one in everything for one in (*NAMES[:2], "一封密信", *(f"用户{one}" for one in table.players)))
    assert str(table.players[1]) not in card(site, game)


def test_a_day_that_waits_for_its_gm_reads_like_any_being_resolved(site):
    gm, *_ = site.start_game(name="<i>等")
    gm.type(".gm 房规 回应时限 0\n.gm 截止")
    assert "等待发布" in gm.read()
    shown = next(one for one in site.hall.get(tab="games").text.split("<section") if "&lt;i&gt;等" in one)
    assert "结算中" in shown and "截止" not in shown


def test_every_game_is_on_some_page_and_an_unreadable_one_hides_no_other(tmp_path, database_url):
    with Site(tmp_path, database_url) as site:
        for number in range(31):
            site.hall.post(do="open", rules="grail", name=f"团{number}号")
        site.sql('UPDATE games SET state = \'{"day": "真名"}\' WHERE id = 31')
        first, second = (site.hall.get(tab="games", n=page) for page in (1, 2))
        listed = [re.findall(r'data-game="(\d+)"', page.text) for page in (first, second)]
        assert listed == [[str(number) for number in range(31, 1, -1)], ["1"]]
        assert words(first).count("招募中") == 29 and "真名" not in first.text

        assert says(site.hall.read("checks"), "doctor.database", live=31)
        site.sql("UPDATE games SET state = (SELECT state FROM games WHERE id = 1) WHERE id = 31")
        made = site.hall.reply(listing := site.http.post(f"{site.hall.address}?tab=backups", data={"do": "backup"}))
        assert says(made, "console.backup.made")
        (tmp_path / "mine.db").write_bytes(site.http.get(downloads_on(listing)[0]).content)
    (elsewhere := tmp_path / "elsewhere").mkdir()
    assert says(zishi(elsewhere, "restore", tmp_path / "mine.db").stdout, "backup.restored", games=31)


def test_with_the_database_out_of_order_the_console_opens_on_the_doctor(tmp_path):
    with Site(tmp_path) as site:
        site.sql("ALTER TABLE links RENAME TO mislaid")
        assert says(site.hall.read(), "setup.bad_database") and says(site.hall.read(), "doctor.disk")


def test_a_moving_code_is_shown_once_and_the_table_is_told(site):
    with NapCat(site, 20004) as qq:
        game = Table(qq, 2400).open().game
        [command] = [one for one in copyable(site.hall.post(do="move", game=game.id)) if one.startswith(".gm 迁移 ")]
        qq.expect(2400, Like("moving.host_issued"))
    code = command.split()[-1]
    with site.looking() as session:
        assert codes.find(session.db, session.now, code).game_id == game.id
    assert code not in site.hall.get(tab="games").text + site.log
    assert says(site.hall.reply(site.hall.post(do="move", game=999_999)), "web.bad_form")


def test_only_the_backups_folders_own_files_are_served(site):
    folder = site.home / "backups"
    (folder / "link.db").symlink_to(site.home / "web-token.txt")
    (folder / "旧 #1&.db").write_bytes(b"mine")
    for name in ("../zishi.db", str(site.home / "zishi.db"), "../web-token.txt", "link.db", "", "none.db"):
        refused = site.hall.get(download=name)
        assert refused.status_code == 404 and says(words(refused), "console.backup.gone")
    served = [site.http.get(link) for link in downloads_on(site.hall.get(tab="backups"))]
    assert [one.content for one in served if not one.content.startswith(b"SQLite")] == [b"mine"]
    assert {one.headers["cache-control"] for one in served} == {"no-store"}


def test_the_last_ten_backups_made_here_are_kept_and_no_other_is_touched(site):
    folder = site.home / "backups"
    for path in folder.glob("manual-*"):
        path.unlink()
    old = [f"manual-2026-01-{day:02}-000000-000000.db" for day in range(1, 11)]
    for name in (*old, "manual-mine.db"):
        (folder / name).touch()
    site.hall.post(do="backup")
    *kept, new, mine = sorted(path.name for path in folder.glob("manual-*"))
    assert (kept, mine) == (old[1:], "manual-mine.db")
    with closing(sqlite3.connect(folder / new)) as copy:
        assert copy.execute("SELECT count(*) FROM games").fetchall() == site.sql("SELECT count(*) FROM games")


def test_a_backup_that_cannot_be_written_says_so(site):
    away = (site.home / "backups").rename(site.home / "away")
    try:
        assert says(site.hall.reply(site.hall.post(do="backup")), "console.backup.failed")
    finally:
        away.rename(site.home / "backups")


@pytest.mark.parametrize("tab", ["packs", "checks"])
def test_a_faulty_pack_is_named_and_nothing_in_a_pack_is_shown(site, tab):
    script = 'name = "末班车"\ndraw = 1\n[[riddles]]\nquestion = "某道题面"\nanswers = "某个谜底"\n'
    (site.home / "packs" / "@所有人" / "雨夜.toml").write_text(
        script + script[script.index("[[") :].replace("某", "另")
    )
    (site.home / "packs" / "草稿.toml").write_text(script.replace('"某个谜底"', "“某个谜底”"))
    page = site.hall.read(tab)
    assert [one["path"] for one in said(page, "pack.skipped")] == ["save/packs/草稿.toml"]
    assert ("雨夜" in page) == (tab == "packs")
    assert not any(secret in page for secret in ("末班车", "某道题面", "某个谜底"))


def test_the_doctor_finds_no_fault_in_the_bots_own_lock_and_port_but_sees_an_edited_file(site):
    def faults():
        return words_in(re.search('id="faults".*?</section>', site.hall.get(tab="checks").text, re.S)[0])

    assert says(site.hall.read("checks"), "doctor.settings")
    assert not says(faults(), "setup.cannot_listen") and not says(faults(), "setup.already_running")
    env = site.folder / ".env"
    try:
        env.write_text("ZISHI_HOME=elsewhere\n")
        assert says(faults(), "doctor.edited", keys=["ZISHI_HOME"])
        env.write_text("PORT: 1\n")
        assert says(faults(), "setup.bad_line", line=1)
    finally:
        env.unlink()
