"""The mechanics of the Other World: who may do what, and what comes of it.

Dice and narration are handed in, so a real battle and the ST's simulated odds run the same code.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from rules.core.text.notices import GM, Fact, Refusal, say
from rules.vof.model.state import Ability, Action, Battle, Ending, Henchman, Side
from rules.vof.model.tables import KIND_NAMES, KIND_WORDS, PREY, damage

HARMFUL = ("damage", "stun")
# Without a limit, healing could keep pace with damage for ever.
REGENERATIONS = 3


class Narrator(Protocol):
    def __call__(self, key: str, /, **facts: Fact) -> None: ...


def ability_named(henchman: Henchman, name: str) -> Ability | None:
    return next((one for one in henchman.abilities if one.name == name), None)


@dataclass
class Arena:
    battle: Battle
    # In order of action; the ST comes last, and only in a siege.
    sides: dict[str, Side]
    # (whose action, which roll of it, the side that rolls, its henchman) → the sum of its HP in dice.
    roll: Callable[[str, str, Side, Henchman], int]
    narrate: Narrator
    st_acts_once: bool
    # A melee's length, or the rounds without damage after which a siege goes to the ST.
    limit: int
    directed_edge: int = 0

    def enemies(self, side: Side) -> list[Side]:
        if self.battle.siege and side.seat != GM:
            return [self.sides[GM]]
        return [other for other in self.sides.values() if other is not side]

    def allies(self, side: Side) -> list[Side]:
        return [other for other in self.sides.values() if (other.seat == GM) == (side.seat == GM)]

    def ready(self, side: Side) -> list[Henchman]:
        if side.seat != GM:
            return side.standing
        battle = self.battle
        if self.st_acts_once and battle.acted:
            return []
        return [one for one in side.standing if one.arcanum not in battle.acted and one.arcanum not in battle.resting]

    def attacks(
        self, side: Side, attackers: list[Henchman], *, lifted: bool | None = None
    ) -> Iterator[tuple[Henchman, Side, Henchman]]:
        lifted = self.battle.triangle_lifted if lifted is None else lifted
        enemies = self.enemies(side)
        for own in attackers:
            prey = PREY[own.kind]
            for enemy in enemies:
                for target in enemy.henchmen:
                    if target.hp and (lifted or target.kind == prey):
                        yield own, enemy, target

    def reach(self, side: Side, ability: Ability) -> list[tuple[Side, Henchman]]:
        """The henchmen on whom an ability can be used."""
        if ability.effect in HARMFUL:
            return [(enemy, one) for enemy in self.enemies(side) for one in enemy.standing]
        friends = [(ally, one) for ally in self.allies(side) for one in ally.henchmen]
        if ability.effect == "heal":
            return [(ally, one) for ally, one in friends if 0 < one.hp < one.max_hp]
        return [(ally, one) for ally, one in friends if bool(one.hp) != (ability.effect == "revive")]

    def uses(self, side: Side, own: Henchman, ability: Ability) -> list[Action]:
        if ability.passive or ability.uses:
            return []
        if ability.effect == "free":
            return [Action(own.arcanum, ability=ability.name)]
        if ability.effect == "shift":
            return [Action(own.arcanum, ability=ability.name, detail=kind) for kind in PREY if kind != own.kind]
        return [Action(own.arcanum, other.seat, one.arcanum, ability.name) for other, one in self.reach(side, ability)]

    def can_act(self, side: Side, own: Henchman) -> bool:
        return any(self.attacks(side, [own])) or any(self.uses(side, own, ability) for ability in own.abilities)

    def fault(
        self, side: Side, action: Action, *, after: Sequence[Action] | None = None, directed: bool = False
    ) -> Refusal | None:
        """Why an action is not legal now. For one queued `after` others, only what waiting will not mend."""
        later = after is not None
        own = side.henchman(action.own)
        if own is None or not own.hp:
            return Refusal("vof.battle.fallen", name=own.name if own else "")
        if not later and own not in self.ready(side):
            return Refusal("vof.battle.has_acted", name=own.name)
        if action.ability:
            return self._ability_fault(side, own, action, later)
        enemy = next((one for one in self.enemies(side) if one.seat == action.seat), None)
        if enemy is None:
            return Refusal("vof.battle.not_an_enemy", siege=self.battle.siege)
        target = enemy.henchman(action.target)
        if target is None or not target.hp:
            return Refusal("vof.battle.fallen", name=target.name if target else "")
        may_shift = any(queued.detail in PREY for queued in after or ())
        # To lift the triangle only when the target is out of reach would show who it is, so direction always does.
        if not (self.battle.triangle_lifted or directed or PREY[own.kind] == target.kind or may_shift):
            kinds = [KIND_NAMES[kind] for kind in (own.kind, PREY[own.kind], target.kind)]
            return Refusal("vof.battle.triangle", own=own.name, target=target.name, kinds=kinds)
        return None

    def _ability_fault(self, side: Side, own: Henchman, action: Action, later: bool) -> Refusal | None:
        ability = ability_named(own, action.ability)
        if ability is None or ability.passive or ability.uses:
            return Refusal("vof.battle.unusable", name=action.ability, passive=bool(ability and ability.passive))
        wounds_may_come = later and ability.effect in ("heal", "revive")
        if ability.effect == "free" or wounds_may_come or action in self.uses(side, own, ability):
            return None
        return Refusal("vof.battle.out_of_reach", name=ability.name, effect=ability.effect)

    def perform(self, side: Side, action: Action, how: str) -> None:
        """Carries out a legal action. `how` says whether it was chosen, automatic or directed."""
        own = side.henchman(action.own)
        assert own is not None
        occasion = f"{self.battle.round}/{side.seat}/{own.arcanum}"
        if side.seat == GM:
            self.battle.acted.append(own.arcanum)
        other = self.sides.get(action.seat, side)
        target = other.henchman(action.target) or own
        facts: dict[str, Fact] = {"name": side.name, "own": own.name, "how": how}
        bonus = side.bonus(own) + (self.directed_edge if how == "directed" else 0)
        ability = ability_named(own, action.ability)
        total = self.roll(occasion, "ability" if ability else "attack", side, own) + bonus
        facts["roll"] = [own.hp, bonus, total]
        if ability:
            ability.uses += 1
            success = total > ability.threshold
            self.narrate("ability", ability=ability.name, threshold=ability.threshold, success=success, **facts)
            if success:
                self._take_effect(side, own, ability, other, target, action.detail)
            return
        defence = self.roll(occasion, "defence", other, target) + other.bonus(target)
        guard = [target.hp, other.bonus(target), defence]
        self.narrate("attack", enemy=other.name, target=target.name, defence=guard, **facts)
        dealt = damage(total, defence)
        self._wound(other, target, dealt + own.passive("damage") if dealt else 0)

    def _wound(self, owner: Side, target: Henchman, amount: int) -> None:
        dealt = max(0, amount - target.passive("shield"))
        absorbed = min(dealt, target.shield)
        dealt -= absorbed
        if absorbed:
            target.shield -= absorbed
        if dealt:
            target.hp = max(0, target.hp - dealt)
            self.battle.quiet_since = self.battle.round
        self.narrate("wound", target=target.name, dealt=dealt, blocked=amount - dealt, hp=target.hp)
        if not target.hp:
            target.stunned = False
            if not owner.standing and owner.seat != GM:
                self.narrate("death", name=owner.name)

    def _take_effect(
        self, side: Side, own: Henchman, ability: Ability, other: Side, target: Henchman, detail: str
    ) -> None:
        effect, power = ability.effect, ability.power
        if effect in ("heal", "revive"):
            target.hp = min(target.max_hp, target.hp + power)
        elif effect == "shield":
            target.shield += power
        elif effect == "bonus":
            target.boost += power
        elif effect == "stun":
            target.stunned = True
        elif effect == "shift":
            own.kind = KIND_WORDS[detail]
        elif effect == "free":
            self.battle.unresolved = say(
                "vof.battle.resolve", name=side.name, ability=ability.name, text=ability.text, aim=detail
            )
        shown = [ability.text, detail] if effect == "free" else KIND_NAMES[own.kind]
        self.narrate(f"effect.{effect}", owner=other.name, target=target.name, power=power, hp=target.hp, detail=shown)
        if effect == "damage":
            self._wound(other, target, power)

    def ending(self, target: str) -> Ending | None:
        battle = self.battle
        round_over = not battle.waiting
        if not battle.siege:
            if not self.sides[target].standing:
                return "target_died"
            return "target_survived" if round_over and battle.round >= self.limit else None
        if not self.sides[GM].standing:
            return "st_beaten"
        if not any(side.standing for side in self.enemies(self.sides[GM])):
            return "pcs_beaten"
        return "stalemate" if round_over and battle.round - battle.quiet_since >= self.limit else None

    def begin_round(self) -> None:
        battle = self.battle
        battle.round += 1
        battle.waiting = list(self.sides)
        battle.acted, battle.resting, battle.directed, battle.plans = [], [], {}, {}
        self.narrate("round", round=battle.round, last=None if battle.siege else self.limit)
        for side in self.sides.values():
            for one in side.standing:
                for ability in one.abilities:
                    regenerates = ability.passive and ability.effect == "heal" and ability.uses < REGENERATIONS
                    if regenerates and one.hp < one.max_hp:
                        ability.uses += 1
                        one.hp = min(one.max_hp, one.hp + ability.power)
                        self.narrate("regenerated", name=side.name, own=one.name, ability=ability.name, hp=one.hp)

    def begin_turn(self, side: Side, *, directed: bool = False) -> bool:
        """Whether the side has a move to make. Asking again changes nothing."""
        if not side.standing:
            return False
        if stunned := [one for one in side.standing if one.stunned]:
            for one in stunned:
                one.stunned = False
            self.narrate("stunned", name=side.name, own=[one.name for one in stunned], st=side.seat == GM)
            if side.seat != GM:
                return False
            self.battle.resting += [one.arcanum for one in stunned]
        self.check_triangle()
        if directed or any(self.can_act(side, one) for one in self.ready(side)):
            return True
        if side.seat != GM or not self.battle.acted:
            self.narrate("no_move", name=side.name)
        return False

    def check_triangle(self) -> None:
        """It is lifted for as long as the ST, or the PCs between them, could attack nobody under it."""
        standing = [side for side in self.sides.values() if side.standing]
        able = {side.seat == GM for side in standing if any(self.attacks(side, side.standing, lifted=False))}
        stuck = able != {side.seat == GM for side in standing}
        if len(standing) > 1 and stuck != self.battle.triangle_lifted:
            self.battle.triangle_lifted = stuck
            self.narrate("lifted" if stuck else "restored")

    def play(self, side: Side, action: Action | None, how: str) -> None:
        """One move, or a pass. The ST stays at the head of the order until it passes or has no move left."""
        self.battle.turns += 1
        if action:
            self.perform(side, action, how)
        else:
            self.narrate("passed", name=side.name, how=how)
            if side.seat == GM and how == "chosen":
                # A stalemate is the ST's win, so it cannot be had by waiting for it.
                self.battle.quiet_since = min(self.battle.round, self.battle.quiet_since + 1)
        if action is None or side.seat != GM:
            self.battle.waiting.pop(0)
