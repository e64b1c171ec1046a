"""Practice tables: the real host over a database in memory, on a virtual clock, with simulated players."""

import asyncio
from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from typing import TypeVar

from fastapi import Request, Response
from starlette.datastructures import FormData

from bot.packs.loading import demo_packs
from bot.sandbox.autoplay import Autoplay
from bot.sandbox.chat import Line, Sandbox, qualified
from bot.server.giving_way import aside
from bot.store import members
from bot.store.games import Game
from plugins.web import links, moves, pages
from plugins.web.pages import Feedback
from plugins.web.reader import Reader, reading
from plugins.web.tabs import board, layout
from plugins.web.tabs.tab import Facts
from rules.core.ruleset import AnyRuleset, Turn
from rules.core.text.notices import Refusal, say

T = TypeVar("T")

MOST_TABLES = 8
LINES_SHOWN = 40
# A jump ends here even if the day has not, so that a request is always short.
MOST_TIMERS_A_JUMP = 200


class Practice:
    def __init__(self, ruleset: AnyRuleset, now: datetime, seed: str) -> None:
        self._sandbox = Sandbox(now, seed)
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
        table.simulated.remove(self._me)
        table.settle()

    def _race(self, game: Game) -> str:
        turn = Turn(game.ruleset, game.state, game.pack, self._sandbox.now, members.seat_for(qualified(self._me)))
        return self._screen.race(turn)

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

    def _type(self, user_id: str, form: FormData) -> Feedback:
        post = moves.Post(form)
        try:
            message = self._read(user_id, lambda reader: post.message(reader, self._sandbox.now))
        except Refusal as refusal:
            return pages.refused(refusal.text)
        if message is None:
            return moves.done_already()
        race = self._race(self._table.game)
        in_group = form.get("as") == "group"
        group = self._table.group if in_group or not message.private else None
        lines = self._sandbox.say(user_id, message.text, group, form=message.form)
        result = self._sandbox.last_result
        if result.recorded and user_id == self._me:
            self._conceded = race
        self._table.settle()
        replies = [line.text for line in lines if line.kind == "reply"]
        if not (replies or in_group):
            replies = [line.text for line in lines if line.chat == self._table.group and not line.speaker]
        who = pages.text_of(form, "as")
        return moves.feedback_of(post.typed, replies, result, who) if replies or not in_group else Feedback()

    def act(self, form: FormData, view: str) -> Feedback | None:
        table, wanted = self._table, form.get("do")
        if wanted in ("jump", "day"):
            self._jump(whole_day=wanted == "day")
        elif wanted == "sit" and (player := pages.text_of(form, "player")) in self._players:
            table.simulated = table.simulated - {player} | ({self._me} - {player})
            self._me = player
            table.settle()
        elif wanted == "gm":
            table.simulated ^= {table.gm}
            table.settle()
        else:
            return self._type(table.gm if form.get("as", view) == "gm" else self._me, form)
        return None

    def _chat(self, chat: str, reader: Reader) -> list[tuple[Line, str]]:
        lines = [line for line in self._sandbox.transcript if line.chat == chat][-LINES_SHOWN:]
        return [(line, reader.stamp(line.at)[5:]) for line in lines]

    def facts(self, query: Mapping[str, str]) -> tuple[str, Facts]:
        """The template and what it shows: the three chats side by side, or one seat's own page."""
        table, view = self._table, query.get("view", "")
        common = {"view": view, "pictures": False, "fresh": False}
        if view in ("player", "gm"):
            user_id = table.gm if view == "gm" else self._me
            return "seat", common | self._read(user_id, lambda reader: layout.gather(reader, query, practice=True))

        def column(user_id: str) -> Facts:
            return self._read(
                user_id,
                lambda one: (
                    layout.gather(one, {}, practice=True) | board.gather(one) | {"chat": self._chat(user_id, one)}
                ),
            )

        mine = column(self._me)
        group, clock = self._read(self._me, lambda one: (self._chat(table.group, one), one.stamp(self._sandbox.now)))
        return "practice", mine | common | {
            "mine": mine,
            "gm": column(table.gm),
            "group": group,
            "clock": clock,
            "players": self._players,
            "me": self._me,
            "racing": table.held(table.game),
            "day_name": self._screen.day_name,
            "own_gm": table.gm not in table.simulated,
            "column": query.get("column", "mine"),
        }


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
