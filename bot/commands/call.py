"""What a command's handler is given."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Connection

from bot.chat import Incoming
from bot.commands.table import Command, Who
from bot.delivery.writer import headed, reply_address
from bot.games.session import Session
from bot.store import confirmations, games
from bot.store.games import Game
from bot.store.members import Member
from rules.core.model.state import Input
from rules.core.text.notices import GM, GROUP, Text


@dataclass
class Call:
    session: Session
    message: Incoming
    command: Command
    argument: str
    # The game it is for; always set unless the command is for ANYONE.
    found_game: Game | None = None
    member: Member | None = None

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

    def reply(self, text: Text, *, privately: bool = False, picture: bytes | None = None) -> None:
        to = reply_address(self.message, privately=privately)
        lane = self.member.lane if self.member and to.private else 0
        self.session.outbox.send(
            to, headed(text, self.found_game.name if self.found_game else "", lane), picture=picture
        )

    def input(self, verb: str, text: str | None = None, *, actor: str | None = None) -> Input:
        return Input(verb=verb, actor=actor or self.actor, text=self.argument if text is None else text, at=self.now)

    def apply(self, verb: str, text: str | None = None, *, actor: str | None = None) -> None:
        """Hands the command to the rules and passes on their replies."""
        given = self.input(verb, text, actor=actor)
        draw = self.session.host.illustrators.get(verb)
        for reply in self.session.apply(self.game, given, override=self.command.override):
            self.reply(reply, picture=draw(self) if draw else None)

    def run(self) -> None:
        if self.member and self.member.seat == GM:
            games.note_tended(self.db, self.game, self.now)
        if self.command.override:
            confirmations.drop(self.db, self.game.id, self.message.user_id)
        if self.command.run:
            self.command.run(self)
        else:
            self.apply(self.command.verb)
