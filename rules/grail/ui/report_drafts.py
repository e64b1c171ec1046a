"""The reports as they would go out, for the GM to edit on a page."""

from typing import cast

from rules.core.characters import seat_names
from rules.core.text.notices import GROUP, Text, say
from rules.core.ui.screen import Draft
from rules.grail.day import schedule
from rules.grail.gm.drafts import rehearse
from rules.grail.model import scenes
from rules.grail.model.state import GrailTurn


def _body(whole: Text) -> Text | None:
    parts = cast(list[Text], whole.facts["lines"])
    report = next((part for part in parts if part.key in ("grail.report", "grail.public_report")), None)
    return report and say("core.lines", lines=report.facts["lines"])


def reports(turn: GrailTurn) -> list[Draft]:
    state, rehearsed = turn.state, rehearse(turn)
    names = seat_names(turn.ruleset, state)
    readers: list[tuple[str, str, list[Text]]] = [(GROUP, "群", [])]
    readers += [(side.seat, names[side.seat], side.report[: side.told]) for side in schedule.players(state)]
    return [
        Draft(audience, name, whole, _body(whole), sent, edit.rewritten is not None, len(edit.added))
        for audience, name, sent in readers
        if (whole := rehearsed.get(audience))
        for edit in [state.drafts.get(audience, scenes.Draft())]
    ]
