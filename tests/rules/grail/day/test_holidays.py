"""A year whose 调休 has not been decreed."""

import pytest

from rules.core.time import calendar
from tests.support.desk import gm, play_day, roll_number
from tests.support.grail import GM, lobby, war
from tests.support.random_history import rewound
from tests.support.said import says


@pytest.fixture
def unknown(monkeypatch):
    """Whatever the library knows by now."""
    years = {2028}
    monkeypatch.setattr(calendar, "is_published", lambda year: year not in years)
    return years


def warnings(chat):
    return [line for line in chat.transcript if says(line.text, "calendar.unknown_year")]


def test_the_library_has_2027_and_not_a_year_far_off():
    assert calendar.is_published(2027) and not calendar.is_published(2060)


@pytest.mark.parametrize("rule", ["周末", "节假日"])
def test_the_gm_is_told_on_choosing_the_rule_and_at_the_start(unknown, rule):
    unknown.add(2027)
    chat = lobby()
    assert not says(gm(chat, f"房规 {rule} 算")[GM], "calendar.unknown_year")
    assert says(gm(chat, f"房规 {rule} 不算")[GM], "calendar.unknown_year", year=2027)
    for player in "甲乙":
        chat.private(player, f".建卡 {player}某\n.预设 图书馆 侦察")
    assert says(gm(chat, "开始")[GM], "calendar.unknown_year", year=2027)
    assert says(chat.ask(GM, ".房规"), "calendar.unknown_year", year=2027)


def test_a_game_that_runs_towards_the_year_tells_its_gm_once(unknown):
    chat = war()
    gm(chat, "房规 节假日 不算")
    gm(chat, "房规 回应时限 2小时")
    play_day(chat)
    gm(chat, "暂停")
    chat.wait(days=345)
    gm(chat, "继续")
    assert not warnings(chat)
    for _ in range(3):
        play_day(chat)
    assert [line.chat for line in warnings(chat)] == [GM]


def test_a_newer_library_does_not_spoil_a_replay(unknown):
    unknown.add(2027)
    chat = war()
    play_day(chat)
    gm(chat, "房规 节假日 不算")
    unknown.clear()
    assert rewound(gm(chat, f"改判 {roll_number(chat, 'grail.log.news')} 1 确认")[GM], "gm.forced")
