"""`.gm 查` and `.gm 改`, for characters and for abilities."""

from dataclasses import replace

from pydantic import BaseModel, ValidationError

from rules.core.gm.editing import edit as shared_edit
from rules.core.model.state import Reversal
from rules.core.text.amounts import Amount
from rules.core.text.names import take_named
from rules.core.text.notices import FirmRefusal, Refusal, Text, say
from rules.core.text.typed import Cursor, limited
from rules.core.ui.views import inspect as shared_inspect
from rules.core.verbs import instead_of, looks, reads, verb
from rules.grail.content.abilities import MODIFIABLE, Ability, Card
from rules.grail.content.pack import Servant
from rules.grail.effects import life, modifiers
from rules.grail.gm import own_servants, place_edits, sheet_forms, world_forms
from rules.grail.gm.ability_names import other_versions
from rules.grail.gm.controls import about_person
from rules.grail.gm.fields import FIELDS, SheetField
from rules.grail.gm.names import no_such_character
from rules.grail.gm.subjects import CARD_NUMBERS, SIDE_VIEWS, SpotName, Subject, subject_cast
from rules.grail.gm.values import (
    LARGEST,
    NOTHING,
    BadValue,
    Value,
    show_modifiers,
    take_amount,
    take_modifiers,
    take_text,
)
from rules.grail.intel import sheets
from rules.grail.model.state import GrailTurn
from rules.grail.model.story import tell_now
from rules.grail.model.units import Unit
from rules.grail.setup.card_view import describe_card

_MOST_NAMED = 10
_AN_EDIT = ".gm 改 林秋 生命 -20 踩中陷阱"
_ABILITY_FIELDS = ("说明", "魔力", "修正", *CARD_NUMBERS)


def _take_subject(turn: GrailTurn, cursor: Cursor, example: str) -> Subject:
    subject = take_named(cursor, subject_cast(turn))
    if subject is None:
        cards = [one.name for one in turn.pack.servants if one.own and turn.state.stage == "lobby"]
        others = say("grail.world.other_subjects", cards=cards[:_MOST_NAMED])
        raise Refusal("core.lines", lines=[no_such_character(turn.state, cursor.peek(), example).text, others])
    cursor.take_word(["的"])
    return subject


def _fields_of(unit: Unit) -> dict[str, SheetField]:
    return {name: field for field in FIELDS if unit.kind in field.kinds for name in field.names}


def _no_such_field(subject: Unit | str, cursor: Cursor, example: str, *, reading: bool) -> Refusal:
    names = list(_ABILITY_FIELDS)
    if isinstance(subject, Unit):
        names = [
            *dict.fromkeys(field.names[0] for field in _fields_of(subject).values()),
            *(SIDE_VIEWS if reading else ()),
        ]
    name = subject.name if isinstance(subject, Unit) else subject
    return Refusal("grail.desk.no_such_field", name=name, typed=cursor.peek(), fields=names, example=example)


def _read(turn: GrailTurn, subject: Unit | str, name: str) -> str:
    if isinstance(subject, Unit):
        return str(_fields_of(subject)[name].show(turn, subject)) or NOTHING
    ability = modifiers.ability(turn, subject)
    if name in CARD_NUMBERS:
        value = getattr(ability.card, CARD_NUMBERS[name], "")
    else:
        value = {"说明": ability.text, "魔力": ability.mana, "修正": show_modifiers(ability)}[name]
    return str(value) or NOTHING


@instead_of(shared_inspect)
@looks
def inspect(turn: GrailTurn, text: str) -> None:
    cursor, example = Cursor(text), ".gm 查 林秋 生命"
    subject = _take_subject(turn, cursor, example)
    if isinstance(subject, Servant):
        turn.reply(describe_card(turn.pack, subject))
    elif isinstance(subject, SpotName):
        turn.ruleset.verbs["map"](turn, subject.name)
    elif cursor.done and isinstance(subject, str):
        ability = modifiers.ability(turn, subject)
        described = sheets.describe_ability(turn, None, ability)
        turn.reply(say("grail.desk.ability", ability=described, modifiers=show_modifiers(ability)))
        if others := other_versions(turn, subject):
            turn.reply(say("grail.versions.others", keys=others))
    elif cursor.done and isinstance(subject, Unit):
        whole_side = subject.kind == "master"
        described = sheets.describe_side(turn, subject.side) if whole_side else sheets.describe_unit(turn, subject)
        turn.reply(say("grail.sheet", side=described))
    else:
        name = cursor.take_word([*_fields_of(subject), *SIDE_VIEWS] if isinstance(subject, Unit) else _ABILITY_FIELDS)
        if name is None or not cursor.done:
            raise _no_such_field(subject, cursor, example, reading=True)
        value = (
            SIDE_VIEWS[name](turn, subject.side)
            if name in SIDE_VIEWS and isinstance(subject, Unit)
            else _read(turn, subject, name)
        )
        turn.reply(say("grail.field", name=name, value=value))


class Edit(BaseModel):
    # A character's id, or else an ability's key.
    unit: str = ""
    ability: str = ""
    field: str
    value: Value
    reason: str
    # What the GM called the field, and how the value began, for replies.
    called: str
    typed: str


def _bad_value(called: str, typed: str, fault: BadValue) -> Refusal:
    # Read as a sentence, -1d6 would be offered as -1.
    refusal = FirmRefusal if Cursor(typed).match(r"[-+−]?[0-9]*[d.*/][0-9]") else Refusal
    return refusal("grail.desk.bad_value", field=called, typed=typed, allowed=fault.allowed, example=_AN_EDIT)


def _take_ability_value(name: str, cursor: Cursor) -> Value:
    if name != "修正":
        return take_text(cursor) if name == "说明" else take_amount(cursor, percent=name in ("倍率", "减伤"))
    taken = take_modifiers(cursor)
    if not taken and not cursor.take_word([NOTHING]):
        raise BadValue([NOTHING, *(f"{stat}+N" for stat in MODIFIABLE)])
    return taken


def _read_edit(turn: GrailTurn, text: str) -> Edit | place_edits.PlaceEdit | own_servants.CardEdit:
    cursor = Cursor(text)
    subject = _take_subject(turn, cursor, _AN_EDIT)
    if isinstance(subject, Servant):
        return own_servants.read_card_edit(turn, subject, cursor)
    if isinstance(subject, SpotName):
        return place_edits.read_place_edit(turn, subject.name, cursor)
    name = cursor.take_word(_fields_of(subject) if isinstance(subject, Unit) else _ABILITY_FIELDS)
    if name is None:
        raise _no_such_field(subject, cursor, _AN_EDIT, reading=False)
    typed = cursor.peek()
    try:
        if isinstance(subject, Unit):
            field = _fields_of(subject)[name]
            which, value = {"unit": subject.id, "field": field.names[0]}, field.take(turn, subject, cursor)
        else:
            which, value = {"ability": subject, "field": name}, _take_ability_value(name, cursor)
    except BadValue as fault:
        raise _bad_value(name, typed, fault) from None
    return Edit(**which, value=value, reason=limited(cursor.rest()), called=name, typed=typed)


def _edit_ability(turn: GrailTurn, key: str, name: str, value: Value) -> None:
    """The game's own copy changes, for everyone who holds it."""
    ability = modifiers.ability(turn, key)
    change: dict[str, object]
    if not isinstance(value, Amount):
        change = {"text" if name == "说明" else "modifiers": value}
    elif name in CARD_NUMBERS:
        card = ability.card or Card()
        numbers = card.model_dump() | {CARD_NUMBERS[name]: value.applied(getattr(card, CARD_NUMBERS[name]), 0, LARGEST)}
        numbers["hits"] = numbers["hits"] or int(name in ("倍率", "威力"))
        try:
            change = {"card": Card.model_validate(numbers)}
        except ValidationError:
            raise BadValue(["0–99"]) from None
    else:
        change = {"mana": value.applied(ability.mana, 0, LARGEST)}
    turn.state.custom[key] = Ability(**{field: getattr(ability, field) for field in Ability.model_fields} | change)


_FORMS = about_person(sheet_forms.of_unit) | {
    "ability": sheet_forms.of_ability,
    "servant": world_forms.of_card,
    "place": world_forms.of_spot,
}


@instead_of(replace(shared_edit, about=_FORMS))
@reads(_read_edit)
def edit(turn: GrailTurn, meant: Edit | place_edits.PlaceEdit | own_servants.CardEdit) -> None:
    if isinstance(meant, place_edits.PlaceEdit):
        place_edits.edit_place(turn, meant)
    elif isinstance(meant, own_servants.CardEdit):
        own_servants.edit_card(turn, meant)
    else:
        _edit_field(turn, meant)
        own_servants.take_in_edit(turn, meant.ability)


def _edit_field(turn: GrailTurn, meant: Edit) -> None:
    state = turn.state
    if meant.ability and meant.ability not in (*state.custom, *turn.pack.abilities):
        raise no_such_character(state, meant.ability, _AN_EDIT)
    subject = state.named(meant.unit) if meant.unit else meant.ability
    who, before = subject if isinstance(subject, str) else subject.name, _read(turn, subject, meant.field)
    alive = {unit.id for unit in state.living(state.units)}
    told = {seat: len(side.report) for seat, side in state.sides.items()}
    try:
        if isinstance(subject, str):
            _edit_ability(turn, subject, meant.field, meant.value)
        else:
            _fields_of(subject)[meant.field].put(turn, subject, meant.value)
    except BadValue as fault:
        raise _bad_value(meant.called, meant.typed, fault) from None
    for unit in state.living(state.units):
        life.fit(turn, unit)
    if state.period == "wish" and alive != {unit.id for unit in state.living(state.units)}:
        raise Refusal("grail.wish.too_late")
    after = _read(turn, subject, meant.field)
    change = say("grail.desk.change", who=who, field=meant.called, before=before, after=after)
    done = say("grail.desk.edited", change=change, reason=meant.reason)
    turn.acknowledge(done)
    if isinstance(subject, Unit) and state.stage == "running" and after != before:
        state.reach(subject.side)
        # Ahead of what it caused, such as a death. The reason is the GM's own note, and may hold a secret.
        state.sides[subject.side].report.insert(told[subject.side], say("grail.adjusted", change=change))
        if subject.alive != (subject.id in alive) and state.period == "orders":
            tell_now(turn, subject.side)
        if meant.field == "背景" or (meant.field == "外貌" and meant.value):
            words = Rewording(unit=subject.id, field=meant.field, before=before, after=after).model_dump_json()
            shown = after if meant.field == "外貌" else None
            turn.reversal = Reversal(verb="put_back", meaning=words, shown=shown, seat=subject.side)


class Rewording(BaseModel):
    unit: str
    field: str
    before: str
    after: str


@verb("put_back", rewind="timeless")
def put_back(turn: GrailTurn, text: str) -> None:
    """Undoes an edit of words that no rule reads. Whatever has been written there since stands."""
    edited = Rewording.model_validate_json(text)
    unit = turn.state.named(edited.unit)
    side = turn.state.sides[unit.side]

    def line(before: str, after: str) -> Text:
        change = say("grail.desk.change", who=unit.name, field=edited.field, before=before, after=after)
        return say("grail.adjusted", change=change)

    untold = line(edited.before, edited.after) in side.report[side.told :]
    if untold:
        del side.report[side.report.index(line(edited.before, edited.after), side.told)]
    if _read(turn, unit, edited.field) == edited.after:
        _fields_of(unit)[edited.field].put(turn, unit, "" if edited.before == NOTHING else edited.before)
        side.report += [] if untold else [line(edited.after, edited.before)]
