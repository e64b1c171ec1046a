"""A player's own characters."""

from plugins.web.reader import Reader
from plugins.web.tabs.tab import Facts, Tab


def _sheet(reader: Reader, _: int | None) -> Facts:
    appendices = [reader.words(text) for text in reader.screen.appendices(reader.turn)]
    return {"sheets": [text for text in (reader.look_up("sheet"), *appendices) if text]}


TAB = Tab("sheet", "角色", _sheet, ["sheet"], shows=["角色"])
