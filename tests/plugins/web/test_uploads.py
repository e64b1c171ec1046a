import io
import zipfile
from datetime import date
from importlib.resources import files

import openpyxl
import pytest

from bot.commands.registry import load_registry
from bot.packs.loading import PackError
from plugins.grail import RULESET as GRAIL
from plugins.vof import RULESET as FATE
from plugins.web.uploads import read_pack
from rules.grail.content.classes import ServantClass
from tests.support.said import Like, says
from tests.support.site import words

REGISTRY = load_registry()
SCRIPT = 'name = "雨夜"\n[[riddles]]\nquestion = "你笑它也笑"\nanswers = ["镜子"]\n'


def zipped(members):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return stream.getvalue()


def saved(book):
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


def sheet(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return saved(book)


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


def test_a_zipped_folder_reads_as_the_pack_in_it():
    starter = {f"卡池/{path.name}": path.read_bytes() for path in (files("data") / "packs/grail").iterdir()}
    litter = {"__MACOSX/卡池/._pack.toml": b"\x00\x05", "卡池/说明.txt": b"notes"}
    assert read_pack(REGISTRY, GRAIL, [("卡池.ZIP", zipped(starter | litter))]) == read_pack(
        REGISTRY, GRAIL, list(starter.items())
    )


def test_a_sheet_as_people_keep_it_reads_like_a_clean_one():
    clean = sheet(["题面", "答案"], ["三七", "21/二十一"], ["一打", "12"])
    kept = sheet(
        ["我的谜题（第二版）"],
        [],
        ["序号", " 答 案", "題面", "备注"],
        [1, "21、二十一", "三七 ", "太简单"],
        [],
        [2, 12.0, "一打"],
        [3],
    )
    pack = read_pack(REGISTRY, FATE, [("谜题.xlsx", clean)])
    assert [list(riddle.answers) for riddle in pack.riddles] == [["21", "二十一"], ["12"]]
    assert read_pack(REGISTRY, FATE, [("谜题.xlsx", kept)]) == pack


def in_cell(row, column, **facts):
    return Like("web.sheet.fault", row=row, column=column, **facts)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        (
            "a.xlsx",
            sheet(["题面", "答案"], ["一半", date(2027, 1, 2)]),
            in_cell(2, "答案", cause=Like("web.sheet.date")),
        ),
        (
            "a.xlsx",
            sheet(["题面", "答案"], ["一打", 12], ["没答案", None]),
            in_cell(3, "答案", cause=Like("web.sheet.empty")),
        ),
        ("a.xlsx", sheet(["题面", "答案", "模式"], ["一打", 12, "散文"]), in_cell(2, "模式")),
        (
            "a.xlsx",
            sheet(["题面", "线索", "谜底"]),
            Like("web.sheet.headings", missing=["答案"], twice=[], unknown=["谜底"]),
        ),
        ("a.xlsx", sheet(["题面", "答案"]), Like("web.sheet.rows", empty=True)),
        ("a.xlsx", sheet(["题面", "答案"], *[["一打", 12]] * 1000), Like("web.sheet.rows", empty=False, most=1000)),
        ("a.xlsx", "题面,答案".encode(), Like("web.upload.unreadable")),
        ("a.xlsx", zipped({"xl/sharedStrings.xml": " " * 10_000_001}), Like("web.upload.too_large", megabytes=10)),
        ("a.zip", zipped({"a.toml": " " * 2_100_000}), Like("web.upload.too_large", megabytes=2)),
        ("a.toml", SCRIPT.encode("gbk"), Like("pack.encoding")),
        ("a.docx", b"PK", Like("web.upload.what_to_send")),
    ],
    ids=lambda value: "",
)
def test_a_wrong_upload_is_refused_with_its_cause(name, content, cause):
    with pytest.raises(PackError) as refused:
        read_pack(REGISTRY, FATE, [(name, content)])
    assert says(str(refused.value), cause.key, **cause.facts)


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


def test_a_sheet_keeps_a_fraction_and_a_row_of_numbers_whole():
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in (["题面", "答案"], ["几", "1/2/一半、1、2"]):
        book.active.append(row)
    book.save(content)
    assert read_pack(REGISTRY, FATE, [("a.xlsx", content.getvalue())]).riddles[0].answers == ["1/2", "一半", "1、2"]
