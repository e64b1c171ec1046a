"""Exact odds of pools of six-sided dice."""

from functools import cache

from rules.vof.model.tables import damage


@cache
def _totals(dice: int) -> dict[int, float]:
    if not dice:
        return {0: 1.0}
    fewer = _totals(dice - 1)
    return {total: sum(fewer.get(total - face, 0) for face in range(1, 7)) / 6 for total in range(dice, 6 * dice + 1)}


@cache
def chance_above(dice: int, threshold: int) -> float:
    return sum(chance for total, chance in _totals(dice).items() if total > threshold)


@cache
def mean_damage(attack_dice: int, defence_dice: int, edge: int) -> float:
    """`edge` is the attacker's bonus less the defender's."""
    # Taking away a die is the same as adding one and taking away 7.
    both = _totals(attack_dice + defence_dice)
    return sum(chance * damage(total + edge, 7 * defence_dice) for total, chance in both.items())
