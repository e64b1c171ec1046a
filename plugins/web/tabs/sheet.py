"""A player's own characters."""

from plugins.web.reader import Reader
from plugins.web.tabs.tab import Facts, Tab


def _sheet(reader: Reader, _: int | None) -> Facts:
    verbs = reader.screen.sheet_verbs if reader.game.state.day else reader.screen.sheet_verbs[:1]
    appendices = [reader.words(text) for text in reader.screen.appendices(reader.turn)]
    return {"sheets": [text for verb in verbs if (text := reader.look_up(verb))] + appendices}


TAB = Tab("sheet", "角色", _sheet, ["sheet"], shows=["角色"])
