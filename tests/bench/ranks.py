"""What ranks are worth in duels: `python -m tests.bench.ranks`. See docs/balance.md."""

from bot.packs.loading import starter_pack
from bot.sandbox.simulation import OPENING
from plugins.grail import RULESET
from rules.core.ruleset import Turn
from rules.core.text.notices import GM
from rules.grail.content.classes import STANDARD_CLASSES
from rules.grail.content.ranks import LETTERS, PARAMETERS
from rules.grail.gm.own_servants import servant_from
from rules.grail.gm.trial import strengths
from rules.grail.model.state import GrailState


def won(servant_class, ranks):
    """Percent of its duels against the starter's servants."""
    turn = Turn(RULESET, GrailState(seed=""), starter_pack(RULESET), OPENING, GM)
    servant = servant_from(turn, {"name": "试", "servant_class": servant_class, "ranks": ranks})
    turn.state.world.servants = [servant]
    turn.refresh_pack()
    return strengths(turn, [servant])[servant.name]


def row(label, ranks_at, classes):
    rates = [sum(won(one, ranks_at(letter)) for one in classes) / len(classes) for letter in LETTERS]
    print(label, *(f"{letter} {rate:.0f}%" for letter, rate in zip(LETTERS, rates, strict=True)), flush=True)


if __name__ == "__main__":
    row("all six", lambda letter: dict.fromkeys(PARAMETERS, letter), STANDARD_CLASSES)
    for parameter in PARAMETERS:
        row(parameter, lambda letter, one=parameter: dict.fromkeys(PARAMETERS, "B") | {one: letter}, STANDARD_CLASSES)
