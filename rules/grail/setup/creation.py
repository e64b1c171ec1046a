"""Signing up, and making a character."""

import re
from dataclasses import replace

from rules.core.forms import Field, Form, note_form, options
from rules.core.lifecycle import require_lobby
from rules.core.syntax import for_player
from rules.core.text.filled import Filled
from rules.core.text.introductions import Introduction, read_introduction, remarks_on
from rules.core.text.lookalikes import honest
from rules.core.text.notices import GM, Refusal, say
from rules.core.text.typed import MAX_NAME, Cursor, excerpt, limited, squash, whole
from rules.core.verbs import reads, verb
from rules.grail.content.abilities import ATTRIBUTES
from rules.grail.content.board import ACTION_WORDS
from rules.grail.content.pack import Identity
from rules.grail.intel.sheets import show_attributes
from rules.grail.model.seats import is_making_sheet, is_playing, own_master
from rules.grail.model.state import GrailTurn
from rules.grail.model.units import Side, Unit

MOST_PLAYERS = 20
LONGEST_APPEARANCE = 60
_IDENTITY_WORDS = {one.value: one for one in Identity} | {"神职": Identity.CLERIC, "魔法师": Identity.MAGUS}
_RESERVED = ("从者", "御主", "自己", "我", "群", "全部", "无", "某人", GM, *ACTION_WORDS)


def seat_side(turn: GrailTurn, seat: str, nickname: str, *, npc: bool = False) -> Unit:
    turn.state.sides[seat] = Side(seat=seat, nickname=nickname, npc=npc)
    master = turn.state.units[seat] = Unit(id=seat, kind="master", side=seat)
    return master


def join(turn: GrailTurn, nickname: str) -> None:
    if len(turn.state.sides) >= MOST_PLAYERS:
        raise Refusal("grail.full", most=MOST_PLAYERS)
    seat_side(turn, turn.actor, nickname)
    players = sum(not side.npc for side in turn.state.sides.values())
    turn.reply(say("grail.joined", name=nickname, players=players))


def leave(turn: GrailTurn) -> None:
    state = turn.state
    del state.sides[turn.actor]
    state.units = {key: unit for key, unit in state.units.items() if unit.side != turn.actor}
    state.marks = [mark for mark in state.marks if not mark.unit or mark.unit in state.units]


def valid_name(turn: GrailTurn, text: str, example: str) -> str:
    """Another player's name is not refused, since that would give it away. The GM settles a clash."""
    name = limited(" ".join(text.split()), MAX_NAME)
    plain = squash(name)
    # The GM's own servants are secret, so a clash with one is left for the GM, as one with a player is.
    people = [one.name for one in turn.pack.chosen.servants if not one.own] + [one.name for one in turn.pack.bystanders]
    taken = [*_RESERVED, *turn.pack.board.words, *people]
    if not plain or plain in map(squash, taken) or re.fullmatch(r"#?\d+号?|.*的从者|[./。].*", plain):
        raise Refusal("grail.bad_name", typed=name, example=example)
    return honest(name, example, vetted=turn.vetted)


def roll_attributes(turn: GrailTurn, unit: Unit) -> list[int]:
    dice = [
        turn.roll(f"sheet/{unit.id}/{number}", say("grail.log.attribute", who=unit.name, number=number), 6)
        for number in range(1, len(ATTRIBUTES) + 1)
    ]
    unit.attributes = dict(zip(ATTRIBUTES, dice, strict=True))
    return dice


def _read_name(turn: GrailTurn, text: str) -> str | Introduction:
    name, about = (text, "") if isinstance(text, Filled) else read_introduction(text)
    name = valid_name(turn, name, ".建卡 林秋")
    return Introduction(name, about) if about else name


def _name_form(turn: GrailTurn) -> list[Form]:
    name = [Field("角色名", "line", value=turn.state.units[turn.actor].name, hint="林秋")]
    if is_making_sheet(turn):
        return [Form("改名", name, "保存", "folded", place=70, saved=name[0].value)]
    return [Form("建立角色", name, "建卡", note=say("grail.own.name"))] * (turn.state.stage == "lobby")


@verb(
    "create",
    for_player(
        "建卡",
        "车卡",
        "改名",
        usage="<名字>",
        help="建立角色并投五项属性；再发一次只改名，不重投",
        example=".建卡 林秋",
        topic="建卡",
        place=10,
    ),
    form=_name_form,
)
@reads(_read_name, needs=require_lobby)
def create(turn: GrailTurn, meant: str | Introduction) -> None:
    side, master = turn.state.sides[turn.actor], turn.state.units[turn.actor]
    meant = Introduction(meant, "") if isinstance(meant, str) else meant
    master.name = meant.name
    if side.dice:
        turn.reply(say("grail.renamed", name=master.name, attributes=show_attributes(master)))
    else:
        side.dice = roll_attributes(turn, master)
        attributes, examples = show_attributes(master), turn.pack.board.examples
        turn.reply(say("grail.created", name=master.name, dice=side.dice, attributes=attributes, **examples))
    for remark in remarks_on(meant, background=True):
        turn.reply(remark)


def _read_identity(turn: GrailTurn, text: str) -> Identity:
    identity = whole(text, _IDENTITY_WORDS)
    if identity is None:
        raise Refusal("grail.bad_identity", typed=excerpt(text), known=list(Identity))
    return identity


def _identity_form(turn: GrailTurn) -> list[Form]:
    identities = Field("身份", "chips", options(*Identity), turn.state.units[turn.actor].identity)
    return [
        Form("身份", [identities], "保存", "folded", say("grail.own.identity"), place=20, saved=identities.value)
    ] * is_making_sheet(turn)


@verb(
    "identity",
    for_player(
        "身份",
        usage="魔术师|普通人|神职人员",
        help="决定从哪张表抽起始包，默认魔术师",
        example=".身份 普通人",
        topic="建卡",
        place=20,
    ),
    form=_identity_form,
)
@reads(_read_identity, needs=require_lobby)
def set_identity(turn: GrailTurn, identity: Identity) -> None:
    own_master(turn).identity = identity
    turn.reply(say("grail.noted", name="身份", value=identity))


def _bad_assignment(turn: GrailTurn) -> Refusal:
    dice = turn.state.sides[turn.actor].dice
    example = " ".join(f"{stat}{die}" for stat, die in zip(ATTRIBUTES, sorted(dice, reverse=True), strict=True))
    return Refusal("grail.bad_assignment", dice=dice, example=example)


def _read_assignment(turn: GrailTurn, text: str) -> dict[str, int]:
    own_master(turn)
    cursor = Cursor(text)
    chosen: dict[str, int] = {}
    while not cursor.done or not chosen:
        stat = cursor.take_word(ATTRIBUTES) or next((one for one in ATTRIBUTES if one not in chosen), None)
        cursor.take_word(["="])
        value = cursor.number()
        if stat is None or stat in chosen or value is None:
            raise _bad_assignment(turn)
        chosen[stat] = value
    return chosen


def _assignment_form(turn: GrailTurn) -> list[Form]:
    if not is_making_sheet(turn):
        return []
    master, dice = turn.state.units[turn.actor], turn.state.sides[turn.actor].dice
    faces = options(*map(str, sorted(set(dice), reverse=True)))
    fields = [Field(stat, "menu", faces, str(master.attributes[stat]), prefix=stat) for stat in ATTRIBUTES]
    note = say("grail.own.dice", dice=dice)
    return [Form("分配属性", fields, "保存", "folded", note, place=30, saved=show_attributes(master))]


@verb(
    "assign",
    for_player(
        "分配",
        usage="力量N 敏捷N …",
        help="把投出的五个点数重新分给属性",
        example=".分配 力量3 敏捷5",
        topic="建卡",
        place=30,
    ),
    form=_assignment_form,
)
@reads(_read_assignment, needs=require_lobby)
def assign(turn: GrailTurn, chosen: dict[str, int]) -> None:
    """Attributes that are not named take the dice left over, keeping their own where they can."""
    master, left = own_master(turn), list(turn.state.sides[turn.actor].dice)
    for value in chosen.values():
        if value not in left:
            raise _bad_assignment(turn)
        left.remove(value)
    for stat in ATTRIBUTES:
        if stat not in chosen and master.attributes[stat] in left:
            chosen[stat] = master.attributes[stat]
            left.remove(chosen[stat])
    master.attributes = {stat: chosen[stat] if stat in chosen else left.pop(0) for stat in ATTRIBUTES}
    turn.reply(say("grail.noted", name="属性", value=show_attributes(master)))


def _background_form(turn: GrailTurn) -> list[Form]:
    written = turn.state.units[turn.actor].background
    form = note_form("背景", "只有 GM 看得到", written, place=60, section="now" if is_making_sheet(turn) else "sheet")
    return [replace(form, button="保存", saved=written or "还没写")] * (is_making_sheet(turn) or is_playing(turn))


@verb(
    "background",
    for_player(
        "背景", usage="<内容>", help="写角色背景，只有 GM 看得到", example=".背景 旧书店的店主", topic="建卡", place=40
    ),
    rewind="standing",
    form=_background_form,
)
def set_background(turn: GrailTurn, text: str) -> None:
    master = own_master(turn)
    if not text:
        raise Refusal("grail.needs_text", example=".背景 旧书店的店主，祖上出过魔术师", now=master.background)
    master.background = limited(text)
    turn.reply(say("grail.noted", name="背景", value=text))


def _appearance_form(turn: GrailTurn) -> list[Form]:
    written = turn.state.units[turn.actor].appearance
    note = f"别人还不知道你是谁时看到的样子，至多 {LONGEST_APPEARANCE} 个字。开局后不能再改。"
    looks = Field("样子", "line", value=written, hint="戴圆框眼镜的青年", note=note)
    return [Form("外貌", [looks], "保存", "folded", saved=written or "还没写")] * is_making_sheet(turn)


@verb(
    "appearance",
    for_player(
        "外貌",
        usage="<内容>",
        help="别人还不知道你是谁时看到的样子",
        example=".外貌 戴圆框眼镜的青年",
        topic="建卡",
        place=50,
    ),
    form=_appearance_form,
)
def set_appearance(turn: GrailTurn, text: str) -> None:
    require_lobby(turn)
    master = own_master(turn)
    if not text:
        raise Refusal("grail.needs_text", example=".外貌 戴圆框眼镜、背帆布包的青年", now=master.appearance)
    master.appearance = limited(" ".join(text.split()), LONGEST_APPEARANCE)
    turn.reply(say("grail.appearance_noted", value=master.appearance, gives_name=master.name in text))
