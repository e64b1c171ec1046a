"""Phase 2, 区域互动."""

from collections.abc import Sequence
from itertools import combinations

from rules.core.text.notices import say
from rules.grail.content.board import Action
from rules.grail.day import events, finding, meetings
from rules.grail.day.sequence import lined_up, set_out
from rules.grail.model.parties import go_together
from rules.grail.model.scenes import Party, Step
from rules.grail.model.state import GrailTurn


def visit(turn: GrailTurn, party: Party) -> None:
    """Hidden scouts are told nothing more: to them a visitor must look like any bystander."""
    state, place = turn.state, party.order.spot
    set_out(turn, party)
    scene = state.open_scene("interact", [party.id])
    for interaction in turn.pack.place(place).interactions:
        if interaction.name == party.order.option:
            events.happen(turn, party, interaction, scene)
    side = state.sides[party.side]
    for rumour in turn.pack.rumours:
        if side.tip and (side.tip.rumour, side.tip.place) == (rumour.name, place):
            side.tip = None
            events.apply_outcome(turn, party, rumour, f"{scene}/rumour", rumour.name)
    events.roll_event(turn, party, Action.INTERACT, place)
    if bystander := finding.bystander_at(turn, place):
        finding.sight(turn, party, [([bystander], place)], say("grail.passer_by"), scene)


def begin(turn: GrailTurn, parties: Sequence[Party]) -> list[Step]:
    for party in parties:
        visit(turn, party)
    opened = []
    for place in turn.pack.board.places:
        visitors = [party for party in parties if party.order.spot == place]
        if any(one.side != other.side and not go_together(one, other) for one, other in combinations(visitors, 2)):
            opened.append(meetings.open_meeting(turn, lined_up(turn.state, (party.id for party in visitors)), place))
    return [Step(kind="meetings", meetings=opened)]
