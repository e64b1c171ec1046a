"""The PNGs that go with `.地图` and the public report."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from bot.commands.call import Call
from bot.server.giving_way import aside
from plugins.web.canvas import (
    CARD,
    DIM,
    GOLD,
    JADE,
    LINE,
    MARGIN,
    PADDING,
    PAPER,
    SKY_HEIGHT,
    WIDTH,
    Canvas,
    two_to_a_row,
    wrap,
)
from plugins.web.fonts import Face
from plugins.web.map_picture import draw_map
from rules.core.long_work import long_work
from rules.core.ruleset import AnyTurn, Turn
from rules.core.text.notices import GM, GROUP
from rules.core.text.pictures import shown
from rules.core.ui.screen import Figure, Screen, Spot

MOST_LINES = 60
# When many games report at once, the rest go without a picture rather than wait.
MOST_WAITING = 4
_HEAD = 72


@dataclass(frozen=True)
class Chart:
    title: str
    subtitle: str
    regions: Sequence[Spot]
    figures: Sequence[Figure]


class Painter:
    def __init__(self, face: Face | None) -> None:
        self._face = face
        # FreeType's fonts are not for two threads at once.
        self._brush = threading.Lock()
        self._waiting = 0

    @property
    def has_font(self) -> bool:
        return self._face is not None

    def chart(self, screen: Screen[Any, Any], turn: AnyTurn, game: str) -> Chart:
        regions = screen.regions(turn.seen)
        whose = {GM: "GM 所见，请勿转发", GROUP: "公开"}.get(turn.actor, "你所知道的，请勿转发") if regions else "公开"
        return Chart(
            game, f"{'地图' if regions else '局势'} · {whose}", regions, () if regions else screen.figures(turn)
        )

    def illustrate_map(self, call: Call) -> bytes | None:
        """Not for one place's details, nor for a page, which has its own map."""
        game = call.game
        if call.argument or call.message.game_id is not None:
            return None
        turn = Turn(game.ruleset, game.state, game.pack, call.now, call.actor)
        chart = self.chart(call.host.registry.screens[game.ruleset.id], turn, game.name)
        return long_work(repr(chart), lambda: self.draw_chart(chart))

    def draw_chart(self, chart: Chart) -> bytes | None:
        if self._face is None or not (chart.regions or chart.figures):
            return None
        with self._brush:
            if chart.regions:
                return draw_map(self._face, chart.title, chart.subtitle, chart.regions).png()
            return _table(self._face, chart).png()

    async def report(self, text: str) -> bytes | None:
        if self._face is None or self._waiting >= MOST_WAITING:
            return None
        self._waiting += 1
        try:
            return await aside(self._draw_report, self._face, shown(text))
        finally:
            self._waiting -= 1

    def _draw_report(self, face: Face, text: str) -> bytes:
        with self._brush:
            return _report(face, text).png()


def _report(face: Face, text: str) -> Canvas:
    first, *rest = text.split("\n")
    title, bar, game = first.partition("｜")
    if not bar and first.startswith("【"):
        game, _, opening = first[1:].partition("】")
        title, rest = "日报", [opening, *rest]
    elif not bar:
        title, rest = "日报", [first, *rest]
    size, left = 32, MARGIN + 36
    rows = [
        (line, index == 0)
        for paragraph in rest
        for index, line in enumerate(wrap(face, paragraph, size, WIDTH - 2 * left))
    ]
    rows = rows if len(rows) <= MOST_LINES else [*rows[:MOST_LINES], ("……（全文见文字）", True)]
    height = sum(50 + 16 * opens for _, opens in rows) + 56
    canvas = Canvas(face, SKY_HEIGHT + height + MARGIN + 16, title, game)
    y = SKY_HEIGHT + 16
    canvas.panel((MARGIN, y, WIDTH - MARGIN, y + height))
    y += 45
    for line, opens in rows:
        y += 16 * opens
        canvas.text(left, y, line, size, GOLD if "截止：" in line else PAPER)
        y += 50
    return canvas


def _table(face: Face, chart: Chart) -> Canvas:
    boxes = two_to_a_row([_HEAD + 44 + 44 * len(figure.gauges) for figure in chart.figures], 24)
    canvas = Canvas(face, boxes[-1][3] + MARGIN, chart.title, chart.subtitle)
    for box, figure in zip(boxes, chart.figures, strict=True):
        canvas.panel(box, CARD)
        left, y, right = box[0] + PADDING, box[1] + 40, box[2] - PADDING
        canvas.text(left, y, figure.name, 32, PAPER, right - left)
        canvas.text(left, y + 38, " · ".join(filter(None, (figure.caption, figure.badge))), 22, DIM)
        y += 84
        for gauge in figure.gauges:
            start, end = left + 150, right - 76
            canvas.text(left, y, gauge.label, 22, PAPER, 144)
            canvas.panel((start, y - 4, end, y + 5), LINE, LINE, 4)
            if filled := (end - start) * min(gauge.now, gauge.most) // max(gauge.most, 1):
                colour = JADE if gauge.kind == "life" else GOLD
                canvas.panel((start, y - 4, start + max(filled, 1), y + 5), colour, colour, 4)
            canvas.text(end + 12, y, f"{gauge.now}/{gauge.most}", 22, DIM)
            y += 44
    return canvas
