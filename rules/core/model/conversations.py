"""What passes between a seat and one correspondent. The host keeps it with its input, so no state holds it."""

from typing import NamedTuple

from rules.core.text.notices import Text


class Remark(NamedTuple):
    """One side's copy."""

    seat: str
    # The seat's own name for the other party: GM, or the key of a `Person`.
    thread: str
    day: int
    # Its author's own words, or an account of something done, such as a gift.
    content: str | Text
    # The notice that brought it. None for what the seat itself sent.
    notice: Text | None = None
