"""Pictures and files, from the implementation's segments to what it is given to send."""

import re
from base64 import b64decode, b64encode

import pytest
from pylibob import segment
from pylibob.exception import OneBotImplError

from bot.games.pictures import LARGEST
from bot.packs.files import MOST_BYTES
from rules.core.text.pictures import MARK, shown
from tests.support.bridge import Bridge
from tests.support.files import SCRIPT, Files, FileServer, picture
from tests.support.napcat import NapCat, text
from tests.support.process import eventually, holds
from tests.support.qq_table import Table, recorded
from tests.support.said import Like, says
from tests.support.site import PUBLIC_URL, Page, Site

RED, BLUE = picture("red"), picture("blue", "JPEG")
IMPORTED = Like("vof.script.draft", scenario="雨夜")
NO_DRAWINGS = "runtime().illustrate_report = None"


@pytest.fixture
def server():
    with FileServer() as running:
        yield running


@pytest.fixture
def files(qq, server, tmp_path):
    return Files(qq, server, tmp_path)


def pictures(qq):
    """By chat."""
    qq.flush()
    qq.bot.settle()
    found = {}
    for message in qq.arrived:
        assert message.text == shown(message.text)
        for one in message.pictures:
            found.setdefault(message.chat, []).append(one)
    return found


def test_each_picture_goes_with_its_own_words_and_no_other_is_fetched(qq, files, server):
    qq.bot.inject(NO_DRAWINGS)
    table = Table(qq).start_grail()
    gm, (lin, _) = table.gm, table.players
    typed = server.put(RED)
    qq.say(4242, [files.image(RED)])
    qq.say(lin, [files.image(RED)], table.group)
    qq.say(lin, [files.image(RED, sub_type=1)])
    qq.say(lin, [{"type": "json", "data": {"data": f'{{"url": "{typed}"}}'}}])
    since = len(qq.arrived)
    qq.flush()
    assert {one.chat for one in qq.arrived[since:]} == {999}
    order = qq.ask(lin, [text(".行动 码头"), files.image(RED), text(" 侦察")])
    assert recorded(order) and says(order, "files.picture_left", alone=False)
    assert says(qq.ask(lin, [{"type": "record", "data": {"url": typed}}]), "files.left_out", kind="voice")
    assert says(qq.ask(lin, [files.file("雨夜.toml", SCRIPT)]), "files.not_imported", hosts=False)
    assert says(qq.ask(gm, [files.file("雨夜.toml", SCRIPT)]), "files.not_imported", hosts=True)
    assert says(qq.ask(lin, [text(".传信 9号 看"), files.image(RED)]), "grail.letter.no_contact")
    assert says(qq.ask(lin, [text(".gm 公告 看"), files.image(RED)]), "host.not_yours")
    code = f"[CQ:image,file=a.png,url={typed}]"
    qq.ask(gm, f".gm 公告 {code}")
    qq.ask(gm, "", message=f".gm 公告 &#91;{code[1:-1]}&#93;")
    assert not server.asked and not pictures(qq)

    qq.say(gm, [text(".gm 私信 林秋 信物"), files.image(RED), text("\n"), files.image(BLUE), text(".gm 公告 地图")])
    qq.expect(table.group, f"地图{MARK}")
    assert pictures(qq) == {gm: [RED], lin: [RED], table.group: [BLUE]}
    qq.ask(gm, "", message=f".gm 公告 字符串[CQ:image,file=a.png,url={typed}]")
    assert pictures(qq)[table.group] == [BLUE, RED]


def test_a_riddles_picture_outlasts_its_link_a_restart_and_a_restore(bot, server, tmp_path):
    with NapCat(bot) as qq:
        files, table = Files(qq, server, tmp_path), Table(qq, seats=3).open("命运")
        for player, name in zip(table.players, ("林秋", "苏晚", "陆沉"), strict=True):
            qq.ask(player, f".建卡 {name}")
        assert says(qq.ask(table.gm, [files.image(RED)]), "files.picture_left", alone=True)
        assert not server.asked
        qq.ask(table.gm, ".gm 谜题 这是哪里 | 钟楼 附图")
        assert pictures(qq) == {table.gm: [RED]}
    server.contents.clear()
    bot.kill()
    assert bot.command("backup", "copy.db").returncode == 0
    bot.sql("DELETE FROM pictures")
    bot.engine.dispose()
    assert bot.command("restore", "copy.db", "--force").returncode == 0
    with NapCat(bot.start()) as qq:
        bot.inject(NO_DRAWINGS)
        qq.say(table.gm, ".gm 开始\n.gm 出题 小说")
        qq.expect(table.group, f"这是哪里{MARK}")
        assert pictures(qq)[table.group] == [RED] and not pictures(qq).keys() & set(table.players)


def test_slow_downloads_keep_their_senders_orders_in_line_and_hold_up_nobody(qq, files, server):
    tables = [Table(qq, group).open("命运") for group in range(2000, 7000, 1000)]
    table = Table(qq).start_grail()
    images = [files.image(RED) for _ in range(len(tables) + 1)]
    gates = [server.hold(one["data"]["url"]) for one in images]
    for one, image in zip([*tables, table], images, strict=True):
        qq.say(one.gm, [text(".gm 公告 第一条"), image])
    qq.say(table.gm, ".gm 公告 第二条")
    eventually(lambda: len(server.asked) == len(images))
    assert recorded(qq.ask(table.players[0], ".行动 码头 侦察"))
    # Reading a file is long work, for which no download has taken a thread.
    other = Table(qq, 8000)
    qq.ask(other.gm, ".开团 命运 别团", other.group)
    qq.ask(other.gm, [files.file("雨夜.toml", SCRIPT)], expecting=IMPORTED)
    assert "第二条" not in "".join(qq.heard(table.group))
    for gate in gates:
        gate.set()
    qq.expect(table.group, "第二条")
    assert re.findall("第.条", "".join(qq.heard(table.group))) == ["第一条", "第二条"]


def test_a_picture_that_cannot_be_had_refuses_its_command(qq, files, server):
    table = Table(qq).open()
    files.same_machine = False
    huge = RED + bytes(LARGEST)
    with FileServer() as elsewhere:
        for image, key in [
            (files.image(RED, expired=True), "files.not_fetched"),
            (files.image(RED, url=server.put(elsewhere.put(RED))), "files.not_fetched"),
            (files.image(RED, url=f"file://{__file__}", file=__file__), "files.not_fetched"),
            (files.image(b"<html>"), "files.not_a_picture"),
            (files.image(huge), "files.too_large"),
            (files.image(huge, file_size="10"), "files.too_large"),
        ]:
            assert says(qq.ask(table.gm, [text(".gm 公告 没发出"), image]), key)
        assert not elsewhere.asked
    files.base64 = True
    qq.ask(table.gm, [text(".gm 公告 过期的"), files.image(RED, expired=True)])
    qq.ask(table.gm, [text(".gm 公告 转了一道的"), files.image(BLUE, url=server.put(server.put(BLUE)))])
    assert pictures(qq) == {table.group: [RED, BLUE]} and "没发出" not in "".join(qq.heard(table.group))
    assert "ERROR" not in qq.bot.log


def test_words_whose_picture_is_blocked_arrive_without_it_and_the_gm_is_told(qq, files):
    table = Table(qq).start_grail()
    lin = table.players[0]
    qq.fate = lambda message: "refused" if message.pictures and message.chat == lin else "ok"
    qq.ask(table.gm, [text(".gm 私信 林秋 信物"), files.image(RED)])
    for minute in (1, 2):
        qq.bot.settle()
        qq.bot.set_clock(f"2027-01-04 10:0{minute}")
    assert "信物" in qq.expect(lin, Like("files.sent_without"))
    qq.expect(table.gm, Like("files.undelivered"))
    qq.fate = lambda message: "ok"
    qq.ask(lin, ".收件箱")
    assert pictures(qq)[lin] == [RED]


def test_a_file_is_imported_however_the_implementation_hands_it_over(qq, files, server):
    table = Table(qq).open("命运")

    def imports(**how):
        qq.ask(table.gm, ".gm 剧本 无")
        sent = files.file("雨夜.toml", SCRIPT, **how)
        files.file("雨夜.toml", SCRIPT.replace("雨夜".encode(), "别人".encode()))
        return holds(qq.ask(table.gm, [sent]), IMPORTED)

    assert imports() and imports(like="LLBot")
    files.addresses = False
    assert imports()
    files.same_machine = False
    assert not imports() and says(qq.heard(table.gm)[-1], "files.not_fetched")
    assert table.game.state.draft.scenario is None
    files.base64 = True
    assert imports()

    qq.ask(table.gm, ".gm 剧本 无")
    since, file = len(qq.arrived), {"name": "雨夜.toml", "size": len(SCRIPT), "url": server.put(SCRIPT)}
    qq.push(post_type="notice", notice_type="offline_file", user_id=table.gm, file=file)
    qq.expect(table.gm, IMPORTED, since)

    files.addresses, asked, before = True, len(server.asked), table.game.document
    assert says(qq.ask(table.gm, [files.file("剧本.docx", SCRIPT)]), "files.unsupported")
    assert says(qq.ask(table.gm, [files.file("大.zip", bytes(MOST_BYTES + 1))]), "files.too_large", picture=False)
    assert len(server.asked) == asked
    assert says(qq.ask(table.gm, [files.file("坏.toml", SCRIPT.replace(b"answers", b"x"))]), "web.upload.refused")
    assert table.game.document == before


def test_a_page_shows_a_picture_to_its_readers_alone(tmp_path, database_url, server):
    with Site(tmp_path, database_url, ZISHI_PUBLIC_URL=PUBLIC_URL) as site, NapCat(site) as qq:
        files, table = Files(qq, server, tmp_path), Table(qq).start_grail()
        stranger = Table(qq, 2000).open().gm
        qq.ask(table.gm, [text(".gm 私信 林秋 信物"), files.image(RED), text("\n.gm 公告 地图"), files.image(BLUE)])
        site.settle()
        gm, lin, shen, other = (
            Page(site, re.search(r"/table/\w+", qq.ask(user, ".链接"))[0])
            for user in (table.gm, *table.players, stranger)
        )

        def tokens(page, tab):
            markup = page.get(tab=tab).text
            assert markup == shown(markup)
            return re.findall(r"get=picture&id=(\w+)", markup)

        [secret], [public] = tokens(lin, "mail"), tokens(shen, "group")
        assert tokens(gm, "journal") == [secret, public] and not tokens(shen, "mail")
        assert [page.get(get="picture", id=secret).content == RED for page in (gm, lin, shen, other)] == [1, 1, 0, 0]
        assert shen.get(get="picture", id=public).headers["content-type"] == "image/jpeg"
        assert lin.get(get="picture", id="%").status_code == 404


@pytest.mark.parametrize("form", ["url", "data", "path"])
def test_onebot_12_hands_over_a_file_and_a_picture_in_any_one_form(bot, server, tmp_path, form):
    held, uploaded = {"1": ("雨夜.toml", SCRIPT), "2": ("a.jpg", BLUE)}, []

    async def get_file(file_id: str, type: str):
        if type != form:
            raise OneBotImplError(10004, None, "unsupported")
        name, content = held[file_id]
        (path := tmp_path / name).write_bytes(content)
        return {
            "name": name,
            form: {"url": server.put(content), "data": b64encode(content).decode(), "path": str(path)}[form],
        }

    async def upload_file(type: str, name: str, data: str):
        uploaded.append((name.rpartition(".")[2], b64decode(data)))
        return {"file_id": "3"}

    bridge = Bridge(bot)
    bridge.impl.register_action_handler("get_file", get_file)
    bridge.impl.register_action_handler("upload_file", upload_file)
    with bridge:
        eventually(lambda: bot.health()["accounts"] == 1)
        bridge.ask("gm", ".开团 命运 书页", "群")
        bridge.say("gm", "", before=[segment.File("1")])
        bridge.expect("gm", IMPORTED)
        bridge.say("gm", ".gm 公告 地图", before=[segment.Image("2")])
        bridge.expect("群", f"地图{MARK}")
    assert uploaded == [("jpg", BLUE)]
