"""What can be looked up in a war, and by whom."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import partial

from rules.core.text.notices import GM, Fact, Text, say
from rules.core.text.terms import Term
from rules.grail.content.abilities import BASIC_CARDS, Ability, Status
from rules.grail.content.pack import GrailPack
from rules.grail.content.places import Happening, Interaction, Outcome, Place
from rules.grail.effects import cards
from rules.grail.effects.cards import card_of
from rules.grail.effects.modifiers import key_of
from rules.grail.intel.trigger_words import describe_tags, describe_triggers
from rules.grail.model.state import GrailTurn
from rules.grail.model.story import label
from rules.grail.model.units import Unit

# The facts in which the rules name an ability, and never put anyone's own words.
_NAMING_FACTS = ("card", "status", "conditions")
# Elsewhere `name` may be a character's, which its player chose.
_NAMING_MESSAGES = (
    "grail.ability",
    "grail.event.gain",
    "grail.event.enough",
    "grail.deploy.field",
    "grail.deploy.item",
    "grail.gift.received",
)
_LISTING_FIELDS = ("技能", "宝具", "魔术", "物品")


def named_by(text: Text) -> Iterator[str]:
    facts = [text.facts.get(name) for name in (*_NAMING_FACTS, *["name"] * (text.key in _NAMING_MESSAGES))]
    for fact in facts:
        yield from (one for one in (fact if isinstance(fact, list) else [fact]) if isinstance(one, str))
    if isinstance(arithmetic := text.facts.get("sum"), str):
        yield from (factor.split(" ")[0].rstrip("0123456789.") for factor in arithmetic.split("×"))


def _outcomes(happening: Happening) -> list[Outcome]:
    return [one for one in (happening, happening.success, happening.failure) if one]


def _public(pack: GrailPack) -> set[str]:
    """What holds in any war on this pack: class skills, and the statuses that any master can come by."""
    happenings = [one for place in pack.on_the_map.values() for one in (*place.interactions, *place.events)]
    outcomes = [outcome for one in happenings for outcome in _outcomes(one)]
    return {
        *(skill.name for skill in (*pack.class_skills, *pack.course.statuses)),
        *(pack.numbers.seal_boost, pack.numbers.field_bonus, pack.numbers.preparation_bonus),
        *(status for one in (*pack.spells, *pack.items) for status in one.statuses),
        *(status for one in outcomes for status in (one.status, one.servant_status) if status),
    }


def _held(turn: GrailTurn) -> set[str]:
    """The keys of what the reader's own sheet shows."""
    state = turn.state
    units = [unit for unit in state.units.values() if unit.side == turn.actor]
    keys = {
        key_of(turn, unit, name)
        for unit in units
        for name in (*unit.skills, unit.phantasm, *unit.spells, *unit.items, *(one.name for one in unit.conditions))
    }
    # An item that has been used up was on the sheet too.
    keys |= {key for unit in units for key in unit.versions.values()}
    own = {unit.id for unit in units}
    borne = [mark for mark in state.marks if mark.unit in own and mark.in_force(state.day)]
    return keys | {mark.ability for mark in state.marks if mark.side == turn.actor or mark in borne}


def _learnt(turn: GrailTurn) -> dict[str, str]:
    """By key, with its holder as the reader knows them: what `.情报` lists, and the versions seen in battle."""
    state, learnt = turn.state, dict[str, str]()
    for unit_id, known in state.sides[turn.actor].known.items() if turn.actor in state.sides else ():
        if unit := state.units.get(unit_id):
            listed = [clue.value for field, clue in known.clues.items() if field in _LISTING_FIELDS]
            keys = [key_of(turn, unit, name) for value in listed for name in value.split("、")]
            learnt |= dict.fromkeys([*keys, *known.played], label(state, turn.actor, unit))
    return learnt


def describe_card(ability: Ability, *, own: bool) -> Text:
    card = card_of(ability)
    numbers = card.model_dump()
    numbers.update(ruling=card.ruling if own else "", ruled=bool(card.ruling))
    return say("glossary.grail.card", mana=ability.mana, consumable=ability.consumable, **numbers)


def _effect(turn: GrailTurn, key: str, ability: Ability, *, own: bool, secret: Collection[str]) -> Text:
    """Made from the numbers alone. A description may tell whose it is, so only its holder reads that."""
    printed = turn.pack.abilities.get(key)

    modifiers = [
        say(
            "glossary.grail.modifier",
            stat=one.stat,
            value=one.value,
            partner=one.on == "搭档",
            when=describe_tags(one.when, secret),
            unless=describe_tags(one.unless, secret),
        )
        for one in ability.modifiers
    ]
    # These hold wherever their place does, or as long as their stage of the war.
    timed = ability.name not in (turn.pack.numbers.field_bonus, turn.pack.numbers.preparation_bonus)
    timed &= ability not in (turn.pack.course.early, turn.pack.course.late, turn.pack.course.grail)
    return say(
        "glossary.grail.effect",
        modifiers=modifiers,
        triggers=describe_triggers(ability, secret),
        card=describe_card(ability, own=own) if ability.card else None,
        lasts=[printed.rounds, printed.days] if isinstance(printed, Status) and timed else None,
    )


class _Abilities:
    """As one reader may know them. All are by key."""

    def __init__(self, turn: GrailTurn) -> None:
        kinds = {kind.key for kind in turn.pack.kinds}
        self.turn = turn
        self.all = {key: one for key, one in turn.pack.abilities.items() if key not in kinds} | turn.state.custom
        self.held = set(self.all) if turn.actor == GM else _held(turn)
        self.public, self.learnt = _public(turn.pack), _learnt(turn)
        self.seen = self.held | self.learnt.keys()
        named = {one.name for key, one in self.all.items() if key in self.seen or key in self.public}
        self.secret = {one.name for one in self.all.values()} - named - BASIC_CARDS.keys()
        # By name: the holders' own versions that the reader has seen. Their mail may mean these by that name.
        self.versions: dict[str, list[str]] = {}
        self.givers: dict[str, list[str]] = {}
        for key, ability in self.all.items():
            if key != ability.name and key in self.seen:
                self.versions.setdefault(ability.name, []).append(key)
            for status in ability.statuses:
                self.givers.setdefault(status, []).append(key)

    def _entry(self, key: str, ability: Ability, whose: str = "") -> Text:
        own = key in self.held
        statuses: list[Fact] = [
            [name, _effect(self.turn, name, self.all[name], own=False, secret=self.secret)]
            for name in ability.statuses
            if name in self.all
        ]
        return say(
            "glossary.grail.ability",
            name=ability.name,
            whose=whose,
            rank=ability.rank if own else "",
            text=ability.text if own and not isinstance(ability, Status) else "",
            effect=_effect(self.turn, key, ability, own=own, secret=self.secret),
            statuses=statuses,
        )

    def _whose(self, key: str) -> str:
        if self.turn.actor == GM:
            return key.rpartition(f"的{self.all[key].name}")[0]
        return "你" if key in self.held else self.learnt[key]

    def _side_by_side(self, name: str, common: Ability | None) -> Text:
        entries = [self._entry(key, self.all[key], self._whose(key)) for key in self.versions[name]]
        return say("core.lines", lines=entries + ([self._entry(name, common)] if common else []))

    def terms(self) -> Iterator[Term]:
        custom, known = self.turn.state.custom, dict[str, Ability]()
        for key, ability in self.all.items():
            # The rulebook has the basic cards.
            if key != ability.name or (key in BASIC_CARDS and key not in custom):
                continue
            if key in self.public:
                # That the GM has changed it would hint that somebody has it.
                known[key] = self.turn.pack.abilities[key]
                yield Term([key], partial(self._entry, key, known[key]), weight=1)
            sources = [key, *self.givers.get(key, ())]
            if self.seen.intersection(sources):
                known[key] = ability
                yield Term([key], partial(self._entry, key, ability), weight=1)
            elif key in custom or key not in self.public:
                telling = [one for one in sources if one not in self.versions]
                yield Term([key], partial(self._entry, key, ability), telling, weight=1)
        for name in self.versions:
            yield Term([name], partial(self._side_by_side, name, known.get(name)), weight=1)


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
        shelter=place.shelter,
        options=[[one.name, one.minutes] for one in place.interactions],
        notes=list(notes),
        **heading,
    )


def _place_terms(pack: GrailPack) -> Iterator[Term]:
    offered: dict[str, list[tuple[Place, Interaction]]] = {}
    for place in pack.on_the_map.values():
        yield Term([place.name], partial(describe_place, pack, place, game=pack.board.region_of(place.name)), weight=-1)
        for one in place.interactions:
            offered.setdefault(one.name, []).append((place, one))
    yield from (Term([name], partial(_interaction, offers), weight=1) for name, offers in offered.items())


def _kind_terms(turn: GrailTurn, others: Sequence[Term]) -> Iterator[Term]:
    """A kind's words lead to it too, unless something else has that name."""
    taken = {name for term in others if term.once_shown is None for name in term.names}
    for kind in turn.pack.kinds:
        entry = partial(
            say, "glossary.grail.kind", name=kind.name, action=kind.action, text=kind.text, words=kind.words
        )
        yield Term([kind.name], entry, weight=1)
        yield from (Term([word], entry, weight=-2) for word in kind.words if word not in taken and len(word) > 1)


def terms(turn: GrailTurn) -> list[Term]:
    things = [*_place_terms(turn.pack), *_Abilities(turn).terms()]
    return [*_kind_terms(turn, things), *things]


def card_note(turn: GrailTurn, unit: Unit, ability: Ability) -> Text:
    """What it does, at the price that this character pays."""
    return describe_card(ability.model_copy(update={"mana": cards.cost(turn, unit, ability)}), own=True)
