"""What the ST can do for a riddle that is too hard, or broken."""

from rules.core.forms import Field, Form
from rules.core.syntax import for_gm
from rules.core.text.notices import Refusal, say
from rules.core.text.typed import limited
from rules.core.verbs import verb
from rules.vof.model import flow
from rules.vof.model.pack import MOST_RIDDLES
from rules.vof.model.state import FateState, FateTurn
from rules.vof.riddles import guess, verdicts
from rules.vof.riddles.in_play import require_open
from rules.vof.setup import seals

MOST_HINTS = 5
LONGEST_HINT = 300
_EXAMPLE = ".gm 提示 它每天早上都和你见面"


def _hint_form(turn: FateTurn) -> list[Form]:
    left = MOST_HINTS - len(turn.state.posed.hints)
    field = Field("提示", "text", note=f"所有人都看得到。这道题还能给 {left} 条。")
    return [Form("给提示", [field], "发出提示", "folded", place=20, section="scene")] * (
        flow.takes_replies(turn.state) and left > 0
    )


@verb(
    "hint",
    for_gm(
        "提示",
        usage="<内容>",
        help="给当前的谜题加一条公开的提示",
        example=_EXAMPLE,
        pictures=".gm 提示 看这里 附图",
        topic="解谜",
        place=303,
    ),
    rewind="dated",
    form=_hint_form,
)
def give_hint(turn: FateTurn, text: str) -> None:
    posed = require_open(turn)
    if not limited(text, LONGEST_HINT):
        raise Refusal("vof.needs_text", example=_EXAMPLE)
    if len(posed.hints) >= MOST_HINTS:
        raise Refusal("vof.riddle.enough_hints", most=MOST_HINTS)
    posed.hints.append(text)
    # Whoever gave up did so without it.
    posed.gave_up = []
    flow.chronicle(turn, say("vof.riddle.hinted", number=turn.state.riddle, text=text))
    turn.reply(say("vof.riddle.hint_sent"))


def _may_void(state: FateState) -> bool:
    unsolved = not state.posed.solver and state.posed.failure != "void"
    return unsolved and (state.in_phase("riddle") or state.in_phase("guess"))


def _void_button(turn: FateTurn) -> list[Form]:
    form = Form(
        "作废这道题", shape="button", confirm="作废这道题？谁都不扣 DT。", place=80, section="scene", tone="danger"
    )
    return [form] * _may_void(turn.state)


@verb(
    "void",
    for_gm("作废", help="作废当前这道出坏了的题，谁都不扣 DT", topic="解谜", place=304, override=True, grave=True),
    form=_void_button,
)
def void(turn: FateTurn, text: str) -> None:
    state, posed, script = turn.state, turn.state.posed, turn.state.script
    if not _may_void(state):
        raise Refusal("vof.riddle.nothing_to_void", posing=state.in_phase("pose"), number=state.riddle)
    if state.phase == "guess":
        verdicts.take_back_outcome(turn)
    verdicts.refund_replies(state)
    if posed.assister:
        state.sheets[posed.assister].has_assisted = False
    posed.failure, posed.offer = "void", None
    state.voided += 1
    flow.drop_prompts(turn)
    flow.chronicle(turn, say("vof.riddle.voided", number=state.riddle))
    replaced = bool(script.spares) and len(script.riddles) < MOST_RIDDLES
    turn.reply(say("vof.riddle.void_receipt", number=state.riddle, replaced=replaced))
    if replaced:
        script.riddles.insert(state.riddle, script.spares.pop(0))
        seals.reseal(turn, say("vof.script.took_spare"))
    if replaced and not posed.told:
        flow.next_riddle(turn)
    else:
        # Or else an ST could void the table out of its guesses.
        guess.open_vote(turn)
