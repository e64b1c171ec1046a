"""Step ⑤, between 回合: fighting on, retreating, calling for help."""

from collections.abc import Mapping

from rules.core.text.notices import GM, say
from rules.grail.battle import field, flow
from rules.grail.battle.standing import standing_tactic
from rules.grail.effects import checks
from rules.grail.model.parties import choice, consult, take_answer
from rules.grail.model.scenes import Battle, Party, Plan, Tactic, Team
from rules.grail.model.state import GrailTurn, in_region_of
from rules.grail.model.story import about, labels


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


def _within_reach(turn: GrailTurn, battle: Battle) -> list[Party]:
    state = turn.state
    nearby = [party for party in in_region_of(turn, battle.spot) if state.present(party)]
    return [party for party in nearby if not any(state.battle_of(unit) for unit in party.units)]


def _call_for_help(turn: GrailTurn, battle: Battle, team: Team) -> None:
    """The side's own characters will come. Anyone whom it has talked to is asked."""
    state = turn.state
    team.called = battle.round
    state.sides[team.side].report.append(say("grail.battle.calls"))
    fighting = {one.side for one in battle.teams}
    for party in _within_reach(turn, battle):
        known = state.sides[party.side].known
        callers = [unit for unit in state.living(team.units) if unit.id in known and known[unit.id].contact]
        if callers and party.side not in fighting and all(party.id not in one.summoned for one in state.battles):
            battle.summoned.append(party.id)
            come, stay = choice(team.side, "grail.battle.come"), choice("", "grail.battle.stay")
            question = say("grail.battle.asked", who=labels(state, party.side, callers), spot=battle.spot)
            consult(turn, party, flow.HELP, question, [come, stay])


def _help_arrives(turn: GrailTurn, battle: Battle) -> None:
    state = turn.state
    callers = {team.side: team for team in battle.teams if team.called == battle.round - 1}
    answers = {party: take_answer(state, flow.HELP, state.party(party)) for party in battle.summoned}
    battle.summoned = []
    for party in _within_reach(turn, battle):
        if caller := callers.get(answers.get(party.id, party.side)):
            units = state.members(party)
            state.sides[party.side].report.append(say("grail.battle.arrives", who=labels(state, party.side, units)))
            turn.log(say("grail.battle.arrives", who=labels(state, GM, units)))
            flow.join(turn, battle, units)
            ally = battle.team_of(units[0].id)
            if ally and ally is not caller:
                ally.foe, ally.friends = caller.foe, [caller.side, *caller.friends]
                for team in battle.teams:
                    team.friends += [ally.side] * (team.side in ally.friends)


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
    _help_arrives(turn, battle)
    for team in standing:
        if tactics[team.side] is Tactic.CALL and field.contested(state, battle):
            _call_for_help(turn, battle, team)
    return any(tactics.get(team.side) is not Tactic.HOLD for team in battle.teams if state.living(team.units))
