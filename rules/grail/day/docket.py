"""The GM's list of custom actions follows the orders and plans as they change. A preset's waits for the close."""

from rules.core.ruleset import Turn
from rules.core.text.notices import GM, say
from rules.grail.model import cases, kinds
from rules.grail.model.plans import assignments
from rules.grail.model.scenes import Case
from rules.grail.model.state import GrailTurn


def keep_up(turn: GrailTurn, *, closing: bool = False) -> None:
    """A changed order gets a new number, so that no ruling lands on words that the GM has not read."""
    state = turn.state
    first = state.day + (state.period != "orders" and not closing)
    listed = {case.key: case for case in state.cases if case.party and case.day >= first}
    current = {
        cases.action_key(day, plan.units, plan.order): (day, plan)
        for seat, side in sorted(state.sides.items())
        for day, orders in sorted((side.planned | {state.day: side.orders}).items())
        if day >= first and any(map(kinds.is_custom, orders.values()))
        for plan in assignments(state, seat, orders)
        if kinds.is_custom(plan.order) and not plan.by_preset
    }
    fresh = {
        (day, plan.units[0].id): cases.open_action(turn, day, plan.units, plan.order)
        for key, (day, plan) in current.items()
        if key not in listed
    }
    for key, case in listed.items():
        if key not in current:
            state.cases.remove(case)
            state.case_numbers.get(case.day, {}).pop(key, None)
            _drop_rulings(turn, case, fresh.get((case.day, case.party)))


def kept_up(turn: GrailTurn) -> GrailTurn:
    """For looking at. Orders may change during a pause, when nothing brings the list up to date."""
    if not turn.state.paused_at:
        return turn
    apart = Turn(turn.ruleset, turn.state.model_copy(deep=True), turn.pack, turn.now, turn.actor)
    keep_up(apart)
    return apart


def _drop_rulings(turn: GrailTurn, gone: Case, instead: Case | None) -> None:
    """Its own, and any that has another action run into it."""
    state = turn.state
    void = [
        case
        for case in (gone, *cases.actions_of(state, gone.day))
        if case.key in state.rulings and (case is gone or state.rulings[case.key].clash == gone.party)
    ]
    for case in void:
        del state.rulings[case.key]
    if void:
        told = say(
            "grail.docket.dropped",
            who=state.units[gone.party].name,
            numbers=[case.number for case in void],
            instead=cases.describe(instead) if instead else None,
        )
        turn.tell(GM, told)
        turn.log(told)
