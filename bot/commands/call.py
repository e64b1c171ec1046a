"""A command, and what its handler is given: the call, with the host's commands and options."""

from __future__ import annotations

import secrets
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from functools import cached_property
from pathlib import Path
from typing import Any, Protocol

from sqlalchemy import Connection

from bot import identity
from bot.chat import Incoming
from bot.commands import fetching
from bot.commands.result import Later, Reply, Result
from bot.commands.table import CommandTable
from bot.delivery.handed_over import HandedOver
from bot.delivery.parts import Worded
from bot.delivery.writer import reply_address
from bot.games.session import Session
from bot.packs.loading import starter_packs
from bot.packs.shelf import Shelf
from bot.store import confirmations, games, outbox, pictures
from bot.store.games import Game
from bot.store.members import Member
from rules.core.forms import Form
from rules.core.model.pack import Pack
from rules.core.model.state import Input
from rules.core.ruleset import AnyRuleset, AnyTurn
from rules.core.sentences.grammar import Grammar
from rules.core.syntax import Syntax, Who
from rules.core.text.lookalikes import shown_nickname
from rules.core.text.notices import GM, GROUP, Refusal, Text, say
from rules.core.text.pictures import MARK, taken_out
from rules.core.ui.screen import Draft, Screen
from rules.core.verbs import Verb

MOST_NOTICES_WAITING = 60
# Mail that has waited longer is held by a mute or an unreachable reader, and must not stop the GM writing to others.
_QUEUED_FOR = timedelta(minutes=10)


@dataclass(frozen=True, kw_only=True)
class Command(Syntax):
    """A row of the command table. Routing, `.帮助` and the command reference all come from these."""

    # The verb of the rules that carries it out, unless `run` is given.
    verb: str = ""
    run: Callable[[Call], None] | None = None
    # The one rule set that has it.
    ruleset: str | None = None
    # Its handler only shows something, unless a game records it. That goes without saying for a verb.
    listing: bool = False
    # Though it needs no game, it answers in a group that has said `.bot off`.
    when_off: bool = False
    # A file that a GM sends stands for this command, in a game of theirs that has not started.
    files: bool = False
    # As a verb's `form` and `about`, and beside them: its controls, where they need more than the rules know.
    form: Callable[[Viewer], Iterable[Form]] | None = field(default=None, compare=False)
    about: Mapping[str, Callable[[Viewer, str], Iterable[Form]]] = field(default_factory=dict, compare=False)
    # Why no page has a control for it.
    chat_only: str = ""

    @classmethod
    def of(cls, verb: Verb[Any], ruleset: str | None = None, run: Callable[[Call], None] | None = None) -> Command:
        assert verb.syntax is not None
        return cls(**vars(verb.syntax), verb=verb.name, ruleset=ruleset, run=run)


@dataclass(frozen=True)
class Registry:
    """All that the plugins offer. Games, their screens and their sentences are by the rule set's id."""

    table: CommandTable[Command]
    rulesets: Mapping[str, AnyRuleset]
    screens: Mapping[str, Screen[Any, Any]]
    grammars: Mapping[str, Grammar]

    def commands_of(self, ruleset: str) -> list[Command]:
        return [row for row in self.table.commands if row.ruleset in (None, ruleset)]

    def command_for(self, verb: str, ruleset: str) -> Command:
        return next(row for row in self.commands_of(ruleset) if row.verb == verb)


class Nudger(Protocol):
    """What sends nudges, as a command sees it. Only a server has one."""

    def services(self) -> Collection[str]:
        """The ids of those that the host's settings allow."""

    def wake(self) -> None:
        """Somebody has asked for a code."""


@dataclass(kw_only=True)
class HostOptions:
    registry: Registry
    # Where a host keeps its own packs, under packs/.
    home: Path | None = None
    # As the host wrote them, for `identity.is_listed`.
    superusers: Collection[str] = ()
    public_url: str | None = None
    # How long `.gm 结束` waits, so that a slip can be undone before every secret is posted.
    end_grace: timedelta = timedelta()
    # Messages wait their turn to be sent, and so can pile up.
    paced: bool = False
    # The packs that a new game may open with.
    starters: Callable[[AnyRuleset], Sequence[Pack]] = starter_packs
    new_seed: Callable[[], str] = lambda: secrets.token_hex(16)
    handed_over: HandedOver = field(default_factory=HandedOver)
    # By verb: draws the PNG that goes with its reply.
    illustrators: dict[str, Callable[[Call], bytes | None]] = field(default_factory=dict)
    fetcher: fetching.Fetcher | None = None
    nudger: Nudger | None = None

    def shelf_of(self, user_id: str) -> Shelf:
        return Shelf(self.home, self.registry, user_id, identity.is_listed(user_id, self.superusers))


@dataclass
class Viewer:
    """A member who is looking at a page."""

    host: HostOptions
    session: Session
    game: Game
    member: Member
    # As they may know it.
    turn: AnyTurn

    @cached_property
    def drafts(self) -> Sequence[Draft]:
        """Kept, since it plays out the rest of the day."""
        return self.host.registry.screens[self.game.ruleset.id].drafts(self.turn)


class NotOurs(Exception):
    """The command was meant for another bot, so it gets no answer."""


@dataclass
class Call:
    host: HostOptions
    session: Session
    message: Incoming
    result: Result
    command: Command
    argument: str
    # The game it is for; always set unless the command is for ANYONE.
    found_game: Game | None = None
    member: Member | None = None
    # For a later page of a listing: what `leave_for_later` was given.
    after: int = 0
    _applied: bool = False

    @property
    def db(self) -> Connection:
        return self.session.db

    @property
    def now(self) -> datetime:
        return self.session.now

    @property
    def game(self) -> Game:
        assert self.found_game is not None
        return self.found_game

    @property
    def actor(self) -> str:
        """Whose sight the answer may use. What anyone may ask is answered in a group as for the group."""
        if self.member is None or (not self.message.private and self.command.who is Who.TABLE):
            return GROUP
        return self.member.seat

    @property
    def nickname(self) -> str:
        """The sender's, as it may be shown."""
        message, gm = self.message, self.member is not None and self.member.seat == GM
        known = message.nickname or (self.member.nickname if self.member else "")
        return shown_nickname(known, identity.shown(message.user_id), gm=gm)

    @property
    def shelf(self) -> Shelf:
        return self.host.shelf_of(self.message.user_id)

    def reply(self, text: Text, *, privately: bool = False, picture: bytes | None = None, link: str = "") -> None:
        to = reply_address(self.message, privately=privately)
        lane = self.member.lane if self.member and to.private else 0
        game = self.found_game.name if self.found_game else ""
        self.result.replies.append(Reply(to, text, game, lane, picture, link))

    def leave_for_later(self, argument: str, after: int) -> None:
        """The listing goes on, and `.下一页` will run this command again for it."""
        later = Later(f"{self.command.name} {argument}", self.game.id, after)
        self.result.replies.append(
            Reply(reply_address(self.message), say("paging.more"), stored=Worded(""), later=later)
        )

    def input(self, verb: str, text: str | None = None, *, actor: str | None = None) -> Input:
        return Input(verb=verb, actor=actor or self.actor, text=self.argument if text is None else text, at=self.now)

    def apply(self, verb: str, text: str | None = None, *, actor: str | None = None) -> None:
        """Hands the command to the rules and passes on their replies."""
        given, self._applied = self.input(verb, text, actor=actor), True
        draw, fetched = self.host.illustrators.get(verb), []
        if self.command.pictures and not self.message.form:
            given.text = fetching.with_latest_pictures(self.session, self.message, given.text)
            fetched = fetching.new_pictures(self.host.fetcher, self.session, self.message, self.game, given)
        for reply in self.session.apply(self.game, given, override=self.command.override):
            self.reply(reply, picture=draw(self) if draw else None)
        for picture in fetched:
            pictures.add(self.db, self.game.id, given.actor, self.message.user_id, picture, self.now)

    def _require_room(self) -> None:
        game, since = self.game, (self.now - _QUEUED_FOR).timestamp()
        waiting = outbox.notices_waiting(self.db, game.account, game.id, since) + self.session.outbox.pushed(game.id)
        if waiting >= MOST_NOTICES_WAITING:
            raise Refusal("delivery.backed_up", command=self.command.name, most=MOST_NOTICES_WAITING)

    def run(self) -> None:
        if self.command.broadcast and self.host.paced:
            self._require_room()
        if self.member and self.member.seat == GM:
            games.note_tended(self.db, self.game, self.now)
        if self.command.override:
            confirmations.drop(self.db, self.game.id, self.message.user_id)
        # A letter's later line, split off as an order, may bring a picture along.
        words, strayed = (
            taken_out(self.argument) if MARK in self.argument and not self.message.form else (self.argument, "")
        )
        if strayed and not self.command.pictures:
            self.argument = words.strip()
        replies, first, recorded = self.result.replies, len(self.result.replies), self.session.recorded
        if self.command.run:
            self.command.run(self)
        else:
            self.apply(self.command.verb)
        if (self.command.listing or self._applied) and self.session.recorded == recorded:
            replies[first:] = [replace(reply, listing=True) for reply in replies[first:]]
        if strayed and not self.command.pictures:
            self.reply(say("files.only_words"))
        if self.command.receipt and self.message.private and not self.game.state.paused_at:
            self.reply(say(self.command.receipt))
