"""The PCs' chance in a siege, estimated for the ST before the script is sealed."""

import random
from collections.abc import Sequence
from functools import lru_cache

from rules.core.long_work import long_work
from rules.core.text.notices import GM, Fact
from rules.vof.battle import tactics
from rules.vof.battle.combat import Arena
from rules.vof.model.state import Battle, Henchman, Side
from rules.vof.model.tables import ARCANA

# The ST waits meanwhile, so a larger table gets fewer trials.
_TRIALS_TIMES_PCS = 400
_FACES = range(1, 7)


def _silence(key: str, /, **facts: Fact) -> None:
    return


def trials_for(pcs: int) -> int:
    return _TRIALS_TIMES_PCS // pcs


def siege_wins(
    pcs: Sequence[Side], guards: Sequence[Henchman], *, edge: int, st_acts_once: bool, stalemate: int
) -> int:
    """How many of the trials the PCs win, against arcana drawn anew each time.

    The dice have nothing to do with the game's seed, and nobody's own tactic is used, so the figure
    tells the ST no secret.
    """
    bare = [Side(seat=pc.seat, camp=pc.camp, henchmen=pc.henchmen, edge=edge) for pc in pcs]
    documents = tuple(side.model_dump_json() for side in [*bare, Side(seat=GM, henchmen=list(guards))])
    return long_work((documents, st_acts_once, stalemate), lambda: _simulate(documents, st_acts_once, stalemate))


# An open page asks again every few seconds.
@lru_cache(maxsize=64)
def _simulate(documents: tuple[str, ...], st_acts_once: bool, stalemate: int) -> int:
    dice, wins = random.Random(0), 0

    def roll(occasion: str, purpose: str, side: Side, henchman: Henchman) -> int:
        return sum(dice.choices(_FACES, k=henchman.hp))

    for _ in range(trials_for(len(documents) - 1)):
        sides = {side.seat: side for side in map(Side.model_validate_json, documents)}
        guards = sides[GM].henchmen
        for guard, arcanum in zip(guards, dice.sample(list(ARCANA), len(guards)), strict=True):
            guard.arcanum, guard.kind = arcanum, ARCANA[arcanum].kind
        battle = Battle()
        arena = Arena(battle, sides, roll, _silence, st_acts_once, stalemate)
        while not (ending := arena.ending("")):
            if not battle.waiting:
                arena.begin_round()
            elif arena.begin_turn(side := sides[battle.waiting[0]]):
                arena.play(side, tactics.choose(arena, side, tactics.usual(side), ()), "auto")
            else:
                battle.waiting.pop(0)
        wins += ending == "st_beaten"
    return wins
