"""Whom a side can reach, and under which name it reaches them."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from rules.core.forms import Field, Form, Option
from rules.core.text.names import Named, called, take_named
from rules.core.text.notices import Refusal
from rules.core.text.typed import Cursor
from rules.grail.intel import knowledge
from rules.grail.intel.dossiers import subjects
from rules.grail.model.seats import is_playing
from rules.grail.model.state import GrailTurn
from rules.grail.model.story import full_label, label, names_known
from rules.grail.model.units import Side, Unit

MOST_LETTERS = 40


def count_letter(side: Side) -> None:
    if side.letters_today >= MOST_LETTERS:
        raise Refusal("grail.letter.too_many", most=MOST_LETTERS)
    side.letters_today += 1


def contacts(turn: GrailTurn) -> list[Unit]:
    known = turn.state.sides[turn.actor].known
    return [unit for unit in subjects(turn, turn.actor) if known[unit.id].in_touch]


def number_of(turn: GrailTurn, unit: Unit) -> str:
    return f"{turn.state.sides[turn.actor].known[unit.id].number}号"


def cast(turn: GrailTurn, units: Iterable[Unit]) -> list[Named[Unit]]:
    state, seat = turn.state, turn.actor
    return [
        called(unit, label(state, seat, unit), number_of(turn, unit), *names_known(state, seat, [unit]))
        for unit in units
    ]


def menu(turn: GrailTurn, title: str, units: Iterable[Unit]) -> Field:
    return Field(
        title, "menu", [Option(number_of(turn, one), full_label(turn.state, turn.actor, one)) for one in units]
    )


def thread_of(turn: GrailTurn, unit: Unit) -> str:
    """The actor's number for someone, which a disguise leaves with the old look."""
    return str(turn.state.sides[turn.actor].known[unit.id].number)


def on_their_page(
    forms: Callable[[GrailTurn, Unit], Iterable[Form]],
) -> Mapping[str, Callable[[GrailTurn, str], list[Form]]]:
    """A verb's `about`, for the forms that it offers on the page of someone whom the actor knows of."""

    def offered(turn: GrailTurn, key: str) -> list[Form]:
        known = subjects(turn, turn.actor) if is_playing(turn) else []
        if (unit := next((one for one in known if thread_of(turn, one) == key), None)) is None:
            return []
        # A rewind may give the number to somebody else.
        tag = turn.state.sides[turn.actor].known[unit.id].tag
        return [replace(form, acts_on=tag) for form in forms(turn, unit)]

    return {"person": offered}


def take_subject(turn: GrailTurn, cursor: Cursor, *, text_follows: bool = False) -> Unit | None:
    """All who are known are matched, or "12号" would be read as 1 followed by a letter."""
    unit = take_named(cursor, cast(turn, subjects(turn, turn.actor)), text_follows=text_follows)
    glued_digit = cursor.folded[cursor.position - 1 : cursor.position + 1].isdigit() and not cursor.done
    return None if glued_digit else unit


def take_contact(turn: GrailTurn, cursor: Cursor, example: str, *, text_follows: bool = False) -> str:
    """Someone never met, someone who does not exist and someone not yet talked to all get the same answer."""
    typed, unit = cursor.peek(), take_subject(turn, cursor, text_follows=text_follows)
    if unit is None or unit not in contacts(turn):
        names = [label(turn.state, turn.actor, one) for one in contacts(turn)]
        raise Refusal("grail.letter.no_contact", typed=typed, contacts=names, example=example)
    return unit.id


def contact(turn: GrailTurn, unit_id: str) -> Unit:
    unit = next((one for one in contacts(turn) if one.id == unit_id), None)
    if unit is None:
        raise Refusal("grail.letter.out_of_touch")
    return unit


def face(turn: GrailTurn, sender: str, reader: str) -> Unit:
    """Who, of the sender's side, the reader takes a message to be from."""
    known, latest = turn.state.sides[reader].known, turn.state.sides[reader].faces.get(sender)
    own = [unit for unit in subjects(turn, reader) if unit.side == sender]
    return min(
        own,
        key=lambda unit: (not known[unit.id].in_touch, not unit.alive, unit.id != latest, unit.is_servant),
        default=turn.state.units[sender],
    )


def get_in_touch(turn: GrailTurn, sender: str, reader: str) -> tuple[str, int]:
    """The sender's name and number for the reader, who can now answer."""
    unit = face(turn, sender, reader)
    known = knowledge.acquaint(turn, reader, unit)
    known.contact = True
    turn.state.reach(reader)
    return label(turn.state, reader, unit), known.number
