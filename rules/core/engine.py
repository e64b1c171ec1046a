"""(state, input) → (state, notices, journal): the one way in which a game changes."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from rules.core import lifecycle, prompts, rewinds
from rules.core.gm import announcing, house_rules, pausing, seats
from rules.core.model.state import Alarm, Input
from rules.core.ruleset import AnyRuleset, AnyTurn, Halted, P, Ruleset, S, Turn
from rules.core.text.notices import SENDER, Refusal
from rules.core.verbs import Verb

Verbs = Mapping[str, Callable[[AnyTurn, str], object]]

# Far above any real game; reaching it is a bug, which must not hang the host.
MOST_AUTOMATED_ROUNDS = 2000

# These belong to the table, not to a point of the game: a rewind neither takes them back nor holds them up.
_TIMELESS_VERBS: Verbs = {
    "proclaim": announcing.proclaim,
    "whisper": announcing.whisper,
    "automate": seats.automate,
    "take_back": seats.take_back,
    "take_over": seats.take_over,
    "set_house": house_rules.set_house,
    "pause": pausing.pause,
    "resume": pausing.resume,
    "carry_over": rewinds.carry_over,
    "revert": rewinds.revert,
    "rewound": rewinds.rewound,
}
COMMON_VERBS: Verbs = {
    "choose": prompts.choose,
    "settle": rewinds.settle,
    # Stands in the record for a command that only showed its author to be present.
    "look": lambda turn, text: None,
    "announce": lambda turn, text: None,
    "delivered": prompts.delivered,
    "expire": prompts.expire,
    "house": house_rules.show_house,
    "outage": pausing.outage,
    "end_soon": lifecycle.end_soon,
    "end": lifecycle.end,
    **_TIMELESS_VERBS,
}


def is_timeless(ruleset: AnyRuleset, verb: str) -> bool:
    return verb in _TIMELESS_VERBS or verb in ruleset.timeless_verbs


def apply(ruleset: Ruleset[S, P], state: S, pack: P, given: Input) -> Turn[S, P]:
    """Applies an input to `state`, which must be the caller's own copy. Raises Refusal."""
    turn = Turn(ruleset, state, pack, given.at, given.actor, meaning=given.meaning, halt=given.halt)

    def carry_out() -> None:
        turn.meaning = perform(turn, given.verb, given.text, given.meaning)

    try:
        if given.proxy:
            seats.act_for(turn, carry_out)
        else:
            if given.actor in state.attendance:
                state.attendance[given.actor].misses = 0
            carry_out()
        turn.rolled = any(entry.roll for entry in turn.journal)
        for notice in turn.notices if is_timeless(ruleset, given.verb) else ():
            notice.passing = True
        # Until a rewind has joined the present, the game stands where it was put.
        if given.verb not in ("carry_over", "revert"):
            carry_on(turn)
    except Halted:
        state.paused_at = turn.now
    return turn


def perform(turn: AnyTurn, verb: str, text: str, meaning: str | None = None) -> str | None:
    """Returns the meaning, if the verb has one apart from its text."""
    handler = turn.ruleset.verbs.get(verb) or COMMON_VERBS[verb]
    if isinstance(handler, Verb):
        return handler(turn, text, meaning)
    handler(turn, text)
    return None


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
                perform(own, move.verb, move.text)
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
