import os
import stat

import pytest

from bot.server import env_file
from bot.settings import SetupError, read_env_file
from tests.support.said import says

OWN = """\
# 我的机器人，别乱改
PORT=8081

export superusers = "1, 2"  # 我和老周
# ZISHI_RATE_LIMIT=30
GREETING="第一行
SUPERUSERS=不是设置"
PLUGIN_KEY='${HOME}#x'"""
CHANGED = """\
# 我的机器人，别乱改
PORT=8081

export superusers = 3,4  # 我和老周
# ZISHI_RATE_LIMIT=30
GREETING="第一行
SUPERUSERS=不是设置"
PLUGIN_KEY='${HOME}#x'
ZISHI_RATE_LIMIT=5
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / ".env"


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [("", "utf-8"), ("\ufeff", "utf-8"), ("", "gbk"), ("\ufeff", "utf-16-le"), ("\ufeff", "utf-16-be")],
)
def test_only_the_values_change(path, mark, encoding, line_end):
    def saved(text):
        return (mark + text.replace("\n", line_end)).encode(encoding)

    path.write_bytes(saved(OWN))
    env_file.write(path, {"SUPERUSERS": "3,4", "ZISHI_RATE_LIMIT": "5", "PORT": "8081", "ZISHI_FONT": ""})
    assert path.read_bytes() == saved(CHANGED)


@pytest.mark.parametrize(
    "value",
    [
        "a${HOME}b",
        "a #b",
        "#a",
        "it's",
        '"a"',
        "'a'",
        "C:\\new\\字体.ttf",
        "C:\\my fonts\\",
        "a\\'b",
        "a\nPORT=1",
        "a=b",
    ],
)
@pytest.mark.parametrize("before", ["", "ZISHI_QQ_SECRET=\n", "ZISHI_QQ_SECRET='x' # it's mine\n"])
def test_a_value_stays_text(path, before, value):
    path.write_text(before + "HOST='::'\n", "utf-8")
    env_file.write(path, {"ZISHI_QQ_SECRET": value})
    assert read_env_file(path) == {"ZISHI_QQ_SECRET": value, "HOST": "::"}


@pytest.mark.parametrize(
    ("before", "value", "after"),
    [
        ("SUPERUSERS=1 # 我\n", "", "SUPERUSERS='' # 我\n"),
        ("SUPERUSERS=a#b\n", "2", "SUPERUSERS=2\n"),
        ("SUPERUSERS='1'#我\n", "2", "SUPERUSERS=2 #我\n"),
        ("SUPERUSERS=1\nSUPERUSERS=\nsuperusers=1", "2", "SUPERUSERS=2\nSUPERUSERS=2\nsuperusers=2"),
    ],
)
def test_a_line_keeps_its_comment_and_no_old_value_is_left(path, before, value, after):
    path.write_text(before, "utf-8")
    env_file.write(path, {"SUPERUSERS": value})
    assert path.read_text("utf-8") == after


@pytest.mark.skipif(os.name != "posix", reason="modes and links")
def test_a_new_file_is_private_and_an_old_one_keeps_its_mode_and_its_link(path, tmp_path):
    env_file.write(path, {"PORT": "1"})
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    real = path.rename(tmp_path / "real")
    real.chmod(0o640)
    path.symlink_to(real)
    env_file.write(path, {"PORT": "2"})
    assert (real.read_text(), stat.S_IMODE(real.stat().st_mode), path.is_symlink()) == ("PORT=2\n", 0o640, True)
    assert sorted(tmp_path.iterdir()) == [path, real]


@pytest.mark.parametrize(
    ("content", "value", "fault"),
    [("PORT: 1\n", "2", "setup.bad_line"), ("PORT=1\n", "a\0b", "console.settings.not_kept")],
)
def test_what_would_stop_the_next_start_is_not_written(path, content, value, fault):
    path.write_text(content)
    with pytest.raises(SetupError) as raised:
        env_file.write(path, {"SUPERUSERS": value})
    assert says(str(raised.value), fault) and path.read_text() == content


def test_a_file_that_cannot_be_written_is_named(path):
    path.mkdir()
    with pytest.raises(SetupError) as raised:
        env_file.write(path, {"PORT": "1"})
    assert says(str(raised.value), "console.settings.unwritable", file=str(path))
