import io

import pytest
from PIL import Image

from bot.quoting import BAR
from plugins.web.canvas import wrap
from plugins.web.fonts import find_font
from tests.support.napcat import NapCat
from tests.support.process import Bot, eventually
from tests.support.qq_table import Table
from tests.support.said import says

needs_font = pytest.mark.skipif(find_font(None) is None, reason="no Chinese font is installed")


def is_report(text):
    return says(text, "grail.public_report", day=1)


def map_and_report(bot):
    with NapCat(bot) as qq:
        table = Table(qq).start_grail()
        qq.ask(table.players[0], ".地图", expecting="港区")
        qq.say(table.gm, ".gm 截止")
        eventually(lambda: any(map(is_report, qq.heard(table.group))), "the report")
        return [one.kinds for one in qq.arrived if is_report(one.text) or says(one.text, "grail.map")]


@needs_font
def test_the_map_and_the_public_report_come_with_a_picture_and_their_text(site):
    assert map_and_report(site) == [("text", "image")] * 2


def test_without_a_font_there_is_text_alone_and_the_doctor_says_why(tmp_path):
    (tmp_path / "font.ttf").write_text("not a font")
    with Bot(tmp_path, ZISHI_FONT=tmp_path / "font.ttf") as bot:
        assert map_and_report(bot) == [("text",)] * 2
        assert says(bot.command("doctor").stdout, "web.doctor.no_font", chosen=str(tmp_path / "font.ttf"))


@needs_font
def test_a_players_map_changes_with_their_own_order_and_not_with_anothers(site):
    gm, lin, su = site.start_game()
    before = [page.get(get="map").content for page in (gm, lin, su)]
    assert Image.open(io.BytesIO(before[0])).format == "PNG"
    su.type(".行动 码头 挑衅")
    after = [page.get(get="map").content for page in (gm, lin, su)]
    assert [old != new for old, new in zip(before, after, strict=True)] == [True, False, True]


@needs_font
def test_a_users_line_keeps_its_bar_where_the_picture_wraps_it():
    rows = wrap(find_font(None), BAR + "字" * 40, 32, 400)
    assert len(rows) > 1 and all(row.startswith(BAR) for row in rows)
