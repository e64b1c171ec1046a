"""Replying to a riddle: answering, discussing and giving up."""

from typing import NamedTuple

from rules.core.forms import Field, Form, button, note_form
from rules.core.syntax import Where, for_player
from rules.core.text.notices import GM, Refusal, say
from rules.core.text.typed import limited
from rules.core.verbs import reads, verb
from rules.vof.model import flow
from rules.vof.model.answers import LONGEST_ANSWER, is_near, matches, only_marks, plain
from rules.vof.model.state import FateTurn, WrongAnswer
from rules.vof.riddles.in_play import answerers, assist_fault, counter, replies_left, require_open, still_trying


class Verdict(NamedTuple):
    """Stored, so that a replay keeps it however answers have come to be compared."""

    right: bool
    text: str
    # What it was compared with. After a rollback, the ST may have put another riddle in that place.
    answers: list[str]


def _count_reply(turn: FateTurn) -> int:
    """Returns the reply's number."""
    state, posed, sheet = turn.state, turn.state.posed, turn.state.sheets[turn.actor]
    inside = sheet.seat in answerers(state)
    if posed.mode == "绘本" and not inside:
        may_assist = not assist_fault(state, sheet)
        raise Refusal("vof.riddle.not_named", name=state.names(posed.named)[0], may_assist=may_assist)
    if not replies_left(state, sheet):
        raise Refusal("vof.riddle.no_replies", name=sheet.name, dt=sheet.dt)
    posed.replies += inside
    posed.outside_replies += not inside
    sheet.dt -= state.house.replies_cost_dt
    posed.gave_up = [seat for seat in posed.gave_up if seat != sheet.seat]
    return posed.replies + posed.outside_replies


def _one_line(text: str) -> str:
    """For repeating in the group, where a line of its own could pass for the bot's."""
    line = " ".join(text.split())
    return line if len(line) <= LONGEST_ANSWER else line[:LONGEST_ANSWER] + "…"


def _judge(turn: FateTurn, text: str) -> Verdict:
    answers = turn.state.current.answers
    if not plain(limited(text, LONGEST_ANSWER)) or (only_marks(text) and not any(map(only_marks, answers))):
        raise Refusal("vof.riddle.only_marks" if text else "vof.needs_text", example=".答 镜子")
    text = _one_line(text)
    return Verdict(matches(text, turn.state.current.accepted), text, answers)


def _answer_form(turn: FateTurn) -> list[Form]:
    return [Form("回答谜题", [Field("答案，所有人都看得到", "line")], "回答")] * turn.state.in_phase("riddle")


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
    right = verdict.right if verdict.answers == riddle.answers else matches(text, riddle.accepted)
    said = say("vof.riddle.answered", number=number, name=name, text=text, right=right, counter=counter(state))
    flow.publish(turn, said)
    turn.log(said)
    if right:
        posed.solver = turn.actor
        return
    near = is_near(text, riddle.answers) and not matches(text, riddle.decoys)
    if near and not any(plain(one.text) == plain(text) for one in posed.wrong):
        turn.tell(GM, say("vof.riddle.near_miss", number=number, name=name, text=text, answers=riddle.answers))
    posed.wrong.append(WrongAnswer(number=number, seat=turn.actor, text=text, near=near))
    if turn.actor == posed.assister:
        posed.failure = "assist"


@verb(
    "discuss",
    for_player(
        "议",
        "讨论",
        where=Where.GROUP,
        usage="<内容>",
        help="讨论谜题，算一次回应",
        example=".议 会不会和时间有关？",
        topic="解谜",
        place=100,
    ),
    rewind="dated",
    form=lambda turn: [note_form("讨论", "所有人都看得到，算一次回应")] * turn.state.in_phase("riddle"),
)
def discuss(turn: FateTurn, text: str) -> None:
    require_open(turn)
    if not limited(text):
        raise Refusal("vof.needs_text", example=".议 会不会和时间有关？")
    number, name = _count_reply(turn), turn.state.sheets[turn.actor].name
    echo = _one_line(text)
    flow.publish(turn, say("vof.riddle.discussed", number=number, name=name, text=echo, counter=counter(turn.state)))


def _give_up_button(turn: FateTurn) -> list[Form]:
    answering = turn.state.in_phase("riddle") and turn.actor in answerers(turn.state)
    return [button("放弃", confirm="放弃这道题？")] * answering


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
