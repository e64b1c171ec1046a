"""Assist: answering once in another's place."""

from rules.core import prompts
from rules.core.forms import Form
from rules.core.model.state import Choice
from rules.core.syntax import Where, for_player
from rules.core.text.notices import Refusal, say
from rules.core.verbs import verb
from rules.vof.model import flow
from rules.vof.model.state import FateTurn
from rules.vof.riddles.in_play import assist_fault, may_assist, require_open


def _assist_button(turn: FateTurn) -> list[Form]:
    state = turn.state
    if not (flow.takes_replies(state) and turn.actor in state.sheets and may_assist(state, turn.actor)):
        return []
    confirm = "协助全场只有一次，只能答一回，答错两人都扣 DT。提出协助？"
    return [Form("协助", shape="button", confirm=confirm, section="scene", tone="primary")]


def _consent_button(turn: FateTurn, title: str, value: str) -> list[Form]:
    asked = any(prompt.purpose == "assist" for prompt in turn.state.prompts_for(turn.actor))
    return [Form(title, shape="button", answers="assist", covers=[value])] * asked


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
    state, posed = turn.state, require_open(turn)
    sheet, named = state.sheets[turn.actor], state.sheets[posed.named[0]]
    if fault := assist_fault(state, sheet):
        raise Refusal(f"vof.assist.{fault}")
    posed.offer = sheet.seat
    flow.publish(turn, say("vof.assist.offered", name=sheet.name, named=named.name))
    yes, no = (Choice(value=value, label=say(f"vof.assist.{value}")) for value in ("yes", "no"))
    question = say("vof.assist.question", name=sheet.name)
    prompts.ask(turn, named.seat, "assist", question, [yes, no], no, limit=state.house.riddle_limit)


def _consent(turn: FateTurn, value: str) -> None:
    require_open(turn)
    prompt = flow.open_prompt(turn.state, "assist")
    if prompt is None or prompt.seat != turn.actor:
        raise Refusal("vof.assist.not_offered")
    prompts.answer(turn, prompt, value)
    settle_offer(turn)


@verb(
    "agree",
    for_player("同意", where=Where.GROUP, help="接受别人的协助", topic="解谜", place=120, followed_by=r"(协助)?(?!\w)"),
    rewind="dated",
    form=lambda turn: _consent_button(turn, "同意", "yes"),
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
    form=lambda turn: _consent_button(turn, "不同意", "no"),
)
def decline(turn: FateTurn, text: str) -> None:
    _consent(turn, "no")


def settle_offer(turn: FateTurn) -> None:
    state, posed = turn.state, turn.state.posed
    if posed.offer is None or "assist" not in state.answers:
        return
    sheet, agreed = state.sheets[posed.offer], state.answers.pop("assist") == "yes"
    posed.offer = None
    if agreed:
        posed.assister, sheet.has_assisted = sheet.seat, True
    flow.publish(turn, say("vof.assist.settled", name=sheet.name, named=state.names(posed.named)[0], agreed=agreed))
