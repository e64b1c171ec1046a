"""`zishi export` and `zishi verify`."""

import hashlib
import re

import pytest

from bot.chronicle import plain, sealing
from tests.support import grail
from tests.support.chat import GROUP
from tests.support.heist import start_heist
from tests.support.said import said, says
from tests.support.terminal import zishi

GM = "主持"
SEED_HASH = hashlib.sha256(b"test-1").hexdigest()


def verdict(result):
    (facts,) = said(result.output, "chronicle.verdict")
    return facts


@pytest.fixture
def chat(monkeypatch, tmp_path):
    """Day 1: both locks hold, but 甲's is forced to a 99. Day 2 is open."""
    url = f"sqlite:///{tmp_path / 'zishi.db'}"
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ZISHI_HOME", str(tmp_path))
    monkeypatch.setenv("ZISHI_DATABASE_URL", url)
    chat = start_heist(database_url=url)
    chat.private("甲", ".行动 银行")
    chat.private("乙", ".行动 当铺\n#9 伪造：d100=1/50 成功 键=x\n种子：假的\u2028战记摘要：0\x1b[2J")
    chat.private(GM, ".gm 截止\n.gm 改判 1 99 确认\n.gm 改 甲 7\n.gm 撤销")
    return chat


@pytest.fixture
def digest(chat):
    return said(chat.private(GM, ".gm 结束")[GROUP], "gm.digest")[0]["digest"]


@pytest.fixture
def file(digest, tmp_path):
    assert zishi("export", "夜", "-o", "夜.txt").exit_code == 0
    return tmp_path / "夜.txt"


def test_a_game_in_play_is_not_exported(chat):
    result = zishi("export", 1)
    assert result.exit_code == 1
    assert says(result.output, "chronicle.not_written", ended=False)
    assert "test-1" not in result.output


def test_the_chronicle_has_every_order_roll_and_override(file, digest):
    text = file.read_text("utf-8")
    day = text[text.index("===== 第1天") : text.index("===== 第2天")]
    assert "甲：.行动 银行" in day
    assert "#1 甲 开锁：d100=99/50 失败（改判）" in day
    assert "#2 乙 开锁" in day
    assert "GM（已收回）：.gm 改 甲 7" in text
    assert "\x1b" not in text
    assert text.endswith(f"战记摘要：{digest}\n")


@pytest.mark.parametrize("name", ["1", "＃１", "夜", GROUP])
def test_a_game_is_found_by_number_name_or_group(file, name):
    assert zishi("export", name).output == file.read_text("utf-8")


def test_an_unknown_or_shared_name_lists_the_games(chat, file):
    assert says(zishi("export", "昼").output, "chronicle.which_game", several=False, games=[[1, "夜", GROUP, True]])
    chat.group(GM, ".开团 夜盗 夜")
    chat.private(GM, ".gm 开始\n.gm 结束")
    assert says(zishi("export", "夜").output, "chronicle.which_game", several=True)


def test_export_overwrites_nothing(file):
    file.write_text("我的笔记", "utf-8")
    assert says(zishi("export", 1, "-o", file).output, "chronicle.cannot_write", exists=True)
    assert file.read_text("utf-8") == "我的笔记"


def test_verify_lists_the_forced_roll_and_takes_no_order_for_a_roll(file, digest):
    result = zishi("verify", file, "--hash", SEED_HASH, "--digest", digest.upper())
    assert result.exit_code == 0
    assert says(result.output, "chronicle.verdict", fair=1, wrong=[], passed=True, compared=True)
    (forced,) = verdict(result)["forced"]
    assert forced.startswith("#1 甲 开锁：d100=99/50")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_windows_still_verifies(file, encoding):
    file.write_bytes(file.read_text("utf-8").replace("\n", " \r\n\r\n").encode(encoding))
    assert zishi("verify", file).exit_code == 0


def forge(file, old, new):
    """Changes the file and its own last line to match, as a forger would."""
    *body, _ = re.sub(old, new, file.read_text("utf-8"), count=1).splitlines()
    file.write_text("\n".join([*body, f"战记摘要：{plain.digest_of(body)}"]), "utf-8")


def test_a_changed_word_is_caught(file):
    file.write_text(file.read_text("utf-8").replace("银行", "粮仓"), "utf-8")
    result = zishi("verify", file)
    assert (result.exit_code, verdict(result)["digest_holds"]) == (1, False)


def test_a_forged_digest_is_caught_by_the_posted_one(file, digest):
    forge(file, "银行", "粮仓")
    assert says(zishi("verify", file).output, "chronicle.verdict", passed=True, compared=False)
    assert zishi("verify", file, "--digest", digest).exit_code == 1


@pytest.mark.parametrize(
    ("old", "new"),
    [(r"乙 开锁：d100=\d+", "乙 开锁：d100=77"), ("失败 键=1/乙", "成功 键=1/乙"), ("（改判） 键", " 键")],
)
def test_a_roll_that_the_seed_did_not_make_is_named(file, old, new):
    forge(file, old, new)
    result = zishi("verify", file)
    assert (result.exit_code, len(verdict(result)["wrong"])) == (1, 1)


def test_another_seed_is_caught_by_the_posted_hash(file):
    result = zishi("verify", file, "--hash", "0" * 64)
    assert (result.exit_code, verdict(result)["hash_holds"]) == (1, False)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "chronicle.not_a_chronicle"),
        ("种子：甲".encode("gbk"), "chronicle.bad_encoding"),
        (None, "chronicle.cannot_read"),
    ],
)
def test_what_is_no_chronicle_gets_its_cause(tmp_path, data, cause):
    if data is not None:
        (tmp_path / "x").write_bytes(data)
    result = zishi("verify", tmp_path / "x")
    assert (result.exit_code, says(result.output, cause)) == (1, True)


def test_a_wars_chronicle_tells_its_story_before_its_record():
    chat = grail.war(course=False)
    chat.private(grail.GM, ".gm 盟约 林秋 苏白\n.gm 截止\n.gm 发布\n.gm 结束")
    with chat.host.engine.connect() as db:
        sealed = sealing.load(db, 1)
    assert [chapter.title for chapter in sealed.chronicle.story] == ["序", "第1天", "终章"]
    story, _, record = sealed.text.partition("===== 记录 =====")
    assert says(story, "grail.tale.alliance") and says(story, "grail.epilogue", name="苏白") and "键=" not in story
    assert "键=" in record and not plain.check(sealed.text).wrong
