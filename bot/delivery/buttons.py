"""A question's choices as data, for a platform that can draw them as buttons."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bot.messages import render, shown_number
from rules.core.text.notices import Text

# The argument that a button sends: a choice's number, and its question's mark.
PRESSED = re.compile(r"(\d+) #([0-9a-f]{5})")


class Button(NamedTuple):
    # The choice's own line in the message.
    words: str
    command: str


def buttons_of(question: Text, game: str, lane: int) -> Iterator[Button]:
    choices, mark = question.facts.get("choices"), question.facts.get("mark")
    for choice in choices if mark and isinstance(choices, list) else ():
        if isinstance(choice, Text) and isinstance(number := choice.facts["number"], int):
            yield Button(render(choice, game, lane), f".选 {shown_number(number, lane)} #{mark}")


def stored_for(part: str, buttons: Iterable[Button]) -> str:
    within = [button for button in buttons if button.words in part]
    return json.dumps(within, ensure_ascii=False) if within else ""


def still_in(text: str, stored: str) -> list[Button]:
    """A question may have been cut out since they were stored."""
    return [Button(words, command) for words, command in json.loads(stored or "[]") if words in text]
