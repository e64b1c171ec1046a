"""The ST's word on a wrong answer, and what solving or failing a riddle brings."""

from typing import NamedTuple

from rules.core import prompts
from rules.core.model.state import Choice
from rules.core.syntax import for_gm
from rules.core.text.notices import GM, Fact, Refusal, say
from rules.core.text.typed import excerpt
from rules.core.verbs import reads, verb
from rules.vof.model import flow
from rules.vof.model.naming import Words
from rules.vof.model.state import FateState, FateTurn, WrongAnswer
from rules.vof.riddles import clues, guess
from rules.vof.riddles.assist import settle_offer
from rules.vof.riddles.in_play import answerers, replies_left, still_trying


class Reply(NamedTuple):
    """A wrong answer. After a rewind, its number alone might be another's."""

    riddle: int
    number: int
    seat: str
    text: str


def _accepted(turn: FateTurn, reply: WrongAnswer) -> None:
    turn.state.posed.solver = reply.seat
    notice = say("vof.riddle.accepted", number=reply.number, name=turn.state.sheets[reply.seat].name, text=reply.text)
    flow.publish(turn, notice)
    turn.log(notice)


def _require_unsolved(turn: FateTurn) -> None:
    state = turn.state
    if state.posed.solver or not (state.in_phase("riddle") or state.in_phase("guess")):
        raise Refusal("vof.riddle.nothing_to_accept")


def _no_such_answer(state: FateState) -> Refusal:
    rows: list[Fact] = [[one.number, state.sheets[one.seat].name, excerpt(one.text)] for one in state.posed.wrong]
    return Refusal("vof.riddle.no_such_answer", rows=rows)


def _read_reply(turn: FateTurn, text: str) -> Reply:
    state, cursor = turn.state, Words(text)
    number = cursor.number()
    reply = next((one for one in state.posed.wrong if one.number == number and cursor.done), None)
    if reply is None:
        raise _no_such_answer(state)
    return Reply(state.riddle, reply.number, reply.seat, reply.text)


@verb(
    "accept",
    for_gm(
        "判对",
        usage="<编号>",
        help="把一条意思对了的回答算作正确",
        example=".gm 判对 3",
        topic="解谜",
        place=300,
        override=True,
    ),
    form=None,
)
@reads(_read_reply, needs=_require_unsolved)
def accept(turn: FateTurn, meant: Reply) -> None:
    """The ST takes a wrong answer as right. During the vote that follows, this also gives back the penalty."""
    state, posed = turn.state, turn.state.posed
    alike = [one for one in posed.wrong if (one.seat, one.text) == (meant.seat, meant.text)]
    if not alike or meant.riddle != state.riddle:
        raise _no_such_answer(state)
    reply = next((one for one in alike if one.number == meant.number), alike[0])
    _accepted(turn, reply)
    turn.reply(say("vof.riddle.accepted_receipt", number=reply.number))
    if state.phase == "guess":
        for seat, loss in posed.paid.items():
            state.sheets[seat].dt += loss
        flow.publish(turn, say("vof.riddle.refunded"))
        state.phase, state.votes = "riddle", {}


def _review(turn: FateTurn) -> bool:
    """A near miss that closed the riddle is put to the ST first. False while that question is open."""
    posed = turn.state.posed
    last = posed.wrong[-1] if posed.wrong else None
    if last is None or not last.near or last.number != posed.replies + posed.outside_replies:
        return True

    def ask() -> None:
        yes, no = (Choice(value=value, label=say(f"vof.riddle.review_{value}")) for value in ("yes", "no"))
        prompts.ask(turn, GM, "review", say("vof.riddle.review", number=last.number, text=last.text), [yes, no], no)
        if flow.open_prompt(turn.state, "review"):
            flow.publish(turn, say("vof.riddle.under_review"))

    verdict = flow.await_answer(turn, "review", ask)
    if verdict == "yes":
        _accepted(turn, last)
    return verdict is not None


def resolve(turn: FateTurn) -> bool:
    state, posed = turn.state, turn.state.posed
    if not posed.solver:
        settle_offer(turn)
        if not posed.failure and flow.time_ran_out(turn):
            return True
        if not posed.failure and not still_trying(state):
            spent = not any(replies_left(state, state.sheets[seat]) for seat in answerers(state))
            posed.failure = "replies" if spent else "gave_up"
        if not posed.failure and state.deadline:
            return False
        posed.failure = posed.failure or "deadline"
        flow.stop_clock(state)
        if posed.failure in ("replies", "assist") and not _review(turn):
            return False
    flow.drop_prompts(turn)
    posed.offer = None
    payers = [] if posed.solver in answerers(state) else answerers(state)
    posed.paid = flow.deduct(turn, payers, state.house.failure_penalty)
    outcome = say(
        "vof.riddle.solved" if posed.solver else "vof.riddle.failed",
        number=state.riddle,
        solver=state.sheets[posed.solver].name if posed.solver else None,
        outsider=bool(payers),
        failure=posed.failure,
        clue=clues.give(turn) if posed.solver else None,
        losses=flow.losses(state, posed.paid),
    )
    flow.chronicle(turn, outcome)
    if not flow.time_ran_out(turn):
        guess.open_vote(turn)
    return True
