"""Choosing a move for someone who is not there to choose it. Only public knowledge goes in."""

from collections.abc import Collection

from rules.core.text.notices import GM
from rules.vof.battle.combat import HARMFUL, Arena
from rules.vof.model.chances import chance_above, mean_damage
from rules.vof.model.state import Ability, Action, Henchman, Side, Style, Tactic
from rules.vof.model.tables import KIND_WORDS, PREY

# Rough worths, in points of damage.
_LOST_TURN = 2.0
_PER_BONUS_POINT = 0.8
_PER_SHIELD_POINT = 0.7


def usual(side: Side) -> Tactic:
    """For someone who has left none. The ST wins far more sieges by wearing down the strongest, who hit hardest."""
    return Tactic(style="压制" if side.seat == GM else "强攻")


def expected_damage(side: Side, own: Henchman, enemy: Side, target: Henchman) -> float:
    mean = mean_damage(own.hp, target.hp, side.bonus(own) - enemy.bonus(target))
    return min(mean, target.hp)


def _rank(style: Style, mean: float, target: Henchman) -> tuple[float, float]:
    if style == "集火":
        return -target.hp, mean
    if style == "压制":
        return target.hp, mean
    return (-mean if style == "留手" else mean), -target.hp


def worth(arena: Arena, side: Side, own: Henchman, ability: Ability, use: Action) -> float:
    target = arena.sides.get(use.seat, side).henchman(use.target) or own
    if ability.effect == "shift":
        prey = PREY[KIND_WORDS[use.detail]]
        gains = any(one.kind == prey for enemy in arena.enemies(side) for one in enemy.standing)
        gain = _LOST_TURN if gains and not any(arena.attacks(side, [own])) else 0.0
    else:
        # A henchman's HP is its dice, so help is best spent on the strongest, and a stun on the strongest too.
        strength = target.hp / own.max_hp
        gain = {
            "damage": min(ability.power, target.hp) + strength / 10,
            "heal": min(ability.power, target.max_hp - target.hp) + strength / 10,
            "revive": ability.power / 2,
            "shield": ability.power * _PER_SHIELD_POINT * strength,
            "bonus": ability.power * _PER_BONUS_POINT * strength,
            "stun": 0.0 if target.stunned else _LOST_TURN * strength,
        }.get(ability.effect, 0.0)
    return gain * chance_above(own.hp, ability.threshold - side.bonus(own))


def best_use(
    arena: Arena, side: Side, own: Henchman, ability: Ability, spared: Collection[str]
) -> tuple[float, Action] | None:
    """Harm to someone spared counts against a use."""
    scored = [
        (worth(arena, side, own, ability, use) * (-1 if ability.effect in HARMFUL and use.seat in spared else 1), use)
        for use in arena.uses(side, own, ability)
    ]
    return max(scored, key=lambda pair: pair[0], default=None)


def choose(arena: Arena, side: Side, tactic: Tactic, suspects: Collection[str]) -> Action | None:
    """None to pass, which a melee allows only to someone with no legal move."""
    melee = not arena.battle.siege
    spared = {*tactic.spared, *suspects} if melee else set(tactic.spared)
    ready = arena.ready(side)
    best: tuple[tuple[float, ...], float, Action] | None = None
    for own, enemy, target in arena.attacks(side, ready):
        mean = expected_damage(side, own, enemy, target)
        if enemy.seat in spared:
            # If someone spared must be hit, then as harmlessly as possible.
            rank: tuple[float, ...] = (
                0,
                enemy.seat not in tactic.spared,
                -mean / sum(one.hp for one in enemy.henchmen),
            )
            mean = -mean
        else:
            rank = (1, *_rank(tactic.style, mean, target))
        if best is None or rank > best[0]:
            best = rank, mean, Action(own.arcanum, enemy.seat, target.arcanum)
    value, action = (best[1], best[2]) if best else (float("-inf") if melee else 0.0, None)
    if tactic.abilities or (melee and action is None):
        for own in ready:
            for ability in own.abilities:
                # A free-text ability needs its owner to say what it is for.
                if ability.effect == "free" and not (melee and action is None):
                    continue
                if (found := best_use(arena, side, own, ability, spared)) and found[0] > value:
                    value, action = found
    return action
