"""Which pictures a game takes, and how many."""

import io
from collections.abc import Sequence
from datetime import timedelta

from bot.games.session import Session
from bot.store import pictures
from bot.store.pictures import Picture
from rules.core.text.notices import GM, FirmRefusal

MEGABYTE = 10**6
LARGEST = 5 * MEGABYTE
MOST_PIXELS = 40_000_000
MOST_IN_A_MESSAGE = 4
# For each seat, since a limit on the whole game would tell one player of another's letters.
GM_SHARE, PLAYERS_SHARE = 40 * MEGABYTE, 10 * MEGABYTE
# Anyone can open another game.
A_DAY = 50 * MEGABYTE
_FORMATS = ("JPEG", "PNG", "GIF", "WEBP")


class NotCarried(FirmRefusal):
    """It is for a picture or a file."""


def checked(token: str, content: bytes) -> Picture:
    """Long work. Raises Refusal unless it decodes."""
    from PIL import Image

    try:
        with Image.open(io.BytesIO(content), formats=_FORMATS) as image:
            # A phone's photograph with a second frame is called MPO.
            kind = image.format if image.format in _FORMATS else "JPEG"
            if image.width * image.height <= MOST_PIXELS:
                image.draft("L", (1, 1))
                image.load()
                return Picture(token, f"image/{str(kind).lower()}", content)
    except Exception:
        # Each decoder has its own errors.
        pass
    raise NotCarried("files.not_a_picture", myriads=MOST_PIXELS // 10_000)


def require_room(session: Session, game_id: int, seat: str, user_id: str, sizes: Sequence[int]) -> None:
    share = GM_SHARE if seat == GM else PLAYERS_SHARE
    if pictures.bytes_of_seat(session.db, game_id, seat) + sum(sizes) > share:
        raise NotCarried("files.no_room", megabytes=share // MEGABYTE, today=False)
    if pictures.bytes_of_user(session.db, user_id, session.now - timedelta(days=1)) + sum(sizes) > A_DAY:
        raise NotCarried("files.no_room", megabytes=A_DAY // MEGABYTE, today=True)
