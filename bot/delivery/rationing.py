"""Sending where the platform counts each chat's messages, and may take none until its reader writes.

All that waits for a chat then goes as one bundle, as far as it fits.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Protocol

from bot.delivery.buttons import Button
from bot.delivery.turns import asker_of
from bot.store.outbox import ANSWERS, Outgoing
from rules.core.text.pictures import tokens_in

# In characters. Four of them hold two pages of a listing, and a much longer message can crash a phone's QQ.
LONGEST_BUNDLE = 3000

# Whether it is private, and the user or the group.
Chat = tuple[bool, str]


class Wait(NamedTuple):
    # When to ask the platform again, by the wall clock.
    until: float
    # Only its reader's writing is likely to end it.
    for_reader: bool


class Ration(Protocol):
    def wait(self, chat: Chat) -> Wait | None:
        """None if a message may go now."""

    def is_last(self, chat: Chat) -> bool:
        """Whether the next message may be the last until its reader writes."""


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
        self._unfinished: dict[Chat, Bundle] = {}
        # For each chat: its wait, and the ids of the messages that have been stored as in it.
        self._noted: dict[Chat, tuple[Wait, set[int | None]]] = {}

    def bundle(self, chat: Chat, waiting: Sequence[Outgoing]) -> Bundle:
        """Of these, oldest first. One that was left half sent goes on where it stopped."""
        bundle, present = self._unfinished.get(chat), set(map(id, waiting))
        if not (bundle and bundle.begun and present.issuperset(map(id, bundle.parts))):
            parts = _fitting(waiting)
            if len(parts) < len(waiting) and self.ration.is_last(chat):
                # Whoever has just given an order must not be left without its receipt.
                chosen = set(map(id, _fitting(sorted(waiting, key=lambda one: one.kind != "reply"))))
                parts = [one for one in waiting if id(one) in chosen]
            asker = next((asker_of(one) for one in reversed(parts) if one.kind in ANSWERS), "")
            bundle = Bundle(None, parts[0].account, *chat, parts[0].kind, "", turn=asker, parts=parts)
            self._unfinished[chat] = bundle
        bundle.more = len(bundle.parts) < len(waiting)
        return bundle

    def newly_waiting(self, chat: Chat, messages: Iterable[Outgoing]) -> Iterator[Outgoing]:
        """Copies of those whose rows do not yet say how they wait."""
        if (wait := self.ration.wait(chat)) is None:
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
