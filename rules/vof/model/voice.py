"""The stories that come with the game are told in the bot's own voice. An ST is an opponent, and so is quoted."""

import hashlib

from rules.core.text.notices import Fact, say
from rules.vof.model.pack import Riddle, Scenario
from rules.vof.model.state import FateState


def fingerprint(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def narrated_in(state: FateState, scenario: Scenario, drawn: list[Riddle]) -> list[str]:
    """For `Script.narrated`."""
    if state.draft.offered.get(scenario.name) != fingerprint(scenario.model_dump_json()):
        return []
    texts = [scenario.intro, scenario.pc_ending, scenario.st_ending, *scenario.passages, *scenario.clue_frames]
    return [fingerprint(text) for text in [*texts, *(text for one in drawn for text in (one.question, one.passage))]]


def voiced(state: FateState, text: str, shown: str | None = None) -> Fact:
    """`shown` is the part of the text, or the filled-in form of it, that is to be told."""
    shown = text if shown is None else shown
    return say("core.text", text=shown) if shown and fingerprint(text) in state.script.narrated else shown
