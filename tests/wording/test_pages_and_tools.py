"""The words of the command line's and the pages' messages, where no fact shows them."""

import shutil
from pathlib import Path

import pytest

from bot.delivery.parts import PART_LENGTH, Worded, split_parts
from bot.messages import render
from bot.packs.faults import PackError
from bot.packs.loading import starter_path
from plugins.grail import RULESET as GRAIL
from rules.core.text.notices import say
from tests.support.pack_files import read_pack
from tests.support.terminal import zishi

GUIDE = (Path(__file__).parents[2] / "docs" / "packs.md").read_text("utf-8")
SOUND = {"fair": 1, "forced": [], "wrong": [], "seed_hash": "a", "digest": "b"}
SOUND |= {"hash_holds": True, "digest_holds": True, "passed": True, "compared": True}


@pytest.mark.parametrize(
    ("found", "words"),
    [
        ({}, "战记摘要：b\n核对通过。"),
        ({"forced": ["#1 甲"]}, "与种子相符的判定：1 个\nGM 改判的：1 个\n  #1 甲\n"),
        ({"compared": False}, "请再确认"),
        ({"wrong": ["#2 乙"], "passed": False}, "与种子不符的：1 个\n  #2 乙\n"),
        ({"hash_holds": False, "passed": False}, "不是开局时的那个种子"),
        ({"digest_holds": False, "passed": False}, "文件被改动过）\n核对未通过。"),
    ],
)
def test_a_verdict_words_each_finding(found, words):
    assert words in render(say("chronicle.verdict", **SOUND | found))


def test_only_the_text_chronicle_comes_with_the_command_that_checks_it():
    assert 'zishi verify "a b.txt"' in render(say("chronicle.written", path='"a b.txt"', page=False))
    assert "zishi verify" not in render(say("chronicle.written", path="a.html", page=True))


def test_the_command_offered_for_a_whole_folder_can_be_typed_as_shown(tmp_path):
    folder = shutil.copytree(starter_path(GRAIL), tmp_path / "my pack")
    assert f'zishi pack check "{folder}"' in zishi("pack check", folder / "news.toml").output


def test_the_guides_sample_fault_is_the_real_one():
    sources = {path.name: path.read_bytes() for path in starter_path(GRAIL).iterdir()}
    sources["servants.toml"] = sources["servants.toml"].replace(b"attack =", b"atack =")
    with pytest.raises(PackError) as raised:
        read_pack(GRAIL, list(sources.items()))
    (line,) = [line for line in str(raised.value).splitlines() if "「后羿」 › atack" in line]
    assert line in GUIDE


@pytest.mark.parametrize(
    ("text", "remedy"),
    [
        (say("pack.no_files", file="a"), ".txt"),
        (say("pack.encoding", file="a"), "UTF-8"),
        (say("setup.unreadable", file="a"), "UTF-8"),
        (say("chronicle.which_game", games=[]), "ZISHI_HOME"),
        (say("web.doctor.no_font", chosen=""), "fonts-noto-cjk"),
        (say("host.restored", at="", running=True), ".gm 公告"),
        (say("host.restored", at="", running=False), "报名"),
    ],
    ids=lambda value: getattr(value, "key", ""),
)
def test_a_message_names_its_remedy(text, remedy):
    assert remedy in render(text)


def test_a_later_part_opens_with_a_short_line_of_its_own():
    _, second = split_parts(Worded("字" * (PART_LENGTH + 9)))
    assert second == "（续 2/2）\n│ " + "字" * 9
