"""`.gm 效果`: lasting and delayed effects, on a character or at a spot."""

from pydantic import BaseModel

from rules.core.syntax import for_gm
from rules.core.text.lookalikes import honest
from rules.core.text.names import take_named
from rules.core.text.notices import Refusal, Text, say
from rules.core.text.typed import MAX_NAME, WHOLE, Cursor, limited
from rules.core.time.words import NUMERAL, amount
from rules.core.verbs import reads, verb
from rules.grail.content.abilities import MODIFIABLE, Ability, Modifier, Status
from rules.grail.day import reports
from rules.grail.effects import modifiers
from rules.grail.effects.modifiers import place_mark
from rules.grail.gm import effect_forms
from rules.grail.gm.controls import about_person
from rules.grail.gm.names import spots_and_units
from rules.grail.gm.values import show_modifiers, take_modifiers, take_prose
from rules.grail.intel.sheets import mark_name
from rules.grail.model.scenes import Mark
from rules.grail.model.state import GrailTurn
from rules.grail.model.story import tell_now
from rules.grail.model.units import Unit

MOST_EFFECTS = 100


def describe_mark(turn: GrailTurn, mark: Mark) -> Text:
    state = turn.state
    return say(
        "grail.desk.mark",
        number=mark.number,
        where=state.units[mark.unit].name if mark.unit else turn.pack.board.show(mark.spot),
        kind=mark_name(turn.pack, mark),
        owner=state.units[mark.side].name if mark.side else "",
        name=mark.ability,
        modifiers=show_modifiers(modifiers.ability(turn, mark.ability)),
        life=mark.life,
        first_day=mark.first_day if mark.first_day > state.day else None,
        last_day=mark.last_day,
        text=mark.text,
    )


class Effect(BaseModel):
    name: str
    # One of the two.
    unit: str = ""
    spot: str = ""
    modifiers: list[Modifier] = []
    life: int = 0
    days_until: int = 0
    days: int | None = None
    text: str = ""
    # The whole command, for the journal.
    typed: str


class Removal(BaseModel):
    number: int
    # After a rewind the number alone may be another effect's.
    name: str


def _read_terms(cursor: Cursor, effect: Effect) -> Effect:
    while True:
        if taken := take_modifiers(cursor):
            effect.modifiers += taken
        elif found := cursor.match(rf"生命\s*([-+][0-9]{{1,4}}){WHOLE}"):
            effect.life = int(found[1])
        elif found := cursor.match(rf"([0-9]{{1,2}}|{NUMERAL})\s*天后"):
            effect.days_until = int(amount(found[1]))
        elif found := cursor.match(rf"(?:持续)?\s*([1-9][0-9]?|{NUMERAL})\s*天(?!\w)"):
            effect.days = int(amount(found[1]))
        else:
            effect.text = take_prose(cursor, "说明", ["生命", *MODIFIABLE])
            return effect


def _read_effect(turn: GrailTurn, text: str) -> Effect | Removal | None:
    cursor = Cursor(text)
    if cursor.done:
        return None
    if cursor.match(r"(移除|删除|取消)(?=[\s:#0-9]*$)"):
        number = cursor.number() or 0
        return Removal(number=number, name=next((one.ability for one in turn.state.marks if one.number == number), ""))
    target, typed = take_named(cursor, spots_and_units(turn), text_follows=True), cursor.peek()
    name = limited(cursor.name(), MAX_NAME)
    if target is None or not name or "+" in name or "-" in name:
        raise Refusal("grail.desk.bad_effect", typed=typed, **turn.pack.board.examples)
    honest(name, ".gm 效果 码头 浓雾 被发现-20", vetted=turn.vetted)
    unit, spot = (target.id, "") if isinstance(target, Unit) else ("", target)
    return _read_terms(cursor, Effect(name=name, unit=unit, spot=spot, typed=text))


def _remove_effect(turn: GrailTurn, removal: Removal) -> None:
    number = removal.number
    mark = next((mark for mark in turn.state.marks if (mark.number, mark.ability) == (number, removal.name)), None)
    if mark is None:
        raise Refusal("grail.desk.bad_effect", typed=str(number or ""), **turn.pack.board.examples)
    turn.state.marks.remove(mark)
    done = say("grail.desk.mark_removed", number=number, name=mark.ability)
    turn.acknowledge(done)


def _mark_for(turn: GrailTurn, effect: Effect) -> Mark:
    first_day = max(1, turn.state.day) + effect.days_until
    last_day = effect.days and first_day + effect.days - 1
    if effect.days is None and isinstance(status := turn.pack.abilities.get(effect.name), Status) and status.days:
        # As long as when an event gives it, which is what its description tells the player.
        last_day = first_day + status.days
    if effect.modifiers or effect.name not in (*turn.pack.abilities, *turn.state.custom):
        if effect.name in turn.pack.abilities:
            raise Refusal("grail.desk.name_taken", name=effect.name)
        turn.state.custom[effect.name] = Ability(name=effect.name, text=effect.text, modifiers=effect.modifiers)
    terms = effect.model_dump(include={"unit", "spot", "life", "text"})
    return Mark(number=0, kind="效果", ability=effect.name, first_day=first_day, last_day=last_day, **terms)


@verb(
    "effect",
    for_gm(
        "效果",
        usage="<角色|地点> <名称> [修正…] [生命±N] [N天后] [持续N天] [说明]",
        help="放置持续或延时的效果；不带参数是查看，“移除 <编号>”是拿掉",
        example=".gm 效果 码头 浓雾 被发现-20 持续2天 雾越来越浓。",
        topic="布置",
        place=340,
        override=True,
    ),
    form=effect_forms.anywhere,
    about=about_person(effect_forms.on_unit) | {"place": effect_forms.at_spot},
)
@reads(_read_effect)
def place_effect(turn: GrailTurn, effect: Effect | Removal | None) -> None:
    state = turn.state
    if isinstance(effect, Removal):
        _remove_effect(turn, effect)
        return
    if effect:
        if effect.spot and not turn.pack.board.has(effect.spot):
            # A rewind has taken it off the map.
            raise Refusal("grail.desk.bad_effect", typed=effect.spot, **turn.pack.board.examples)
        if len(state.marks) >= MOST_EFFECTS:
            raise Refusal("grail.desk.bad_effect", typed=effect.name, **turn.pack.board.examples)
        target, mark = state.named(effect.unit) if effect.unit else None, _mark_for(turn, effect)
        place_mark(state, mark)
        if target and not effect.days_until:
            reports.take_effect(turn, mark)
            state.reach(target.side)
            if state.period == "orders":
                tell_now(turn, target.side)
        turn.log(say("grail.desk.mark_placed", text=effect.typed))
    marks = [describe_mark(turn, mark) for mark in state.marks]
    turn.reply(say("grail.desk.marks", marks=marks, **turn.pack.board.examples))
