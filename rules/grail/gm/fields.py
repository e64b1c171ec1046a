"""Every field of a character that the GM can read or change."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from rules.core.text.amounts import Amount
from rules.core.text.lookalikes import honest
from rules.core.text.notices import Refusal
from rules.core.text.typed import MAX_NAME, SWITCH, Cursor, limited
from rules.grail.content.abilities import ATTRIBUTES
from rules.grail.content.classes import CLASS_WORDS, ServantClass
from rules.grail.content.pack import Identity
from rules.grail.day import contracts
from rules.grail.effects import life, modifiers
from rules.grail.gm.names import take_unit
from rules.grail.gm.values import (
    LARGEST,
    NOTHING,
    BadValue,
    Entries,
    Value,
    take_amount,
    take_entries,
    take_one,
    take_text,
)
from rules.grail.intel import sheets
from rules.grail.model.state import GrailTurn
from rules.grail.model.units import Unit
from rules.grail.setup import creation


@dataclass(frozen=True)
class SheetField:
    names: tuple[str, ...]
    show: Callable[[GrailTurn, Unit], object]
    # Takes the new value off the cursor, and leaves the reason.
    take: Callable[[GrailTurn, Unit, Cursor], Value]
    put: Callable[[GrailTurn, Unit, Any], None]
    kinds: tuple[str, ...] = ("master", "helper", "servant")


_ALL, _PEOPLE, _SERVANTS = ("master", "helper", "servant"), ("master", "helper"), ("servant",)


def _take_amount(turn: GrailTurn, unit: Unit, cursor: Cursor) -> Amount:
    return take_amount(cursor)


def _number(names: tuple[str, ...], attribute: str, kinds: tuple[str, ...] = _ALL, least: int = 0) -> SheetField:
    return SheetField(
        names,
        lambda turn, unit: getattr(unit, attribute),
        lambda turn, unit, cursor: take_amount(cursor, least),
        lambda turn, unit, amount: setattr(unit, attribute, amount.applied(getattr(unit, attribute), least, LARGEST)),
        kinds,
    )


def _attribute(stat: str) -> SheetField:
    def put(turn: GrailTurn, unit: Unit, amount: Amount) -> None:
        unit.attributes[stat] = amount.applied(unit.attributes.get(stat, 0), 0, LARGEST)

    return SheetField((stat,), lambda turn, unit: unit.attributes.get(stat, 0), _take_amount, put)


def _text(name: str, attribute: str) -> SheetField:
    return SheetField(
        (name,),
        lambda turn, unit: getattr(unit, attribute),
        lambda turn, unit, cursor: take_text(cursor),
        lambda turn, unit, text: setattr(unit, attribute, text),
    )


def _one_of(
    name: str, attribute: str, kind: type[StrEnum], words: Mapping[str, str], kinds: tuple[str, ...]
) -> SheetField:
    return SheetField(
        (name,),
        lambda turn, unit: getattr(unit, attribute),
        lambda turn, unit, cursor: take_one(cursor, words),
        lambda turn, unit, value: setattr(unit, attribute, kind(value)),
        kinds,
    )


def _list(names: tuple[str, ...], attribute: str) -> SheetField:
    return SheetField(
        names,
        lambda turn, unit: "、".join(getattr(unit, attribute)),
        lambda turn, unit, cursor: take_entries(turn, cursor, getattr(unit, attribute), getattr(turn.pack, attribute)),
        lambda turn, unit, entries: setattr(unit, attribute, entries.applied(turn, unit, getattr(unit, attribute))),
    )


def _side_field(name: str, attribute: str, words: Mapping[str, bool | None]) -> SheetField:
    shown = {value: word for word, value in reversed(list(words.items()))}
    return SheetField(
        (name,),
        lambda turn, unit: shown[getattr(turn.state.sides[unit.side], attribute)],
        lambda turn, unit, cursor: take_one(cursor, words),
        lambda turn, unit, value: setattr(turn.state.sides[unit.side], attribute, value),
        ("master",),
    )


def _take_name(turn: GrailTurn, unit: Unit, cursor: Cursor) -> str:
    typed, example = cursor.name(), ".gm 改 林秋 名字 林冬"
    if unit.is_servant and typed:
        return honest(limited(typed, MAX_NAME), example, vetted=turn.vetted)
    return creation.valid_name(turn, typed, example)


def _set_name(turn: GrailTurn, unit: Unit, name: str) -> None:
    if any(other.name == name for other in turn.state.units.values() if other is not unit):
        raise Refusal("grail.desk.name_taken", name=name)
    modifiers.keep_versions(turn, unit)
    unit.name = name


def _set_life(turn: GrailTurn, unit: Unit, amount: Amount) -> None:
    """A value given outright raises the maximum to hold it. Zero kills, and more than zero revives."""
    value = amount.applied(unit.life, 0, LARGEST)
    while amount.outright and value > modifiers.max_life(turn, unit) and unit.max_life < LARGEST:
        unit.max_life += value - modifiers.max_life(turn, unit)
    if not value and turn.state.stage == "lobby":
        raise BadValue([f"1–{LARGEST}"])
    if value and not unit.alive:
        life.revive(turn, unit)
    unit.life = value
    if not value and unit.alive:
        life.fall(turn, unit)


def _set_mana(turn: GrailTurn, unit: Unit, amount: Amount) -> None:
    unit.mana = amount.applied(unit.mana, 0, LARGEST)
    if amount.outright and unit.mana:
        unit.max_mana = max(unit.max_mana, unit.mana + modifiers.upkeep(turn, unit))


def _phantasms(unit: Unit) -> list[str]:
    return [unit.phantasm] * bool(unit.phantasm)


def _take_phantasm(turn: GrailTurn, unit: Unit, cursor: Cursor) -> Entries:
    return take_entries(turn, cursor, _phantasms(unit), [servant.phantasm for servant in turn.pack.servants])


def _set_phantasm(turn: GrailTurn, unit: Unit, entries: Entries) -> None:
    names = entries.applied(turn, unit, _phantasms(unit))
    unit.phantasm = names[-1] if names else ""


def _conditions(unit: Unit) -> list[str]:
    return [one.name for one in unit.conditions]


def _take_conditions(turn: GrailTurn, unit: Unit, cursor: Cursor) -> Entries:
    return take_entries(turn, cursor, _conditions(unit), turn.pack.statuses)


def _set_conditions(turn: GrailTurn, unit: Unit, entries: Entries) -> None:
    before = _conditions(unit)
    names = entries.applied(turn, unit, before)
    unit.conditions = [one for one in unit.conditions if one.name in names]
    for name in names:
        if name not in before:
            life.give_status(turn, unit, name)


def _take_master(turn: GrailTurn, servant: Unit, cursor: Cursor) -> str:
    return take_unit(turn.state, cursor, ".gm 改 林秋的从者 御主 苏白", text_follows=True).id


def _set_master(turn: GrailTurn, servant: Unit, master_id: str) -> None:
    master = turn.state.named(master_id)
    if master.kind != "master" or not master.alive or turn.state.battle_of(servant.id):
        raise Refusal("grail.desk.bad_master")
    contracts.bind(turn, servant, master)


def _take_goal(turn: GrailTurn, unit: Unit, cursor: Cursor) -> str:
    return cursor.take_word(goal.name for goal in turn.pack.goals) or take_text(cursor)


def _set_goal(turn: GrailTurn, unit: Unit, goal: str) -> None:
    side = turn.state.sides[unit.side]
    side.goal, side.goal_met = goal, None


def _show_spot(turn: GrailTurn, unit: Unit) -> str:
    return turn.pack.board.show(spot) if (spot := turn.state.spot_of(unit.id)) else ""


def _set_spot(turn: GrailTurn, unit: Unit, spot: str | None) -> None:
    party = turn.state.party_of(unit.id)
    if party is None:
        raise Refusal("grail.desk.nowhere", **turn.pack.board.examples)
    if spot not in turn.pack.board.places:
        raise BadValue(turn.pack.board.places)
    party.order = party.order.model_copy(update={"spot": spot})


FIELDS = [
    SheetField(("名字", "真名", "姓名"), lambda turn, unit: unit.name, _take_name, _set_name),
    SheetField(("生命", "生命值", "hp"), lambda turn, unit: unit.life, _take_amount, _set_life),
    _number(("生命上限",), "max_life", least=1),
    SheetField(("魔力", "mp"), lambda turn, unit: unit.mana, _take_amount, _set_mana),
    _number(("魔力上限",), "max_mana"),
    _number(("魔术回路", "回路"), "circuits", _PEOPLE),
    _number(("令咒",), "seals", ("master",)),
    _number(("攻击", "攻击力"), "attack", _SERVANTS),
    _number(("维持",), "upkeep", _SERVANTS),
    *map(_attribute, ATTRIBUTES),
    _one_of("职阶", "servant_class", ServantClass, CLASS_WORDS, _SERVANTS),
    _one_of("身份", "identity", Identity, {one.value: one for one in Identity}, _PEOPLE),
    _list(("技能",), "skills"),
    SheetField(("宝具",), lambda turn, unit: unit.phantasm, _take_phantasm, _set_phantasm, _SERVANTS),
    _list(("魔术",), "spells"),
    _list(("物品", "礼装", "圣遗物"), "items"),
    SheetField(("状态",), lambda turn, unit: "、".join(_conditions(unit)), _take_conditions, _set_conditions),
    _text("外貌", "appearance"),
    _text("背景", "background"),
    SheetField(("御主",), lambda turn, unit: turn.state.units[unit.master].name, _take_master, _set_master, _SERVANTS),
    SheetField(("位置", "地点"), _show_spot, lambda turn, unit, cursor: cursor.take(turn.pack.board.words), _set_spot),
    SheetField(
        ("额外胜利条件", "胜利条件"),
        lambda turn, unit: sheets.goal_text(turn, turn.state.sides[unit.side]),
        _take_goal,
        _set_goal,
        ("master",),
    ),
    _side_field("额外胜利", "goal_met", {"达成": True, "未达成": False, "未判定": None, NOTHING: None}),
    _side_field("承伤", "takes_hits", SWITCH),
]
