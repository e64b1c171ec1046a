"""`.战术`: standing orders, which answer for a player who is away."""

from typing import NamedTuple

from rules.core.forms import Field, Form
from rules.core.syntax import for_player
from rules.core.text.notices import Refusal, Text, say
from rules.core.text.typed import SWITCH, Cursor
from rules.core.verbs import reads, verb
from rules.grail.battle.declare import take_play
from rules.grail.battle.hand import show_play
from rules.grail.content.abilities import BASIC_CARDS
from rules.grail.effects import cards
from rules.grail.model.seats import is_playing, own_master
from rules.grail.model.state import GrailTurn
from rules.grail.model.units import Play, Stance, Tactics, Unit

MOST_LISTED = 12
_PARTS = {"出牌": "cards", "出招": "cards", "顺序": "cards", "御主": "master", "撤退": "retreat", "救援": "rescue"}
_PARTS |= {"遭遇": "meeting", "相遇": "meeting", "重置": "reset", "默认": "reset"}
_STANCES = {one.value: one for one in (Stance.TALK, Stance.LEAVE, Stance.FIGHT)}
_STANCES |= {"对话": Stance.TALK, "回避": Stance.LEAVE, "开战": Stance.FIGHT}
_NONE = ("无", "默认", "关")


def describe(tactics: Tactics) -> Text:
    return say(
        "grail.tactics.lines",
        cards=[show_play(play) for play in tactics.cards],
        master=show_play(tactics.master) if tactics.master else "",
        retreat=tactics.retreat_below,
        rescue=tactics.rescue,
        meeting=tactics.meeting,
    )


def _read_cards(cursor: Cursor, names: list[str]) -> list[Play] | None:
    if cursor.take_word(_NONE):
        return []
    plays = list(iter(lambda: take_play(cursor, names), None))
    return plays if 0 < len(plays) <= MOST_LISTED and all(play.kind != "护卫" for play in plays) else None


def _read_part(turn: GrailTurn, master: Unit, tactics: Tactics, cursor: Cursor) -> bool:
    servant = turn.state.servant_of(master.id)
    part = cursor.take(_PARTS) or "cards"
    if part == "cards":
        plays = _read_cards(cursor, list(cards.playable(turn, servant) if servant else BASIC_CARDS))
        tactics.cards = plays or []
        return plays is not None
    if part == "master":
        plays = _read_cards(cursor, list(cards.playable(turn, master)))
        tactics.master = plays[0] if plays else None
        return plays is not None and len(plays) <= 1 and all(play.kind in ("card", "防御", "待机") for play in plays)
    if part == "retreat":
        percent = 0 if cursor.take_word(["无", "关", "从不"]) else cursor.number()
        cursor.take_word(["%"])
        tactics.retreat_below = percent or 0
        return percent is not None and percent <= 100
    if part == "rescue":
        rescue = cursor.take(SWITCH)
        tactics.rescue = bool(rescue)
        return rescue is not None
    if part == "meeting":
        stance = cursor.take(_STANCES)
        tactics.meeting = stance or Stance.LEAVE
        return stance is not None
    for name, value in Tactics():
        setattr(tactics, name, value)
    return True


class Revision(NamedTuple):
    tactics: Tactics
    # The fields of it that were given. The others stay as they are.
    given: list[str]


def _read_revision(turn: GrailTurn, text: str) -> Revision | None:
    master, cursor, tactics = own_master(turn), Cursor(text), Tactics()
    while not cursor.done:
        typed = cursor.peek()
        if not _read_part(turn, master, tactics, cursor):
            raise Refusal("grail.tactics.bad", typed=cursor.peek() or typed, usage=say("grail.tactics.usage"))
    return Revision(tactics, sorted(tactics.model_fields_set)) if tactics.model_fields_set else None


def _form(turn: GrailTurn) -> list[Form]:
    standing = Field("你不在线时照着做", "line", hint="出牌 技击 迅击 力击 撤退 40")
    return [Form("战术", [standing], "保存战术", "folded", place=30)] * is_playing(turn)


@verb(
    "tactics",
    for_player(
        "战术",
        usage="[出牌 <牌…>] [御主 <行动>] [撤退 <百分比>] [救援 开|关] [遭遇 交谈|离开|战斗]",
        help="你不在线时照着做的常备指令",
        example=".战术 出牌 技击 迅击 力击 撤退 40",
        topic="战斗",
        place=140,
    ),
    rewind="standing",
    form=_form,
)
@reads(_read_revision, needs=own_master)
def set_tactics(turn: GrailTurn, revision: Revision | None) -> None:
    tactics = turn.state.sides[turn.actor].tactics
    if revision:
        for name in revision.given:
            setattr(tactics, name, getattr(revision.tactics, name))
    usage = None if revision else say("grail.tactics.usage")
    turn.reply(say("grail.tactics.shown", changed=revision is not None, lines=describe(tactics), usage=usage))
