"""回应时限 自动, through the chat. Day 1 closes at 24:00 on 4 January, and day 2 on the 6th."""

from dataclasses import replace
from datetime import timedelta

import pytest

from bot.chat import Incoming
from bot.sandbox.chat import ACCOUNT, qualified
from bot.store.outbox import Outgoing
from tests.support.chat import GROUP
from tests.support.grail import GM, lobby, war
from tests.support.said import said, says


def meeting(*house, **options):
    chat = war(house=house, **options)
    for player in "甲乙":
        chat.ask(player, ".行动 码头 区域互动")
    return chat


def due(chat, name):
    (prompt,) = [one for one in chat.state.prompts if chat.state.units[one.seat].name == name]
    return chat.state.house.clock.stamp(prompt.due)


def test_each_player_is_waited_for_by_their_own_hours():
    chat = meeting()
    assert says(chat.ask("乙", ".在线 21:00-22:30"), "time.hours", spans="21:00-22:30", changed=True, fixed=[])
    asked = chat.until("2027-01-05 08:00")
    assert says(asked["甲"], "core.prompt", due="2027-01-05 13:00")
    assert says(asked["乙"], "core.prompt", due="2027-01-05 22:30")
    chat.until("2027-01-05 22:29")
    assert says(chat.ask("乙", ".选 1"), "core.chosen")


def test_new_hours_lengthen_an_open_question_and_never_shorten_it():
    chat = meeting()
    chat.until("2027-01-05 08:00")
    chat.ask("甲", ".在线 19:00-20:00")
    assert due(chat, "林秋") == "2027-01-05 20:00"
    chat.ask("甲", ".在线 09:00-10:00")
    assert due(chat, "林秋") == "2027-01-05 20:00"


def test_hours_are_the_persons_and_follow_them_into_a_new_game_but_do_not_stay_with_the_seat():
    chat = lobby("甲")
    chat.ask("丙", ".在线 06:00-07:00")
    chat.group("丙", ".报名")
    assert [one.hours for one in chat.state.attendance.values()] == [[(360, 420)]]

    chat = war()
    chat.ask("乙", ".在线 06:00-07:00")
    chat.ask(GM, ".gm 换人 苏白 @戊")
    chat.ask("戊", ".接受")
    assert not any(one.hours for one in chat.state.attendance.values())


def test_a_fixed_limit_takes_no_notice_of_hours_and_the_receipt_says_so():
    chat = meeting("回应时限 2小时")
    assert says(chat.ask("甲", ".在线 21:00-22:30"), "time.hours", fixed=["冬木"])
    assert says(chat.until("2027-01-05 08:00")["甲"], "core.prompt", due="2027-01-05 10:00")


def test_someone_whose_hours_are_at_night_is_asked_then():
    chat = meeting()
    chat.ask("甲", ".在线 01:00-03:00")
    heard = chat.until("2027-01-05 01:00")
    assert says(heard["甲"], "core.prompt", due="2027-01-05 12:00") and "乙" not in heard.chats


@pytest.mark.parametrize("message", [".角色", ".待办", ".帮助", "哈哈哈", ".选 1"])
def test_whoever_writes_in_the_quiet_hours_gets_their_question_then(message):
    chat = meeting()
    chat.until("2027-01-05 01:00")
    heard = chat.private("甲", message)
    assert len(said(heard["甲"], "grail.meeting.question")) == 1 and heard.chats == {"甲"}
    assert len(chat.state.prompts) == 2
    assert says(chat.ask("甲", ".选 1"), "core.chosen")
    assert chat.until("2027-01-05 08:00").chats == {"乙"}


def long_battle(*house):
    chat = meeting(*house, course=False)
    for name in ("林秋", "苏白"):
        chat.ask(GM, f".gm 改 {name}的从者 生命 9000")
    chat.until("2027-01-05 12:00")
    for player in "甲乙":
        chat.ask(player, ".选 4")
    for moment in ("05 16:00", "05 22:40", "06 12:55"):
        chat.until(f"2027-01-{moment}")
        heard = [chat.private(player, ".出招 防御 防御 防御") for player in "甲乙"][-1]
    return chat, heard


def test_a_battle_may_run_into_the_next_order_day_whose_deadline_stays():
    chat, heard = long_battle()
    assert says(heard["甲"], "core.prompt", due="2027-01-06 17:55")
    assert not says(chat.until("2027-01-06 17:54")[GROUP], "grail.public_report")
    assert says(chat.until("2027-01-06 18:00")[GROUP], "grail.public_report", day=1, deadline="2027-01-06 24:00")


@pytest.mark.parametrize(
    ("rule", "cut_off"),
    [
        ("周期 1", "2027-01-05 17:55"),
        ("周期 3", "2027-01-07 17:55"),
        ("截止时刻 22:00", "2027-01-06 15:55"),
        ("截止时刻 12:00", "2027-01-06 22:00"),
        ("回应时限 2小时", "2027-01-05 22:00"),
    ],
)
def test_the_cut_off_leaves_an_evening_for_orders(rule, cut_off):
    chat = meeting(rule)
    chat.run_until(chat.state.times.deadline)
    assert chat.state.house.clock.stamp(chat.state.times.cut_off) == cut_off


def hear(chat, text, **how):
    """Without delivering what it brings."""
    message = replace(Incoming(ACCOUNT, qualified("甲"), None, text, chat.now), **how)
    return "\n".join(chat.host.receive(message).words)


def duel():
    chat = war()
    for name in ("林秋", "苏白"):
        chat.ask(GM, f".gm 改 {name}的从者 生命 9000")
    chat.ask(GM, ".gm 开战 林秋 苏白")
    chat.ask("乙", ".选 1")
    return chat


def test_a_number_sent_twice_does_not_answer_the_question_that_the_first_brought():
    chat = duel()
    assert says(hear(chat, ".选 1"), "core.chosen")
    assert says(hear(chat, ".选 1"), "time.number_too_early")
    assert len(chat.state.prompts) == 2
    chat.deliver()
    assert says(chat.ask("甲", ".选 1"), "core.chosen")


def test_a_quick_answer_counts_before_the_delivery_is_stored():
    chat = duel()
    hear(chat, ".选 1")
    keys = "\n".join(prompt.key for prompt in chat.state.prompts)
    chat.host.handed_over.note(Outgoing(1, ACCOUNT, True, qualified("甲"), "prompt", "", 1, prompts=keys), chat.now)
    assert says(hear(chat, ".选 1"), "core.chosen")


def test_a_number_that_the_platform_held_up_is_read_back():
    chat = duel()
    chat.ask("甲", ".选 1")
    chat.wait(minutes=1)
    assert says(hear(chat, ".选 2", delay=timedelta(minutes=2)), "time.number_in_doubt", lapsed=False)
    assert says(chat.ask("甲", "是"), "core.chosen")


def test_a_number_after_a_lapse_is_read_back_and_counts_on_yes():
    chat = duel()
    assert said(chat.until("2027-01-04 14:00")["甲"], "grail.declare.question")[-1]["round"] == 2
    assert says(chat.ask("甲", ".选 2"), "time.number_in_doubt", lapsed=True)
    assert len(chat.state.prompts) == 2
    assert says(chat.ask("甲", "是"), "core.chosen")


def test_a_question_that_was_delivered_late_waits_from_then():
    chat = duel()
    hear(chat, ".选 1")
    chat.now += timedelta(hours=3)
    chat.deliver()
    assert due(chat, "林秋") == "2027-01-04 23:00"


def test_an_outage_that_takes_someones_hours_gives_them_the_next():
    chat = meeting()
    chat.until("2027-01-05 11:50")
    since, chat.now = chat.now, chat.now + timedelta(hours=2)
    chat.host.note_outage(ACCOUNT, since, chat.now)
    chat.wait(minutes=1)
    assert due(chat, "林秋") == "2027-01-05 23:00"


@pytest.mark.parametrize("rule", ["节假日 不算", "周末 不算", "截止时刻 22:00", "时区 Asia/Tokyo"])
@pytest.mark.parametrize("moving", ["延期 1天", "截止 明天 24:00"])
def test_a_deadline_that_the_gm_has_moved_stands_when_the_calendar_changes(moving, rule):
    chat = war()
    chat.until("2027-01-04 23:50")
    chat.ask(GM, f".gm {moving}")
    moved = chat.state.times.deadline
    assert says(chat.ask(GM, f".gm 房规 {rule}"), "time.deadline_stands")
    chat.wait(hours=23)
    assert (chat.state.period, chat.state.times.deadline) == ("orders", moved)


def test_a_war_that_everyone_has_left_ends_after_warnings():
    chat = war()
    heard = chat.wait(days=70)
    assert [one["left"] for one in said(heard[GROUP], "time.deserted")] == [3, 2, 1, 0]
    assert (chat.state.stage, chat.state.day, chat.state.winner) == ("ended", 30, "")
    assert says(heard[GROUP], "core.reveal")


def test_one_order_keeps_a_deserted_war_going():
    chat = war(course=False)
    chat.until("2027-03-03 12:00")
    assert chat.state.deserted_days == 29
    chat.ask("甲", ".行动 码头 侦察")
    chat.wait(days=6)
    assert (chat.state.stage, chat.state.deserted_days) == ("running", 2)


def test_a_table_with_a_fixed_limit_may_run_on_presets_for_ever():
    chat = war(house=["回应时限 0"])
    chat.wait(days=70)
    assert (chat.state.stage, chat.state.day) == ("running", 36)
