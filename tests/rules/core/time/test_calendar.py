from datetime import date

from rules.core.model.house import HouseRules
from rules.core.time.calendar import Calendar
from tests.support.chat import shanghai


def calendar(**changes):
    settings = {"cycle": 2, "closing_minutes": 1440, "weekends_count": True, "holidays_count": True, "rest_days": ()}
    return Calendar(HouseRules().clock, **settings | changes)


def test_the_first_deadline_leaves_twelve_hours():
    assert calendar().with_notice(shanghai("2027-01-04 12:00")) == date(2027, 1, 4)
    assert calendar().with_notice(shanghai("2027-01-04 12:01")) == date(2027, 1, 5)


def test_midnight_belongs_to_the_day_it_ends():
    assert calendar().next_order_day(date(2027, 1, 4), shanghai("2027-01-04 24:00")) == date(2027, 1, 6)


def test_an_extension_does_not_shift_later_deadlines_and_an_early_close_does():
    assert calendar().next_order_day(date(2027, 1, 4), shanghai("2027-01-05 09:00")) == date(2027, 1, 6)
    assert calendar().next_order_day(date(2027, 1, 6), shanghai("2027-01-05 09:00")) == date(2027, 1, 7)


def test_weekends_are_skipped_but_make_up_workdays_are_played():
    weekdays = calendar(weekends_count=False)
    assert weekdays.after(date(2027, 1, 7), 2) == date(2027, 1, 11)
    # Saturday 2025-10-11 was a make-up workday for National Day.
    assert weekdays.after(date(2025, 10, 10), 1) == date(2025, 10, 11)


def test_holidays_are_skipped():
    assert calendar(holidays_count=False).after(date(2025, 9, 30), 1) == date(2025, 10, 9)


def test_the_cut_off_is_the_eve_of_the_next_order_day_and_leaves_four_waking_hours():
    closed = shanghai("2027-01-04 24:00")
    assert calendar().cut_off(date(2027, 1, 4), closed) == shanghai("2027-01-05 22:00")
    assert calendar(cycle=1).cut_off(date(2027, 1, 4), closed) == shanghai("2027-01-05 12:00")
