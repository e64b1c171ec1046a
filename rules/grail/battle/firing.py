"""What triggers do once they are set off.

Nothing here is a hit, so it sets off no trigger but those on falling; and what those do cannot kill. So no chain is
longer than two.
"""

from collections.abc import Iterable, Iterator, Sequence

from rules.core.text.notices import say
from rules.grail.battle import changes
from rules.grail.battle.changes import Change, Wounds
from rules.grail.content.abilities import Moment, Stat
from rules.grail.effects import modifiers, triggers
from rules.grail.effects.triggers import Firing, Occasion
from rules.grail.intel import knowledge
from rules.grail.model.cases import put_to_gm
from rules.grail.model.scenes import Battle
from rules.grail.model.state import GrailTurn
from rules.grail.model.story import confide


def _changes(turn: GrailTurn, firing: Firing) -> Iterator[Change]:
    unit, trigger = firing.unit, firing.trigger
    partner = turn.state.partner_of(unit)
    for target in {"自己": [unit], "搭档": [partner] if partner else [], "对方": firing.others}[trigger.to]:
        lingering = trigger.event is Moment.ROUND_END and target is unit
        yield Change(unit, target, trigger.life, trigger.mana, trigger.status, lingering)
    for other in firing.others if trigger.damage else ():
        yield Change(unit, other, -modifiers.scaled(turn, other, Stat.TAKEN, trigger.damage, modifiers.against(unit)))


def _learn(turn: GrailTurn, firing: Firing) -> None:
    state, unit, trigger = turn.state, firing.unit, firing.trigger
    others = [group[0] for group in knowledge.in_neutral_order(turn, unit.side, ([one] for one in firing.others))]
    others = [one for one in others if one.alive and one.side != unit.side]
    if others and trigger.event is Moment.ARRIVAL:
        spot = state.spot_of(others[0].id)
        confide(turn, unit.side, say("grail.sighting", spot=spot, figures=knowledge.see(turn, unit.side, others, spot)))
    for other in others if trigger.confirm else ():
        knowledge.attempt(turn, [unit], other, knowledge.Trigger.CLUE, firing.scene, extra=trigger.confirm)


def _recover(turn: GrailTurn, battle: Battle | None, firing: Firing) -> None:
    unit = firing.unit
    if battle and unit.alive and (spent := triggers.recoverable(battle, unit, firing.trigger)):
        name = turn.pick(f"{firing.scene}/recover", say("grail.log.recover", who=unit.name), spent)
        battle.spent[unit.id].remove(name)
        confide(turn, unit.side, say("grail.trigger.recovers", who=unit.name, card=name))


def announce(turn: GrailTurn, firings: Iterable[Firing]) -> None:
    """To the character's own side alone: an ability that is never played keeps its name from enemies."""
    # One line for an ability, however many of its triggers fire.
    tellings: dict[tuple[str, str], str] = {}
    for firing in (one for one in firings if one.name):
        unit, trigger = firing.unit, firing.trigger
        tellings[unit.id, firing.name] = tellings.get((unit.id, firing.name), "") + trigger.tell
        if trigger.ruling:
            others = [other.name for other in firing.others]
            case = say("grail.trigger.case", who=unit.name, name=firing.name, others=others, text=trigger.ruling)
            put_to_gm(turn, unit.side, case)
    for (unit_id, name), text in tellings.items():
        unit = turn.state.units[unit_id]
        confide(turn, unit.side, say("grail.trigger.fires", who=unit.name, name=name, text=text))


def take_effect(
    turn: GrailTurn, battle: Battle | None, firings: Sequence[Firing], *, late: bool = False, lethal: bool = True
) -> Wounds:
    # All are reckoned before any is applied.
    reckoned = [change for firing in firings for change in _changes(turn, firing)]
    wounds = changes.apply(turn, battle, reckoned, late=late, lethal=lethal)
    for firing in firings:
        if firing.trigger.recover:
            _recover(turn, battle, firing)
        if firing.trigger.sees or firing.trigger.confirm:
            _learn(turn, firing)
    return wounds


def fire(turn: GrailTurn, battle: Battle | None, occasions: Iterable[Occasion], *, late: bool = False) -> Wounds:
    """For events that happen at one instant."""
    firings = [firing for occasion in occasions for firing in triggers.set_off(turn, occasion)]
    announce(turn, firings)
    return take_effect(turn, battle, firings, late=late)


def survives(turn: GrailTurn, firings: Iterable[Firing]) -> bool:
    """`firings` are those of one character's fall."""
    for firing in firings:
        if firing.trigger.survive > 0:
            firing.unit.life = min(firing.trigger.survive, modifiers.max_life(turn, firing.unit))
            return True
    return False
