"""The map, or in a game without one, how everyone stands."""

from plugins.web.reader import Reader
from plugins.web.tabs.tab import Facts, Tab


def gather(reader: Reader, _: int | None = None) -> Facts:
    return {"regions": reader.screen.regions(reader.turn), "figures": reader.screen.figures(reader.turn)}


MAP = Tab("board", "地图", gather, ["board"], shows=["地图"])
STANDING = Tab("board", "局势", gather, ["board"], shows=["地图"])
