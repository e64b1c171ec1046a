"""The PNGs that go with `.地图` and the public report."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from bot.commands.call import Call
from bot.server.giving_way import aside
from plugins.web.canvas import CARD, DIM, GOLD, JADE, LINE, PAPER, RAISED, SKY_HEIGHT, WIDTH, Box, Canvas, wrap
from plugins.web.fonts import Face
from rules.core.long_work import long_work
from rules.core.ruleset import AnyTurn, Turn
from rules.core.text.notices import GM, GROUP
from rules.core.text.pictures import shown
from rules.core.ui.screen import Figure, Screen, Spot

MARGIN, GAP, PADDING = 32, 40, 22
COLUMN = (WIDTH - 2 * MARGIN - GAP) // 2
MOST_LINES = 60
MOST_PINS = 12
# When many games report at once, the rest go without a picture rather than wait.
MOST_WAITING = 4
_ROW, _PIN, _HEAD = 46, 36, 72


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
            return (_map if chart.regions else _table)(self._face, chart).png()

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


def _pins(spot: Spot) -> list[tuple[str, bool]]:
    pins = [(pin.text, pin.planned) for pin in spot.pins]
    return pins if len(pins) <= MOST_PINS else [*pins[:MOST_PINS], (f"另有 {len(pins) - MOST_PINS} 项，见文字", True)]


def _region_height(region: Spot) -> int:
    return (
        _HEAD + PADDING + sum(_ROW + 14 + _PIN * len(_pins(spot)) for spot in region.spots) + _PIN * len(_pins(region))
    )


def _draw_pins(canvas: Canvas, x: int, y: int, right: int, spot: Spot) -> int:
    for text, planned in _pins(spot):
        canvas.text(x, y + _PIN // 2, f"{'○' if planned else '●'} {text}", 23, JADE if planned else GOLD, right - x)
        y += _PIN
    return y


def _draw_region(canvas: Canvas, box: Box, region: Spot) -> None:
    canvas.panel(box)
    left, top, right = box[0] + PADDING, box[1], box[2] - PADDING
    canvas.text(left, top + 40, region.code, 34, GOLD)
    canvas.text(left + 36, top + 40, region.name, 32, PAPER)
    y = _draw_pins(canvas, left, top + _HEAD, right, region)
    for spot in region.spots:
        bottom = y + _ROW + 6 + _PIN * len(_pins(spot))
        canvas.panel((left, y, right, bottom), RAISED, RAISED, 10)
        canvas.text(left + 14, y + 26, spot.code, 22, DIM)
        canvas.text(left + 58, y + 25, spot.name, 26, PAPER)
        _draw_pins(canvas, left + 14, y + _ROW, right - 8, spot)
        y = bottom + 8


def _boxes(heights: Sequence[int], gap: int) -> list[Box]:
    """Two to a row, in reading order."""
    boxes, top = [], SKY_HEIGHT + 16
    for start in range(0, len(heights), 2):
        row = heights[start : start + 2]
        lefts = (MARGIN, MARGIN + COLUMN + GAP)[: len(row)]
        boxes += [(left, top, left + COLUMN, top + max(row)) for left in lefts]
        top += max(row) + gap
    return boxes


def _map(face: Face, chart: Chart) -> Canvas:
    # Down the right side and back up the left, so that neighbours on the ring are neighbours on the page.
    first, *later = chart.regions
    down, up = later[: (len(later) + 1) // 2], [first, *reversed(later[(len(later) + 1) // 2 :])]
    laid = [column[row] for row in range(len(up)) for column in (up, down) if row < len(column)]
    boxes = _boxes([_region_height(region) for region in laid], GAP)
    canvas = Canvas(face, boxes[-1][3] + 84, chart.title, chart.subtitle)
    centres = [
        ((box[0] + box[2]) // 2, (box[1] + box[3]) // 2) for box in (boxes[laid.index(one)] for one in chart.regions)
    ]
    canvas.road([*centres, centres[0]])
    for box, region in zip(boxes, laid, strict=True):
        _draw_region(canvas, box, region)
    pinned = any(spot.pins for region in laid for spot in (region, *region.spots))
    canvas.text(MARGIN, boxes[-1][3] + 42, "有路相连的两区相邻" + "　　● 已知的　○ 今天打算去" * pinned, 22, DIM)
    return canvas


def _table(face: Face, chart: Chart) -> Canvas:
    boxes = _boxes([_HEAD + 44 + 44 * len(figure.gauges) for figure in chart.figures], 24)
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
