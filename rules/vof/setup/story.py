"""The opening and the endings that an ST writes in chat."""

from typing import Literal, NamedTuple

from rules.core.forms import Field, Form
from rules.core.lifecycle import require_lobby
from rules.core.syntax import for_gm
from rules.core.text.notices import Refusal, say
from rules.core.text.typed import Cursor, excerpt, limited, whole
from rules.core.verbs import reads, verb
from rules.vof.model.pack import TARGET_SLOT
from rules.vof.model.state import FateTurn
from rules.vof.setup.draft import story_of

Part = Literal["intro", "pc_ending", "st_ending"]

_OPENING = ".gm 开场 末班车停在一座地图上没有的车站。"
_ENDING = ".gm 结局 PC 天亮了，{目标}走出了车站。"
_SIDES: dict[str, Part] = {"PC": "pc_ending", "玩家": "pc_ending", "ST": "st_ending", "GM": "st_ending"}


class Passage(NamedTuple):
    part: Part
    # Empty to go back to the scenario's.
    text: str


def _words(text: str, example: str) -> str:
    if not text:
        raise Refusal("vof.needs_text", example=example)
    return "" if whole(text, dict.fromkeys(("无", "删除", "清空", "取消"), True)) else limited(text)


def _write(turn: FateTurn, passage: Passage) -> None:
    words = turn.state.own_words
    words.pop(passage.part, None)
    words |= {passage.part: passage.text} if passage.text else {}
    turn.reply(say("vof.story.written", part=passage.part, text=passage.text))


def _read_opening(turn: FateTurn, text: str) -> Passage:
    return Passage("intro", _words(text, _OPENING))


def _read_ending(turn: FateTurn, text: str) -> Passage:
    cursor = Cursor(text)
    if (part := cursor.take(_SIDES)) is None:
        raise Refusal("vof.story.whose_ending", example=_ENDING)
    cursor.match(r"(?:胜利?|获胜|赢了?)(?![^\s,:])")
    return Passage(part, _words(cursor.rest(), _ENDING))


def _form(turn: FateTurn, title: str, part: Part, *words: str, note: str = "") -> Form:
    own, usual = turn.state.own_words.get(part, ""), getattr(story_of(turn), part)
    field = Field("内容", "text", value=own, required=False, note=f"{note}留空就用剧本自带的。")
    return Form(
        title,
        [field],
        "保存",
        "folded",
        place=30,
        section="setup",
        saved=excerpt(usual),
        spell=lambda values: [*words, *["无"] * (not values["内容"])],
    )


def _ending_forms(turn: FateTurn) -> list[Form]:
    note = f"{TARGET_SLOT} 会换成目标的名字。"
    return [_form(turn, f"{side} 获胜的结局", _SIDES[side], side, note=note) for side in ("PC", "ST")]


write_opening = verb(
    "opening",
    for_gm(
        "开场",
        usage="<内容>|无",
        help="写开场白，开始时发到群里",
        example=_OPENING,
        pictures=".gm 开场 就是这座车站。附图",
        topic="备团",
        place=245,
    ),
    rewind="timeless",
    form=lambda turn: [_form(turn, "开场白", "intro")] * (turn.state.stage == "lobby"),
)(reads(_read_opening, needs=require_lobby)(_write))

write_ending = verb(
    "ending",
    for_gm(
        "结局",
        usage="PC|ST <内容>|无",
        help="写一方获胜时的结局；{目标} 会换成目标的名字",
        example=_ENDING,
        topic="备团",
        place=246,
    ),
    rewind="timeless",
    form=_ending_forms,
)(reads(_read_ending)(_write))
