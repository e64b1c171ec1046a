"""Putting things to the GM: custom actions, which wait for a ruling, and the rest, which do not."""

import zlib
from collections.abc import Sequence
from itertools import count

from rules.core import prompts
from rules.core.model.state import Choice, Prompt
from rules.core.text.notices import GM, Text, say
from rules.grail.model.kinds import is_custom, of_order
from rules.grail.model.scenes import Case, Party, Ruling
from rules.grail.model.state import GrailState, GrailTurn, in_region_of
from rules.grail.model.story import brief_gm, labels
from rules.grail.model.units import Order, Unit

RULING = "ruling/"
# See `card_cases`.
CARD = "card/"


def open_case(turn: GrailTurn, seat: str, summary: Text, key: str = "", for_day: int = 0) -> Case:
    state, for_day = turn.state, for_day or turn.state.day
    state.case_numbers = {day: numbers for day, numbers in state.case_numbers.items() if day >= state.day - 1}
    taken = {number for numbers in state.case_numbers.values() for number in numbers.values()}
    identity = key or f"{seat}/{zlib.crc32(summary.gist.encode())}"
    unused = next(number for number in count(state.case_count + 1) if number not in taken)
    number = state.case_numbers.setdefault(for_day, {}).setdefault(identity, unused)
    state.case_count = max(state.case_count, number)
    state.cases = [case for case in state.cases if case.number != number]
    state.cases.append(Case(number=number, day=for_day, side=seat, summary=summary, key=key))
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


def actions_of(state: GrailState, day: int) -> list[Case]:
    return [case for case in state.cases if case.party and case.day == day]


def is_card(case: Case) -> bool:
    return case.key.startswith(CARD)


def is_deed(case: Case) -> bool:
    """It is ruled on, where any other is answered."""
    return bool(case.party) or is_card(case)


def unruled(state: GrailState) -> list[Case]:
    """Today's custom actions that have neither been ruled on nor resolved, and the cards that wait."""
    actions = [case for case in actions_of(state, state.day) if case.taken is None and case.key not in state.rulings]
    return actions + [case for case in state.cases if is_card(case)]


def is_asked(state: GrailState, case: Case, prompt: Prompt) -> bool:
    return prompt.purpose == case.key or (case.day == state.day and prompt.purpose == ruling_purpose(state, case.party))


def action_key(day: int, units: Sequence[Unit], order: Order) -> str:
    """The same for as long as the same characters mean to do the same thing."""
    deed = f"{order.spot}/{order.action}/{order.text}"
    return f"{day}/{'+'.join(unit.id for unit in units)}/{zlib.crc32(deed.encode())}"


def _kind_fact(turn: GrailTurn, order: Order) -> dict[str, str]:
    """Only in a game that has kinds, since a question's key is made of its facts and stored answers name it."""
    kind = of_order(turn.pack, order)
    return {"kind": kind.name if kind else ""} if turn.pack.kinds else {}


def open_action(turn: GrailTurn, day: int, units: Sequence[Unit], order: Order, nearby: Sequence[Party] = ()) -> Case:
    state = turn.state
    summary = say(
        "grail.case.action",
        who=labels(state, GM, units),
        spot=turn.pack.board.show(order.spot),
        action=order.action,
        text=order.text,
        nearby=[[state.units[one.id].name, one.order.spot, one.order.action] for one in nearby],
        **_kind_fact(turn, order),
    )
    key, numbers = action_key(day, units, order), state.case_numbers.get(day, {})
    if units[0].id in numbers:
        # The GM has seen a number for this character's action, whose words were not noted with it.
        numbers.setdefault(key, numbers.pop(units[0].id))
    summary = summary if day == state.day else say("grail.docket.planned", day=day, action=summary)
    case = open_case(turn, units[0].side, summary, key, day)
    case.party, case.action = units[0].id, order.action
    return case


def ask_ruling(turn: GrailTurn, party: Party) -> None:
    """Unless the GM has ruled ahead."""
    state, order = turn.state, party.order
    if not is_custom(order):
        return
    others = [one for one in in_region_of(turn, order.spot) if one is not party and state.present(one)]
    case = open_action(turn, state.day, state.members(party), order, others)
    case.party = party.id
    if case.key not in state.rulings:
        proposed = say("grail.case.proposal", action=order.action, **_kind_fact(turn, order))
        proposal = Choice(value=Ruling().model_dump_json(), label=proposed)
        prompts.ask(turn, GM, ruling_purpose(state, party.id), describe(case), [], proposal)


def _stop_asking(turn: GrailTurn, party: Party) -> Ruling:
    state = turn.state
    purpose = ruling_purpose(state, party.id)
    for prompt in ruling_prompts(state):
        if prompt.purpose == purpose:
            prompts.withdraw(turn, prompt)
    return Ruling.model_validate_json(state.answers.pop(purpose, "{}"))


def take_ruling(turn: GrailTurn, party: Party) -> Ruling:
    """The one that was given, or the proposed one. The case stays listed, for a GM who comes later."""
    state, ruling = turn.state, _stop_asking(turn, party)
    for case in actions_of(state, state.day):
        if case.party == party.id:
            case.taken = ruling = state.rulings.get(case.key, ruling)
    return ruling


def drop_action(turn: GrailTurn, party: Party) -> None:
    state = turn.state
    _stop_asking(turn, party)
    for case in actions_of(state, state.day):
        if case.party == party.id and case.key in state.rulings and case.taken is None:
            lapsed = say("grail.case.lapsed", number=case.number)
            turn.log(lapsed)
            brief_gm(turn, lapsed)
    state.cases = [case for case in state.cases if (case.day, case.party) != (state.day, party.id)]


def describe_standing(state: GrailState, case: Case) -> Text:
    """With how far its ruling has come."""
    ruled, taken = case.key in state.rulings, case.taken is not None
    if not (ruled or taken):
        return describe(case)
    return say("grail.docket.line", number=case.number, summary=case.summary, ruled=ruled, taken=taken)
