"""Drawing a map: a panel for each region, and the roads between them."""

import math
from collections.abc import Sequence

from plugins.web.canvas import (
    COLUMN,
    DIM,
    GAP,
    GOLD,
    JADE,
    MARGIN,
    PADDING,
    PAPER,
    RAISED,
    SKY_HEIGHT,
    WIDTH,
    Box,
    Canvas,
    two_to_a_row,
)
from plugins.web.fonts import Face
from rules.core.ui.screen import Spot, is_ring

MOST_PINS = 12
_ROW, _PIN, _HEAD = 46, 36, 72
# Radii, in the plan of a map that is no ring.
_NODE, _WIDEST_PLAN = 18, 250


def _pins(spot: Spot) -> list[tuple[str, bool]]:
    pins = [(pin.text, pin.planned) for pin in spot.pins]
    return pins if len(pins) <= MOST_PINS else [*pins[:MOST_PINS], (f"另有 {len(pins) - MOST_PINS} 项，见文字", True)]


def _place_height(spot: Spot) -> int:
    return _ROW + 14 + _PIN * len(_pins(spot))


def _halves(region: Spot, columns: int) -> list[Sequence[Spot]]:
    each = math.ceil(len(region.spots) / columns)
    return [region.spots[start : start + each] for start in range(0, len(region.spots), each)]


def _region_height(region: Spot, columns: int = 1) -> int:
    places = max(sum(map(_place_height, half)) for half in _halves(region, columns))
    return _HEAD + PADDING + places + _PIN * len(_pins(region))


def _draw_pins(canvas: Canvas, x: int, y: int, right: int, spot: Spot) -> int:
    for text, planned in _pins(spot):
        canvas.text(x, y + _PIN // 2, f"{'○' if planned else '●'} {text}", 23, JADE if planned else GOLD, right - x)
        y += _PIN
    return y


def _draw_place(canvas: Canvas, left: int, y: int, right: int, spot: Spot) -> None:
    canvas.panel((left, y, right, y + _place_height(spot) - 8), RAISED, RAISED, 10)
    start, end = left + 30 + 14 * len(spot.code), right - 10 - 20 * len(spot.note)
    canvas.text(left + 14, y + 26, spot.code, 22, DIM)
    canvas.text(start, y + 25, spot.name, 26, PAPER, end - start)
    canvas.text(end, y + 26, spot.note, 19, JADE)
    _draw_pins(canvas, left + 14, y + _ROW, right - 8, spot)


def _draw_region(canvas: Canvas, box: Box, region: Spot, columns: int) -> None:
    canvas.panel(box)
    left, top, right = box[0] + PADDING, box[1], box[2] - PADDING
    start = left + 16 + 20 * len(region.code)
    canvas.text(left, top + 40, region.code, 34, GOLD)
    canvas.text(start, top + 40, region.name, 32, PAPER, right - start)
    first, width = _draw_pins(canvas, left, top + _HEAD, right, region), (right - left + PADDING) // columns
    for column, half in enumerate(_halves(region, columns)):
        y = first
        for spot in half:
            _draw_place(canvas, left + column * width, y, left + (column + 1) * width - PADDING, spot)
            y += _place_height(spot)


def _around_the_page(regions: Sequence[Spot]) -> list[Spot]:
    """Down the right side and back up the left, so that neighbours on the ring are neighbours on the page."""
    first, *later = regions
    down, up = later[: (len(later) + 1) // 2], [first, *reversed(later[(len(later) + 1) // 2 :])]
    return [column[row] for row in range(len(up)) for column in (up, down) if row < len(column)]


def _radius(regions: Sequence[Spot]) -> int:
    return min(_WIDEST_PLAN, 70 + 14 * len(regions))


def _plan_height(regions: Sequence[Spot]) -> int:
    return 2 * (_radius(regions) + _NODE + _PIN) + GAP // 2


def _draw_plan(canvas: Canvas, regions: Sequence[Spot]) -> None:
    """Numbers on a circle with their names outside it, so that no road passes under a third region."""
    radius, turns = _radius(regions), [2 * math.pi * index / len(regions) for index in range(len(regions))]
    middle = SKY_HEIGHT + 16 + radius + _NODE + _PIN
    centres = {
        region.name: (round(WIDTH / 2 + radius * math.sin(turn)), round(middle - radius * math.cos(turn)))
        for region, turn in zip(regions, turns, strict=True)
    }
    for region in regions:
        for other in region.neighbours:
            canvas.lane([centres[region.name], centres[other]])
    for region in regions:
        x, y = centres[region.name]
        canvas.panel((x - _NODE, y - _NODE, x + _NODE, y + _NODE), RAISED, GOLD, _NODE)
        canvas.text(x, y, region.code, 20, GOLD, anchor="mm")
        side = (x > WIDTH // 2) - (x < WIDTH // 2)
        y += 0 if side else (_NODE + _PIN // 2) * (1 if y > middle else -1)
        room = WIDTH // 2 - _WIDEST_PLAN - _NODE - 16
        canvas.text(x + side * (_NODE + 8), y, region.name, 23, PAPER, room, anchor="rml"[side + 1] + "m")


def draw_map(face: Face, title: str, subtitle: str, regions: Sequence[Spot]) -> Canvas:
    ring, columns = is_ring(regions), 2 if len(regions) == 1 else 1
    laid = _around_the_page(regions) if ring else list(regions)
    top = SKY_HEIGHT + 16 + (0 if ring else _plan_height(regions))
    boxes = two_to_a_row([_region_height(region, columns) for region in laid], GAP, top)
    if columns > 1:
        boxes = [(MARGIN, top, MARGIN + 2 * COLUMN + GAP, boxes[0][3])]
    canvas = Canvas(face, boxes[-1][3] + 84, title, subtitle)
    if ring:
        centres = [
            ((box[0] + box[2]) // 2, (box[1] + box[3]) // 2) for box in (boxes[laid.index(one)] for one in regions)
        ]
        canvas.road([*centres, centres[0]])
    else:
        _draw_plan(canvas, regions)
    for box, region in zip(boxes, laid, strict=True):
        _draw_region(canvas, box, region, columns)
    pinned = any(spot.pins for region in laid for spot in (region, *region.spots))
    legend = ["有路相连的两区相邻"] * (len(regions) > 1) + ["● 已知的　○ 今天打算去"] * pinned
    canvas.text(MARGIN, boxes[-1][3] + 42, "　　".join(legend), 22, DIM)
    return canvas
