"""The house rules of Variation of Fate."""

from datetime import timedelta

from rules.core.model.house import COMMON_HOUSE_RULES, HouseRule, HouseRules, count, one_of, switch
from rules.core.time.words import parse_duration, show_duration


class FateHouse(HouseRules):
    replies_cost_dt: bool = False
    failure_penalty: int = 5
    wrong_guess_penalty: int = 5
    riddle_limit: timedelta = timedelta(hours=24)
    riddle_count_public: bool = False
    st_acts_once: bool = False
    melee_rounds: int = 10
    melee_directed: bool = True


def _riddle_limit(text: str) -> timedelta:
    if not (limit := parse_duration(text)):
        raise ValueError
    return limit


HOUSE_RULES = (
    *COMMON_HOUSE_RULES,
    one_of("DT", "replies_cost_dt", "DT 是每道题的回应次数上限，还是每回应一次就扣掉", {"限额": False, "消耗": True}),
    count("失败扣时", "failure_penalty", "一道题没解出，每人扣多少 DT", 0, 40),
    count("猜错扣时", "wrong_guess_penalty", "猜错目标，每人扣多少 DT", 0, 40),
    HouseRule(
        "谜题时限",
        "riddle_limit",
        "一道题最多等多久",
        _riddle_limit,
        show_duration,
        "1 分钟以上的时长",
        "12小时",
        [show_duration(timedelta(hours=hours)) for hours in (2, 12, 24, 48)],
    ),
    switch("公开谜题数", "riddle_count_public", "是否告诉 PC 一共有几道题"),
    one_of(
        "围攻行动", "st_acts_once", "围攻时 ST 每回合是每名使魔各动一次，还是总共一次", {"每使魔": False, "一次": True}
    ),
    count("混战回合", "melee_rounds", "混战打几回合", 1, 100),
    switch("混战操纵", "melee_directed", "混战时 ST 每回合能否指定一名 PC 的攻击"),
)
