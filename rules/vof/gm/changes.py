"""The changes that the ST can make to a sheet, and carrying them out."""

from typing import Literal, NamedTuple

from pydantic import BaseModel

from rules.core import prompts
from rules.core.text.amounts import Amount
from rules.core.text.notices import GM, Fact, Refusal, say
from rules.vof.battle.combat import ability_named
from rules.vof.model import flow
from rules.vof.model.naming import describe_ability, held_henchman, sheet_at, side_at
from rules.vof.model.state import FateState, FateTurn, Henchman, Sheet, Side
from rules.vof.model.tables import ARCANA, CAMP_NAMES, MOST_HENCHMEN, MOST_PCS, Camp, Kind
from rules.vof.riddles import clues
from rules.vof.setup import sheets

MOST_DT = 99
MOST_EDITED_HP = 50
EXAMPLE = ".gm 改 林秋 DT -2"

# A field of the sheet by its name, or a henchman by its arcanum.
Field = str | int


class SetName(BaseModel):
    field: Literal["名字"] = "名字"
    name: str


class SetCamp(BaseModel):
    field: Literal["阵营"] = "阵营"
    camp: Camp


class SetAssist(BaseModel):
    field: Literal["协助"] = "协助"
    used: bool


class SetNumber(BaseModel):
    field: Literal["行动顺序", "DT", "HP"]
    number: Amount


class SetRoster(BaseModel):
    field: Literal["使魔"] = "使魔"
    how: Literal["add", "remove", "replace"]
    arcana: list[int]


class SetAbility(BaseModel):
    field: Literal["能力"] = "能力"
    arcanum: int
    name: str
    # A number is its threshold.
    to: Amount | Literal["removed", "used", "unused"]


class SetHenchman(BaseModel):
    field: int
    # A number is its HP.
    to: Amount | Kind


Change = SetName | SetCamp | SetAssist | SetNumber | SetRoster | SetAbility | SetHenchman


class Edit(NamedTuple):
    seat: str
    change: Change
    reason: str


def bad_value(field: str, allowed: str, example: str) -> Refusal:
    return Refusal("vof.edit.bad_value", field=field, allowed=allowed, example=f".gm 改 林秋 {field} {example}")


def no_such_ability() -> Refusal:
    return bad_value("能力", "能力名，再接判定值、已用、未用或无", "重击 30")


class Scale(NamedTuple):
    name: str
    least: int
    most: int

    def checked(self, number: Amount | None) -> Amount:
        if number is None or (number.outright and not self.least <= number.number <= self.most):
            raise bad_value(self.name, f"{self.least}–{self.most}、+N、-N", "-2")
        return number

    def moved(self, old: int, number: Amount) -> int:
        return self.checked(number).applied(old, self.least, self.most)


def scale_of(state: FateState, field: Field) -> Scale:
    if field == "行动顺序":
        return Scale(name_of(field), 1, MOST_PCS)
    return Scale(name_of(field), int(state.stage == "lobby"), MOST_DT if field == "DT" else MOST_EDITED_HP)


def threshold_scale(ability: str) -> Scale:
    return Scale(f"能力 {ability}", 0, 6 * MOST_EDITED_HP)


def name_of(field: Field) -> str:
    return field if isinstance(field, str) else ARCANA[field].name


def value_of(side: Side, field: Field) -> Fact:
    if isinstance(field, int):
        henchman = held_henchman(side, field, EXAMPLE)
        return say("vof.edit.henchman", kind=henchman.kind, hp=henchman.hp, max_hp=henchman.max_hp)
    if field in ("使魔", "HP"):
        return say("vof.edit.list", items=[f"{one.name}（{one.kind} HP{one.hp}）" for one in side.henchmen])
    if field == "能力":
        return say("vof.edit.list", items=[describe_ability(one) for own in side.henchmen for one in own.abilities])
    assert isinstance(side, Sheet)
    values: dict[str, Fact] = {"名字": side.name, "阵营": CAMP_NAMES[side.camp], "行动顺序": side.order, "DT": side.dt}
    return values.get(field, "已用" if side.has_assisted else "未用")


def require_rolled(side: Side) -> None:
    if not side.henchmen:
        raise Refusal("vof.guards.not_rolled")


def _report(turn: FateTurn, side: Side, field: str, old: Fact, new: Fact, reason: str) -> None:
    change = say("vof.edit.changed", name=side.name, field=field, old=old, new=new, reason=reason)
    flow.announce(turn, change)
    if turn.state.stage == "lobby":
        turn.tell(side.seat, say("vof.edit.announced", change=change))


def _set_order(turn: FateTurn, sheet: Sheet, number: Amount) -> None:
    order = scale_of(turn.state, "行动顺序").moved(sheet.order, number)
    for other in turn.state.pcs:
        if other.order == order and other is not sheet:
            other.order = sheet.order
            _report(turn, other, "行动顺序", order, other.order, "")
    sheet.order = order


def _set_dt(state: FateState, sheet: Sheet, number: Amount) -> None:
    sheet.dt = scale_of(state, "DT").moved(sheet.dt, number)
    sheet.starting_dt = sheet.dt if state.stage == "lobby" else sheet.starting_dt


def _set_hp(state: FateState, henchmen: list[Henchman], field: Field, number: Amount) -> None:
    for henchman in henchmen:
        henchman.hp = scale_of(state, field).moved(henchman.hp, number)
        henchman.max_hp = henchman.hp if state.stage == "lobby" else max(henchman.max_hp, henchman.hp)


def roster_after(state: FateState, side: Side, change: SetRoster) -> list[int]:
    held, named = [one.arcanum for one in side.henchmen], change.arcana
    rosters = {"add": held + named, "remove": [one for one in held if one not in named], "replace": named}
    arcana = list(dict.fromkeys(rosters[change.how]))
    most = MOST_HENCHMEN if isinstance(side, Sheet) else len(state.sheets)
    if not named or not 1 <= len(arcana) <= most:
        raise bad_value("使魔", f"1–{most} 名使魔、+使魔、-使魔", "力量 月 愚者")
    return arcana


def _set_roster(state: FateState, side: Side, change: SetRoster) -> None:
    arcana = roster_after(state, side, change)
    if isinstance(side, Sheet) and state.stage == "lobby":
        sheets.keep_only(side, arcana)
        side.arcana = side.arcana if set(arcana) <= set(side.arcana) else arcana
    else:
        sheets.set_henchmen(side, arcana, side.henchmen[0].max_hp)


def _set_ability(side: Side, change: SetAbility) -> None:
    own = held_henchman(side, change.arcanum, EXAMPLE)
    ability = ability_named(own, change.name)
    if ability is None:
        raise no_such_ability()
    if isinstance(change.to, Amount):
        ability.threshold = threshold_scale(ability.name).moved(ability.threshold, change.to)
    elif change.to == "removed":
        own.abilities.remove(ability)
    else:
        ability.uses = int(change.to == "used")


def _set(turn: FateTurn, side: Side, change: Change) -> None:
    state = turn.state
    match change:
        case SetName(name=name):
            sheets.require_unused_name(state, side.seat, name)
            side.name = name
        case SetCamp(camp=camp):
            side.camp = camp
        case SetAssist(used=used):
            sheet_at(state, side.seat).has_assisted = used
        case SetNumber(field="行动顺序", number=number):
            _set_order(turn, sheet_at(state, side.seat), number)
        case SetNumber(field="DT", number=number):
            _set_dt(state, sheet_at(state, side.seat), number)
        case SetNumber(field=field, number=number):
            _set_hp(state, side.henchmen, field, number)
        case SetRoster():
            _set_roster(state, side, change)
        case SetAbility():
            _set_ability(side, change)
        case SetHenchman(field=arcanum, to=to):
            henchman = held_henchman(side, arcanum, EXAMPLE)
            if isinstance(to, Amount):
                _set_hp(state, [henchman], arcanum, to)
            else:
                henchman.kind = to


def _bears_on_clues(change: Change) -> bool:
    changes_kind = isinstance(change, SetHenchman) and not isinstance(change.to, Amount)
    return changes_kind or change.field in ("阵营", "行动顺序", "使魔")


def carry_out(turn: FateTurn, edit: Edit) -> None:
    side, field = side_at(turn.state, edit.seat), edit.change.field
    require_rolled(side)
    old = value_of(side, field)
    _set(turn, side, edit.change)
    _report(turn, side, name_of(field), old, value_of(side, field), edit.reason)
    if side.seat != GM and _bears_on_clues(edit.change) and clues.sheets_changed(turn.state):
        flow.publish(turn, clues.recap(turn.state))
    # A question about moves or modes may no longer hold, so it is asked again.
    for prompt in list(turn.state.prompts):
        moves_changed = prompt.purpose.startswith(("move", "direct")) and field != "DT"
        if moves_changed or (prompt.purpose.startswith("pose") and field in ("阵营", "名字")):
            prompts.withdraw(turn, prompt)
