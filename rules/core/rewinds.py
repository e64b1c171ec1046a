"""The inputs by which the host rewinds a game. Nobody types them, and they are recorded like any other."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any, NamedTuple

from pydantic import BaseModel, JsonValue, TypeAdapter

from rules.core import prompts
from rules.core.dice import Forced
from rules.core.model.state import Attendance, Extension, GameState, Prompt
from rules.core.ruleset import AnyTurn
from rules.core.text.notices import Text, say
from rules.core.verbs import verb


def _replace(state: GameState, document: dict[str, Any]) -> None:
    vars(state).update(vars(state.model_validate(document)))


class Carried(BaseModel):
    """What a restored state takes over from the present."""

    # None leaves them as they are.
    forced: dict[str, Forced] | None
    # The rule set's `lasting_fields`.
    lasting: dict[str, JsonValue]


def _merged(earlier: Any, later: Any) -> Any:
    if isinstance(earlier, dict) and isinstance(later, dict):
        return earlier | {key: _merged(earlier.get(key), value) for key, value in later.items()}
    return later


@verb("carry_over", rewind="timeless")
def carry_over(turn: AnyTurn, text: str) -> None:
    carried = Carried.model_validate_json(text)
    _replace(turn.state, _merged(turn.state.model_dump(mode="json"), carried.lasting))
    if carried.forced is not None:
        turn.state.forced = carried.forced


class Change(NamedTuple):
    """One value in a state's document. Each side is a list of one, or empty where there was no such key."""

    path: list[str]
    before: list[JsonValue]
    after: list[JsonValue]


CHANGES = TypeAdapter(list[Change])


def changes(before: dict[str, Any], after: dict[str, Any], *path: str) -> Iterator[Change]:
    for key in before | after:
        if isinstance(before.get(key), dict) and isinstance(after.get(key), dict):
            yield from changes(before[key], after[key], *path, key)
        elif (old := _held(before, key)) != (new := _held(after, key)):
            yield Change([*path, key], old, new)


def _held(table: dict[str, Any], key: str) -> list[Any]:
    return [table[key]] if key in table else []


def _parent(document: dict[str, Any], change: Change) -> dict[str, Any]:
    for key in change.path[:-1]:
        # An empty table is still the one to write to.
        document = {} if document.get(key) is None else document[key]
    return document


def _unworded(value: Any) -> Any:
    if isinstance(value, dict):
        is_text = value.keys() == Text.model_fields.keys()
        return {key: _unworded(item) for key, item in value.items() if not (is_text and key == "words")}
    return list(map(_unworded, value)) if isinstance(value, list) else value


def stands(document: dict[str, Any], change: Change) -> bool:
    return bool(_unworded(_held(_parent(document, change), change.path[-1])) == _unworded(change.after))


@verb("revert", rewind="timeless")
def revert(turn: AnyTurn, text: str) -> None:
    document = turn.state.model_dump(mode="json")
    for change in CHANGES.validate_json(text):
        if stands(document, change):
            parent, key = _parent(document, change), change.path[-1]
            if change.before:
                parent[key] = change.before[0]
            else:
                del parent[key]
    _replace(turn.state, document)


SETTLED = TypeAdapter(dict[str, str | None])


@verb("settle")
def settle(turn: AnyTurn, text: str) -> None:
    """Answers given before a rewind, by prompt key."""
    for key, value in SETTLED.validate_json(text).items():
        prompt = prompts.find(turn, key)
        if prompt and value is not None:
            prompts.answer(turn, prompt, value)
        elif prompt:
            prompts.play_default(turn, prompt)


class Resumption(BaseModel):
    """What joins a rewound game to the present."""

    note: Text
    position: tuple[int, int]
    salt: int
    # Since when the game's own timers should count as having stood still, if they need time again.
    since: datetime | None
    # The prompts that were open before, which keep their numbers and timers if they are open still.
    standing: list[Prompt]
    # By seat, as it was before, since a number may be on its way for a question that the rewind has taken away.
    attendance: dict[str, Attendance]
    # The seats whose later orders and answers a rollback has cleared.
    cleared: list[str] = []
    # Players were told of it, and may be counting on it.
    extension: Extension | None = None


@verb("rewound", rewind="timeless")
def rewound(turn: AnyTurn, text: str) -> None:
    resumption, state = Resumption.model_validate_json(text), turn.state
    state.salt = resumption.salt
    if resumption.extension and resumption.extension.day > state.day:
        state.extension = resumption.extension
    turn.log(resumption.note)
    for seat in resumption.cleared:
        turn.tell(seat, say("gm.cleared", day=resumption.position[0]))
    if state.stage != "running" or turn.ruleset.position(state) != resumption.position:
        return
    for seat in state.attendance | resumption.attendance:
        state.attendance_of(seat).lapsed = resumption.attendance.get(seat, Attendance()).lapsed
    standing = {prompt.key: prompt for prompt in resumption.standing}
    for prompt in resumption.standing:
        if prompt.announced and prompt.choices and not prompts.find(turn, prompt.key):
            state.attendance_of(prompt.seat).lapsed = True
    state.prompts = [standing.get(prompt.key, prompt) for prompt in state.prompts]
    prompts.reopen(turn, [prompt for prompt in state.prompts if prompt.key not in standing])
    if resumption.since and not state.paused_at:
        turn.ruleset.rewound(turn, resumption.since)
