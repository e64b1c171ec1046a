"""Sentences put together at random from the grammar's own words. ZISHI_FUZZ=50 runs fifty times as many."""

import os
import random
from functools import cache

import pytest

from rules.core.sentences.grammar import Rule
from rules.core.sentences.words import entries
from tests.sentences import scoring
from tests.sentences.scenes import GM, LIN, SCENES
from tests.support.sentences import speaker_in

EFFORT = int(os.environ.get("ZISHI_FUZZ", "1"))
ODDS = [
    "",
    "",
    "",
    "，",
    " ",
    "\n",
    "。",
    "0",
    "3",
    "99999",
    "两",
    "半天",
    "50%",
    "第9天",
    "😀",
    "\0",
    "{x}",
    "「",
    "x",
]
SPOKEN = [entry for path in (scoring.DEVELOPMENT, scoring.DEALINGS) for entry in scoring.load(path) if entry.means]


@cache
def words_of(scene):
    """By kind, so that a short list is drawn from as often as a long one."""
    speaker, kinds = speaker_in(SCENES[scene].original, SCENES[scene].speaker), {}
    for book in speaker.books:
        spelled = [kind for rule in book.rules if isinstance(rule, Rule) for slot in rule.slots for kind in slot.kinds]
        listed = [
            *book.names,
            *entries(book.words),
            *((word, "", "") for word in sorted(spelled) if not word.islower()),
        ]
        for word, kind, _ in listed:
            kinds.setdefault(kind, []).append(word)
    return [*kinds.values(), [row.name for row in speaker.rows]]


def salads(scene, count):
    dice = random.Random(scene)
    openings = [entry.text for entry in SPOKEN if entry.scene == scene and not entry.text.startswith(".")]
    for _ in range(count * EFFORT):
        words = [dice.choice(dice.choice(words_of(scene))) + dice.choice(ODDS) for _ in range(dice.randint(1, 7))]
        if dice.random() < 0.5:
            sentence = dice.choice(openings)
            cut = dice.randrange(len(sentence) + 1)
            words = [sentence[:cut], words[0], sentence[cut:]]
        yield "".join(words)


def is_a_command(chat, text):
    return any(typed.rows or typed.prefixed for typed in chat.host.registry.table.read(text, private=True))


def lasting(chat):
    return chat.state.model_dump(exclude={"attendance"})


@pytest.mark.parametrize("scene", SCENES)
def test_any_sentence_is_read_and_only_a_changeable_command_is_clear(scene):
    speaker = speaker_in(SCENES[scene].original, SCENES[scene].speaker)
    final = ("令咒", "传信", "回信", "告知", "使用", "问", "报备", "gm 改", "gm 公告", "gm 私信", "gm 发布", "gm 撤销")
    final += ("gm 结束", "gm 截止", "gm 开始", "gm 裁定", "gm 目标", "gm 判对")
    final += ("结盟", "解盟", "给", "猜", "说", "许愿", "认输", "gm 盟约", "gm 悬赏", "gm 显现")
    for text in salads(scene, 60):
        understood = speaker.read(text).understood()
        lines = [line for reading in understood.readings for line in reading.splitlines()]
        if understood.certainty.name == "CLEAR" and not understood.looks:
            assert not any(line[1:].startswith(final) or line.endswith(" 背叛") for line in lines), text


@pytest.mark.parametrize("scene", SCENES)
def test_any_sentence_is_answered_and_so_is_a_yes_after_it(scene):
    chat, user = SCENES[scene].copy(), SCENES[scene].speaker
    for text in salads(scene, 8):
        assert chat.ask(user, text) or not text.strip() or chat.last_result.accepted, text
        if chat.last_result.offer:
            assert chat.ask(user, "是") or chat.last_result.accepted, text


@pytest.mark.parametrize("scene", SCENES)
def test_a_command_that_is_asked_about_or_denied_changes_nothing(scene):
    chat, user, dice = SCENES[scene].copy(), SCENES[scene].speaker, random.Random(scene)
    before = lasting(chat)
    forms = ["{}吗", "{}？", "能不能{}", "为什么要{}", "我不想{}", "千万别{}", "{}，才怪", "{}是不可能的", "听说他{}"]
    for entry in (entry for entry in SPOKEN if entry.scene == scene):
        for text in (form.format(entry.text) for form in dice.sample(forms, min(len(forms), 2 * EFFORT))):
            # What follows a command's name and a space is that command's own text.
            if is_a_command(chat, text) or "\n" in text or entry.text.startswith("."):
                continue
            if scoring.outcome_of(scene, entry.text).changes and ("：" in text or "背景" in text or "外貌" in text):
                continue
            assert chat.private(user, text).chats == {user}, text
            assert lasting(chat) == before, text


def test_no_reply_depends_on_what_its_reader_may_not_know():
    one, other = SCENES["orders"].copy(), SCENES["orders"].copy()
    secrets = [
        "改 后羿 名字 白起",
        "改 郑和 生命 1",
        "改 苏白 魔术 止血诀",
        "加人 老管家 跟随 顾舟",
        "代 雷豹 预设 码头 侦察",
    ]
    for secret in secrets:
        assert other.private(GM, f".gm {secret}").chats.isdisjoint([LIN]) and other.last_result.accepted
    names = ["后羿", "白起", "老管家", "郑和", "archer", "5号"]
    probes = [
        form.format(name) for name in names for form in ("{}", "别打{}", "跟{}说你好", "{}是谁", "让{}去码头侦察")
    ]
    for text in (*probes, *salads("orders", 30)):
        assert one.ask(LIN, text) == other.ask(LIN, text), text
