"""Moving a game to a bot account that knows its people by other ids."""

from bot.games.session import Session
from bot.store import codes
from rules.core.text.notices import GROUP, Notice, Refusal, say


def issue_gm_code(session: Session, game_id: int) -> str:
    """The host's code for a GM who is cut off. Raises Refusal if the game has ended.

    The table is told, since whoever uses the code can read its secrets.
    """
    game = session.game(game_id)
    if game.stage == "ended":
        raise Refusal("moving.ended", name=game.name)
    session.outbox.push(game, Notice(to=GROUP, text=say("moving.host_issued"), day=game.state.day))
    return codes.issue(session.db, session.now, "move", game_id)
