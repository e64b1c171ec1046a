"""The Grail's house rules."""

from rules.core.model.house import COMMON_HOUSE_RULES, HouseRule, HouseRules, count, one_of, switch
from rules.core.text.typed import Cursor
from rules.core.time.words import show_clock, take_clock


class GrailHouse(HouseRules):
    review: bool = True
    cycle: int = 2
    closing_minutes: int = 24 * 60
    weekends_count: bool = True
    holidays_count: bool = True
    early_close: bool = False
    cumulative: bool = True
    follow_up_needs_confirmation: bool = True
    last_day: int | None = None


def _parse_closing(text: str) -> int:
    cursor = Cursor(text)
    minutes = take_clock(cursor)
    if minutes is None or not cursor.done:
        raise ValueError
    return minutes or 24 * 60


_COUNTS = {"算": True, "不算": False}

HOUSE_RULES = (
    *COMMON_HOUSE_RULES,
    switch("审核", "review"),
    count("周期", "cycle", 1, 14),
    HouseRule("截止时刻", "closing_minutes", _parse_closing, show_clock, "一天中的时刻", "22:00"),
    one_of("周末", "weekends_count", _COUNTS),
    one_of("节假日", "holidays_count", _COUNTS),
    switch("提前结算", "early_close"),
    switch("确认累计", "cumulative"),
    one_of("侦察后续", "follow_up_needs_confirmation", {"需确认": True, "发现即可": False}),
    count("最终日", "last_day", 1, 365, optional=True),
)
