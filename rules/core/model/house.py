"""House rules: the settings of one game, and how each is typed and shown."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import cache
from typing import Any, Literal
from zoneinfo import ZoneInfo, available_timezones

from pydantic import BaseModel

from rules.core.text.typed import SWITCH, Cursor, squash, whole
from rules.core.time.clock import WallClock
from rules.core.time.words import parse_duration, show_clock, show_duration, take_clock

LONGEST_QUIET_MINUTES = 16 * 60


class HouseRules(BaseModel):
    zone: str = "Asia/Shanghai"
    # None is 自动: by each reader's hours.
    reply_limit: timedelta | None = None
    quiet: tuple[int, int] | None = (0, 8 * 60)
    outage_extends: bool = True
    group_dice: bool = False

    @property
    def clock(self) -> WallClock:
        return WallClock(ZoneInfo(self.zone), self.quiet)


@dataclass(frozen=True)
class HouseRule:
    name: str
    field: str
    meaning: str
    # Raises ValueError for a value that is not allowed.
    parse: Callable[[str], Any]
    show: Callable[[Any], str]
    allowed: str
    example: str
    # The values that a page offers, as they are shown.
    usual: Sequence[str] = ()
    # The field in which any other is given. None if there is no other.
    other: Literal["line", "number", "time"] | None = "line"


def one_of(
    name: str, field: str, meaning: str, words: Mapping[str, Any], also: Mapping[str, Any] | None = None
) -> HouseRule:
    def parse(text: str) -> Any:
        value = whole(text, {**(also or {}), **words})
        if value is None:
            raise ValueError
        return value

    shown = {value: word for word, value in words.items()}
    return HouseRule(name, field, meaning, parse, shown.__getitem__, "、".join(words), list(words)[-1], [*words], None)


def switch(name: str, field: str, meaning: str) -> HouseRule:
    return one_of(name, field, meaning, {"开": True, "关": False}, SWITCH)


def count(name: str, field: str, meaning: str, least: int, most: int, *, optional: bool = False) -> HouseRule:
    def parse(text: str) -> int | None:
        if optional and squash(text) == "无":
            return None
        value = int(squash(text).removeprefix("第").removesuffix("天"))
        if not least <= value <= most:
            raise ValueError
        return value

    allowed = f"{least}–{most}" + ("、无" if optional else "")
    example, usual = str(min(3, most)), ["无"] * optional
    return HouseRule(
        name, field, meaning, parse, lambda n: "无" if n is None else str(n), allowed, example, usual, "number"
    )


def duration(name: str, field: str, meaning: str) -> HouseRule:
    return HouseRule(name, field, meaning, parse_duration, show_duration, "一段时长", "30分钟")


@cache
def _zones() -> dict[str, str]:
    chinese = {"北京": "Asia/Shanghai", "北京时间": "Asia/Shanghai", "上海": "Asia/Shanghai"}
    return {squash(zone): zone for zone in available_timezones() - {"localtime"}} | chinese


def _parse_zone(text: str) -> str:
    if squash(text) not in _zones():
        raise ValueError
    return _zones()[squash(text)]


def _parse_quiet(text: str) -> tuple[int, int] | None:
    if squash(text) in ("无", "关"):
        return None
    cursor = Cursor(text)
    start, _, end = take_clock(cursor), cursor.match(r"[-~–—到至]+"), take_clock(cursor)
    if start is None or end is None or not cursor.done or not 0 < (end - start) % 1440 <= LONGEST_QUIET_MINUTES:
        raise ValueError
    return start % 1440, end % 1440


def _show_quiet(span: tuple[int, int] | None) -> str:
    return "-".join(map(show_clock, span)) if span else "无"


COMMON_HOUSE_RULES = (
    HouseRule(
        "时区",
        "zone",
        "所有时间按哪里的钟算，与机器的时区无关",
        _parse_zone,
        str,
        "IANA 时区名",
        "Asia/Tokyo",
        ["Asia/Shanghai", "Asia/Tokyo", "Europe/London", "America/New_York", "America/Los_Angeles"],
    ),
    HouseRule(
        "回应时限",
        "reply_limit",
        "每个问题等多久。自动是等过对方的下一段在线时间，且不少于四个小时；0 是不等",
        lambda text: None if whole(text, {"自动": True, "auto": True}) else parse_duration(text),
        lambda span: "自动" if span is None else show_duration(span),
        "自动、一段时长",
        "30分钟",
        ["自动", "30分钟", "2小时", "12小时"],
    ),
    HouseRule(
        "静默时段",
        "quiet",
        "这段时间不提问、不提醒，回应的计时也暂停",
        _parse_quiet,
        _show_quiet,
        "16 小时以内的时段、无",
        "23:00-07:00",
        ["00:00-08:00", "23:00-07:00", "无"],
    ),
    switch("掉线顺延", "outage_extends", "机器人在截止前掉线，是否顺延截止时间"),
    switch("群骰", "group_dice", "群里不 @ 机器人也能掷骰"),
)
