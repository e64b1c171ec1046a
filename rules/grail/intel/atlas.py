"""The map in words."""

from collections.abc import Mapping, Sequence

from rules.core.text.notices import Fact, Text, say
from rules.grail.content.board import Board


def describe_map(board: Board, notes: Mapping[str, Sequence[str]]) -> Text:
    """`notes` are what the reader knows to be at each spot."""
    ring = board.is_ring
    regions: list[Fact] = [
        [
            region,
            list(notes.get(region, ())) if board.is_region(region) else [],
            None if ring else board.neighbours[region],
            [[board.codes[place], place, place in board.peaceful, list(notes.get(place, ()))] for place in places],
        ]
        for region, places in board.regions.items()
    ]
    return say("grail.map", regions=regions, ring=ring, **board.examples)
