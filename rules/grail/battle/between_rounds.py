"""Step ⑤, between 回合: fighting on, retreating, calling for help."""

from collections.abc import Mapping

from rules.grail.battle import field, flow, helping
from rules.grail.battle.standing import standing_tactic
from rules.grail.effects import checks
from rules.grail.model.scenes import Battle, Plan, Tactic, Team
from rules.grail.model.state import GrailTurn
from rules.grail.model.story import about


def _retreats(turn: GrailTurn, battle: Battle, team: Team, tactics: Mapping[str, Tactic]) -> bool:
    state = turn.state
    own = state.living(team.units)
    pursuing = [
        one for one in field.hostile_teams(state, battle, team) if tactics[one.side] in (Tactic.FIGHT, Tactic.CALL)
    ]
    pursuers = [state.living(one.units) for one in pursuing]
    key = f"{battle.scene}/{battle.round}/retreat/{team.side}"
    # With its master gone, a servant has only to stop holding itself together.
    unopposed = not pursuers or all(unit.fades for unit in own)
    success = unopposed or checks.retreat(turn, key, own, pursuers, team.failed_retreats)
    team.failed_retreats += not success
    field.announce(turn, battle, about(state, "grail.battle.retreats", own, success=success))
    return success


def carry_out(turn: GrailTurn, battle: Battle, plans: Mapping[str, Plan]) -> bool:
    """False if all who stay have had enough."""
    state = turn.state
    standing = [team for team in battle.teams if state.living(team.units)]
    tactics = {
        team.side: plans[team.side].tactic
        or standing_tactic(turn, battle, team, unattended=plans[team.side].unattended)
        for team in standing
    }
    tactics |= {team.side: Tactic.RETREAT for team in standing if all(unit.fades for unit in state.living(team.units))}
    leaving = [
        team for team in standing if tactics[team.side] is Tactic.RETREAT and _retreats(turn, battle, team, tactics)
    ]
    for team in leaving:
        flow.leave(turn, battle, team, fled=True)
    helping.arrive(turn, battle)
    for team in standing:
        if tactics[team.side] is Tactic.CALL and field.contested(state, battle):
            helping.call(turn, battle, team)
    return any(tactics.get(team.side) is not Tactic.HOLD for team in battle.teams if state.living(team.units))
