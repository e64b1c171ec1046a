"""The routes. The last part of a page's address is a token, which decides whose page it is."""

import re
import secrets
from pathlib import Path

import nonebot
from fastapi import Request, Response
from loguru import logger
from starlette.requests import ClientDisconnect

from bot.server.limits import RateLimit
from bot.server.runtime import Runtime
from bot.settings import Settings
from plugins.web import invitations, links, pages
from plugins.web.console.page import Console
from plugins.web.fonts import find_font
from plugins.web.pages import Rejected
from plugins.web.pictures import Painter
from plugins.web.practice import Practices
from plugins.web.reader import NoSuchSeat
from plugins.web.seat import Seat
from rules.core.text.notices import Refusal, say

# Looking around takes several requests for each command.
REQUESTS_A_COMMAND = 5


class Site:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._practices = Practices()
        self._console = Console(runtime, self._practices)
        self._limit = RateLimit(runtime.settings.rate_limit * REQUESTS_A_COMMAND)
        self._use_font(runtime.settings.font)
        runtime.on_new_settings.append(self._follow)

    def _follow(self, settings: Settings) -> None:
        self._limit.per_minute = settings.rate_limit * REQUESTS_A_COMMAND
        # With none found so far, one may have been installed since.
        if settings.font != self._font or not self._painter.has_font:
            self._use_font(settings.font)

    def _use_font(self, chosen: Path | None) -> None:
        runtime, painter = self._runtime, Painter(find_font(chosen))
        self._font, self._painter = chosen, painter
        runtime.host.illustrators = {"map": painter.illustrate_map} if painter.has_font else {}
        runtime.illustrate_report = (lambda message: painter.report(message.text)) if painter.has_font else None

    async def _dispatch(self, request: Request, token: str) -> Response:
        runtime = self._runtime
        if secrets.compare_digest(token.encode(), links.host_token(runtime.settings).encode()):
            return await self._console.answer(request)
        if token in self._practices:
            return await self._practices.answer(request, token)
        if not re.fullmatch(links.TOKEN, token):
            raise NoSuchSeat
        link = await runtime.jobs.run(lambda session: links.find(session.db, token))
        if link is None:
            own = invitations.remembered(request, token) or ""
            # A page that is still open at the old address cannot post to the new, so it is told that it has gone.
            opening = request.method == "GET" and not {"pulse", "seen"} & request.query_params.keys()
            if opening and re.fullmatch(links.TOKEN, own):
                return pages.redirect(own)
            raise NoSuchSeat
        # An open page's pulse must not use up its reader's taps.
        asker = f"{link.game_id}/{link.user_id}/{'pulse' in request.query_params and request.method == 'GET'}"
        if self._limit.judge(asker, link.place is None) != "allow":
            raise Rejected(429, say("web.too_fast", most=self._limit.per_minute))
        if link.place is not None:
            return await invitations.answer(runtime, request, link)
        seat = Seat(runtime, self._painter, request, token)
        return await (seat.post() if request.method == "POST" else seat.get())

    async def answer(self, request: Request, token: str) -> Response:
        try:
            return await self._dispatch(request, token)
        except (NoSuchSeat, ClientDisconnect):
            return pages.notice(404, say("web.no_such_page"))
        except Rejected as rejection:
            return pages.notice(rejection.status, rejection.text)
        except Refusal as refusal:
            return pages.notice(409, refusal.text)
        except Exception:
            logger.exception("网页出错")
            return pages.notice(500, say("web.fault"))


async def _front() -> Response:
    """The same for everybody: behind a reverse proxy, every visitor seems to be on this machine."""
    return pages.page("front", {}, folder=f"{links.PREFIX[1:]}/")


def attach(runtime: Runtime) -> None:
    site, app = Site(runtime), runtime.app
    app.add_api_route(f"{links.PREFIX}/static/{{name}}", pages.static, methods=["GET"])
    app.add_api_route(f"{links.PREFIX}/{{token:path}}", site.answer, methods=["GET", "HEAD", "POST"])
    runtime.add_unattended_account(links.ACCOUNT)

    # Once other people's plugins are loaded, so that one with a page at the root keeps it.
    @nonebot.get_driver().on_startup
    async def add_front() -> None:
        app.add_api_route("/", _front, methods=["GET", "HEAD"])
