"""Replying to a riddle: answering, discussing and giving up."""

from typing import NamedTuple

from rules.core.forms import Field, Form
from rules.core.syntax import Where, for_player
from rules.core.text.notices import Refusal, say
from rules.core.text.typed import limited
from rules.core.verbs import reads, verb
from rules.vof.model import flow
from rules.vof.model.answers import LONGEST_ANSWER, only_marks, plain
from rules.vof.model.state import Attempt, FateTurn, Grade
from rules.vof.riddles import verdicts
from rules.vof.riddles.grading import grade
from rules.vof.riddles.in_play import (
    answerers,
    assist_fault,
    counter,
    has_voice,
    replies_left,
    require_open,
    still_trying,
)

LONGEST_NOTE = 200


class Verdict(NamedTuple):
    """Stored, so that a replay keeps it however answers have come to be compared."""

    grade: Grade
    text: str
    # What it was compared with. After a rollback, the ST may have put another riddle in that place.
    answers: list[str]


def _require_voice(turn: FateTurn) -> None:
    state, posed = turn.state, turn.state.posed
    if not has_voice(state, turn.actor):
        may_assist = not assist_fault(state, state.sheets[turn.actor])
        raise Refusal("vof.riddle.not_named", name=state.names(posed.named)[0], may_assist=may_assist)


def _count_reply(turn: FateTurn) -> int:
    """Returns the reply's number."""
    _require_voice(turn)
    state, posed, sheet = turn.state, turn.state.posed, turn.state.sheets[turn.actor]
    inside = sheet.seat in answerers(state)
    if not replies_left(state, sheet):
        raise Refusal("vof.riddle.no_replies", name=sheet.name, dt=sheet.dt)
    posed.replies += inside
    posed.outside_replies += not inside
    sheet.dt -= state.house.replies_cost_dt
    posed.gave_up = [seat for seat in posed.gave_up if seat != sheet.seat]
    return posed.replies + posed.outside_replies


def _one_line(text: str) -> str:
    """For repeating in the group, where a line of its own could pass for the bot's."""
    return " ".join(text.split())


def _judge(turn: FateTurn, text: str) -> Verdict:
    answers = turn.state.current.answers
    if not plain(limited(text, LONGEST_ANSWER)) or (only_marks(text) and not any(map(only_marks, answers))):
        raise Refusal("vof.riddle.only_marks" if text else "vof.needs_text", example=".答 镜子")
    text = _one_line(text)
    return Verdict(grade(text, turn.state.current), text, answers)


def _answer_form(turn: FateTurn) -> list[Form]:
    state = turn.state
    if not (flow.takes_replies(state) and has_voice(state, turn.actor)):
        return []
    left = replies_left(state, state.sheets[turn.actor])
    cost = f"每答一次花 1 DT，你还有 {left}" if state.house.replies_cost_dt else f"你还能答 {left} 次"
    if turn.actor == state.posed.assister:
        cost = "你只能答这一次"
    field = Field("答案", "line", note=f"所有人都看得到。{cost}。")
    return [Form("回答谜题", [field], "回答", section="scene")] * bool(left)


@verb(
    "answer",
    for_player(
        "答",
        "回答",
        "答案",
        where=Where.GROUP,
        usage="<答案>",
        help="回答谜题，算一次回应",
        example=".答 镜子",
        topic="解谜",
        place=90,
    ),
    rewind="dated",
    form=_answer_form,
)
@reads(_judge, needs=require_open)
def answer(turn: FateTurn, verdict: Verdict) -> None:
    state, posed, text = turn.state, turn.state.posed, verdict.text
    number, name, riddle = _count_reply(turn), state.sheets[turn.actor].name, state.current
    graded = verdict.grade if verdict.answers == riddle.answers else grade(text, riddle)
    by_hand = state.judges_by_hand and graded != "exact"
    right = None if by_hand else graded in ("exact", "right")
    repeated = any(plain(one.text) == plain(text) for one in posed.attempts)
    first = not posed.attempts
    said = say(
        "vof.riddle.answered", number=number, name=name, text=text, right=right, first=first, counter=counter(state)
    )
    flow.publish(turn, said)
    turn.log(said)
    cost = int(state.house.replies_cost_dt)
    posed.attempts.append(Attempt(number=number, seat=turn.actor, text=text, grade=graded, right=right, cost=cost))
    if right:
        posed.solver = turn.actor
    elif turn.actor == posed.assister:
        posed.failure = "assist"
    elif by_hand or (graded != "wrong" and not repeated):
        verdicts.ask_about(turn, posed.attempts[-1])


def _idea_form(turn: FateTurn) -> list[Form]:
    state = turn.state
    note = "所有人都看得到，不算回应。每人只留最新的一条。"
    field = Field("想法", "text", value=state.posed.notes.get(turn.actor, ""), note=note)
    form = Form("和大家商量", [field], "记在题目下面", "folded", section="scene")
    return [form] * (flow.takes_replies(state) and has_voice(state, turn.actor))


@verb(
    "discuss",
    for_player(
        "议",
        "讨论",
        where=Where.GROUP,
        usage="<内容>",
        help="把想法记在题目下面，晚来的人发 .进度 就能看到；不算回应",
        example=".议 会不会和时间有关？",
        topic="解谜",
        place=100,
    ),
    rewind="dated",
    form=_idea_form,
)
def discuss(turn: FateTurn, text: str) -> None:
    """Free chat scrolls away. This stays with the riddle, for whoever looks in later."""
    posed = require_open(turn)
    _require_voice(turn)
    if not limited(text, LONGEST_NOTE):
        raise Refusal("vof.needs_text", example=".议 会不会和时间有关？")
    name, replaces = turn.state.sheets[turn.actor].name, turn.actor in posed.notes
    posed.notes[turn.actor] = _one_line(text)
    flow.publish(turn, say("vof.riddle.noted", name=name, text=posed.notes[turn.actor], replaces=replaces))


def _give_up_button(turn: FateTurn) -> list[Form]:
    trying = flow.takes_replies(turn.state) and turn.actor in still_trying(turn.state)
    confirm = "该作答的人都放弃，这道题就失败并扣 DT。放弃？"
    return [Form("放弃这道题", shape="button", confirm=confirm, section="scene")] * trying


@verb(
    "give_up",
    for_player(
        "放弃",
        where=Where.GROUP,
        help="放弃这道题；作答的人都放弃才算失败",
        topic="解谜",
        place=140,
        followed_by=r"(了|作答)?(?!\w)",
    ),
    rewind="dated",
    form=_give_up_button,
)
def give_up(turn: FateTurn, text: str) -> None:
    state, posed = turn.state, require_open(turn)
    if turn.actor not in answerers(state):
        raise Refusal("vof.riddle.not_yours", names=state.names(answerers(state)))
    if turn.actor not in posed.gave_up:
        posed.gave_up.append(turn.actor)
    name = state.sheets[turn.actor].name
    flow.publish(turn, say("vof.riddle.gave_up", name=name, trying=state.names(still_trying(state))))
