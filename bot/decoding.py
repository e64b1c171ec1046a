"""Turning a file that somebody saved into text."""

from typing import NamedTuple

from charset_normalizer import from_bytes


class Decoded(NamedTuple):
    text: str
    encoding: str


def decode(data: bytes) -> Decoded | None:
    """None if it is no text in any encoding that Notepad or a spreadsheet writes in China."""
    best = from_bytes(data, cp_isolation=["utf_8", "gb18030", "utf_16"]).best()
    return None if best is None else Decoded(str(best), best.encoding)
