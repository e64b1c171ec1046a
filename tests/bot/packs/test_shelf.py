"""Who may choose which of the host's packs."""

import os
import shutil
import sys

import pytest

from bot.chronicle import sealing
from bot.commands.registry import load_registry
from bot.packs import shelf
from bot.packs.loading import starter_path
from bot.packs.shelf import Shelf
from rules.core.long_work import NotYet, deferring
from tests.support.chat import Chat
from tests.support.said import Like, said, says

RULESETS = load_registry().rulesets
SCRIPT = """
name = "末班车"
target = "苏晚"
draw = 1
[[riddles]]
question = "头一道题面"
answers = "头一个谜底"
[[riddles]]
question = "另一道题面"
answers = "另一个谜底"
"""


@pytest.fixture
def chat(tmp_path):
    chat = Chat()
    chat.host.home, chat.host.superusers = tmp_path, ["host"]
    return chat


def put(chat, place, content=SCRIPT):
    path = chat.host.home / "packs" / place
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content, "utf-8")
    return path


def opening(chat, user, game="命运"):
    chat.group(user, f".开团 {game}", group=f"{user}的群")


@pytest.mark.parametrize(
    ("folder", "allowed"),
    [
        ("", ["host"]),
        ("@ann", ["ann"]),
        ("＠ann，@bob", ["ann", "bob"]),
        ("@sandbox=bob", ["bob"]),
        ("@所有人", ["host", "ann", "bob"]),
        ("@全體成員", ["host", "ann", "bob"]),
        ("@", []),
    ],
)
def test_a_script_is_for_those_whom_its_folder_names(chat, folder, allowed):
    put(chat, f"./{folder}/雨夜.toml")
    for user in ("host", "ann", "bob"):
        opening(chat, user)
        listed, chosen = chat.ask(user, ".gm 剧本"), chat.ask(user, ".gm 剧本 雨夜")
        assert ("雨夜" in listed, "苏晚" in chosen) == (user in allowed,) * 2


@pytest.mark.parametrize("content", [SCRIPT, SCRIPT.replace('"另一个谜底"', "“另一个谜底”")])
def test_anothers_script_reads_like_none_and_the_reply_says_how_to_get_one(chat, content):
    opening(chat, "ann")
    absent = chat.ask("ann", ".gm 剧本 雨夜")
    put(chat, "雨夜.toml", content)
    put(chat, "@bob/雨夜.toml", content)
    assert chat.ask("ann", ".gm 剧本 雨夜") == absent
    (how,) = said(absent, "pack.how_to_get")
    put(chat, f"{how['folder']}/雨夜.toml")
    assert says(chat.ask("ann", ".gm 剧本 雨夜"), "vof.script.draft", target="苏晚")


def test_a_grail_pack_is_its_owners_too(chat):
    shutil.copytree(starter_path(RULESETS["grail"]), chat.host.home / "packs" / "@ann" / "新城")
    for user, names, key in (("ann", ["新城"], "pack.chosen"), ("bob", [], "pack.no_such_pack")):
        opening(chat, user, "圣杯")
        assert says(chat.ask(user, ".gm 卡池"), "pack.listed", names=names)
        assert says(chat.ask(user, ".gm 卡池 新城"), key)


def test_of_two_scripts_with_one_name_ones_own_is_meant(chat):
    put(chat, "@所有人/雨夜.toml")
    put(chat, "@ann/雨夜.toml", SCRIPT.replace("苏晚", "林秋"))
    opening(chat, "ann")
    assert says(chat.ask("ann", ".gm 剧本 雨夜"), "vof.script.draft", target="林秋")


def test_a_qq_number_in_a_folders_name_is_nobody_on_another_platform(chat):
    put(chat, "@1002/雨夜.toml")
    users = ("qq:1002", "telegram:1002")
    names = [Shelf(chat.host.home, load_registry(), user, False).names(RULESETS["vof"]) for user in users]
    assert names == [["雨夜"], []]


def test_the_chronicle_holds_no_riddle_that_was_not_drawn(chat):
    put(chat, "雨夜.toml")
    opening(chat, "host")
    for user, name in (("ann", "苏晚"), ("bob", "林秋")):
        chat.group(user, ".报名", group="host的群")
        chat.private(user, f".建卡 {name}")
    chat.private("host", ".gm 剧本 雨夜\n.gm 开始\n.gm 结束 确认")
    game = chat.game_in("host的群")
    (undrawn,) = {"头一个谜底", "另一个谜底"} - set(game.state.script.riddles[0].answers)
    with chat.host.engine.connect() as db:
        sealed = sealing.load(db, game.id)
    assert undrawn not in sealed.text + sealed.chronicle.model_dump_json() + "".join(
        one.text for one in chat.transcript
    )


@pytest.mark.parametrize(
    ("game", "command"),
    [("命运", ".gm 剧本"), ("命运", ".gm 剧本 雨夜"), ("圣杯", ".gm 卡池"), ("圣杯", ".gm 卡池 新城")],
)
def test_a_command_reads_the_folder_only_as_long_work(chat, monkeypatch, game, command):
    monkeypatch.setattr(shelf, "_shelved", None)
    opening(chat, "host", game)
    with deferring({}), pytest.raises(NotYet):
        chat.private("host", command)


def test_a_survey_names_each_faulty_pack_and_quotes_none(chat):
    draft = put(chat, "@ann/草稿.toml", "answers = “谜底”")
    newer = put(chat, "新版.toml", "format = 0x" + "f" * 5000)
    (empty := chat.host.home / "packs" / "空").mkdir()
    put(chat, "雨夜.toml")
    found = shelf.survey(chat.host.home, load_registry())
    assert dict(found.faulty) == {draft: None, newer: Like("pack.newer"), empty: Like("pack.no_files")}
    assert found.unshared == ["雨夜"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems take no such name")
def test_a_file_whose_name_is_no_utf8_is_listed(chat):
    put(chat, os.fsdecode("雨夜.toml".encode("gbk")), "name = ")
    opening(chat, "host")
    (offered,) = said(chat.ask("host", ".gm 剧本"), "vof.script.offered")
    assert says(chat.ask("host", f".gm 剧本 {offered['names'][-1]}"), "pack.syntax")
