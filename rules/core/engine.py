"""(state, input) → (state, notices, journal): the one way in which a game changes."""

from dataclasses import replace

from rules.core import prompts
from rules.core.gm import seats
from rules.core.model.state import Alarm, Input
from rules.core.ruleset import AnyTurn, Halted, P, Ruleset, S, Turn
from rules.core.text.notices import SENDER, Refusal

# Far above any real game; reaching it is a bug, which must not hang the host.
MOST_AUTOMATED_ROUNDS = 2000


def apply(ruleset: Ruleset[S, P], state: S, pack: P, given: Input) -> Turn[S, P]:
    """Applies an input to `state`, which must be the caller's own copy. Raises Refusal."""
    turn = Turn(
        ruleset, state, pack, given.at, given.actor, meaning=given.meaning, vetted=given.vetted, halt=given.halt
    )

    def carry_out() -> None:
        turn.meaning = ruleset.verbs[given.verb](turn, given.text, given.meaning)

    try:
        if given.proxy:
            seats.act_for(turn, carry_out)
        else:
            if given.actor in state.attendance:
                state.attendance[given.actor].misses = 0
            carry_out()
        turn.rolled = any(entry.roll for entry in turn.journal)
        for notice in turn.notices if ruleset.rewind_policy(given.verb) == "timeless" else ():
            notice.passing = True
        # Until a rewind has joined the present, the game stands where it was put.
        if given.verb not in ("carry_over", "revert"):
            carry_on(turn)
    except Halted:
        state.paused_at = turn.now
    return turn


def carry_on(turn: AnyTurn) -> None:
    """Runs the game and its simulated players until it waits for a person or a timer."""
    for _ in range(MOST_AUTOMATED_ROUNDS):
        if turn.state.stage != "running" or turn.state.paused_at:
            return
        turn.ruleset.advance(turn)
        if turn.state.stage == "running" and not _play_automated_seats(turn):
            prompts.announce(turn)
            return
    raise RuntimeError("simulated players never come to rest")


def _play_automated_seats(turn: AnyTurn) -> bool:
    played = False
    for seat in list(turn.state.automated):
        own = replace(turn, actor=seat, notices=[], settled={})
        for move in turn.ruleset.moves(turn.state, turn.pack, seat):
            try:
                turn.ruleset.verbs[move.verb](own, move.text)
                played = True
            except Refusal:
                # The GM may have changed anything; the seat then falls back on its defaults.
                continue
        turn.notices += [notice for notice in own.notices if notice.to != SENDER]
    return played


def next_alarm(ruleset: Ruleset[S, P], state: S) -> Alarm | None:
    if state.stage == "running" and state.ending_at:
        return Alarm(state.ending_at, "end")
    if state.stage != "running" or state.paused_at:
        return None
    alarms = list(ruleset.alarms(state))
    for prompt in state.prompts:
        alarms.append(
            Alarm(prompt.due, "expire", prompt.key) if prompt.announced else Alarm(prompt.send_at, "announce")
        )
    return min(alarms, default=None)
