"""What the GM calls characters."""

from rules.core.text.names import Named, called, take_named
from rules.core.text.notices import Refusal
from rules.core.text.typed import Cursor
from rules.grail.content.board import Board
from rules.grail.model.state import GrailState, GrailTurn
from rules.grail.model.units import Unit, servant_id


def unit_cast(state: GrailState, *, field_follows: bool = False) -> list[Named[Unit]]:
    """A player's nickname serves too, which tells apart two characters of one name.

    "林秋 从者" is her servant only where a field follows: elsewhere 从者 may begin a text or a command.
    """
    words = {unit.id: [unit.name] for unit in state.units.values()}
    links = ("的", " 的 ", " " if field_follows else "")
    for seat, side in state.sides.items():
        words[seat].append(side.nickname)
        if servant := state.servant_of(seat) or state.units.get(servant_id(seat)):
            words[servant.id] += [f"{owner}{link}从者" for owner in filter(None, words[seat]) for link in links]
    units = sorted(state.units.values(), key=lambda unit: unit.kind != "master")
    return [called(unit, *words[unit.id], player=state.sides[unit.side].nickname) for unit in units]


def seat_cast(state: GrailState) -> list[Named[str]]:
    units = unit_cast(state)
    return [
        called(seat, *(word for one in units if one.meaning.side == seat for word in one.words), player=side.nickname)
        for seat, side in state.sides.items()
    ]


def unit_words(state: GrailState) -> dict[str, Unit]:
    """A word that several go by is its first bearer's, and a name counts before a nickname."""
    cast = unit_cast(state)
    words: dict[str, Unit] = {}
    for one in cast:
        words.setdefault(one.meaning.name, one.meaning)
    for one in cast:
        words |= {word: one.meaning for word in one.words if word not in words}
    words.pop("", None)
    return words


def spot_cast(board: Board) -> list[Named[str]]:
    words: dict[str, list[str]] = {}
    for word, spot in board.words.items():
        words.setdefault(spot, []).append(word)
    return [called(spot, *spellings) for spot, spellings in words.items()]


def spots_and_units(turn: GrailTurn) -> list[Named[str | Unit]]:
    return [*unit_cast(turn.state), *spot_cast(turn.pack.board)]


def no_such_character(state: GrailState, typed: str, example: str) -> Refusal:
    names = [unit.name or state.sides[unit.side].nickname for unit in state.units.values() if not unit.is_servant]
    return Refusal("grail.desk.no_such_character", typed=typed, names=names, example=example)


def take_unit(state: GrailState, cursor: Cursor, example: str, *, text_follows: bool = False) -> Unit:
    unit = take_named(cursor, unit_cast(state), text_follows=text_follows)
    if unit is None:
        raise no_such_character(state, cursor.peek(), example)
    return unit
