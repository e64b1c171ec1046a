"""When a riddle is over, and what solving, failing or voiding it brings."""

from rules.core.text.notices import Fact, say
from rules.vof.model import flow, marks
from rules.vof.model.state import FateState, FateTurn
from rules.vof.model.voice import voiced
from rules.vof.riddles import clues, guess, verdicts
from rules.vof.riddles.assist import settle_offer
from rules.vof.riddles.in_play import answerers, replies_left, still_trying


def _note_failure(state: FateState) -> None:
    posed = state.posed
    if not still_trying(state):
        spent = not any(replies_left(state, state.sheets[seat]) for seat in answerers(state))
        posed.failure = "replies" if spent else "gave_up"
    elif not state.deadline:
        posed.failure = "deadline"


def _mark_silent(turn: FateTurn) -> None:
    """Each of those who had to answer has made one decision, or has let the time run out."""
    state, posed = turn.state, turn.state.posed
    for seat in answerers(state):
        if seat in posed.gave_up or any(one.seat == seat for one in posed.attempts):
            turn.decisions.append((seat, False))
        elif posed.failure == "deadline" and not posed.solver:
            turn.decisions.append((seat, True))
            marks.add(state, seat, say("vof.marks.silent", number=state.riddle))


def _next_passage(state: FateState) -> Fact:
    """The story goes on, however the riddle went."""
    untold = state.script.story.passages[state.passages_told :]
    if state.posed.told or not untold:
        return None
    state.passages_told += 1
    return voiced(state, untold[0])


def _settle(turn: FateTurn) -> None:
    state, posed = turn.state, turn.state.posed
    payers = [] if posed.solver in answerers(state) else answerers(state)
    posed.paid = flow.deduct(turn, payers, state.house.failure_penalty)
    outcome = say(
        "vof.riddle.solved" if posed.solver else "vof.riddle.failed",
        number=state.riddle,
        solver=state.sheets[posed.solver].name if posed.solver else None,
        outsider=bool(payers),
        failure=posed.failure,
        scene=voiced(state, state.current.passage) if posed.solver else None,
        clue=clues.give(turn) if posed.solver else None,
        losses=flow.losses(state, posed.paid),
        passage=_next_passage(state),
    )
    if not posed.told:
        _mark_silent(turn)
    posed.told = True
    flow.chronicle(turn, outcome)
    if not flow.time_ran_out(turn):
        guess.open_vote(turn)


def resolve(turn: FateTurn) -> bool:
    state, posed = turn.state, turn.state.posed
    verdicts.take_answers(turn)
    if not (posed.solver or posed.failure):
        settle_offer(turn)
        if not all(sheet.dt for sheet in state.pcs):
            return verdicts.reviewed(turn) and (bool(posed.solver) or flow.time_ran_out(turn))
        _note_failure(state)
        if not posed.failure:
            verdicts.call_off_review(turn)
            return False
    flow.stop_clock(state)
    flow.drop_prompt(turn, "assist")
    posed.offer = None
    costs = posed.solver not in answerers(state) or not all(sheet.dt for sheet in state.pcs)
    if costs and not verdicts.reviewed(turn):
        return False
    if posed.solver or posed.failure:
        flow.drop_prompts(turn)
        _settle(turn)
    return True
