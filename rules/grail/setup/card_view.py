"""A servant's card as the rules understood it, for the GM."""

from collections.abc import Collection, Sequence

from rules.core.text.notices import Fact, Text, say
from rules.grail.content.abilities import Ability
from rules.grail.content.pack import GrailPack, Servant

NUMBER_NAMES = {
    "attack": "攻击",
    "life": "生命",
    "agility": "敏捷",
    "mana": "魔力",
    "perception": "感知",
    "upkeep": "维持",
}


def show_ranks(servant: Servant) -> str:
    return " ".join(parameter + rank for parameter, rank in servant.ranks.items())


def _ability(ability: Ability) -> Text:
    card = ability.card
    return say(
        "grail.card.ability",
        name=ability.name,
        rank=ability.rank,
        text=ability.text,
        mana=ability.mana,
        blows=[card.share or card.power, card.hits, bool(card.share), card.speed] if card and card.hits else None,
        ruling=card.ruling if card and card.hits else "",
    )


def _is_free_text(ability: Ability) -> bool:
    return bool(ability.card and ability.card.ruling and not ability.card.hits)


def describe_card(pack: GrailPack, servant: Servant, missing: Collection[str] = (), unused: Sequence[str] = ()) -> Text:
    """`missing` is what its author left out, and `unused` what they wrote to no effect."""
    derived = pack.ranks.numbers(servant.servant_class, servant.ranks) if pack.ranks and servant.ranks else {}
    numbers: list[Fact] = [
        [name, value, source + servant.ranks[source] if source and value == worth else ""]
        for field, name in NUMBER_NAMES.items()
        for value, (worth, source) in [(getattr(servant, field), derived.get(field, (None, None)))]
    ]
    own = {skill.name for skill in servant.skills}
    return say(
        "grail.card.shown",
        name=servant.name,
        kind=servant.servant_class,
        numbers=numbers,
        appearance=servant.appearance,
        story=servant.story,
        working=[_ability(one) for one in servant.skills if not _is_free_text(one)],
        by_class=[one.name for one in pack.class_skills_of(servant) if one.name not in own],
        ruled=[_ability(one) for one in servant.skills if _is_free_text(one)],
        phantasm=_ability(servant.phantasm),
        missing=list(missing),
        unused=list(unused),
    )
