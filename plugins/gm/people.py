"""Naming the people and characters at the table, and writing to them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from bot.commands.call import Call, Viewer
from bot.delivery.parts import headed
from bot.delivery.writer import Address
from bot.store import members
from bot.store.members import Member
from rules.core import characters
from rules.core.forms import Field, Form, Option
from rules.core.text.filled import field_of
from rules.core.text.notices import Notice, Refusal, Text
from rules.core.text.typed import CANCEL, Cursor, excerpt

# The label of the field that holds a seat's id. No name is read, so namesakes cannot be mistaken.
SEAT = "角色"


def choice_of_seat(viewer: Viewer, person: str | None, among: Collection[str] | None = None) -> Field | None:
    """Fixed on the page of a `person`. None if there is nobody to choose."""
    names = characters.seat_names(viewer.game.ruleset, viewer.game.state)
    offered = [Option(seat, name) for seat, name in names.items() if among is None or seat in among]
    if person is None:
        return Field(SEAT, "chips", offered) if offered else None
    return Field(SEAT, "fixed", offered, person) if any(one.value == person for one in offered) else None


def seat_form(title: str, fields: Sequence[Field], button: str = "提交", **manner: Any) -> Form:
    """Its seat need not be among its words, since `take_seat` finds it."""

    def spell(values: Mapping[str, str]) -> list[str]:
        spoken = (one for one in fields if one.label != SEAT and one.kind != "text")
        return [one.value if one.kind == "fixed" else values[one.label] for one in spoken]

    form = Form(title, fields, button, "folded", section="setup", lasting=True, heading="座位", spell=spell)
    return replace(form, **manner)


def take_seat(call: Call, cursor: Cursor) -> str:
    if seat := field_of(call.argument, SEAT):
        cursor.take_word([f"「{character_name(call, seat)}」"])
        return seat
    return characters.take_character(call.game.ruleset, call.game.state, cursor, call.command.example)


def character_name(call: Call, seat: str) -> str:
    return characters.seat_names(call.game.ruleset, call.game.state).get(seat, "")


def at_table(call: Call) -> list[Member]:
    return members.of_game(call.db, call.game.id)


def write_to(call: Call, user_id: str, text: Text) -> None:
    """To an account rather than to a seat."""
    game = call.game
    call.session.outbox.send(
        Address(game.account, True, user_id), headed(text, game.name, medium=game.medium), "notice"
    )


def tell(call: Call, audience: str, text: Text) -> None:
    call.session.outbox.push(call.game, Notice(to=audience, text=text, day=call.game.state.day))


def is_cancelled(call: Call, cursor: Cursor) -> bool:
    """Whether the rest says 取消. Anything else there is an error."""
    cancelled = bool(cursor.take(CANCEL))
    if not cursor.done:
        raise Refusal("gm.stray_words", typed=excerpt(cursor.rest()), example=call.command.example)
    return cancelled
