"""A newcomer's first day at a practice table. The others bring about a meeting and a battle by ordinary commands."""

from collections.abc import Sequence

from rules.core.model.state import Move, Prompt
from rules.core.text.notices import GM, say
from rules.core.ui.screen import Step
from rules.grail.battle import asking, field
from rules.grail.content.board import Action
from rules.grail.day import schedule
from rules.grail.day.meetings import MEET
from rules.grail.model.plans import assignments
from rules.grail.model.scenes import Tactic
from rules.grail.model.state import GrailState, GrailTurn
from rules.grail.model.units import Order, Stance

_STAGES = ("交行动", "遇到人", "战斗")


def _has_fought(state: GrailState, seat: str) -> bool:
    return bool(state.sides[seat].tally.get("战斗"))


def step(turn: GrailTurn) -> Step | None:
    state, seat = turn.state, turn.actor
    submitted, asked = schedule.has_submitted(state.sides[seat]), state.prompts_for(seat)
    if state.day > 1:
        fresh = state.day == 2 and state.period == "orders" and not submitted and state.in_play(seat)
        return Step(say("grail.lesson.done"), _STAGES, len(_STAGES)) if fresh else None
    if state.period == "orders":
        return Step(say("grail.lesson.submitted" if submitted else "grail.lesson.order"), _STAGES, 0)
    stage = 2 if _has_fought(state, seat) else 1
    if not asked:
        return Step(say("grail.lesson.wait"), _STAGES, stage)
    if battles := field.known_battles(state, seat):
        battle, team = battles[0]
        armed = any(unit.is_servant for unit in asking.own_units(state, team))
        return Step(say("grail.lesson.battle", round=battle.round, armed=armed), _STAGES, stage)
    keys = {"grail.meeting.question": "grail.lesson.meeting", "grail.provoke.question": "grail.lesson.provoked"}
    return Step(say(keys.get(asked[0].question.key, "grail.lesson.question")), _STAGES, stage)


def _arena(turn: GrailTurn, spot: str) -> str:
    board = turn.pack.board
    return next((one for one in board.around(spot) if one not in board.peaceful), board.around(spot)[0])


def _order(turn: GrailTurn, pupil: str, others: Sequence[str]) -> Order:
    """Visitors to one place meet, and a provoker is seen by its whole region. All but the rival keep out of the way."""
    own, board = [one.order for one in assignments(turn.state, pupil)], turn.pack.board
    if turn.actor != others[0]:
        taken = {*board.around(own[0].spot), *(order.spot for order in own)}
        free = [place for place in board.places if place not in taken] or board.places
        return Order(spot=free[others.index(turn.actor) % len(free)], action=Action.INTERACT)
    if own[0].action is Action.INTERACT:
        return Order(spot=own[0].spot, action=Action.INTERACT)
    return Order(spot=_arena(turn, own[0].spot), action=Action.PROVOKE)


def _rivals_answer(state: GrailState, prompt: Prompt, pupil: str) -> list[Move] | None:
    """It picks the fight, and then goes easy: two blows at a servant, and none at a master who is alone."""
    kind = prompt.purpose.partition("/")[0]
    if kind == MEET:
        numbers = {choice.value: choice.number for choice in prompt.choices}
        return [Move("choose", str(numbers.get(Stance.FIGHT, numbers[Stance.TALK])))]
    if kind != asking.DECLARE or not (battle := state.battle_of(prompt.seat)) or not battle.round:
        return None
    armed = {unit.side for unit in field.fighters(state, battle) if unit.is_servant}
    return [Move("declare", "迅击 待机 技击" if battle.round == 1 and armed == {pupil, prompt.seat} else Tactic.HOLD)]


def staged(turn: GrailTurn, pupil: str) -> Sequence[Move] | None:
    state, seat = turn.state, turn.actor
    others = [one for one in state.sides if one != pupil and state.in_play(one)]
    if state.day != 1 or not others or not assignments(state, pupil):
        return None
    if seat == GM:
        if state.period != "review" or _has_fought(state, pupil):
            return None
        # The pupil has walked away, or stood where nobody may fight.
        spot = _arena(turn, assignments(state, pupil)[0].order.spot)
        return [Move("start_battle", f"{state.units[others[0]].name} {state.units[pupil].name} {spot}")]
    if asked := state.prompts_for(seat):
        return _rivals_answer(state, asked[0], pupil) if seat == others[0] else None
    if state.period != "orders" or seat not in others:
        return None
    wanted, given = _order(turn, pupil, others), state.sides[seat].orders.get(seat)
    done = given and (given.spot, given.action) == (wanted.spot, wanted.action)
    return [] if done else [Move("order", f"{wanted.spot} {wanted.action}")]
