import re
import shutil
from pathlib import Path

import pytest

from bot.commands.registry import load_registry
from bot.packs.loading import PackError, load_pack, starter_pack, starter_path
from rules.grail.content.abilities import Stat, Tag
from rules.grail.content.pack import GrailPack
from tests.support.chat import Chat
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


def fault(path):
    with pytest.raises(PackError) as error:
        load_pack(GRAIL, path)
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
    assert load_pack(GRAIL, folder).name == "我的城"


def test_the_check_fails_with_the_fault(folder):
    edit(folder / "pack.toml", "seals = 3", "seals = -1")
    checked = zishi("pack check", folder)
    assert checked.exit_code == 1
    assert "pack.toml：numbers › seals：不能小于 0，现在是「-1」。" in checked.stderr


def test_a_file_that_is_no_pack_is_said_to_be_none(tmp_path):
    (tmp_path / "other.toml").write_text("[project]")
    assert "看不出是哪个游戏" in zishi("pack check", tmp_path / "other.toml").stderr


def test_a_pack_saved_by_notepad_is_the_same_pack(folder):
    for file in folder.iterdir():
        file.write_text(file.read_text("utf-8"), "utf-8-sig", newline="\r\n")
    (folder / "news.toml").rename(folder / "NEWS.TOML")
    (folder / "._pack.toml").write_bytes(b"\0\5\x16\7")
    assert load_pack(GRAIL, folder).model_dump() == starter_pack(GRAIL).model_dump()


@pytest.mark.parametrize("encoding", ["gb18030", "utf-16"])
def test_another_encoding_is_refused(folder, encoding):
    (folder / "新从者.toml").write_text(NEW_SERVANT, encoding)
    assert "新从者.toml：不是 UTF-8 编码" in fault(folder)


def test_the_guides_servant_can_be_added_in_a_file_of_its_own(folder):
    (folder / "新从者.toml").write_text(NEW_SERVANT, "utf-8")
    added = [one.name for one in load_pack(GRAIL, folder).servants if one not in starter_pack(GRAIL).servants]
    assert added == ["花木兰"]


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("attack", "atack", "servants 第1条「花木兰」 › atack：没有这个字段。是不是 attack？"),
        ("life = 740", "", "servants 第1条「花木兰」 › life：缺少这个字段。"),
        ("740", '"很多"', "「花木兰」 › life：现在是「很多」，应该是整数。"),
        ("740", "7.5", "「花木兰」 › life：现在是「7.5」，应该是整数。"),
        ("740", "0x" + "f" * 5000, "「花木兰」 › life：不能大于 99999，现在是一个极大的数。"),
        ('"Saber"', '"厨师"', "「花木兰」 › servant_class：不能是「厨师」，只能是：Saber、Archer、"),
        ('"被确认"', '"运气"', "「花木兰」 › skills 第1条「傍地走」 › modifiers 第1条 › stat：不能是「运气」"),
        ('"傍地走"', f'"{"长" * 17}"', "› name：最多 16 个字。"),
        ('grants = "轻身"', 'grants = "飞天"', "「花木兰」 › phantasm › card › grants：.*飞天"),
        ("束着头发", "像花木兰", "「花木兰」 › appearance："),
        ('"花木兰"', "“花木兰”", "第2行不符合 TOML 格式：name = “花木兰”\n这里用了中文标点"),
        ("life = 740", "life = 740\nlife = 1", "第8行不符合 TOML 格式：life = 1\n同一个字段或表写了两次"),
        ("[[servants]]", "[servants]", "servants：.*servants.toml 里已经写过了"),
        ("[[servants]]", 'name = "又一个"\n[[servants]]', "name：.*pack.toml 里已经写过了"),
    ],
    ids=lambda value: value[:12],
)
def test_a_fault_names_its_file_entry_field_and_cause(folder, old, new, said):
    (folder / "新从者.toml").write_text(NEW_SERVANT.replace(old, new, 1), "utf-8")
    assert re.search(f"新从者.toml：.*{said}", fault(folder))


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("#" * 2_000_001, "太大了"),
        ("a = " + "[" * 17 + "]" * 17, "套得太深"),
        ("a = " + "[" * 100_000, "套得太深"),
        ("a." * 100_000 + "a = 1", "套得太深"),
        ("[[spells]]\n" * 50, "另有 30 处问题"),
    ],
    ids=lambda value: value[:8],
)
def test_limits(folder, content, said):
    (folder / "z.toml").write_text(content)
    assert said in fault(folder)


def test_a_missing_or_empty_folder(tmp_path):
    assert "找不到" in fault(tmp_path / "无")
    (tmp_path / "pack.toml.txt").write_text("")
    assert ".txt" in fault(tmp_path)


def test_the_guide_names_every_field_and_word_of_the_schema():
    schema = GrailPack.model_json_schema()
    fields = {name for part in [schema, *schema["$defs"].values()] for name in part.get("properties", ())}
    assert [word for word in [*fields, *Stat, *Tag] if f"`{word}`" not in GUIDE] == []


@pytest.fixture
def lobby(tmp_path, folder):
    edit(folder / "pack.toml", "临澜市", "我的城")
    chat = Chat()
    chat.host.home = tmp_path
    chat.group("GM", ".开团 圣杯 冬木")
    return chat


def test_a_game_keeps_its_own_copy_of_the_pack_that_its_gm_chose(lobby, folder):
    shutil.copytree(starter_path(load_registry().rulesets["vof"]), folder.parent / "剧本")
    assert "可以换成：自带、我的卡池\n" in lobby.ask("GM", ".gm 卡池")
    assert "已换成「我的城」" in lobby.ask("GM", "。GM卡池 我的卡池")
    shutil.rmtree(folder)
    assert "本团的卡池：我的城" in lobby.ask("GM", ".gm 卡池")
    assert "已换成「临澜市」" in lobby.ask("GM", ".gm 卡池 自帶")


def test_a_name_is_never_a_path(lobby, tmp_path, folder):
    shutil.copytree(folder, tmp_path / "outside")
    for name in ("../outside", tmp_path / "outside", "我的卡池/pack.toml", ".."):
        assert "没有叫" in lobby.ask("GM", f".gm 卡池 {name}")


def test_a_broken_pack_is_refused_without_showing_the_hosts_disk(lobby, tmp_path, folder):
    edit(folder / "pack.toml", "seals = 3", "")
    answer = lobby.ask("GM", ".gm 卡池 我的卡池")
    assert "pack.toml：numbers › seals：缺少这个字段" in answer
    assert tmp_path.name not in answer
    assert "本团的卡池：临澜市" in lobby.ask("GM", ".gm 卡池")


def test_the_pack_is_fixed_once_the_war_starts(lobby):
    for player in ("甲", "乙"):
        lobby.group(player, ".报名")
        lobby.private(player, f".建卡 {player}某\n.预设 图书馆 侦察")
    assert "已换成" not in lobby.ask("甲", ".gm 卡池 我的卡池")
    lobby.private("GM", ".gm 开始")
    assert "不能再换卡池" in lobby.ask("GM", ".gm 卡池 我的卡池")


def test_a_pack_of_the_other_game_is_said_to_be_one(folder):
    result = zishi("simulate vof --pack", folder)
    assert result.exit_code == 1
    assert "圣杯小游戏" in result.output and "没有这个字段" not in result.output


def test_checking_one_file_of_a_folder_points_to_the_folder(tmp_path):
    command = f'zishi pack check "{tmp_path / "my pack"}"'
    assert command in zishi("pack new --game vof", tmp_path / "my pack").output
    assert command in zishi("pack check", tmp_path / "my pack" / "riddles.toml").output


NEWER = "这份卡池或剧本是更新版本的子时做的（格式 99），当前版本最高只能读格式 1。请先升级子时。"


def test_a_newer_pack_is_refused_for_that_alone(lobby, folder):
    edit(folder / "pack.toml", "format = 1", "format = 99\nweather = true")
    (folder / "a.toml").write_text('name = "写了两次"', "utf-8")
    assert fault(folder) == f"{folder / 'pack.toml'}：{NEWER}"
    checked = zishi("pack check", folder)
    assert (checked.exit_code, checked.stderr) == (1, f"{folder / 'pack.toml'}：{NEWER}\n")
    assert lobby.ask("GM", ".gm 卡池 我的卡池").endswith(f"pack.toml：{NEWER}")


def test_a_newer_script_is_refused_even_if_nothing_in_it_is_known(lobby, folder):
    (folder.parent / "雨夜.toml").write_text("format = 99\n[[acts]]")
    assert NEWER in zishi("pack check", folder.parent / "雨夜.toml").stderr
    lobby.group("ST", ".开团 命运", group="二群")
    assert lobby.ask("ST", ".gm 剧本 雨夜").endswith(f"雨夜.toml：{NEWER}")


@pytest.mark.parametrize(("value", "shown"), [("0", "0"), ("-1", "-1"), ("1.5", "1.5"), ('"新版"', "新版")])
def test_a_format_that_is_no_version_is_said_to_be_none(folder, value, shown):
    edit(folder / "pack.toml", "format = 1", f"format = {value}")
    assert f"pack.toml：format：现在是「{shown}」，应该是从 1 起的整数" in fault(folder)


def test_a_games_stored_copy_opens_whatever_format_it_names():
    document = starter_pack(GRAIL).model_dump_json().replace('"format":1', '"format":99')
    assert GrailPack.model_validate_json(document).format == 99
