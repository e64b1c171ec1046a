"""Posing a riddle: the ST's choice of its mode, and of who must answer."""

from typing import NamedTuple

from rules.core import prompts
from rules.core.forms import Field, Form, Option
from rules.core.model.state import Choice
from rules.core.syntax import for_gm
from rules.core.text.notices import GM, Refusal, say
from rules.core.verbs import reads, verb
from rules.vof.model import flow
from rules.vof.model.naming import Words, only_pc, require_done, sheet_at
from rules.vof.model.state import FateState, FateTurn, Posed
from rules.vof.model.tables import CAMP_NAMES, CAMP_WORDS, CAMPS, MODE_WORDS, Mode
from rules.vof.riddles import in_play

_MODE_WORDS = {word + suffix: mode for word, mode in MODE_WORDS.items() for suffix in ("", "模式")}


class Pose(NamedTuple):
    mode: Mode
    # A seat for 绘本, and a camp for 诗篇.
    aim: str


def _poses(state: FateState) -> list[Choice]:
    camps = [camp for camp in CAMPS if any(sheet.camp == camp for sheet in state.pcs)]
    options = [("小说", "", ""), *(("诗篇", camp, CAMP_NAMES[camp]) for camp in camps)]
    options += [("绘本", sheet.seat, sheet.name) for sheet in state.pcs]
    return [
        Choice(value=f"{mode} {aim}", label=say("vof.riddle.pose_label", mode=mode, aim=name))
        for mode, aim, name in options
    ]


def _bad_pose(state: FateState, *, empty_camp: bool) -> Refusal:
    return Refusal("vof.riddle.bad_pose", empty_camp=empty_camp, poses=[one.label for one in _poses(state)])


def _offered(state: FateState, wanted: Pose) -> Choice:
    if wanted.mode == "绘本":
        sheet_at(state, wanted.aim)
    chosen = next((one for one in _poses(state) if one.value == f"{wanted.mode} {wanted.aim}"), None)
    if chosen is None:
        raise _bad_pose(state, empty_camp=bool(wanted.aim))
    return chosen


def _read_pose(turn: FateTurn, text: str) -> Pose:
    state, cursor = turn.state, Words(text)
    mode, aim = cursor.take(_MODE_WORDS), ""
    if mode is None and (last := cursor.match(f"(.+)({'|'.join(_MODE_WORDS)})\\W*$")):
        mode, cursor = _MODE_WORDS[last[2]], Words(last[1])
    if mode is None:
        raise _bad_pose(state, empty_camp=False)
    if mode == "绘本":
        aim = only_pc(state, cursor, ".gm 出题 绘本 林秋").seat
    elif mode == "诗篇":
        aim = cursor.take(CAMP_WORDS) or ""
    # Checked first, because the list of modes says more than "a word is left over".
    _offered(state, Pose(mode, aim))
    require_done(cursor, ".gm 出题 小说")
    return Pose(mode, aim)


def _pose_options(state: FateState) -> dict[str, Option]:
    """By the value of the choice."""
    found = {}
    for choice in _poses(state):
        mode, _, aim = choice.value.partition(" ")
        named = [sheet.name for sheet in state.pcs if aim in (sheet.seat, sheet.camp)]
        whom = CAMP_NAMES[CAMP_WORDS[aim]] if mode == "诗篇" else "".join(named)
        note = "、".join(named) if mode == "诗篇" else ""
        found[choice.value] = Option(f"{mode} {whom}".strip(), whom or "所有人", note, group=mode)
    return found


def _pose_form(turn: FateTurn) -> list[Form]:
    state, prompt = turn.state, flow.open_prompt(turn.state, f"pose/{turn.state.riddle}")
    offered = _pose_options(state)
    chosen = offered.get(prompt.default.value if prompt else state.next_pose or "")
    saved = chosen.value if chosen else ""
    fields = [Field("由谁作答", "chips", list(offered.values()), saved, note="答不出就扣这些人的 DT。")]
    if prompt:
        return [Form("出题", fields, "发出这道题", answers=prompt.purpose, covers=list(offered))]
    ahead = state.stage == "running" and state.phase != "battle" and state.riddle < len(state.script.riddles)
    return [Form("预定下一题的模式", fields, "预定", "folded", section="scene", saved=saved)] * ahead


@verb(
    "pose",
    for_gm(
        "出题",
        usage="绘本 <角色>|诗篇 <阵营>|小说",
        help="选定模式并发出谜题；也可以提前定下一题的",
        example=".gm 出题 诗篇 宝剑",
        topic="解谜",
        place=290,
    ),
    rewind="dated",
    form=_pose_form,
)
@reads(_read_pose, needs=flow.require_riddles_left)
def choose_pose(turn: FateTurn, wanted: Pose) -> None:
    """Answers the open question about the mode, or settles the next one ahead."""
    state, chosen = turn.state, _offered(turn.state, wanted)
    if prompt := flow.open_prompt(state, f"pose/{state.riddle}"):
        prompts.answer(turn, prompt, chosen.value)
    else:
        state.next_pose = chosen.value
    turn.reply(say("vof.riddle.pose_chosen", label=chosen.label, ahead=prompt is None))


def pose(turn: FateTurn) -> bool:
    state, riddle, poses = turn.state, turn.state.current, _poses(turn.state)
    purpose = f"pose/{state.riddle}"

    def ask() -> None:
        fitting = [one for one in poses if one.value.startswith(riddle.mode)]
        # The default takes turns round the table, so it says nothing about the target.
        default = fitting[(state.riddle - 1) % len(fitting)]
        question = say("vof.riddle.which_mode", number=state.riddle, question=riddle.question, answers=riddle.answers)
        prompts.ask(turn, GM, purpose, question, poses, default)

    ahead, state.next_pose = state.next_pose, None
    value = ahead or flow.await_answer(turn, purpose, ask)
    if value is None:
        return False
    if value not in [one.value for one in poses]:
        # An edit has emptied the camp since it was chosen.
        return True
    mode, _, aim = value.partition(" ")
    named = [sheet.seat for sheet in state.pcs if aim in ("", sheet.seat, sheet.camp)]
    state.posed = Posed(mode=MODE_WORDS[mode], camp=CAMP_WORDS.get(aim), named=named)
    state.phase = "riddle"
    flow.start_clock(turn)
    flow.chronicle(turn, in_play.describe(turn))
    return True
