"""Keyed dice: a roll depends only on the game's seed and on a key that names its purpose."""

import hashlib
import hmac
from typing import Literal

from pydantic import BaseModel

from rules.core.text.notices import Text

Forced = int | Literal["success", "failure"]


def derive(seed: str, key: str, sides: int) -> int:
    digest = hmac.digest(seed.encode(), key.encode(), "sha256")
    return int.from_bytes(digest, "big") % sides + 1


def faces(seed: str, key: str, sides: int, count: int) -> list[int]:
    """The dice of one roll. The first is the single die of the same key."""
    return [derive(seed, f"{key}#{index}" if index else key, sides) for index in range(count)]


def seed_hash(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()


class Roll(BaseModel):
    key: str
    sides: int
    # The value is the sum of this many dice.
    count: int = 1
    value: int
    chance: int | None = None
    success: bool | None = None
    forced: bool = False


def throw(seed: str, key: str, sides: int, chance: int | None, forced: Forced | None, count: int = 1) -> Roll:
    value = min(forced, sides * count) if isinstance(forced, int) else sum(faces(seed, key, sides, count))
    success = None if chance is None else value <= chance
    if isinstance(forced, str):
        success = forced == "success"
    return Roll(
        key=key, sides=sides, count=count, value=value, chance=chance, success=success, forced=forced is not None
    )


class Entry(BaseModel):
    """One line of the journal, which only the GM reads before the game ends."""

    day: int
    text: Text
    roll: Roll | None = None
