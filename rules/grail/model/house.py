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
    switch("审核", "review", "报告先等 GM 发布，到时限自动发出；关掉后什么都不问 GM"),
    count("周期", "cycle", "现实几天算游戏里的一天", 1, 14),
    HouseRule(
        "截止时刻",
        "closing_minutes",
        "交行动那天的几点截止",
        _parse_closing,
        show_clock,
        "一天中的时刻",
        "22:00",
        ["21:00", "22:00", "23:00", "24:00"],
        "time",
    ),
    one_of("周末", "weekends_count", "周末算不算日子；调休的工作日总是算", _COUNTS),
    one_of("节假日", "holidays_count", "法定假期算不算日子", _COUNTS),
    switch("提前结算", "early_close", "所有人都表示「就绪」就提前截止"),
    switch("确认累计", "cumulative", "确认几率的加成是否一直保留"),
    one_of(
        "侦察后续",
        "follow_up_needs_confirmation",
        "侦察时只能对已确认的人出手，还是发现了就可以",
        {"需确认": True, "发现即可": False},
    ),
    count("最终日", "last_day", "打到第几天为止", 1, 365, optional=True),
)
