"""The resolver: works through the stored steps until one has to wait for somebody."""

from collections.abc import Callable, Sequence

from rules.core.text.notices import say
from rules.grail.battle import pace
from rules.grail.content.board import PHASES, Action
from rules.grail.day import (
    approaches,
    changes,
    contracts,
    deploy,
    docket,
    ending,
    interact,
    interfere,
    meetings,
    muster,
    provoke,
    reports,
    schedule,
    scout,
    sequence,
)
from rules.grail.intel import alliances
from rules.grail.model import cases
from rules.grail.model.scenes import Party, Step, StepKind
from rules.grail.model.state import GrailState, GrailTurn

_BEGIN: dict[Action, Callable[[GrailTurn, Sequence[Party]], list[Step]]] = {
    Action.SCOUT: scout.begin,
    Action.INTERACT: interact.begin,
    Action.DEPLOY: lambda turn, parties: [Step(kind="deploy")],
    Action.INTERFERE: lambda turn, parties: [Step(kind="interfere")],
    Action.PROVOKE: provoke.begin,
}


def _proceed(turn: GrailTurn, step: Step) -> list[Step]:
    """Offers changes, then resolves whatever is due by now, then opens the next phase."""
    state = turn.state
    if tempted := scout.offer_survivors(turn):
        return [Step(kind="approaches", parties=tempted), step]
    if offered := changes.offer(turn):
        return [Step(kind="changes", parties=offered), step]
    for action in PHASES[: state.phases_begun]:
        if parties := sequence.waiting(turn, action):
            return [*_BEGIN[action](turn, parties), step]
    if state.phases_begun == len(PHASES):
        return contracts.offer(turn)
    turn.log(say("grail.log.phase", phase=PHASES[state.phases_begun]))
    state.phases_begun += 1
    return [step]


# Each returns the steps that must come next.
_STEPS: dict[StepKind, Callable[[GrailTurn, Step], list[Step]]] = {
    "muster": muster.muster,
    "proceed": _proceed,
    "approaches": approaches.resolve,
    "contacts": approaches.make_contact,
    "meetings": meetings.conclude,
    "changes": changes.apply_answers,
    "deploy": deploy.resolve,
    "lurk": scout.lurk,
    "interfere": interfere.resolve,
    "offer_interaction": provoke.offer_interaction,
    "add_interaction": provoke.add_interaction,
    "contracts": contracts.conclude,
    "review": reports.hold_for_review,
}


def _must_wait(state: GrailState) -> bool:
    """A ruling holds the day up only once a custom action is next."""
    rulings = [] if state.agenda[0].kind in ("deploy", "interfere") else cases.ruling_prompts(state)
    return bool(state.battles) or sum(not prompt.aside for prompt in state.prompts) > len(rulings)


def advance(turn: GrailTurn) -> None:
    state = turn.state
    if state.period == "wish":
        ending.advance(turn)
        return
    alliances.take_answers(turn)
    pace.advance(turn)
    if state.period == "orders":
        schedule.close_if_all_ready(turn)
    while state.period == "resolving" and not _must_wait(state):
        step = state.agenda.pop(0)
        state.agenda[:0] = _STEPS[step.kind](turn, step)
        pace.advance(turn)
    for prompt in state.prompts:
        if not prompt.aside:
            state.reach(prompt.seat)
    if state.period == "review" and not state.house.review and not state.battles:
        reports.publish(turn)
    if state.stage == "running":
        docket.keep_up(turn)
