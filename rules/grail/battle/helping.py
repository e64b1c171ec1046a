"""Others come to a battle: allies before its first 回合, and whoever answers a call for help after a later one."""

from collections.abc import Mapping

from rules.core.text.notices import GM, say
from rules.grail.battle import flow
from rules.grail.model.parties import choice, consult, go_together, purpose, take_answer
from rules.grail.model.scenes import Battle, Party, Team
from rules.grail.model.state import GrailState, GrailTurn, in_region_of
from rules.grail.model.story import labels


def _within_reach(turn: GrailTurn, battle: Battle) -> list[Party]:
    state = turn.state
    nearby = [party for party in in_region_of(turn, battle.spot) if state.present(party)]
    return [party for party in nearby if not any(state.battle_of(unit) for unit in party.units)]


def _ask(turn: GrailTurn, battle: Battle, party: Party, team: Team, who: str, **facts: bool) -> None:
    fighting = any(one.side == party.side for one in battle.teams)
    if not fighting and all(party.id not in one.summoned for one in turn.state.battles):
        battle.summoned.append(party.id)
        come, stay = choice(team.side, "grail.battle.come"), choice("", "grail.battle.stay")
        consult(turn, party, flow.HELP, say("grail.battle.asked", who=who, spot=battle.spot, **facts), [come, stay])


def call(turn: GrailTurn, battle: Battle, team: Team) -> None:
    """The side's own characters will come. Anyone whom it has talked to is asked."""
    state = turn.state
    team.called = battle.round
    state.sides[team.side].report.append(say("grail.battle.calls"))
    for party in _within_reach(turn, battle):
        known = state.sides[party.side].known
        if callers := [unit for unit in state.living(team.units) if unit.id in known and known[unit.id].contact]:
            _ask(turn, battle, party, team, labels(state, party.side, callers))


def _join(turn: GrailTurn, battle: Battle, party: Party, friend: Team) -> None:
    state, units = turn.state, turn.state.members(party)
    state.sides[party.side].report.append(say("grail.battle.arrives", who=labels(state, party.side, units)))
    turn.log(say("grail.battle.arrives", who=labels(state, GM, units)))
    flow.join(turn, battle, units, friend)


def _take_answers(state: GrailState, battle: Battle) -> dict[str, str]:
    answers = {party: take_answer(state, flow.HELP, state.party(party)) for party in battle.summoned}
    battle.summoned = []
    return answers


def _arrive(turn: GrailTurn, battle: Battle, callers: Mapping[str, Team], *, own_too: bool) -> None:
    answers = _take_answers(turn.state, battle)
    for party in _within_reach(turn, battle):
        if caller := callers.get(answers.get(party.id, party.side if own_too else "")):
            _join(turn, battle, party, caller)


def arrive(turn: GrailTurn, battle: Battle) -> None:
    """Those who were called a 回合 ago."""
    _arrive(turn, battle, {team.side: team for team in battle.teams if team.called == battle.round - 1}, own_too=True)


def _rally(turn: GrailTurn, battle: Battle) -> None:
    """An ally who came along is in it already."""
    state = turn.state
    for party in _within_reach(turn, battle):
        allied = [team for team in battle.teams if state.allied(party.side, team.side) and state.living(team.units)]
        beside = [
            team for team in allied if any((one := state.party_of(x)) and go_together(party, one) for x in team.units)
        ]
        if beside:
            _join(turn, battle, party, beside[0])
        elif allied:
            _ask(turn, battle, party, allied[0], state.units[allied[0].side].name, ally=True)


def allies_are_in(turn: GrailTurn, battle: Battle) -> bool:
    """False while the first 回合 waits for an ally's answer."""
    state = turn.state
    if battle.round != 1 or any(team.asked == 1 for team in battle.teams):
        return True
    if any(state.sides[team.side].allies for team in battle.teams) and battle.first_time("rallied"):
        _rally(turn, battle)
    awaited = {purpose(state, flow.HELP, state.party(party)) for party in battle.summoned}
    if any(prompt.purpose in awaited for prompt in state.prompts):
        return False
    _arrive(turn, battle, {team.side: team for team in battle.teams}, own_too=False)
    return True
