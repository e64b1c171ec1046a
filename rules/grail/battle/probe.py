"""试探攻击: one stealthy card, no battle and no reply."""

from collections.abc import Sequence
from dataclasses import replace

from rules.core.text.notices import GM, say
from rules.grail.battle import damage, firing
from rules.grail.content.abilities import Moment, Stat, Tag
from rules.grail.effects import cards, life, modifiers, triggers
from rules.grail.effects.triggers import Occasion
from rules.grail.model.state import GrailTurn
from rules.grail.model.story import confide, label
from rules.grail.model.units import Unit

LEAST_STEALTH = 3


def stealthy_cards(turn: GrailTurn, units: Sequence[Unit]) -> list[tuple[str, str]]:
    """Who could probe with which card."""
    return [
        (unit.id, name)
        for unit in units
        for name, ability in cards.playable(turn, unit).items()
        if cards.card_of(ability).hostile
        and cards.affordable(turn, unit, ability)
        and cards.number(turn, unit, ability, Stat.STEALTH, [Tag.PROBE]) >= LEAST_STEALTH
    ]


def strike(turn: GrailTurn, user: Unit, card: str, targets: Sequence[Unit]) -> None:
    state = turn.state
    if (user.id, card) not in stealthy_cards(turn, state.living([user.id])):
        confide(turn, user.side, say("grail.probe.wasted", card=card))
        return
    ability, victim = modifiers.held_by(turn, user, card), targets[0]
    if state.sides[victim.side].takes_hits and not cards.card_of(ability).area:
        victim = next((unit for unit in targets if unit.master == victim.id), victim)
    cards.pay(turn, user, ability)
    key = state.open_scene("probe", [user.id, victim.id])
    blow = damage.reckon(turn, f"{key}/{user.id}", user, ability, victim, [Tag.PROBE])
    damage.land(turn, blow)
    dealt = blow.damage if blow.hits and not blow.negated else None
    status = None if blow.negated else cards.card_of(ability).inflicts
    turn.log(say("grail.log.probe", who=user.name, card=card, whom=victim.name, sum=damage.arithmetic(blow, GM)))
    told = say(
        "grail.battle.blow",
        who=user.name,
        card=card,
        whom=label(state, user.side, victim),
        damage=dealt,
        sum=damage.arithmetic(blow, user.side),
        negated=blow.negated,
        status=status,
        life=None,
    )
    # The victim never finds the prober, so its triggers have no other party.
    falling = Occasion(Moment.FALLING, victim, key, tags=blow.tags)
    last_acts = triggers.set_off(turn, falling) if victim.life <= 0 else []
    firing.survives(turn, last_acts)
    confide(turn, user.side, say("grail.probe.dealt", blow=told, fell=victim.life <= 0))
    taken = say("grail.probe.taken", who=victim.name, damage=dealt, life=max(0, victim.life), status=status)
    confide(turn, victim.side, taken)
    if gains := cards.benefit(turn, user, ability):
        confide(turn, user.side, gains)
    firing.announce(turn, last_acts)
    if victim.life <= 0:
        life.fall(turn, victim, user.side)
        state.sides[user.side].known[victim.id].gone = True
    firing.take_effect(turn, None, last_acts)
    occasions = damage.occasions([blow], key, None)
    firing.fire(turn, None, [one if one.unit is user else replace(one, others=(), tags=blow.tags) for one in occasions])
