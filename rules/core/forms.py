"""The controls of a command, for someone at a screen."""

import dataclasses
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal

from rules.core.syntax import Syntax, Who
from rules.core.text.filled import Filled
from rules.core.text.notices import Text, say

# The part of the pages that a form stands in. One that its reader lacks is "now".
Section = Literal["now", "scene", "plans", "people", "sheet", "board", "group", "drafts", "journal", "setup", "help"]


@dataclass(frozen=True)
class Option:
    # As it would be typed.
    value: str
    label: str
    note: str | Text = ""
    group: str = ""
    # It is offered only while one of these values is chosen elsewhere in the form.
    only_with: Sequence[str] = ()


def options(*values: str) -> list[Option]:
    return [Option(value, value) for value in values]


@dataclass(frozen=True)
class Field:
    """One word of a command, or its prose.

    A "text" is prose: it is taken word for word, and comes last. A "line" is read like typed words.
    A "slot" is a menu that the form's cards fill. Of "checks" any number may be chosen, and `ticked` are at first.
    """

    label: str
    kind: Literal["chips", "checks", "menu", "slot", "line", "number", "time", "date", "moment", "text", "fixed"]
    options: Sequence[Option] = ()
    value: str = ""
    # Spelt around a value that is not empty.
    prefix: str = ""
    hint: str = ""
    required: bool = True
    only_with: Sequence[str] = ()
    _: KW_ONLY
    suffix: str = ""
    ticked: Sequence[str] = ()
    # Shown under it.
    note: str = ""
    # The browser stores no draft of it.
    secret: bool = False


def fixed(value: str) -> Field:
    return Field("", "fixed", value=value)


@dataclass(frozen=True)
class Form:
    """Its command, with its fields in order as the argument. The rules judge it like any typed command.

    It is carried out only if it is still offered: on the same day, with the same title, fixed fields and `acts_on`.
    """

    title: str
    fields: Sequence[Field] = ()
    button: str = "提交"
    shape: Literal["open", "folded", "button"] = "open"
    note: Text | None = None
    # Asked before it is sent.
    confirm: str = ""
    # The purpose of the prompt that it answers.
    answers: str = ""
    # A tap puts one in a slot. One in a group can fill several, one with no value cannot be played, and a value
    # that ends in a colon goes before the card that is tapped next.
    cards: Sequence[Option] = ()
    # Among the forms of its shape, from 0 to 100.
    place: int = 50
    _: KW_ONLY
    section: Section = "now"
    # Whatever else must be as it was when the page was drawn. Its reader can tell when it changes.
    acts_on: str = ""
    # It means the same on any day. That goes without saying for a standing or a timeless verb.
    lasting: bool = False
    # Its present value, beside the title of a folded form.
    saved: str = ""
    # Keeps what is being typed while the title changes.
    name: str = ""
    # Folded forms stand together under it, after those that have none.
    heading: str = ""
    # For a button: the `name` of the form that it stands under, as 撤回 does under an order.
    inside: str = ""
    # A button that is the next thing to do, one that is not, or one that destroys something.
    tone: Literal["", "primary", "plain", "danger"] = ""
    # The values of the choices that it stands in for, in the prompt that it `answers`.
    covers: Sequence[str] = ()
    # For fields that do not simply follow one another: the words before the prose, from the values by label.
    spell: Callable[[Mapping[str, str]], Sequence[str]] | None = dataclasses.field(default=None, repr=False)

    def argument(self, values: Sequence[str]) -> Filled:
        """`values` has one for each field."""
        given = [(field, value) for field, value in zip(self.fields, values, strict=True) if value]
        by_label = {field.label: "" for field in self.fields} | {field.label: value for field, value in given}
        prose = given.pop() if given and given[-1][0].kind == "text" else None
        words = [f"{field.prefix} {value}{field.suffix}".strip() for field, value in given]
        if self.spell:
            words = list(self.spell(by_label))
        return Filled.of([*words, prose[0].prefix], prose[1], by_label) if prose else Filled.of(words, "", by_label)


def button(title: str, text: str = "", *, confirm: str = "", place: int = Form.place, section: Section = "now") -> Form:
    return Form(title, [fixed(text)], shape="button", confirm=confirm, place=place, section=section)


def note_form(
    title: str, hint: str = "", value: str = "", *before: Field, place: int = Form.place, section: Section = "now"
) -> Form:
    fields = [*before, Field("内容", "text", value=value, hint=hint)]
    return Form(title, fields, shape="folded", place=place, section=section)


_PROSE = ("内容", "台词", "描述", "理由")
_ARGUMENT = re.compile(r"<(?P<needed>[\w|]+)>|\[(?P<optional>[\w|]+)\]|(?P<words>\w+(\|\w+)+)")


def _fields_in(usage: str) -> list[Field]:
    """A usage that is more than a row of plain arguments gets one line, to be typed."""
    fields = []
    for found in map(_ARGUMENT.fullmatch, usage.split()):
        if found is None:
            return [Field(usage, "line", required=not usage.startswith("["))]
        if found["words"]:
            fields.append(Field("选一项", "chips", options(*found["words"].split("|"))))
        else:
            label = (found["needed"] or found["optional"]).replace("|", "或")
            fields.append(Field(label, "text" if label in _PROSE else "line", required=bool(found["needed"])))
    return fields


def plain_form(syntax: Syntax, fields: Sequence[Field] = (), *, looks: bool = False) -> Form:
    """With no fields of its own, it has those of its usage, or is a button."""
    title = syntax.name.removeprefix("gm ")
    section: Section = "help" if looks or syntax.who is Who.ANYONE else "now"
    if not (fields or syntax.usage):
        return button(title, section=section)
    note = say("core.text", text=syntax.help)
    return Form(title, fields or _fields_in(syntax.usage), shape="folded", note=note, section=section)
