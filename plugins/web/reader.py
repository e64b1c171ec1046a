"""One member's sight of a game. Pages are given what this returns, and never the game."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from typing import Any

from bot.chat import Incoming
from bot.commands.call import Viewer
from bot.commands.router import route
from bot.games.session import Session
from bot.host import Host
from bot.messages import render
from bot.packs.loading import starter_pack
from bot.store import inbox, members, pictures, remarks, voided
from bot.store.games import Game
from bot.store.members import Member
from plugins.web.controls import Controls, ShownForm
from rules.core import characters, prompts, ruleset
from rules.core.forms import Section
from rules.core.model.state import Prompt
from rules.core.ruleset import Turn
from rules.core.syntax import Where
from rules.core.text.notices import GM, GROUP, Fact, Text
from rules.core.text.pictures import TOKEN_DIGITS, reference
from rules.core.ui.screen import Screen, Status
from rules.core.ui.workbook import Workbook

_TOKEN = re.compile(f"[0-9a-f]{{{TOKEN_DIGITS}}}")


class NoSuchSeat(Exception):
    """Whatever the reason, the page says the same."""


@dataclass(frozen=True)
class Question:
    purpose: str
    text: str
    choices: Sequence[ShownForm]
    due: str
    default: str
    forms: Sequence[ShownForm]


@dataclass(frozen=True)
class ShownEntry:
    serial: int
    kind: str
    at: str
    text: str
    # A rewind has taken back all of it, or these of its lines.
    void: bool = False
    struck: Sequence[str] = ()
    # The conversations in which it can be answered.
    threads: Sequence[str] = ()


def status_of(screen: Screen[Any, Any], turn: ruleset.AnyTurn) -> Status:
    """As the turn's actor may know it."""
    state = turn.state
    if state.stage != "running":
        return Status("招募中" if state.stage == "lobby" else "已结束")
    status = screen.status(turn.seen)
    return Status(status.heading, "已暂停", None, status.tally) if state.paused_at else status


class Reader:
    def __init__(self, host: Host, session: Session, game: Game, member: Member) -> None:
        self.host, self.session, self.game, self.member = host, session, game, member
        self.screen = host.registry.screens[game.ruleset.id]
        self._document = game.document

    @property
    def _whole_turn(self) -> ruleset.AnyTurn:
        return Turn(self.game.ruleset, self.game.state, self.game.pack, self.session.now, self.member.seat)

    @property
    def turn(self) -> ruleset.AnyTurn:
        return self._whole_turn.seen

    @property
    def workbook(self) -> Workbook | None:
        return self.screen.workbook(starter_pack(self.game.ruleset))

    @property
    def is_gm(self) -> bool:
        return self.member.seat == GM

    @property
    def name(self) -> str:
        own = characters.seat_names(self.game.ruleset, self.game.state).get(self.member.seat)
        return own or self.member.nickname

    def words(self, text: Fact) -> str:
        return render(text, self.game.name, self.member.lane, "page") if isinstance(text, Text) else str(text or "")

    def as_sent(self, text: Text | None) -> str:
        """As the game's own mail would word it, which is what a GM reviews and rewrites."""
        return render(text, self.game.name, medium=self.game.medium) if text else ""

    def stamp(self, moment: datetime) -> str:
        return self.game.state.house.clock.stamp(moment)

    def message(self, text: str, now: datetime, *, aloud: bool = False) -> Incoming:
        game, member = self.game, self.member
        group = game.group_id if aloud else None
        return Incoming(game.account, member.user_id, group, text, now, nickname=member.nickname, game_id=game.id)

    def look(self, command: str) -> str:
        """What the router would answer, without the game's name before it. Nothing that it does is kept."""
        message = self.message(command, self.session.now)
        result = route(self.host, self.session, message, self.host.read(message))
        if self.game.document != self._document:
            self.game.restore(self._document)
        return "\n\n".join(self.words(reply.text) for reply in result.replies)

    def look_up(self, verb: str) -> str:
        row = next((row for row in self.controls.rows if row.verb == verb), None)
        return self.look(f".{row.name}") if row and row.where is not Where.GROUP else ""

    def status(self) -> Status:
        return status_of(self.screen, self._whole_turn)

    @cached_property
    def viewer(self) -> Viewer:
        return Viewer(self.host, self.session, self.game, self.member, self.turn)

    @cached_property
    def controls(self) -> Controls:
        return Controls(self.viewer)

    def forms(self, *sections: Section) -> list[ShownForm]:
        """Those that answer no prompt."""
        return [one for one in self.controls.general if one.form.section in sections and not one.form.answers]

    def open_prompts(self) -> list[Prompt]:
        return self.game.state.prompts_for(self.member.seat)

    def _uncovered(self, prompt: Prompt) -> list[ShownForm]:
        own = [one.form for one in self.controls.general if one.form.answers == prompt.purpose]
        covered = {value for form in own for value in form.covers}
        choices = zip(prompt.choices, self.controls.choices(prompt), strict=True)
        return [shown for choice, shown in choices if choice.value not in covered]

    def questions(self) -> list[Question]:
        """One with no choices and no form of its own is answered by some other control."""
        return [
            Question(
                prompt.purpose,
                self.words(prompt.question),
                self._uncovered(prompt),
                self.words(prompts.describe(self.turn, prompt).facts["due"]),
                self.words(prompt.default.label),
                [one for one in self.controls.general if one.form.answers == prompt.purpose],
            )
            for prompt in self.open_prompts()
            if prompt.choices or any(one.form.answers == prompt.purpose for one in self.controls.general)
        ]

    def picture(self, token: str) -> pictures.Picture | None:
        """One that came with this member's mail or the group's, or that they sent. The GM's journal holds them all."""
        db, game_id = self.session.db, self.game.id
        if not _TOKEN.fullmatch(token):
            return None
        seen = self.is_gm or pictures.was_sent_to(db, game_id, (self.member.seat, GROUP), token)
        seen = seen or remarks.hold(db, game_id, self.member.seat, reference(token))
        return pictures.load(db, token, game_id) if seen else None

    def inbox(self, most: int, *, public: bool = False, kind: str | None = None) -> list[ShownEntry]:
        """Newest first."""
        db = self.session.db
        entries = inbox.latest(db, self.game.id, GROUP if public else self.member.seat, most, kind=kind)
        void = voided.whole(db, entries)
        threads = remarks.threads_in(db, entries) if self.screen.has_strangers and not public else {}
        return [
            ShownEntry(
                one.serial,
                one.kind,
                at,
                one.text,
                one.serial in void,
                one.struck.splitlines(),
                threads.get(one.serial, ()),
            )
            for one in entries
            for at in [self.stamp(datetime.fromtimestamp(one.created_at, UTC))[5:]]
        ]


@contextmanager
def reading(host: Host, session: Session, game_id: int, user_id: str) -> Iterator[Reader]:
    """All of it is rolled back, so that no look at a page, a previewer's included, changes a game."""
    with session.db.begin_nested() as savepoint:
        member = next((one for one in members.of_game(session.db, game_id) if one.user_id == user_id), None)
        if member is None:
            raise NoSuchSeat
        scratch = Session(host.library, session.db, session.now)
        scratch.reader = session.reader
        yield Reader(host, scratch, scratch.game(game_id), member)
        savepoint.rollback()
