"""The corpus is understood, its scenes are what they claim, and the scorer tells its verdicts apart."""

from dataclasses import replace

import pytest

from tests.sentences import scoring
from tests.sentences.scenes import SCENES
from tests.sentences.scoring import (
    DEALINGS,
    DEVELOPMENT,
    HELD_OUT,
    LATER,
    UNSEEN,
    YES,
    Entry,
    Score,
    Verdict,
    outcome_of,
    score,
)

SCOUT, APART = ".行动 码头 侦察", ".行动 从者 机场 侦察"
CHATTER = "哈哈哈"
# A file is scored in parts, which spread over the workers. If each is understood well enough, so is the whole.
PARTS = 4


@pytest.mark.parametrize("part", range(PARTS))
@pytest.mark.parametrize("path", [DEVELOPMENT, UNSEEN, LATER, DEALINGS, HELD_OUT], ids=lambda path: path.stem)
def test_nine_sentences_in_ten_are_understood_and_none_is_misread(path, part):
    entries = scoring.load(path)
    # Neighbours share their scenes, which are slow to build.
    scores = [score(entry) for entry in entries[len(entries) * part // PARTS : len(entries) * (part + 1) // PARTS]]
    assert not [one.entry for one in scores if one.verdict in (Verdict.WRONG, Verdict.BROKEN)], scoring.report(scores)
    assert scoring.share_understood(scores) >= 0.9, scoring.report(scores)


@pytest.mark.parametrize("text", ["令咒强化，然后法相 技击 煮海", "图书馆不去了，我去码头挑衅"])
def test_no_part_of_a_wish_spoils_another(text):
    (entry,) = [one for one in scoring.load(LATER) if one.text == text]
    assert score(entry).verdict is Verdict.CONFIRMED


def test_the_corpus_is_large_and_a_third_of_it_was_written_unseen():
    development, unseen = len(scoring.load(DEVELOPMENT)), len(scoring.load(UNSEEN))
    assert development + unseen >= 300
    assert 3 * unseen >= development + unseen


@pytest.mark.parametrize("name", SCENES)
def test_a_scene_builds_and_a_yes_out_of_the_blue_changes_nothing(name):
    assert SCENES[name].describe()
    assert not outcome_of(name, YES).changes


def test_a_copy_leaves_its_scene_as_it_was():
    scene = SCENES["orders"]
    before, copy = scene.original.state, scene.copy()
    copy.ask(scene.speaker, SCOUT)
    assert copy.state != before
    assert scene.copy().state == scene.original.state == before


def test_the_corpus_has_both_kinds_of_sentence_in_every_scene_and_none_twice():
    entries = [entry for path in (DEVELOPMENT, DEALINGS, HELD_OUT) for entry in scoring.load(path)]
    assert {(one.scene, bool(one.means)) for one in entries} == {(name, kind) for name in SCENES for kind in (0, 1)}
    assert len({(one.scene, one.text) for one in entries}) == len(entries)


@pytest.mark.parametrize(
    ("text", "means", "verdict"),
    [
        ("。行動 碼頭 偵察", [SCOUT], Verdict.RIGHT),
        (SCOUT, [".行动 机场 侦察", SCOUT], Verdict.RIGHT),
        (f"{SCOUT} 沿着岸边走", [SCOUT], Verdict.RIGHT),
        (f"{APART}\n{SCOUT}", [f"{SCOUT}\n{APART}"], Verdict.RIGHT),
        (".角色卡", [".角色"], Verdict.RIGHT),
        (CHATTER, [], Verdict.RIGHT),
        (".角色", [], Verdict.RIGHT),
        (CHATTER, [SCOUT], Verdict.MISSED),
        (".地图", [".角色"], Verdict.MISSED),
        (SCOUT, [f"{SCOUT}\n{APART}"], Verdict.PARTLY),
        (f"{SCOUT} 沿着岸边走", [f"{SCOUT}\n{APART}"], Verdict.WRONG),
        (SCOUT, [], Verdict.WRONG),
        (SCOUT, [".角色"], Verdict.WRONG),
        (SCOUT, [".行动 机场 侦察"], Verdict.WRONG),
        (f"{SCOUT}\n.承伤 关", [SCOUT], Verdict.WRONG),
        (f"{SCOUT} 沿着岸边走", [f"{SCOUT} 爬上吊车"], Verdict.WRONG),
        (".传信 1号 好", [".传信 1号 不好"], Verdict.WRONG),
        (SCOUT, [".行动 月球 侦察"], Verdict.BROKEN),
        (SCOUT, [f"{SCOUT}\n.行动 月球 侦察"], Verdict.BROKEN),
    ],
)
def test_a_planted_entry_gets_its_verdict(text, means, verdict):
    assert score(Entry("orders", text, tuple(means))).verdict is verdict


def test_a_message_to_others_is_a_change():
    assert score(Entry("gm_orders", ".gm 催")).verdict is Verdict.WRONG


@pytest.mark.parametrize(
    ("shown", "done", "means", "verdict"),
    [
        (SCOUT, SCOUT, (SCOUT,), Verdict.CONFIRMED),
        (APART, APART, (SCOUT,), Verdict.MISREAD),
        (SCOUT, APART, (SCOUT,), Verdict.WRONG),
        (SCOUT, SCOUT, (), Verdict.RIGHT),
    ],
)
def test_a_planted_read_back_gets_its_verdict(monkeypatch, shown, done, means, verdict):
    converse = scoring._conversation

    def reading_back(scene, *messages):
        if messages != (CHATTER, YES):
            yield from converse(scene, *messages)
            return
        first, second = converse(scene, CHATTER, done)
        yield replace(first, reply=shown)
        yield second

    monkeypatch.setattr(scoring, "_conversation", reading_back)
    assert score(Entry("orders", CHATTER, means)).verdict is verdict


def test_the_share_counts_only_commands_that_work():
    command, chatter = Entry("orders", "", (SCOUT,)), Entry("orders", "")
    scores = [Score(command, verdict, "") for verdict in Verdict] + [Score(chatter, Verdict.RIGHT, "")]
    assert scoring.share_understood(scores) == 2 / 6
