"""Naming the people and characters at the table, and writing to them."""

from bot.commands.call import Call
from bot.delivery.parts import headed
from bot.delivery.writer import Address
from bot.store import members
from bot.store.members import Member
from rules.core import characters
from rules.core.text.notices import Notice, Refusal, Text
from rules.core.text.typed import CANCEL, Cursor, excerpt


def take_seat(call: Call, cursor: Cursor) -> str:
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
