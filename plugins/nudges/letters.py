"""What is handed to a service, and what follows from its answer."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from bot import identity
from bot.delivery.parts import worded
from bot.delivery.writer import Address
from bot.games.session import Session
from bot.messages import render
from bot.store import nudges
from bot.store.nudges import Code, Occasion, Seat, Target
from plugins.nudges.services import MINUTE
from plugins.nudges.status import CODE_MINUTES, MOST_FAILURES, named
from rules.core.text.notices import Fact, Text, say

# In seconds, after the first failure and the second.
RETRY_AFTER = (MINUTE, 10 * MINUTE)


@dataclass(frozen=True, eq=False)
class Letter:
    user_id: str
    service: str
    target: str = field(repr=False)
    # The bot account through which its reader hears that it failed.
    account: str
    title: str
    body: str = field(repr=False)
    code: Code | None = field(default=None, repr=False)
    occasions: Sequence[Occasion] = ()


def for_code(code: Code) -> Letter:
    """It may reach a stranger, so it holds nothing that a user wrote."""
    title, body = say("nudges.code.title"), say("nudges.code.body", code=code.code, minutes=CODE_MINUTES)
    words = render(body, medium=identity.medium_of(code.account))
    return Letter(code.user_id, code.service, code.target, code.account, render(title), words, code)


def for_nudge(target: Target, games: Sequence[tuple[Seat, str]], occasions: Sequence[Occasion]) -> Letter:
    """A service, a lock screen and the host's sent mail all show it. So a question reads just like a deadline."""
    first = games[0][0]
    rows: list[Fact] = [[seat.game_name, due] for seat, due in games]
    title = say("nudges.nudge.title", name=first.game_name, more=len(games) > 1)
    body = render(say("nudges.nudge.body", games=rows), medium=identity.medium_of(first.account))
    return Letter(target.user_id, target.service, target.target, first.account, render(title), body, None, occasions)


def note_result(session: Session, letter: Letter, sent: bool) -> None:
    db, where = session.db, named(letter.service, letter.target)
    if letter.code:
        if not sent and nudges.change_code(db, letter.code, status="failed"):
            _tell(session, letter, say("nudges.code_failed", target=where))
        return
    if not sent:
        _try_again(session, letter)
    for target in nudges.targets(db, user_id=letter.user_id, service=letter.service, target=letter.target):
        failures = 0 if sent else target.failures + 1
        nudges.change_target(db, target, failures=failures)
        if failures == MOST_FAILURES:
            _tell(session, letter, say("nudges.failing", target=where))


def _try_again(session: Session, letter: Letter) -> None:
    """A later sweep does, if they are still waiting then."""
    tried = {(one.game_id, one.key) for one in letter.occasions}
    again = [
        replace(one, sent_at=None, next_try=session.now.timestamp() + RETRY_AFTER[one.tries - 1])
        for one in nudges.occasions(session.db, user_id=letter.user_id)
        if (one.game_id, one.key) in tried and 0 < one.tries <= len(RETRY_AFTER)
    ]
    nudges.save_occasions(session.db, again)


def _tell(session: Session, letter: Letter, text: Text) -> None:
    """Outside any game, so that no GM sees it among failed mail. A page shows the same from what is stored."""
    message = worded(text, medium=identity.medium_of(letter.account))
    session.outbox.send(Address(letter.account, True, letter.user_id), message, "notice")
