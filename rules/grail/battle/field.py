"""Who is on a battlefield, who is against whom, and what they all see."""

from collections.abc import Callable, Sequence

from rules.core.text.notices import Text, say
from rules.grail.battle import accounts
from rules.grail.intel import alliances, knowledge
from rules.grail.intel.knowledge import Trigger
from rules.grail.intel.watching import witness
from rules.grail.model.parties import bystanding
from rules.grail.model.scenes import Battle, Party, Team
from rules.grail.model.state import GrailState, GrailTurn
from rules.grail.model.story import narrate
from rules.grail.model.units import Unit

BEATS = 3
# A scout who watches a battle and then joins it still counts it once.
_COUNTED_AS = {Trigger.WATCHED: Trigger.FOUGHT, Trigger.NOTICED: Trigger.CONTACT}


def most_rounds(turn: GrailTurn) -> int:
    numbers = turn.pack.numbers
    early = numbers.early_rounds and turn.state.day <= numbers.early_days
    return min(numbers.early_rounds, numbers.most_rounds) if early else numbers.most_rounds


def known_battles(state: GrailState, seat: str) -> list[tuple[Battle, Team]]:
    """Those that a side knows it is in. An ambush's victim knows nothing until it has been played."""
    teams = [(battle, team) for battle in state.battles for team in battle.teams if team.side == seat]
    return [(battle, team) for battle, team in teams if battle.round or team.ambushing]


def fighters(state: GrailState, battle: Battle) -> list[Unit]:
    return [unit for team in battle.teams for unit in state.living(team.units)]


def hostile_teams(state: GrailState, battle: Battle, team: Team) -> list[Team]:
    return [
        other
        for other in battle.teams
        if other is not team and other.side not in team.friends and state.living(other.units)
    ]


def enemies(state: GrailState, battle: Battle, team: Team) -> list[Unit]:
    return [unit for other in hostile_teams(state, battle, team) for unit in state.living(other.units)]


def contested(state: GrailState, battle: Battle) -> bool:
    return any(state.living(team.units) and hostile_teams(state, battle, team) for team in battle.teams)


def take_offence(turn: GrailTurn, battle: Battle, victim: Unit, attacker: Unit) -> None:
    """A blow ends an alliance, and gives a foe to a side that has none left."""
    state = turn.state
    if state.allied(attacker.side, victim.side) and battle.team_of(attacker.id) and battle.team_of(victim.id):
        alliances.betray(turn, attacker.side, victim.side)
    struck, striking = battle.team_of(victim.id), battle.team_of(attacker.id)
    if struck and striking:
        struck.friends = [side for side in struck.friends if side != striking.side]
        striking.friends = [side for side in striking.friends if side != struck.side]
        if all(team.side != struck.foe for team in hostile_teams(state, battle, struck)):
            struck.foe = striking.side


def announce(turn: GrailTurn, battle: Battle, line: Callable[[str], Text]) -> None:
    narrate(turn, (team.side for team in battle.teams), line)
    for team in battle.teams:
        accounts.note(turn.state, battle, team.side, turn.state.sides[team.side].report[-1])


def audience(turn: GrailTurn, battle: Battle) -> list[Party]:
    involved = [team.side for team in battle.teams]
    return bystanding(turn, battle.spot, involved) if battle.spot else []


def show(battle: Battle, unit: Unit, trigger: Trigger, ability: str = "") -> None:
    battle.shown.append((unit.id, trigger, ability))


def show_version(state: GrailState, battle: Battle, unit: Unit, key: str) -> None:
    """The name alone would not tell `.规则` which ability of that name a side has seen."""
    for team in battle.teams:
        known = state.sides[team.side].known.get(unit.id)
        if known and key not in known.played:
            known.played.append(key)


def _newly_seen(turn: GrailTurn, battle: Battle, seat: str) -> list[Sequence[Unit]]:
    """By side. It numbers them and notes their classes."""
    groups = [
        [unit for unit in turn.state.living(team.units) if battle.first_time("seen", seat, unit.id)]
        for team in battle.teams
        if team.side != seat
    ]
    ordered = knowledge.in_neutral_order(turn, seat, filter(None, groups))
    for unit in (unit for group in ordered for unit in group):
        knowledge.note_class(turn, seat, unit)
    return ordered


def introduce(turn: GrailTurn, battle: Battle, *, ambushers_only: bool = False) -> None:
    """Everyone here, and every onlooker, is shown whoever is new to them. A battle shows a servant's class."""
    state = turn.state
    for seat in (team.side for team in battle.teams if team.ambushing or not ambushers_only):
        first = battle.first_time("facing", seat)
        if figures := [knowledge.see(turn, seat, group, battle.spot) for group in _newly_seen(turn, battle, seat)]:
            state.sides[seat].report.append(say("grail.battle.facing", sides=figures, first=first))
        for unit in fighters(state, battle):
            if unit.side != seat:
                known = state.sides[seat].known[unit.id]
                known.fought, known.met_day = True, state.day
    for watcher in () if ambushers_only else audience(turn, battle):
        if strangers := _newly_seen(turn, battle, watcher.side):
            witness(turn, watcher, strangers, battle.spot or "", "战斗")


def _triggers(battle: Battle, unit: Unit, company: Sequence[Unit], *, watching: bool) -> list[tuple[Trigger, str]]:
    if unit.is_servant:
        found = [(Trigger.WATCHED if watching else Trigger.FOUGHT, "")]
    else:
        found = [(Trigger.NOTICED if watching else Trigger.CONTACT, "")]
        # Fighting beside a servant counts as being seen using magecraft.
        found += [(Trigger.MAGECRAFT, "")] * any(one.is_servant for one in company)
    return found + [(Trigger(trigger), ability) for who, trigger, ability in battle.shown if who == unit.id]


def roll_confirmations(turn: GrailTurn, battle: Battle) -> None:
    """Each trigger counts once a battle, for each observer and subject. An ally is watched, not fought."""
    state = turn.state
    sides = {team.side for team in battle.teams}
    observers = [(state.living(team.units), sides - set(team.friends)) for team in battle.teams]
    observers += [(state.members(party), set()) for party in audience(turn, battle)]
    for own, fought in observers:
        seat = own[0].side if own else ""
        rivals = [[state.units[one] for one in team.units] for team in battle.teams if own and team.side != seat]
        for company in knowledge.in_neutral_order(turn, seat, filter(None, rivals)):
            for unit in company:
                for trigger, ability in _triggers(battle, unit, company, watching=unit.side not in fought):
                    if unit.alive and battle.first_time(seat, unit.id, _COUNTED_AS.get(trigger, trigger), ability):
                        knowledge.attempt(turn, own, unit, trigger, battle.scene, ability)
    battle.shown.clear()
