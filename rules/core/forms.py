"""Forms that spell a command, for someone at a screen."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from rules.core.syntax import Syntax
from rules.core.text.notices import Text, say


@dataclass(frozen=True)
class Option:
    # As it would be typed.
    value: str
    label: str
    note: str = ""
    group: str = ""
    # It is offered only while one of these values is chosen elsewhere in the form.
    only_with: Sequence[str] = ()


def options(*values: str) -> list[Option]:
    return [Option(value, value) for value in values]


@dataclass(frozen=True)
class Field:
    """One word, or the free text, of a command. A "slot" is a menu that the form's cards fill."""

    label: str
    kind: Literal["chips", "menu", "slot", "line", "text", "fixed"]
    options: Sequence[Option] = ()
    value: str = ""
    # Typed before a value that is not empty.
    prefix: str = ""
    hint: str = ""
    required: bool = True
    only_with: Sequence[str] = ()


def fixed(value: str) -> Field:
    return Field("", "fixed", value=value)


@dataclass(frozen=True)
class Form:
    """Its verb's command, followed by its fields in order. The rules judge it like any typed command."""

    title: str
    fields: Sequence[Field] = ()
    button: str = "提交"
    shape: Literal["open", "folded", "button"] = "open"
    note: Text | None = None
    # Asked before it is sent.
    confirm: str = ""
    # The purpose of the prompt that it answers.
    answers: str = ""
    cards: Sequence[Option] = ()
    # Among the forms of its shape, from 0 to 100.
    place: int = 50


def button(title: str, text: str = "", *, confirm: str = "", place: int = Form.place) -> Form:
    return Form(title, [fixed(text)], shape="button", confirm=confirm, place=place)


def note_form(title: str, hint: str = "", value: str = "", *before: Field, place: int = Form.place) -> Form:
    return Form(title, [*before, Field("内容", "text", value=value, hint=hint)], shape="folded", place=place)


def plain_form(syntax: Syntax, fields: Sequence[Field]) -> Form:
    """With no fields of its own: one line for the arguments, or a button if there are none."""
    title, example = syntax.name.removeprefix("gm "), syntax.example.removeprefix(f".{syntax.name}").strip()
    if not (fields or syntax.usage):
        return button(title)
    line = Field(syntax.usage, "line", hint=example, required=not syntax.usage.startswith("["))
    return Form(title, fields or [line], shape="folded", note=say("core.text", text=syntax.help))
