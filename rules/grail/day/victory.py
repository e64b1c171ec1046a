"""Who has won."""

from rules.core.text.notices import CLOCK, GROUP, Text, say
from rules.grail.day.contracts import free_masters, strays
from rules.grail.intel import knowledge, sheets
from rules.grail.model.state import GrailState, GrailTurn
from rules.grail.model.units import IDLE, Side

# Generous, since an ending cannot be taken back.
MOST_DESERTED_DAYS = 30
_DAYS_OF_WARNING = 3


def holders(state: GrailState) -> set[str]:
    return {servant.side for servant in state.servants() if not servant.fades}


def _out_of_days(state: GrailState) -> bool:
    return state.house.last_day is not None and state.day >= state.house.last_day


def decided(state: GrailState) -> bool:
    """At most one side has a servant, and no new contract can change that."""
    return len(holders(state)) <= 1 and (_out_of_days(state) or not (strays(state) and free_masters(state)))


def is_deserted(turn: GrailTurn) -> bool:
    """Counts the day that is being published. Presets alone may never bring anyone to blows.

    A table that has set its own 回应时限 may mean to run unattended, and is left to do so.
    """
    state = turn.state
    played = turn.actor != CLOCK or any(side.orders or side.ready for side in state.sides.values())
    state.deserted_days = 0 if played or state.house.reply_limit is not None else state.deserted_days + 1
    if (left := MOST_DESERTED_DAYS - state.deserted_days) <= _DAYS_OF_WARNING:
        turn.tell(GROUP, say("time.deserted", days=state.deserted_days, left=left))
    return not left


def is_last_day(state: GrailState) -> bool:
    return decided(state) or _out_of_days(state)


def goal_met(turn: GrailTurn, side: Side) -> bool | None:
    """None where only the GM can say, and has not."""
    state = turn.state
    goal = next((goal for goal in turn.pack.goals if goal.name == side.goal), None)
    if side.goal_met is not None or goal is None or goal.measure is None:
        return side.goal_met
    # A goal needs play: it is not for someone who gave up, or was away for more than half of the war.
    if side.conceded or 2 * max(side.tally.get(IDLE, 0), side.absences) > state.day:
        return False
    confirmed = {knowledge.true_id(one) for one, known in side.known.items() if known.confirmed}
    rivals = [unit for unit in state.units.values() if unit.id in confirmed and unit.side != side.seat]
    measures = side.tally | {
        "存活": goal.count * state.in_play(side.seat),
        "真名": sum(unit.is_servant for unit in rivals),
        "身份": sum(not unit.is_servant and knowledge.role(turn, unit) == "参战者" for unit in rivals),
        "令咒": state.units[side.seat].seals * state.in_play(side.seat),
        "地点": len(side.visited),
    }
    return measures.get(goal.measure, 0) >= goal.count


def unjudged_goals(turn: GrailTurn) -> list[Text]:
    return [
        say("grail.digest.goal", who=turn.state.units[side.seat].name, goal=sheets.goal_text(turn, side))
        for side in turn.state.sides.values()
        if side.goal and goal_met(turn, side) is None
    ]
