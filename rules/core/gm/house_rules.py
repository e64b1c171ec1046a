"""Showing and changing the house rules."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from pydantic import JsonValue
from pydantic_core import to_jsonable_python

from rules.core.forms import Field, Form, Option, options
from rules.core.model.house import HouseRule
from rules.core.ruleset import AnyTurn
from rules.core.syntax import Where, for_gm, for_table
from rules.core.text.filled import Filled
from rules.core.text.notices import GROUP, Refusal, as_said, say
from rules.core.text.typed import Cursor, excerpt
from rules.core.verbs import reads, verb

_OTHER = "别的"


@verb("house", for_table("房规", where=Where.ANYWHERE, help="本团的房规", topic="查询", after_end=True), form=None)
def show_house(turn: AnyTurn, text: str) -> None:
    rules = [[rule.name, rule.show(getattr(turn.state.house, rule.field))] for rule in turn.ruleset.house_rules]
    turn.reply(say("core.house", rules=rules, remark=turn.ruleset.house_remark(turn.state)))


class HouseChange(NamedTuple):
    field: str
    # As the house rules store it.
    value: JsonValue


def _read_house_change(turn: AnyTurn, text: str) -> HouseChange | None:
    cursor = Cursor(text)
    if cursor.done:
        return None
    by_name = {rule.name: rule for rule in turn.ruleset.house_rules}
    rule = cursor.take(by_name)
    if rule is None:
        raise Refusal("core.no_such_house_rule", typed=cursor.peek(), names=list(by_name))
    try:
        value = rule.parse(cursor.rest())
    except (ValueError, Refusal):
        typed = excerpt(cursor.rest())
        raise Refusal(
            "core.bad_house_value", name=rule.name, typed=typed, allowed=rule.allowed, example=rule.example
        ) from None
    if isinstance(text, Filled) and value == getattr(turn.state.house, rule.field):
        raise Refusal("controls.house_unchanged", name=rule.name, value=rule.show(value))
    return HouseChange(rule.field, to_jsonable_python(value))


def _house_form(rule: HouseRule, present: str) -> Form:
    other = f"{rule.allowed}，如 {rule.example}" if rule.other == "line" else rule.allowed
    if not rule.usual:
        fields = [Field("改成", rule.other or "line", value=present, note=other)]
    else:
        offered = options(*dict.fromkeys([*rule.usual, present])) + [Option(_OTHER, _OTHER)] * bool(rule.other)
        fields = [Field("改成", "chips", offered, present)]
        fields += [Field("别的值", rule.other, only_with=[_OTHER], note=other)] if rule.other else []

    def spell(values: Mapping[str, str]) -> list[str]:
        return [rule.name, values["别的值"] if rule.usual and values["改成"] == _OTHER else values["改成"]]

    return Form(rule.name, fields, "保存", "folded", as_said(rule.meaning), section="setup", saved=present, spell=spell)


def _house_forms(turn: AnyTurn) -> Iterator[Form]:
    return (_house_form(rule, rule.show(getattr(turn.state.house, rule.field))) for rule in turn.ruleset.house_rules)


@verb(
    "set_house",
    for_gm("房规", usage="<名> <值>", help="修改一条房规", example=".gm 房规 回应时限 1小时", topic="主持"),
    rewind="timeless",
    form=_house_forms,
)
@reads(_read_house_change)
def set_house(turn: AnyTurn, change: HouseChange | None) -> None:
    if change is None:
        show_house(turn, "")
        return
    house = turn.state.house
    rule = next(rule for rule in turn.ruleset.house_rules if rule.field == change.field)
    value = getattr(house.model_validate({rule.field: change.value}), rule.field)
    before = house.model_copy()
    setattr(house, rule.field, value)
    changed = say("core.house_changed", name=rule.name, value=rule.show(value))
    turn.acknowledge(changed)
    if turn.state.stage == "running":
        turn.tell(GROUP, changed)
    turn.ruleset.house_changed(turn, rule, before)
