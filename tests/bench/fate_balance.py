"""The figures of docs/fate-balance.md: `uv run python -m tests.bench.fate_balance [games]`."""

import sys
from collections import Counter

from bot.packs.loading import starter_pack
from bot.sandbox.simulation import play_out, started_game
from rules.core.model.state import Move
from rules.vof.ruleset import VariationOfFate

TABLES = range(3, 8)
# By name: when simulated PCs skip a guess that they would otherwise make.
PLANS = {
    "guess": lambda state: False,
    "skip when sure": lambda state: len(state.suspects) == 1,
    "never guess": lambda state: True,
}


class WithPlan(VariationOfFate):
    def __init__(self, plan):
        self.skips = PLANS[plan]

    def moves(self, state, pack, seat):
        moves = super().moves(state, pack, seat)
        return [Move("guess", "跳过") if move.verb == "guess" and self.skips(state) else move for move in moves]


def play(games, plan="guess", **scenario):
    """The final states, with 3 to 7 PCs in turn. `scenario` changes fields of the starter."""
    ruleset = WithPlan(plan)
    pack = starter_pack(ruleset).model_copy(update=scenario)
    states = [started_game(ruleset, pack, f"balance-{game}", TABLES[game % len(TABLES)]) for game in range(games)]
    for state in states:
        play_out(ruleset, pack, state)
    return states


def st_share(states):
    return sum(VariationOfFate().result(state).winners == ["st"] for state in states) / len(states)


def main(games):
    states = play(games)
    print(f"{games} games, ST wins {st_share(states):.1%}", dict(Counter(state.ending for state in states)))
    for pcs in TABLES:
        own = [state for state in states if len(state.sheets) == pcs]
        sieges = [state for state in own if state.phase == "battle" and state.battle.siege]
        rounds = sorted(state.battle.round for state in sieges)[len(sieges) // 2]
        print(f"{pcs} PCs: ST {st_share(own):.0%}; {len(sieges)} sieges, ST {st_share(sieges):.0%}, {rounds} rounds")
    short = {"melee_rounds": 5, "melee_directed": False}
    variants = [("skip when sure", {}), ("never guess", {}), ("guess", short), ("never guess", short)]
    variants += [("never guess", {"melee_rounds": 20, "melee_directed": False}), ("never guess", {"melee_rounds": 8})]
    variants += [("guess", {"st_hp": hp}) for hp in (12, 15, 17)]
    for plan, scenario in variants:
        print(f"{plan} {scenario}: ST {st_share(play(games // 2, plan, **scenario)):.0%}", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1000)
