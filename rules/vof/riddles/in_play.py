"""The riddle in play: who must answer, and how many replies are left."""

from rules.core.text.notices import Text, say
from rules.core.text.typed import excerpt
from rules.vof.model import flow
from rules.vof.model.state import FateState, FateTurn, Posed, Sheet
from rules.vof.model.tables import CAMP_NAMES
from rules.vof.model.voice import voiced


def describe(turn: FateTurn) -> Text:
    state, posed = turn.state, turn.state.posed
    return say(
        "vof.riddle.posed",
        number=state.riddle,
        total=len(state.script.riddles) if state.house.riddle_count_public else None,
        mode=posed.mode,
        camp=CAMP_NAMES[posed.camp] if posed.camp else None,
        names=state.names(posed.named),
        helpers=[sheet.name for sheet in state.pcs if not assist_fault(state, sheet)],
        question=voiced(state, state.current.question),
        hints=posed.hints,
        notes=[[state.sheets[seat].name, note] for seat, note in posed.notes.items()],
        tried=list(dict.fromkeys(excerpt(one.text) for one in posed.attempts)),
        penalty=state.house.failure_penalty,
        counter=counter(state),
        closed=flow.is_closed(state),
        deadline=turn.clock.stamp(state.deadline) if state.deadline else None,
    )


def answerers(state: FateState) -> list[str]:
    """Those who pay if the riddle is not solved."""
    posed = state.posed
    return [*posed.named, posed.assister] if posed.assister else posed.named


def has_voice(state: FateState, seat: str) -> bool:
    return state.posed.mode != "绘本" or seat in answerers(state)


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


def require_open(turn: FateTurn) -> Posed:
    flow.require_phase(turn, "riddle")
    flow.require_in_time(turn)
    return turn.state.posed


def assist_fault(state: FateState, sheet: Sheet) -> str | None:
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
    return not assist_fault(state, state.sheets[seat])
