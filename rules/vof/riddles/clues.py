"""Clues generated from the target's sheet: always true, and each rules out someone new."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from rules.core.text.notices import Text, say
from rules.vof.model.state import Clue, FateState, FateTurn, Sheet
from rules.vof.model.tables import ARCANA, CAMP_NAMES, KIND_NAMES


class Statement(NamedTuple):
    subject: str
    text: Text
    fits: list[str]


def _statements(pcs: list[Sheet]) -> Iterator[Statement]:
    """Each property that the public sheets show, and its opposite."""

    def both(subject: str, key: str, value: str | int, holds: Callable[[Sheet], bool]) -> Iterator[Statement]:
        for truth in (True, False):
            fits = [sheet.seat for sheet in pcs if holds(sheet) == truth]
            yield Statement(subject, say(f"vof.clue.{key}", value=value, truth=truth), fits)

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
    planned = max(given + 1, sum(not riddle.clue for riddle in state.script.riddles))
    last = 2 if planned <= pcs - 2 else 1
    return max(1, min(field - 1, pcs - (pcs - last) * (given + 1) // planned))


def _generate(turn: FateTurn) -> Statement:
    state = turn.state
    earlier = [clue.fits for clue in state.clues if clue.fits is not None]
    field = set(state.sheets).intersection(*earlier)
    wanted = _wanted_size(state, len(earlier), len(field))
    told = [clue.text for clue in state.clues]
    true = [one for one in _statements(state.pcs) if state.script.target in one.fits]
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


def give(turn: FateTurn) -> Text:
    state = turn.state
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
    return clue.text


def recap(state: FateState) -> Text:
    return say(
        "vof.clue.recap",
        clues=[[clue.riddle, clue.text] for clue in state.clues],
        wrong=state.names(state.wrong_guesses),
    )
