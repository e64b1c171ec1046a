"""Orders have closed: presets fill the gaps, and the day's parties form."""

from rules.core.text.notices import say
from rules.grail.content.board import Action
from rules.grail.day import docket, schedule
from rules.grail.model import asides, cases
from rules.grail.model.plans import assignments, company_name, describe_order
from rules.grail.model.scenes import Party, Step
from rules.grail.model.state import GrailTurn
from rules.grail.model.story import brief_gm

ABSENCES_FLAGGED = 2


def muster(turn: GrailTurn, step: Step) -> list[Step]:
    state = turn.state
    docket.keep_up(turn, closing=True)
    for seat in sorted(state.sides):
        asides.post(turn, seat)
        for plan in assignments(state, seat):
            units = [unit.id for unit in plan.units]
            scouting = plan.order.action is Action.SCOUT
            state.parties.append(Party(id=units[0], side=seat, units=units, order=plan.order, hidden=scouting))
            order = describe_order(turn, company_name(plan.units), plan.order)
            turn.log(say("grail.log.order", order=order, preset=plan.by_preset))
            if plan.by_preset:
                state.sides[seat].report.append(say("grail.preset_used", order=order))
    for side in schedule.awaited(state):
        side.absences = 0 if schedule.has_submitted(side) or side.orders else side.absences + 1
        if side.absences >= ABSENCES_FLAGGED:
            brief_gm(turn, say("grail.digest.absent", who=state.units[side.seat].name, days=side.absences))
    # All at once, so that the GM gets one message and rules while the earlier phases are played.
    for party in state.parties:
        cases.ask_ruling(turn, party)
    state.keep_close()
    return [Step(kind="proceed")]
