"""The platform's windows and quotas, on a clock of the test's own."""

from types import SimpleNamespace

import pytest

from plugins.qq import allowance
from plugins.qq.allowance import Allowance

LIN, GROUP = (True, "qqbot:LIN"), (False, "qqbot:GROUP")


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=1e9)
    monkeypatch.setattr(allowance, "time", SimpleNamespace(time=lambda: clock.now))
    return clock


def taken(ration, chat, most=2000):
    tickets = (ration.take(chat, "") for _ in range(most))
    return [ticket for ticket in tickets if ticket]


@pytest.mark.parametrize(("chat", "replies", "minutes"), [(LIN, 4, 60), (GROUP, 5, 5)])
def test_a_message_allows_so_many_replies_for_so_long_however_often_it_comes(clock, chat, replies, minutes):
    ration = Allowance()
    ration.note_switch(chat, on=False)
    ration.note_message(chat, "a", "", clock.now)
    assert len({ticket.seq for ticket in taken(ration, chat)}) == replies
    ration.note_message(chat, "a", "", clock.now)
    assert ration.wait(chat).for_reader
    ration.note_message(chat, "b", "", clock.now)
    clock.now += minutes * 60 - 30
    assert ration.replies_left(chat) == replies
    clock.now += 30
    assert ration.replies_left(chat) == 0


def test_an_answer_in_a_group_replies_to_its_own_asker(clock):
    ration = Allowance()
    for sender in "甲乙丙":
        ration.note_message(GROUP, f"from {sender}", sender, clock.now)
    assert [ration.take(GROUP, asker).opening.id for asker in ("乙", "")] == ["from 乙", "from 甲"]


def test_pushes_keep_to_twenty_a_minute_for_a_reader_and_thirty_for_the_bot(clock):
    ration = Allowance()
    assert (len(taken(ration, LIN)), len(taken(ration, GROUP))) == (20, 10)
    assert not ration.wait(GROUP).for_reader
    clock.now += 61
    assert len(taken(ration, GROUP)) == 20


def test_a_reader_gets_a_thousand_pushes_a_day(clock):
    ration, count = Allowance(), 0
    for _ in range(60):
        count += len(taken(ration, LIN, 21))
        clock.now += 61
    assert count == 1000 and ration.wait(LIN).for_reader
    clock.now = 1e9 + 86400
    assert ration.wait(LIN) is None


def test_a_refused_push_is_tried_ever_less_often_and_a_clock_set_back_blocks_nothing(clock):
    ration, pauses = Allowance(), []
    for _ in range(8):
        ration.note_refusal(ration.take(LIN, ""), too_fast=False)
        pauses.append((ration.wait(LIN).until - clock.now) / 60)
        clock.now = ration.wait(LIN).until
    assert pauses == [10, 20, 40, 80, 160, 320, 360, 360]
    clock.now -= 86400
    assert ration.wait(LIN) is None
