"""Every character, for the GM."""

from plugins.web.reader import Reader
from plugins.web.tabs.tab import Facts, Tab


def _overview(reader: Reader, _: int | None) -> Facts:
    screen, turn = reader.screen, reader.turn
    return {"cast": screen.cast(turn), "grid": screen.grid(turn), "overview": reader.look_up("overview")}


TAB = Tab("overview", "人物", _overview, ["people"], shows=["gm 总览", "gm 查"])
