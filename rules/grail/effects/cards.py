"""Playing a card: who holds it, what it costs, its numbers in this holder's hands, and what it does for friends."""

from collections.abc import Collection

from rules.core.text.notices import Text, say
from rules.grail.content.abilities import BASIC_CARDS, Ability, Card, Stat, Tag
from rules.grail.effects import life, modifiers
from rules.grail.model.cases import put_to_gm
from rules.grail.model.state import GrailTurn
from rules.grail.model.units import Unit


def playable(turn: GrailTurn, unit: Unit) -> dict[str, Ability]:
    """Every card that this character holds, spent or not."""
    names = [*(BASIC_CARDS if unit.is_servant else ()), *unit.skills, *unit.spells, *unit.items, unit.phantasm]
    state = turn.state
    if unit.kind == "master" and turn.pack.numbers.strike and state.day and not state.servant_of(unit.id):
        names.append(modifiers.BRAWL)
    return {name: held for name in names if name and (held := modifiers.held_by(turn, unit, name)).card}


def card_of(ability: Ability) -> Card:
    assert ability.card is not None
    return ability.card


def tags_of(unit: Unit, ability: Ability) -> set[str]:
    card = card_of(ability)
    holding = {
        Tag.SPELL: card.magic or ability.name in unit.spells,
        Tag.PHANTASM: ability.name == unit.phantasm,
        Tag.FORMLESS: card.formless,
        Tag.AREA: card.area,
    }
    return {ability.name, *(tag for tag, holds in holding.items() if holds)}


def number(turn: GrailTurn, unit: Unit, ability: Ability, stat: Stat, tags: Collection[str] = ()) -> int:
    card = card_of(ability)
    printed = {
        Stat.SPEED: card.speed,
        Stat.STEALTH: card.stealth,
        Stat.DESTRUCTION: card.destruction,
        Stat.HITS: card.hits,
        Stat.SHARE: card.share,
    }
    return max(0, printed[stat] + modifiers.total(turn, unit, stat, {*tags, *tags_of(unit, ability)}))


def cost(turn: GrailTurn, unit: Unit, ability: Ability) -> int:
    return ability.mana and modifiers.scaled(turn, unit, Stat.MANA_COST, ability.mana, tags_of(unit, ability))


def sealed(turn: GrailTurn, unit: Unit, ability: Ability) -> bool:
    return ability.name == unit.phantasm and modifiers.total(turn, unit, Stat.PHANTASM_SEALED) > 0


def affordable(turn: GrailTurn, unit: Unit, ability: Ability) -> bool:
    return cost(turn, unit, ability) <= unit.mana and not sealed(turn, unit, ability)


def pay(turn: GrailTurn, unit: Unit, ability: Ability) -> None:
    unit.mana -= cost(turn, unit, ability)
    if ability.consumable and ability.name in unit.items:
        unit.items.remove(ability.name)


def beneficiary(turn: GrailTurn, unit: Unit, ability: Ability) -> Unit | None:
    return unit if card_of(ability).on == "自己" else turn.state.partner_of(unit)


def is_for_nobody(turn: GrailTurn, unit: Unit, ability: Ability) -> bool:
    """All that it does is for a partner who is no more."""
    card = card_of(ability)
    return not (card.hostile or card.guard or card.ruling) and beneficiary(turn, unit, ability) is None


def benefit(turn: GrailTurn, unit: Unit, ability: Ability, *, late: bool = False, ruled: bool = False) -> Text | None:
    """Carries out a card's friendly effects, and describes them for the user's own side."""
    card, friend = card_of(ability), beneficiary(turn, unit, ability)
    if card.ruling and not ruled:
        put_to_gm(turn, unit.side, say("grail.case.ability", who=unit.name, name=ability.name, text=card.ruling))
    if friend is None or not friend.alive or not (card.heal or card.restores_mana or card.grants):
        return None
    if card.grants:
        life.give_status(turn, friend, card.grants, late=late)
    return say(
        "grail.gains",
        who=friend.name,
        life=life.heal(turn, friend, card.heal),
        mana=life.restore_mana(turn, friend, card.restores_mana),
        status=card.grants,
    )
