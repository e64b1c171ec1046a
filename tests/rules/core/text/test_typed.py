import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.core.text.notices import Refusal
from rules.core.text.typed import SWITCH, Cursor, excerpt, fold, limited, squash, whole

PLACES = {"图书馆": "library", "码头": "docks", "2A": "docks", "写字楼": "short", "写字楼区": "offices"}


@pytest.mark.parametrize("typed", ["码头", "碼頭", " 码 头 ", "码\u200b头", "：码头，", "码\u3000头"])
def test_spellings_of_one_name_are_equal(typed):
    assert squash(typed) == "码头"


def test_width_and_case_fold():
    assert fold("２Ａ．ＧＭ") == "2a.gm"


@settings(derandomize=True, database=None, deadline=None)
@given(st.text(st.characters(exclude_categories=()), max_size=20))
def test_folding_keeps_every_position(text):
    assert len(fold(text)) == len(text)


def test_the_longest_option_wins_and_the_rest_stays_as_typed():
    cursor = Cursor("寫字樓區，佈下ＡＢ結界 ")
    assert cursor.take(PLACES) == "offices"
    assert cursor.rest() == "佈下ＡＢ結界"


def test_a_name_typed_whole_beats_a_longer_one_with_a_gap():
    cursor = Cursor("写字楼 区域互动")
    assert cursor.take(PLACES) == "short"
    assert cursor.rest() == "区域互动"


def test_stray_spaces_inside_a_name_are_forgiven():
    assert Cursor("图 书 馆").take(PLACES) == "library"
    assert Cursor("２ ａ").take(PLACES) == "docks"


def test_a_miss_takes_nothing():
    cursor = Cursor("图书室 侦察")
    assert cursor.take(PLACES) is None
    assert cursor.number() is None
    assert cursor.peek() == "图书室"
    assert cursor.rest() == "图书室 侦察"


@pytest.mark.parametrize(
    ("typed", "number"), [("12", 12), ("＃１２", 12), (" 007。", 7), ("1234567890", None), ("", None)]
)
def test_numbers(typed, number):
    assert Cursor(typed).number() == number


@pytest.mark.parametrize(("typed", "value"), [("開", True), ("OFF！", False), ("关闭。", False), ("开玩笑", None)])
def test_whole_needs_the_whole_text(typed, value):
    assert whole(typed, SWITCH) is value


def test_text_is_limited_to_a_thousand_characters():
    assert limited("字" * 1000) == "字" * 1000
    with pytest.raises(Refusal) as refused:
        limited("字" * 1001)
    assert refused.value.text.facts == {"length": 1001, "most": 1000}


def test_an_excerpt_is_short():
    assert excerpt("字" * 21) == "字" * 20 + "…"
