"""The GM's verbs that every game shares: messages, seats and the end."""

from collections.abc import Callable
from datetime import datetime
from typing import Any, NamedTuple

from rules.core import prompts
from rules.core.notices import GROUP, SENDER, Refusal, Text, say
from rules.core.prompts import AnyTurn
from rules.core.ruleset import Ruleset
from rules.core.state import GameState
from rules.core.typed import Cursor, limited
from rules.core.verbs import reads


def seat_names(ruleset: Ruleset[Any, Any], state: GameState) -> dict[str, str]:
    """Each seat's first name among those that the GM may type."""
    names: dict[str, str] = {}
    for name, seat in ruleset.characters(state).items():
        names.setdefault(seat, name)
    return names


def name_of(turn: AnyTurn, seat: str) -> str:
    return seat_names(turn.ruleset, turn.state).get(seat, "")


def take_character(ruleset: Ruleset[Any, Any], state: GameState, cursor: Cursor, example: str) -> str:
    """The seat of the character that comes next."""
    seat = cursor.take(ruleset.characters(state))
    if seat is None:
        names = list(seat_names(ruleset, state).values())
        raise Refusal("gm.no_such_character", typed=cursor.peek(), names=names, example=example)
    return seat


def proclaim(turn: AnyTurn, text: str) -> None:
    if not text:
        raise Refusal("gm.nothing_to_say", example=".gm 公告 今晚的截止照旧")
    turn.tell(GROUP, say("gm.proclaimed", text=limited(text)))
    turn.log(say("gm.proclaimed", text=text))
    turn.reply(say("gm.proclaim_sent"))


class Whisper(NamedTuple):
    seat: str
    words: str


def _read_whisper(turn: AnyTurn, text: str) -> Whisper:
    example = ".gm 私信 林秋 你听见门外有脚步声"
    cursor = Cursor(text)
    seat = take_character(turn.ruleset, turn.state, cursor, example)
    if not (words := limited(cursor.rest())):
        raise Refusal("gm.nothing_to_say", example=example)
    return Whisper(seat, words)


@reads(_read_whisper)
def whisper(turn: AnyTurn, meant: Whisper) -> None:
    seat, words = meant
    turn.tell(seat, say("gm.whispered", text=words))
    sent = say("gm.whisper_sent", name=name_of(turn, seat), text=words)
    turn.log(sent)
    turn.reply(sent)


def _seat_changed(turn: AnyTurn, text: Text) -> None:
    turn.log(text)
    if turn.ruleset.gm_competes(turn.state):
        turn.tell(GROUP, text)


def automate(turn: AnyTurn, seat: str) -> None:
    if seat not in turn.ruleset.characters(turn.state).values() or seat in turn.state.automated:
        raise Refusal("gm.already_automated", name=name_of(turn, seat))
    turn.state.automated.append(seat)
    _seat_changed(turn, say("gm.automated", name=name_of(turn, seat)))
    turn.tell(seat, say("gm.you_are_automated"))
    turn.reply(say("gm.automated_reply", name=name_of(turn, seat)))


def _hand_to_a_person(turn: AnyTurn, seat: str) -> None:
    turn.state.automated = [other for other in turn.state.automated if other != seat]
    turn.state.attendance_of(seat).misses = 0
    for prompt in turn.state.prompts_for(seat):
        prompts.reopen(turn, prompt)


def take_back(turn: AnyTurn, seat: str) -> None:
    if seat not in turn.state.automated:
        raise Refusal("gm.not_automated", name=name_of(turn, seat))
    _hand_to_a_person(turn, seat)
    ended = say("gm.taken_back", name=name_of(turn, seat))
    _seat_changed(turn, ended)
    turn.reply(ended)


def take_over(turn: AnyTurn, nickname: str) -> None:
    _hand_to_a_person(turn, turn.actor)
    _seat_changed(turn, say("gm.taken_over", name=name_of(turn, turn.actor), player=nickname))
    turn.ruleset.taken_over(turn, nickname)


def act_for(turn: AnyTurn, perform: Callable[[], None]) -> None:
    """Carries out a command that the GM typed in a seat's name, and tells that seat."""
    name, competing = name_of(turn, turn.actor), turn.ruleset.gm_competes(turn.state)
    before = turn.state.model_dump_json()
    perform()
    receipts = [notice.text for notice in turn.notices if notice.to == SENDER]
    turn.notices = [notice for notice in turn.notices if notice.to != SENDER]
    if turn.notices or turn.state.model_dump_json() != before:
        _seat_changed(turn, say("gm.acted_for", name=name))
        turn.tell(turn.actor, say("gm.acted_for_you", receipts=receipts))
    elif competing:
        raise Refusal("gm.not_for_an_opponent")
    turn.reply(say("gm.acted_for_reply", name=name, receipts=[] if competing else receipts))


def end_soon(turn: AnyTurn, moment: str) -> None:
    turn.state.ending_at = datetime.fromisoformat(moment)
    turn.reply(say("gm.ending", seconds=int((turn.state.ending_at - turn.now).total_seconds())))
