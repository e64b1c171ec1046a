"""Playing recorded inputs again at their own times: first untouched, as a check, then on the game's new course."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from bot.history import steps
from bot.history.backlog import Backlog
from bot.store.games import Game
from bot.store.history import Line, Record, Step, Stored
from rules.core.dice import Entry
from rules.core.model.state import Attendance, GameState
from rules.core.text.notices import CLOCK, Notice, Refusal

# The clock's verbs that no alarm of the game's own stands for, and that decide nothing.
UPKEEP = ("announce", "delivered", "undelivered", "outage")


class Unfaithful(Exception):
    """Today's rules do not make of the recorded inputs what was made of them then."""


@dataclass
class Checked:
    # By input: its record, with whatever was not noted when it came, such as the meaning of a text never read.
    records: dict[int, Record] = field(default_factory=dict)
    # The keys of the prompts that were open at any point.
    asked: set[str] = field(default_factory=set)


def check(game: Game, start: str, tail: Sequence[Stored], journal: Sequence[Line]) -> Checked:
    """The inputs must give the journal, the messages and the state that are stored. `game` is left as it was."""
    present, checked = game.document, Checked()
    entries: dict[int, list[Entry]] = {}
    for line in journal:
        entries.setdefault(line.input_id, []).append(line.entry)
    game.restore(start)
    try:
        for stored in tail:
            checked.asked.update(prompt.key for prompt in game.state.prompts)
            if not stored.record.lapsed:
                again = repeat(game, stored.record, entries.get(stored.id, [])).record
                noted = {name: getattr(again, name) for name in ("scenes", "punctual", "settled", "outcome")}
                checked.records[stored.id] = stored.record.model_copy(update=noted | {"input": again.input})
        game.restore(game.state.model_dump_json())
        replayed = game.state
    finally:
        game.restore(present)
    as_stored = {name: getattr(game.state, name) for name in game.ruleset.shown_fields}
    if _unnumbered(replayed.model_copy(update=as_stored)) != _unnumbered(game.state):
        raise Unfaithful
    return checked


def _unnumbered(state: GameState) -> GameState:
    """An answer is stored by its meaning, so how choices were numbered is no part of the result."""
    state = state.model_copy(deep=True)
    for choice in (choice for prompt in state.prompts for choice in prompt.choices):
        choice.number = 0
    for attendance in state.attendance.values():
        attendance.lapsed = attendance.practised = False
    state.attendance = {seat: one for seat, one in state.attendance.items() if one != Attendance()}
    return state


def repeat(game: Game, record: Record, entries: Sequence[Entry], halt: int | None = None) -> Step:
    """With `halt`, only as far as that day's close. Raises Unfaithful."""
    try:
        given = record.input.model_copy(update={"halt": halt or record.input.halt})
        step = steps.take(game, given, override=record.override)
    except Exception as error:
        # Under other rules an old input may be refused, be unknown, or lead where no input could.
        raise Unfaithful from error
    said = [steps.without_questions(notice, notice.prompts) for notice in step.pushes]
    if halt:
        faithful = ("close", halt) in step.checkpoints and step.journal == entries[: len(step.journal)]
    else:
        faithful = step.journal == entries and _all_among(record.notices, said)
    if not (faithful and _all_among(said, record.notices)):
        raise Unfaithful
    return step


def _all_among(notices: Sequence[Notice], others: Sequence[Notice]) -> bool:
    held = [(one.to, one.text) for one in others]
    return all((one.to, one.text) in held for one in notices if not one.passing and one.kind != "reminder")


class Replay:
    """Plays inputs on a game that may now take another course. What has no place yet goes to the backlog."""

    def __init__(self, backlog: Backlog, asked: Collection[str]) -> None:
        self._backlog, self._game = backlog, backlog.game
        self._asked = asked
        # The last moment at which the replay kept pace with the first time round.
        self.in_step_at: datetime | None = None

    @property
    def new_prompts(self) -> set[str]:
        """Open questions that the game did not ask the first time round."""
        return {prompt.key for prompt in self._game.state.prompts if prompt.key not in self._asked}

    def play(self, record: Record) -> None:
        game, backlog, given = self._game, self._backlog, record.input
        in_step = record.position == game.position
        if in_step and not self.new_prompts:
            self.in_step_at = given.at
        if game.ruleset.rewind_policy(given.verb) == "timeless":
            self._try(record)
        elif record.settled or not record.pace:
            (backlog.hold if game.state.stage == "ended" else backlog.offer)(record)
        elif (in_step or given.verb in UPKEEP) and (given.actor != CLOCK or self._is_ticking(given.verb)):
            self._try(record)
        backlog.play_due(given.at)

    def _try(self, record: Record) -> None:
        game = self._game
        if game.state.stage == "ended":
            return
        try:
            step = self._backlog.attempt(record, record.input.at)
        except Refusal:
            return
        if step.record.settled and game.ruleset.rewind_policy(record.input.verb) != "timeless":
            # It would sweep away a question that was not open the first time round.
            game.restore(game.document)
        else:
            self._backlog.add(record, step)

    def _is_ticking(self, verb: str) -> bool:
        state = self._game.state
        if state.stage != "running" or state.paused_at:
            return False
        return verb in UPKEEP or any(alarm.verb == verb for alarm in self._game.ruleset.alarms(state))
