"""The GM's first screen."""

from plugins.web.reader import Reader
from plugins.web.tabs import board, now
from plugins.web.tabs.tab import Facts, Tab


def _gather(reader: Reader, _: int | None) -> Facts:
    return now.gather(reader) | board.gather(reader) | {"desk": reader.screen.desk(reader.turn)}


TAB = Tab("desk", "桌面", _gather, ["now", "scene", "board"], shows=["待办", "gm 待办", "地图"])
