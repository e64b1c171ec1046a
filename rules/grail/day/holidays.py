"""Telling a GM whose calendar reaches a year of which the breaks and 调休 are not known."""

from datetime import date

from rules.core.text.notices import GM, Notice, Text, say
from rules.core.time.calendar import LOOKING_AHEAD
from rules.grail.model.state import GrailState, GrailTurn


def unknown_year(state: GrailState, day: date) -> Text | None:
    year = state.calendar.guesses_year(day + LOOKING_AHEAD)
    return say("calendar.unknown_year", year=year) if year else None


def warn_of_unknown_year(turn: GrailTurn, day: date, told_for: date | None = None) -> None:
    """Not again if the same year was in sight from `told_for`."""
    text = unknown_year(turn.state, day)
    if text and not (told_for and text == unknown_year(turn.state, told_for)):
        # In passing: a newer library says nothing here, and a replay must not take that for a change of rules.
        turn.notices.append(Notice(to=GM, text=text, day=turn.state.day, passing=True))
