"""Addressing notices and writing them to the outbox, one message per reader and transaction."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Protocol

from sqlalchemy import Connection

from bot.chat import Incoming
from bot.messages import names_its_game, render
from bot.store import inbox, members, outbox
from bot.store.outbox import Outgoing
from rules.core.text.notices import GROUP, Notice, Text, say

PART_LENGTH = 800


@dataclass(frozen=True)
class Address:
    account: str
    private: bool
    recipient: str


class Addressable(Protocol):
    """What addressing needs of a game. Its row will do, where its state may be unreadable."""

    id: int
    name: str
    account: str
    group_id: str


def reply_address(message: Incoming, *, privately: bool = False) -> Address:
    private = privately or message.private
    return Address(message.account, private, message.user_id if private else str(message.group_id))


def _pieces(text: str) -> Iterator[str]:
    """Lines, except that a question stays with its choices if they fit in one part."""
    for block in re.split("\n(?=▶)", text):
        for line in [block] if len(block) <= PART_LENGTH else block.split("\n"):
            yield from (line[start : start + PART_LENGTH] for start in range(0, len(line) or 1, PART_LENGTH))


def split_parts(text: str) -> list[str]:
    """Cuts at line ends where it can. A later part opens with our own words, never a user's."""
    parts = [""]
    for piece in _pieces(text):
        if parts[-1] and len(parts[-1]) + len(piece) > PART_LENGTH:
            parts.append("")
        parts[-1] += piece + "\n"
    return [
        render(say("host.continued", part=number, parts=len(parts), text=part)) if number > 1 else part.strip()
        for number, part in enumerate(parts, 1)
    ]


def headed(text: Text, game: str, lane: int = 0) -> str:
    words = render(text, game, lane)
    return words if not game or names_its_game(text, game) else f"【{game}】{words}"


@dataclass
class OutboxWriter:
    db: Connection
    now: datetime
    # What `flush` has put in the outbox.
    written: list[Outgoing] = field(default_factory=list)
    _pictures: dict[tuple[Address, str], bytes] = field(default_factory=dict)
    _direct: dict[tuple[Address, str], list[str]] = field(default_factory=dict)
    _pushes: dict[tuple[int, str], tuple[Addressable, list[Notice]]] = field(default_factory=dict)

    def send(self, to: Address, words: str, kind: str = "reply", picture: bytes | None = None) -> None:
        """A message that belongs in no inbox."""
        self._direct.setdefault((to, kind), []).append(words)
        if picture:
            self._pictures[to, kind] = picture

    def take_replies(self) -> list[Outgoing]:
        """Keeps the replies out of the outbox, whole, for a caller that shows them itself."""
        return [
            Outgoing(
                None,
                to.account,
                to.private,
                to.recipient,
                kind,
                "\n\n".join(self._direct.pop((to, kind))),
                picture=self._pictures.get((to, kind)),
            )
            for to, kind in list(self._direct)
            if kind == "reply"
        ]

    def push(self, game: Addressable, notice: Notice) -> None:
        self._pushes.setdefault((game.id, notice.to), (game, []))[1].append(notice)

    def flush(self) -> None:
        rows = []
        for (to, kind), texts in self._direct.items():
            rows += self._rows(to, kind, "\n\n".join(texts))
            rows[-1]["picture"] = self._pictures.pop((to, kind), None)
        for (_, audience), (game, notices) in self._pushes.items():
            rows += self._deliveries(game, audience, notices)
        if rows:
            self.written += outbox.add(self.db, rows)
        self._direct.clear()
        self._pushes.clear()

    def _deliveries(self, game: Addressable, audience: str, notices: list[Notice]) -> list[dict[str, Any]]:
        # The most pressing kind decides the message's place in the queue; a report stays findable as one.
        kinds = {notice.kind for notice in notices}
        kind = next(kind for kind in ("prompt", "report", "reminder", "notice", "reply") if kind in kinds)
        readers = [member for member in members.of_game(self.db, game.id) if member.seat == audience]
        addresses = [(Address(game.account, True, member.user_id), member.lane) for member in readers]
        if audience == GROUP:
            spectators = addresses if "report" in kinds else []
            addresses = [(Address(game.account, False, game.group_id), 0), *spectators]

        def words(lane: int) -> str:
            first, *later = (notice.text for notice in notices)
            return "\n\n".join([headed(first, game.name, lane), *(render(text, game.name, lane) for text in later)])

        filed = next((notice for notice in notices if notice.kind == "report"), notices[0])
        own_lane = addresses[0][1] if addresses else 0
        entry = inbox.add(self.db, game.id, audience, filed.kind, filed.day, words(own_lane), self.now)
        rows = []
        for to, lane in addresses:
            text = entry.text if lane == own_lane else words(lane)
            if to.private and audience != GROUP:
                text = render(say("host.serial", text=text, serial=entry.serial))
            parts = self._rows(to, kind, text, game_id=game.id, mail_id=entry.id)
            parts[-1]["prompts"] = "\n".join(key for notice in notices for key in notice.prompts)
            rows += parts
        return rows

    def _rows(
        self, to: Address, kind: str, text: str, game_id: int | None = None, mail_id: int | None = None
    ) -> list[dict[str, Any]]:
        common = {"kind": kind, "game_id": game_id, "mail_id": mail_id, "created_at": self.now.timestamp()}
        plain = {"prompts": "", "picture": None, "last": False}
        rows = [vars(to) | common | plain | {"text": part} for part in split_parts(text)]
        rows[-1]["last"] = True
        return rows
