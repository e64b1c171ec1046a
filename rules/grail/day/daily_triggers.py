"""The events outside battle that set off triggers: someone's arrival, and dawn."""

from rules.grail.battle import firing
from rules.grail.content.abilities import Moment
from rules.grail.effects import checks, modifiers, triggers
from rules.grail.effects.triggers import Firing, Occasion
from rules.grail.intel.knowledge import place_in_line
from rules.grail.model.scenes import Party
from rules.grail.model.state import GrailTurn


def _awaiting(turn: GrailTurn, seat: str, spot: str) -> list[tuple[str, triggers.Held]]:
    """A side's triggers at a spot, each with its character. Those of its marks serve it while it is away too."""
    state = turn.state
    here = [one for one in state.parties if one.side == seat and one.order.spot == spot and state.present(one)]
    units = sorted((unit for party in here for unit in state.members(party)), key=lambda unit: not unit.is_servant)
    found = [(unit.id, one) for unit in units for one in triggers.held(turn, unit, Moment.ARRIVAL)]
    for mark in modifiers.marks_at(turn, spot):
        if mark.side == seat and (roster := state.roster(seat)):
            owner = checks.champion(roster).id
            found += [(owner, one) for one in triggers.written_on(turn, mark.ability, Moment.ARRIVAL)]
    # What several of them have, such as their field, fires once.
    first: dict[tuple[str, int], tuple[str, triggers.Held]] = {}
    for unit_id, one in found:
        first.setdefault((one.key, one.place), (unit_id, one))
    return list(first.values())


def arrive(turn: GrailTurn, party: Party) -> None:
    """A party begins its action. A scout who is hidden sets nothing off."""
    state = turn.state
    if party.hidden:
        return
    scene, comers = f"{state.day}/{state.phases_begun}/arrival", [(unit, ()) for unit in state.members(party)]
    firings: list[Firing] = []
    near = {one.side for one in state.parties if one.order.spot == party.order.spot}
    near |= {mark.side for mark in modifiers.marks_at(turn, party.order.spot)}
    for seat in sorted(near - {"", party.side}, key=lambda seat: place_in_line(state, seat)):
        for unit_id, one in _awaiting(turn, seat, party.order.spot):
            firings += triggers.set_off(
                turn, Occasion(Moment.ARRIVAL, state.units[unit_id], scene, None, comers), [one]
            )
    firing.announce(turn, firings)
    firing.take_effect(turn, None, firings)


def dawn(turn: GrailTurn) -> None:
    """After the night's recovery. It is the first event of the new day."""
    state = turn.state
    for unit in state.units.values():
        unit.fired_today = []
    firing.fire(turn, None, [Occasion(Moment.DAWN, unit, f"{state.day}/dawn") for unit in state.living(state.units)])
