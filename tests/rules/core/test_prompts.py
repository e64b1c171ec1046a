import pytest

from rules.core import prompts
from rules.core.ruleset import Turn
from rules.core.text.notices import CLOCK, Refusal
from tests.support.quiz import Quiz
from tests.support.said import Like, says


def test_a_prompt_shows_its_choices_time_and_default_and_takes_an_answer():
    quiz = Quiz()
    asked = quiz.give("ask", "开门吗")
    assert all(part in asked for part in ["开门吗", "1. 是", "2. 否", "2027-01-04 12:00"])
    assert says(asked, "core.prompt", default=Like("core.text", text="否"))
    quiz.give("choose", "１", "甲")
    assert (quiz.state.answers, quiz.state.prompts) == ({"开门吗": "是"}, [])


def test_nobody_answers_for_another():
    quiz = Quiz()
    quiz.give("ask", "开门吗")
    with pytest.raises(Refusal, match="nothing_to_choose"):
        quiz.give("choose", "1", "乙")


def test_the_timer_starts_on_delivery():
    quiz = Quiz()
    quiz.give("ask", "开门吗")
    quiz.wait(minutes=3)
    quiz.deliver()
    quiz.wait(minutes=119)
    assert not quiz.state.answers
    quiz.wait(minutes=1)
    assert quiz.state.answers == {"开门吗": "否"}


def test_an_undelivered_prompt_starts_its_timer_after_ten_minutes():
    quiz = Quiz()
    quiz.give("ask", "开门吗")
    quiz.wait(minutes=30)
    quiz.deliver()
    assert quiz.due == "2027-01-04 12:10"


def test_a_second_delivery_does_not_shorten_the_timer():
    quiz = Quiz()
    quiz.give("ask", "开门吗")
    quiz.deliver()
    quiz.wait(minutes=1)
    quiz.deliver()
    assert quiz.due == "2027-01-04 12:00"


def test_a_prompt_waits_for_the_morning():
    quiz = Quiz("2027-01-04 24:00")
    assert quiz.give("ask", "开门吗") == ""
    assert quiz.wait(hours=7, minutes=59) == ""
    assert "2027-01-05 10:00" in quiz.wait(minutes=1)


def test_a_prompt_just_before_the_quiet_hours_keeps_its_whole_time():
    quiz = Quiz("2027-01-04 23:55")
    assert "2027-01-05 09:55" in quiz.give("ask", "开门吗")
    quiz.deliver()
    assert quiz.due == "2027-01-05 09:55"


def test_choices_are_numbered_from_1_unless_another_question_is_open():
    quiz = Quiz()
    quiz.give("ask", "开门吗")
    assert "3. 是" in quiz.give("ask", "关灯吗")
    quiz.give("choose", "1", "甲")
    assert "5. 是" in quiz.give("ask", "上楼吗")
    quiz.give("choose", "4", "甲")
    quiz.give("choose", "5", "甲")
    assert quiz.state.answers == {"开门吗": "是", "关灯吗": "否", "上楼吗": "是"}
    assert "1. 是" in quiz.give("ask", "睡觉吗")


def test_after_two_misses_a_player_is_not_waited_for_until_they_write():
    quiz = Quiz()
    for question in ("一", "二"):
        quiz.give("ask", question)
        quiz.wait(hours=3)
    quiz.give("ask", "三")
    assert quiz.state.answers["三"] == "否"
    quiz.give("house", actor="甲")
    assert "▶ 四" in quiz.give("ask", "四")


def test_with_no_time_to_reply_the_default_is_played_at_once():
    quiz = Quiz()
    quiz.give("set_house", "回应时限 0")
    assert quiz.give("ask", "开门吗") == ""
    assert quiz.state.answers == {"开门吗": "否"}


@pytest.mark.parametrize("cause", ["pause", "outage"])
def test_timers_stand_still(cause):
    quiz = Quiz()
    quiz.give("ask", "开门吗")
    quiz.deliver()
    quiz.wait(minutes=30)
    since = quiz.now
    if cause == "pause":
        quiz.give("pause")
        quiz.wait(hours=5)
        quiz.give("resume")
    else:
        quiz.now = since.replace(hour=15)
        quiz.give("outage", since.isoformat(), CLOCK)
    assert quiz.due == "2027-01-04 17:00"


def test_a_simulated_seat_answers_at_once():
    quiz = Quiz()
    quiz.state.automated.append("甲")
    assert quiz.give("ask", "开门吗") == ""
    assert quiz.state.answers == {"开门吗": "是"}


def held_quiz(purpose="开门吗", quiz=None):
    quiz = quiz or Quiz()
    quiz.give("ask", purpose)
    quiz.give("undelivered", quiz.state.prompts[0].key, CLOCK)
    return quiz


def test_a_held_prompt_outlasts_its_time_and_has_all_of_it_from_its_delivery():
    quiz = held_quiz()
    quiz.wait(hours=5)
    told = quiz.give("delivered", quiz.state.prompts[0].key, CLOCK)
    assert quiz.due == "2027-01-04 17:00"
    assert says(told, "time.arrived_late", due="2027-01-04 17:00")


def test_a_prompt_that_is_held_for_a_moment_keeps_the_time_that_it_shows():
    quiz = held_quiz()
    quiz.give("undelivered", quiz.state.prompts[0].key, CLOCK)
    quiz.wait(minutes=5)
    assert not quiz.give("delivered", quiz.state.prompts[0].key, CLOCK)
    assert quiz.due == "2027-01-04 12:10"


def test_a_held_prompt_that_is_repeated_shows_the_time_that_its_delivery_gives_and_stays_held():
    quiz = held_quiz()
    quiz.wait(hours=5)
    turn = Turn(quiz.rules, quiz.state, None, quiz.now, "甲")
    assert [text.facts["due"] for text in prompts.repeat(turn, "甲")] == ["2027-01-04 17:00"]
    assert quiz.due == "2027-01-05 12:10"


def test_a_reader_who_never_writes_is_waited_for_once_until_they_do():
    quiz = held_quiz()
    assert not quiz.wait(hours=26, minutes=9)
    assert says(quiz.wait(minutes=1), "time.never_arrived")
    attendance = quiz.state.attendance["甲"]
    assert (quiz.state.answers, attendance.misses, attendance.lapsed) == ({"开门吗": "否"}, 0, False)

    held_quiz("关门吗", quiz)
    assert quiz.due == "2027-01-05 14:20"
    assert says(quiz.wait(hours=3), "time.never_arrived")
    quiz.give("look", actor="甲")
    held_quiz("锁门吗", quiz)
    assert quiz.due == "2027-01-06 17:20"
