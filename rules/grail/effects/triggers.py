"""Which triggers an event sets off: their conditions, chance and count. `battle/firing.py` does the rest."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.core.text.notices import say
from rules.grail.content.abilities import ANY_BASIC_CARD, BASIC_CARDS, Moment, Tag, Trigger
from rules.grail.content.short_forms import LAST_STAND, Shorthand, triggers_of
from rules.grail.effects import modifiers
from rules.grail.model.scenes import Battle
from rules.grail.model.state import GrailTurn
from rules.grail.model.units import Unit


class Held(NamedTuple):
    """A trigger, and where it is written."""

    key: str
    place: int
    trigger: Trigger


@dataclass
class Occasion:
    """An event as it befalls one character. All that happens to it at one instant is one occasion."""

    moment: Moment
    unit: Unit
    # The stem of its dice keys.
    scene: str
    battle: Battle | None = None
    # The other parties, each with the circumstances that it brings, such as its card.
    others: Sequence[tuple[Unit, Collection[str]]] = ()
    tags: Collection[str] = ()


@dataclass
class Firing:
    unit: Unit
    # The ability's. Empty for the short forms.
    name: str
    trigger: Trigger
    # Those of the other parties that meet its conditions.
    others: Sequence[Unit]
    scene: str


def written_on(turn: GrailTurn, key: str, moment: Moment) -> list[Held]:
    if key not in turn.pack.reacting[moment] and key not in turn.state.custom:
        return []
    listed = enumerate(triggers_of(modifiers.ability(turn, key)))
    return [Held(key, place, trigger) for place, trigger in listed if trigger.event is moment]


def any_on(turn: GrailTurn, moment: Moment) -> bool:
    """Whether anything in this game waits for an event."""
    return bool(turn.pack.reacting[moment]) or any(written_on(turn, key, moment) for key in turn.state.custom)


def held(turn: GrailTurn, unit: Unit, moment: Moment) -> list[Held]:
    """The character's own, and those that its partner has for it. Each once: nothing stacks with itself."""
    reacting, custom = turn.pack.reacting[moment], turn.state.custom
    found = {
        (key, one.place): one
        for holder, whose in modifiers.holders(turn, unit)
        for key in modifiers.keys_held(turn, holder)
        if key in reacting or key in custom
        for one in written_on(turn, key, moment)
        if one.trigger.on == whose
    }
    return list(found.values())


def recoverable(battle: Battle | None, unit: Unit, trigger: Trigger) -> list[str]:
    wanted = {ANY_BASIC_CARD: list(BASIC_CARDS), Tag.PHANTASM: [unit.phantasm]}.get(trigger.recover, [trigger.recover])
    return [name for name in wanted if battle and name in battle.spent.get(unit.id, ())]


def _meets(trigger: Trigger, tags: set[str]) -> bool:
    return tags.issuperset(trigger.when) and tags.isdisjoint(trigger.unless)


def _take_use(occasion: Occasion, counted_as: str, trigger: Trigger, *, spending: bool) -> bool:
    """Whether a use is left."""
    unit, battle = occasion.unit, occasion.battle
    if not trigger.times:
        return True
    if trigger.per == "战斗":
        use = f"{counted_as}/{unit.id}"
        left = battle is not None and battle.once.count(use) < trigger.times
        if battle and left and spending:
            battle.once.append(use)
        return left
    fired = unit.fired_today if trigger.per == "天" else unit.fired
    left = fired.count(counted_as) < trigger.times
    if left and spending:
        fired.append(counted_as)
    return left


def _short_forms(occasion: Occasion, triggers: Sequence[Trigger]) -> Iterator[Firing]:
    life, survive = sum(one.life for one in triggers), sum(one.survive for one in triggers)
    if (life or survive > 0) and _take_use(occasion, LAST_STAND, triggers[0], spending=True):
        summed = triggers[0].model_copy(update={"life": life, "survive": survive})
        yield Firing(occasion.unit, "", summed, (), occasion.scene)


def _fires(turn: GrailTurn, occasion: Occasion, one: Held, own: set[str]) -> Firing | None:
    unit, trigger, counted_as = occasion.unit, one.trigger, f"{one.key}/{one.place}"
    tags = own | {*occasion.tags}
    fitting = (
        other for other, brought in occasion.others if _meets(trigger, {*tags, *brought, *modifiers.against(other)})
    )
    others = list({other.id: other for other in fitting}.values())
    if not (others or (not occasion.others and not trigger.needs_other and _meets(trigger, tags))):
        return None
    if trigger.only_recovers and not recoverable(occasion.battle, unit, trigger):
        return None
    if not _take_use(occasion, counted_as, trigger, spending=False):
        return None
    name = modifiers.ability(turn, one.key).name
    scene = f"{occasion.scene}/trigger/{unit.id}/{counted_as}/{'+'.join(sorted(other.id for other in others))}"
    if trigger.chance < 100 and not turn.check(
        scene, say("grail.trigger.roll", who=unit.name, name=name), trigger.chance
    ):
        return None
    _take_use(occasion, counted_as, trigger, spending=True)
    return Firing(unit, name, trigger, others, scene)


def set_off(turn: GrailTurn, occasion: Occasion, among: Iterable[Held] | None = None) -> list[Firing]:
    """Rolls for them and counts their uses, but changes nothing that another's conditions could read."""
    candidates = list(held(turn, occasion.unit, occasion.moment) if among is None else among)
    if not candidates:
        return []
    own = modifiers.circumstances(turn, occasion.unit)
    short = [one.trigger for one in candidates if isinstance(one.trigger, Shorthand) and _meets(one.trigger, own)]
    firings = list(_short_forms(occasion, short))
    for one in candidates:
        # One fall uses up one way of surviving it.
        saved = one.trigger.survive and any(firing.trigger.survive for firing in firings)
        if not (saved or isinstance(one.trigger, Shorthand)) and (firing := _fires(turn, occasion, one, own)):
            firings.append(firing)
    return firings
