"""A number that a GM gives outright, or as a change: 20, +5, -3."""

from pydantic import BaseModel

from rules.core.text.typed import WHOLE, Cursor


class Amount(BaseModel):
    number: int
    # Given as the value itself, rather than as a change.
    outright: bool

    def applied(self, now: int, least: int, most: int) -> int:
        """It stops at the ends of the range."""
        return min(most, max(least, self.number if self.outright else now + self.number))


def take_amount(cursor: Cursor, *, percent: bool = False) -> Amount | None:
    found = cursor.match(rf"([-+−]?)\s*([0-9]{{1,5}}){'%?' * percent}{WHOLE}")
    if found is None:
        return None
    return Amount(number=int(found[2]) * (1 if found[1] in ("", "+") else -1), outright=not found[1])
