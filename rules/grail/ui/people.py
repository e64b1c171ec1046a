"""Those whom a side knows of, at a glance. It is what `.情报` tells."""

from rules.core.ui.screen import Person
from rules.grail.intel.dossiers import dossier, subjects
from rules.grail.model.state import GrailTurn
from rules.grail.model.story import full_label
from rules.grail.model.units import Side, Unit


def _person(turn: GrailTurn, side: Side, unit: Unit) -> Person:
    known = side.known[unit.id]
    ally, hearsay = unit.id in side.allies, known.heard_day > known.seen_day
    seen = f"{'听说在' if hearsay else '最后见到'}：第{known.last_day}天 {known.seen_at}".strip()
    badges = {
        "从者": unit.is_servant and known.confirmed,
        "已倒下": known.gone,
        "盟友": ally,
        "可传信": known.in_touch and not (ally or known.gone),
    }
    return Person(
        str(known.number),
        full_label(turn.state, side.seat, unit),
        glance=f"{known.number}号 · {seen if known.last_day else '还没见过面'}",
        badges=[badge for badge, shown in badges.items() if shown],
        gone=known.gone,
        dossier=dossier(turn, side.seat, unit),
        unreachable="" if known.in_touch else "交谈过或交过手之后，才能写信、结盟或告知。",
    )


def known_to(turn: GrailTurn) -> list[Person]:
    side = turn.state.sides.get(turn.actor)
    return [_person(turn, side, unit) for unit in subjects(turn, side.seat)] if side else []
