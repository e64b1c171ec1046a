"""What the ST types to look at a sheet or to change it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal

from rules.core.gm.editing import edit as shared_edit
from rules.core.text.amounts import take_amount
from rules.core.text.notices import GM, Refusal, say
from rules.core.text.typed import Cursor, limited
from rules.core.ui.views import inspect as shared_inspect
from rules.core.verbs import instead_of, looks, reads
from rules.vof.gm import changes, edit_forms
from rules.vof.gm.changes import EXAMPLE, Change, Edit, Field
from rules.vof.model.naming import Words, no_such_pc, take_for_st, take_henchman
from rules.vof.model.state import FateState, FateTurn, Sheet, Side
from rules.vof.model.tables import ARCANUM_WORDS, CAMP_NAMES, CAMP_WORDS, KIND_WORDS
from rules.vof.setup import sheets

_FIELDS = {name: name for name in ("名字", "阵营", "行动顺序", "DT", "使魔", "HP", "能力", "协助")}
_FIELDS |= {"顺序": "行动顺序", "思考时间": "DT", "生命": "HP"}
_ST_FIELDS = ("使魔", "HP", "能力")
_SIGNS: Mapping[str, Literal["add", "remove"]] = {"+": "add", "-": "remove"}
_ABILITY_STATES: Mapping[str, Literal["removed", "used", "unused"]] = {
    "无": "removed",
    "已用": "used",
    "未用": "unused",
}


def _take_subject(turn: FateTurn, cursor: Cursor, example: str) -> Side:
    side = take_for_st(turn.state, cursor)
    if side is None:
        raise no_such_pc(turn.state, cursor.peek(), example)
    changes.require_rolled(side)
    return side


def _take_field(side: Side, cursor: Cursor) -> Field:
    fields = {word: field for word, field in _FIELDS.items() if side.seat != GM or field in _ST_FIELDS}
    cursor.take_word(["的"])
    if field := cursor.take(fields):
        return field
    try:
        return take_henchman(side, cursor, EXAMPLE).arcanum
    except Refusal:
        names = [*dict.fromkeys(fields.values()), *(one.name for one in side.henchmen)]
        raise Refusal("vof.edit.no_such_field", fields=names, example=EXAMPLE) from None


@instead_of(shared_inspect)
@looks
def inspect(turn: FateTurn, text: str) -> None:
    cursor = Words(text)
    side = _take_subject(turn, cursor, ".gm 查 林秋 DT")
    if not cursor.done:
        field = _take_field(side, cursor)
        turn.reply(say("vof.edit.field", field=changes.name_of(field), value=changes.value_of(side, field)))
    elif isinstance(side, Sheet):
        turn.reply(sheets.describe(side))
    else:
        turn.reply(say("vof.guards.own", henchmen=sheets.describe_henchmen(side)))


def _take_name(turn: FateTurn, side: Side, cursor: Cursor) -> Change:
    name = sheets.read_name(turn, cursor.word(), ".gm 改 林秋 名字 林冬")
    sheets.require_unused_name(turn.state, side.seat, name)
    return changes.SetName(name=name)


def _take_camp(cursor: Cursor) -> Change:
    camp = cursor.take(CAMP_WORDS)
    if camp is None:
        raise changes.bad_value("阵营", "、".join(CAMP_NAMES.values()), "宝剑")
    return changes.SetCamp(camp=camp)


def _take_assist(cursor: Cursor) -> Change:
    used = cursor.take({"已用": True, "未用": False})
    if used is None:
        raise changes.bad_value("协助", "已用、未用", "未用")
    return changes.SetAssist(used=used)


def _take_roster(state: FateState, side: Side, cursor: Cursor) -> Change:
    change = changes.SetRoster(how=cursor.take(_SIGNS) or "replace", arcana=[])
    while arcanum := cursor.take(ARCANUM_WORDS):
        change.arcana.append(arcanum)
    changes.roster_after(state, side, change)
    return change


def _take_ability(side: Side, cursor: Cursor) -> Change:
    found = cursor.take({one.name: (own.arcanum, one.name) for own in side.henchmen for one in own.abilities})
    if found is None:
        raise changes.no_such_ability()
    arcanum, name = found
    to = cursor.take(_ABILITY_STATES) or changes.threshold_scale(name).checked(take_amount(cursor))
    return changes.SetAbility(arcanum=arcanum, name=name, to=to)


def _take_henchman_change(state: FateState, arcanum: int, cursor: Cursor) -> Change:
    cursor.take_word(["的"])
    cursor.take_word(["HP", "生命", "类型", "种类"])
    to = cursor.take(KIND_WORDS) or changes.scale_of(state, arcanum).checked(take_amount(cursor))
    return changes.SetHenchman(field=arcanum, to=to)


def _take_change(turn: FateTurn, side: Side, cursor: Cursor) -> Change:
    state = turn.state
    match field := _take_field(side, cursor):
        case int():
            return _take_henchman_change(state, field, cursor)
        case "名字":
            return _take_name(turn, side, cursor)
        case "阵营":
            return _take_camp(cursor)
        case "协助":
            return _take_assist(cursor)
        case "使魔":
            return _take_roster(state, side, cursor)
        case "能力":
            return _take_ability(side, cursor)
        case _:
            return changes.SetNumber(field=field, number=changes.scale_of(state, field).checked(take_amount(cursor)))


def _read_edit(turn: FateTurn, text: str) -> Edit:
    cursor = Words(text)
    side = _take_subject(turn, cursor, EXAMPLE)
    return Edit(side.seat, _take_change(turn, side, cursor), limited(cursor.rest(), 200))


@instead_of(replace(shared_edit, about={"person": edit_forms.about}))
@reads(_read_edit)
def edit(turn: FateTurn, meant: Edit) -> None:
    changes.carry_out(turn, meant)
