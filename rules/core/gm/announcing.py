"""The GM's own words, to the group or to one seat."""

from typing import NamedTuple

from rules.core.characters import name_of, take_character
from rules.core.ruleset import AnyTurn
from rules.core.text.notices import GROUP, Refusal, Text, say
from rules.core.text.typed import Cursor, limited
from rules.core.verbs import reads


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


def publish_to_all(turn: AnyTurn, text: Text) -> None:
    """Something the GM did that the whole table should know."""
    turn.reply(text)
    turn.tell(GROUP, text)
    turn.log(text)
