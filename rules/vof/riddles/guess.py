"""The joint guess at the target that follows each riddle."""

from collections import Counter

from rules.core import prompts
from rules.core.forms import Field, Form, Option, fixed
from rules.core.model.state import Choice, Prompt
from rules.core.syntax import Where, for_gm, for_player
from rules.core.text.filled import Filled
from rules.core.text.notices import GM, Refusal, Text, say
from rules.core.text.typed import SWITCH, whole
from rules.core.verbs import reads, verb
from rules.vof.model import flow, marks
from rules.vof.model.naming import Words, only_pc, sheet_at
from rules.vof.model.state import FateState, FateTurn, Sheet
from rules.vof.model.tables import CAMP_NAMES, KIND_NAMES

SKIP = ""
_SKIP_WORDS = dict.fromkeys(("跳过", "不猜", "弃权"), True)


def majority(state: FateState) -> int:
    return len(state.sheets) // 2 + 1


def edge(state: FateState) -> int:
    """What a right guess would earn now. Never nothing, so that it is always worth making."""
    return max(min(1, state.script.guess_edge), state.script.guess_edge - len(state.wrong_guesses))


def open_vote(turn: FateTurn) -> None:
    state = turn.state
    state.phase, state.votes = "guess", {}
    invitation = say(
        "vof.guess.open",
        needed=majority(state),
        penalty=state.house.wrong_guess_penalty,
        edge=edge(state),
        deadline=flow.start_clock(turn),
    )
    flow.publish(turn, invitation)


def carried(state: FateState) -> str | None:
    return next((seat for seat, votes in Counter(state.votes.values()).items() if votes >= majority(state)), None)


def tally(turn: FateTurn) -> Text:
    state = turn.state
    ballots: dict[str, list[str]] = {}
    for voter, seat in state.votes.items():
        ballots.setdefault(seat, []).append(voter)
    return say(
        "vof.guess.tally",
        rows=[[state.sheets[seat].name if seat else None, state.names(voters)] for seat, voters in ballots.items()],
        needed=majority(state),
        absent=[sheet.name for sheet in state.pcs if sheet.seat not in state.votes],
        deadline=turn.clock.stamp(state.deadline) if state.deadline else None,
    )


def _require_voter(turn: FateTurn) -> None:
    flow.require_phase(turn, "guess")
    flow.require_in_time(turn)
    sheet_at(turn.state, turn.actor)


def _read_suspect(turn: FateTurn, text: str) -> str:
    state, cursor = turn.state, Words(text)
    if isinstance(text, Filled) and (named := [sheet.seat for sheet in state.pcs if sheet.name == text]):
        return named[0]
    if whole(text, _SKIP_WORDS):
        return SKIP
    if not Words(text).take_word([*(sheet.name for sheet in state.pcs), *state.nicknames.values()]):
        cursor.take_word(["目标是", "目标", "是"])
    return only_pc(state, cursor, f".猜 {state.pcs[0].name} 或 .猜 跳过", speaker=turn.actor).seat


def _suspect(sheet: Sheet) -> Option:
    """With all that a generated clue may speak of."""
    henchmen = " ".join(f"{one.name}({KIND_NAMES[one.kind]})" for one in sheet.henchmen)
    note = f"{CAMP_NAMES[sheet.camp]} · 顺序 {sheet.order} · 开场 DT {sheet.starting_dt} · {henchmen}"
    return Option(sheet.name, sheet.name, note)


def _ballot(turn: FateTurn) -> list[Form]:
    state, cast = turn.state, turn.state.votes.get(turn.actor)
    if not state.in_phase("guess"):
        return []
    suspects = [_suspect(sheet) for sheet in state.pcs if sheet.seat not in state.wrong_guesses]
    saved = "" if cast is None else state.sheets[cast].name if cast else "跳过"
    ballot = Field("你投给", "chips", [*suspects, Option("跳过", "跳过", "这次不猜")], saved)
    stakes = say("vof.page.stakes", needed=majority(state), penalty=state.house.wrong_guess_penalty, edge=edge(state))
    label, shown = ("改票", f"已投：{saved}") if saved else ("投票", "")
    return [Form("猜目标", [ballot], label, note=stakes, section="scene", saved=shown)]


@verb(
    "guess",
    for_player(
        "猜",
        "猜测",
        where=Where.GROUP,
        usage="<角色>|跳过",
        help="投票猜目标，截止前可以改",
        example=".猜 林秋",
        topic="解谜",
        place=150,
    ),
    rewind="dated",
    form=_ballot,
)
@reads(_read_suspect, needs=_require_voter)
def vote(turn: FateTurn, seat: str) -> None:
    state = turn.state
    if seat != SKIP:
        sheet_at(state, seat)
    if seat in state.wrong_guesses:
        raise Refusal("vof.guess.already_wrong", name=state.sheets[seat].name)
    state.votes[turn.actor] = seat
    everyone, decided = len(state.votes) == len(state.sheets), carried(state) is not None
    if everyone and decided:
        flow.stop_clock(state)
    elif (everyone or decided) and state.deadline and not state.paused_at:
        # The table has spoken; what remains is time for second thoughts.
        state.deadline = min(state.deadline, max(state.wait_for(seat, turn.now) for seat in state.sheets))
        state.remind_at = None
    flow.publish(turn, tally(turn))


def resolve(turn: FateTurn) -> bool:
    state = turn.state
    if flow.time_ran_out(turn):
        return True
    if state.deadline and state.deadline > turn.now:
        return False
    flow.stop_clock(state)
    for voter in state.sheets:
        turn.decisions.append((voter, voter not in state.votes))
        if voter not in state.votes:
            marks.add(state, voter, say("vof.marks.abstained", number=state.riddle))
    seat = carried(state)
    if not seat:
        flow.chronicle(turn, say("vof.guess.skipped", agreed=seat == SKIP))
        flow.next_riddle(turn)
    elif seat == state.script.target:
        state.suspects = [seat]
        for sheet in state.pcs:
            sheet.edge = edge(state)
        flow.begin_battle(turn, say("vof.guess.right", name=state.sheets[seat].name, edge=edge(state)), siege=True)
    else:
        state.wrong_guesses.append(seat)
        state.suspects = [one for one in state.suspects if one != seat]
        state.phase = "penalty"
        flow.chronicle(turn, say("vof.guess.wrong", name=state.sheets[seat].name))
    return True


def punish(turn: FateTurn) -> bool:
    state, amount = turn.state, turn.state.house.wrong_guess_penalty
    if flow.time_ran_out(turn):
        return True

    def ask() -> None:
        yes, no = (Choice(value=value, label=say(f"vof.guess.penalty_{value}")) for value in ("yes", "no"))
        prompts.ask(turn, GM, f"penalty/{state.riddle}", say("vof.guess.penalty", amount=amount), [yes, no], yes)

    verdict = flow.await_answer(turn, f"penalty/{state.riddle}", ask) if amount else "no"
    if verdict is None:
        return False
    lost = flow.deduct(turn, state.sheets, amount if verdict == "yes" else 0)
    flow.chronicle(turn, say("vof.guess.punished", waived=verdict == "no", losses=flow.losses(state, lost)))
    if not flow.time_ran_out(turn):
        flow.next_riddle(turn)
    return True


def _penalty_prompt(turn: FateTurn) -> Prompt:
    prompt = flow.open_prompt(turn.state, f"penalty/{turn.state.riddle}")
    if prompt is None:
        raise Refusal("vof.guess.no_penalty_due")
    return prompt


def _read_penalty(turn: FateTurn, text: str) -> bool:
    deducts = whole(text, SWITCH | {"扣": True, "要": True, "不扣": False, "不": False, "不要": False})
    if deducts is None:
        raise Refusal("vof.guess.yes_or_no")
    return deducts


def _penalty_buttons(turn: FateTurn) -> list[Form]:
    prompt = flow.open_prompt(turn.state, f"penalty/{turn.state.riddle}")
    if prompt is None:
        return []
    answers = [(f"每人扣 {turn.state.house.wrong_guess_penalty} DT", "是", "yes"), ("不扣", "否", "no")]
    return [
        Form(title, [fixed(word)], shape="button", answers=prompt.purpose, covers=[value])
        for title, word, value in answers
    ]


@verb(
    "penalty",
    for_gm("扣时", usage="是|否", help="PC 猜错后，是否扣全员 DT", example=".gm 扣时 否", topic="解谜", place=310),
    form=_penalty_buttons,
)
@reads(_read_penalty, needs=_penalty_prompt)
def decide_penalty(turn: FateTurn, deducts: bool) -> None:
    prompt = _penalty_prompt(turn)
    prompts.answer(turn, prompt, "yes" if deducts else "no")
    turn.reply(say("core.chosen", label=prompt.choices[not deducts].label))
