"""Reading a message event. Ids are still bare here."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from nonebot.adapters.qq.utils import unescape

from bot.chat import Attachment, Kind
from plugins.qq.gateway import Json

PRIVATE, MENTIONING, ANY_IN_GROUP = "C2C_MESSAGE_CREATE", "GROUP_AT_MESSAGE_CREATE", "GROUP_MESSAGE_CREATE"
_MENTION = re.compile(r"<@!?(\w+)>")
_FACE = re.compile(r"<faceType=[^<>]*>")
_KINDS: dict[str, Kind] = {"image": "picture", "video": "video", "voice": "voice", "audio": "voice"}


@dataclass(frozen=True)
class Message:
    id: str
    user: str
    group: str | None
    text: str
    nickname: str
    admin: bool
    mentioned: bool
    mentioned_later: bool
    attachments: list[Attachment]
    # By the platform's clock.
    sent_at: float | None
    # Of everyone it names, by openid.
    names: dict[str, str]


def _openid(person: Json, *, private: bool) -> str:
    return str(person.get("user_openid" if private else "member_openid") or person["id"])


def _attachments(event: Json, place: int) -> Iterator[Attachment]:
    for one in event.get("attachments") or ():
        kind, url = _KINDS.get(str(one.get("content_type")).partition("/")[0], "file"), str(one.get("url") or "")
        url = url if not url or "://" in url else f"https://{url.lstrip('/')}"
        yield Attachment(kind, str(one.get("filename") or ""), int(one.get("size") or 0), url=url, place=place)


def _sent_at(event: Json) -> float | None:
    try:
        return datetime.fromisoformat(str(event.get("timestamp"))).timestamp()
    except ValueError:
        return None


def read(kind: str, event: Json) -> Message:
    author, private = event["author"], kind == PRIVATE
    mentions = [one for one in event.get("mentions") or () if one.get("id") or one.get("member_openid")]
    # `is_you` has been seen, and is not in the docs.
    own = {one.get(key) for one in mentions if one.get("is_you", one.get("bot")) for key in ("id", "member_openid")}
    text, mentioned, later = "", kind == MENTIONING, False
    for place, piece in enumerate(_MENTION.split(_FACE.sub("", str(event.get("content") or "")))):
        if place % 2 == 0:
            text += unescape(piece)
        elif piece not in own:
            text += f"@{piece} "
        else:
            later = bool(text.strip())
            mentioned = mentioned or not later
    named = [one for one in (author, *mentions) if one.get("username")]
    return Message(
        id=str(event["id"]),
        user=_openid(author, private=private),
        group=None if private else str(event["group_openid"]),
        text=text,
        nickname=str(author.get("username") or ""),
        admin=author.get("member_role") in ("owner", "admin"),
        mentioned=mentioned,
        mentioned_later=later,
        attachments=list(_attachments(event, len(text))),
        sent_at=_sent_at(event),
        names={_openid(one, private=private): str(one["username"]) for one in named},
    )
