"""What the GM has decided by hand, when the day before it is resolved again."""

import pytest

from tests.support.chat import GROUP, shanghai
from tests.support.desk import finish_day, gm, play_day
from tests.support.grail import GM, war
from tests.support.said import says


def deadline(chat):
    return chat.game_in(GROUP).state.times.deadline


def extended_on_day(day):
    chat = war()
    for _ in range(day - 1):
        play_day(chat)
    gm(chat, "截止 1月20日 21:00")
    return chat


def back_to_day_one(chat):
    gm(chat, "回档 1 确认")
    gm(chat, "继续")
    return finish_day(chat)


def test_an_extension_outlives_a_rollback_and_the_report_gives_it():
    chat = extended_on_day(2)
    heard = back_to_day_one(chat)
    assert deadline(chat) == shanghai("2027-01-20 21:00")
    assert "2027-01-20 21:00" in heard[GROUP]
    play_day(chat)
    assert deadline(chat) < shanghai("2027-01-20 21:00")


def test_it_is_for_its_own_day_alone_and_outlives_a_second_rollback():
    chat = extended_on_day(3)
    back_to_day_one(chat)
    back_to_day_one(chat)
    assert deadline(chat) < shanghai("2027-01-20 21:00")
    play_day(chat)
    assert deadline(chat) == shanghai("2027-01-20 21:00")


def test_a_replay_that_keeps_pace_extends_only_once():
    chat = war()
    gm(chat, "改 林秋 魔术回路 6")
    play_day(chat)
    gm(chat, "延期 3天")
    extended = deadline(chat)
    gm(chat, "撤销 确认")
    assert deadline(chat) == extended


@pytest.mark.parametrize(("restoring", "reports"), [("苏白", [[1, "林秋"], [1, "群"]]), ("林秋", [[1, "群"]])])
def test_the_gm_is_told_which_rewritten_reports_a_new_resolution_leaves_as_they_were(restoring, reports):
    chat = war()
    gm(chat, "截止")
    for command in ("改稿 林秋 一夜无事", "改稿 群 满城太平", f"改稿 {restoring} 还原"):
        gm(chat, command)
    heard = gm(chat, "补交 林秋 公园 挑衅")
    assert says(heard[GM], "grail.desk.still_rewritten", reports=reports)
    assert [line.chat for line in chat.transcript if says(line.text, "grail.desk.still_rewritten")] == [GM]
