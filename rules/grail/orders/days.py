"""The game days that an order is for: 明天, 第N天, 第N-M天 and 本周."""

from datetime import timedelta

from rules.core.text.notices import Refusal
from rules.core.text.typed import Cursor, excerpt
from rules.core.time.words import NUMERAL, amount
from rules.grail.day import schedule
from rules.grail.model.state import GrailTurn

MOST_AHEAD = 14
_OFFSETS = {"今天": 0, "今日": 0, "今晚": 0, "明天": 1, "明日": 1, "下一天": 1, "后天": 2}
_THIS_WEEK = ("本周", "这周", "这一周", "这星期", "这个星期")
_DAY = rf"\s*([0-9]{{1,9}}|{NUMERAL})\s*"
_NUMBERED = rf"第{_DAY}(?:[天日]?\s*[-~—–到至]\s*第?{_DAY})?[天日]"
_OTHER_TIMES = r"第|每天|天天|下个?周|昨天|(?:周|星期)[一二三四五六日天末]"


def first_open(turn: GrailTurn) -> int:
    return turn.state.day + (not schedule.accepts_orders(turn))


def furthest(turn: GrailTurn) -> int:
    limit = turn.state.day + MOST_AHEAD
    return max(turn.state.day, min(limit, turn.state.house.last_day or limit))


def bad_day(turn: GrailTurn, typed: str) -> Refusal:
    return Refusal(
        "grail.plan.bad_day",
        typed=excerpt(typed),
        first=first_open(turn),
        last=furthest(turn),
        **turn.pack.board.examples,
    )


def _last_this_week(turn: GrailTurn) -> int:
    """The last game day whose orders close by Sunday."""
    state, today = turn.state, turn.clock.today(turn.now)
    sunday = today + timedelta(days=6 - today.weekday())
    day, date = state.day, state.times.order_day
    while (date := state.calendar.after(date, state.house.cycle)) <= sunday:
        day += 1
    return min(max(day, first_open(turn)), furthest(turn))


def take_days(turn: GrailTurn, cursor: Cursor) -> tuple[int, ...]:
    """Empty if no day comes next."""
    today, start = turn.state.day, cursor.position
    if (offset := cursor.take(_OFFSETS)) is not None:
        first = last = today + offset
    elif cursor.take_word(_THIS_WEEK):
        first, last = first_open(turn), _last_this_week(turn)
    elif found := cursor.match(_NUMBERED):
        first, last = int(amount(found[1])), int(amount(found[2] or found[1]))
    else:
        return ()
    if not today <= first <= last <= furthest(turn):
        raise bad_day(turn, cursor.text[start : cursor.position].strip())
    cursor.match("(?:每天)?[都也的]?")
    return tuple(range(max(first, min(last, first_open(turn))), last + 1))


def looks_like_a_day(word: str) -> bool:
    return bool(Cursor(word).match(_OTHER_TIMES))
