"""Pictures and files in OneBot 11: which segments are which, and how NapCat and LLBot hand them over."""

from bot.chat import Attachment, Fetched, Kind, NotFetched
from bot.server import downloads
from plugins.onebot.asking import ask
from plugins.onebot.connection import Account
from plugins.onebot.forwarding import Json

# In seconds. The implementation downloads the file before it answers.
_GET_PATIENCE = 20.0
_KINDS: dict[str, Kind] = {
    "image": "picture",
    "mface": "sticker",
    "file": "file",
    "record": "voice",
    "video": "video",
    "forward": "forward",
    **dict.fromkeys(("onlinefile", "flashtransfer", "flash_file"), "transfer"),
    **dict.fromkeys(("json", "xml", "share", "music", "location", "contact", "markdown"), "card"),
}


def attachment_of(segment_type: str, data: Json) -> Attachment | None:
    if (kind := _KINDS.get(segment_type)) is None:
        return None
    # NapCat's spelling and LLBot's. NapCat also calls a sticker from the shop an image.
    if kind == "picture" and (str(data.get("sub_type", data.get("subType"))) == "1" or data.get("emoji_id")):
        kind = "sticker"
    if kind not in ("picture", "sticker", "file"):
        # The address in a card is its sender's own.
        return Attachment(kind)
    name, size = str(data.get("name") or data.get("file") or ""), str(data.get("file_size") or data.get("size"))
    # A file is never asked for by its name, which its sender chose: both would answer with anybody's of that name.
    file_id = data.get("file_id") or data.get("id") or ("" if kind == "file" else data.get("file"))
    return Attachment(kind, name, int(size) if size.isdecimal() else 0, str(file_id or ""), str(data.get("url") or ""))


async def _by_fresh_url(account: Account, wanted: Attachment, most: int) -> bytes | None:
    if wanted.kind != "file" or not wanted.file_id:
        return None
    answer = await ask(account, "get_private_file_url", file_id=wanted.file_id)
    return await downloads.from_url(answer.get("url"), most) if isinstance(answer, dict) else None


async def _through_the_implementation(account: Account, wanted: Attachment, most: int) -> bytes | None:
    """Only at a stated size: an answer too large for one frame would cost the connection."""
    if not (wanted.file_id and wanted.size):
        return None
    action, field = ("get_file", "file_id") if wanted.kind == "file" else ("get_image", "file")
    match await account.request({"action": action, "params": {field: wanted.file_id}}, _GET_PATIENCE):
        case {"status": "ok", "data": dict(found)}:
            content = (
                downloads.from_base64(found.get("base64"), most)
                or await downloads.from_path(found.get("file"), most)
                or await downloads.from_url(found.get("url"), most)
            )
            # Of another size, it is some other file that has the same name or path.
            return content if content and len(content) == wanted.size else None
    return None


async def fetch(account: Account, wanted: Attachment, most: int) -> Fetched:
    """Addresses come first, since they work wherever the implementation runs."""
    content = (
        await downloads.from_url(wanted.url, most)
        or await _by_fresh_url(account, wanted, most)
        or await _through_the_implementation(account, wanted, most)
    )
    if content is None:
        raise NotFetched
    return Fetched(wanted.name, content)
