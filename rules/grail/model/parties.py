"""Those who act together today: asking them, who is near them, and giving them cause to change their action."""

from collections.abc import Iterable, Sequence

from rules.core import prompts
from rules.core.model.state import Choice
from rules.core.text.notices import GM, Text, say
from rules.grail.content.board import Action
from rules.grail.model import marks, standing
from rules.grail.model.scenes import Party
from rules.grail.model.state import GrailState, GrailTurn, in_region_of
from rules.grail.model.story import labels
from rules.grail.model.units import Order, Unit


def choice(value: str, key: str, /, **facts: str) -> Choice:
    return Choice(value=value, label=say(key, **facts))


def decider(units: Sequence[Unit]) -> str:
    """A helper on its own takes orders only beforehand; once under way, the GM plays it."""
    return GM if all(unit.kind == "helper" for unit in units) else units[0].side


def purpose(state: GrailState, kind: str, party: Party) -> str:
    return f"{kind}/{state.day}/{party.id}"


def consult(turn: GrailTurn, party: Party, kind: str, question: Text, choices: Sequence[Choice]) -> None:
    """Asks, unless the order has the answer. Each question needs its entry in `standing.ENTRIES`."""
    state = turn.state
    if given := standing.by_order(state, party, question, choices):
        state.answers[purpose(state, kind, party)] = given.value
        marks.instructed(turn, party.side, standing.ENTRIES[question.key].name, given.label)
        return
    default = standing.by_tactics(state, party, question, choices)
    prompts.ask(turn, decider(state.members(party)), purpose(state, kind, party), question, choices, default)


def at_rest(seat: str) -> Party:
    """For a question that a side is asked wherever it is."""
    return Party(id=seat, side=seat, units=[seat], order=Order(spot="", action=Action.SCOUT))


def revise_defaults(state: GrailState, seat: str) -> None:
    """Tactics have changed, and count for the questions that are open already."""
    for prompt in state.prompts_for(seat):
        kind = prompt.purpose.partition("/")[0]
        asked = (one for one in state.parties if purpose(state, kind, one) == prompt.purpose)
        if prompt.question.key in standing.ENTRIES:
            party = next(asked, None) or state.party_of(seat) or at_rest(seat)
            default = standing.by_tactics(state, party, prompt.question, prompt.choices)
            prompt.default = Choice(value=default.value, label=default.label)


def take_answer(state: GrailState, kind: str, party: Party) -> str:
    return state.answers.pop(purpose(state, kind, party), "")


def name_of(state: GrailState, viewer: str, party: Party) -> str:
    return labels(state, viewer, state.members(party))


def rivals_in_region(turn: GrailTurn, party: Party) -> list[Party]:
    near = [one for one in in_region_of(turn, party.order.spot) if one.side != party.side and turn.state.present(one)]
    return [one for one in near if not go_together(party, one)]


def watchers(turn: GrailTurn, spot: str, involved: Iterable[str]) -> list[Party]:
    """Scouts who have stayed hidden in a spot's region, one party for each side that is not involved."""
    sides = set(involved)
    hidden = [one for one in in_region_of(turn, spot) if one.hidden and turn.state.present(one)]
    return list({one.side: one for one in reversed(hidden) if one.side not in sides}.values())


def bystanding(turn: GrailTurn, spot: str, involved: Iterable[str]) -> list[Party]:
    """The watchers, and of each other side a party that stands at the spot itself and is not fighting."""
    state, hidden = turn.state, watchers(turn, spot, involved)
    sides = {*involved, *(one.side for one in hidden)}
    there = [one for one in state.parties if one.order.spot == spot and one.side not in sides and state.present(one)]
    free = [one for one in there if not any(map(state.battle_of, one.units))]
    return hidden + list({one.side: one for one in reversed(free)}.values())


def go_together(first: Party, second: Party) -> bool:
    """Allies, of whom one follows the other, or both a third."""
    return (first.leader or first.id) == (second.leader or second.id) and first.order.spot == second.order.spot


def is_sheltered(turn: GrailTurn, party: Party) -> bool:
    return turn.pack.place(party.order.spot).shelter and not turn.state.servant_of(party.side)


def give_cause(party: Party, cause: Text) -> None:
    if party.pending:
        party.cause = cause


def alert_companions(state: GrailState, party: Party) -> None:
    """Those acting apart can reach each other at once, so the rest of a side may react to what one meets."""
    for other in state.parties:
        if other.side == party.side and other is not party and other.cause is None:
            give_cause(other, say("grail.change.word_from", who=state.units[party.id].name))
