"""`.使用`: a card played outside battle."""

from rules.core.syntax import for_player
from rules.core.text.notices import Refusal, say
from rules.core.text.typed import whole
from rules.core.verbs import reads, verb
from rules.grail.content.abilities import Ability
from rules.grail.effects import cards
from rules.grail.model.seats import living_side
from rules.grail.model.state import GrailTurn
from rules.grail.model.units import Unit


def peaceful_cards(turn: GrailTurn) -> dict[str, tuple[Unit, Ability]]:
    return {
        name: (unit, ability)
        for unit in turn.state.roster(turn.actor)
        for name, ability in cards.playable(turn, unit).items()
        if not (card := cards.card_of(ability)).hostile
        and (card.heal or card.restores_mana or card.grants or card.ruling)
    }


def _read_card(turn: GrailTurn, text: str) -> str:
    return whole(text, {name: name for name in peaceful_cards(turn)}) or ""


@verb(
    "use",
    for_player(
        "使用",
        usage="<魔术|物品|技能>",
        help="在战斗之外治疗或加持，每样每天一次",
        example=".使用 治愈术",
        topic="每日行动",
        place=120,
    ),
    form=None,
)
@reads(_read_card, needs=living_side)
def use_card(turn: GrailTurn, name: str) -> None:
    state, side, peaceful = turn.state, turn.state.sides[turn.actor], peaceful_cards(turn)
    if name not in peaceful:
        raise Refusal("grail.use.which", names=list(peaceful_cards(turn.seen)))
    unit, ability = peaceful[name]
    friend = cards.beneficiary(turn, unit, ability)
    obstacles = {
        "battle": state.knows_it_is_fighting(side.seat),
        "used": name in side.used_today,
        "mana": not cards.affordable(turn, unit, ability),
        "nobody": friend is None,
    }
    if why := next((why for why, holds in obstacles.items() if holds), None):
        raise Refusal("grail.use.refused", name=name, why=why)
    side.used_today.append(name)
    state.reach(side.seat)
    cards.pay(turn, unit, ability)
    used = say("grail.use.done", who=unit.name, name=name, gains=cards.benefit(turn, unit, ability))
    turn.acknowledge(used)
