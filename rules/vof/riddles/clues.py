"""Clues generated from the target's sheet: always true, and each rules out someone new."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from rules.core.dice import derive, seed_hash
from rules.core.text.notices import Text, say
from rules.vof.model.pack import CLUE_SLOT
from rules.vof.model.state import Clue, FateState, FateTurn, Sheet
from rules.vof.model.tables import ARCANA, CAMP_NAMES, KIND_NAMES
from rules.vof.model.voice import voiced


class Statement(NamedTuple):
    subject: str
    text: Text
    fits: list[str]


def _statements(pcs: list[Sheet], who: str) -> Iterator[Statement]:
    """Each property that the public sheets show, and its opposite."""

    def both(subject: str, key: str, value: str | int, holds: Callable[[Sheet], bool]) -> Iterator[Statement]:
        for truth in (True, False):
            fits = [sheet.seat for sheet in pcs if holds(sheet) == truth]
            yield Statement(subject, say(f"vof.clue.{key}", who=who, value=value, truth=truth), fits)

    def about(model: Sheet) -> Iterator[Statement]:
        yield from both("camp", "camp", CAMP_NAMES[model.camp], lambda pc: pc.camp == model.camp)
        yield from both("order", "order_within", model.order, lambda pc: pc.order <= model.order)
        yield from both("exact order", "order", model.order, lambda pc: pc.order == model.order)
        yield from both("dt", "dt_within", model.starting_dt, lambda pc: pc.starting_dt <= model.starting_dt)

    def owning(arcanum: int) -> Iterator[Statement]:
        yield from both("arcanum", "arcanum", ARCANA[arcanum].name, lambda pc: pc.henchman(arcanum) is not None)

    def of_kind(kind: str, name: str) -> Iterator[Statement]:
        yield from both("kind", "kind", name, lambda pc: any(one.kind == kind for one in pc.henchmen))
        yield from both("kind", "pair", name, lambda pc: sum(one.kind == kind for one in pc.henchmen) > 1)

    for sheet in pcs:
        yield from about(sheet)
    for arcanum in sorted({one.arcanum for sheet in pcs for one in sheet.henchmen}):
        yield from owning(arcanum)
    for kind, name in KIND_NAMES.items():
        yield from of_kind(kind, name)
    yield from both("order", "order_odd", "", lambda pc: pc.order % 2 == 1)
    yield from both("dt", "dt_odd", "", lambda pc: pc.starting_dt % 2 == 1)


def _wanted_size(state: FateState, given: int, field: int) -> int:
    """The field shrinks evenly. A script of few riddles leaves two suspects, so the last step is a guess."""
    pcs = len(state.sheets)
    planned = max(given + 1, sum(not riddle.clue for riddle in state.script.riddles) - state.voided)
    last = 2 if planned <= pcs - 2 else 1
    return max(1, min(field - 1, pcs - (pcs - last) * (given + 1) // planned))


def _generate(turn: FateTurn) -> Statement:
    state = turn.state
    field = set(state.suspects)
    wanted = _wanted_size(state, sum(clue.fits is not None for clue in state.clues), len(field))
    told = [clue.text for clue in state.clues]
    statements = _statements(state.pcs, state.script.story.target_called)
    true = [one for one in statements if state.script.target in one.fits]
    true = [one for one in true if one.text not in told] or true

    def miss(statement: Statement) -> tuple[bool, bool, bool, int]:
        left = len(field.intersection(statement.fits))
        # "Not seventh in the order" is always to be had, and so the dullest.
        dull = statement.subject == "exact order"
        return (
            left == len(field) > 1,
            left < wanted,
            len(statement.fits) == len(state.sheets),
            2 * abs(left - wanted) + dull,
        )

    least = min(map(miss, true))
    best = [one for one in true if miss(one) == least]
    label = say("vof.roll.clue")
    subject = turn.pick(f"clue/{state.riddle}/subject", label, sorted({one.subject for one in best}))
    return turn.pick(f"clue/{state.riddle}/statement", label, [one for one in best if one.subject == subject])


def _in_the_story(state: FateState, clue: Clue) -> Text:
    if state.current.clue:
        return say("vof.clue.written", clue=clue.text)
    frames = state.script.story.clue_frames or [CLUE_SLOT]
    # By the public hash of the seed, so that a second game does not open with the same one.
    first = derive(seed_hash(state.seed), "clue frame", len(frames))
    frame = frames[(first + clue.riddle) % len(frames)]
    before, after = (voiced(state, frame, part) for part in frame.split(CLUE_SLOT))
    return say("vof.clue.told", before=before, clue=clue.text, after=after)


def give(turn: FateTurn) -> Text:
    state = turn.state
    if state.clues and state.clues[-1].riddle == state.riddle:
        # The ST has overruled a verdict, and the riddle has been solved anew.
        return _in_the_story(state, state.clues[-1])
    given = state.given_clues.get(state.riddle)
    if written := state.current.clue:
        clue = Clue(riddle=state.riddle, text=say("core.text", text=written), salt=state.salt)
    elif given and given.salt != state.salt:
        # A rewind has changed the dice, which would hand the table a second clue for one riddle.
        clue = given.model_copy(update={} if state.script.target in (given.fits or ()) else {"fits": None})
    else:
        statement = _generate(turn)
        clue = Clue(riddle=state.riddle, text=statement.text, fits=statement.fits, salt=state.salt)
    if clue.fits is not None:
        state.suspects = [seat for seat in state.suspects if seat in clue.fits]
    state.clues.append(clue)
    state.given_clues[state.riddle] = clue.model_copy()
    return _in_the_story(state, clue)


def sheets_changed(state: FateState) -> bool:
    """A generated clue speaks of the sheets as they were. False if there is none that has yet to say so."""
    current = [clue for clue in state.clues if clue.fits is not None and not clue.outdated_by]
    for clue in current:
        clue.outdated_by = "sheets"
    return bool(current)


def recap(state: FateState) -> Text:
    return say(
        "vof.clue.recap",
        clues=[[clue.riddle, clue.text, clue.outdated_by, state.names(clue.fits or [])] for clue in state.clues],
        wrong=state.names(state.wrong_guesses),
    )
