"""What the city hears of: lines for the public report. None is printed twice in a war."""

import zlib
from collections.abc import Sequence

from rules.core.text.notices import Text, say
from rules.grail.model.course import Stir
from rules.grail.model.state import GrailState, GrailTurn

PLACEHOLDER = "某地"


def _checksum(line: str) -> int:
    return zlib.crc32(line.encode(errors="replace"))


def is_new(state: GrailState, line: str) -> bool:
    """And from now on it is not."""
    if new := _checksum(line) not in state.course.printed:
        state.course.printed = sorted([*state.course.printed, _checksum(line)])
    return new


def placed(turn: GrailTurn, line: str, spot: str | None) -> str:
    return line.replace(PLACEHOLDER, turn.pack.board.show(spot)) if spot else line


def make_news(turn: GrailTurn, line: str, spot: str | None) -> None:
    if is_new(turn.state, line):
        turn.state.news.append(placed(turn, line, spot))


def report(turn: GrailTurn, stir: Stir) -> None:
    """Its words are drawn with the report, so that they do not hang on which battle ended first."""
    turn.state.course.stirs = sorted({*turn.state.course.stirs, stir})


def report_destruction(turn: GrailTurn, amount: int, spot: str | None) -> None:
    if reached := [level.least for level in turn.pack.news.destruction if amount >= level.least]:
        report(turn, Stir("destruction", spot or "", least=max(reached)))


def _pools(turn: GrailTurn, stir: Stir) -> Sequence[Sequence[str]]:
    """The most fitting first."""
    news = turn.pack.news
    if stir.what == "destruction":
        return [level.lines for level in sorted(news.destruction, key=lambda level: abs(level.least - stir.least))]
    if stir.what == "kind":
        return [kind.news for kind in turn.pack.kinds if kind.name == stir.kind]
    return [news.provoke if stir.what == "provoke" else news.quiet]


def _words(turn: GrailTurn, stir: Stir) -> Text:
    state, printed = turn.state, set(turn.state.course.printed)
    for pool in _pools(turn, stir):
        if fresh := [line for line in pool if _checksum(line) not in printed]:
            key = "/".join(map(str, (state.day, "news", *stir)))
            line = turn.pick(key, say("grail.log.news", what=stir.what, spot=stir.spot), fresh)
            is_new(state, line)
            return say("grail.news", text=placed(turn, line, stir.spot))
    spot = turn.pack.board.show(stir.spot) if stir.spot else ""
    return say("grail.news_in_brief", day=state.day, what=stir.what, spot=spot)


def of_the_day(turn: GrailTurn) -> list[Text]:
    """Sorted, since the order of events would tell which phase each belongs to."""
    state = turn.state
    lines = [*(say("grail.news", text=line) for line in state.news), *(_words(turn, one) for one in state.course.stirs)]
    lines = sorted({line.gist: line for line in lines}.values(), key=lambda line: line.gist)
    return [*lines, *state.course.bulletins] or [_words(turn, Stir("quiet"))]
