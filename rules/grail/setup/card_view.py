"""A servant's card as the rules understood it, for the GM."""

from collections import Counter
from collections.abc import Collection, Sequence

from rules.core.model.layers import Tables
from rules.core.text.notices import Fact, Text, say
from rules.grail.content.abilities import Ability
from rules.grail.content.pack import GrailPack, Servant
from rules.grail.content.ranks import PARAMETERS
from rules.grail.model.state import GrailTurn
from rules.grail.setup.dealing import SERVANT_SEATS

NUMBER_NAMES = {
    "attack": "攻击",
    "life": "生命",
    "agility": "敏捷",
    "mana": "魔力",
    "perception": "感知",
    "upkeep": "维持",
}
_GIVEN_BY = {"attack": "筋力", "life": "耐久", "agility": "敏捷", "mana": "魔力", "perception": "幸运"}
_MOST_NAMED = 30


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
        ruled=bool(card and card.hits and card.ruling),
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
        discounted=bool(pack.ranks and servant.ranks and pack.ranks.defaults(servant.servant_class).attack < 100),
        appearance=servant.appearance,
        story=servant.story,
        working=[_ability(one) for one in servant.skills if not _is_free_text(one)],
        by_class=[one.name for one in pack.class_skills_of(servant) if one.name not in own],
        ruled=[_ability(one) for one in servant.skills if _is_free_text(one)],
        phantasm=_ability(servant.phantasm),
        missing=list(missing),
        unused=list(unused),
    )


def left_unwritten(entry: Tables) -> list[str]:
    """What a class's defaults had to supply."""
    given = {*entry["ranks"], *(parameter for field, parameter in _GIVEN_BY.items() if field in entry)}
    given |= {"宝具"} if "rank" in entry.get("phantasm", {}) else set()
    others = [name for field, name in (("appearance", "外貌"), ("phantasm", "宝具名")) if field not in entry]
    return [*(one for one in PARAMETERS if one not in given), *others]


def prospects(turn: GrailTurn) -> Text:
    """Who is sure to be summoned, and who may not be."""
    state = turn.state
    assigned = {
        side.assigned: state.units[seat].name or side.nickname for seat, side in state.sides.items() if side.assigned
    }
    spoken_for = [one.servant_class for one in turn.pack.servants if one.name in assigned]
    own = [one for one in turn.pack.servants if one.own and one.name not in assigned]
    classes = Counter(one.servant_class for one in own if one.servant_class not in spoken_for)
    seats = max(0, min(len(state.sides), SERVANT_SEATS) - len(assigned))
    return say(
        "grail.card.prospects",
        own=[[one.name, one.servant_class] for one in own[:_MOST_NAMED]],
        more=max(0, len(own) - _MOST_NAMED),
        assigned=[[name, master] for name, master in assigned.items()],
        blocked=[one.name for one in own if one.servant_class in spoken_for][:_MOST_NAMED],
        shared=[one for one, count in classes.items() if count > 1],
        short=[len(classes), seats, len(state.sides) < SERVANT_SEATS] if len(classes) > seats else None,
    )
