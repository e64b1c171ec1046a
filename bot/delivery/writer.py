"""Addressing notices and writing them to the outbox, one message per reader and transaction."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import pairwise
from typing import Any, Protocol

from sqlalchemy import Connection

from bot import identity
from bot.chat import Incoming
from bot.delivery import buttons
from bot.delivery.parts import Worded, headed, joined, split_parts, worded
from bot.delivery.perishable import Perishable, occasion
from bot.media import Medium
from bot.messages import render
from bot.store import inbox, members, outbox, voided
from bot.store.games import Game
from bot.store.outbox import Outgoing
from rules.core.text.assent import read_assent
from rules.core.text.notices import GM, GROUP, Notice, say


@dataclass(frozen=True)
class Address:
    account: str
    private: bool
    recipient: str
    # Of the message that is answered there.
    medium: Medium = "chat"


class Addressable(Protocol):
    """What addressing needs of a game. Its row will do, where its state may be unreadable."""

    id: int
    name: str
    account: str
    group_id: str


def reply_address(message: Incoming, *, privately: bool = False) -> Address:
    private = privately or message.private
    return Address(message.account, private, message.user_id if private else str(message.group_id), _medium(message))


def _medium(message: Incoming) -> Medium:
    if message.game_id is None:
        return identity.medium_of(message.account)
    # A read-back's buttons send 是 and 不 as if they were typed.
    return "page" if message.form or read_assent(message.text) else "box"


@dataclass
class OutboxWriter:
    db: Connection
    now: datetime
    # What `flush` has put in the outbox.
    written: list[Outgoing] = field(default_factory=list)
    # The user whose message is being answered, if any.
    asker: str = ""
    _pictures: dict[tuple[Address, str], bytes] = field(default_factory=dict)
    _direct: dict[tuple[Address, str], list[Worded]] = field(default_factory=dict)
    _pushes: dict[tuple[int, str], tuple[Addressable, list[Notice]]] = field(default_factory=dict)

    def send(self, to: Address, message: Worded, kind: str = "reply", picture: bytes | None = None) -> None:
        """A message that belongs in no inbox."""
        self._direct.setdefault((to, kind), []).append(message)
        if picture:
            self._pictures[to, kind] = picture

    def push(self, game: Addressable, notice: Notice) -> None:
        self._pushes.setdefault((game.id, notice.to), (game, []))[1].append(notice)

    def pushed(self, game_id: int) -> int:
        """How many of a game's notices are not yet written."""
        return sum(len(notices) for game, notices in self._pushes.values() if game.id == game_id)

    def flush(self) -> None:
        rows = []
        for (to, kind), texts in self._direct.items():
            rows += self._rows(to, kind, joined(texts), self.asker or to.recipient)
            rows[-1]["picture"] = self._pictures.pop((to, kind), None)
        for (_, audience), (game, notices) in self._pushes.items():
            starts = [place for place, notice in enumerate(notices) if notice.apart or not place]
            for start, end in pairwise([*starts, len(notices)]):
                rows += self._deliveries(game, audience, notices[start:end])
        if rows:
            self.written += outbox.add(self.db, rows)
        self._direct.clear()
        self._pushes.clear()

    def _deliveries(self, game: Addressable, audience: str, notices: list[Notice]) -> list[dict[str, Any]]:
        # The most pressing kind decides the message's place in the queue; a report stays findable as one.
        kinds = {notice.kind for notice in notices}
        kind = next(kind for kind in ("prompt", "report", "reminder", "notice", "reply") if kind in kinds)
        table = members.of_game(self.db, game.id)
        readers = [member for member in table if member.seat == audience]
        # One person's games share a turn, so that opening more of them gains nothing.
        turn = min((member.user_id for member in table if member.seat == GM), default="")
        addresses = [(Address(game.account, True, member.user_id), member.lane) for member in readers]
        if audience == GROUP:
            spectators = addresses if "report" in kinds else []
            addresses = [(Address(game.account, False, game.group_id), 0), *spectators]

        name, medium = game.name, identity.medium_of(game.account)

        def compose(lane: int) -> Worded:
            first, *later = (notice.text for notice in notices)
            return joined([headed(first, name, lane, medium), *(worded(text, name, lane, medium) for text in later)])

        filed = next((notice for notice in notices if notice.kind == "report"), notices[0])
        own_lane = addresses[0][1] if addresses else 0
        own = compose(own_lane)
        voided.strike(self.db, game.id, audience, [line for notice in notices for line in notice.strikes])
        entry = inbox.add(self.db, game.id, audience, filed.kind, filed.day, own.words, self.now)
        reminded_of = occasion(game, audience) if "reminder" in kinds and isinstance(game, Game) else ""
        rows = []
        for to, lane in addresses:
            message = own if lane == own_lane else compose(lane)
            if to.private and audience != GROUP:
                message = replace(message, words=render(say("host.serial", text=message.words, serial=entry.serial)))
            parts = self._rows(to, kind, message, turn, game_id=game.id, mail_id=entry.id)
            parts[-1]["prompts"] = "\n".join(key for notice in notices for key in notice.prompts)
            perishable = Perishable.among(notices, reminded_of, name, lane, medium)
            for part in parts:
                part["perishable"] = perishable.stored_for(part["text"])
            rows += parts
        return rows

    def _rows(
        self, to: Address, kind: str, message: Worded, turn: str, game_id: int | None = None, mail_id: int | None = None
    ) -> list[dict[str, Any]]:
        common = {"kind": kind, "game_id": game_id, "mail_id": mail_id, "created_at": self.now.timestamp()}
        plain = {"turn": turn, "prompts": "", "perishable": "", "picture": None, "last": False}
        parts = [{"text": part, "buttons": buttons.stored_for(part, message.buttons)} for part in split_parts(message)]
        chat = {"account": to.account, "private": to.private, "recipient": to.recipient}
        rows = [chat | common | plain | part for part in parts]
        rows[-1]["last"] = True
        return rows
