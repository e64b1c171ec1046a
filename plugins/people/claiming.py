"""`.认领`: whatever a one-time code is good for."""

from datetime import timedelta

from bot.commands.call import Call, NotOurs
from bot.games.faults import tell_gm
from bot.store import codes, members, sightings
from bot.store.codes import Code
from plugins.delivery import moving
from plugins.gm import handover
from plugins.gm.people import character_name
from plugins.people import pairing
from rules.core.text.notices import Refusal, say

MOST_WRONG, COUNTED_OVER = 5, timedelta(minutes=30)


def _look_up(call: Call, typed: str) -> Code:
    tries = [f"wrong code {number}:{call.message.user_id}" for number in range(MOST_WRONG)]
    if sightings.all_lately(call.db, tries, call.now, COUNTED_OVER):
        raise Refusal("people.too_many_tries", minutes=COUNTED_OVER // timedelta(minutes=1))
    code = codes.find(call.db, call.now, typed)
    if code and (code.game_id is None or call.session.game(code.game_id).stage != "ended"):
        return code
    any(sightings.not_lately(call.db, key, call.now, COUNTED_OVER) for key in tries)
    raise Refusal("people.no_such_code", private=call.message.private)


def _void(call: Call, code: Code, game_id: int) -> None:
    codes.drop(call.db, digest=code.digest)
    call.found_game = call.session.game(game_id)
    holder = next((one for one in members.of_game(call.db, game_id) if one.user_id == code.user_id), None)
    name = moving.name_of(call, holder) if holder and code.purpose == "claim" else character_name(call, code.seat)
    tell_gm(call.session, game_id, say("people.voided_for_gm", purpose=code.purpose, name=name))
    # The group may not be the game's, and is not told whose code it was.
    call.found_game = None


def _in_group(call: Call, typed: list[str]) -> None:
    found = [code for one in typed if (code := codes.find(call.db, call.now, one))]
    exposed = [(code, code.game_id) for code in found if code.game_id is not None]
    for code, game_id in exposed:
        _void(call, code, game_id)
    if exposed:
        call.reply(say("people.voided"))
    elif not (found or call.message.mentioned or call.found_game):
        raise NotOurs
    elif typed:
        pairing.hear_in_group(call, _look_up(call, typed[0]))
    else:
        raise Refusal("people.codes_in_private")


def claim(call: Call) -> None:
    typed = codes.within(call.argument, expected=True)
    if not call.message.private:
        _in_group(call, typed)
        return
    if call.message.game_id is not None:
        raise Refusal("people.not_on_a_page")
    if len(typed) != 1:
        raise Refusal("people.one_code", several=bool(typed), example=call.command.example)
    code = _look_up(call, typed[0])
    if code.game_id is None:
        raise Refusal("people.pair_in_group")
    game = call.session.game(code.game_id)
    if code.purpose == "move":
        moving.take_game(call, game, code, typed[0])
    elif code.purpose == "claim":
        moving.take_place(call, game, code)
    else:
        handover.accept_code(call, game, code)
    codes.drop(call.db, digest=code.digest)
