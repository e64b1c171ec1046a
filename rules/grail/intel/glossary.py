"""What can be looked up in a war, and by whom."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import partial

from rules.core.text.notices import GM, Fact, Text, say
from rules.core.text.terms import Term
from rules.grail.content.abilities import BASIC_CARDS, Ability, Card
from rules.grail.content.pack import GrailPack, Status
from rules.grail.content.places import Happening, Interaction, Outcome, Place
from rules.grail.model.state import GrailTurn

# The facts in which the rules name an ability, and never put anyone's own words.
_NAMING_FACTS = ("card", "status", "conditions")
# Elsewhere `name` may be a character's, which its player chose.
_NAMING_MESSAGES = (
    "grail.ability",
    "grail.event.gain",
    "grail.event.enough",
    "grail.deploy.field",
    "grail.deploy.item",
)
_LISTING_FIELDS = ("技能", "宝具", "魔术", "物品")


def named_by(text: Text) -> Iterator[str]:
    facts = [text.facts.get(name) for name in (*_NAMING_FACTS, *["name"] * (text.key in _NAMING_MESSAGES))]
    for fact in facts:
        yield from (one for one in (fact if isinstance(fact, list) else [fact]) if isinstance(one, str))
    if isinstance(arithmetic := text.facts.get("sum"), str):
        yield from (factor.split(" ")[0].rstrip("0123456789.") for factor in arithmetic.split("×"))


def _statuses_of(ability: Ability) -> list[str]:
    return [name for name in (ability.card.inflicts, ability.card.grants) if name] if ability.card else []


def _outcomes(happening: Happening) -> list[Outcome]:
    return [one for one in (happening, happening.success, happening.failure) if one]


def _public(pack: GrailPack) -> set[str]:
    """What holds in any war on this pack: class skills, and the statuses that any master can come by."""
    happenings = [one for place in map(pack.place, pack.board.places) for one in (*place.interactions, *place.events)]
    outcomes = [outcome for one in happenings for outcome in _outcomes(one)]
    return {
        *(skill.name for skill in pack.class_skills),
        *(pack.numbers.seal_boost, pack.numbers.field_bonus, pack.numbers.preparation_bonus),
        *(status for one in (*pack.spells, *pack.items) for status in _statuses_of(one)),
        *(status for one in outcomes for status in (one.status, one.servant_status) if status),
    }


def _held(turn: GrailTurn) -> set[str]:
    """What the reader's own sheet shows."""
    state = turn.state
    units = [unit for unit in state.units.values() if unit.side == turn.actor]
    names = {name for unit in units for name in (*unit.skills, unit.phantasm, *unit.spells, *unit.items)}
    names |= {condition.name for unit in units for condition in unit.conditions}
    own = {unit.id for unit in units}
    borne = [mark for mark in state.marks if mark.unit in own and mark.in_force(state.day)]
    return names | {mark.ability for mark in state.marks if mark.side == turn.actor or mark in borne}


def _learnt(turn: GrailTurn) -> set[str]:
    """What the reader's `.情报` shows."""
    known = turn.state.sides[turn.actor].known.values() if turn.actor in turn.state.sides else ()
    listed = [clue.value for one in known for field, clue in one.clues.items() if field in _LISTING_FIELDS]
    return {name for value in listed for name in value.split("、")}


def _card(ability: Ability, card: Card, *, own: bool) -> Text:
    numbers = card.model_dump()
    numbers.update(ruling=card.ruling if own else "", ruled=bool(card.ruling))
    return say("glossary.grail.card", mana=ability.mana, consumable=ability.consumable, **numbers)


def _effect(turn: GrailTurn, ability: Ability, *, own: bool, secret: Collection[str]) -> Text:
    """Made from the numbers alone. A description may tell whose it is, so only its holder reads that."""
    printed = turn.pack.abilities.get(ability.name)

    def tags(names: Iterable[str]) -> list[Text]:
        return [say("glossary.grail.tag", tag="" if name in secret else name) for name in names]

    modifiers = [
        say(
            "glossary.grail.modifier",
            stat=one.stat,
            value=one.value,
            partner=one.on == "搭档",
            when=tags(one.when),
            unless=tags(one.unless),
        )
        for one in ability.modifiers
    ]
    # These two hold wherever their place does.
    timed = ability.name not in (turn.pack.numbers.field_bonus, turn.pack.numbers.preparation_bonus)
    return say(
        "glossary.grail.effect",
        modifiers=modifiers,
        card=_card(ability, ability.card, own=own) if ability.card else None,
        lasts=[printed.rounds, printed.days] if isinstance(printed, Status) and timed else None,
    )


def _ability_terms(turn: GrailTurn) -> Iterator[Term]:
    pack = turn.pack
    abilities = pack.abilities | turn.state.custom
    held, public = set(abilities) if turn.actor == GM else _held(turn), _public(pack)
    seen = held | _learnt(turn)
    secret = abilities.keys() - seen - public - BASIC_CARDS.keys()
    givers: dict[str, list[str]] = {}
    for ability in abilities.values():
        for status in _statuses_of(ability):
            givers.setdefault(status, []).append(ability.name)

    def entry(ability: Ability) -> Text:
        own = ability.name in held
        statuses: list[Fact] = [
            [name, _effect(turn, abilities[name], own=False, secret=secret)]
            for name in _statuses_of(ability)
            if name in abilities
        ]
        return say(
            "glossary.grail.ability",
            name=ability.name,
            text=ability.text if own and not isinstance(ability, Status) else "",
            effect=_effect(turn, ability, own=own, secret=secret),
            statuses=statuses,
        )

    for name, ability in abilities.items():
        if name in BASIC_CARDS and name not in turn.state.custom:
            # The rulebook has them.
            continue
        sources = [name, *givers.get(name, ())]
        if name in public and name in turn.state.custom:
            # That the GM has changed it would hint that somebody has it.
            yield Term([name], partial(entry, pack.abilities[name]), weight=1)
        known = seen.intersection(sources) or (name in public and name not in turn.state.custom)
        yield Term([name], partial(entry, ability), None if known else sources, weight=1)


def _outcome(outcome: Outcome | None) -> Text:
    """Which item or spell it gives is for whoever finds it."""
    outcome = outcome or Outcome(text="")
    return say(
        "glossary.grail.outcome",
        **outcome.model_dump(include={"life", "servant_life", "max_mana", "status", "servant_status", "clue"}),
        item=bool(outcome.item),
        spell=bool(outcome.spell),
    )


def _interaction(offers: Iterable[tuple[Place, Interaction]]) -> Text:
    lines = [
        say(
            "glossary.grail.interaction",
            name=one.name,
            place=place.name,
            minutes=one.minutes,
            always=_outcome(one),
            check=one.check,
            success=_outcome(one.success),
            failure=_outcome(one.failure),
        )
        for place, one in offers
    ]
    return say("core.lines", lines=lines)


def describe_place(pack: GrailPack, place: Place, notes: Sequence[str] = (), **heading: Fact) -> Text:
    return say(
        "grail.place",
        code=pack.board.codes[place.name],
        name=place.name,
        text=place.text,
        peaceful=place.no_battle,
        options=[[one.name, one.minutes] for one in place.interactions],
        notes=list(notes),
        **heading,
    )


def _place_terms(pack: GrailPack) -> Iterator[Term]:
    offered: dict[str, list[tuple[Place, Interaction]]] = {}
    for place in map(pack.place, pack.board.places):
        yield Term([place.name], partial(describe_place, pack, place, game=pack.name), weight=-1)
        for one in place.interactions:
            offered.setdefault(one.name, []).append((place, one))
    yield from (Term([name], partial(_interaction, offers), weight=1) for name, offers in offered.items())


def terms(turn: GrailTurn) -> list[Term]:
    return [*_place_terms(turn.pack), *_ability_terms(turn)]
