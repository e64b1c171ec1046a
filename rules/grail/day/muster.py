"""Orders have closed: presets fill the gaps, and the day's parties form."""

from rules.core.text.notices import say
from rules.grail.content.board import Action
from rules.grail.day import closures, docket, pursuits, schedule
from rules.grail.day.approaches import APPROACH
from rules.grail.intel import knowledge
from rules.grail.model import asides, cases
from rules.grail.model.parties import purpose
from rules.grail.model.plans import assignments, company_name, describe_order
from rules.grail.model.scenes import Approach, Manner, Party, Step
from rules.grail.model.state import GrailTurn
from rules.grail.model.story import brief_gm, confide
from rules.grail.model.units import BETRAY, IDLE, Order

ABSENCES_FLAGGED = 2


def _keep_out_of_closed_places(turn: GrailTurn, party: Party) -> None:
    if warning := closures.warning(turn, party.side, party.order, done=True):
        cases.drop_action(turn, party)
        party.order = closures.diverted(turn, party.side, party.order)
        if not party.order.pursuit:
            confide(turn, party.side, warning)
            party.cause = say("grail.course.turned_back")


def _betrayals(turn: GrailTurn) -> list[str]:
    """Those who came along in order to strike do so before anything else happens."""
    state = turn.state
    traitors = [party for party in state.parties if party.leader and party.order.reaction == BETRAY]
    for party in traitors:
        victim = state.party_of(knowledge.true_id(state.sides[party.side].numbered(party.order.whom)))
        approach = Approach(
            party=party.id, target=victim.id if victim else party.leader, manner=Manner.AMBUSH, betrays=True
        )
        knowledge.see(turn, party.side, state.members(state.party(approach.target)), party.order.spot)
        state.answers[purpose(state, APPROACH, party)] = approach.model_dump_json()
        party.order = Order(spot=party.order.spot, action=party.order.action)
        party.leader, party.pending = "", False
    return [party.id for party in traitors]


def muster(turn: GrailTurn, step: Step) -> list[Step]:
    state = turn.state
    docket.keep_up(turn, closing=True)
    for seat in sorted(state.sides):
        asides.post(turn, seat)
        for plan in assignments(state, seat):
            units = [unit.id for unit in plan.units]
            state.parties.append(Party(id=units[0], side=seat, units=units, order=plan.order))
            order = describe_order(turn, company_name(plan.units), plan.order)
            turn.log(say("grail.log.order", order=order, preset=plan.by_preset))
            if plan.by_preset:
                state.sides[seat].report.append(say("grail.preset_used", order=order))
    for side in schedule.awaited(state):
        side.absences = 0 if schedule.has_submitted(side) or side.orders else side.absences + 1
        side.score(IDLE, side.absences > 0)
        if side.absences >= ABSENCES_FLAGGED:
            brief_gm(turn, say("grail.digest.absent", who=state.units[side.seat].name, days=side.absences))
    state.course.talks = []
    pursuits.join_allies(turn)
    for party in state.parties:
        party.hidden = party.order.action is Action.SCOUT
        _keep_out_of_closed_places(turn, party)
    # All at once, so that the GM gets one message and rules while the earlier phases are played.
    for party in state.parties:
        cases.ask_ruling(turn, party)
    state.keep_close()
    traitors = _betrayals(turn)
    return [*[Step(kind="approaches", parties=traitors)] * bool(traitors), Step(kind="proceed")]
