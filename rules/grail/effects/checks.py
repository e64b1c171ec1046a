"""Attribute checks."""

from collections.abc import Iterable, Sequence

from rules.core.text.notices import say
from rules.grail.content.abilities import Stat, Tag
from rules.grail.effects.modifiers import shared_total, total
from rules.grail.model.state import GrailTurn
from rules.grail.model.units import Unit

CONFIRMED_BONUS = 10


def attribute(turn: GrailTurn, unit: Unit, stat: Stat, tag: Tag) -> int:
    return unit.attributes.get(stat, 0) + total(turn, unit, stat, [tag])


def champion(units: Sequence[Unit]) -> Unit:
    """Who rolls for characters that act together."""
    return next((unit for unit in units if unit.is_servant), units[0])


def insight(turn: GrailTurn, seat: str, against: Iterable[Unit]) -> int:
    """The points that a side gains on any check against someone whose identity it has confirmed."""
    # A bystander has no side.
    known = turn.state.sides[seat].known if seat else {}
    confirmed = any(not unit.is_servant and unit.id in known and known[unit.id].confirmed for unit in against)
    return CONFIRMED_BONUS if confirmed else 0


def _roll(turn: GrailTurn, key: str, unit: Unit, stat: Stat, tag: Tag, chance: int) -> bool:
    numbers = turn.pack.numbers
    held = min(numbers.check_ceiling, max(numbers.check_floor, chance))
    return turn.check(key, say("grail.log.check", who=unit.name, purpose=tag, attribute=stat), held)


def _strength(turn: GrailTurn, unit: Unit, stat: Stat, tag: Tag, against: Iterable[Unit]) -> int:
    points = turn.pack.numbers.check_step * attribute(turn, unit, stat, tag)
    return points + total(turn, unit, Stat.CHECK, [tag]) + insight(turn, unit.side, against)


def check(turn: GrailTurn, key: str, unit: Unit, stat: Stat, tag: Tag, against: Iterable[Unit] = ()) -> bool:
    return _roll(turn, key, unit, stat, tag, turn.pack.numbers.check_base + _strength(turn, unit, stat, tag, against))


def _contest(
    turn: GrailTurn, key: str, units: Sequence[Unit], tag: Tag, rivals: Iterable[Unit], resistance: int
) -> bool:
    unit = champion(units)
    chance = turn.pack.numbers.opposed_base + _strength(turn, unit, Stat.AGILITY, tag, rivals) - resistance
    return _roll(turn, key, unit, Stat.AGILITY, tag, chance)


def ambush(turn: GrailTurn, key: str, units: Sequence[Unit], victims: Sequence[Unit]) -> bool:
    """敏捷 against the best 感知 among the victims."""
    alertness = max(_strength(turn, victim, Stat.PERCEPTION, Tag.ALERT, units) for victim in victims)
    return _contest(turn, key, units, Tag.AMBUSH, victims, alertness)


def notices(turn: GrailTurn, key: str, units: Sequence[Unit], points: int = 0) -> bool:
    """感知, by whoever has the most."""
    unit = max(units, key=lambda unit: attribute(turn, unit, Stat.PERCEPTION, Tag.NOTICE))
    chance = turn.pack.numbers.check_base + _strength(turn, unit, Stat.PERCEPTION, Tag.NOTICE, ()) + points
    return _roll(turn, key, unit, Stat.PERCEPTION, Tag.NOTICE, chance)


def tail(turn: GrailTurn, key: str, units: Sequence[Unit], quarry: Sequence[Unit]) -> bool:
    """The best 感知 against the quarry's 敏捷. What helps to find or to hide counts."""
    unit = max(units, key=lambda unit: attribute(turn, unit, Stat.PERCEPTION, Tag.TAIL))
    chance = turn.pack.numbers.opposed_base + _strength(turn, unit, Stat.PERCEPTION, Tag.TAIL, quarry)
    chance += shared_total(turn, units, Stat.FIND) + shared_total(turn, quarry, Stat.BE_FOUND)
    chance -= _strength(turn, champion(quarry), Stat.AGILITY, Tag.TAIL, units)
    return _roll(turn, key, unit, Stat.PERCEPTION, Tag.TAIL, chance)


def retreat(
    turn: GrailTurn, key: str, units: Sequence[Unit], pursuers: Sequence[Sequence[Unit]], failures: int
) -> bool:
    """敏捷 against that of the fastest side in pursuit."""
    pace = max(_strength(turn, champion(side), Stat.AGILITY, Tag.PURSUIT, units) for side in pursuers)
    rivals = [unit for side in pursuers for unit in side]
    return _contest(turn, key, units, Tag.RETREAT, rivals, pace - failures * turn.pack.numbers.retreat_step)
