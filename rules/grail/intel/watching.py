"""What hidden scouts, and others who are there, see of others."""

from collections.abc import Sequence

from rules.core.text.notices import say
from rules.grail.intel import knowledge
from rules.grail.model.parties import watchers
from rules.grail.model.scenes import Party
from rules.grail.model.state import GrailTurn
from rules.grail.model.story import confide, labels
from rules.grail.model.units import Unit


def witness(turn: GrailTurn, watcher: Party, groups: Sequence[Sequence[Unit]], spot: str, doing: str) -> None:
    """Tells a party what it sees, describing those who are new to it."""
    state, seat = turn.state, watcher.side
    groups = knowledge.in_neutral_order(turn, seat, groups)
    units = [unit for group in groups for unit in group]
    described = [figure for figure in knowledge.see(turn, seat, units, spot) if figure.facts["appearance"]]
    who = [labels(state, seat, group) for group in groups]
    confide(turn, seat, say("grail.witness", who=who, spot=spot, doing=doing, figures=described, hidden=watcher.hidden))


def be_watched(turn: GrailTurn, party: Party, *, loud: bool) -> list[Party]:
    """A quiet action is seen only by the scouts who had found this party."""
    state = turn.state
    seeing = [one for one in watchers(turn, party.order.spot, [party.side]) if loud or party.id in one.found]
    for watcher in seeing:
        witness(turn, watcher, [state.members(party)], party.order.spot, party.order.action)
    return seeing
