from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.core.text.notices import Refusal
from rules.core.time.clock import WallClock
from tests.support.chat import SHANGHAI, shanghai

HOUR = timedelta(hours=1)
CLOCK = WallClock(SHANGHAI, (0, 8 * 60))


def test_midnight_is_shown_as_the_end_of_its_day_in_the_games_zone():
    assert CLOCK.stamp(datetime(2027, 1, 4, 16, tzinfo=UTC)) == "2027-01-04 24:00"
    assert CLOCK.stamp(datetime(2027, 1, 4, 16, 0, 4, tzinfo=UTC)) == "2027-01-04 24:00"
    assert CLOCK.stamp(datetime(2027, 1, 4, 16, 1, tzinfo=UTC)) == "2027-01-05 00:01"


def test_midnight_follows_daylight_saving():
    new_york = WallClock(ZoneInfo("America/New_York"), None)
    assert new_york.at(date(2027, 3, 13), 1440) == datetime(2027, 3, 14, 5, tzinfo=UTC)
    assert new_york.at(date(2027, 3, 14), 1440) == datetime(2027, 3, 15, 4, tzinfo=UTC)


@pytest.mark.parametrize(
    ("quiet", "start", "end"),
    [
        ((0, 480), "2027-01-04 10:00", "2027-01-04 12:00"),
        ((0, 480), "2027-01-04 22:00", "2027-01-04 24:00"),
        ((0, 480), "2027-01-04 23:00", "2027-01-05 09:00"),
        ((0, 480), "2027-01-04 24:00", "2027-01-05 10:00"),
        ((1380, 420), "2027-01-04 22:30", "2027-01-05 08:30"),
        ((720, 840), "2027-01-04 11:00", "2027-01-04 15:00"),
        (None, "2027-01-04 23:00", "2027-01-05 01:00"),
    ],
)
def test_two_waking_hours(quiet, start, end):
    assert WallClock(SHANGHAI, quiet).add_waking(shanghai(start), 2 * HOUR) == shanghai(end)


@settings(derandomize=True, database=None, deadline=None)
@given(st.integers(0, 1439), st.integers(1, 960), st.integers(0, 3000), st.integers(0, 5000))
def test_waking_time_added_is_waking_time_measured(sleeps, length, offset, minutes):
    clock = WallClock(SHANGHAI, (sleeps, (sleeps + length) % 1440))
    start, span = shanghai("2027-01-04 00:00") + timedelta(minutes=offset), timedelta(minutes=minutes)
    assert clock.waking_between(start, clock.add_waking(start, span)) == span


def test_a_timer_that_stood_still_keeps_what_was_left_of_it():
    since, until = shanghai("2027-01-04 11:00"), shanghai("2027-01-04 23:30")
    assert CLOCK.thawed(shanghai("2027-01-04 12:00"), since, until) == shanghai("2027-01-05 08:30")
    assert CLOCK.thawed(shanghai("2027-01-04 10:00"), since, until) == shanghai("2027-01-04 10:00")


@pytest.mark.parametrize(
    ("typed", "moment"),
    [
        ("22:00", "2027-01-04 22:00"),
        ("9点", "2027-01-05 09:00"),
        ("今晚十点半", "2027-01-04 22:30"),
        ("明晚8點", "2027-01-05 20:00"),
        ("明天", "2027-01-05 24:00"),
        ("2027-01-06T08:00", "2027-01-06 08:00"),
        ("1月6日 24:00", "2027-01-06 24:00"),
    ],
)
def test_moments(typed, moment):
    assert CLOCK.parse_moment(typed, shanghai("2027-01-04 10:00"), 1440) == shanghai(moment)


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        ("", "bad_time"),
        ("明天再说", "bad_time"),
        ("七八点", "bad_time"),
        ("今天 9:00", "out_of_range"),
        ("2028-01-01", "out_of_range"),
    ],
)
def test_moments_that_are_unclear_past_or_far_off_are_refused(typed, key):
    with pytest.raises(Refusal, match=key):
        CLOCK.parse_moment(typed, shanghai("2027-01-04 10:00"), 1440)
