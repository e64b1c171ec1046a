import io

import openpyxl

from rules.grail.content.classes import ServantClass
from tests.support.pack_files import saved, zipped
from tests.support.said import says
from tests.support.site import words

SCRIPT = 'name = "雨夜"\n[[riddles]]\nquestion = "你笑它也笑"\nanswers = ["镜子"]\n'


def test_a_roster_written_into_the_template_is_what_gets_summoned(site):
    gm = site.open()
    book = openpyxl.load_workbook(io.BytesIO(gm.get(get="template").content))
    example = {heading.value: cell.value for heading, cell in zip(book.active[1], book.active[2], strict=True)}
    for number, kind in enumerate(ServantClass):
        changes = {"真名": f"大禹{number}世", "职阶": kind.value, "宝具": f"九河既导{number}", "技能1": f"不入{number}"}
        book.active.append(list((example | changes).values()))
    assert says(gm.upload(("我的从者.xlsx", saved(book))), "pack.chosen", name="我的从者")

    players = [gm.invite().claim(name) for name in "甲乙"]
    for player, name in zip(players, ("林秋", "苏白"), strict=True):
        player.type(f".建卡 {name}\n.预设 码头 侦察")
    gm.type(".gm 开始")
    assert all("九河既导" in player.read("sheet") for player in players)
    assert says(gm.upload(("我的从者.xlsx", saved(book))), "web.upload.only_checked", name="我的从者")


def test_the_riddle_template_and_a_script_each_become_the_games_script(site):
    gm = site.open("vof")
    gm.upload(("谜题.xlsx", gm.get(get="template").content))
    assert says(gm.type(".gm 剧本"), "vof.script.draft", scenario="谜题")
    gm.upload(("雨夜.toml", SCRIPT.replace("\n", "\r\n").encode("utf-8-sig")))
    assert says(gm.type(".gm 剧本"), "vof.script.draft", scenario="雨夜")

    refused = gm.upload(("坏的.toml", SCRIPT.replace("answers", "answer").encode()))
    assert says(refused, "web.upload.refused") and "坏的.toml" in refused and "answers" in refused
    assert says(gm.type(".gm 剧本"), "vof.script.draft", scenario="雨夜")


def test_a_player_cannot_upload(site):
    gm = site.open("vof")
    player = gm.invite().claim("甲")
    site.http.post(f"{player.address}?upload", files=[("files", ("雨夜.toml", SCRIPT.encode()))])
    assert "雨夜" not in gm.type(".gm 剧本")


def test_an_upload_shows_what_was_read_and_what_was_not(site):
    answer = site.open("vof").upload(("谜题.csv", "谜面,谜底,作者\n你笑它也笑,镜子/倒影,我\n".encode("gbk")))
    assert says(answer, "vof.script.draft", scenario="谜题")
    assert says(answer, "sheet.riddle", answers=["镜子", "倒影"])
    assert says(answer, "sheet.unused_columns", columns=["作者"])


def test_an_upload_past_the_limit_is_refused(site):
    upload = [("files", ("a.toml", b" " * 2_400_000))]
    assert site.http.post(f"{site.open().address}?upload", files=upload).status_code == 413


def test_a_newer_script_or_chronicle_is_refused_by_name(site):
    gm = site.open("vof")
    newer = f"format = 99\nweather = 1\n{SCRIPT}"
    for upload in (("雨夜.toml", newer.encode()), ("雨夜.zip", zipped({"雨夜.toml": newer}))):
        answer = gm.upload(upload)
        assert says(answer, "pack.newer", found="99") and "weather" not in answer
    site.sql("""INSERT INTO chronicles SELECT max(id), '{"format": 2}', '' FROM games""")
    assert says(words(gm.get(get="chronicle.html")), "chronicle.newer", found=2)
