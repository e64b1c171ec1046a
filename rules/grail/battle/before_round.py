"""Once all have declared: putting the 回合's free text to the GM."""

from collections.abc import Iterator, Mapping

from rules.grail.battle import asking, commands, free_text, targets
from rules.grail.battle.standing import standing_plays
from rules.grail.effects import cards
from rules.grail.model import card_cases
from rules.grail.model.card_cases import Question
from rules.grail.model.scenes import Battle, Plan, Team
from rules.grail.model.state import GrailTurn
from rules.grail.model.units import Unit


def _questions(turn: GrailTurn, battle: Battle, team: Team, unit: Unit, answer: str) -> Iterator[Question]:
    state = turn.state
    worded = {name: one for name, one in cards.playable(turn, unit).items() if cards.card_of(one).ruling}
    if not worded:
        return
    plan = Plan.model_validate_json(answer)
    for play in plan.plays.get(unit.id) or standing_plays(turn, battle, unit, unattended=plan.unattended):
        if ability := worded.get(play.card):
            card, named = cards.card_of(ability), state.units.get(play.target or plan.target)
            if card.hostile and (card.area or play.kind == "反击"):
                target, how = None, "范围" if card.area else "反击"
            else:
                target, how = named or targets.usual_target(state, battle, team), "指定" if named else "默认"
            yield free_text.question(turn, battle.scene, battle.round, unit, ability, target, how)


def is_ruled(turn: GrailTurn, battle: Battle, answers: Mapping[str, str]) -> bool:
    """`answers` are the declarations, by side. One that has been changed meanwhile is asked about afresh."""
    questions = [
        question
        for team in battle.teams
        if team.side in answers
        for unit in asking.own_units(turn.state, team)
        for question in _questions(turn, battle, team, unit, answers[team.side])
    ]
    return card_cases.settled(turn, battle.scene, [*commands.questions(turn, battle), *questions])
