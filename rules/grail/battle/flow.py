"""How a battle begins and ends, and how sides join and leave it."""

from collections.abc import Mapping, Sequence
from itertools import permutations

from rules.core import prompts
from rules.core.text.notices import GM, Fact, say
from rules.grail.battle import accounts, aftermath, asking, commands, field, seals
from rules.grail.effects import life, news
from rules.grail.effects.checks import champion
from rules.grail.intel import knowledge
from rules.grail.model import card_cases, parties, tale
from rules.grail.model.parties import purpose
from rules.grail.model.scenes import Battle, Party, Team
from rules.grail.model.state import GrailState, GrailTurn
from rules.grail.model.story import brief_gm, labels, tell_now
from rules.grail.model.units import Unit

HELP = "help"


def start(
    turn: GrailTurn,
    units: Sequence[Unit],
    spot: str | None,
    ambushes: Mapping[str, str] | None = None,
    foes: Mapping[str, str] | None = None,
) -> None:
    """`ambushes` and `foes` give, by side, the side that it has surprised and the one that it is after."""
    state, ambushes = turn.state, ambushes or {}
    battle = Battle(
        scene=state.open_scene("battle", (unit.id for unit in units)), spot=spot, teams=[], round=0 if ambushes else 1
    )
    state.battles.append(battle)
    where = turn.pack.board.show(spot) if spot else ""
    begun = say("grail.log.battle", spot=where, who=labels(state, GM, units))
    turn.log(begun)
    brief_gm(turn, begun)
    for seat in sorted({unit.side for unit in units}):
        state.sides[seat].report.append(say("grail.battle.begins", spot=where, ambushed=seat in ambushes.values()))
    _enlist(turn, battle, units)
    for team in battle.teams:
        team.ambushing, team.foe = team.side in ambushes, (foes or {}).get(team.side, "")
    _take_sides(state, battle)
    _record(turn, battle)
    # Until the ambush has been played, not even `.情报` may warn its victims.
    field.introduce(turn, battle, ambushers_only=not battle.round)
    accounts.begin(turn.state, battle)


def _take_sides(state: GrailState, battle: Battle) -> None:
    """Allies stand together, and so do those who are after the same foe, until one strikes the other on purpose."""
    for team, other in permutations(battle.teams, 2):
        together = state.allied(team.side, other.side) or (team.foe and team.foe == other.foe)
        if together and other.side not in team.friends:
            team.friends.append(other.side)
    if not field.contested(state, battle):
        # Only the GM sets allies against each other with no blow struck.
        for team in battle.teams:
            team.friends = []


def _record(turn: GrailTurn, battle: Battle) -> None:
    state = turn.state
    teams = battle.teams
    if ambusher := next((team for team in teams if team.ambushing), None):
        teams = [ambusher, *(team for team in teams if team.side == ambusher.foe)]
    sides: list[Fact] = [[state.units[one.side].name, champion(state.living(one.units)).name] for one in teams]
    first = all(
        state.sides[side].tally.get("战斗", 0) == (side in (one.side for one in battle.teams)) for side in state.sides
    )
    told = say(
        "grail.tale.battle", spot=battle.spot, sides=sides, ambush=not battle.round, first=first, variant=state.day
    )
    tale.record(turn, told, tale.Weight.TURNING if first else tale.Weight.PASSING)


def join(turn: GrailTurn, battle: Battle, units: Sequence[Unit], friend: Team | None = None) -> None:
    """`friend` is the side that they have come to help."""
    _enlist(turn, battle, units)
    team = battle.team_of(units[0].id)
    if team and friend and team is not friend:
        team.foe = friend.foe
        allies = [one.side for one in battle.teams if turn.state.allied(team.side, one.side)]
        friends = dict.fromkeys([*team.friends, friend.side, *friend.friends, *allies])
        team.friends = [side for side in friends if side != team.side]
        for other in battle.teams:
            other.friends += [team.side] * (other.side in team.friends and team.side not in other.friends)
    field.introduce(turn, battle, ambushers_only=not battle.round)
    accounts.begin(turn.state, battle)


def _enlist(turn: GrailTurn, battle: Battle, units: Sequence[Unit]) -> None:
    state = turn.state
    for unit in sorted(units, key=lambda unit: knowledge.place_in_line(state, unit.side)):
        team = next((team for team in battle.teams if team.side == unit.side), None)
        if team is None:
            team = Team(side=unit.side, units=[])
            battle.teams.append(team)
            state.sides[unit.side].score("战斗")
        team.units.append(unit.id)
        battle.entered += [unit.id] * (unit.id not in battle.entered)
        state.reach(unit.side)
        if party := state.party_of(unit.id):
            party.hidden, party.approached = False, True


def _parties(state: GrailState, team: Team) -> list[Party]:
    return [party for party in state.parties if not set(party.units).isdisjoint(team.units)]


def withdraw_question(turn: GrailTurn, asked: str) -> None:
    turn.state.answers.pop(asked, None)
    for prompt in list(turn.state.prompts):
        if prompt.purpose == asked:
            prompts.withdraw(turn, prompt)


def leave(turn: GrailTurn, battle: Battle, team: Team, *, fled: bool, why: str = "fled") -> None:
    state = turn.state
    fallen = bool(team.units) and not state.living(team.units + team.arriving)
    accounts.end(state, battle, team.side, "fallen" if fallen else why)
    battle.teams.remove(team)
    commands.give_up(turn, team)
    withdraw_question(turn, asking.purpose(battle, team.side))
    for unit in state.living(team.units + team.arriving):
        unit.conditions = [one for one in unit.conditions if one.last_day]
    if (
        any(state.units[one].is_servant and state.units[one].side != team.side for one in battle.entered)
        and battle.spent
    ):
        life.bestow(turn, [unit for unit in state.living(team.units) if unit.is_servant], turn.pack.course.tempered)
    for party in _parties(state, team):
        party.fled = fled
        parties.give_cause(party, say("grail.change.fought", fled=fled))
        parties.alert_companions(state, party)
    # Someone who has been following the battle should not wait for the report to learn how it ended.
    if state.sides[team.side].told or state.period != "resolving":
        tell_now(turn, team.side)


def finish(turn: GrailTurn, battle: Battle, why: str) -> None:
    state = turn.state
    field.introduce(turn, battle)
    seals.release_recalled(turn, battle)
    field.roll_confirmations(turn, battle)
    field.announce(turn, battle, lambda viewer: say("grail.battle.ends", why=why))
    aftermath.tell(turn, battle)
    for party in map(state.party, battle.summoned):
        withdraw_question(turn, purpose(state, HELP, party))
    for team in list(battle.teams):
        leave(turn, battle, team, fled=False, why=why)
    card_cases.drop(turn, battle.scene)
    state.battles.remove(battle)
    news.report_destruction(turn, battle.destruction, battle.spot)
