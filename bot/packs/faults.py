"""Saying in Chinese what is wrong with a pack, and where."""

import difflib
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from pydantic import BaseModel, PositiveInt, TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from bot.messages import render
from rules.core.model.pack import PACK_FORMAT, Location
from rules.core.text.notices import Text, say
from rules.core.text.typed import excerpt

FAULTS_SHOWN = 20
FAULTS_COUNTED = 200
_LONGEST_QUOTE = 60
# pydantic lists its faults all at once, and no other thread runs meanwhile.
_MOST_LISTED = 10_000
_FULL_WIDTH_SYNTAX = "“”‘’＝，［］【】｛｝＃\u3000\xa0"
# By how pydantic's name for a fault begins.
_EXPECTED_TYPES = {
    "int": "整数",
    "float": "数字",
    "bool": "true 或 false",
    "string": "带英文双引号的文字",
    "list": "列表，如 [甲, 乙]",
    "tuple": "列表，如 [甲, 乙]",
    "frozen": "列表，如 [甲, 乙]",
    "set": "列表，如 [甲, 乙]",
    "dict": "表，如 { 字段 = 值 }",
    "model": "表，如 { 字段 = 值 }",
}
_BOUNDS = {"ge": "不能小于", "gt": "必须大于", "le": "不能大于", "lt": "必须小于"}


class PackError(Exception):
    """Its message names the file, the entry and the field. `text` is the same, for a chat reply."""

    def __init__(self, *faults: Text, remarks: Sequence[Text] = ()) -> None:
        self.faults = faults
        more, uncounted = max(0, min(len(faults), FAULTS_COUNTED) - FAULTS_SHOWN), len(faults) > FAULTS_COUNTED
        self.text = say("pack.faults", faults=faults[:FAULTS_SHOWN], more=more, uncounted=uncounted, remarks=remarks)
        super().__init__(render(self.text))


def refuse_for(faults: Iterable[Text]) -> None:
    """Raises PackError if there are any. Wording a fault takes time, so no more are drawn than it counts."""
    if drawn := list(islice(faults, FAULTS_COUNTED + 1)):
        raise PackError(*drawn)


def syntax_fault(file: str, text: str, error: ValueError) -> Text:
    message = str(error)
    lines = text.split("\n")
    found = re.search(r"at line (\d+), column (\d+)", message)
    number = int(found[1]) if found else None
    line = lines[number - 1] if number else ""
    culprit = line[int(found[2]) - 1 :][:1] if found else ""
    return say(
        "pack.syntax",
        file=file,
        number=number,
        line=line.strip()[:_LONGEST_QUOTE],
        full_width=bool(culprit) and culprit in _FULL_WIDTH_SYNTAX + "：",
        repeated=message.startswith(("Cannot overwrite", "Cannot declare", "Duplicate", "Cannot mutate")),
        backslash="\\" in message and message.startswith("Unescaped"),
    )


def format_fault(file: str, given: object) -> Text | None:
    try:
        number = TypeAdapter(PositiveInt).validate_python(given)
    except ValidationError:
        return say("pack.bad_format", file=file, given=_shown(given), newest=PACK_FORMAT)
    found = _shown(number).strip("「」")
    return say("pack.newer", file=file, found=found, newest=PACK_FORMAT) if number > PACK_FORMAT else None


def place(tables: Mapping[str, Any], location: Location, index_in_file: int | None) -> list[str]:
    """The steps to a field, each entry by its name where it has one: servants 第2条「后羿」, attack."""
    steps: list[str] = []
    value: Any = tables
    for depth, step in enumerate(location):
        if isinstance(step, int) and steps:
            value = value[step] if isinstance(value, list) and step < len(value) else None
            number = index_in_file if depth == 1 and index_in_file is not None else step
            name = value.get("name") if isinstance(value, dict) else None
            steps[-1] += f" 第{number + 1}条" + (f"「{excerpt(name)}」" if isinstance(name, str) else "")
        else:
            value = value.get(step) if isinstance(value, dict) else None
            steps.append(excerpt(str(step)))
    return steps


def field_faults(
    model: type[BaseModel], tables: Mapping[str, Any], error: ValidationError
) -> Iterator[tuple[Location, Text]]:
    if error.error_count() > _MOST_LISTED:
        yield (), say("pack.all_wrong", count=error.error_count())
        return
    schema = model.model_json_schema()
    known = {name for part in [schema, *schema.get("$defs", {}).values()] for name in part.get("properties", ())}
    seen = set()
    for fault in error.errors(include_url=False):
        location = _real_steps(tables, fault)
        # A union reports one fault for each of its members.
        if location not in seen and not _is_only_misspelt(fault, known):
            seen.add(location)
            yield location, _misplaced(fault, location, model) or _cause(fault, known)


def _is_only_misspelt(fault: ErrorDetails, known_fields: set[str]) -> bool:
    """The field is missing because of a slip in its name, which is a fault of its own."""
    if fault["type"] != "missing" or not isinstance(fault["input"], dict):
        return False
    strays = islice((key[:_LONGEST_QUOTE] for key in fault["input"] if key not in known_fields), FAULTS_SHOWN)
    return any(difflib.SequenceMatcher(None, key.lower(), str(fault["loc"][-1])).ratio() >= 0.8 for key in strays)


def _misplaced(fault: ErrorDetails, location: Location, model: type[BaseModel]) -> Text | None:
    """TOML's two traps: [riddles] for [[riddles]], and a line that belongs to whichever table stands above it."""
    if fault["type"] == "list_type" and isinstance(fault["input"], dict):
        return say("pack.single_bracket", table=".".join(step for step in location if isinstance(step, str)))
    if fault["type"] == "extra_forbidden" and len(location) > 1 and location[-1] in model.model_fields:
        return say("pack.belongs_on_top", field=str(location[-1]))
    return None


def _real_steps(tables: Mapping[str, Any], fault: ErrorDetails) -> Location:
    """Without the steps that pydantic adds for a union's members or a table's keys."""
    steps: list[str | int] = []
    value: Any = tables
    for depth, step in enumerate(fault["loc"], 1):
        present = range(len(value)) if isinstance(value, list) else value if isinstance(value, dict) else ()
        if step in present:
            value = value[step]
        elif fault["type"] != "missing" or depth < len(fault["loc"]):
            continue
        steps.append(step)
    return tuple(steps)


def _cause(fault: ErrorDetails, known_fields: set[str]) -> Text:
    kind, context, given = fault["type"], fault.get("ctx", {}), _shown(fault["input"])
    if kind == "missing":
        return say("pack.missing")
    if kind == "extra_forbidden":
        typed = str(fault["loc"][-1])
        near = difflib.get_close_matches(typed[:_LONGEST_QUOTE].lower(), sorted(known_fields - {typed}), n=1)
        return say("pack.unknown_field", near=near)
    if kind in ("literal_error", "enum"):
        return say("pack.not_one_of", given=given, allowed=re.split(", | or ", context["expected"].replace("'", "")))
    if bound := next((bound for bound in _BOUNDS if bound in context), None):
        return say("pack.out_of_range", given=given, relation=_BOUNDS[bound], bound=str(context[bound]))
    if "min_length" in context or "max_length" in context:
        least, most = context.get("min_length"), context.get("max_length")
        return say("pack.wrong_length", least=least, most=most, text=kind.startswith("string"))
    if kind == "value_error":
        return say("core.text", text=str(context["error"]))
    if kind.endswith(("_type", "_parsing", "_from_float")) and kind.partition("_")[0] in _EXPECTED_TYPES:
        return say("pack.wrong_type", given=given, expected=_EXPECTED_TYPES[kind.partition("_")[0]])
    return say("pack.invalid", given=given, detail=fault["msg"])


def _shown(value: Any) -> str:
    if isinstance(value, dict | list):
        return "一个表" if isinstance(value, dict) else "一个列表"
    if isinstance(value, int) and value.bit_length() > 64:
        return "一个极大的数"
    return f"「{excerpt(str(value).lower() if isinstance(value, bool) else str(value))}」"
