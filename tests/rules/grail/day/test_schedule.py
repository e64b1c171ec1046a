"""The calendar as players meet it. 2027-01-04 is a Monday."""

import pytest

from bot.sandbox.chat import ACCOUNT
from tests.support.chat import GROUP, Heard, shanghai
from tests.support.grail import GM, choose, war
from tests.support.said import Like, said, says

UNATTENDED = ["审核 关"]


def deadline(chat):
    return said(chat.group("路人", ".进度")[GROUP], "grail.progress.running")[0]["deadline"]


def outage(chat, since, until):
    chat.until(since)
    chat.now = shanghai(until)
    chat.host.note_outage(ACCOUNT, shanghai(since), chat.now)
    return Heard(chat.run_until(chat.now))


def provoking(house=UNATTENDED):
    """A war whose first day will ask 甲 one question."""
    chat = war(house=house)
    chat.ask("甲", ".行动 学校 挑衅")
    return chat


@pytest.mark.parametrize(
    ("start", "house", "deadlines"),
    [
        ("2027-01-04 12:00", [], ["01-04 24:00", "01-06 24:00", "01-08 24:00", "01-10 24:00"]),
        ("2027-01-04 12:01", [], ["01-05 24:00", "01-07 24:00"]),
        ("2027-01-04 10:00", ["周期 1"], ["01-04 24:00", "01-05 24:00", "01-06 24:00"]),
        ("2027-01-04 10:00", ["周末 不算"], ["01-04 24:00", "01-06 24:00", "01-08 24:00", "01-12 24:00"]),
        ("2027-01-04 10:00", ["截止时刻 21:30"], ["01-05 21:30", "01-07 21:30"]),
        # The National Day break of 2025 ran from October 1 to 8, and Saturday the 11th was a workday.
        (
            "2025-09-29 10:00",
            ["节假日 不算", "周末 不算"],
            ["09-29 24:00", "10-09 24:00", "10-11 24:00", "10-14 24:00"],
        ),
    ],
)
def test_deadlines(start, house, deadlines):
    chat = war(house=UNATTENDED + house, start=start)
    for expected in deadlines:
        assert deadline(chat) == f"{start[:5]}{expected}"
        chat.until(deadline(chat))


def test_the_day_closes_at_midnight_in_the_games_own_zone():
    chat = war(house=[*UNATTENDED, "时区 Asia/Tokyo"])
    assert deadline(chat) == "2027-01-04 24:00"
    assert not says(chat.until("2027-01-04 22:59")[GROUP], "grail.public_report")
    assert says(chat.until("2027-01-04 23:00")[GROUP], "grail.public_report", day=1)


def test_only_the_silent_are_reminded_three_hours_before_and_the_group_sees_a_count():
    chat = war()
    chat.ask("甲", ".行动 公园 侦察")
    assert not chat.until("2027-01-04 20:59").chats
    reminded = chat.until("2027-01-04 21:00")
    assert reminded.chats == {"乙", GROUP}
    assert says(reminded[GROUP], "grail.reminder_public", count=[1, 2]) and "乙" not in reminded[GROUP]
    assert not chat.until("2027-01-04 23:59").chats


def test_a_quiet_day_costs_each_player_one_reminder_and_one_report():
    chat = war(house=UNATTENDED)
    day = chat.until("2027-01-05 23:00")
    assert sorted(line.chat for line in day.lines) == sorted(["甲", "乙", GROUP] * 2)


def test_a_prompt_waits_out_the_quiet_hours_then_takes_its_default():
    chat = provoking([*UNATTENDED, "回应时限 2小时"])
    errand = Like("grail.provoke.interaction", place="学校")
    assert not says(chat.until("2027-01-05 07:59")["甲"], "grail.provoke.unanswered")
    assert says(chat.until("2027-01-05 08:00")["甲"], "core.prompt", due="2027-01-05 10:00", default=errand)
    assert not chat.until("2027-01-05 09:59").chats
    assert says(chat.until("2027-01-05 10:00")["甲"], "grail.defaulted", label=errand)


def test_with_no_reply_time_defaults_are_played_at_once():
    chat = provoking([*UNATTENDED, "回应时限 0"])
    assert says(chat.until("2027-01-04 24:00")[GROUP], "grail.public_report", day=1)


def test_the_cut_off_ends_the_waiting():
    chat = provoking([*UNATTENDED, "回应时限 3天"])
    assert says(chat.until("2027-01-05 21:59")["甲"], "core.prompt", due="2027-01-05 22:00")
    assert says(chat.until("2027-01-05 22:00")[GROUP], "grail.public_report", day=1)
    assert deadline(chat) == "2027-01-06 24:00"


def test_a_late_choice_cannot_answer_a_later_question():
    chat = provoking([*UNATTENDED, "周期 1"])
    chat.until("2027-01-05 13:00")
    chat.ask(GM, ".gm 代 林秋 行动 学校 挑衅")
    chat.ask(GM, ".gm 截止")
    assert says(chat.ask("甲", ".选 1"), "time.number_in_doubt", lapsed=True)
    assert chat.state.prompts
    assert says(chat.ask("甲", ".选 1"), "core.chosen")


def test_reports_are_held_for_review_until_the_cut_off():
    chat = war()
    chat.until("2027-01-04 23:00")
    assert chat.until("2027-01-05 21:59").chats == {GM}
    assert chat.until("2027-01-05 22:00").chats >= {"甲", "乙", GROUP}
    assert deadline(chat) == "2027-01-06 24:00"


def test_a_day_resolved_at_the_cut_off_still_gives_the_gm_one_reply_time():
    chat = provoking(house=["回应时限 13小时"])
    chat.until("2027-01-05 21:00")
    assert chat.state.period == "review"
    # Three waking hours before midnight, and ten from 08:00.
    assert not says(chat.until("2027-01-06 17:59")[GROUP], "grail.public_report")
    assert says(chat.until("2027-01-06 18:00")[GROUP], "grail.public_report", day=1)
    assert deadline(chat) == "2027-01-07 24:00"


def test_an_extension_does_not_make_later_deadlines_drift():
    chat = war(house=UNATTENDED)
    assert "截止：2027-01-05 09:00" in chat.private(GM, ".gm 延期 9小时")[GROUP]
    chat.until("2027-01-05 08:59")
    assert says(chat.ask("甲", ".行动 公园 侦察"), "grail.receipt", heading="recorded")
    chat.until("2027-01-05 09:00")
    assert deadline(chat) == "2027-01-06 24:00"


def test_an_early_close_counts_from_the_day_that_it_happened():
    chat = war(house=[*UNATTENDED, "提前结算 开"], start="2027-01-04 15:00")
    assert deadline(chat) == "2027-01-05 24:00"
    assert chat.private("甲", ".就绪").chats == {"甲"}
    assert says(chat.private("乙", ".就绪")[GROUP], "grail.public_report", day=1)
    assert deadline(chat) == "2027-01-06 24:00"


def test_being_ready_closes_nothing_without_the_house_rule():
    chat = war(house=UNATTENDED)
    chat.ask("甲", ".就绪")
    assert chat.private("乙", ".就绪").chats == {"乙"}


def test_a_rest_day_is_skipped():
    chat = war(house=UNATTENDED)
    chat.ask(GM, ".gm 休息 1月5日")
    chat.until("2027-01-04 24:00")
    assert deadline(chat) == "2027-01-07 24:00"
    chat.ask(GM, ".gm 休息 2027/1/7")
    assert deadline(chat) == "2027-01-08 24:00"


def test_a_pause_stops_the_deadline_and_takes_orders():
    chat = war(house=UNATTENDED)
    chat.ask(GM, ".gm 暂停")
    assert not chat.until("2027-01-09 15:00").chats
    assert says(chat.ask("甲", ".行动 公园 侦察"), "grail.receipt", heading="recorded")
    assert "截止：2027-01-10 24:00" in chat.private(GM, ".gm 继续")[GROUP]
    assert says(chat.until("2027-01-10 24:00")["甲"], "grail.sets_out", spot="文教区·公园", action="侦察")


def test_a_pause_well_before_the_deadline_leaves_it():
    chat = war(house=UNATTENDED)
    chat.ask(GM, ".gm 暂停")
    chat.wait(hours=3)
    chat.ask(GM, ".gm 继续")
    assert deadline(chat) == "2027-01-04 24:00"


def test_a_long_outage_near_the_deadline_moves_it_two_waking_hours_past_the_return():
    chat = war(house=UNATTENDED)
    back = outage(chat, "2027-01-04 23:49", "2027-01-05 03:00")
    assert deadline(chat) == "2027-01-05 10:00"
    assert says(back["甲"], "grail.outage", deadline="2027-01-05 10:00") and not says(
        back[GROUP], "grail.public_report"
    )


def test_short_outages_add_up():
    chat = war(house=UNATTENDED)
    outage(chat, "2027-01-04 22:10", "2027-01-04 22:16")
    assert deadline(chat) == "2027-01-04 24:00"
    outage(chat, "2027-01-04 22:24", "2027-01-04 22:30")
    assert deadline(chat) == "2027-01-05 08:30"


@pytest.mark.parametrize(
    ("since", "until", "expected"),
    [
        ("2027-01-04 23:58", "2027-01-05 00:03", "2027-01-05 00:33"),
        ("2027-01-04 23:55", "2027-01-04 23:56", "2027-01-05 00:26"),
        ("2027-01-04 23:59", "2027-01-05 09:00", "2027-01-05 11:00"),
        ("2027-01-04 23:46", "2027-01-04 23:55", "2027-01-04 24:00"),
    ],
)
def test_any_outage_in_the_last_five_minutes_leaves_time_to_send_again(since, until, expected):
    chat = war(house=UNATTENDED)
    back = outage(chat, since, until)
    assert deadline(chat) == expected and chat.state.day == 1
    assert says(back["甲"], "grail.outage", deadline=expected) == (expected != "2027-01-04 24:00")


@pytest.mark.parametrize("since", ["2027-01-04 23:59", "2027-01-04 12:00"])
def test_under_the_house_rule_the_day_closes_once_on_return_however_long_that_took(since):
    chat = war(house=[*UNATTENDED, "掉线顺延 关"])
    back = outage(chat, since, "2027-01-20 15:00")
    assert len(said(back[GROUP], "grail.public_report")) == 1
    assert chat.state.day == 2 and deadline(chat) == "2027-01-21 24:00"


def test_a_prompts_timer_stands_still_during_an_outage():
    chat = provoking()
    outage(chat, "2027-01-05 09:00", "2027-01-05 15:00")
    assert not chat.until("2027-01-05 15:59").chats
    assert says(choose(chat, "甲", "grail.provoke.rest")[GROUP], "grail.public_report", day=1)


def test_an_answer_lost_in_a_prompts_last_minute_can_be_sent_again():
    chat = provoking()
    outage(chat, "2027-01-05 09:59", "2027-01-05 10:01")
    assert not chat.until("2027-01-05 10:30").chats
    assert says(choose(chat, "甲", "grail.provoke.rest")[GROUP], "grail.public_report", day=1)


def test_after_two_misses_a_player_is_not_waited_for_until_they_write():
    chat = war(house=[*UNATTENDED, "回应时限 2小时"], course=False)
    for name in ("林秋", "苏白"):
        chat.ask(GM, f".gm 改 {name}的从者 生命 9000")
    chat.ask(GM, ".gm 开战 林秋 苏白")

    def asked():
        return {chat.state.units[prompt.seat].name for prompt in chat.state.prompts}

    for _ in range(2):
        chat.ask("乙", ".出招 待机 待机 待机")
        assert asked() == {"林秋"}
        chat.wait(hours=2)
    assert asked() == {"苏白"}
    chat.ask("甲", ".待办")
    chat.ask("乙", ".出招 待机 待机 待机")
    assert asked() == {"林秋", "苏白"}
