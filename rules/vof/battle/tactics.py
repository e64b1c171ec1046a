"""Choosing a move for someone who is not there to choose it. Only what its side knows goes in."""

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


def ranked_attacks(
    arena: Arena, side: Side, attackers: list[Henchman], tactic: Tactic, spared: Collection[str]
) -> list[tuple[float, Action]]:
    """Best first, each with its worth."""
    found: list[tuple[tuple[float, ...], float, Action]] = []
    for own, enemy, target in arena.attacks(side, attackers):
        mean, action = expected_damage(side, own, enemy, target), Action(own.arcanum, enemy.seat, target.arcanum)
        if enemy.seat in spared:
            # If someone spared must be hit, then as harmlessly as possible.
            share = mean / sum(one.hp for one in enemy.henchmen)
            found.append(((0, enemy.seat not in tactic.spared, -share), -mean, action))
        else:
            found.append(((1, *_rank(tactic.style, mean, target)), mean, action))
    return [(value, action) for _, value, action in sorted(found, key=lambda one: one[0], reverse=True)]


def directions(arena: Arena, target: str, tactic: Tactic | None) -> list[tuple[str, Action]]:
    """For the ST in a melee, best first: each PC's attack on the target. Those whom it spares come last."""
    tactic, victim = tactic or Tactic(), arena.sides[target]
    found = []
    for side in arena.sides.values():
        if side is victim or any(one.stunned for one in side.standing):
            continue
        pairs = [(own, aim) for own in side.standing for aim in victim.standing]
        ranked = [(_rank(tactic.style, expected_damage(side, own, victim, aim), aim), own, aim) for own, aim in pairs]
        if ranked:
            rank, own, aim = max(ranked, key=lambda one: one[0])
            found.append(((side.seat not in tactic.spared, rank), side.seat, Action(own.arcanum, target, aim.arcanum)))
    return [(seat, action) for _, seat, action in sorted(found, key=lambda one: one[0], reverse=True)]


def choose(
    arena: Arena, side: Side, tactic: Tactic, suspects: Collection[str], able: list[Henchman] | None = None
) -> Action | None:
    """None to pass, which a melee allows only to someone with no legal move."""
    melee = not arena.battle.siege
    spared = {*tactic.spared, *suspects} if melee else set(tactic.spared)
    ready = arena.ready(side) if able is None else able
    nothing: tuple[float, Action | None] = (float("-inf") if melee else 0.0, None)
    value, action = next(iter(ranked_attacks(arena, side, ready, tactic, spared)), nothing)
    if tactic.abilities or (melee and action is None):
        for own in ready:
            for ability in own.abilities:
                # A free-text ability needs its owner to say what it is for.
                if ability.effect == "free" and not (melee and action is None):
                    continue
                if (found := best_use(arena, side, own, ability, spared)) and found[0] > value:
                    value, action = found
    return action
