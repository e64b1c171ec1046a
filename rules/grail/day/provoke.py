"""Phase 5, 挑衅."""

from collections.abc import Sequence

from rules.core.text.notices import say
from rules.grail.content.board import Action
from rules.grail.day import approaches, closures, finding, interact
from rules.grail.day.sequence import set_out
from rules.grail.effects import news
from rules.grail.intel import knowledge
from rules.grail.model.course import Stir
from rules.grail.model.parties import choice, consult, name_of, rivals_in_region, take_answer
from rules.grail.model.scenes import Manner, Party, Step
from rules.grail.model.state import GrailTurn
from rules.grail.model.units import ATTENTION, Order

LINGER = "linger"
# An added interaction meets nobody. A choice's value is part of the key that stored answers are kept under.
_UNUSED = {"reaction", "lone_master", "pursuit", "whom", "called"}
# In a larger region, only its places are listed.
_MOST_OFFERED = 16
# The attention that each 挑衅 draws.
_NOTORIETY = 3


def _be_seen(turn: GrailTurn, onlooker: Party, provokers: Sequence[Party]) -> None:
    state = turn.state
    # A provoker has just been told whom it found.
    told = onlooker.found if onlooker.order.action is Action.PROVOKE else ()
    seen = [(state.members(one), one.order.spot) for one in provokers if one.id not in told]
    onlooker.found = list(dict.fromkeys([*onlooker.found, *(one.id for one in provokers)]))
    if seen:
        scene = state.open_scene("provoked", [onlooker.id])
        region = turn.pack.board.region_of(onlooker.order.spot)
        finding.sight(turn, onlooker, seen, say("grail.provoke.seen", region=region), scene)


def _offer_answers(turn: GrailTurn, onlooker: Party, provokers: Sequence[Party]) -> None:
    state = turn.state
    manners = [Manner.CONTACT, Manner.ATTACK, *([Manner.AMBUSH] if onlooker.hidden else [])]
    by_leader = {state.members(one)[0].id: one for one in provokers}
    choices = [
        option
        for units in knowledge.in_neutral_order(turn, onlooker.side, map(state.members, provokers))
        for option in approaches.options(turn, onlooker, by_leader[units[0].id].id, units, manners)
    ]
    ignore = choice("", "grail.provoke.ignore")
    question = say("grail.provoke.question", who=name_of(state, onlooker.side, onlooker))
    consult(turn, onlooker, approaches.APPROACH, question, [ignore, *choices])


def _offer_attacks(turn: GrailTurn, provoker: Party) -> bool:
    """Once the Grail has gathered, a servant that has been found cannot simply ignore it. Other provokers it meets."""
    state = turn.state
    found = {state.members(one)[0].id: one for one in rivals_in_region(turn, provoker) if one.id in provoker.found}
    choices = [
        option
        for units in knowledge.in_neutral_order(turn, provoker.side, map(state.members, found.values()))
        if any(unit.is_servant for unit in units) and not state.allied(provoker.side, units[0].side)
        if found[units[0].id].order.action is not Action.PROVOKE
        for option in approaches.options(turn, provoker, found[units[0].id].id, units, [Manner.ATTACK])
    ]
    if choices:
        question = say("grail.provoke.question", who=name_of(state, provoker.side, provoker), hunting=True)
        consult(turn, provoker, approaches.APPROACH, question, [choice("", "grail.provoke.wait"), *choices])
    return bool(choices)


def begin(turn: GrailTurn, parties: Sequence[Party]) -> list[Step]:
    state = turn.state
    for party in parties:
        party.approached = False
        set_out(turn, party)
        finding.survey(turn, party)
        state.sides[party.side].score(ATTENTION, _NOTORIETY)
        news.report(turn, Stir("provoke", turn.pack.board.region_of(party.order.spot)))
    asked = []
    for onlooker in filter(state.present, state.parties):
        if provokers := [one for one in rivals_in_region(turn, onlooker) if one in parties]:
            _be_seen(turn, onlooker, provokers)
            if onlooker not in parties and not all(state.allied(onlooker.side, one.side) for one in provokers):
                _offer_answers(turn, onlooker, provokers)
                asked.append(onlooker.id)
    asked += [party.id for party in parties if state.is_late and party.id not in asked and _offer_attacks(turn, party)]
    ids = [party.id for party in parties]
    return [Step(kind="approaches", parties=asked), Step(kind="offer_interaction", parties=ids)]


def offer_interaction(turn: GrailTurn, step: Step) -> list[Step]:
    state = turn.state
    unanswered = [party for party in map(state.party, step.parties) if state.present(party) and not party.approached]
    for party in unanswered:
        shut = closures.closed(turn.state, turn.pack, state.day, party.side)
        places = [place for place in turn.pack.board.around(party.order.spot) if place not in shut]
        orders = [
            Order(spot=place, action=Action.INTERACT, option=option)
            for place in places
            for option in [one.name for one in turn.pack.place(place).interactions] or [""]
        ]
        if len(orders) > _MOST_OFFERED:
            orders = [Order(spot=place, action=Action.INTERACT) for place in places]
        choices = [
            choice(
                order.model_dump_json(exclude=_UNUSED),
                "grail.provoke.interaction",
                place=order.spot,
                option=order.option,
            )
            for order in orders
        ]
        rest = choice("", "grail.provoke.rest")
        question = say("grail.provoke.unanswered", who=name_of(state, party.side, party))
        consult(turn, party, LINGER, question, [*choices, rest])
    return [Step(kind="add_interaction", parties=[party.id for party in unanswered])]


def add_interaction(turn: GrailTurn, step: Step) -> list[Step]:
    """It comes too late to meet anyone."""
    state = turn.state
    for party in map(state.party, step.parties):
        if (answer := take_answer(state, LINGER, party)) and state.present(party):
            party.order = Order.model_validate_json(answer)
            interact.visit(turn, party)
    return []
