"""Pictures and files in OneBot 12, whose segments give only an id: no name, size or address."""

import hashlib
from collections.abc import Awaitable, Callable

from bot.chat import Attachment, Fetched, Kind, NotFetched, TooLarge
from bot.server import downloads
from plugins.onebot.forwarding import Json

_KINDS: dict[str, Kind] = {
    "image": "picture",
    "file": "file",
    "voice": "voice",
    "audio": "voice",
    "video": "video",
    "location": "card",
}
_SUFFIXES = {b"\xff\xd8": "jpg", b"GI": "gif", b"RI": "webp"}


def name_for(picture: bytes) -> str:
    """Some platforms go by the suffix."""
    return "zishi." + _SUFFIXES.get(picture[:2], "png")


def attachment_of(segment_type: str, data: Json) -> Attachment | None:
    kind = _KINDS.get(segment_type)
    return Attachment(kind, file_id=str(data.get("file_id") or "")) if kind else None


async def _content_of(found: Json, form: str, most: int) -> bytes | None:
    if form == "url":
        return await downloads.from_url(found.get("url"), most, found.get("headers"))
    if form == "data":
        return downloads.from_base64(found.get("data"), most)
    return await downloads.from_path(found.get("path"), most)


async def fetch(call: Callable[..., Awaitable[Json | None]], wanted: Attachment, most: int) -> Fetched:
    """An implementation need not offer every form."""
    for form in ("url", "data", "path"):
        if form == "data":
            # An answer too large for one frame would cost the connection, and only this call tells a size.
            match await call("get_file_fragmented", stage="prepare", file_id=wanted.file_id):
                case {"status": "ok", "data": {"total_size": int(size)}} if size > most:
                    raise TooLarge
        match await call("get_file", file_id=wanted.file_id, type=form):
            case {"status": "ok", "data": dict(found)} if content := await _content_of(found, form, most):
                if found.get("sha256") in (None, "", hashlib.sha256(content).hexdigest()):
                    return Fetched(str(found.get("name") or ""), content)
    raise NotFetched
