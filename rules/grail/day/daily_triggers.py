"""The events outside battle that set off triggers: someone's arrival, and dawn."""

from collections.abc import Collection

from rules.core.text.notices import say
from rules.grail.battle import firing
from rules.grail.content.abilities import Moment
from rules.grail.content.intrigue import Kind
from rules.grail.effects import checks, modifiers, triggers
from rules.grail.effects.triggers import Firing, Occasion
from rules.grail.intel.knowledge import place_in_line
from rules.grail.model import tale
from rules.grail.model.scenes import Mark, Party
from rules.grail.model.state import GrailTurn
from rules.grail.model.story import confide


def _awaiting(turn: GrailTurn, seat: str, spot: str, idle: Collection[str]) -> list[tuple[str, triggers.Held]]:
    """A side's triggers at a spot, each with its character. Those of its marks serve it while it is away too.

    `idle` are the keys of the marks that the newcomer knows to step round.
    """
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
        if one.key not in idle:
            first.setdefault((one.key, one.place), (unit_id, one))
    return list(first.values())


def _is_snare(turn: GrailTurn, mark: Mark, seat: str) -> bool:
    kind = modifiers.ability(turn, mark.ability)
    return mark.side == seat and isinstance(kind, Kind) and kind.once


def _spring(turn: GrailTurn, party: Party, mark: Mark) -> None:
    state, name = turn.state, modifiers.ability(turn, mark.ability).name
    state.marks.remove(mark)
    state.sides[mark.side].score("陷阱得手")
    confide(turn, party.side, say("grail.kind.sprung", name=name))
    names = {"who": state.units[party.id].name, "owner": state.units[mark.side].name}
    tale.record(turn, say("grail.tale.snare", name=name, spot=mark.spot, **names), tale.Weight.NOTABLE)


def arrive(turn: GrailTurn, party: Party) -> None:
    """A party begins its action. A scout who is hidden sets nothing off."""
    state = turn.state
    if party.hidden:
        return
    scene, comers = f"{state.day}/{state.phases_begun}/arrival", [(unit, ()) for unit in state.members(party)]
    firings: list[Firing] = []
    near = {one.side for one in state.parties if one.order.spot == party.order.spot}
    near |= {mark.side for mark in modifiers.marks_at(turn, party.order.spot)}
    strangers = near - {"", party.side, *state.sides[party.side].allies}
    for seat in sorted(strangers, key=lambda seat: place_in_line(state, seat)):
        snares = {
            mark.ability: mark for mark in modifiers.marks_at(turn, party.order.spot) if _is_snare(turn, mark, seat)
        }
        noticed = [key for key, mark in snares.items() if party.side in mark.noticed_by]
        for unit_id, one in _awaiting(turn, seat, party.order.spot, noticed):
            fired = triggers.set_off(turn, Occasion(Moment.ARRIVAL, state.units[unit_id], scene, None, comers), [one])
            firings += fired
            if fired and one.key in snares:
                _spring(turn, party, snares.pop(one.key))
    firing.announce(turn, firings)
    firing.take_effect(turn, None, firings)


def dawn(turn: GrailTurn) -> None:
    """After the night's recovery. It is the first event of the new day."""
    state = turn.state
    for unit in state.units.values():
        unit.fired_today = []
    firing.fire(turn, None, [Occasion(Moment.DAWN, unit, f"{state.day}/dawn") for unit in state.living(state.units)])
