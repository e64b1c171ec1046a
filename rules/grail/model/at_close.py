"""A side that the day has not reached goes on seeing itself as it stood at the close.

Its action is carried out when those before it stop waiting for answers. A sheet or a map that changed then would tell
whoever kept looking that, and until when, somebody else was being asked.
"""

from pydantic import BaseModel

from rules.grail.model.scenes import Mark, Party
from rules.grail.model.units import Acquaintance, Unit


class AtClose(BaseModel):
    """What the phases change, and a look-up shows."""

    units: dict[str, Unit]
    marks: list[Mark]
    parties: list[Party]
    # By seat, for the sides that still see this.
    known: dict[str, dict[str, Acquaintance]]
