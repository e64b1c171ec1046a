"""What the city hears of: lines for the public report."""

from rules.core.text.notices import say
from rules.grail.model.state import GrailTurn

PLACEHOLDER = "某地"


def make_news(turn: GrailTurn, line: str, spot: str | None) -> None:
    news = line.replace(PLACEHOLDER, turn.pack.board.show(spot)) if spot else line
    if news not in turn.state.news:
        turn.state.news.append(news)


def report_destruction(turn: GrailTurn, amount: int, spot: str | None, scene: str) -> None:
    if reached := [level for level in turn.pack.news.destruction if amount >= level.least]:
        lines = max(reached, key=lambda level: level.least).lines
        make_news(turn, turn.pick(f"{scene}/news", say("grail.log.news", destruction=amount), lines), spot)
