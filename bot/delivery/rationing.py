"""Sending where the platform counts each chat's messages, and may take none until its reader writes.

All that waits for a chat then goes as one bundle, as far as it fits.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Protocol

from bot.delivery.buttons import Button
from bot.delivery.transport import Chat
from bot.delivery.turns import asker_of
from bot.store.outbox import ANSWERS, Outgoing
from rules.core.text.pictures import tokens_in

# In characters. Four of them hold two pages of a listing, and a much longer message can crash a phone's QQ.
LONGEST_BUNDLE = 3000


class Wait(NamedTuple):
    # When to ask the platform again, by the wall clock.
    until: float
    # Only its reader's writing is likely to end it.
    for_reader: bool


class Ration(Protocol):
    def wait(self, chat: Chat) -> Wait | None:
        """None if a message may go now."""

    def takes_pushes(self, chat: Chat) -> bool | None:
        """None if that is not known. Without them, the next few messages may be the last until its reader writes."""


class Picture(NamedTuple):
    content: bytes
    # The bot's own, which the words stand without.
    optional: bool


@dataclass(slots=True)
class Bundle(Outgoing):
    parts: Sequence[Outgoing] = ()
    # Other mail waits behind it.
    more: bool = False
    # The link fills these two. The transport takes each piece off as it goes.
    pieces: list[str | Picture] = field(default_factory=list)
    choices: list[Button] = field(default_factory=list)
    # The transport's record: whether a piece has gone, how often one was refused, and what it has had to leave out.
    begun: bool = False
    refusals: int = 0
    left_out: list[str | Picture] = field(default_factory=list)
    # Words were left out just before the next piece, which is to say so.
    gap: bool = False

    @property
    def has_words_left(self) -> bool:
        return any(isinstance(piece, str) for piece in self.pieces)


def _fitting(waiting: Iterable[Outgoing]) -> list[Outgoing]:
    taken, room = list[Outgoing](), LONGEST_BUNDLE
    for message in waiting:
        room -= len(message.text) + 2
        # One that has failed may be the cause, and must not take others with it.
        if taken and (room < 0 or message.attempts or taken[0].attempts):
            break
        taken.append(message)
        # Pictures follow the words, so it must be plain whose they are.
        if message.picture or tokens_in(message.text):
            break
    return taken


class Rationing:
    """A send queue's side of a `Ration`."""

    def __init__(self, ration: Ration) -> None:
        self.ration = ration
        self._unfinished: dict[Chat, list[Bundle]] = {}
        # For each chat: its wait, and the ids of the messages that have been stored as in it.
        self._noted: dict[Chat, tuple[Wait, set[int | None]]] = {}

    def bundle(self, chat: Chat, waiting: Sequence[Outgoing]) -> Bundle:
        """Of these, oldest first. One that was left half sent goes on where it stopped."""
        present = set(map(id, waiting))
        bundles = self._unfinished[chat] = [
            one for one in self._unfinished.get(chat, ()) if one.begun and present.issuperset(map(id, one.parts))
        ]
        under_way = {id(part) for one in bundles for part in one.parts}
        fresh = [one for one in waiting if id(one) not in under_way]
        # Whoever has just given an order must not be left without its receipt, whatever else waits.
        receipts = [] if self.ration.takes_pushes(chat) else [one for one in fresh if one.kind == "reply"]
        if receipts or not bundles:
            in_turn = sorted(fresh, key=lambda one: one.kind != "reply") if receipts else fresh
            chosen = set(map(id, _fitting(receipts if bundles else in_turn)))
            parts = [one for one in fresh if id(one) in chosen]
            asker = next((asker_of(one) for one in reversed(parts) if one.kind in ANSWERS), "")
            bundles.append(Bundle(None, parts[0].account, *chat, parts[0].kind, "", turn=asker, parts=parts))
        bundle = bundles[-1]
        bundle.more = len(bundle.parts) < len(waiting)
        return bundle

    def newly_waiting(self, chat: Chat, messages: Iterable[Outgoing], *, muted: bool) -> Iterator[Outgoing]:
        """Copies of those whose rows do not yet say how they wait."""
        if (wait := Wait(0, for_reader=False) if muted else self.ration.wait(chat)) is None:
            self._noted.pop(chat, None)
            return
        if chat not in self._noted or self._noted[chat][0] != wait:
            self._noted[chat] = wait, set()
        noted = self._noted[chat][1]
        for message in messages:
            message.held |= wait.for_reader
            if message.id not in noted:
                noted.add(message.id)
                yield replace(message, next_try=wait.until)

    def forget(self, chat: Chat) -> None:
        self._unfinished.pop(chat, None)
        self._noted.pop(chat, None)
