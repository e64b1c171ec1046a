"""The GM's journal, with its rolls."""

from plugins.web.reader import Reader
from plugins.web.tabs.tab import Facts, Tab


def _journal(reader: Reader, day: int | None) -> Facts:
    return {"journal": reader.look(f".gm 日志 {'' if day is None else day}"), "chosen_day": day}


TAB = Tab("journal", "日志", _journal, ["journal"], shows=["gm 日志"])
