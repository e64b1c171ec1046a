"""Putting things to the GM: custom actions, which wait for a ruling, and the rest, which do not."""

import zlib
from itertools import count

from rules.core import prompts
from rules.core.model.state import Choice, Prompt
from rules.core.text.notices import GM, Text, say
from rules.grail.content.board import Action, show_spot
from rules.grail.model.scenes import Case, Party, Ruling
from rules.grail.model.state import GrailState, GrailTurn
from rules.grail.model.story import brief_gm, labels

RULING = "ruling/"
CUSTOM_ACTIONS = (Action.DEPLOY, Action.INTERFERE)


def open_case(turn: GrailTurn, seat: str, summary: Text, party: str = "") -> Case:
    state = turn.state
    state.case_numbers = {day: numbers for day, numbers in state.case_numbers.items() if day >= state.day - 1}
    taken = {number for numbers in state.case_numbers.values() for number in numbers.values()}
    identity = party or f"{seat}/{zlib.crc32(summary.gist.encode())}"
    unused = next(number for number in count(state.case_count + 1) if number not in taken)
    number = state.case_numbers.setdefault(state.day, {}).setdefault(identity, unused)
    state.case_count = max(state.case_count, number)
    state.cases = [case for case in state.cases if case.number != number]
    state.cases.append(Case(number=number, day=state.day, side=seat, summary=summary, party=party))
    return state.cases[-1]


def describe(case: Case) -> Text:
    return say("grail.case.line", number=case.number, summary=case.summary, action=bool(case.party))


def put_to_gm(turn: GrailTurn, seat: str, summary: Text) -> None:
    """It waits on the GM's list until the end of the next day, and holds nothing up."""
    turn.log(summary)
    if not any(case.summary == summary for case in turn.state.cases):
        brief_gm(turn, describe(open_case(turn, seat, summary)))


def ruling_purpose(state: GrailState, party_id: str) -> str:
    return f"{RULING}{state.day}/{party_id}"


def ruling_prompts(state: GrailState) -> list[Prompt]:
    return [prompt for prompt in state.prompts if prompt.purpose.startswith(RULING)]


def ask_ruling(turn: GrailTurn, party: Party) -> None:
    state, order = turn.state, party.order
    if order.action not in CUSTOM_ACTIONS or order.craft:
        return
    others = [one for one in state.parties if one.region == party.region and one is not party and state.present(one)]
    summary = say(
        "grail.case.action",
        who=labels(state, GM, state.members(party)),
        spot=show_spot(order.spot),
        action=order.action,
        text=order.text,
        nearby=[[state.units[one.id].name, one.order.spot, one.order.action] for one in others],
    )
    case = open_case(turn, party.side, summary, party.id)
    proposal = Choice(value=Ruling().model_dump_json(), label=say("grail.case.proposal", action=order.action))
    prompts.ask(turn, GM, ruling_purpose(state, party.id), describe(case), [], proposal)


def close_ruling(turn: GrailTurn, party: Party) -> Ruling:
    """Takes the ruling that was given, or the proposed one, and the case off the GM's list."""
    state = turn.state
    purpose = ruling_purpose(state, party.id)
    for prompt in ruling_prompts(state):
        if prompt.purpose == purpose:
            prompts.withdraw(turn, prompt)
    state.cases = [case for case in state.cases if case.party != party.id]
    return Ruling.model_validate_json(state.answers.pop(purpose, "{}"))
