"""`.使用`: a card played outside battle."""

from rules.core.forms import Field, Form, Option
from rules.core.syntax import for_player
from rules.core.text.notices import Refusal, say
from rules.core.text.typed import whole
from rules.core.verbs import reads, verb
from rules.grail.content.abilities import Ability
from rules.grail.effects import cards
from rules.grail.intel.glossary import card_note
from rules.grail.model.seats import is_playing, living_side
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


def _obstacle(turn: GrailTurn, name: str, unit: Unit, ability: Ability) -> str | None:
    obstacles = {
        "battle": turn.state.knows_it_is_fighting(turn.actor),
        "used": name in turn.state.sides[turn.actor].used_today,
        "mana": not cards.affordable(turn, unit, ability),
        "nobody": cards.beneficiary(turn, unit, ability) is None,
    }
    return next((why for why, holds in obstacles.items() if holds), None)


def _form(turn: GrailTurn) -> list[Form]:
    usable = [
        Option(name, name, card_note(turn, unit, ability))
        for name, (unit, ability) in (peaceful_cards(turn) if is_playing(turn) else {}).items()
        if not _obstacle(turn, name, unit, ability)
    ]
    fields, names = [Field("用什么", "chips", usable)], "、".join(one.label for one in usable)
    return [
        Form("使用", fields, "使用", "folded", say("grail.own.use"), place=10, section="sheet", saved=names)
    ] * bool(usable)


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
    form=_form,
)
@reads(_read_card, needs=living_side)
def use_card(turn: GrailTurn, name: str) -> None:
    state, side, peaceful = turn.state, turn.state.sides[turn.actor], peaceful_cards(turn)
    if name not in peaceful:
        raise Refusal("grail.use.which", names=list(peaceful_cards(turn.seen)))
    unit, ability = peaceful[name]
    if why := _obstacle(turn, name, unit, ability):
        raise Refusal("grail.use.refused", name=name, why=why)
    side.used_today.append(name)
    state.reach(side.seat)
    cards.pay(turn, unit, ability)
    used = say("grail.use.done", who=unit.name, name=name, gains=cards.benefit(turn, unit, ability))
    turn.acknowledge(used)
