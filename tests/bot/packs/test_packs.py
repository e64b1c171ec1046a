import re
import shutil
from pathlib import Path
from unittest.mock import ANY

import pytest

from bot.commands.registry import load_registry
from bot.packs.faults import PackError
from bot.packs.loading import starter_pack, starter_path
from bot.packs.reading import read_path
from rules.grail.content.abilities import Stat, Tag
from rules.grail.content.classes import ServantClass
from rules.grail.content.pack import GrailPack
from tests.support.chat import GROUP, Chat
from tests.support.said import Like, says
from tests.support.terminal import zishi

GRAIL = load_registry().rulesets["grail"]
GUIDE = (Path(__file__).parents[3] / "docs" / "packs.md").read_text("utf-8")
NEW_SERVANT = re.search(r"```toml\n(.*?)```", GUIDE, re.DOTALL)[1]


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(starter_path(GRAIL), tmp_path / "packs" / "我的卡池")


def edit(file, old, new):
    text = file.read_text("utf-8")
    assert old in text
    file.write_text(text.replace(old, new, 1), "utf-8")


def load(path):
    return read_path(path, load_registry(), GRAIL).pack


def fault(path):
    with pytest.raises(PackError) as error:
        load(path)
    return str(error.value)


@pytest.mark.parametrize(("options", "game"), [("", "grail"), ("--game vof", "vof"), ("--game 命运", "vof")])
def test_a_new_pack_passes_the_check_as_its_own_game(tmp_path, options, game):
    assert zishi(f"pack new {options}", tmp_path / "新").exit_code == 0
    checked = zishi("pack check", tmp_path / "新")
    assert checked.exit_code == 0
    assert load_registry().rulesets[game].title in checked.stdout


def test_a_new_pack_overwrites_nothing(folder):
    edit(folder / "pack.toml", "临澜市", "我的城")
    assert zishi("pack new", folder).exit_code == 1
    assert load(folder).name == "我的城"


def test_the_check_fails_with_the_fault(folder):
    edit(folder / "pack.toml", "seals = 3", "seals = -1")
    checked = zishi("pack check", folder)
    assert checked.exit_code == 1
    cause = Like("pack.out_of_range", relation="不能小于", bound="0", given="「-1」")
    assert says(checked.stderr, "pack.fault", file=str(folder / "pack.toml"), place=["numbers", "seals"], cause=cause)


def test_a_file_that_is_no_pack_is_said_to_be_none(tmp_path):
    (tmp_path / "other.toml").write_text("[project]")
    assert says(zishi("pack check", tmp_path / "other.toml").stderr, "pack.which_game")


def test_a_pack_saved_by_notepad_is_the_same_pack(folder):
    for file in folder.iterdir():
        file.write_text(file.read_text("utf-8"), "utf-8-sig", newline="\r\n")
    (folder / "news.toml").rename(folder / "NEWS.TOML")
    (folder / "._pack.toml").write_bytes(b"\0\5\x16\7")
    assert load(folder).model_dump() == starter_pack(GRAIL).model_dump()


@pytest.mark.parametrize("encoding", ["gb18030", "utf-16"])
def test_another_encoding_is_read(folder, encoding):
    (folder / "新从者.toml").write_text(NEW_SERVANT, encoding)
    assert "花木兰" in [one.name for one in load(folder).servants]


def test_what_is_no_text_is_refused(folder):
    (folder / "新从者.toml").write_bytes(bytes(range(256)) + b"\xff")
    assert says(fault(folder), "pack.encoding", file=str(folder / "新从者.toml"))


def test_the_guides_servant_can_be_added_in_a_file_of_its_own(folder):
    (folder / "新从者.toml").write_text(NEW_SERVANT, "utf-8")
    added = [one.name for one in load(folder).servants if one not in starter_pack(GRAIL).servants]
    assert added == ["花木兰"]


def short_id(value):
    return value.key if isinstance(value, Like) else value[:12]


class FileNamed(str):
    """Equal to a path that ends in this name."""

    def __eq__(self, path):
        return Path(path).name == str(self)


def at(*steps, cause):
    return Like("pack.fault", place=["servants 第1条「花木兰」", *steps], cause=cause)


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("attack", "atack", at("atack", cause=Like("pack.unknown_field", near=["attack"]))),
        ("life = 740", "", at("life", cause=Like("pack.missing"))),
        ("740", '"很多"', at("life", cause=Like("pack.wrong_type", given="「很多」", expected="整数"))),
        ("740", "7.5", at("life", cause=Like("pack.wrong_type", given="「7.5」", expected="整数"))),
        (
            "740",
            "0x" + "f" * 5000,
            at("life", cause=Like("pack.out_of_range", relation="不能大于", bound="99999", given="一个极大的数")),
        ),
        (
            '"Saber"',
            '"厨师"',
            at("servant_class", cause=Like("pack.not_one_of", given="「厨师」", allowed=list(ServantClass))),
        ),
        (
            '"被确认"',
            '"运气"',
            at("skills 第1条「傍地走」", "modifiers 第1条", "stat", cause=Like("pack.not_one_of", given="「运气」")),
        ),
        (
            '"傍地走"',
            f'"{"长" * 41}"',
            at(ANY, "name", cause=Like("pack.wrong_length", least=None, most=40, text=True)),
        ),
        (
            'grants = "轻身"',
            'grants = "飞天"',
            at("phantasm", "card", "grants", cause=Like("grail.pack.unknown", name="飞天")),
        ),
        ("束着头发", "像花木兰", at("appearance", cause=Like("grail.pack.giveaway", name="花木兰"))),
        ('"花木兰"', "“花木兰”", Like("pack.syntax", number=2, line="name = “花木兰”", full_width=True)),
        (
            "life = 740",
            "life = 740\nlife = 1",
            Like("pack.syntax", number=8, line="life = 1", full_width=False, repeated=True),
        ),
        ("[[servants]]", "[servants]", Like("pack.twice", section="servants", other=FileNamed("servants.toml"))),
        (
            "[[servants]]",
            'name = "又一个"\n[[servants]]',
            Like("pack.twice", section="name", other=FileNamed("pack.toml")),
        ),
    ],
    ids=short_id,
)
def test_a_fault_names_its_file_entry_field_and_cause(folder, old, new, expected):
    (folder / "新从者.toml").write_text(NEW_SERVANT.replace(old, new, 1), "utf-8")
    assert says(fault(folder), expected.key, file=str(folder / "新从者.toml"), **expected.facts)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("#" * 2_000_001, Like("pack.too_large")),
        ("a = " + "[" * 17 + "]" * 17, Like("pack.too_deep")),
        ("a = " + "[" * 100_000, Like("pack.too_deep")),
        ("a." * 100_000 + "a = 1", Like("pack.too_deep")),
        ("[[spells]]\n" * 50, Like("pack.faults", more=30)),
    ],
    ids=short_id,
)
def test_limits(folder, content, expected):
    (folder / "z.toml").write_text(content)
    assert says(fault(folder), expected.key, **expected.facts)


def test_a_missing_or_empty_folder(tmp_path):
    assert says(fault(tmp_path / "无"), "pack.unreadable", missing=True)
    (tmp_path / "pack.docx").write_text("")
    assert says(fault(tmp_path), "pack.no_files")


def test_the_guide_names_every_field_and_word_of_the_schema():
    schema = GrailPack.model_json_schema()
    fields = {name for part in [schema, *schema["$defs"].values()] for name in part.get("properties", ())}
    assert [word for word in [*fields, *Stat, *Tag] if f"`{word}`" not in GUIDE] == []


@pytest.fixture
def lobby(tmp_path, folder):
    edit(folder / "pack.toml", "临澜市", "我的城")
    chat = Chat()
    chat.host.home, chat.host.superusers = tmp_path, ["GM", "ST"]
    chat.group("GM", ".开团 圣杯 冬木")
    return chat


def test_a_game_keeps_its_own_copy_of_the_pack_that_its_gm_chose(lobby, folder):
    shutil.copytree(starter_path(load_registry().rulesets["vof"]), folder.parent / "剧本")
    assert says(lobby.ask("GM", ".gm 卡池"), "pack.listed", in_lobby=True, starter="自带", names=["我的卡池"])
    assert says(lobby.ask("GM", "。GM卡池 我的卡池"), "pack.chosen", name="我的城")
    shutil.rmtree(folder)
    assert says(lobby.ask("GM", ".gm 卡池"), "pack.listed", current="我的城")
    assert says(lobby.ask("GM", ".gm 卡池 自帶"), "pack.chosen", name="临澜市")


def test_a_name_is_never_a_path(lobby, tmp_path, folder):
    shutil.copytree(folder, tmp_path / "outside")
    for name in ("../outside", tmp_path / "outside", "我的卡池/pack.toml", ".."):
        assert says(lobby.ask("GM", f".gm 卡池 {name}"), "pack.no_such_pack")


def test_a_broken_pack_is_refused_without_showing_the_hosts_disk(lobby, tmp_path, folder):
    edit(folder / "pack.toml", "seals = 3", "")
    answer = lobby.ask("GM", ".gm 卡池 我的卡池")
    assert says(
        answer, "pack.fault", file=FileNamed("pack.toml"), place=["numbers", "seals"], cause=Like("pack.missing")
    )
    assert tmp_path.name not in answer
    assert says(lobby.ask("GM", ".gm 卡池"), "pack.listed", current="临澜市")


def test_the_pack_is_fixed_once_the_war_starts(lobby):
    for player in ("甲", "乙"):
        lobby.group(player, ".报名")
        lobby.private(player, f".建卡 {player}某\n.预设 图书馆 侦察")
    assert says(lobby.ask("甲", ".gm 卡池 我的卡池"), "host.not_yours")
    lobby.private("GM", ".gm 开始")
    assert says(lobby.ask("GM", ".gm 卡池 我的卡池"), "pack.too_late")
    assert lobby.game_in(GROUP).pack.name == "临澜市"


def test_a_pack_of_the_other_game_is_said_to_be_one(folder):
    result = zishi("simulate vof --pack", folder)
    assert result.exit_code == 1
    assert says(result.output, "pack.faults", faults=[Like("pack.other_game", title=GRAIL.title)])


def test_checking_one_file_of_a_folder_points_to_the_folder(tmp_path):
    quoted = f'"{tmp_path / "my pack"}"'
    assert f"zishi pack check {quoted}" in zishi("pack new --game vof", tmp_path / "my pack").output
    assert says(zishi("pack check", tmp_path / "my pack" / "riddles.toml").output, "pack.one_of_several", folder=quoted)


def is_only_newer(text, file):
    return says(text, "pack.faults", faults=[Like("pack.newer", file=FileNamed(file), found="99", newest=1)])


def test_a_newer_pack_is_refused_for_that_alone(lobby, folder):
    edit(folder / "pack.toml", "format = 1", "format = 99\nweather = true")
    (folder / "a.toml").write_text('name = "写了两次"', "utf-8")
    assert is_only_newer(fault(folder), "pack.toml") and str(folder) in fault(folder)
    checked = zishi("pack check", folder)
    assert (checked.exit_code, checked.stderr) == (1, fault(folder) + "\n")
    assert is_only_newer(lobby.ask("GM", ".gm 卡池 我的卡池"), "pack.toml")


def test_a_newer_script_is_refused_even_if_nothing_in_it_is_known(lobby, folder):
    (folder.parent / "雨夜.toml").write_text("format = 99\n[[acts]]")
    assert is_only_newer(zishi("pack check", folder.parent / "雨夜.toml").stderr, "雨夜.toml")
    lobby.group("ST", ".开团 命运", group="二群")
    assert is_only_newer(lobby.ask("ST", ".gm 剧本 雨夜"), "雨夜.toml")


@pytest.mark.parametrize(("value", "shown"), [("0", "0"), ("-1", "-1"), ("1.5", "1.5"), ('"新版"', "新版")])
def test_a_format_that_is_no_version_is_said_to_be_none(folder, value, shown):
    edit(folder / "pack.toml", "format = 1", f"format = {value}")
    assert says(fault(folder), "pack.bad_format", file=str(folder / "pack.toml"), given=f"「{shown}」")


def test_a_games_stored_copy_opens_whatever_format_it_names():
    document = starter_pack(GRAIL).model_dump_json().replace('"format":1', '"format":99')
    assert GrailPack.model_validate_json(document).format == 99
