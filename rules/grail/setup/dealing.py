"""Who gets which servant."""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any

from rules.grail.content.classes import STANDARD_CLASSES
from rules.grail.content.pack import GrailPack, Identity, Item, Servant
from rules.grail.model.state import GrailTurn
from rules.grail.model.units import Unit

SERVANT_SEATS = len(STANDARD_CLASSES)

# A secret roll for a master, about something, among some options.
Pick = Callable[[GrailTurn, Unit, str, Sequence[Any]], Any]


def servant_named(pack: GrailPack, name: str) -> Servant | None:
    return next((servant for servant in pack.servants if servant.name == name), None)


def relic(turn: GrailTurn, master: Unit) -> Servant | None:
    items = [turn.pack.abilities.get(name) for name in master.items]
    aimed = [item.relic_of for item in items if isinstance(item, Item) and item.relic_of]
    return servant_named(turn.pack, aimed[0]) if aimed else None


def deal(
    turn: GrailTurn, masters: Sequence[Unit], pick: Pick, favoured: Collection[str] = ()
) -> Iterator[tuple[Unit, Servant]]:
    """The GM's choices, then relics, then the GM's own servants, then the standard classes, with no class twice.

    A relic keeps none of the GM's own servants out, unless it was the GM who gave it to one of the `favoured`. Clergy
    are the first to go without.
    """
    state, pack = turn.state, turn.pack
    lots = {master.id: pick(turn, master, "召唤顺序", range(100)) for master in masters}
    ranks = {one.id: 0 if relic(turn, one) else 2 if one.identity is Identity.CLERIC else 1 for one in masters}
    queue = sorted(masters, key=lambda one: (ranks[one.id], lots[one.id], one.id))
    taken = [unit.servant_class for unit in state.units.values() if unit.is_servant]

    def give(master: Unit, servant: Servant) -> tuple[Unit, Servant]:
        queue.remove(master)
        taken.append(servant.servant_class)
        return master, servant

    def own_classes() -> list[object]:
        return list(
            dict.fromkeys(one.servant_class for one in pack.servants if one.own and one.servant_class not in taken)
        )

    for master in list(queue):
        if servant := servant_named(pack, state.sides[master.id].assigned):
            yield give(master, servant)
    del queue[max(0, SERVANT_SEATS - len(taken)) :]
    for master in list(queue):
        if (servant := relic(turn, master)) and servant.servant_class not in taken:
            has_room = servant.servant_class not in own_classes() and len(queue) > len(own_classes())
            if has_room or servant.own or master.id in favoured:
                yield give(master, servant)
    for master in list(queue):
        own = own_classes()
        pool = [one for one in pack.servants if one.own] if own else pack.servants
        standard = [one for one in STANDARD_CLASSES if one not in taken and any(s.servant_class is one for s in pool)]
        if own or standard:
            dealt = pick(turn, master, "职阶", own or standard)
            yield give(master, pick(turn, master, "从者", [one for one in pool if one.servant_class is dealt]))
