from datetime import date, timedelta

import pytest

from rules.core.text.notices import Refusal
from rules.core.text.typed import Cursor
from rules.core.time.words import parse_duration, show_duration, take_clock, take_date


@pytest.mark.parametrize(
    ("typed", "minutes"),
    [
        ("0", 0),
        ("30分钟", 30),
        ("２小時", 120),
        ("两个小时", 120),
        ("半小时", 30),
        ("一个半小时", 90),
        ("1天半", 2160),
        ("1.5h", 90),
        ("1H30M", 90),
        ("1小时 15 分", 75),
        ("十五分钟", 15),
        ("二十四小时", 1440),
        ("60天", 86400),
    ],
)
def test_durations(typed, minutes):
    assert parse_duration(typed) == timedelta(minutes=minutes)


@pytest.mark.parametrize(
    "typed", ["", "2", "小时", "-1小时", "61天", "2小时后再说", "一二小时", "十十分钟", "两三天", "二三十分钟"]
)
def test_unclear_durations_are_refused(typed):
    with pytest.raises(Refusal, match="bad_duration"):
        parse_duration(typed)


@pytest.mark.parametrize(("minutes", "shown"), [(0, "0"), (45, "45分钟"), (90, "1小时30分钟"), (1440, "24小时")])
def test_a_shown_duration_can_be_typed_back(minutes, shown):
    assert show_duration(timedelta(minutes=minutes)) == shown
    assert parse_duration(shown) == timedelta(minutes=minutes)


@pytest.mark.parametrize(
    ("typed", "hours", "minutes"),
    [
        ("22:00", 22, 0),
        ("８：０５", 8, 5),
        ("24:00", 24, 0),
        ("九点半", 9, 30),
        ("下午3点15分", 15, 15),
        ("晚上十点", 22, 0),
        ("晚上12点", 24, 0),
        ("中午12点", 12, 0),
        ("中午1点", 13, 0),
        ("凌晨12点", 0, 0),
    ],
)
def test_times_of_day(typed, hours, minutes):
    assert take_clock(Cursor(typed)) == hours * 60 + minutes


@pytest.mark.parametrize("typed", ["24:01", "25点", "12:60", "1.5点", "晚上1点"])
def test_impossible_or_unclear_times_are_refused(typed):
    with pytest.raises(Refusal, match="bad_time"):
        take_clock(Cursor(typed))


@pytest.mark.parametrize(
    ("typed", "day"),
    [
        ("明天", date(2027, 1, 5)),
        ("後天", date(2027, 1, 6)),
        *[
            (typed, date(2027, 2, 3))
            for typed in ["2027-02-03", "2027/2/3", "20270203", "2027年2月3日", "2.3", "2月3号"]
        ],
        ("1月4日", date(2027, 1, 4)),
        ("1月3日", date(2028, 1, 3)),
        ("改天", None),
    ],
)
def test_dates(typed, day):
    assert take_date(Cursor(typed), date(2027, 1, 4)) == day


@pytest.mark.parametrize("typed", ["2027-02-29", "13月1日", "0/0"])
def test_impossible_dates_are_refused(typed):
    with pytest.raises(Refusal, match="bad_date"):
        take_date(Cursor(typed), date(2027, 1, 4))
