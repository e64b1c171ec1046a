"""What the GM calls characters."""

from rules.core.text.notices import Refusal
from rules.core.text.typed import Cursor
from rules.grail.content.board import SPOT_WORDS
from rules.grail.model.state import GrailState
from rules.grail.model.units import Unit, servant_id


def unit_words(state: GrailState, *, field_follows: bool = False) -> dict[str, Unit]:
    """Names come first. A player's nickname serves too, which tells apart two characters of one name.

    "林秋 从者" is her servant only where a field follows: elsewhere 从者 may begin a text or a command.
    """
    words: dict[str, Unit] = {}
    for unit in sorted(state.units.values(), key=lambda unit: unit.kind != "master"):
        words.setdefault(unit.name, unit)
    for seat, side in state.sides.items():
        master = state.units[seat]
        words.setdefault(side.nickname, master)
        if servant := state.servant_of(seat) or state.units.get(servant_id(seat)):
            for owner in filter(None, (master.name, side.nickname)):
                for link in ("的", " 的 ", " " if field_follows else ""):
                    words.setdefault(f"{owner}{link}从者", servant)
    words.pop("", None)
    return words


def spots_and_units(state: GrailState) -> dict[str, str | Unit]:
    return {**SPOT_WORDS, **unit_words(state)}


def no_such_character(state: GrailState, typed: str, example: str) -> Refusal:
    names = [unit.name or state.sides[unit.side].nickname for unit in state.units.values() if not unit.is_servant]
    return Refusal("grail.desk.no_such_character", typed=typed, names=names, example=example)


def take_unit(state: GrailState, cursor: Cursor, example: str) -> Unit:
    unit = cursor.take(unit_words(state))
    if unit is None:
        raise no_such_character(state, cursor.peek(), example)
    return unit
