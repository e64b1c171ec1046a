"""The least that each way of going back must do: forcing a roll, amending a day, undoing, and rolling back."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from sqlalchemy import Connection

from bot.history.backlog import belongs_to_its_day, is_own_doing
from bot.history.corrections import is_lasting
from bot.messages import render
from bot.quoting import inline
from bot.store import history
from bot.store.games import Game
from bot.store.history import Line, Record, Stored
from rules.core import rewinds
from rules.core.dice import Forced
from rules.core.model.state import Input
from rules.core.text.notices import GM, Refusal, Text

# The table's verbs that neither read a character nor set the game going.
_INERT = ("proclaim", "whisper", "pause", "carry_over", "revert", "rewound")


@dataclass
class Plan:
    # For the GM and the journal.
    note: Text
    kind: Literal["amend", "rollback", "undo"]
    # The day to which it reaches back.
    day: int
    # The state to start from, and the rolls that are to count as forced.
    start: str
    forced: dict[str, Forced]
    # The newest live inputs, which no longer count as they stand, and those of them to play again.
    retire: Sequence[Stored] = ()
    replay: Sequence[Stored] = ()
    # An input to play first.
    insert: Input | None = None
    # The override that it takes back.
    undoes: Stored | None = None
    # The inputs that count again, since it was a rewind that left them behind.
    revive: Sequence[Stored] = ()
    # A rollback's: players' orders and answers since are cleared, not kept.
    afresh: bool = False
    cleared: set[str] = field(default_factory=set)


def standing(tail: Sequence[Stored]) -> list[Stored]:
    """Without edits that were reverted, and their reverts. A lapsed input goes back to its place in line."""
    reverted = {one.record.undoes for one in tail if one.record.input.verb == "revert"} & {one.id for one in tail}
    left = [one for one in tail if one.id not in reverted and one.record.undoes not in reverted]
    ordered = [one for one in left if not one.record.lapsed]
    for lapsed in (one for one in left if one.record.lapsed):
        later = (index for index, one in enumerate(ordered) if one.origin.id > lapsed.origin.id and _in_line(one))
        ordered.insert(next(later, len(ordered)), lapsed)
    return ordered


def _in_line(stored: Stored) -> bool:
    return stored.record.input.verb != "carry_over"


def _from_checkpoint(db: Connection, game: Game, input_id: int) -> tuple[str, list[Stored]]:
    start = history.checkpoint_before(db, game.id, input_id)
    assert start is not None
    return start[1], history.records_from(db, game.id, start[0])


def forcing(db: Connection, game: Game, roll: Line, forced: Forced | None, note: Text) -> Plan:
    """With None, the roll is as the dice made it again."""
    assert roll.entry.roll is not None
    if history.checkpoint_before(db, game.id, roll.input_id) is None:
        raise Refusal("gm.too_early_to_force", number=roll.number)
    start, tail = _from_checkpoint(db, game, roll.input_id)
    others = {key: value for key, value in game.state.forced.items() if key != roll.entry.roll.key}
    rolls = others if forced is None else game.state.forced | {roll.entry.roll.key: forced}
    return Plan(note, "amend", roll.entry.day, start, rolls, tail, standing(tail))


def amending(db: Connection, game: Game, verb: str, text: str, note: Text, dropped: Callable[[Record], bool]) -> Plan:
    """As if the GM had given this input just before today's orders closed."""
    start, tail = _from_checkpoint(db, game, history.closes(db, game.id)[game.state.day])
    given = Input(verb=verb, actor=GM, text=text, at=tail[0].record.input.at)
    replay = [one for one in standing(tail) if one is tail[0] or not dropped(one.record)]
    return Plan(note, "amend", game.state.day, start, game.state.forced, tail, replay, given)


def is_cleared_afresh(game: Game, record: Record) -> bool:
    return belongs_to_its_day(game, record) and game.ruleset.rewind_policy(record.input.verb) != "timeless"


def rolling_back(db: Connection, game: Game, day: int, note: Text, *, afresh: bool) -> Plan:
    """The input that closed the day comes first. Players' inputs since are kept for when their time comes again."""
    closes = history.closes(db, game.id)
    if day not in closes:
        raise Refusal("gm.no_such_close", day=day, days=sorted(closes))
    start, tail = _from_checkpoint(db, game, closes[day])

    def is_kept(record: Record) -> bool:
        if game.ruleset.rewind_policy(record.input.verb) == "timeless":
            return record.input.verb not in ("pause", "resume")
        if afresh and is_cleared_afresh(game, record):
            return False
        return bool(record.settled) or not (record.pace or (record.override and record.input.actor == GM))

    later = [one for one in standing(tail[1:]) if is_kept(one.record)]
    kept = {one.id for one in later}
    lost = [one.record for one in tail[1:] if one.id not in kept and not one.record.lapsed]
    cleared = {record.input.actor for record in lost if is_own_doing(record)} - {GM}
    return Plan(note, "rollback", day, start, game.state.forced, tail, later, afresh=afresh, cleared=cleared)


def undoing(db: Connection, game: Game, override: Stored, note: Text, now: datetime) -> Plan:
    record, forced = override.record, game.state.forced
    day = record.position[0]
    if record.rewind:
        tail = history.records_from(db, game.id, max(record.rewind.retired) + 1)
        since = [one for one in standing(tail) if one.origin.id > override.id]
        start, revive = record.rewind.state_before, history.retired_by(db, game.id, record.rewind)
        forced = game.ruleset.state_type.model_validate_json(start).forced
        return Plan(note, "undo", day, start, forced, tail, since, undoes=override, revive=revive)
    start, tail = _from_checkpoint(db, game, override.id)
    since = standing(tail[1:])
    if putting_back := _putting_back(db, game, override, since, now):
        return Plan(note, "undo", game.state.day, game.document, forced, insert=putting_back, undoes=override)
    replay = [one for one in since if one.origin.id != override.id]
    return Plan(note, "undo", day, start, forced, tail, replay, undoes=override)


def _putting_back(db: Connection, game: Game, edit: Stored, since: Sequence[Stored], now: datetime) -> Input | None:
    """The input that puts an edit's old value back, if nothing since has depended on the new one."""
    record = edit.record
    if record.changes and _is_undisturbed(db, game, edit, since):
        return Input(verb="revert", actor=GM, text=rewinds.CHANGES.dump_json(record.changes).decode(), at=now)
    if (reversal := record.reversal) is None:
        return None
    notices = [*(notice for one in since for notice in one.record.notices), *game.ruleset.untold(game.state)]
    others = [render(one.text) for one in notices if one.to not in (GM, reversal.seat)]
    if reversal.shown and any(reversal.shown in words or inline(reversal.shown) in words for words in others):
        return None
    return Input(verb=reversal.verb, actor=GM, text=reversal.meaning, at=now)


def _is_undisturbed(db: Connection, game: Game, edit: Stored, since: Sequence[Stored]) -> bool:
    """The edit set nothing off, the game has not moved, and nobody whom it concerns has acted on it."""
    record, document = edit.record, json.loads(game.document)
    if record.position != game.position or not all(rewinds.stands(document, one) for one in record.changes):
        return False
    asked = any(change.path == ["prompts"] for change in record.changes)
    if asked or any(one.kind == "report" for one in record.notices):
        return False
    seats = set(game.ruleset.characters(game.state).values())
    concerned = {seat for seat in seats for one in record.changes if any(seat in key for key in one.path)} or seats
    if any(one.path[0] in game.ruleset.common_fields for one in record.changes):
        concerned = seats
    lines = history.lines_from(db, game.id, edit.id)
    if any(line.entry.roll for line in lines):
        return False
    logged = {line.input_id for line in lines}

    def is_apart(one: Stored) -> bool:
        given = one.record.input
        if one.record.settled or one.record.override or one.record.lapsed or any(map(is_lasting, one.record.notices)):
            return False
        if game.ruleset.rewind_policy(given.verb) == "timeless":
            return given.verb in _INERT
        return given.actor not in concerned and one.id not in logged

    return all(map(is_apart, since))
