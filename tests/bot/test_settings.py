import os
import re
from pathlib import Path
from unittest.mock import ANY

import pytest

from bot.settings import KEYS, SetupError, env_encoding, load_settings
from tests.support.said import Like, says

EXAMPLE = Path(__file__).parents[2] / ".env.example"


@pytest.fixture
def load(tmp_path, monkeypatch):
    def load(content, **environment):
        (tmp_path / ".env").write_bytes(content if isinstance(content, bytes) else content.encode())
        for key, value in (dict.fromkeys(KEYS, "") | environment).items():
            monkeypatch.setenv(key, value)
        return load_settings(tmp_path / ".env")

    return load


def test_the_example_explains_every_key_and_changes_nothing(load):
    example = EXAMPLE.read_text("utf-8")
    assert re.findall(r"^# ([A-Z_]+)=", example, re.M) == KEYS
    settings = load(example)
    assert (settings.address, settings.send_interval, settings.rate_limit) == ("127.0.0.1:8080", 2, 30)
    assert settings.database_url == f"sqlite:///{Path('save').resolve() / 'zishi.db'}"


@pytest.mark.parametrize(
    "content",
    [
        "PORT=8081\nSUPERUSERS=1,2",
        '\ufeffPORT = 8081 \r\n\r\nSUPERUSERS=["1", "2"]\r\n',
        "port=８０８１ # 端口\nexport superusers=1，2",
        "PORT='8081'\nSUPERUSERS=1 2\nONEBOT_SECRET=\nDRIVER=~fastapi",
        "# 端口和管理员\nPORT=8081\nSUPERUSERS=1，2".encode("gbk"),
        "PORT=8081\r\nSUPERUSERS=1,2\r\n".encode("utf-16"),
        "PORT=“8081”\nSUPERUSERS=“1”，“2”\nONEBOT_SECRET=“”",
        "PORT=8081\nSUPERUSERS=\nSUPERUSERS=1,2\nPORT=8081",
    ],
)
def test_the_file_is_read_as_people_write_it(load, content):
    settings = load(content)
    assert (settings.port, settings.superusers, settings.secret) == (8081, {"1", "2"}, None)


def test_a_file_that_notepad_renamed_is_pointed_out_unless_it_is_a_leftover(load, tmp_path):
    (renamed := tmp_path / ".env.txt").write_text("PORT=1")
    with pytest.raises(SetupError) as raised:
        load_settings(tmp_path / ".env")
    assert says(str(raised.value), "setup.renamed", file=str(renamed), wanted=".env")
    os.utime(renamed, (0, 0))
    assert load("PORT=2").port == 2


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16"])
def test_nonebot_is_told_an_encoding_that_gives_the_same_text(tmp_path, monkeypatch, encoding):
    monkeypatch.chdir(tmp_path)
    Path(".env").write_text("GREETING=你好，欢迎来玩", encoding)
    assert Path(".env").read_text(env_encoding()) == "GREETING=你好，欢迎来玩"


def test_the_environment_wins_unless_it_is_empty(load):
    assert load("PORT=1", PORT="2").port == 2
    assert load("PORT=1", PORT="").port == 1
    assert load("PORT=1", PORT=" ", port="2").port == 1
    assert load("SUPERUSERS=1", SUPERUSERS="2,3").superusers == {"2", "3"}


def test_a_value_is_taken_literally(load):
    assert load("ＯＮＥＢＯＴ_SECRET=a${HOME}b").secret == "a${HOME}b"


def test_other_programs_keys_are_left_alone(load):
    settings = load("ONEBOT_V11_ACCESS_TOKEN=a\nONEBOT_V11_SECRET=b\nMC_SUPERUSERS=1\nPLUGINS=x\nHOME=/\nSECRET=c")
    assert settings == load("")


@pytest.mark.parametrize("value", ["a-b,c", "a-b， c，", "a-b c", '["a-b", "c"]', "ａ－ｂ、c"])
def test_plugins_are_listed_in_any_way(load, value):
    assert load(f"ZISHI_PLUGINS={value}").plugins == ("a-b", "c")


def wrong(key):
    return Like("setup.bad_values", faults=[[key, ANY, Like(f"setup.wants.{key}")]])


@pytest.mark.parametrize(
    ("content", "named"),
    [
        ("PORT=八千", wrong("PORT")),
        ("PORT=70000", wrong("PORT")),
        ("ZISHI_SEND_INTERVAL=2秒", wrong("ZISHI_SEND_INTERVAL")),
        ("ZISHI_SEND_INTERVAL=nan", wrong("ZISHI_SEND_INTERVAL")),
        ("ZISHI_RATE_LIMIT=-1", wrong("ZISHI_RATE_LIMIT")),
        ("ZISHI_PUBLIC_URL=example.com", wrong("ZISHI_PUBLIC_URL")),
        ("ZISHI_FONT=no-such.ttf", wrong("ZISHI_FONT")),
        ('ZISHI_HOME="D:\\new"', wrong("ZISHI_HOME")),
        ("ZISHI_HOME=~no-such-user/save", wrong("ZISHI_HOME")),
        ("ZISHI_DATABASE_URL=sqlite://", wrong("ZISHI_DATABASE_URL")),
        ("SUPERUSERS=小明", wrong("SUPERUSERS")),
        ("\n\nPORT＝8081", Like("setup.bad_line", line=3)),
        ("PORT: 8081", Like("setup.bad_line", line=1)),
        ("ZISHI_HOEM=x", Like("setup.unknown_key", near="ZISHI_HOME")),
        ("SUPERUSER=1", Like("setup.unknown_key", near="SUPERUSERS")),
        (bytes(range(256)) + b"\xff", Like("setup.unreadable")),
        ("SUPERUSERS=1\n\nsuperusers=2", Like("setup.twice", key="SUPERUSERS", first=1, line=3)),
    ],
)
def test_a_wrong_setting_is_named(load, content, named):
    with pytest.raises(SetupError) as raised:
        load(content)
    assert says(str(raised.value), named.key, **named.facts)


def test_a_wrong_secret_is_named_but_not_shown(load):
    with pytest.raises(SetupError) as raised:
        load("ZISHI_DATABASE_URL=mysql://u:hunter2@h/d\nONEBOT_ACCESS_TOKEN=hunter2 密")
    assert "ZISHI_DATABASE_URL" in str(raised.value) and "ONEBOT_ACCESS_TOKEN" in str(raised.value)
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize(
    "line",
    [
        "ZISHI_SMTP_URL=smtp://me:hunter2/x@127.0.0.1",
        "ZISHI_SMTP_URL=smtp://me:25#hunter2@127.0.0.1",
        "ZISHI_SMTP_URL=http://me:hunter2@127.0.0.1",
        "ZISHI_NTFY_URL=127.0.0.1/hunter2",
        "ZISHI_BARK_URL=ntfy://127.0.0.1/hunter2",
        "ZISHI_ALERT_URL=hunter2",
        "ZISHI_ALERT_URL=pushplus://hunter2",
    ],
)
def test_a_wrong_server_for_nudges_is_named_but_not_shown(load, caplog, line):
    with pytest.raises(SetupError) as raised:
        load(line)
    named = wrong(line.partition("=")[0])
    assert says(str(raised.value), named.key, **named.facts)
    assert "hunter2" not in str(raised.value) + caplog.text


def test_a_token_file_saved_by_powershell_is_named(load, tmp_path):
    (tmp_path / "access-token.txt").write_text("abc", "utf-16")
    with pytest.raises(SetupError) as raised:
        load("", ZISHI_HOME=str(tmp_path)).kept_secret("access-token")
    assert says(str(raised.value), "setup.unreadable", file=str(tmp_path / "access-token.txt"))


def test_any_spelling_of_postgresql_uses_psycopg(load):
    assert load("ZISHI_DATABASE_URL=postgres://u:p@h/d").database_url == "postgresql+psycopg://u:p@h/d"
