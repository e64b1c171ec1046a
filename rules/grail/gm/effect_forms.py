"""The forms of `.gm 效果`."""

from collections.abc import Iterator, Sequence

from rules.core.forms import Field, Form, Option, fixed, options
from rules.core.text.names import own_words
from rules.grail.gm import controls
from rules.grail.gm.controls import STAGING, Values, change, change_field, integer, made_name, pick
from rules.grail.gm.names import spots_and_units
from rules.grail.intel.sheets import mark_name
from rules.grail.model.scenes import Mark
from rules.grail.model.state import GrailTurn
from rules.grail.model.units import Unit

_TARGET = "放在哪里"
_MADE, _KNOWN = "自己写", "现成的状态"
_MOST_DAYS = 99


def _spell(values: Values) -> list[str]:
    return [
        values[_TARGET],
        values["状态"] or made_name(values, "名称"),
        *controls.spell_modifiers(values),
        change(values, "生命", "生命"),
        values["几天后开始"] and f"{integer(values, '几天后开始', 0, _MOST_DAYS)}天后",
        values["持续几天"] and f"持续{integer(values, '持续几天', 1, _MOST_DAYS)}天",
    ]


def _forms(turn: GrailTurn, target: Field, marks: Sequence[Mark], heading: str = "") -> Iterator[Form]:
    fields = [
        target,
        Field("什么效果", "chips", options(_MADE, _KNOWN), _MADE),
        pick("状态", options(*(one.name for one in turn.pack.statuses)), only_with=[_KNOWN]),
        Field("名称", "line", hint="如：浓雾", only_with=[_MADE]),
        *controls.modifier_fields(only_with=[_MADE]),
        Field("几天后开始", "number", hint="现在", required=False),
        Field("持续几天", "number", hint="不限", required=False),
        change_field("生命"),
        Field("说明", "text", prefix="说明", hint="受影响的人会看到", required=False),
    ]
    saved = "、".join(mark_name(turn.pack, mark) for mark in marks)
    place = 55 if heading else 30
    yield Form("放置效果", fields, "放置", "folded", place=place, heading=heading, spell=_spell)
    if marks:
        listed = [
            Option(str(one.number), mark_name(turn.pack, one), one.spot or turn.state.units[one.unit].name)
            for one in marks
        ]
        fields = [fixed("移除"), Field("哪一个", "chips", listed)]
        yield Form(
            "移除效果", fields, "移除", "folded", place=place, acts_on=repr(listed), saved=saved, heading=heading
        )


def _on(turn: GrailTurn, target: Unit | str, marks: Sequence[Mark]) -> Iterator[Form]:
    for word, meaning in own_words(spots_and_units(turn)):
        if meaning == target:
            yield from _forms(turn, Field(_TARGET, "fixed", value=word), marks)


def on_unit(turn: GrailTurn, unit: Unit) -> Iterator[Form]:
    return _on(turn, unit, [mark for mark in turn.state.marks if mark.unit == unit.id])


def at_spot(turn: GrailTurn, spot: str) -> Iterator[Form]:
    return _on(turn, spot, [mark for mark in turn.state.marks if mark.spot == spot])


def anywhere(turn: GrailTurn) -> Iterator[Form]:
    board = turn.pack.board
    targets = [
        Option(word, word, "全区" * board.is_region(one), board.region_of(one))
        if isinstance(one, str)
        else Option(word, word, group="角色")
        for word, one in own_words(spots_and_units(turn))
    ]
    return _forms(turn, pick(_TARGET, targets), turn.state.marks, STAGING)
