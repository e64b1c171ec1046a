"""A card with free text that is about to be played: the question to the GM, and the answer."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from pydantic import BaseModel

from rules.core import prompts
from rules.core.model.state import Choice, Prompt
from rules.core.text.notices import GM, Text, say
from rules.grail.model import cases
from rules.grail.model.state import GrailState, GrailTurn


class Toll(BaseModel):
    """What a ruling does to one character."""

    life: int = 0
    mana: int = 0
    status: str | None = None


class CardRuling(BaseModel):
    """With nothing set, the card does what its numbers say."""

    fails: bool = False
    user: Toll = Toll()
    target: Toll = Toll()
    # For all who are present.
    words: str = ""
    # The GM said nothing in time.
    lapsed: bool = False


class Question(NamedTuple):
    purpose: str
    seat: str
    summary: Text
    offered: Sequence[tuple[CardRuling, Text]]


def stem(scene: str, *parts: str) -> str:
    """How the purposes of a scene's questions begin. The parts are the 回合, the user and the card."""
    return "/".join([cases.CARD + scene, *parts, ""])


def open_prompts(state: GrailState) -> list[Prompt]:
    return [prompt for prompt in state.prompts if prompt.purpose.startswith(cases.CARD)]


def drop(turn: GrailTurn, scene: str, keeping: Collection[str] = ()) -> None:
    """A scene's questions and answers."""
    state = turn.state

    def stale(purpose: str) -> bool:
        return purpose.startswith(stem(scene)) and purpose not in keeping

    for prompt in [prompt for prompt in state.prompts if stale(prompt.purpose)]:
        prompts.withdraw(turn, prompt)
    for purpose in [purpose for purpose in state.answers if stale(purpose)]:
        del state.answers[purpose]
    tidy(state)


def tidy(state: GrailState) -> None:
    """A card is on the GM's list for as long as its question is open."""
    asked = {prompt.purpose for prompt in state.prompts}
    state.cases = [case for case in state.cases if not cases.is_card(case) or case.key in asked]


def settled(turn: GrailTurn, scene: str, questions: Sequence[Question]) -> bool:
    """Asks what has not been asked, and withdraws what is no longer going to be played. True once all are answered."""
    state, purposes = turn.state, [question.purpose for question in questions]
    drop(turn, scene, purposes)
    for question in questions:
        if question.purpose not in (*state.answers, *(prompt.purpose for prompt in state.prompts)):
            case = cases.open_case(turn, question.seat, question.summary, question.purpose)
            choices = [Choice(value=ruling.model_dump_json(), label=label) for ruling, label in question.offered]
            default = Choice(value=CardRuling(lapsed=True).model_dump_json(), label=say("grail.free_text.default"))
            asking = say("grail.free_text.question", number=case.number, summary=case.summary)
            prompts.ask(turn, GM, question.purpose, asking, choices, default)
    tidy(state)
    return all(purpose in state.answers for purpose in purposes)


def answer_to(state: GrailState, beginning: str) -> CardRuling | None:
    answer = next((value for purpose, value in state.answers.items() if purpose.startswith(beginning)), None)
    return None if answer is None else CardRuling.model_validate_json(answer)
