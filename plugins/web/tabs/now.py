"""The first screen: what has happened, and what is waiting."""

from plugins.web.reader import Reader
from plugins.web.tabs.tab import Facts, Tab


def gather(reader: Reader, _: int | None = None) -> Facts:
    screen, turn, state = reader.screen, reader.turn, reader.game.state
    scenes = screen.scenes(turn) if state.stage == "running" else ()
    return {
        "ending": screen.ending(turn) if state.stage == "ended" and state.day else None,
        "scenes": scenes,
        "figures": screen.figures(turn),
        "todo": reader.look_up("todo"),
        "story": [reader.words(line) for line in screen.story(turn)],
        "questions": reader.questions(),
        "last_report": reader.inbox(1, kind="report"),
    }


TAB = Tab("act", "现在", gather, ["now", "scene"], shows=["待办"])
