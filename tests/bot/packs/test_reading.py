"""Which files are read, and that every way in reads them alike."""

import subprocess
import sys

import pytest

from bot.commands.registry import load_registry
from bot.packs.loading import starter_pack, starter_path
from plugins.web.workbooks import template
from tests.support.chat import GROUP, Chat
from tests.support.fate import ST, Table
from tests.support.pack_files import read, refusal, riddles, sheet, zipped
from tests.support.said import Like, said, says
from tests.support.terminal import zishi

GRAIL = load_registry().rulesets["grail"]
RIDDLE = '[[riddles]]\nquestion = "你笑它也笑"\nanswers = ["镜子"]\n'
SCRIPT = f'name = "雨夜"\n{RIDDLE}'
OTHER = RIDDLE.replace("你笑", "你哭")
SHEET = sheet(["题面", "答案", "作者"], ["你笑它也笑", "镜子", "我"])


def test_a_zipped_folder_reads_as_the_pack_in_it():
    starter = {f"卡池/{path.name}": path.read_bytes() for path in starter_path(GRAIL).iterdir()}
    pack, remarks = read(zipped(starter | {"__MACOSX/卡池/._pack.toml": b"\0\5", "卡池/": b""}), "卡池.ZIP")
    assert (pack.model_dump(), remarks) == (starter_pack(GRAIL).model_dump(), "")


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("废弃/旧题.toml", "file.in_subfolder"),
        ("第二章.toml.txt", "file.renamed"),
        ("题.csv", "file.beside_toml"),
        ("封面.png", "file.unused"),
    ],
)
def test_what_a_zip_or_a_folder_holds_besides_is_named(tmp_path, name, key):
    members = {"剧本/a.toml": SCRIPT, f"剧本/{name}": OTHER}
    pack, remarks = read(zipped(members), "a.zip")
    assert len(pack.riddles) == 1 and says(remarks, key, files=[name])
    for inner, text in members.items():
        (tmp_path / inner).parent.mkdir(exist_ok=True)
        (tmp_path / inner).write_text(text, "utf-8")
    assert says(zishi("pack check", tmp_path / "剧本").stdout, key)


def test_what_was_left_out_is_told_beside_the_fault_that_it_caused():
    text = refusal(zipped({"a.toml": 'name = "雨夜"\nst_hp = 9', "题.toml.txt": RIDDLE}), "a.zip")
    assert says(text, "pack.fault", place=["riddles"]) and says(text, "file.renamed", files=["题.toml.txt"])


@pytest.mark.parametrize("name", ["雨夜.toml.txt", "雨夜.txt"])
def test_toml_that_notepad_renamed_is_read(name):
    assert read(SCRIPT, name)[0] == read(SCRIPT, "雨夜.toml")[0]


def test_the_sheets_in_a_zip_add_up():
    pack, _ = read(zipped({"1.xlsx": SHEET, "2.csv": "题面,答案\n一打,12"}), "两章.zip")
    assert (pack.name, riddles(pack)) == ("两章", [("你笑它也笑", "镜子"), ("一打", "12")])


def test_a_name_zipped_by_windows_is_shown_as_it_was_written():
    name = "我的剧本/谜题.toml"
    stand_in = "x" * (len(name.encode("gbk")) - 5) + ".toml"
    content = zipped({stand_in: SCRIPT.replace("answers", "anwsers")}).replace(stand_in.encode(), name.encode("gbk"))
    (fault,) = said(refusal(content, "a.zip"), "pack.fault")
    assert (fault["file"], fault["cause"]) == (name, Like("pack.unknown_field", near=["answers"]))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.toml", SCRIPT.replace("[[riddles]]", "[riddles]"), Like("pack.single_bracket", table="riddles")),
        ("a.toml", SCRIPT + "st_hp = 12", Like("pack.belongs_on_top", field="st_hp")),
        ("a.xlsx", "题面,答案", Like("file.unreadable")),
        ("a.xlsx", zipped({"xl/sharedStrings.xml": " " * 10_000_001}), Like("file.too_large", megabytes=10)),
        ("a.zip", zipped({"a.toml": " " * 2_100_000}), Like("file.too_large", megabytes=2)),
        (
            "a.zip",
            zipped({"新/a.toml": SCRIPT, "旧/a.toml": OTHER}),
            Like("file.several_folders", folders=["新/", "旧/"]),
        ),
        ("a.docx", b"PK", Like("file.what_to_send", files=["a.docx"])),
        ("a.txt", "", Like("sheet.no_heading")),
    ],
    ids=lambda value: "",
)
def test_a_wrong_file_is_refused_with_its_cause(name, content, cause):
    assert says(refusal(content, name), cause.key, **cause.facts)


@pytest.mark.parametrize(
    ("written", "answers"),
    [
        ("镜子/倒影", ["镜子", "倒影"]),
        ("镜子\n倒影", ["镜子", "倒影"]),
        ("红、黄、蓝", ["红、黄、蓝"]),
        ("1/2", ["1/2"]),
        ("1 / 2", ["1", "2"]),
        ("1/2／一半", ["1/2", "一半"]),
    ],
)
def test_chat_a_sheet_and_toml_split_answers_alike_and_show_how(written, answers):
    table = Table()
    assert says(table.gm(f"谜题 几 | {written}")[ST], "vof.script.riddle", answers=answers)
    script = SCRIPT.replace('["镜子"]', f'"""{written}"""')
    for pack, remarks in (read(sheet(["题面", "答案"], ["几", written])), read(script, "a.toml")):
        assert pack.riddles[0].answers == answers and says(remarks, "sheet.riddle", answers=answers)


def test_an_answer_in_a_list_stays_whole_and_a_plain_script_spoils_nothing():
    pack, remarks = read(SCRIPT.replace("镜子", "km/h"), "a.toml")
    assert pack.riddles[0].answers == ["km/h"] and says(remarks, "sheet.riddle", listlike=["km/h"])
    assert read(SCRIPT, "a.toml")[1] == ""


@pytest.mark.parametrize(("typed", "right"), [("AC/DC", True), ("acdc", True), ("DC", True), ("AC/BC", False)])
def test_an_answer_with_a_slash_is_still_right_as_it_was_written(tmp_path, typed, right):
    (tmp_path / "packs").mkdir()
    (tmp_path / "packs" / "雨夜.toml").write_text(SCRIPT.replace('["镜子"]', '"AC/DC"'), "utf-8")
    table = Table()
    table.host.home, table.host.superusers = tmp_path, [ST]
    for command in ("剧本 雨夜", "开始", "出题 小说"):
        table.gm(command)
    assert says(table.aloud("林秋", f".答 {typed}"), "vof.riddle.answered", right=right)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("雨夜.xlsx", SHEET),
        ("雨夜.csv", "题面,答案,作者\n你笑它也笑,镜子,我".encode()),
        ("雨夜.zip", zipped({"a.xlsx": SHEET})),
    ],
    ids=["xlsx", "csv", "zip"],
)
def test_the_command_line_and_the_folder_read_alike(tmp_path, name, content):
    (tmp_path / "packs").mkdir()
    (path := tmp_path / "packs" / name).write_bytes(content)
    chat = Chat()
    chat.host.home, chat.host.superusers = tmp_path, ["ST"]
    chat.group("ST", ".开团 命运")
    checked, simulated = zishi("pack check", path), zishi("simulate vof --games 1 --json --pack", path)
    assert (checked.exit_code, simulated.exit_code) == (0, 0)
    for text in (checked.stdout, simulated.stderr, chat.ask("ST", f".gm 剧本 {name}")):
        assert says(text, "sheet.riddle", answers=["镜子"]) and says(text, "sheet.unused_columns", columns=["作者"])

    path.write_bytes(b"PK")
    assert says(chat.ask("ST", ".gm 剧本 雨夜"), "pack.refused")
    assert riddles(chat.game_in(GROUP).state.draft.scenario) == [("你笑它也笑", "镜子")]


def test_a_roster_in_the_folder_is_a_grail_pack(tmp_path):
    (tmp_path / "packs").mkdir()
    (tmp_path / "packs" / "名单.xlsx").write_bytes(
        template(load_registry().screens["grail"].workbook(starter_pack(load_registry().rulesets["grail"])))
    )
    (tmp_path / "packs" / "雨夜.xlsx").write_bytes(SHEET)
    chat = Chat()
    chat.host.home, chat.host.superusers = tmp_path, ["GM"]
    chat.group("GM", ".开团 圣杯")
    assert says(chat.ask("GM", ".gm 卡池"), "pack.listed", names=["名单"])
    chosen = chat.ask("GM", ".gm 卡池 名单")
    assert says(chosen, "pack.chosen", name="名单") and says(chosen, "grail.card.shown", name="大禹", kind="Lancer")


def test_a_zip_does_not_hide_the_pack_unzipped_beside_it(tmp_path):
    (tmp_path / "packs" / "雨夜").mkdir(parents=True)
    (tmp_path / "packs" / "雨夜" / "a.toml").write_text(SCRIPT, "utf-8")
    (tmp_path / "packs" / "雨夜.zip").write_bytes(zipped({"a.toml": SCRIPT.replace("雨夜", "旧版")}))
    table = Table()
    table.host.home, table.host.superusers = tmp_path, [ST]
    assert says(table.gm("剧本 雨夜")[ST], "vof.script.draft", scenario="雨夜")
    assert says(table.gm("剧本 雨夜.zip")[ST], "vof.script.draft", scenario="旧版")


def test_starting_up_imports_no_openpyxl():
    code = "import sys, bot.cli, plugins.web.seat; bot.cli.build_app(); sys.exit('openpyxl' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
