"""The one mechanism by which skills, items, fields and statuses change the rules' numbers."""

from collections.abc import Collection, Iterable
from fractions import Fraction
from functools import lru_cache
from math import floor, prod

from rules.grail.content.abilities import Ability, Card, Stat, Status, Tag
from rules.grail.model import kinds
from rules.grail.model.scenes import Mark
from rules.grail.model.state import GrailState, GrailTurn
from rules.grail.model.units import USUAL_CIRCUITS, Unit

# Each is the name of an ability and the amount that it adds.
Sources = list[tuple[str, int]]
# The card of a master who has no servant.
BRAWL = "搏斗"


def round_half_up(amount: Fraction) -> int:
    return floor(amount + Fraction(1, 2))


def ability(turn: GrailTurn, key: str) -> Ability:
    # An item granted before the GM changed packs is kept, as a name with no effect.
    return turn.state.custom.get(key) or turn.pack.abilities.get(key) or Ability(name=key)


def key_of(turn: GrailTurn, unit: Unit, name: str) -> str:
    """Which ability of this name is this character's. Its own stands in for any other, as long as it has it."""
    if name in unit.versions and (name in unit.skills or name == unit.phantasm or name in unit.items):
        return unit.versions[name]
    if name in turn.pack.repeated and unit.is_servant and (name in unit.skills or name == unit.phantasm):
        return turn.pack.versions.get(unit.name, {}).get(name, name)
    return name


def held_by(turn: GrailTurn, unit: Unit, name: str) -> Ability:
    if name == BRAWL and name not in (*unit.skills, *unit.spells, *unit.items, unit.phantasm):
        power = turn.pack.numbers.strike * max(1, unit.attributes.get(Stat.STRENGTH, 0))
        return Ability(name=BRAWL, card=Card(speed=1, destruction=0, hits=1, power=power))
    return ability(turn, key_of(turn, unit, name))


def keep_versions(turn: GrailTurn, unit: Unit) -> None:
    """Before a change of name, by which its own abilities are otherwise found."""
    unit.versions |= {
        name: key_of(turn, unit, name) for name in (*unit.skills, unit.phantasm) if name in turn.pack.repeated
    }


def marks_at(turn: GrailTurn, spot: str | None) -> list[Mark]:
    spots = (spot, turn.pack.board.region_of(spot)) if spot else ()
    return [mark for mark in turn.state.marks if mark.spot in spots and mark.in_force(turn.state.day)]


def stage_status(turn: GrailTurn) -> Status | None:
    """What holds for everyone at this stage of the war."""
    state, course = turn.state, turn.pack.course
    if state.is_late:
        return course.late
    return course.early if 0 < state.day <= turn.pack.numbers.early_days else None


def _of_the_deed(turn: GrailTurn, unit: Unit) -> str:
    """The key of the kind of action that it is about today, if that leaves no mark. It holds from the close."""
    party = turn.state.party_of(unit.id) if turn.pack.kinds else None
    kind = kinds.of_party(turn.pack, party) if party and party.order.text else None
    return kind.key if party and kind and not kind.days and not (party.ruling and party.ruling.fails) else ""


def keys_held(turn: GrailTurn, unit: Unit) -> Iterable[str]:
    """Each key once: nothing stacks with itself."""
    state = turn.state
    names = [*unit.skills, unit.phantasm, *unit.spells, *unit.items]
    # A seal's boost waits for its battle, or it would serve every probe and check until then.
    names += [
        one.name for one in unit.conditions if one.name != turn.pack.numbers.seal_boost or state.battle_of(unit.id)
    ]
    if stage := stage_status(turn):
        names.append(stage.name)
    names.append(_of_the_deed(turn, unit))
    if state.marks:
        names += [mark.ability for mark in state.marks if mark.unit == unit.id and mark.in_force(state.day)]
        for mark in marks_at(turn, state.spot_of(unit.id)):
            if mark.side in ("", unit.side):
                names += [mark.ability, turn.pack.numbers.field_bonus if mark.kind == "阵地" else ""]
    if unit.versions or unit.name in turn.pack.versions:
        names = [key_of(turn, unit, name) for name in names]
    return filter(None, dict.fromkeys(names))


def holders(turn: GrailTurn, unit: Unit) -> list[tuple[Unit, str]]:
    """Whose abilities bear on this character, each with the `on` that does."""
    partner = turn.state.partner_of(unit)
    return [(unit, "自己"), (partner, "搭档")] if partner else [(unit, "自己")]


def against(other: Unit) -> set[str]:
    return {Tag.AGAINST_SERVANT, f"对{other.servant_class}"} if other.is_servant else {Tag.AGAINST_PERSON}


def circumstances(turn: GrailTurn, unit: Unit, stat: Stat | None = None) -> set[str]:
    state = turn.state
    tags: set[str] = set()
    if spot := state.spot_of(unit.id):
        tags |= {spot, turn.pack.board.region_of(spot)}
    if party := state.party_of(unit.id):
        tags.add(party.order.action)
    if unit.life * 2 < max_life(turn, unit):
        tags.add(Tag.WOUNDED)
    if stat is not Stat.MOUNTED and total(turn, unit, Stat.MOUNTED) > 0:
        tags.add(Tag.MOUNTED)
    return tags


def sources(turn: GrailTurn, unit: Unit, stat: Stat, tags: Collection[str] = ()) -> Sources:
    # Most numbers are asked for often and changed by little, so the rest is not looked into.
    touching, custom = turn.pack.touching[stat], turn.state.custom
    lent = stat in turn.pack.lent or "搭档" in [each.on for one in custom.values() for each in one.modifiers]
    found = {
        (key, index): modifier
        for holder, whose in (holders(turn, unit) if lent else [(unit, "自己")])
        for key in keys_held(turn, holder)
        if key in touching or key in custom
        for index, modifier in enumerate(ability(turn, key).modifiers)
        if modifier.stat is stat and modifier.on == whose
    }
    if not found:
        return []
    holding = set(tags)
    if any(modifier.when or modifier.unless for modifier in found.values()):
        holding |= circumstances(turn, unit, stat)
    return [
        (ability(turn, key).name, modifier.value)
        for (key, _), modifier in found.items()
        if holding.issuperset(modifier.when) and holding.isdisjoint(modifier.unless)
    ]


def total(turn: GrailTurn, unit: Unit, stat: Stat, tags: Collection[str] = ()) -> int:
    return sum(value for _, value in sources(turn, unit, stat, tags))


def shared_total(turn: GrailTurn, units: Iterable[Unit], stat: Stat, tags: Collection[str] = ()) -> int:
    """For characters who act together and roll once."""
    return sum(value for _, value in {one for unit in units for one in sources(turn, unit, stat, tags)})


@lru_cache(maxsize=1024)
def ratio(percent: int) -> Fraction:
    return Fraction(max(0, 100 + percent), 100)


def scaled(turn: GrailTurn, unit: Unit, stat: Stat, amount: int, tags: Collection[str] = ()) -> int:
    return round_half_up(prod((ratio(value) for _, value in sources(turn, unit, stat, tags)), start=Fraction(amount)))


def _circuit_percent(turn: GrailTurn, unit: Unit) -> int:
    master = turn.state.units.get(unit.master)
    return (master.circuits - USUAL_CIRCUITS) * turn.pack.numbers.circuit_step if master else 0


def attack(turn: GrailTurn, servant: Unit) -> Fraction:
    return servant.attack * ratio(_circuit_percent(turn, servant))


def max_life(turn: GrailTurn, unit: Unit) -> int:
    percent = _circuit_percent(turn, unit)
    return max(1, round_half_up(unit.max_life * ratio(percent))) if percent else unit.max_life


def upkeep(turn: GrailTurn, master: Unit) -> int:
    servants = [servant for servant in turn.state.servants() if servant.master == master.id]
    return sum(scaled(turn, servant, Stat.UPKEEP, servant.upkeep) for servant in servants)


def max_mana(turn: GrailTurn, unit: Unit) -> int:
    """What is left of the maximum once the servant's upkeep is taken out."""
    return max(0, unit.max_mana - upkeep(turn, unit))


def place_mark(state: GrailState, mark: Mark) -> None:
    state.mark_count += 1
    mark.number = state.mark_count
    state.marks.append(mark)
