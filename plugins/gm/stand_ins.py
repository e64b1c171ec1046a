"""Playing a seat for its player: the GM for one command, or a simulated player."""

from collections.abc import Iterator
from dataclasses import replace

from bot.commands.arguments import require_wanted
from bot.commands.call import Call, Command, Viewer
from bot.commands.destination import may_use
from bot.commands.speaker import Speaker
from bot.commands.table import PREFIXES
from bot.messages import split_number
from bot.store import members
from plugins.gm.people import at_table, character_name, is_cancelled, take_seat, tell
from rules.core.forms import Form
from rules.core.sentences.understood import Certainty
from rules.core.syntax import Who
from rules.core.text.notices import GM, Refusal, Unsure, say
from rules.core.text.typed import Cursor, excerpt, fold


def _rows_for(call: Call, order: str) -> tuple[list[Command], str]:
    """The players' commands that it may be, and its argument."""
    typed = call.host.registry.table.look_up(order[1:] if fold(order[:1]) in PREFIXES else order)
    rows = [row for row in typed.rows if row.ruleset in (None, call.game.ruleset.id)]
    return [row for row in rows if row.who in (Who.PLAYER, Who.TABLE)], typed.argument


def _as_commands(call: Call, seat: str, words: str) -> list[str]:
    """What plain words would come to if the seat's player had said them."""
    game, registry = call.game, call.host.registry
    own = next(one for one in members.of_user(call.db, call.message.user_id) if one.game_id == game.id)
    member = replace(own, seat=seat)
    rows = [row for row in registry.commands_of(game.ruleset.id) if may_use(row, member)]
    understood = Speaker(registry, call.session, member, rows).read(words).understood()
    if understood.certainty is Certainty.DOUBTFUL or not understood.readings:
        return [words]
    if understood.certainty is Certainty.CLEAR:
        return [typed.source for typed in registry.table.read(understood.readings[0], private=True)]
    behalf = f".{call.command.name} {character_name(call, seat)} "
    readings = [
        "\n".join(behalf + typed.text for typed in registry.table.read(one, private=True))
        for one in understood.readings
    ]
    raise Unsure("controls.act_unsure", readings, typed=excerpt(words))


def act_for(call: Call) -> None:
    game, cursor = call.game, Cursor(call.argument)
    seat = take_seat(call, cursor)
    order = cursor.rest().strip()
    # A reading depends on what the seat knows, which an opponent must not learn.
    plain = call.message.form and not (game.ruleset.gm_competes(game.state) or _rows_for(call, order)[0])
    for one in _as_commands(call, seat, order) if plain else [order]:
        _act(call, seat, one)


def _act(call: Call, seat: str, order: str) -> None:
    game, (rows, text) = call.game, _rows_for(call, order)
    # A command without a verb acts on the account, as a personal link does, and not on the character.
    verb = next((row.verb for row in rows if row.verb), None)
    if verb is None:
        raise Refusal("gm.cannot_act", typed=excerpt(order), name=character_name(call, seat))
    if game.ruleset.gm_competes(game.state) and game.ruleset.verbs[verb].guarded:
        raise Refusal("gm.not_for_an_opponent")
    if not rows[0].usage:
        require_wanted(rows[0], text)
    if verb == "choose" and (number := Cursor(text).number()) is not None:
        text = str(split_number(number)[0])
    given = call.input(verb, text, actor=seat).model_copy(update={"proxy": True})
    for reply in call.session.apply(game, given, override=True):
        call.reply(reply)


def automate(call: Call) -> None:
    cursor = Cursor(call.argument)
    seat = take_seat(call, cursor)
    cursor.take_word(["开"])
    if not is_cancelled(call, cursor):
        call.apply("automate", seat)
        return
    if seat not in {one.seat for one in at_table(call)}:
        raise Refusal("gm.nobody_to_take_back", name=character_name(call, seat))
    call.apply("take_back", seat)
    tell(call, seat, say("gm.yours_again"))


def come_back_forms(viewer: Viewer) -> Iterator[Form]:
    """On the first screen too, since whoever returns wants it before anything else."""
    if viewer.member.seat in viewer.game.state.automated:
        form = Form("托管中", (), "取消托管", note=say("own.automated"), place=0, lasting=True)
        yield from (form, replace(form, section="plans"))


def come_back(call: Call) -> None:
    call.apply("take_back", call.actor)
    tell(call, GM, say("gm.came_back", name=character_name(call, call.actor)))
