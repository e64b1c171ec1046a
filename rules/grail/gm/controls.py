"""Parts that the GM's forms share."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from rules.core.forms import Field, Form, Option, fixed, options
from rules.core.text.names import own_words
from rules.core.text.notices import Refusal
from rules.core.text.typed import MAX_NAME, excerpt, fold
from rules.grail.content.abilities import MODIFIABLE, Modifier
from rules.grail.gm.names import unit_cast
from rules.grail.gm.values import LARGEST, MADE_NAME, NOTHING
from rules.grail.model.state import GrailState, GrailTurn
from rules.grail.model.units import Unit

Values = Mapping[str, str]
# Headings of forms from several verbs.
STAGING, DEALINGS, WORLD = "布置", "情报和盟约", "改造世界"
LARGEST_CHANGE = 9999
_LEAST_MODIFIERS = 2
_MOST_CHIPS = 8


def is_undecided(state: GrailState) -> bool:
    return state.stage == "running" and state.period != "wish"


def words_for(state: GrailState) -> dict[str, str]:
    """By id: what a form calls each character."""
    return {unit.id: word for word, unit in own_words(unit_cast(state))}


def people(state: GrailState, units: Iterable[Unit]) -> list[Option]:
    words = words_for(state)
    return [
        Option(words[one.id], words[one.id], "" if one.kind == "master" else state.units[one.side].name)
        for one in units
        if one.id in words
    ]


def masters(state: GrailState) -> list[Unit]:
    """Those who are in play."""
    return state.living(state.sides)


def about_person(
    forms: Callable[[GrailTurn, Unit], Iterable[Form]],
) -> dict[str, Callable[[GrailTurn, str], list[Form]]]:
    def by_key(turn: GrailTurn, key: str) -> list[Form]:
        return list(forms(turn, turn.state.units[key])) if key in words_for(turn.state) else []

    return {"person": by_key}


def pick(label: str, choices: Sequence[Option], *, only_with: Sequence[str] = ()) -> Field:
    """A menu that rests on nothing, so that a stray tap does nothing."""
    return Field(label, "menu", [Option("", "请选择"), *choices], only_with=only_with)


def optional(
    label: str, choices: Sequence[Option], value: str = "", *, blank: str = "不变", only_with: Sequence[str] = ()
) -> Field:
    return Field(label, "menu", [Option("", blank), *choices], value, required=False, only_with=only_with)


def change_field(label: str, value: int = 0, *, only_with: Sequence[str] = ()) -> Field:
    return Field(label, "number", value=str(value or ""), hint="如 -20 或 10", required=False, only_with=only_with)


def integer(values: Values, label: str, least: int = 0, most: int = LARGEST) -> int:
    typed = values[label]
    if not (re.fullmatch(r"[-+]?[0-9]{1,9}", typed) and least <= int(typed) <= most):
        raise Refusal("grail.screen.bad_number", label=label, typed=excerpt(typed), least=least, most=most)
    return int(typed)


def change(values: Values, label: str, word: str) -> str:
    """Such as 生命-20. Nothing for a field that was left empty."""
    amount = integer(values, label, -LARGEST_CHANGE, LARGEST_CHANGE) if values.get(label) else 0
    return f"{word}{amount:+}" if amount else ""


def after(word: str, value: str) -> str:
    return value and f"{word} {value}"


def modifier_fields(now: Sequence[Modifier] = (), *, only_with: Sequence[str] = ()) -> list[Field]:
    fields = []
    for index in range(max(_LEAST_MODIFIERS, len(now) + 1)):
        stat, amount = (str(now[index].stat), now[index].value) if index < len(now) else ("", 0)
        fields += [
            optional(f"修正{index + 1}", options(*MODIFIABLE), stat, blank="没有", only_with=only_with),
            change_field(f"修正{index + 1}的增减", amount, only_with=only_with),
        ]
    return fields


def spell_modifiers(values: Values) -> list[str]:
    words = []
    for label in filter(re.compile("修正[0-9]+").fullmatch, values):
        if bool(values[label]) != bool(values[f"{label}的增减"]):
            raise Refusal("grail.screen.half_a_modifier", label=label)
        words.append(change(values, f"{label}的增减", values[label]))
    return list(filter(None, words))


def made_name(values: Values, label: str) -> str:
    """For something of the GM's own making."""
    if not re.fullmatch(MADE_NAME, fold(values[label])):
        raise Refusal("grail.screen.bad_name", typed=excerpt(values[label]), most=MAX_NAME)
    return values[label]


@dataclass(frozen=True)
class Editor:
    """Makes the forms of `.gm 改` for one subject. Each is refused if its value has changed since it was drawn."""

    # What the command calls the subject.
    word: str
    heading: str = ""
    # Among the subject's forms.
    place: int = 10

    def form(
        self, title: str, saved: str, fields: Sequence[Field], spell: Callable[[Values], Sequence[str]] | None = None
    ) -> Form:
        """`spell` gives the words after the subject. Without it they are the title and the fields."""
        return Form(
            title,
            [fixed(self.word), fixed(title), *fields],
            "保存",
            "folded",
            place=self.place,
            acts_on=repr([saved, *((one.value, one.ticked) for one in fields)]),
            lasting=True,
            saved=saved or NOTHING,
            heading=self.heading,
            spell=spell and (lambda values: [self.word, *spell(values)]),
        )

    def line(self, name: str, now: str) -> Form:
        return self.form(name, now, [Field(name, "line", value=now)])

    def clearable(self, field: Field) -> Form:
        """Left empty, it takes the value away."""
        name, prose = field.label, field.kind == "text"

        def spell(values: Values) -> list[str]:
            return [name, NOTHING if not values[name] else "" if prose else values[name]]

        return self.form(name, field.value, [replace(field, required=False)], spell)

    def prose(self, name: str, now: str) -> Form:
        return self.clearable(Field(name, "text", value=now))

    def one_of(self, name: str, now: str, choices: Iterable[str]) -> Form:
        offered = options(*dict.fromkeys(filter(None, [*choices, now])))
        return self.form(name, now, [Field(name, "chips" if len(offered) <= _MOST_CHIPS else "menu", offered, now)])

    def numbers(self, title: str, now: Mapping[str, int], note: str = "") -> Form:
        """One of several, given outright."""
        which = Field("哪一项", "chips", [Option(name, name, str(value)) for name, value in now.items()], note=note)
        fields = [Field(name, "number", value=str(value), only_with=[name]) for name, value in now.items()]
        saved = " ".join(f"{name}{value}" for name, value in now.items())
        return self.form(
            title, saved, [which, *fields], lambda values: [values["哪一项"], str(integer(values, values["哪一项"]))]
        )
