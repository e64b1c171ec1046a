"""Faults of a pack that field types cannot catch: wrong references, repeated names, giveaways."""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice, product
from typing import Protocol

from pydantic import ValidationError

from rules.core.model.pack import Location
from rules.core.text.notices import Text, say
from rules.core.text.typed import excerpt, squash
from rules.grail.content import map_checks, trigger_checks
from rules.grail.content.abilities import ANY_BASIC_CARD, BASIC_CARDS, Ability, Tag
from rules.grail.content.board import BOOK, Action
from rules.grail.content.classes import STANDARD_CLASSES, ServantClass
from rules.grail.content.pack import GrailPack, Identity, Servant
from rules.grail.content.places import ANYWHERE, Happening, Outcome

Problems = Iterator[tuple[Location, Text]]

CIRCUMSTANCES = [*Tag, *Action, *BOOK.regions, *BOOK.places, *(f"对{one}" for one in ServantClass)]
# What `.出招` reads as something other than a card.
BATTLE_WORDS = (
    "防御",
    "恢复",
    "恢复牌",
    "反击",
    "护卫",
    "待机",
    "御主",
    "从者",
    "目标",
    "战术",
    "继续",
    "撤退",
    "求援",
    "停手",
)
_MOST_LISTED = 30


class Named(Protocol):
    @property
    def name(self) -> str: ...


def problems(pack: GrailPack) -> Problems:
    abilities = list(_abilities(pack))
    # A name may repeat between holders, but not among one servant's own, nor among those that anyone may hold.
    yield from _repeats(abilities, reserved=[*BASIC_CARDS, *BATTLE_WORDS])
    yield from _repeats([*_entries("servants", pack.servants), *_entries("bystanders", pack.bystanders)])
    for table in ("places", "kits", "goals", "kinds", "rumours"):
        yield from _repeats(_entries(table, getattr(pack, table)))
    for where, ability in abilities:
        yield from _ability(pack, where, ability)
    for field in ("seal_boost", "field_bonus", "preparation_bonus"):
        yield from _reference(("numbers", field), getattr(pack.numbers, field), pack.names["statuses"])
    yield from _servants(pack)
    yield from _kits(pack)
    yield from map_checks.problems(pack.regions, pack.places)
    yield from _places(pack)
    yield from _ranks(pack)
    yield from _intrigue(pack)


def _entries(table: str, entries: Sequence[Named]) -> list[tuple[Location, Named]]:
    return [((table, index), entry) for index, entry in enumerate(entries)]


def _abilities(pack: GrailPack) -> Iterator[tuple[Location, Ability]]:
    for table in ("class_skills", "statuses", "spells", "items"):
        for index, ability in enumerate(getattr(pack, table)):
            yield (table, index), ability
    yield from ((("course", stage), status) for stage, status in pack.course if status)


def _repeats(entries: Sequence[tuple[Location, Named]], reserved: Collection[str] = ()) -> Problems:
    seen = set(reserved)
    for where, entry in entries:
        if squash(entry.name) in seen:
            yield (*where, "name"), say("grail.pack.repeated", name=entry.name)
        seen.add(squash(entry.name))


def _reference(where: Location, name: str | None, known: Collection[str]) -> Problems:
    if name is not None and name not in known:
        listed = list(islice(known, _MOST_LISTED))
        yield where, say("grail.pack.unknown", name=name, known=listed, more=len(known) > _MOST_LISTED)


def _is_ability(pack: GrailPack, name: str) -> bool:
    return name in pack.abilities or name in pack.repeated


def _ability(pack: GrailPack, where: Location, ability: Ability) -> Problems:
    for table, field in product(("modifiers", "triggers"), ("when", "unless")):
        for index, entry in enumerate(getattr(ability, table)):
            for tag in getattr(entry, field):
                if tag not in CIRCUMSTANCES and not pack.board.has(tag) and not _is_ability(pack, tag):
                    cause = say("grail.pack.circumstance", name=excerpt(tag), known=list(Tag))
                    yield (*where, table, index, field), cause
    for index, trigger in enumerate(ability.triggers):
        at = (*where, "triggers", index)
        yield from (((*at, field), fault) for field, fault in trigger_checks.faults(trigger))
        yield from _reference((*at, "status"), trigger.status, pack.names["statuses"])
        if trigger.recover not in ("", ANY_BASIC_CARD, Tag.PHANTASM) and not _is_ability(pack, trigger.recover):
            yield (*at, "recover"), say("grail.trigger_fault.recover", name=trigger.recover)
    if card := ability.card:
        for field in ("grants", "inflicts"):
            yield from _reference((*where, "card", field), getattr(card, field), pack.names["statuses"])
        if bool(card.hits) != bool(card.share or card.power) or (card.share and card.power):
            yield (*where, "card", "hits"), say("grail.pack.hits")
        if card.share and where[0] in ("spells", "items"):
            yield (*where, "card", "share"), say("grail.pack.share")


def servant_problems(pack: GrailPack, servant: Servant) -> Problems:
    abilities: list[tuple[Location, Ability]] = [(("phantasm",), servant.phantasm)]
    abilities += [(("skills", position), skill) for position, skill in enumerate(servant.skills)]
    yield from _repeats(abilities, reserved=[*BASIC_CARDS, *BATTLE_WORDS])
    for where, ability in abilities:
        yield from _ability(pack, where, ability)
    # Enemies read all of these before they have confirmed the name.
    shown: dict[Location, str] = {("appearance",): servant.appearance}
    shown |= {(*where, "name"): one.name for where, one in abilities}
    shown |= {("looks", index): look for index, look in enumerate(servant.looks)}
    shown |= {("voice", "phantasm"): servant.voice.phantasm}
    yield from (
        (where, say("grail.pack.giveaway", name=servant.name)) for where in shown if servant.name in shown[where]
    )


def _ranks(pack: GrailPack) -> Problems:
    for index, skill in enumerate(pack.ranks.skills if pack.ranks else ()):
        where = ("ranks", "skills", index, "ability")
        try:
            ability = Ability.model_validate(skill.at("C") | {"name": skill.name})
        except ValidationError as error:
            yield (*where, *error.errors()[0]["loc"]), say("grail.pack.no_ability")
        else:
            yield from _ability(pack, where, ability)


def _servants(pack: GrailPack) -> Problems:
    if missing := [one for one in STANDARD_CLASSES if all(s.servant_class is not one for s in pack.servants)]:
        yield ("servants",), say("grail.pack.missing", names=missing)
    for index, servant in enumerate(pack.servants):
        yield from ((("servants", index, *where), cause) for where, cause in servant_problems(pack, servant))
    for index, item in enumerate(pack.items):
        yield from _reference(("items", index, "relic_of"), item.relic_of, pack.names["servants"])


def _kits(pack: GrailPack) -> Problems:
    if missing := [one for one in Identity if all(kit.identity is not one for kit in pack.kits)]:
        yield ("kits",), say("grail.pack.missing", names=missing)
    for index, kit in enumerate(pack.kits):
        for field in ("items", "spells"):
            for name in getattr(kit, field):
                yield from _reference(("kits", index, field), name, pack.names[field])


def _places(pack: GrailPack) -> Problems:
    on_the_map = dict.fromkeys(pack.board.places)
    written = on_the_map | dict.fromkeys(place.name for place in pack.places)
    for index, place in enumerate(pack.places):
        # One that nothing could ever lead to is most likely misspelt.
        lent = (
            place.hints or place.name in (ANYWHERE, *BOOK.places) or any(one.like == place.name for one in pack.places)
        )
        yield from _reference(("places", index, "name"), None if lent else place.name, on_the_map)
        yield from _reference(("places", index, "like"), place.like, written)
        for table in ("interactions", "events"):
            for position, happening in enumerate(getattr(place, table)):
                yield from _happening(pack, ("places", index, table, position), happening)
    for index, bystander in enumerate(pack.bystanders):
        yield from _reference(("bystanders", index, "place"), bystander.place, written | dict.fromkeys(BOOK.places))


def _happening(pack: GrailPack, where: Location, happening: Happening) -> Problems:
    if bool(happening.check) != bool(happening.success or happening.failure):
        yield (*where, "check"), say("grail.pack.check")
    for path, outcome in (((), happening), (("success",), happening.success), (("failure",), happening.failure)):
        yield from _outcome(pack, (*where, *path), outcome)


def _intrigue(pack: GrailPack) -> Problems:
    for index, kind in enumerate(pack.kinds):
        if kind.action not in (Action.DEPLOY, Action.INTERFERE):
            yield ("kinds", index, "action"), say("grail.pack.kind_action")
        if kind.card:
            yield ("kinds", index, "card"), say("grail.pack.kind_card")
        yield from _ability(pack, ("kinds", index), kind)
        yield from _outcome(pack, ("kinds", index, "outcome"), kind.outcome)
    for index, rumour in enumerate(pack.rumours):
        yield from _outcome(pack, ("rumours", index), rumour)


def _outcome(pack: GrailPack, where: Location, outcome: Outcome | None) -> Problems:
    statuses = pack.names["statuses"]
    tables = {
        "item": pack.names["items"],
        "spell": pack.names["spells"],
        "status": statuses,
        "servant_status": statuses,
    }
    for field, known in tables.items():
        yield from _reference((*where, field), getattr(outcome, field, None), known)
