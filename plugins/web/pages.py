"""Answering with a page, and reading what a page has posted."""

import hashlib
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from itertools import groupby
from operator import attrgetter
from typing import Any
from urllib.parse import quote

from fastapi import Request, Response
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from starlette.datastructures import FormData
from starlette.exceptions import HTTPException
from starlette.types import Message

from bot.messages import render
from rules.core.text.notices import Text, say
from rules.core.text.pictures import shown, tokens_in
from rules.core.ui.screen import is_ring

LARGEST_FORM = 100_000
MOST_FIELDS = 200
MOST_FILES = 100
_NUMBER = re.compile("[0-9]{1,6}")

HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex, nofollow",
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
        " form-action 'self'; frame-ancestors 'none'; base-uri 'none'"
    ),
}
_STATIC_TYPES = {"css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}


@cache
def _static_files() -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in (files(__package__) / "static").iterdir()}


@cache
def _static_address(name: str) -> str:
    """Relative, for a proxy that adds a path. WeChat keeps a file for as long as its address is the same."""
    return f"static/{name}?{hashlib.sha256(_static_files()[name]).hexdigest()[:8]}"


def _opening(words: str) -> str:
    return words[:40].replace("\n", " ")


def _gist(text: str) -> str:
    """Without the game's name, which stands before a heading or after its bar."""
    return _opening(re.sub("｜.*", "", re.sub("^【.*?】", "", shown(text)), count=1))


_templates = Environment(
    loader=PackageLoader("plugins.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.globals["static"] = _static_address
_templates.globals["style_sheets"] = lambda: sorted(name for name in _static_files() if name.endswith(".css"))
_templates.filters["gist"] = _gist
_templates.filters["opening"] = lambda text: _opening(shown(text))
_templates.globals["is_ring"] = is_ring
_templates.globals["pictures_in"] = tokens_in
_templates.globals["runs"] = lambda options: [(key, list(run)) for key, run in groupby(options, attrgetter("group"))]


class Rejected(Exception):
    """A request that gets only this line."""

    def __init__(self, status: int, text: Text) -> None:
        self.status, self.text = status, text


@dataclass
class Feedback:
    """What came of a post."""

    replies: list[str] = field(default_factory=list)
    typed: str = ""
    # It was carried out, so the form that was sent can be cleared.
    accepted: bool = False
    # A link that is shown this once.
    link: str = ""
    # A message to pass on, also shown this once.
    to_copy: str = ""
    # Buttons that answer a read-back: each one's label and message, and whose it is on a page of several people.
    answers: list[tuple[str, str]] = field(default_factory=list)
    who: str = ""


def refused(text: Text, typed: str = "") -> Feedback:
    return Feedback([render(text, medium="page")], typed)


def page(
    template: str, facts: dict[str, Any], feedback: Feedback | None = None, seen: str = "", *, folder: str = ""
) -> Response:
    """`seen` is the version that a page holds already. It is a digest of that page, so it tells nothing more.

    `folder` leads from a page that lies elsewhere to where the others are.
    """
    live = _templates.get_template(f"{template}.html").render(facts)
    version = hashlib.sha256(live.encode()).hexdigest()[:16]
    if seen == version:
        return Response(status_code=204, headers=HEADERS)
    shell = _templates.get_template("shell.html")
    html = shell.render(live=Markup(live), version=version, feedback=feedback, kind=template, folder=folder)
    return Response(shown(html), media_type="text/html", headers=HEADERS)


def notice(status: int, text: Text) -> Response:
    response = page("notice", {"text": render(text, medium="page")})
    response.status_code = status
    return response


def redirect(address: str) -> Response:
    return Response(status_code=303, headers=HEADERS | {"Location": address})


def download(content: bytes, media_type: str, name: str) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
    return Response(content, media_type=media_type, headers=HEADERS | {"Content-Disposition": disposition})


def static(name: str) -> Response:
    if name not in _static_files():
        return notice(404, say("web.no_such_page"))
    headers = HEADERS | {"Cache-Control": "public, max-age=86400"}
    return Response(_static_files()[name], media_type=_STATIC_TYPES[name.rpartition(".")[2]], headers=headers)


def number_in(text: object) -> int | None:
    return int(text) if isinstance(text, str) and _NUMBER.fullmatch(text) else None


@asynccontextmanager
async def posted(request: Request, largest: int = LARGEST_FORM) -> AsyncIterator[FormData]:
    # No cookie opens a page, so another site could post only with a stolen link. Browsers let us refuse that too.
    if request.headers.get("sec-fetch-site", "same-origin") not in ("same-origin", "none"):
        raise Rejected(403, say("web.cross_site"))
    size = 0

    async def receive() -> Message:
        nonlocal size
        message = await request.receive()
        size += len(message.get("body", b""))
        if size > largest:
            raise Rejected(413, say("web.too_large", kilobytes=largest // 1000))
        return message

    try:
        form = await Request(request.scope, receive).form(max_files=MOST_FILES, max_fields=MOST_FIELDS)
    except (HTTPException, ValueError):
        raise Rejected(400, say("web.bad_form")) from None
    try:
        yield form
    finally:
        await form.close()


def text_of(form: FormData, name: str) -> str:
    value = form.get(name)
    return value.replace("\r\n", "\n").strip() if isinstance(value, str) else ""
