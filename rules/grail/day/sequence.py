"""Who acts in what order within a phase, and the start of each action."""

from collections.abc import Iterable, Sequence

from rules.core.text.notices import Fact, say
from rules.grail.content.board import Action
from rules.grail.day import daily_triggers, traces
from rules.grail.effects import life, modifiers
from rules.grail.intel import knowledge
from rules.grail.model.parties import name_of
from rules.grail.model.scenes import Party
from rules.grail.model.state import GrailState, GrailTurn
from rules.grail.model.story import brief_gm, confide

USUAL_MINUTES = 60


def in_turn(turn: GrailTurn, parties: Sequence[Party]) -> list[Party]:
    """As the GM has ordered, else the shorter action first, else by the dice. Never by who submitted first."""
    state = turn.state

    def rank(party: Party) -> tuple[int, int, int, str]:
        if not party.lot and len(parties) > 1:
            purpose = say("grail.log.lot", who=state.units[party.id].name)
            party.lot = turn.roll(f"{state.day}/lot/{party.id}", purpose, 100)
        put = [state.precedence.index(unit) for unit in party.units if unit in state.precedence]
        options = turn.pack.place(party.order.spot).interactions
        minutes = next((one.minutes for one in options if one.name == party.order.option), USUAL_MINUTES)
        return min(put, default=len(state.precedence)) + bool(party.leader), minutes, party.lot, party.id

    return sorted(parties, key=rank)


def set_out(turn: GrailTurn, party: Party) -> None:
    """The party's action begins, and it runs into whatever has been left at the spot."""
    state, order, side = turn.state, party.order, turn.state.sides[party.side]
    party.pending = False
    if order.spot in turn.pack.board.places and order.spot not in side.visited:
        side.visited.append(order.spot)
    who = name_of(state, party.side, party)
    along = {"ally": state.units[state.party(party.leader).side].name} if party.leader else {}
    spot = turn.pack.board.show(order.spot)
    confide(turn, party.side, say("grail.sets_out", who=who, spot=spot, action=order.action, **along))
    for mark in modifiers.marks_at(turn, order.spot):
        if mark.kind == "效果" and (mark.text or mark.life):
            changes: list[Fact] = [
                [unit.name, life.graze(turn, unit, mark.life)] for unit in state.members(party) if mark.life
            ]
            confide(turn, party.side, say("grail.effect_felt", text=mark.text, changes=changes))
        elif mark.side not in ("", party.side) and mark.text:
            owner = state.units[mark.side].name
            brief_gm(turn, say("grail.digest.trespass", who=who, spot=order.spot, owner=owner, text=mark.text))
    traces.notice_marks(turn, party, turn.pack.board.around(order.spot) if party.hidden else [order.spot])
    if not party.hidden:
        traces.leave_trail(turn, party)
    daily_triggers.arrive(turn, party)


def lined_up(state: GrailState, party_ids: Iterable[str]) -> list[str]:
    return sorted(party_ids, key=lambda one: (knowledge.place_in_line(state, state.party(one).side), one))


def linked(state: GrailState, pairs: Iterable[tuple[str, str]]) -> list[list[str]]:
    """Gathers parties that are joined by any chain of pairs."""
    groups: list[set[str]] = []
    for pair in pairs:
        touching = [group for group in groups if not group.isdisjoint(pair)]
        groups = [group for group in groups if group not in touching] + [set(pair).union(*touching)]
    return sorted(lined_up(state, group) for group in groups)


def waiting(turn: GrailTurn, action: Action) -> list[Party]:
    state = turn.state
    return in_turn(
        turn, [one for one in state.parties if one.pending and one.order.action is action and state.present(one)]
    )
