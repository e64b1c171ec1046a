"""试探攻击: one stealthy card, no battle and no reply."""

from collections.abc import Sequence
from dataclasses import replace

from rules.core.text.notices import GM, say
from rules.grail.battle import changes, damage, firing, free_text
from rules.grail.content.abilities import BASIC_CARDS, Ability, Moment, Stat, Tag
from rules.grail.effects import cards, life, modifiers, triggers
from rules.grail.effects.triggers import Occasion
from rules.grail.model import card_cases
from rules.grail.model.card_cases import CardRuling
from rules.grail.model.state import GrailTurn
from rules.grail.model.story import confide, label
from rules.grail.model.units import ATTENTION, Unit

LEAST_STEALTH = 3
# Mana spent on a probe is felt across the city, and draws the church's attention.
_MANA_TO_A_POINT = 5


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


def _victim(turn: GrailTurn, ability: Ability, targets: Sequence[Unit]) -> Unit:
    aimed = targets[0]
    if turn.state.sides[aimed.side].takes_hits and not cards.card_of(ability).area:
        return next((unit for unit in targets if unit.master == aimed.id), aimed)
    return aimed


def _scene(turn: GrailTurn, user: Unit) -> str:
    return f"{turn.state.day}/probe/{user.id}"


def is_ruled(turn: GrailTurn, user: Unit, card: str, targets: Sequence[Unit]) -> bool:
    """Asks the GM about a card's free text. False while the probe has to wait."""
    ability, scene, questions = modifiers.held_by(turn, user, card), _scene(turn, user), []
    if ability.card and ability.card.ruling and user.alive and targets:
        questions = [free_text.question(turn, scene, None, user, ability, _victim(turn, ability, targets), "指定")]
    return card_cases.settled(turn, scene, questions)


def strike(turn: GrailTurn, user: Unit, card: str, targets: Sequence[Unit]) -> None:
    ruling = card_cases.answer_to(turn.state, card_cases.stem(_scene(turn, user)))
    card_cases.drop(turn, _scene(turn, user))
    if (user.id, card) not in stealthy_cards(turn, turn.state.living([user.id])):
        confide(turn, user.side, say("grail.probe.wasted", card=card))
        return
    ability = modifiers.held_by(turn, user, card)
    victim = _victim(turn, ability, targets)
    cards.pay(turn, user, ability)
    if ruling and ruling.fails:
        confide(turn, user.side, say("grail.free_text.fails", who=user.name, card=card, own=True))
        reached = True
    else:
        reached = _land(turn, user, ability, victim, ruling)
    if ruling:
        free_text.tell_user(turn, user, card, ruling)
        for seat in (user.side, victim.side) if ruling.words else ():
            confide(turn, seat, free_text.words_for(turn, seat, ruling))
        changes.apply(turn, None, free_text.changes_of(ruling, user, [victim] * reached))
    turn.state.sides[user.side].score("试探")
    if card not in BASIC_CARDS:
        turn.state.sides[user.side].score(ATTENTION, cards.cost(turn, user, ability) // _MANA_TO_A_POINT)
    life.bestow(turn, turn.state.living(unit.id for unit in targets), turn.pack.course.wary)


def _land(turn: GrailTurn, user: Unit, ability: Ability, victim: Unit, ruling: CardRuling | None) -> bool:
    """False if it was negated."""
    state, card = turn.state, ability.name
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
    if gains := cards.benefit(turn, user, ability, ruled=free_text.is_dealt_with(ruling)):
        confide(turn, user.side, gains)
    firing.announce(turn, last_acts)
    if victim.life <= 0:
        life.fall(turn, victim, user.side)
        state.sides[user.side].known[victim.id].gone = True
    firing.take_effect(turn, None, last_acts)
    occasions = damage.occasions([blow], key, None)
    firing.fire(turn, None, [one if one.unit is user else replace(one, others=(), tags=blow.tags) for one in occasions])
    return not blow.negated
