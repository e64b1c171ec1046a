"""Where a line that is too long for one part is cut."""

import pytest

from bot.delivery.parts import PART_LENGTH, Worded, split_parts
from bot.quoting import BAR


@pytest.mark.parametrize("whole", ["@10001", "@小林秋", "https://example.com/a?b=1", "👩‍🚀", "👍🏽", "🇨🇳", "e\u0301"])
def test_a_mention_or_an_emoji_is_never_cut(whole):
    for within in range(1, len(whole)):
        before = "字" * (PART_LENGTH - within)
        first, second = split_parts(Worded(f"{before}{whole} 在吗"))
        assert first == before
        assert second.endswith(f"\n{BAR}{whole} 在吗")


@pytest.mark.parametrize("unit", ["字", "a", "@", "@1", "\u0301", "👩\u200d"])
def test_every_piece_of_a_cut_line_is_marked_and_nothing_is_lost(unit):
    line = unit * 2500
    first, *later = split_parts(Worded(line))
    pieces = [part.split("\n", 1)[1] for part in later]
    assert all(piece.startswith(BAR) for piece in pieces)
    assert max(map(len, [first, *pieces])) <= PART_LENGTH
    assert first + "".join(piece.removeprefix(BAR) for piece in pieces) == line
