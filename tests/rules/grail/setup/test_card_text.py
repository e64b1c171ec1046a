"""Cards as people paste them."""

import tomllib
from pathlib import Path

import pytest

from bot.packs.loading import starter_pack
from plugins.grail import RULESET
from rules.core.text.notices import Refusal
from rules.grail.setup.card_bounds import looks_like_a_card
from rules.grail.setup.card_text import read_cards
from tests.support.grail import GM, lobby
from tests.support.own_world import THREE, YUE_FEI
from tests.support.said import said, says

TABLE = starter_pack(RULESET).ranks
CARDS = tomllib.loads(Path(__file__).with_name("cards.toml").read_text("utf-8"))["cards"]
SOUND = [card for card in CARDS if "fault" not in card]


def cause(text):
    with pytest.raises(Refusal) as refusal:
        read_cards(text, TABLE)
    return refusal.value.text.facts["cause"]


def kind_of(phantasm):
    written = phantasm.get("kind", "")
    return known.name if (known := TABLE.kind(written)) else written


@pytest.mark.parametrize("card", SOUND, ids=lambda card: card["layout"])
def test_a_card_is_read_as_it_was_meant(card):
    (read,) = read_cards(card["text"], TABLE)
    entry = read.entry
    phantasms = [*filter(None, [entry.get("phantasm")]), *(one for one in entry["skills"] if "kind" in one)]
    assert (entry["name"], entry["servant_class"], entry["ranks"]) == (card["name"], card["class"], card["ranks"])
    assert [[one["name"], one.get("rank", "")] for one in entry["skills"] if "kind" not in one] == card["skills"]
    assert [[one["name"], one.get("rank", ""), kind_of(one)] for one in phantasms] == card["phantasms"]


def test_the_bot_takes_every_sound_card():
    chat = lobby()
    for card in SOUND:
        assert says(chat.ask(GM, f".gm 从者 {card['text']}"), "grail.card.shown", name=card["name"]), card["layout"]
        chat.ask(GM, f".gm 从者 删除 {card['name']}")


@pytest.mark.parametrize("card", [card for card in CARDS if "fault" in card], ids=lambda card: card["layout"])
def test_a_faulty_card_is_refused_with_its_cause(card):
    assert cause(card["text"]) == card["fault"]


@pytest.mark.parametrize(
    "head",
    [
        "真名 岳飞 职阶 枪兵\n筋力 耐久 敏捷 魔力 幸运\nB A C+ E D",
        "真名 岳飞 职阶 枪兵\n筋力 耐久 敏捷 魔力 幸运 备注\nB A C+ E D 偏强",
        "真名 职阶 筋力 耐久 敏捷 魔力 幸运\n岳飞 枪兵 B A C+ E D",
    ],
)
@pytest.mark.parametrize(
    "rest",
    [
        "对魔力 C\n战斗续行 A 不许倒下。\n宝具 撼山易 A 对军",
        "技能 对魔力 C\n技能 战斗续行 A\n宝具 撼山易 A 对军",
        "宝具 撼山易 A 对军\n技能 对魔力 C\n技能 战斗续行 A",
    ],
)
def test_rows_of_skills_may_come_straight_after_the_row_of_ranks(head, rest):
    (read,) = read_cards(f"{head}\n{rest}".replace(" ", "\t"), TABLE)
    assert [read.entry["ranks"][one] for one in ("筋力", "耐久", "敏捷", "魔力", "幸运")] == ["B", "A", "C+", "E", "D"]
    assert [(one["name"], one["rank"]) for one in read.entry["skills"]] == [("对魔力", "C"), ("战斗续行", "A")]
    assert read.entry["phantasm"]["name"] == "撼山易"


def test_a_table_of_servants_goes_on_past_a_row_without_ranks():
    rows = "真名 职阶 筋力 耐久\n岳飞 枪兵 B A\n李白 术士\n荆轲 刺客 C D".replace(" ", "\t")
    assert [read.entry["name"] for read in read_cards(rows, TABLE)] == ["岳飞", "李白", "荆轲"]


def test_two_cards_in_any_layouts_are_told_apart_or_refused():
    refused = 0
    for first, second in zip(SOUND, [*SOUND[7:], *SOUND[:7]], strict=True):
        try:
            read = read_cards(f"{first['text']}\n\n{second['text']}", TABLE)
        except Refusal:
            refused += 1
        else:
            assert [(one.entry["name"], one.entry["ranks"]) for one in read] == [
                (one["name"], one["ranks"]) for one in (first, second)
            ]
    assert refused <= 2


@pytest.mark.parametrize(
    ("written", "meant"),
    [*zip("剑弓枪骑术杀狂", ("Saber", "Archer", "Lancer", "Rider", "Caster", "Assassin", "Berserker"), strict=True),
     ("PRETENDER", "Pretender"), ("槍兵", "Lancer"), ("alterego", "Alter Ego")],
)  # fmt: skip
def test_a_class_as_it_is_written(written, meant):
    assert read_cards(f"真名：甲某\n职介：{written}", TABLE)[0].entry["servant_class"] == meant


def test_a_description_that_names_a_class_or_a_rank_begins_nothing():
    (card,) = read_cards(f"{YUE_FEI}\n专门克制 Berserker\n相当于A级的结界", TABLE)
    assert card.entry["phantasm"]["text"].endswith("专门克制 Berserker相当于A级的结界")


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("甲某 剑 筋力B 筋力A", "twice"),
        ("甲某 剑 筋力B\n技能：直感 S", "rank"),
        ("甲某 剑 筋力B\n技能：" + "、".join(f"招{one}式 A" for one in "甲乙丙丁戊" * 5), "too_many"),
        ("甲某 剑 筋力B\n故事：" + "长" * 1500, "too_long"),
        ("？？", "no_name"),
    ],
)
def test_other_causes(text, why):
    assert cause(text) == why


def test_a_card_needs_no_command_before_the_start():
    chat = lobby()
    assert [card["name"] for card in said(chat.ask(GM, THREE), "grail.card.shown")] == ["岳飞", "李白", "狄仁杰"]
    assert not says(chat.ask("甲", YUE_FEI), "grail.card.shown")
    assert not looks_like_a_card("筋力B 耐久A 敏捷C 算强吗")
