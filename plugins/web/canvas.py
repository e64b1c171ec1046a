"""Drawing under a night sky."""

import io
import random
from collections.abc import Sequence
from functools import cache

from PIL import Image, ImageDraw, ImageFilter, ImageFont

from bot.quoting import BAR
from plugins.web.fonts import Face
from rules.core.long_work import give_way

WIDTH, SKY_HEIGHT = 900, 240
MARGIN, GAP, PADDING = 32, 40, 22
COLUMN = (WIDTH - 2 * MARGIN - GAP) // 2
NIGHT, HORIZON, CARD, RAISED, LINE = "#0c1222", "#26365f", "#151d33", "#1e2946", "#2f3c60"
PAPER, DIM, GOLD, JADE = "#ece7da", "#9aa5c0", "#e5c480", "#86c9b0"
_NEVER_FIRST = "，。、；：！？）」』”…"
# The sky is drawn larger and reduced, since Pillow does not smooth shapes.
_FINE = 3

Box = tuple[int, int, int, int]


@cache
def _font(face: Face, size: int) -> ImageFont.FreeTypeFont:
    return face.sized(size)


def wrap(face: Face, text: str, size: int, width: int) -> list[str]:
    """Closing punctuation hangs in the margin. A user's line keeps its bar on every row."""
    font, lines, used = _font(face, size), [""], 0.0
    bar = BAR * text.startswith(BAR)
    for character in text:
        advance = font.getlength(character)
        if used + advance > width + size * (character in _NEVER_FIRST):
            lines.append(bar)
            used = font.getlength(bar)
        lines[-1] += character
        used += advance
    return lines if text.strip() else []


def two_to_a_row(heights: Sequence[int], gap: int, top: int = SKY_HEIGHT + 16) -> list[Box]:
    """In reading order."""
    boxes = []
    for start in range(0, len(heights), 2):
        row = heights[start : start + 2]
        lefts = (MARGIN, MARGIN + COLUMN + GAP)[: len(row)]
        boxes += [(left, top, left + COLUMN, top + max(row)) for left in lefts]
        top += max(row) + gap
    return boxes


@cache
def _sky() -> Image.Image:
    width, height = size = (WIDTH * _FINE, SKY_HEIGHT * _FINE)
    fade = Image.linear_gradient("L").resize(size)
    sky = Image.composite(Image.new("RGB", size, HORIZON), Image.new("RGB", size, NIGHT), fade)
    x, y, radius = width - 420, 260, 120
    halo = Image.new("L", (WIDTH, SKY_HEIGHT))
    ImageDraw.Draw(halo).circle((x / _FINE, y / _FINE), 62, 70)
    sky.paste(GOLD, mask=halo.filter(ImageFilter.GaussianBlur(26)).resize(size))
    draw, chance = ImageDraw.Draw(sky), random.Random(23)
    for _ in range(60):
        draw.circle((chance.randrange(width), chance.randrange(height // 2)), chance.choice((2, 2, 4)), "#7f8bb0")
    draw.circle((x, y), radius, "#f3e2b3")
    for colour, tallest in (("#19244a", 240), (NIGHT, 150)):
        left = 0
        while left < width:
            right = left + chance.randrange(70, 170)
            # Low on the left, where the title is.
            top = height - chance.randrange(30, 40 + tallest * (left + width // 3) // width)
            draw.rectangle((left, top, right, height), colour)
            for _ in range(chance.randrange(4) * (colour == NIGHT and height - top > 70)):
                at = left + 14 + 22 * chance.randrange((right - left - 20) // 22), top + 20 + 26 * chance.randrange(2)
                draw.rectangle((*at, at[0] + 8, at[1] + 11), "#c9a75f")
            left = right
    return sky.reduce(_FINE)


class Canvas:
    def __init__(self, face: Face, height: int, title: str, subtitle: str) -> None:
        self._face = face
        self._image = Image.new("RGB", (WIDTH, height), NIGHT)
        self._image.paste(_sky())
        self._draw = ImageDraw.Draw(self._image)
        self.text(48, 78, title, 54, PAPER, WIDTH - 280)
        self.text(50, 138, subtitle, 28, GOLD, WIDTH - 280)

    def text(
        self, x: int, middle: int, words: str, size: int, colour: str, width: int = WIDTH, anchor: str = "lm"
    ) -> None:
        """One line, cut short if it is too wide."""
        give_way()
        font = _font(self._face, size)
        if font.getlength(words) > width:
            words = wrap(self._face, words, size, width - size)[0] + "…"
        self._draw.text((x, middle), " ".join(words.splitlines()), colour, font, anchor=anchor)

    def panel(self, box: Box, fill: str = CARD, outline: str = LINE, radius: int = 18) -> None:
        self._draw.rounded_rectangle(box, radius, fill, outline)

    def road(self, points: Sequence[tuple[int, int]]) -> None:
        self._draw.line(points, LINE, 22)
        self._draw.line(points, GOLD, 2)

    def lane(self, points: Sequence[tuple[int, int]]) -> None:
        """A road thin enough to cross others."""
        self._draw.line(points, GOLD, 3)

    def png(self) -> bytes:
        stream = io.BytesIO()
        self._image.save(stream, "PNG", compress_level=1)
        return stream.getvalue()
