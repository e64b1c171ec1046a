"""Going back. A plan is worked out whole in memory, so that the GM can be shown it, and then stored or dropped.

The inputs that it leaves behind are only marked, so undoing a forced roll or a rollback brings those very rows back.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from secrets import token_hex

from sqlalchemy import Connection

from bot.history import replay, steps
from bot.history.backlog import Backlog, is_own_doing
from bot.history.plans import Plan, is_cleared_afresh, standing
from bot.history.replay import UPKEEP, Replay, Unfaithful
from bot.history.telling import Telling
from bot.history.wording import Wording, texts_in
from bot.store import history, leftovers
from bot.store.games import Game
from bot.store.history import Line, Record, Rewind, Rows, Step, Stored
from bot.store.leftovers import Kept, KeptChange, Told
from rules.core import characters
from rules.core.dice import Entry
from rules.core.model.state import Input, Prompt
from rules.core.rewinds import Carried, Resumption
from rules.core.text.notices import GM, Refusal, Text


@dataclass(frozen=True)
class Storable:
    """A rewind with all the long work done. Its rows are plain text, which the collector need not walk."""

    document: str
    roll_count: int
    retired: list[int]
    revived: list[int]
    undone: int | None
    rows: list[Rows]
    kept: KeptChange
    told: list[Told]
    token: str = field(default_factory=token_hex)

    def stage(self, db: Connection, game: Game) -> bool:
        """Writes one piece ahead, which nobody sees until `store`. False if there is no need."""
        return history.stage(db, game, self.rows, self.token)

    def store(self, db: Connection, game: Game) -> None:
        game.restore(self.document)
        game.roll_count = self.roll_count
        history.set_live(db, self.retired, False)
        history.set_live(db, self.revived, True)
        if self.undone:
            history.mark_undone(db, self.undone)
        history.add_rows(db, game, self.rows, self.token)
        leftovers.change_kept(db, self.kept)
        leftovers.save_told(db, game.id, self.told)
        game.catching_up = leftovers.any_left(db, game.id)


class Rewinding:
    """Making one leaves `game`, which must be a copy, as it would be, and the tables untouched. Raises Refusal."""

    def __init__(self, db: Connection, now: datetime, game: Game, plan: Plan, openly: Text) -> None:
        self.db, self.now, self.game, self.plan = db, now, game, plan
        self.old, self._old_document = game.state, game.document
        self.competing = game.ruleset.gm_competes(game.state)
        self.old_journal: list[Line] = []
        self._wording = Wording(game.name, game.medium)
        self._wording.learn(texts_in(self.old))
        self._backlog = Backlog(game, self._wording)
        self._was_waiting = leftovers.kept_until(self.db, game.id)
        try:
            played = self._roll_back() if plan.kind == "rollback" else self._replay()
            if game.state.stage == "lobby" != self.old.stage:
                raise Refusal("gm.would_unstart", note=plan.note)
        except Unfaithful:
            # The close to offer instead: the nearest one that is not itself what has just failed.
            days = [day for day in history.closes(self.db, game.id) if (plan.kind, plan.day) != ("rollback", day)]
            day = min(days, key=lambda day: (abs(day - plan.day), day), default=None)
            raise Refusal("gm.unfaithful", note=plan.note, day=day) from None

        # The game stands earlier than it did, or waits on a new question, so the rest is still to be seen.
        behind = game.position < game.ruleset.position(self.old)
        self.unfinished = behind or bool(played.new_prompts) or plan.kind == "rollback"
        if not self.unfinished:
            self._backlog.give_up()
        # Forcing a roll to what it was tells a competing GM nothing, so it needs no announcing and no new dice.
        same_rolls = _outcomes(line.entry for line in self.old_journal) == _outcomes(self.new_journal)
        self.in_the_open = self.competing and not (plan.kind == "amend" and not plan.insert and same_rolls)
        newly_waiting = [one.record for one in self._backlog.waiting]
        self._backlog.waiting += self._still_waiting()
        self._joining = self._join_the_present(played)
        self._backlog.play_due(self.now)

        self.telling = Telling(game, plan, self.old, self._wording, leftovers.told_of(self.db, game.id))
        self.telling.announce(openly, self.in_the_open)
        self.telling.correct(self._backlog, self._joining, newly_waiting, unfinished=self.unfinished)

    @property
    def new_journal(self) -> list[Entry]:
        return [entry for step in self._backlog.steps for entry in step.journal]

    def storable(self) -> tuple[Storable, list[Line]]:
        """With the new journal. Call it once: it numbers the new rolls."""
        game, plan, taken = self.game, self.plan, self._backlog.steps
        retired, revived = [one.id for one in plan.retire], [one.id for one in plan.revive]
        numbers = history.retired_numbers(self.db, game.id, taken, {*retired, *revived})
        undoable = None if plan.kind == "undo" else self._joining
        rows, journal = [], list[Line]()
        for step in taken:
            journal += (lines := history.number_lines(game, step, numbers))
            rows.append(history.rows_of(game, step, lines, undoable=step is undoable))
        storable = Storable(
            document=game.document,
            roll_count=game.roll_count,
            retired=retired,
            revived=revived,
            undone=plan.undoes.id if plan.undoes and not plan.retire else None,
            rows=rows,
            kept=leftovers.kept_change(game.id, self._was_waiting, self._backlog.waiting),
            told=self.telling.told,
        )
        return storable, journal

    def _replay(self) -> Replay:
        game, plan, checked = self.game, self.plan, replay.Checked()
        if plan.retire:
            journal = history.lines_from(self.db, game.id, plan.retire[0].id)
            counted = {one.id for one in standing(plan.retire)}
            self.old_journal = [line for line in journal if line.input_id in counted]
            self._wording.learn(line.entry.text for line in journal)
            self._wording.learn(notice.text for one in plan.retire for notice in one.record.notices)
            if any(one.record.input.verb not in UPKEEP for one in plan.replay):
                checked = self._check(journal)
        self._restore()
        played = Replay(self._backlog, checked.asked | {one.key for one in (*self.old.prompts, *game.state.prompts)})
        if plan.insert:
            undoes = plan.undoes.id if plan.undoes else None
            played.play(Record(input=plan.insert, override=not undoes, position=game.position, undoes=undoes))
        for stored in plan.replay:
            played.play(self._copy(stored, checked.records.get(stored.id, stored.record)))
        return played

    def _check(self, journal: Sequence[Line]) -> replay.Checked:
        game, plan = self.game, self.plan
        if not plan.revive:
            return replay.check(game, plan.start, plan.retire, journal)
        # What the undone rewind played is dropped whole. Only what came after it is played again.
        assert plan.undoes is not None
        start = history.checkpoint_before(self.db, game.id, plan.undoes.id)
        assert start is not None
        return replay.check(game, start[1], [one for one in plan.retire if one.id >= start[0]], journal)

    def _roll_back(self) -> Replay:
        """No day is resolved again, so a rollback holds under changed rules too."""
        game, plan, closing = self.game, self.plan, self.plan.retire[0]

        def entries_of(stored: Stored) -> list[Entry]:
            entries = [line.entry for line in history.lines_of_input(self.db, game.id, stored.id)]
            self._wording.learn([*(entry.text for entry in entries), *(one.text for one in stored.record.notices)])
            return entries

        entries = entries_of(closing)
        self._restore()
        self._backlog.add(self._copy(closing, closing.record), replay.repeat(game, closing.record, entries, plan.day))
        played = Replay(self._backlog, ())
        for stored in plan.replay:
            record = self._copy(stored, stored.record)
            if game.ruleset.rewind_policy(record.input.verb) == "timeless":
                entries_of(stored)
                played.play(record)
            elif (
                game.ruleset.rewind_policy(record.input.verb) == "late"
                and record.position[0] == plan.day
                and not record.settled
            ):
                self._backlog.play(record, record.input.at)
            else:
                self._backlog.hold(record)
        return played

    def _restore(self) -> None:
        game, plan = self.game, self.plan
        game.restore(plan.start)
        lasting = self.old.model_dump(mode="json", include=set(game.ruleset.lasting_fields))
        carried = Carried(forced=plan.forced, lasting=lasting).model_dump_json()
        step = steps.take(game, Input(verb="carry_over", actor=GM, text=carried, at=self.now))
        if steps.keep(game, step, self._wording):
            self._backlog.steps.append(step)

    def _copy(self, stored: Stored, record: Record) -> Record:
        given, ruleset = record.input, self.game.ruleset
        if given.verb == "carry_over":
            carried = Carried.model_validate_json(given.text).model_copy(update={"forced": None})
            given = given.model_copy(update={"text": carried.model_dump_json()})
        elif given.verb == "take_over" and given.actor not in characters.seat_names(ruleset, self.game.state):
            # Seats never roll back, so neither may the making of a character that a person has since taken over.
            raise Refusal("gm.would_unseat", name=characters.seat_names(ruleset, self.old).get(given.actor, ""))
        return record.model_copy(update={"input": given, "origin": stored.origin, "rewind": None, "changes": []})

    def _still_waiting(self) -> list[Kept]:
        """Of what earlier rewinds kept."""
        plan, undone = self.plan, self.plan.undoes
        if undone and undone.record.rewind:
            newer = [one for one in self._was_waiting if one.origin_id > undone.id]
            return leftovers.kept_rows(self.db, undone.record.rewind.kept) + newer
        if undone:
            return [one for one in self._was_waiting if one.origin_id != undone.id]
        left = []
        for one in self._was_waiting:
            if not (plan.afresh and is_cleared_afresh(self.game, one.record)):
                left.append(one)
            elif is_own_doing(one.record) and not one.record.lapsed:
                plan.cleared.add(one.record.input.actor)
        return left

    def _join_the_present(self, played: Replay) -> Step:
        game, plan, old = self.game, self.plan, self.old
        resumption = Resumption(
            note=self._wording.of(plan.note),
            position=game.position,
            salt=old.salt + self.in_the_open,
            since=self._stood_still_since(played),
            standing=self._standing_prompts(),
            attendance=old.attendance,
            cleared=sorted(plan.cleared - {GM}),
            extension=game.ruleset.extension(old),
        )
        given = Input(verb="rewound", actor=GM, text=resumption.model_dump_json(), at=self.now)
        step = steps.take(game, given, override=plan.kind != "undo")
        steps.keep(game, step, self._wording)
        if plan.kind != "undo":
            retired, kept = [one.id for one in plan.retire], [one.id for one in self._was_waiting if one.id]
            step.record.rewind = Rewind(kind=plan.kind, state_before=self._old_document, retired=retired, kept=kept)
        self._backlog.steps.append(step)
        return step

    def _standing_prompts(self) -> list[Prompt]:
        """As their readers have them, except that an undo takes back an extension if that leaves any time."""
        now, again = self.now, {(one.key, one.send_at): one.due for one in self.game.state.prompts}
        return [
            one.model_copy(update={"due": due}) if self.plan.kind == "undo" and due > now else one
            for one in self.old.prompts
            for due in [again.get((one.key, one.send_at), now)]
        ]

    def _stood_still_since(self, played: Replay) -> datetime | None:
        """None if the game's timers are good as they are."""
        game, now, undone = self.game, self.now, self.plan.undoes
        if game.state.stage != "running":
            return None
        overdue = [alarm.at - timedelta(seconds=1) for alarm in game.ruleset.alarms(game.state) if alarm.at <= now]
        if not self.unfinished and not overdue:
            return None
        return min([played.in_step_at or (undone.record.input.at if undone else now), *overdue])


def _outcomes(journal: Iterable[Entry]) -> list[object]:
    return [(entry.roll.key, entry.roll.value, entry.roll.success) for entry in journal if entry.roll]
