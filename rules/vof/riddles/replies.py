"""A riddle in play: replies and Assist, and what solving or failing it brings."""

from typing import NamedTuple

from rules.core import prompts
from rules.core.forms import Field, Form, button, note_form
from rules.core.model.state import Choice
from rules.core.syntax import Where, for_gm, for_player
from rules.core.text.notices import GM, Fact, Refusal, Text, say
from rules.core.text.typed import excerpt, limited
from rules.core.verbs import reads, verb
from rules.vof.model import flow
from rules.vof.model.answers import LONGEST_ANSWER, is_near, matches, plain
from rules.vof.model.naming import Words
from rules.vof.model.state import FateState, FateTurn, Posed, Sheet, WrongAnswer
from rules.vof.model.tables import CAMP_NAMES
from rules.vof.riddles import clues, guess


class Reply(NamedTuple):
    """A wrong answer. After a rewind, its number alone might be another's."""

    riddle: int
    number: int
    seat: str
    text: str


def describe(turn: FateTurn) -> Text:
    state, posed = turn.state, turn.state.posed
    return say(
        "vof.riddle.posed",
        number=state.riddle,
        total=len(state.script.riddles) if state.house.riddle_count_public else None,
        mode=posed.mode,
        camp=CAMP_NAMES[posed.camp] if posed.camp else None,
        names=state.names(posed.named),
        helpers=[sheet.name for sheet in state.pcs if not _assist_fault(state, sheet)],
        question=state.current.question,
        penalty=state.house.failure_penalty,
        counter=counter(state),
        deadline=turn.clock.stamp(state.deadline) if state.deadline else None,
    )


def answerers(state: FateState) -> list[str]:
    """Those who pay if the riddle is not solved."""
    posed = state.posed
    return [*posed.named, posed.assister] if posed.assister else posed.named


def replies_left(state: FateState, sheet: Sheet) -> int:
    if state.house.replies_cost_dt:
        return sheet.dt
    posed = state.posed
    return max(0, sheet.dt - posed.replies - (0 if sheet.seat in answerers(state) else posed.outside_replies))


def still_trying(state: FateState) -> list[str]:
    return [
        seat for seat in answerers(state) if replies_left(state, state.sheets[seat]) and seat not in state.posed.gave_up
    ]


def counter(state: FateState) -> Text:
    posed = state.posed
    return say(
        "vof.riddle.counter",
        replies=posed.replies,
        outside=posed.outside_replies,
        spends=state.house.replies_cost_dt,
        left=[f"{state.sheets[seat].name} {replies_left(state, state.sheets[seat])}" for seat in answerers(state)],
    )


def _require_open(turn: FateTurn) -> Posed:
    flow.require_phase(turn, "riddle")
    if turn.state.posed.solver or turn.state.posed.failure:
        raise Refusal("vof.too_late")
    flow.require_in_time(turn)
    return turn.state.posed


def _count_reply(turn: FateTurn) -> int:
    """Returns the reply's number."""
    state, posed, sheet = turn.state, turn.state.posed, turn.state.sheets[turn.actor]
    inside = sheet.seat in answerers(state)
    if posed.mode == "绘本" and not inside:
        may_assist = not _assist_fault(state, sheet)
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
def answer(turn: FateTurn, text: str) -> None:
    state, posed = turn.state, _require_open(turn)
    if not plain(limited(text, LONGEST_ANSWER)):
        raise Refusal("vof.riddle.only_marks" if text else "vof.needs_text", example=".答 镜子")
    text = _one_line(text)
    number, name, riddle = _count_reply(turn), state.sheets[turn.actor].name, state.current
    right = matches(text, riddle.answers)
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
    _require_open(turn)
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
    state, posed = turn.state, _require_open(turn)
    if turn.actor not in answerers(state):
        raise Refusal("vof.riddle.not_yours", names=state.names(answerers(state)))
    if turn.actor not in posed.gave_up:
        posed.gave_up.append(turn.actor)
    name = state.sheets[turn.actor].name
    flow.publish(turn, say("vof.riddle.gave_up", name=name, trying=state.names(still_trying(state))))


def _assist_fault(state: FateState, sheet: Sheet) -> str | None:
    posed = state.posed
    faults = {
        "mode": posed.mode != "绘本",
        "self": sheet.seat in posed.named,
        "camp": sheet.camp != state.sheets[posed.named[0]].camp,
        "used": sheet.has_assisted,
        "taken": bool(posed.assister or posed.offer),
        "replies": not replies_left(state, sheet),
    }
    return next((fault for fault, found in faults.items() if found), None)


def may_assist(state: FateState, seat: str) -> bool:
    return not _assist_fault(state, state.sheets[seat])


def _assist_button(turn: FateTurn) -> list[Form]:
    return [button("协助")] if turn.state.in_phase("riddle") and may_assist(turn.state, turn.actor) else []


@verb(
    "assist",
    for_player(
        "协助",
        "assist",
        where=Where.GROUP,
        help="绘本：替同阵营的人答一次，全场限一次；答错两人都扣 DT",
        topic="解谜",
        place=110,
        followed_by=r"(?![了吗])",
    ),
    rewind="dated",
    form=_assist_button,
)
def offer_assist(turn: FateTurn, text: str) -> None:
    state, posed = turn.state, _require_open(turn)
    sheet, named = state.sheets[turn.actor], state.sheets[posed.named[0]]
    if fault := _assist_fault(state, sheet):
        raise Refusal(f"vof.assist.{fault}")
    posed.offer = sheet.seat
    flow.publish(turn, say("vof.assist.offered", name=sheet.name, named=named.name))
    yes, no = (Choice(value=value, label=say(f"vof.assist.{value}")) for value in ("yes", "no"))
    question = say("vof.assist.question", name=sheet.name)
    prompts.ask(turn, named.seat, "assist", question, [yes, no], no, limit=state.house.riddle_limit)


def _consent(turn: FateTurn, value: str) -> None:
    _require_open(turn)
    prompt = flow.open_prompt(turn.state, "assist")
    if prompt is None or prompt.seat != turn.actor:
        raise Refusal("vof.assist.not_offered")
    prompts.answer(turn, prompt, value)
    _settle_offer(turn)


@verb(
    "agree",
    for_player("同意", where=Where.GROUP, help="接受别人的协助", topic="解谜", place=120, followed_by=r"(协助)?(?!\w)"),
    rewind="dated",
    form=None,
)
def agree(turn: FateTurn, text: str) -> None:
    _consent(turn, "yes")


@verb(
    "decline",
    for_player(
        "不同意",
        "谢绝",
        where=Where.GROUP,
        help="谢绝别人的协助",
        topic="解谜",
        place=130,
        followed_by=r"(协助)?(?!\w)",
    ),
    rewind="dated",
    form=None,
)
def decline(turn: FateTurn, text: str) -> None:
    _consent(turn, "no")


def _settle_offer(turn: FateTurn) -> None:
    state, posed = turn.state, turn.state.posed
    if posed.offer is None or "assist" not in state.answers:
        return
    sheet, agreed = state.sheets[posed.offer], state.answers.pop("assist") == "yes"
    posed.offer = None
    if agreed:
        posed.assister, sheet.has_assisted = sheet.seat, True
    flow.publish(turn, say("vof.assist.settled", name=sheet.name, named=state.names(posed.named)[0], agreed=agreed))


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
        _settle_offer(turn)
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
