"""A skill belongs to its holder, so names may repeat. A key tells such abilities apart.

An ability's key is its name, unless it is a servant's own and another in the pack has that name: then it is
岳飞的直感. Such a key holds a true name, so only the GM ever reads one.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from rules.grail.content.abilities import Ability


def version_keys(own: Mapping[str, Sequence[Ability]], common: Iterable[Ability]) -> dict[str, dict[str, str]]:
    """By servant and then by name, for the names that repeat. `own` is by servant."""
    uses = Counter(ability.name for listed in (common, *own.values()) for ability in listed)
    keys = {
        servant: {one.name: f"{servant}的{one.name}" for one in listed if uses[one.name] > 1}
        for servant, listed in own.items()
    }
    return {servant: repeated for servant, repeated in keys.items() if repeated}
