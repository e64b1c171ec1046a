"""Changing an action that has not yet been resolved."""

from rules.core import prompts
from rules.core.model.state import Prompt
from rules.core.text.notices import Refusal, say
from rules.grail.content.board import Action
from rules.grail.day import closures
from rules.grail.model import asides, cases
from rules.grail.model.parties import choice, consult, give_cause, name_of, purpose, take_answer
from rules.grail.model.plans import TypedOrder, describe_order, unread
from rules.grail.model.scenes import Party, Step
from rules.grail.model.state import GrailTurn
from rules.grail.model.story import confide
from rules.grail.model.units import Order

CHANGE = "change"
KEEP = "keep"
GIVE_UP = "give up"


def abandon(turn: GrailTurn, party: Party) -> None:
    party.pending = False
    cases.drop_action(turn, party)
    if who := name_of(turn.state, party.side, party):
        confide(turn, party.side, say("grail.change.given_up", who=who))


def offer(turn: GrailTurn) -> list[str]:
    """Asks every party that has been given cause, and returns their ids."""
    state, asked = turn.state, []
    for party in state.parties:
        cause, party.cause = party.cause, None
        if party.pending and (not state.members(party) or (party.changed and party.fled)):
            abandon(turn, party)
        if cause is None or not party.pending or party.changed:
            continue
        choices = [choice(GIVE_UP, "grail.change.give_up")]
        if not party.fled:
            choices.insert(0, choice(KEEP, "grail.change.keep"))
        question = say(
            "grail.change.question",
            cause=cause,
            who=name_of(state, party.side, party),
            leader=state.members(party)[0].name,
            spot=turn.pack.board.show(party.order.spot),
            action=party.order.action,
            lost=party.fled,
            **closures.examples(turn),
        )
        consult(turn, party, CHANGE, question, choices)
        asked.append(party.id)
    return asked


def open_offers(turn: GrailTurn) -> list[tuple[Party, Prompt]]:
    state = turn.state
    return [
        (party, prompt)
        for party in state.parties
        for prompt in state.prompts_for(turn.actor)
        if prompt.purpose == purpose(state, CHANGE, party)
    ]


def answer_with(turn: GrailTurn, typed: TypedOrder) -> bool:
    """Takes an order as the answer to an open offer. False if there is no offer for that character."""
    state, offered = turn.state, open_offers(turn)
    fitting = [pair for pair in offered if (typed.unit_id or turn.actor) in pair[0].units]
    if not fitting and typed.unit_id is None:
        fitting = offered
    if not fitting:
        return False
    if len(fitting) > 1 or typed.order is None:
        raise Refusal("grail.change.who", leader=state.members(fitting[0][0])[0].name, **turn.pack.board.examples)
    if typed.order.action is Action.SCOUT:
        raise Refusal("grail.change.no_scouting", **turn.pack.board.examples)
    party, prompt = fitting[0]
    prompts.answer(turn, prompt, typed.order.model_dump_json())
    order = describe_order(turn, name_of(state, party.side, party), typed.order, hints=True)
    turn.reply(say("grail.change.recorded", day=state.day, order=order))
    return True


def redirect(turn: GrailTurn, party: Party, order: Order) -> None:
    cases.drop_action(turn, party)
    if warning := closures.warning(turn, party.side, order, done=True):
        confide(turn, party.side, warning)
        order = closures.diverted(turn, party.side, order)
    party.order, party.ruling, party.fled, party.found = order, None, False, []
    party.leader, party.hidden = "", False
    for follower in (one for one in turn.state.parties if one.leader == party.id):
        give_cause(follower, say("grail.pursuit.left_behind"))
    changed = describe_order(turn, name_of(turn.state, party.side, party), order)
    confide(turn, party.side, say("grail.change.made", order=changed))
    cases.ask_ruling(turn, party)
    if unread(order):
        cases.put_to_gm(turn, party.side, asides.summary(turn, turn.state.units[party.id].name, order))


def apply_answers(turn: GrailTurn, step: Step) -> list[Step]:
    state = turn.state
    for party in map(state.party, step.parties):
        answer = take_answer(state, CHANGE, party)
        if answer == GIVE_UP or not state.members(party):
            abandon(turn, party)
        elif answer not in (KEEP, ""):
            party.changed = True
            redirect(turn, party, Order.model_validate_json(answer))
    return []
