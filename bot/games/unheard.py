"""Telling a GM of a day that closed on an account which only seemed to be alive."""

from collections.abc import Iterable

from bot.games.faults import tell_gm
from bot.games.session import Session
from bot.store import links
from rules.core.text.notices import say
from rules.core.time.deadlines import TOLERATED_OUTAGE


def warn_of_closes(session: Session, game_ids: Iterable[int], heard_at: float) -> None:
    for game_id in game_ids:
        match links.last_close(session.db, game_id):
            case (day, closed_at) if closed_at - heard_at > TOLERATED_OUTAGE.total_seconds():
                tell_gm(session, game_id, say("outage.closed_unheard", day=day))
