"""What the GM calls abilities. Where a name repeats, its holder tells which: 岳飞的直感."""

from collections.abc import Collection

from rules.core.text.names import Named, called
from rules.grail.effects import modifiers
from rules.grail.gm.names import unit_cast
from rules.grail.model.state import GrailTurn


def ability_cast(turn: GrailTurn, fields: Collection[str]) -> list[Named[str]]:
    """By key. A bare name means the one that is nobody's own, if there is one. 岳飞的魅力 stays one of `fields`."""
    pack = turn.pack
    abilities = pack.abilities | turn.state.custom
    words = {key: [key, *[one.name] * (one.name not in abilities)] for key, one in abilities.items()}
    own = {
        pack.versions.get(servant.name, {}).get(one.name, one.name): f"{servant.name}的{one.name}"
        for servant in pack.servants
        for one in servant.abilities
    }
    for key, word in own.items():
        words[key] += [word] * (abilities[key].name not in fields)
    for holder in unit_cast(turn.state):
        unit = holder.meaning
        for name in (*unit.skills, unit.phantasm, *unit.items):
            key = modifiers.key_of(turn, unit, name)
            if (key in own or key != name) and key in words and name not in fields:
                words[key] += [f"{word}的{name}" for word in holder.words]
    return [called(key, *spellings) for key, spellings in words.items()]


def other_versions(turn: GrailTurn, key: str) -> list[str]:
    abilities = turn.pack.abilities | turn.state.custom
    return [other for other, one in abilities.items() if one.name == abilities[key].name and other != key]
