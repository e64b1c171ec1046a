"""The arithmetic of one blow, and how much of it each reader is shown."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import prod

from rules.core.text.notices import GM, say
from rules.grail.content import classes
from rules.grail.content.abilities import Ability, Moment, Stat, Tag
from rules.grail.effects import cards, life, modifiers
from rules.grail.effects.modifiers import Sources, ratio
from rules.grail.effects.triggers import Occasion
from rules.grail.model.scenes import Battle
from rules.grail.model.state import GrailTurn
from rules.grail.model.units import Unit


@dataclass
class Blow:
    attacker: Unit
    victim: Unit
    ability: Ability
    hits: int
    # Percent of the attack for each hit; 0 where the card deals points instead.
    share: int
    base: Fraction
    affinity: int
    true_name: int
    bonuses: Sources
    # Reductions that everyone can see, such as 防御, and those that only the victim knows of.
    stances: Sources
    wards: Sources
    negated: bool
    # The card's, and the moment's.
    tags: Collection[str]

    @cached_property
    def exact(self) -> Fraction:
        factors = (ratio(value) for _, value in (*self.bonuses, *self.stances, *self.wards))
        each = self.base * self.share / 100 if self.share else self.base
        return prod(factors, start=each * self.hits * ratio(self.affinity + self.true_name))

    @cached_property
    def damage(self) -> int:
        return 0 if self.negated else modifiers.round_half_up(self.exact)


def reckon(
    turn: GrailTurn,
    key: str,
    attacker: Unit,
    ability: Ability,
    victim: Unit,
    tags: Collection[str] = (),
    stances: Sequence[tuple[str, int]] = (),
    hits_taken: int = 0,
) -> Blow:
    card = cards.card_of(ability)
    played = {*tags, *cards.tags_of(attacker, ability)}
    dealing, taking = played | modifiers.against(victim), played | modifiers.against(attacker)
    extra_hit = 0 < card.extra_hit_after <= hits_taken
    known = turn.state.sides[attacker.side].known.get(victim.id)
    named = attacker.is_servant and victim.is_servant and known is not None and known.confirmed
    splash = [("波及", turn.pack.numbers.splash - 100)] if card.area and not victim.is_servant else []
    negation = modifiers.total(turn, victim, Stat.NEGATE, taking) if Tag.SPELL in played else 0
    return Blow(
        attacker=attacker,
        victim=victim,
        ability=ability,
        hits=card.hits and cards.number(turn, attacker, ability, Stat.HITS, dealing) + extra_hit,
        share=card.share and max(1, cards.number(turn, attacker, ability, Stat.SHARE, dealing)),
        base=modifiers.attack(turn, attacker) if card.share else Fraction(card.power),
        affinity=classes.affinity(attacker.servant_class, victim.servant_class),
        true_name=classes.LAYER if named else 0,
        bonuses=modifiers.sources(turn, attacker, Stat.DEALT, dealing),
        stances=[*stances, *splash],
        wards=modifiers.sources(turn, victim, Stat.TAKEN, taking),
        tags=played,
        negated=negation > 0
        and turn.check(
            f"{key}/negate/{victim.id}", say("grail.log.negate", who=victim.name, name=ability.name), negation
        ),
    )


def land(turn: GrailTurn, blow: Blow, *, late: bool = False) -> None:
    """Life may go below zero here: who falls is settled once all simultaneous blows have landed."""
    blow.victim.life -= blow.damage
    status = cards.card_of(blow.ability).inflicts
    if status and not blow.negated:
        life.give_status(turn, blow.victim, status, late=late)


def occasions(blows: Sequence[Blow], scene: str, battle: Battle | None) -> Iterator[Occasion]:
    """The events of blows that landed together, for those who are still standing."""
    found: dict[tuple[Moment, str], tuple[Unit, list[tuple[Unit, Collection[str]]]]] = {}
    for blow in (one for one in blows if one.hits and not one.negated):
        events = [(Moment.HITTING, blow.attacker, blow.victim), (Moment.BEING_HIT, blow.victim, blow.attacker)]
        events += [(Moment.FELLING, blow.attacker, blow.victim)] * (not blow.victim.alive)
        for moment, unit, other in events:
            found.setdefault((moment, unit.id), (unit, []))[1].append((other, blow.tags))
    for (moment, _), (unit, others) in found.items():
        if unit.alive:
            yield Occasion(moment, unit, scene, battle, others)


def _number(amount: Fraction) -> str:
    return f"{float(amount):.3f}".rstrip("0").rstrip(".")


def _named(found: Sources) -> list[str]:
    return [f"{name}{_number(ratio(value))}" for name, value in found]


def _layers(blow: Blow, true_name: int) -> Sources:
    layers = {"克制" if blow.affinity > 0 else "被克": blow.affinity, "真名": true_name}
    name = "+".join(name for name, value in layers.items() if value)
    return [(name, sum(layers.values()))] if name else []


def arithmetic(blow: Blow, viewer: str) -> str:
    """The attacker sees the sum, with the victim's wards as one number. The victim sees only terms that it knows."""
    own_blow, own_wound = viewer in (GM, blow.attacker.side), viewer in (GM, blow.victim.side)
    if not (own_blow or own_wound) or blow.negated or not blow.hits:
        return ""
    if not own_blow:
        # Any number for the blow's strength, or enough terms to solve for one, would show a true name becoming known.
        known = _named([*_layers(blow, 0), *blow.stances, *blow.wards])
        return f"已计入：{'、'.join(known)}" if known else ""
    terms = [f"{'攻击' if blow.share else '威力'}{_number(blow.base)}"]
    terms += [f"{blow.share}%"] * bool(blow.share) + [f"{blow.hits}次"] * (blow.hits > 1)
    terms += _named([*_layers(blow, blow.true_name), *blow.bonuses, *blow.stances, *(blow.wards if own_wound else ())])
    if blow.wards and not own_wound:
        terms.append(f"对方{_number(prod((ratio(value) for _, value in blow.wards), start=Fraction(1)))}")
    sign = "=" if blow.exact == blow.damage else "≈"
    return f"{'×'.join(terms)} {sign} {blow.damage}" if len(terms) > 1 or viewer == GM else ""
