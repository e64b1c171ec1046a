"""Getting the pictures and files that a command needs, once it is known that it would be carried out."""

import re
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial

from bot.chat import Attachment, Fetched, Incoming, NotFetched, TooLarge
from bot.games import pictures
from bot.games.pictures import NotCarried
from bot.games.session import Session
from bot.store import arrivals
from bot.store import pictures as stored
from bot.store.games import Game
from rules.core.long_work import awaited, long_work
from rules.core.model.state import Input
from rules.core.ruleset import Turn
from rules.core.text.pictures import reference, tokens_in

# Given the bot account, what to fetch, and the most bytes that each may have. Its future may raise NotFetched.
Fetcher = Callable[[str, Sequence[Attachment], int], Future[list[Fetched]]]

# As a word on its own. It is asked for, lest a picture meant for nobody ride along with the next announcement.
_ATTACH = re.compile(r"(?<![^\s|｜，。！？,])附[图圖](?:。?$|(?=[\s|｜]))")
KEPT_MINUTES = int(arrivals.KEPT_FOR.total_seconds()) // 60


def fetch(fetcher: Fetcher | None, account: str, wanted: Sequence[Attachment], most: int) -> list[Fetched]:
    """Raises Refusal. The sender's later messages wait for it, and nobody else's do."""
    picture = wanted[0].kind != "file"
    try:
        if any(one.size > most for one in wanted):
            raise TooLarge
        if fetcher is None:
            raise NotFetched
        return awaited(("fetch", *(one.token for one in wanted)), partial(fetcher, account, wanted, most))
    except TooLarge:
        raise NotCarried("files.too_large", picture=picture, megabytes=most // pictures.MEGABYTE) from None
    except NotFetched:
        raise NotCarried("files.not_fetched", picture=picture) from None


def with_latest_pictures(session: Session, message: Incoming, text: str) -> str:
    """附图 stands for the picture that its sender last sent, since a phone sends one apart from any words."""
    if not _ATTACH.search(text) or tokens_in(text):
        return text
    if not (tokens := arrivals.latest_pictures(session.db, message)):
        raise NotCarried("files.no_picture_waits", minutes=KEPT_MINUTES)
    return _ATTACH.sub("".join(map(reference, tokens)), text, count=1)


def new_pictures(
    fetcher: Fetcher | None, session: Session, message: Incoming, game: Game, given: Input
) -> list[stored.Picture]:
    """Those in an input that its game does not hold yet. Raises Refusal."""
    tokens = tokens_in(given.text)
    if not tokens or not (tokens := stored.missing(session.db, game.id, tokens)):
        return []
    # Whatever the rules would refuse is refused here, on a copy, before anything is fetched.
    state = game.ruleset.state_type.model_validate_json(game.document)
    game.ruleset.verbs[given.verb](Turn(game.ruleset, state, game.pack, given.at, given.actor), given.text)
    if (wanted := arrivals.find(session.db, message, tokens)) is None:
        raise NotCarried("files.no_picture_waits", minutes=KEPT_MINUTES)
    require_room = partial(pictures.require_room, session, game.id, given.actor, message.user_id)
    # One that is too large by itself is refused for that.
    require_room([one.size for one in wanted if one.size <= pictures.LARGEST])
    contents = [one.content for one in fetch(fetcher, message.account, wanted, pictures.LARGEST)]
    require_room([*map(len, contents)])
    return long_work(("pictures", *tokens), lambda: [*map(pictures.checked, tokens, contents)])
