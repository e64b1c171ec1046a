"""The first screen: what has happened, and what is waiting."""

from dataclasses import replace

from bot.store import history
from plugins.web.reader import Reader
from plugins.web.tabs.tab import Facts, Tab


def in_play(reader: Reader) -> Facts:
    """The battle or the riddle, or how it all ended."""
    screen, turn, state = reader.screen, reader.turn, reader.game.state
    scenes = list(screen.scenes(turn)) if state.stage == "running" else []
    ending = screen.ending(turn) if state.stage == "ended" and state.day else None
    journal = (line.entry.text for line in history.day_from(reader.session.db, reader.game.id, state.day, 0))
    if scenes:
        scenes[0] = replace(scenes[0], above=[*scenes[0].above, *screen.recount(turn, journal)])
    elif ending:
        ending = replace(ending, panels=[*ending.panels, *screen.recount(turn, journal)])
    return {"scenes": scenes, "ending": ending}


def gather(reader: Reader, _: int | None = None) -> Facts:
    screen, turn = reader.screen, reader.turn
    return in_play(reader) | {
        "figures": screen.figures(turn),
        "todo": reader.look_up("todo"),
        "story": [reader.words(line) for line in screen.story(turn)],
        "questions": reader.questions(),
        "last_report": reader.inbox(1, kind="report"),
    }


TAB = Tab("act", "现在", gather, ["now", "scene"], shows=["待办", "线索", "战报"])
