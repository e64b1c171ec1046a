"""Changing settings in the console. Every server that is named is the tests' own."""

import html
import re
import socket

import pytest
from playwright.sync_api import expect

from plugins.web.fonts import find_font
from tests.support.browser import PHONE
from tests.support.gateway import Gateway
from tests.support.gateway_server import APP_ID, SECRET
from tests.support.napcat import NapCat
from tests.support.process import eventually
from tests.support.qq_table import Table
from tests.support.said import Like, says
from tests.support.site import Site, accounts_on

OWN = "# 我的设置\r\nZISHI_PLUGINS=door.py\r\nDOOR_GREETING=你好，欢迎来玩\r\n"
# Somebody else's plugin, with a page at the root.
DOOR = """
import nonebot
from nonebot.permission import SUPERUSER

nonebot.get_app().get("/")(lambda: nonebot.get_driver().config.door_greeting)
knock = nonebot.on_command("knock", permission=SUPERUSER)


@knock.handle()
async def _():
    await knock.send("come in")
"""


@pytest.fixture(scope="module")
def silent():
    """The address of a server that never answers."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield f"127.0.0.1:{server.getsockname()[1]}"


@pytest.fixture(scope="module")
def running_site(tmp_path_factory, silent):
    folder = tmp_path_factory.mktemp("site")
    (folder / ".env").write_bytes(OWN.encode("gbk"))
    (folder / "door.py").write_text(DOOR)
    settings = {"ZISHI_SEND_INTERVAL": "", "ZISHI_RATE_LIMIT": "", "ZISHI_QQ_API": f"http://{silent}"}
    with Site(folder, ZISHI_BARK_URL=f"http://{silent}/fixed-secret", **settings) as site:
        save(site, ZISHI_SEND_INTERVAL="0", ZISHI_RATE_LIMIT="0")
        yield site


def attempt(site, **fields):
    return site.http.post(f"{site.hall.address}?tab=settings", data={"do": "settings"} | fields)


def save(site, **fields):
    response = attempt(site, **fields)
    assert says(site.hall.reply(response), "console.settings.saved"), site.hall.reply(response)
    return response


def boxes(response):
    return {
        key: html.unescape(value) for key, value in re.findall('name="([A-Z_]+)" value="(.*?)"', response.text, re.S)
    }


def in_force(site, name):
    return site.inject(f"print(runtime().settings.{name})").strip()


def test_superusers_count_at_once_for_other_plugins_too_and_outlast_a_restart(site):
    def joins_for(qq, *users):
        qq.calls.clear()
        for user in users:
            qq.push(
                post_type="request", request_type="group", sub_type="invite", user_id=user, group_id=9, flag=f"{user}"
            )
        qq.flush()
        return [call["flag"] for call in eventually(lambda: qq.called("set_group_add_request"))]

    with NapCat(site) as qq:
        save(site, SUPERUSERS=" “７７”，\n88 ")
        assert joins_for(qq, 66, 77) == ["77"]
        assert says(site.hall.read("checks"), "doctor.plugins", names=["door.py"])
        assert qq.ask(88, "/knock", group=9) == "come in"
        save(site, SUPERUSERS="66")
        assert joins_for(qq, 77, 66) == ["66"]
    site.kill()
    with NapCat(site.start()) as qq:
        assert joins_for(qq, 77, 66) == ["66"]
    assert (site.folder / ".env").read_bytes().startswith(OWN.encode("gbk"))
    assert site.http.get("/").json() == "你好，欢迎来玩"


def test_the_public_url_and_the_limits_take_effect_at_once(site):
    with NapCat(site) as qq:
        table = Table(qq).open()
        assert says(qq.ask(table.gm, ".链接"), "web.no_public_url")
        save(site, ZISHI_PUBLIC_URL='"https://zishi.example/"')
        link = re.search(r"https://zishi\.example(/table/\w+)", qq.ask(table.gm, ".链接"))[1]

        save(site, ZISHI_RATE_LIMIT="１")
        assert says(qq.ask(5, ".r 1d1"), "dice.result") and says(qq.ask(5, ".r 1d1"), "host.too_fast", most=1)
        assert [site.http.get(link).status_code for _ in range(6)] == [200] * 5 + [429]

        # A minute apart, and so at least six seconds between any two.
        save(site, ZISHI_SEND_INTERVAL="60", ZISHI_RATE_LIMIT="0")
        for user in range(100, 130):
            qq.say(user, ".r 1d1")
        eventually(lambda: site.health()["outbox"] >= 20, "a queue to form")
        save(site, ZISHI_SEND_INTERVAL="0")
        eventually(lambda: all(map(qq.heard, range(100, 130))), "the queue to empty")


@pytest.mark.parametrize(
    ("fields", "key"),
    [
        ({"SUPERUSERS": '小明"><b>'}, "SUPERUSERS"),
        ({"ZISHI_SEND_INTERVAL": "2秒", "ZISHI_RATE_LIMIT": "17"}, "ZISHI_SEND_INTERVAL"),
        ({"ZISHI_RATE_LIMIT": "5\nZISHI_PLUGINS=evil"}, "ZISHI_RATE_LIMIT"),
        ({"ZISHI_PUBLIC_URL": "zishi.example"}, "ZISHI_PUBLIC_URL"),
    ],
)
def test_a_wrong_value_gets_the_files_own_error_and_stays_in_its_box(site, fields, key):
    before = (site.folder / ".env").read_bytes(), boxes(site.hall.get(tab="settings"))
    refused = attempt(site, **fields)
    assert says(site.hall.reply(refused), f"setup.wants.{key}")
    assert fields.items() <= boxes(refused).items()
    assert ((site.folder / ".env").read_bytes(), boxes(site.hall.get(tab="settings"))) == before


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        (
            {"ZISHI_PLUGINS": "evil", "ZISHI_HOME": "x", "HOST": "0.0.0.0", "ZISHI_QQ_API": "x"},
            Like("console.settings.nothing"),
        ),
        ({"ZISHI_BARK_URL": "another"}, Like("console.settings.fixed", keys=["ZISHI_BARK_URL"])),
        ({"ZISHI_FONT": "door.py"}, Like("console.settings.no_font")),
        ({"ZISHI_QQ_APP_ID": "1", "ZISHI_QQ_SECRET": ""}, Like("console.settings.half_a_bot")),
    ],
)
def test_what_may_not_be_set_or_would_do_nothing_is_not_saved(site, fields, fault):
    before = (site.folder / ".env").read_bytes()
    assert says(site.hall.reply(attempt(site, **fields)), fault.key, **fault.facts)
    assert (site.folder / ".env").read_bytes() == before


def test_a_secret_is_kept_literally_and_never_shown_until_it_is_cleared(site):
    secret = "hunter2${HOME}#'\\"
    pages = [
        save(site, ZISHI_QQ_APP_ID="102", ZISHI_QQ_SECRET=secret),
        save(site, ZISHI_QQ_APP_ID="103", ZISHI_QQ_SECRET=""),
        attempt(site, ZISHI_QQ_APP_ID="103", ZISHI_QQ_SECRET="hunter2 密"),
        *(site.hall.get(tab=tab) for tab in ("", "checks", "settings")),
    ]
    assert (in_force(site, "qq_app_id"), in_force(site, "qq_secret")) == ("103", secret)
    # So the file says the same.
    assert says(site.hall.read("checks"), "doctor.settings")
    shown = "".join(page.text for page in pages) + site.log
    assert "hunter2" not in shown and "fixed-secret" not in shown
    assert "ZISHI_BARK_URL" not in boxes(pages[-1]) and "ZISHI_BARK_URL" in pages[-1].text
    save(site, ZISHI_QQ_APP_ID="103", ZISHI_QQ_SECRET="", clear="1")
    assert (in_force(site, "qq_app_id"), in_force(site, "qq_secret")) == ("None", "None")
    assert b"hunter2" not in (site.folder / ".env").read_bytes()


def test_the_official_bot_is_set_up_mended_and_taken_out_without_a_restart(tmp_path):
    def home_shows(accounts):
        eventually(lambda: accounts_on(site.hall.get()) == accounts, accounts)

    with Gateway() as qq, Site(tmp_path, ZISHI_QQ_API=qq.url) as site:
        qq.bot = site
        save(site, ZISHI_QQ_APP_ID=APP_ID, ZISHI_QQ_SECRET="mistyped")
        home_shows({APP_ID: "disconnected"})
        why = site.inject(f"from bot.messages import render; print(render(runtime().troubles['qqbot:{APP_ID}']))")
        assert why.strip() in site.hall.read() and site.health()["status"] == "account unavailable"
        save(site, ZISHI_QQ_APP_ID=APP_ID, ZISHI_QQ_SECRET=SECRET)
        home_shows({APP_ID: "connected"})
        assert says(qq.ask(1001, ".r 1d1"), "dice.result")
        save(site, ZISHI_QQ_APP_ID=APP_ID, ZISHI_QQ_SECRET="", clear="1")
        home_shows({})


@pytest.mark.skipif(find_font(None) is None, reason="no Chinese font")
def test_a_font_is_used_at_once(tmp_path):
    (tmp_path / "bad.ttf").write_text("not a font")
    (tmp_path / ".env").write_text("ZISHI_FONT=bad.ttf")
    (tmp_path / "我的 字体.ttc").symlink_to(find_font(None).path)
    with Site(tmp_path) as site:
        gm = site.open()
        assert gm.get(get="map").status_code == 404
        save(site, ZISHI_FONT='"我的 字体.ttc"')
        assert gm.get(get="map").headers["content-type"] == "image/png"


def test_a_browser_keeps_a_refused_secret_in_its_box_and_nowhere_else(site, visit, silent):
    host = visit(site.hall.address, PHONE)
    host.tab("设置")
    form = host.form("发信邮箱")
    box = form.get_by_role("textbox")
    box.fill(f"me:hunter2@{silent}")
    host.press("保存", form)
    assert says(host.reply, "setup.wants.ZISHI_SMTP_URL")
    expect(box).to_have_value(f"me:hunter2@{silent}")
    assert "hunter2" not in host.page.evaluate("JSON.stringify(sessionStorage)")
    host.press("关闭")
    box.fill(f"smtp://me:hunter2@{silent}?from=me@zishi.example")
    host.press("保存", form)
    expect(box).to_have_value("")
    assert "hunter2" in in_force(site, "smtp_url")
    host.press("关闭")
    host.press("清除", form)
    assert in_force(site, "smtp_url") == "None"
