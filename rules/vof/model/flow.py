"""Moving from one stage of the story to the next, and what every stage shares."""

from collections.abc import Callable, Iterable
from datetime import datetime

from rules.core import lifecycle, prompts
from rules.core.model.state import Prompt
from rules.core.text.notices import CLOCK, GM, GROUP, Fact, Refusal, Text, say
from rules.core.time.deadlines import REMINDER_LEAD, reminder_before
from rules.vof.model.state import Battle, Ending, FateState, FateTurn, Phase, Posed

PC_ENDINGS = ("st_beaten", "target_survived")


def publish(turn: FateTurn, text: Text) -> None:
    """To the group. What a PC's command brings about is its reply, so it does not wait behind other mail."""
    turn.tell(GROUP, text, "notice" if turn.actor in (GM, CLOCK) else "reply")


def chronicle(turn: FateTurn, text: Text) -> None:
    """A public event that `.日报` and the journal keep."""
    turn.tell(GROUP, text, "report")
    turn.log(text)


def make_known(turn: FateTurn, change: Text) -> None:
    """The ST's hand on the game. Once the script is sealed, the group hears of it."""
    turn.log(change)
    if turn.state.stage == "running":
        publish(turn, say("vof.edit.announced", change=change))


def announce(turn: FateTurn, change: Text) -> None:
    turn.reply(change)
    make_known(turn, change)


def is_closed(state: FateState) -> bool:
    """The riddle takes no more replies, though the ST may still be going over them."""
    return bool(state.posed.solver or state.posed.failure) or not all(sheet.dt for sheet in state.pcs)


def takes_replies(state: FateState) -> bool:
    return state.in_phase("riddle") and not is_closed(state)


def require_phase(turn: FateTurn, phase: Phase) -> None:
    lifecycle.require_running(turn)
    if turn.state.phase == "riddle" and is_closed(turn.state):
        raise Refusal("vof.verdict.awaited", st=turn.actor == GM)
    if turn.state.phase != phase:
        raise Refusal("vof.wrong_phase", wanted=phase, phase=turn.state.phase)


def require_riddles_left(turn: FateTurn) -> None:
    if turn.state.phase == "battle":
        raise Refusal("vof.script.too_late")


def require_in_time(turn: FateTurn) -> None:
    deadline = turn.state.deadline
    if deadline is None or (turn.now > deadline and not turn.state.paused_at):
        raise Refusal("vof.too_late")


def open_prompt(state: FateState, purpose: str) -> Prompt | None:
    return next((prompt for prompt in state.prompts if prompt.purpose == purpose), None)


def await_answer(turn: FateTurn, purpose: str, ask: Callable[[], None]) -> str | None:
    """Asks once, and gives None until the answer is there."""
    if purpose not in turn.state.answers and not open_prompt(turn.state, purpose):
        ask()
    return turn.state.answers.pop(purpose, None)


def drop_prompt(turn: FateTurn, purpose: str) -> None:
    if prompt := open_prompt(turn.state, purpose):
        prompts.withdraw(turn, prompt)


def drop_prompts(turn: FateTurn) -> None:
    for prompt in list(turn.state.prompts):
        prompts.withdraw(turn, prompt)
    turn.state.answers.clear()


def deadline_from(turn: FateTurn, posted_at: datetime) -> datetime:
    """A riddle's or a vote's time never runs out while people sleep."""
    return turn.clock.next_waking(posted_at + turn.state.house.riddle_limit)


def start_clock(turn: FateTurn) -> str:
    state = turn.state
    state.deadline, state.unposted = deadline_from(turn, turn.now), None
    plan_reminder(turn)
    return turn.clock.stamp(state.deadline)


def plan_reminder(turn: FateTurn) -> None:
    state = turn.state
    state.remind_at = None
    if state.deadline and state.deadline - turn.now >= 2 * REMINDER_LEAD:
        state.remind_at = reminder_before(state.deadline, turn.clock, turn.now)


def stop_clock(state: FateState) -> None:
    state.deadline = state.remind_at = state.unposted = None


def _new_day(turn: FateTurn, phase: Phase) -> None:
    drop_prompts(turn)
    stop_clock(turn.state)
    turn.state.day += 1
    turn.state.phase = phase
    turn.checkpoint("close")


def next_riddle(turn: FateTurn) -> None:
    state = turn.state
    if state.riddle >= len(state.script.riddles):
        begin_battle(turn, say("vof.flow.riddles_over"), siege=False)
        return
    state.riddle += 1
    state.posed, state.votes = Posed(), {}
    _new_day(turn, "pose")


def begin_battle(turn: FateTurn, cause: Text, *, siege: bool) -> None:
    chronicle(turn, cause)
    turn.state.battle = Battle(siege=siege, began_at=turn.now)
    _new_day(turn, "battle")


def deduct(turn: FateTurn, seats: Iterable[str], amount: int) -> dict[str, int]:
    """From everyone at once. Returns what each really lost."""
    lost = {seat: min(amount, turn.state.sheets[seat].dt) for seat in seats}
    for seat, loss in lost.items():
        turn.state.sheets[seat].dt -= loss
    return lost


def losses(state: FateState, lost: dict[str, int]) -> Text:
    rows: list[Fact] = [
        [sheet.name, sheet.dt + lost[sheet.seat], sheet.dt] for sheet in state.pcs if lost.get(sheet.seat)
    ]
    return say("vof.flow.losses", rows=rows)


def time_ran_out(turn: FateTurn) -> bool:
    """Ends the riddles if anyone's DT is 0."""
    state = turn.state
    spent = [sheet.seat for sheet in state.pcs if not sheet.dt]
    if state.script.target in spent:
        finish(turn, "target_out_of_time")
    elif spent:
        state.suspects = [seat for seat in state.suspects if seat not in spent]
        begin_battle(turn, say("vof.flow.dt_zero", names=state.names(spent)), siege=True)
    return bool(spent)


def finish(turn: FateTurn, ending: Ending) -> None:
    turn.state.ending = ending
    lifecycle.finish(turn)
