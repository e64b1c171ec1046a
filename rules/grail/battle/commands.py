"""Seal ④ on a servant who is fighting. As free text, it is ruled on before the 回合 and lands at its start."""

from collections.abc import Iterator

from rules.core.text.notices import GM, say
from rules.grail.battle import field, free_text, targets
from rules.grail.battle.changes import Change
from rules.grail.content.abilities import Ability, Card
from rules.grail.model import card_cases
from rules.grail.model.card_cases import Question
from rules.grail.model.cases import put_to_gm
from rules.grail.model.scenes import Battle, Team
from rules.grail.model.state import GrailTurn
from rules.grail.model.story import confide
from rules.grail.model.units import Unit

NAME = "令咒·强制"


def hold(turn: GrailTurn, servant: Unit, command: str) -> bool:
    """False if there is no 回合 to wait for, or no GM to ask."""
    battle = turn.state.battle_of(servant.id)
    team = battle.team_of(servant.id) if battle else None
    if team is None or not turn.ruleset.waits_for(turn, GM):
        return False
    team.commands.setdefault(servant.id, []).append(command)
    return True


def put_on_list(turn: GrailTurn, seat: str, servant: Unit, command: str) -> None:
    put_to_gm(turn, seat, say("grail.case.compel", who=turn.state.units[seat].name, servant=servant.name, text=command))


def give_up(turn: GrailTurn, team: Team) -> None:
    """What has not been ruled on goes on the GM's list, as it does outside a battle."""
    for servant, commands in team.commands.items():
        for command in commands:
            put_on_list(turn, team.side, turn.state.units[servant], command)
    team.commands = {}


def questions(turn: GrailTurn, battle: Battle) -> Iterator[Question]:
    for team in battle.teams:
        for servant in turn.state.living(team.commands):
            # The text may be longer than a pack's.
            order = Ability(name=NAME, card=Card.model_construct(ruling="；".join(team.commands[servant.id])))
            target = targets.usual_target(turn.state, battle, team)
            yield free_text.question(turn, battle.scene, battle.round, servant, order, target, "令咒")


def _carry_out(turn: GrailTurn, battle: Battle, team: Team, servant: Unit) -> list[Change]:
    ruling = card_cases.answer_to(turn.state, card_cases.stem(battle.scene, str(battle.round), servant.id, NAME))
    if ruling is None or ruling.lapsed:
        confide(turn, team.side, say("grail.free_text.command_waits"))
        return []
    del team.commands[servant.id]
    confide(turn, team.side, say("grail.free_text.commanded", who=servant.name, fails=ruling.fails))
    if ruling.words:
        field.announce(turn, battle, lambda viewer: free_text.words_for(turn, viewer, ruling))
    target = targets.usual_target(turn.state, battle, team)
    return free_text.changes_of(ruling, servant, [target] if target else [])


def carry_out(turn: GrailTurn, battle: Battle) -> list[Change]:
    changes: list[Change] = []
    for team in battle.teams:
        for servant in turn.state.living(team.commands):
            changes += _carry_out(turn, battle, team, servant)
        give_up(turn, team)
    return changes
