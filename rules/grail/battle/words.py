"""What a player may call the characters on a battlefield."""

from collections.abc import Iterator, Sequence

from rules.grail.content import classes
from rules.grail.intel.knowledge import ROLE
from rules.grail.model.state import GrailState
from rules.grail.model.story import CLASS, names_known
from rules.grail.model.units import Acquaintance, Unit

_THEIRS = ("", "对方", "对方的", "敌方", "对面", "对面的")


def own_words(units: Sequence[Unit]) -> dict[str, Unit]:
    titles = {
        word: unit
        for unit in units[::-1]
        if unit.kind != "helper"
        for word in ("从者" if unit.is_servant else "御主", *classes.words_for(unit.servant_class))
    }
    return titles | {unit.name: unit for unit in units}


def _descriptions(unit: Unit, known: Acquaintance) -> Iterator[str]:
    """Only by what the reader knows: any person may be a 御主 until they are confirmed as something else."""
    if unit.is_servant:
        yield "从者"
        yield from classes.words_for(known.clues[CLASS].value if CLASS in known.clues else None)
    elif ROLE not in known.clues or known.clues[ROLE].value == "参战者":
        yield "御主"


def target_words(
    state: GrailState, viewer: str, others: Sequence[Unit], enemies: Sequence[Unit]
) -> dict[str, list[Unit]]:
    """Each word, with all whom it fits. An ally is meant only when named."""
    known = state.sides[viewer].known
    words: dict[str, list[Unit]] = {}
    for unit in (unit for unit in others if unit.id in known):
        kinds, number = list(_descriptions(unit, known[unit.id])), known[unit.id].number
        fitting = [
            unit.appearance,
            unit.appearance.partition("：")[2],
            *(f"{number}号 {form}" for kind in kinds for form in (kind, f"（{kind}）")),
        ]
        if unit in enemies:
            fitting += [whose + kind for kind in kinds for whose in _THEIRS]
        for word in filter(None, fitting):
            words.setdefault(word, []).append(unit)
    return words | {word: [unit] for word, unit in names_known(state, viewer, others).items()}
