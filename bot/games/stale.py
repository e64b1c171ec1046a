"""What is still worth saying of a message that has waited."""

from collections.abc import Iterable
from dataclasses import replace

from bot.delivery.perishable import Perishable, deadline_of, occasion
from bot.games.session import Session
from bot.store import outbox
from bot.store.games import Game
from bot.store.outbox import Outgoing
from rules.core.ruleset import Turn
from rules.core.text.notices import CLOCK, GROUP

# In seconds. A message that goes out sooner is not looked at again.
FRESH_FOR = 4.0


def _standing(session: Session, game: Game) -> set[str]:
    """The keys of the open questions, and the occasions of the reminders that would still be true."""
    state, ruleset = game.state, game.ruleset
    if state.stage == "ended":
        return set()
    standing, deadline = {prompt.key for prompt in state.prompts}, deadline_of(game)
    if state.paused_at:
        return standing
    reminded = {prompt.seat for prompt in state.prompts}
    if not (deadline and deadline <= session.now):
        owing = ruleset.reminders(Turn(ruleset, state, game.pack, session.now, CLOCK))
        # Whether the group is reminded must not depend on who still owes what.
        reminded |= {GROUP, *(audience for audience, _ in owing)}
    return standing | {occasion(game, audience) for audience in reminded}


def what_holds(session: Session, message: Outgoing) -> str | None:
    """Its text without questions since closed and reminders since outdated. None if it said nothing else."""
    if message.held and message.id is not None:
        # Its reader may have lost their seat, or a rewind may have changed it, since the queue last looked.
        if (text := outbox.pending_text(session.db, message.id)) is None:
            return None
        message = replace(message, text=text)
    if not message.perishable or message.game_id is None:
        return message.text
    standing = _standing(session, session.game(message.game_id))
    return Perishable.load(message.perishable).left_of(message.text, standing.__contains__)


def closed_in(session: Session, game: Game, message: Outgoing) -> list[str]:
    """The lines of its questions and reminders that no longer hold."""
    standing = _standing(session, game)
    pieces = Perishable.load(message.perishable).pieces if message.perishable else ()
    return [line.strip() for key, words in pieces if key not in standing for line in words.splitlines()]


def prune(session: Session, game: Game, messages: Iterable[Outgoing]) -> int:
    """Does the same to a game's messages in the outbox. Returns how many it has dropped."""
    standing, dropped = _standing(session, game), []
    for message in messages:
        if message.perishable and message.id is not None:
            text = Perishable.load(message.perishable).left_of(message.text, standing.__contains__)
            if text is None:
                dropped.append(message.id)
            elif text != message.text:
                outbox.reword(session.db, message.id, text)
    outbox.remove(session.db, dropped)
    return len(dropped)
