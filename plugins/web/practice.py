"""Practice tables: the real host over a database in memory, on a virtual clock, with simulated players."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from datetime import UTC, datetime
from functools import partial
from typing import TypeVar

from fastapi import Request, Response
from starlette.datastructures import FormData

from bot.chat import Incoming
from bot.commands.result import Result
from bot.packs.loading import demo_packs
from bot.sandbox.autoplay import Autoplay
from bot.sandbox.chat import Line, Sandbox, qualified
from bot.server.giving_way import aside
from bot.store import bookmarks, inbox, members
from bot.store.games import Game
from plugins.web import links, moves, pages
from plugins.web.pages import Feedback
from plugins.web.reader import Reader, reading
from plugins.web.tabs import layout
from plugins.web.tabs.tab import Facts
from rules.core.model.state import Move
from rules.core.ruleset import AnyRuleset, AnyTurn, Turn
from rules.core.text.notices import GROUP, Refusal, say

T = TypeVar("T")

MOST_TABLES = 8
LINES_SHOWN = 40
# A jump ends here even if the day has not, so that a request is always short.
MOST_TIMERS_A_JUMP = 200


class Practice:
    def __init__(self, ruleset: AnyRuleset, now: datetime, seed: str) -> None:
        self._sandbox = Sandbox(now, seed, browser_only=True)
        self._sandbox.host.starters = demo_packs
        self._screen = self._sandbox.host.registry.screens[ruleset.id]
        self._table = table = Autoplay(self._sandbox, ruleset)
        table.open("练习")
        table.start()
        self._game_id = table.game.id
        self._players = [one.user_id for one in self._sandbox.members_of(table.game) if one.plays]
        self._players.sort(key=[line.speaker for line in self._sandbox.transcript].index)
        self._me = self._players[0]
        # The race in which the person has had their chance.
        self._conceded = ""
        table.held = lambda game: self._race(game) not in ("", self._conceded)
        # The lesson is for the first seat, and ends if the person leaves it or takes the GM's place.
        self._learning = True
        table.staged = self._staged
        # Counts what has been done here, so that a control from an earlier page does nothing.
        self._moment = 0
        table.simulated.remove(self._me)
        table.settle()

    @property
    def _my_seat(self) -> str:
        return members.seat_for(qualified(self._me))

    def _turn(self, game: Game, seat: str) -> AnyTurn:
        return Turn(game.ruleset, game.state, game.pack, self._sandbox.now, seat)

    def _race(self, game: Game) -> str:
        return self._screen.race(self._turn(game, self._my_seat))

    def _staged(self, game: Game, seat: str) -> Sequence[Move] | None:
        return self._screen.staged(self._turn(game, seat), self._my_seat) if self._learning else None

    def _read(self, user_id: str, look: Callable[[Reader], T]) -> T:
        with (
            self._sandbox.host.session(self._sandbox.now) as session,
            reading(self._sandbox.host, session, self._game_id, qualified(user_id)) as reader,
        ):
            return look(reader)

    def _people(self) -> set[str]:
        return {self._me, self._table.gm} - self._table.simulated

    def _asked(self) -> set[str]:
        game = self._table.game
        seats = {one.seat for one in self._sandbox.members_of(game) if one.user_id in self._people()}
        return {prompt.key for prompt in game.state.prompts if prompt.seat in seats and prompt.announced}

    def _jump(self, *, whole_day: bool) -> None:
        """To the next point at which there is something new to do, or else past all of them to the next day."""
        table, game, asked = self._table, self._table.game, self._asked()
        start, own_gm = game.ruleset.position(game.state), table.gm not in table.simulated
        for _ in range(MOST_TIMERS_A_JUMP):
            self._conceded = self._race(table.game)
            if not table.play_round():
                if self._sandbox.next_wake() is None:
                    return
                table.wait()
            table.settle()
            day, stage = game.ruleset.position(table.game.state)
            if day != start[0] or (not whole_day and (self._asked() - asked or (own_gm and stage != start[1]))):
                return
            if not whole_day and stage != start[1] and not table.game.state.prompts:
                return

    def _mark_read(self, user_id: str, *, put_away: bool) -> None:
        """Whoever acts has seen their page, so that afterwards it opens with what came of that."""
        member, now = self._read(user_id, lambda reader: reader.member), self._sandbox.now
        with self._sandbox.host.session(now) as session:
            for audience in (member.seat, GROUP):
                last = inbox.last_serial(session.db, self._game_id, audience)
                bookmarks.advance(session.db, member, audience, last, now, put_away=put_away)

    def _receive(self, post: moves.Post, message: Incoming) -> Result:
        host = self._sandbox.host
        if not ((commands := host.read(message)) or message.private):
            return Result()
        with host.session(message.received_at) as session:
            result = post.guard(host, message, partial(host.carry_out, message=message, commands=commands), session)
            return host.send_replies(session, message, result)

    def _post(self, user_id: str, form: FormData) -> Feedback:
        post, now, who = moves.Post(form), self._sandbox.now, pages.text_of(form, "as")
        try:
            message = self._read(user_id, lambda reader: post.message(reader, now))
        except Refusal as refusal:
            return pages.refused(refusal.text)
        if message is None:
            return moves.done_already()
        if who == "group":
            message = self._read(user_id, lambda reader: reader.message(post.typed, now, aloud=True))
        self._mark_read(user_id, put_away=False)
        race = self._race(self._table.game)
        lines = self._sandbox.pass_on(message, partial(self._receive, post))
        result = self._sandbox.last_result
        self._moment += result.recorded
        if result.recorded and user_id == self._me:
            self._conceded = race
        self._table.settle()
        if who == "group" and not result.words:
            return Feedback()
        replies = result.words or [line.text for line in lines if line.chat == self._table.group and not line.speaker]
        return moves.feedback_of(post.typed, replies, result, who)

    def act(self, form: FormData, view: str) -> Feedback | None:
        table, wanted = self._table, form.get("do")
        user_id = table.gm if form.get("as", view) == "gm" else self._me
        if wanted is None:
            return self._post(user_id, form)
        if form.get("at", str(self._moment)) != str(self._moment):
            return pages.refused(say("web.practice_moved_on"))
        self._moment += 1
        if wanted in ("jump", "day"):
            self._mark_read(user_id, put_away=True)
            self._jump(whole_day=wanted == "day")
        elif wanted == "sit" and (player := pages.text_of(form, "player")) in set(self._players) - {self._me}:
            table.simulated = table.simulated - {player} | {self._me}
            self._me, self._learning = player, False
        elif wanted == "gm":
            table.simulated ^= {table.gm}
            self._learning = False
        table.settle()
        return None

    def _chat(self, chat: str, reader: Reader) -> list[tuple[Line, str]]:
        lines = [line for line in self._sandbox.transcript if line.chat == chat][-LINES_SHOWN:]
        return [(line, reader.stamp(line.at)[5:]) for line in lines]

    def _guide(self, reader: Reader, view: str) -> Facts:
        table, learning = self._table, self._learning and not view and reader.game.state.stage == "running"
        return {
            "step": self._screen.lesson(reader.turn) if learning else None,
            "moment": self._moment,
            "clock": reader.stamp(self._sandbox.now),
            "players": self._players,
            "me": self._me,
            "racing": table.held(reader.game),
            "day_name": self._screen.day_name,
            "own_gm": table.gm not in table.simulated,
        }

    def facts(self, query: Mapping[str, str]) -> tuple[str, Facts]:
        """The template and what it shows: the player's page, the GM's, or the three chats side by side."""
        table, view = self._table, query["view"] if query.get("view") in ("gm", "chats") else ""
        chats = {"group": table.group, "player": self._me, "gm": table.gm}

        def look(reader: Reader) -> Facts:
            common = {"view": view, "pictures": False, "fresh": False, "guide": self._guide(reader, view)}
            if view != "chats":
                return common | layout.gather(reader, query, practice=True)
            column = query["column"] if query.get("column") in chats else "player"
            shown = {name: self._chat(chat, reader) for name, chat in chats.items()}
            return common | layout.heading(reader) | {"chats": shown, "column": column}

        return "practice" if view == "chats" else "seat", self._read(table.gm if view == "gm" else self._me, look)


class Practices:
    """The tables that are open. The one left alone longest makes room, and none outlives the process."""

    def __init__(self) -> None:
        self._tables: dict[str, Practice] = {}
        # One at a time, off the event loop: practice must not starve real games.
        self._busy = asyncio.Lock()

    def __contains__(self, token: str) -> bool:
        return token in self._tables

    async def open(self, ruleset: AnyRuleset) -> str:
        async with self._busy:
            table = await aside(Practice, ruleset, datetime.now(UTC), links.new_token())
        token = links.new_token()
        self._tables = dict([*self._tables.items(), (token, table)][-MOST_TABLES:])
        return token

    async def answer(self, request: Request, token: str) -> Response:
        table = self._tables[token] = self._tables.pop(token)
        query, feedback = request.query_params, None
        if request.method == "POST":
            async with pages.posted(request) as form, self._busy:
                if form.get("do") == "close":
                    self._tables.pop(token, None)
                    return pages.notice(200, say("web.practice_closed"))
                feedback = await aside(table.act, form, query.get("view", ""))
        async with self._busy:
            template, facts = await aside(table.facts, query)
        return pages.page(template, facts, feedback)
