"""Working a rewind out whole: what the GM is shown before it, what is stored, and what they are told after it."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial

from sqlalchemy import Connection

from bot.history.journal import line_text
from bot.history.plans import Plan
from bot.history.rewind import Rewinding, Storable
from bot.history.telling import LinesByReader
from bot.messages import render
from bot.store import history
from bot.store.games import Game
from bot.store.history import Line
from rules.core import characters
from rules.core.text.notices import GM, GROUP, Notice, Text, say

MOST_CHANGES_SHOWN = 8
# A GM who undoes anything older most likely has something more recent in mind.
STALE_AFTER = timedelta(days=3)
_NOTES = ("gm.forced", "gm.undone", "gm.rolled_back")


@dataclass(frozen=True)
class Foreseen:
    preview: Text
    could_surprise: bool
    rewind: Storable
    pushes: Sequence[Notice]
    void: Mapping[str, Sequence[str]]
    overtaken: LinesByReader
    reinstated: LinesByReader
    # Given the readers whose void mail was taken back unread.
    report: Callable[[Collection[str]], Text]


def foresee(db: Connection, game: Game, now: datetime, plan: Plan, openly: Text, dropped: Sequence[Text]) -> Foreseen:
    rewinding = Rewinding(db, now, game, plan, openly)
    rewind, journal = rewinding.storable()
    revived = history.retired_lines(db, game.id, rewind.revived)
    return Foreseen(
        _preview(rewinding, dropped, revived),
        _could_surprise(rewinding),
        rewind,
        rewinding.telling.pushes,
        rewinding.telling.void,
        rewinding.telling.overtaken,
        rewinding.telling.reinstated,
        _report(rewinding, [*revived, *journal]),
    )


def _could_surprise(rewinding: Rewinding) -> bool:
    plan, today, undone = rewinding.plan, rewinding.old.day, rewinding.plan.undoes
    if plan.kind == "rollback" or plan.day < today or rewinding.game.state.stage == "ended":
        return True
    if undone and not undone.record.rewind:
        made_on, age = undone.record.position[0], rewinding.now - undone.record.input.at
        if age >= STALE_AFTER or (made_on < today and (not made_on or made_on < today - 1)):
            return True
    return rewinding.telling.touches_published


def _named(rewinding: Rewinding, audiences: Iterable[str]) -> dict[str, str]:
    """Who has a private message corrected would tell an opponent who has secret orders."""
    ruleset = rewinding.game.ruleset
    names = characters.seat_names(ruleset, rewinding.old) | characters.seat_names(ruleset, rewinding.game.state)
    names |= {GROUP: render(say("gm.the_group"), medium=rewinding.game.medium), GM: render(say("gm.yourself"))}
    return {to: names[to] for to in audiences if to in names and (to == GROUP or not rewinding.competing)}


def _readers(rewinding: Rewinding, audiences: Iterable[str]) -> list[str]:
    return list(_named(rewinding, audiences).values())


def _preview(rewinding: Rewinding, dropped: Sequence[Text], revived: Sequence[Line]) -> Text:
    plan, state, telling = rewinding.plan, rewinding.game.state, rewinding.telling
    if plan.kind == "rollback":
        effects = [say("gm.would_roll_back", day=plan.day, afresh=plan.afresh, overrides=dropped)]
    elif rewinding.competing:
        effects = [say("gm.may_end")]
    else:
        numbers = {line.entry.roll.key: line.number for line in rewinding.old_journal if line.entry.roll}
        journal = [Line(numbers.get(one.roll.key) if one.roll else None, one, 0) for one in rewinding.new_journal]
        effects = _changes(rewinding, [*revived, *journal])
        effects += [say("gm.would_end")] if state.stage == "ended" else []
        effects += [say("gm.would_reopen", day=state.day)] if state.day < rewinding.old.day else []

    def readers(audiences: Sequence[str]) -> list[str]:
        return [] if rewinding.competing else _readers(rewinding, audiences)

    undone = plan.undoes.record if plan.undoes else None
    return say(
        "gm.preview",
        note=plan.note,
        made=state.house.clock.stamp(undone.input.at) if undone else None,
        made_on=undone.position[0] if undone else None,
        reaches=plan.day if plan.kind == "amend" and plan.day < rewinding.old.day else None,
        effects=effects,
        unfinished=rewinding.unfinished and not rewinding.competing,
        misinformed=readers(telling.misinformed),
        informed=readers(telling.informed),
        deprived=readers(telling.deprived),
        competing=rewinding.competing,
    )


def _report(rewinding: Rewinding, journal: Sequence[Line]) -> Callable[[Collection[str]], Text]:
    game, plan, telling = rewinding.game, rewinding.plan, rewinding.telling
    if plan.kind == "rollback":
        done = say("gm.rollback_done", day=plan.day)
        return lambda spared: done
    report = partial(
        say,
        "gm.rewind_done",
        note=plan.note,
        changes=_changes(rewinding, journal if plan.retire else []),
        day=game.state.day,
        unfinished=rewinding.unfinished,
        waiting=_readers(rewinding, (prompt.seat for prompt in game.state.prompts)),
        informed=_readers(rewinding, telling.informed),
        deprived=_readers(rewinding, telling.deprived),
        competing=rewinding.in_the_open,
        undoable=plan.kind != "undo" and game.state.stage != "ended",
    )
    # Named now, so that what waits to be stored does not hold the whole replay.
    names = _named(rewinding, telling.misinformed).items()
    return lambda spared: report(
        misinformed=[name for to, name in names if to not in spared],
        spared=[name for to, name in names if to in spared],
    )


def _changes(rewinding: Rewinding, journal: Sequence[Line]) -> list[Text]:
    plan = rewinding.plan
    # Putting a value back replays nothing: all that goes is the edit itself.
    put_back = (
        history.lines_of_input(rewinding.db, rewinding.game.id, plan.undoes.id)
        if plan.undoes and not plan.retire
        else []
    )
    old, new = _rendered(put_back or rewinding.old_journal), _rendered(journal)
    return ([] if rewinding.unfinished else _only_in(old, new, "－")) + _only_in(new, old, "＋")


def _rendered(lines: Sequence[Line]) -> list[str]:
    entries = [render(line_text(line)) for line in lines if line.entry.text.key not in _NOTES]
    return [line for entry in entries for line in entry.splitlines() if line]


def _only_in(lines: Sequence[str], others: Sequence[str], sign: str) -> list[Text]:
    excluded = set(others)
    found = [line for line in lines if line not in excluded]
    shown = [say("gm.changed_line", sign=sign, line=line) for line in found[:MOST_CHANGES_SHOWN]]
    more = len(found) - len(shown)
    return [*shown, say("gm.more_changes", sign=sign, count=more)] if more else shown
