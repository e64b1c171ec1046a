"""The ST's word on a reply: asked for one in doubt, asked again before any penalty, or given unasked.

The table hears the same of a reply in doubt as of a wrong one. Otherwise the wait would tell them that it was close.
"""

from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta
from typing import NamedTuple

from rules.core import prompts
from rules.core.forms import Field, Form, Option, Section, fixed
from rules.core.model.state import Choice, Prompt
from rules.core.syntax import for_gm
from rules.core.text.notices import GM, Fact, Refusal, Text, say
from rules.core.text.typed import excerpt, whole
from rules.core.verbs import reads, verb
from rules.vof.model import flow
from rules.vof.model.naming import Words
from rules.vof.model.state import Attempt, FateState, FateTurn
from rules.vof.riddles.in_play import answerers

REVIEW, STAND = "review", "stand"
# At a table that waits for nobody. A verdict can end the game, so the ST has this long all the same.
LEAST_WAIT = timedelta(hours=1)


class Reply(NamedTuple):
    """After a rewind, its number alone might be another's."""

    riddle: int
    number: int
    seat: str
    text: str


def _purpose(attempt: Attempt) -> str:
    return f"verdict/{attempt.number}"


def _is_asked(state: FateState, attempt: Attempt) -> bool:
    return flow.open_prompt(state, _purpose(attempt)) is not None


def _leans_right(attempt: Attempt) -> bool:
    return attempt.grade in ("exact", "right", "likely")


def is_unsent(prompt: Prompt) -> bool:
    """A verdict that the ST has had no chance to see, and so may not take its default."""
    return not prompt.announced and prompt.purpose.startswith(("verdict/", REVIEW))


def _ask(turn: FateTurn, purpose: str, question: Text, choices: list[Choice], default: Choice) -> None:
    limit = LEAST_WAIT if turn.state.house.reply_limit == timedelta() else None
    prompts.ask(turn, GM, purpose, question, choices, default, aside=purpose != REVIEW, limit=limit)


def ask_about(turn: FateTurn, attempt: Attempt) -> None:
    """The riddle goes on meanwhile."""
    state = turn.state
    yes, no = (Choice(value=value, label=say(f"vof.verdict.{value}")) for value in ("yes", "no"))
    question = say(
        "vof.verdict.question",
        number=attempt.number,
        name=state.sheets[attempt.seat].name,
        text=attempt.text,
        answers=state.current.answers,
    )
    _ask(turn, _purpose(attempt), question, [yes, no], yes if _leans_right(attempt) else no)


def _rule(turn: FateTurn, attempt: Attempt, *, right: bool) -> None:
    state, posed = turn.state, turn.state.posed
    if prompt := flow.open_prompt(state, _purpose(attempt)):
        prompts.answer(turn, prompt, "yes" if right else "no")
    state.answers.pop(_purpose(attempt), None)
    was, attempt.right, attempt.seen = attempt.right, right, True
    if was == right:
        return
    name = state.sheets[attempt.seat].name
    notice = say("vof.verdict.given", number=attempt.number, name=name, text=attempt.text, right=right)
    flow.publish(turn, notice)
    turn.log(notice)
    if was is None and not right:
        return
    solvers = [one.seat for one in posed.attempts if one.right]
    posed.solver = next((seat for seat in solvers if seat in answerers(state)), solvers[0] if solvers else None)
    if right:
        # Had it been judged so at once, nobody would have replied after it.
        refund_replies(state, after=attempt.number)
    elif attempt.seat == posed.assister:
        posed.failure = "assist"
    if not (posed.solver or posed.failure):
        call_off_review(turn)
        flow.publish(turn, say("vof.verdict.reopened", deadline=flow.start_clock(turn)))


def refund_replies(state: FateState, after: int = 0) -> None:
    """Where each costs DT."""
    for attempt in state.posed.attempts:
        if attempt.number > after:
            state.sheets[attempt.seat].dt += attempt.cost
            attempt.cost = 0


def take_answers(turn: FateTurn) -> None:
    state, reviewed = turn.state, turn.state.answers.pop(REVIEW, None)
    for attempt in state.posed.attempts:
        if value := state.answers.get(_purpose(attempt)):
            _rule(turn, attempt, right=value == "yes")
        elif attempt.seen or attempt.number not in state.posed.listed:
            continue
        elif reviewed == STAND:
            attempt.right, attempt.seen = bool(attempt.right), True
        elif reviewed == str(attempt.number):
            # That says nothing of the others, which are asked about again if there is still a cost.
            _rule(turn, attempt, right=not attempt.right)


def call_off_review(turn: FateTurn) -> None:
    """The riddle takes replies again."""
    flow.drop_prompt(turn, REVIEW)
    turn.state.posed.under_review = False


def _ask_review(turn: FateTurn, unseen: list[Attempt]) -> None:
    state = turn.state
    reversals = [
        Choice(
            value=str(one.number),
            label=say("vof.verdict.reverse", name=state.sheets[one.seat].name, text=one.text, right=not one.right),
        )
        for one in unseen
    ]
    stand = Choice(value=STAND, label=say("vof.verdict.stand", solved=any(one.right for one in unseen)))
    likely = (choice for choice, one in zip(reversals, unseen, strict=True) if _leans_right(one) and not one.right)
    question = say("vof.verdict.review", number=state.riddle, answers=state.current.answers)
    state.posed.listed = [one.number for one in unseen]
    _ask(turn, REVIEW, question, [*reversals, stand], next(likely, stand))


def reviewed(turn: FateTurn) -> bool:
    """Whether the ST has had a chance at every verdict. Those not yet asked about are put into one question."""
    state, posed = turn.state, turn.state.posed
    unseen = [one for one in posed.attempts if not (one.seen or one.grade == "exact" or _is_asked(state, one))]
    if posed.listed != [one.number for one in unseen]:
        flow.drop_prompt(turn, REVIEW)
    if unseen and not flow.open_prompt(state, REVIEW):
        _ask_review(turn, unseen)
    if not state.prompts_for(GM):
        return True
    if not posed.under_review and GM not in state.automated:
        posed.under_review = True
        flow.publish(turn, say("vof.verdict.under_review", number=state.riddle))
    return False


def _may_rule(state: FateState) -> bool:
    return (state.in_phase("riddle") or state.in_phase("guess")) and state.posed.failure != "void"


def _require_riddle(turn: FateTurn) -> None:
    if not _may_rule(turn.state):
        raise Refusal("vof.verdict.no_riddle")


def _no_such_reply(state: FateState) -> Refusal:
    rows: list[Fact] = [
        [one.number, state.sheets[one.seat].name, excerpt(one.text), one.right] for one in state.posed.attempts
    ]
    return Refusal("vof.verdict.no_such_reply", rows=rows)


def _read_reply(turn: FateTurn, text: str) -> Reply:
    state, cursor = turn.state, Words(text)
    cursor.take_word(["第"])
    number = cursor.number()
    cursor.take_word(["条"])
    reply = next((one for one in state.posed.attempts if one.number == number and cursor.done), None)
    if reply is None:
        raise _no_such_reply(state)
    return Reply(state.riddle, reply.number, reply.seat, reply.text)


def take_back_outcome(turn: FateTurn) -> None:
    """During the vote that follows a riddle, so that it is settled again."""
    state, posed = turn.state, turn.state.posed
    for seat, loss in posed.paid.items():
        state.sheets[seat].dt += loss
    flow.publish(turn, say("vof.verdict.refunded", paid=any(posed.paid.values())))
    state.phase, state.votes, posed.paid = "riddle", {}, {}
    flow.stop_clock(state)


def _objection(state: FateState, attempt: Attempt, *, right: bool) -> Refusal | None:
    solver = state.posed.solver
    if attempt.grade == "exact" and not right:
        return Refusal("vof.verdict.registered", number=attempt.number)
    if attempt.right == right and (right or attempt.seen):
        return Refusal("vof.verdict.already", number=attempt.number, right=right)
    if right and solver and (solver in answerers(state) or attempt.seat not in answerers(state)):
        return Refusal("vof.verdict.solved_already")
    return None


def _overrule(turn: FateTurn, meant: Reply, *, right: bool) -> None:
    state, posed = turn.state, turn.state.posed
    alike = [one for one in posed.attempts if (one.seat, one.text) == (meant.seat, meant.text)]
    if not alike or meant.riddle != state.riddle:
        raise _no_such_reply(state)
    attempt = next((one for one in alike if one.number == meant.number), alike[0])
    if objection := _objection(state, attempt, right=right):
        raise objection
    turn.reply(say("vof.verdict.receipt", number=attempt.number, right=right))
    if state.phase == "guess" and bool(attempt.right) != right:
        take_back_outcome(turn)
    _rule(turn, attempt, right=right)


def in_question(state: FateState, attempt: Attempt) -> bool:
    """One of the ST's open questions is about it."""
    listed = flow.open_prompt(state, REVIEW) is not None and attempt.number in state.posed.listed
    return listed or _is_asked(state, attempt)


def case_name(attempt: Attempt) -> str:
    return f"reply/{attempt.number}"


def _buttons(turn: FateTurn, title: str, *, right: bool) -> Iterator[Form]:
    state = turn.state
    confirm = "改判后这道题重新结算，已投的票作废。继续？" if state.phase == "guess" else ""
    for attempt in state.posed.attempts if _may_rule(state) else ():
        asked = _is_asked(state, attempt)
        overrules = attempt.right != right and not in_question(state, attempt)
        if (asked or overrules) and not _objection(state, attempt, right=right):
            yield Form(
                f"{title} #{attempt.number}",
                [fixed(str(attempt.number))],
                shape="button",
                confirm=confirm,
                answers=_purpose(attempt) if asked else "",
                covers=["yes" if right else "no"],
                section="scene",
                name=case_name(attempt),
                acts_on=f"{state.phase}/{attempt.seat}/{attempt.text}",
            )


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
    form=lambda turn: _buttons(turn, "判对", right=True),
)
@reads(_read_reply, needs=_require_riddle)
def accept(turn: FateTurn, meant: Reply) -> None:
    _overrule(turn, meant, right=True)


@verb(
    "overturn",
    for_gm(
        "判错",
        usage="<编号>",
        help="把一条回答算作错误；和登记的答案一字不差的除外",
        example=".gm 判错 3",
        topic="解谜",
        place=301,
        override=True,
    ),
    form=lambda turn: _buttons(turn, "判错", right=False),
)
@reads(_read_reply, needs=_require_riddle)
def overturn(turn: FateTurn, meant: Reply) -> None:
    _overrule(turn, meant, right=False)


def _read_manner(turn: FateTurn, text: str) -> bool | None:
    by_hand = whole(text, {"手动": True, "人工": True, "自动": False})
    if by_hand is None and text:
        raise Refusal("vof.verdict.bad_manner")
    return by_hand


def _manner_form(turn: FateTurn) -> list[Form]:
    state = turn.state
    manners = [Option("自动", "自动", "拿不准的才来问你"), Option("手动", "手动", "一字不差的除外，每条都问你")]
    saved = manners[state.judges_by_hand].value
    section: Section = "setup" if state.stage == "lobby" else "scene"
    form = Form("判题方式", [Field("谁来判", "chips", manners, saved)], "保存", "folded", place=65, lasting=True)
    return [replace(form, section=section, saved=saved)] * (state.phase != "battle")


@verb(
    "judging",
    for_gm(
        "判题",
        usage="自动|手动",
        help="手动：除了一字不差的答案，每条回答都由你来判",
        example=".gm 判题 手动",
        topic="解谜",
        place=302,
        override=True,
    ),
    form=_manner_form,
)
@reads(_read_manner, needs=flow.require_riddles_left)
def set_manner(turn: FateTurn, by_hand: bool | None) -> None:
    state = turn.state
    if by_hand is not None and by_hand != state.judges_by_hand:
        state.judges_by_hand = by_hand
        flow.make_known(turn, say("vof.verdict.manner_set", by_hand=by_hand))
    turn.reply(say("vof.verdict.manner", by_hand=state.judges_by_hand))
