"""The GM's own words, to the group or to one seat."""

from typing import NamedTuple

from rules.core.characters import name_of, seat_names, take_character
from rules.core.forms import Field, Form, fixed, note_form, options
from rules.core.ruleset import AnyTurn
from rules.core.syntax import for_gm
from rules.core.text.names import own_words
from rules.core.text.notices import GM, GROUP, Refusal, Text, say
from rules.core.text.typed import Cursor, limited
from rules.core.verbs import reads, verb


@verb(
    "proclaim",
    for_gm(
        "公告",
        usage="<内容>",
        help="由我在群里发一条公告",
        example=".gm 公告 今夜全城停电",
        pictures=".gm 公告 今天的地图 附图",
        topic="布置",
        broadcast=True,
    ),
    rewind="timeless",
    form=lambda turn: [note_form("发公告", "所有人都看得到", place=90)],
)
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
    seat = take_character(turn.ruleset, turn.state, cursor, example, text_follows=True)
    if not (words := limited(cursor.rest())):
        raise Refusal("gm.nothing_to_say", example=example)
    return Whisper(seat, words)


def _whisper_form(turn: AnyTurn) -> list[Form]:
    names = options(*seat_names(turn.ruleset, turn.state).values())
    return [note_form("写私信", "只有这个角色看得到", "", Field("写给", "menu", names), place=91)] if names else []


def _whisper_to(turn: AnyTurn, seat: str) -> list[Form]:
    words = [word for word, meaning in own_words(turn.ruleset.cast(turn.state)) if meaning == seat]
    return [note_form("写私信", "只有这个角色看得到", "", fixed(word), place=20) for word in words]


@verb(
    "whisper",
    for_gm(
        "私信",
        usage="<角色> <内容>",
        help="给一个角色写一段只有他能看到的话",
        example=".gm 私信 林秋 你听见门外有脚步声",
        pictures=".gm 私信 林秋 你捡到一张照片 附图",
        topic="布置",
        broadcast=True,
    ),
    rewind="timeless",
    form=_whisper_form,
    about={"person": _whisper_to},
)
@reads(_read_whisper)
def whisper(turn: AnyTurn, meant: Whisper) -> None:
    seat, words = meant
    turn.deliver(seat, GM, words, say("gm.whispered", text=words))
    sent = say("gm.whisper_sent", name=name_of(turn, seat), text=words)
    turn.acknowledge(sent)


def publish_to_all(turn: AnyTurn, text: Text) -> None:
    """Something the GM did that the whole table should know."""
    turn.reply(text)
    turn.tell(GROUP, text)
    turn.log(text)
