"""Drawing riddles so that a group meets none twice until the bank runs out."""

from collections.abc import Iterable, Sequence

from rules.core.text.notices import say
from rules.vof.model.answers import only_words
from rules.vof.model.pack import Riddle, Scenario
from rules.vof.model.state import FateState, FateTurn
from rules.vof.model.voice import fingerprint
from rules.vof.setup import seals

# For a game of seven, and its spares.
_ENOUGH = 7


def _fingerprint(question: str) -> str:
    return fingerprint(only_words(question))


def met_in(earlier: Iterable[FateState]) -> list[str]:
    """Every riddle that was sealed counts, since the end reveals even those never posed. `earlier` is oldest first."""
    met = [_fingerprint(question) for state in earlier for question in seals.questions(state)]
    return list(dict.fromkeys(reversed(met)))[::-1]


def _last_met(met: Sequence[str], riddles: Iterable[Riddle]) -> list[int]:
    """For each: -1 for never, and higher for later."""
    places = {one: place for place, one in enumerate(met)}
    return [places.get(_fingerprint(riddle.question), -1) for riddle in riddles]


def unmet(met: Sequence[str], bank: Scenario) -> int:
    return _last_met(met, bank.riddles).count(-1)


def freshest(met: Sequence[str], stories: Sequence[Scenario]) -> Scenario:
    """The story that has rested longest, among those with enough new riddles."""
    return min(stories, key=lambda one: (-min(_ENOUGH, unmet(met, one)), max(_last_met(met, one.riddles))))


def draw(turn: FateTurn, bank: Scenario, count: int) -> list[Riddle]:
    """At random among the new ones, and then those met longest ago. Drawing more leaves the first ones as they are."""
    if bank.draw == "all":
        return bank.riddles[:count]
    ages = list(zip(_last_met(turn.state.draft.met, bank.riddles), bank.riddles, strict=True))
    new, label = [riddle for age, riddle in ages if age < 0], say("vof.roll.riddle")
    places = range(1, min(count, len(new)) + 1)
    drawn = [new.pop(turn.roll(f"script/riddle/{place}", label, len(new)) - 1) for place in places]
    return [*drawn, *(riddle for age, riddle in sorted(ages, key=lambda pair: pair[0]) if age >= 0)][:count]
