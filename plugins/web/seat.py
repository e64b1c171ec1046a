"""The page behind a personal link: a player's, a spectator's or the GM's desk."""

from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from typing import TypeVar

from fastapi import Request, Response
from sqlalchemy import Connection
from starlette.datastructures import FormData

from bot.chronicle import sealing
from bot.chronicle.page import as_html
from bot.commands.read_back import CONFIRM_REWIND
from bot.games.presence import attend
from bot.games.session import Session
from bot.messages import render
from bot.packs.faults import PackError
from bot.packs.files import MOST_BYTES
from bot.packs.reading import read_files
from bot.server.giving_way import aside
from bot.server.runtime import Runtime
from bot.store import bookmarks, games, inbox, members
from bot.store.games import Game
from bot.store.members import Member
from plugins.nudges.status import status_of
from plugins.web import invitations, links, moves, pages
from plugins.web.pages import Feedback, Rejected
from plugins.web.pictures import Painter
from plugins.web.reader import NoSuchSeat, Reader, reading
from plugins.web.tabs import layout
from plugins.web.tabs.tab import Facts
from rules.core.text.notices import GROUP, Refusal, as_said, say

T = TypeVar("T")

# An upload is read and checked whole, which is the work of many commands.
UPLOAD_COUNTS_AS = 5
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


class Seat:
    def __init__(self, runtime: Runtime, painter: Painter, request: Request, token: str) -> None:
        self._runtime, self._painter, self._request, self._token = runtime, painter, request, token
        # The token that a command has just put in this one's place.
        self._renewed = ""

    async def _read(self, look: Callable[[Reader], T]) -> T:
        """The link is checked each time, so that one revoked in mid-request shows nothing more."""

        def work(session: Session) -> tuple[T] | None:
            link = links.find(session.db, self._token)
            if link is None or link.place is not None:
                return None
            with reading(self._runtime.host, session, link.game_id, link.user_id) as reader:
                return (look(reader),)

        if (seen := await self._runtime.jobs.run(work)) is None:
            raise NoSuchSeat
        return seen[0]

    async def get(self) -> Response:
        query = self._request.query_params
        if wanted := query.get("get"):
            return await self._fetch(wanted, pages.number_in(query.get("n")))
        if "pulse" in query:
            return Response(await self._pulse(), headers=pages.HEADERS)
        return await self._show(None)

    def _member(self, db: Connection) -> Member | None:
        link = links.find(db, self._token)
        seated = members.of_game(db, link.game_id) if link and link.place is None else []
        return next((one for one in seated if link and one.user_id == link.user_id), None)

    async def _pulse(self) -> str:
        """It changes with the member's mail and the group's, and reads no game."""

        def work(session: Session) -> str | None:
            if (member := self._member(session.db)) is None:
                return None
            return str([inbox.last_serial(session.db, member.game_id, one) for one in (member.seat, GROUP)])

        if (pulse := await self._runtime.jobs.run(work)) is None:
            raise NoSuchSeat
        return pulse

    async def _show(self, feedback: Feedback | None) -> Response:
        query = self._request.query_params
        facts = await self._read(lambda reader: layout.gather(reader, query) | _nudges(reader))
        public_url = self._runtime.settings.public_url
        facts |= {
            "base": links.address(public_url or str(self._request.base_url).rstrip("/"), ""),
            "published": public_url is not None,
            "token": self._token,
            "pictures": self._painter.has_font,
            "fresh": "new" in query,
            "view": "",
        }
        return pages.page("seat", facts, feedback, "" if feedback else query.get("seen", ""))

    async def _attend(self) -> None:
        """Reading a page counts as reading the chat does. A link previewer only fetches, so a GET does not."""
        query = self._request.query_params

        def work(session: Session) -> None:
            if member := self._member(session.db):
                attend(session, member.user_id, member.game_id)
                for name, audience in (("own", member.seat), ("public", GROUP)):
                    if (serial := pages.number_in(query.get(name))) is not None:
                        bookmarks.advance(session.db, member, audience, serial, session.now, put_away="away" in query)

        await self._runtime.jobs.run(work)

    async def post(self) -> Response:
        if "here" in self._request.query_params:
            await self._attend()
            return Response(status_code=204, headers=pages.HEADERS)
        uploading = "upload" in self._request.query_params and await self._read(lambda reader: reader.is_gm)
        async with pages.posted(
            self._request, MOST_BYTES + pages.LARGEST_FORM * 2 if uploading else pages.LARGEST_FORM
        ) as form:
            feedback = await (self._upload(form) if uploading else self._carry_out(moves.Post(form)))
        try:
            return await self._show(feedback)
        except NoSuchSeat:
            # The command itself ended this link.
            if self._renewed:
                return invitations.lead_on(self._runtime, self._request, self._token, self._renewed)
            return pages.notice(200, say("core.lines", lines=[as_said(one) for one in feedback.replies]))

    async def _carry_out(self, post: moves.Post) -> Feedback:
        now = datetime.now(UTC)
        try:
            message, heard = await self._read(lambda reader: (post.message(reader, now), reader.inbox(1, public=True)))
        except Refusal as refusal:
            return pages.refused(refusal.text)
        if message is None:
            return moves.done_already()
        # Its time is that of joining the queue, as a chat message's is.
        queued = datetime.now(UTC)
        message = replace(message, received_at=queued, delay=queued - now)
        result = await self._runtime.ask(message, partial(post.guard, self._runtime.host, message))
        self._renewed = next((reply.link for reply in reversed(result.replies) if reply.link), "")
        if result.offer and CONFIRM_REWIND in result.offer.readings.values():
            # The page itself now opens with the preview and its buttons.
            return Feedback(accepted=True)
        replies = result.words
        if not replies:
            news = await self._read(lambda reader: reader.inbox(1, public=True))
            replies = [entry.text for entry in news if entry not in heard]
        return moves.feedback_of(post.typed, replies, result)

    async def _upload(self, form: FormData) -> Feedback:
        ruleset, base, user_id, in_lobby = await self._read(
            lambda reader: (reader.game.ruleset, reader.game.pack, reader.member.user_id, reader.game.stage == "lobby")
        )
        limit = self._runtime.rate_limit
        if limit.judge(user_id, True, UPLOAD_COUNTS_AS) != "allow":
            return pages.refused(say("host.too_fast", most=limit.per_minute))
        received = [(one.filename or "", await one.read()) for one in form.getlist("files") if not isinstance(one, str)]
        try:
            read = await aside(read_files, received, self._runtime.host.registry, ruleset, base)
        except PackError as error:
            return pages.refused(say("web.upload.refused", faults=error.text))
        if in_lobby:
            digest = await self._runtime.jobs.run(lambda session: games.keep_pack(session.db, read.pack))
            importing = moves.Post(FormData(text=f".gm 导入 {digest}"))
            feedback = replace(await self._carry_out(importing), typed="", accepted=True)
        else:
            feedback = pages.refused(say("web.upload.only_checked", name=read.pack.name))
        remarks = [render(say("core.lines", lines=read.remarks), medium="page")] if read.remarks else []
        return replace(feedback, replies=[*feedback.replies, *remarks])

    async def _fetch(self, wanted: str, serial: int | None) -> Response:
        if wanted == "map":
            chart = await self._read(lambda reader: self._painter.chart(reader.screen, reader.turn, reader.game.name))
            return self._png(await aside(self._painter.draw_chart, chart))
        if wanted == "report" and serial:
            entries = await self._read(
                lambda reader: inbox.latest(reader.session.db, reader.game.id, GROUP, 1, serial=serial)
            )
            return self._png(await self._painter.report(entries[0].text) if entries else None)
        if wanted == "picture":
            token = self._request.query_params.get("id", "")
            if picture := await self._read(lambda reader: reader.picture(token)):
                return Response(picture.content, media_type=picture.media_type, headers=pages.HEADERS)
        elif wanted == "template":
            if workbook := await self._read(lambda reader: reader.workbook if reader.is_gm else None):
                # Only now: openpyxl would add a tenth to every start-up.
                from plugins.web import workbooks

                sheet = await aside(workbooks.template, workbook)
                return pages.download(sheet, _XLSX, f"{workbook.title}.xlsx")
        elif wanted in ("chronicle.html", "chronicle.txt"):
            html = wanted == "chronicle.html"
            if download := await self._read(lambda reader: _chronicle(reader, html) if reader.is_gm else None):
                return download
        raise Rejected(404, say("web.no_such_page"))

    def _png(self, picture: bytes | None) -> Response:
        if picture is None:
            raise Rejected(404, say("web.no_such_page"))
        return Response(picture, media_type="image/png", headers=pages.HEADERS)


def _nudges(reader: Reader) -> Facts:
    """A spectator is never waited for."""
    session, member = reader.session, reader.member
    if member.seat == GROUP:
        return {}
    return {"nudges": status_of(reader.host, session.db, member.user_id, session.now)}


def _chronicle(reader: Reader, html: bool) -> Response | None:
    def download(db: Connection, game: Game) -> Response | None:
        written = sealing.write(db, game) if game.unsealed else None
        if (sealed := sealing.parse(written.document, written.text) if written else sealing.load(db, game.id)) is None:
            return None
        if html:
            return pages.download(as_html(sealed.chronicle).encode(), "text/html", f"{sealed.chronicle.name}.html")
        return pages.download(sealed.text.encode(), "text/plain", f"{sealed.chronicle.name}.txt")

    return reader.session.study(reader.game, "download", download)
