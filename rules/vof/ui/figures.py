"""A PC or the ST at a glance. Everyone sees the same, and the ST can tap one to change it."""

from rules.core.text.notices import GM
from rules.core.ui.screen import Figure, Gauge
from rules.vof.model.state import FateTurn, Henchman, Sheet, Side
from rules.vof.model.tables import CAMP_NAMES, KIND_NAMES


def _label(one: Henchman) -> str:
    marks = [f"盾{one.shield}"] * bool(one.shield) + [f"+{one.boost}"] * bool(one.boost) + ["被束缚"] * one.stunned
    return " ".join([one.name, KIND_NAMES[one.kind], *marks])


def henchmen(side: Side) -> list[Gauge]:
    return [Gauge(_label(one), one.hp, one.max_hp) for one in side.henchmen]


def of(turn: FateTurn, side: Side) -> Figure:
    person, own = side.seat if turn.actor == GM else "", "你 · " * (side.seat == turn.actor)
    if not isinstance(side, Sheet):
        return Figure(side.name, gauges=henchmen(side), person=person)
    time = Gauge("DT", side.dt, max(side.dt, side.starting_dt), "reserve")
    caption = f"{own}{CAMP_NAMES[side.camp]}阵营"
    return Figure(side.name, caption, [time, *henchmen(side)], f"顺序 {side.order}", person=person)
