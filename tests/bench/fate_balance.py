"""The figures of docs/fate-balance.md: `uv run python -m tests.bench.fate_balance [games]`."""

import sys
from collections import Counter
from contextlib import suppress
from multiprocessing import Pool

from bot.packs.loading import starter_packs
from bot.sandbox.pace import Pace, PacedGame, kinds_at, summarise_paced
from bot.sandbox.simulation import MOST_DAYS, OPENING, started_game
from rules.core import engine
from rules.core.model.state import Input, Move
from rules.core.text.notices import CLOCK, GM, Refusal
from rules.vof.battle.asking import move_purpose
from rules.vof.battle.moves import view
from rules.vof.battle.tactics import expected_damage
from rules.vof.ruleset import VariationOfFate

TABLES = range(3, 8)
# By name: how many riddles the ST types in chat, with nothing else. None for the starter scenarios, in turn.
SCRIPTS = {"starters": None, "bare, 3 riddles": 3, "bare, 1 riddle": 1}
# A siege in which the ST only passes may go on for as long as it likes. Nobody has won such a game.
MOST_ROUNDS = 150
# The starters with one number changed, at five PCs.
VARIANTS = [
    *(("guess", {"st_hp": hp}) for hp in (12, 14, 16, 17)),
    ("guess", {"guess_edge": 0}),
    ("never guess", {"directed_edge": 0}),
    ("never guess", {"melee_rounds": 8}),
    ("never guess", {"melee_rounds": 5}),
    ("never guess", {"melee_directed": False}),
    *(("never guess", {"melee_rounds": rounds, "melee_directed": False}) for rounds in (20, 30)),
]


def best_damage(state, seat):
    arena, side = view(state), state.side(seat)
    return max((expected_damage(side, *attack) for attack in arena.attacks(side, side.standing)), default=0)


# By name: whether a seat passes this round of a siege.
PASSING = {
    "ST always passes": lambda state, seat: seat == GM,
    "ST passes once the PCs are weak": lambda state, seat: (
        seat == GM and sum(best_damage(state, pc) for pc in state.sheets) < 1
    ),
    "PCs always pass": lambda state, seat: seat != GM,
    "PCs pass with a weak attack": lambda state, seat: seat != GM and best_damage(state, seat) < 0.5,
}
# By name: when simulated PCs skip a guess that they would otherwise make.
SKIPPING = {
    "never guess": lambda state: True,
    "guess only when sure": lambda state: len(state.suspects) > 1,
}


class WithPlan(VariationOfFate):
    """The simulated players, but for one habit."""

    def __init__(self, plan="guess", typed=None):
        self.plan, self.typed = plan, typed

    def moves(self, state, pack, seat):
        moves = super().moves(state, pack, seat)
        if self.typed and Move("scenario", pack.name) in moves:
            first = int(state.seed.rpartition("-")[2]) % (len(pack.riddles) - self.typed)
            return [
                *(Move("riddle", f"{one.question} | {one.answers[0]}") for one in pack.riddles[first:][: self.typed]),
                *(move for move in moves if move.verb != "scenario"),
            ]
        if self.plan in SKIPPING and SKIPPING[self.plan](state):
            return [Move("guess", "跳过") if move.verb == "guess" else move for move in moves]
        asked = any(prompt.purpose == move_purpose(state, seat) for prompt in state.prompts)
        if self.plan in PASSING and asked and state.in_siege and (seat == GM) == self.plan.startswith("ST"):
            return [self._by_hand(state, seat)]
        return moves

    def _by_hand(self, state, seat):
        st = "st_" * (seat == GM)
        if PASSING[self.plan](state, seat):
            return Move(f"{st}stand_by")
        auto = next(one for one in state.prompts_for(seat)[0].choices if one.value == "auto")
        return Move("choose", str(auto.number))


def play_one(ruleset, pack, seed, pcs):
    """Everyone answers at once, through the verbs that people type."""
    state, now = started_game(ruleset, pack, seed, pcs, automated=False), OPENING
    while state.stage == "running" and state.battle.round <= MOST_ROUNDS:
        moved = False
        for seat in [*state.sheets, GM]:
            for verb, text in ruleset.moves(state, pack, seat):
                with suppress(Refusal):
                    engine.apply(ruleset, state, pack, Input(verb=verb, actor=seat, text=text, at=now))
                    moved = True
        if not moved:
            now, verb, text = engine.next_alarm(ruleset, state)
            engine.apply(ruleset, state, pack, Input(verb=verb, actor=CLOCK, text=text, at=now))
    return state


def play(games, pcs, plan="guess", script="starters", **numbers):
    """The final states. `numbers` change fields of the packs."""
    ruleset = WithPlan(plan, SCRIPTS[script])
    packs = [pack.model_copy(update=numbers) for pack in starter_packs(ruleset)]
    return [play_one(ruleset, packs[game % len(packs)], f"balance{pcs}-{game}", pcs) for game in range(games)]


def share(states, side):
    return sum(VariationOfFate().result(state).winners == [side] for state in states) / len(states)


def figures(games, pcs, plan, script):
    states = play(games, pcs, plan, script)
    sieges = [state for state in states if state.in_siege]
    endings = Counter(state.ending for state in states)
    rounds = sorted(state.battle.round for state in sieges)[len(sieges) // 2] if sieges else 0
    return (
        f"{script}, {pcs} PCs, {plan}: PCs {share(states, 'pc'):.0%}, ST {share(states, 'st'):.0%}; "
        f"{len(sieges)} sieges of {rounds} rounds, {endings['stalemate'] / max(1, len(sieges)):.1%} stalemates; "
        f"{dict(endings)}"
    )


def variant(games, plan, numbers):
    return f"{numbers}, {plan}: PCs {share(play(games, 5, plan, **numbers), 'pc'):.0%}"


def paced(games, pcs):
    ruleset, played = VariationOfFate(), []
    for game in range(games):
        pack = starter_packs(ruleset)[game % len(starter_packs(ruleset))]
        state = started_game(ruleset, pack, f"pace{pcs}-{game}", pcs, automated=False)
        played.append(PacedGame(ruleset, pack, state, kinds_at(Pace.MIXED, list(state.sheets))))
    found = summarise_paced(played, [game.play(MOST_DAYS) for game in played])
    return f"mixed pace, {pcs} PCs: {found.model_dump_json(exclude={'days', 'fell_unplayed'})}"


def main(games):
    rows = [(games, pcs, plan, script) for script in SCRIPTS for plan in ("guess", "never guess") for pcs in TABLES]
    others = [*PASSING, "guess only when sure"]
    rows += [(games, pcs, plan, script) for script in list(SCRIPTS)[:2] for plan in others for pcs in TABLES]
    with Pool() as pool:
        print(*pool.starmap(figures, rows, chunksize=1), sep="\n")
        print(*pool.starmap(variant, [(games, *one) for one in VARIANTS], chunksize=1), sep="\n")
        print(*pool.starmap(paced, [(games, pcs) for pcs in TABLES], chunksize=1), sep="\n")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 300)
