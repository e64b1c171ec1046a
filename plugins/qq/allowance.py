"""What the platform will take: a few replies to each recent message, and pushes where they are allowed.

It is kept in memory. After a restart the platform's refusals teach it again, and nothing is lost by them.
"""

import random
import time
from collections import deque
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.delivery.rationing import Wait
from bot.delivery.transport import Chat


class _Window(NamedTuple):
    seconds: float
    replies: int


# By whether the chat is private. A little short of 60 and 5 minutes, for the time that a message takes each way.
WINDOWS = {True: _Window(60 * 60 - 15, 4), False: _Window(5 * 60 - 15, 5)}
MINUTE, DAY = 61.0, 86400.0
# Pushes: to one chat in a minute and in a day, and by an unverified bot in a minute.
A_MINUTE, A_DAY, ALL_A_MINUTE = 20, 1000, 30
# A refused push is tried again this much later, doubling: the event that says that it is allowed can be missed.
FIRST_RETRY, LONGEST_RETRY = 600.0, 6 * 3600.0
# In a group that allows all messages, each is one to reply to.
MOST_KEPT = 20


@dataclass
class _Opening:
    """A message that can be replied to."""

    id: str
    sender: str
    at: float
    left: int
    # Not from 1: after a restart its event may come again, and a number that the last process used would pass for
    # the arrival of a reply of this one's.
    last_seq: int = field(default_factory=lambda: random.randrange(60_000))


class Ticket(NamedTuple):
    """The right to send one message."""

    chat: Chat
    at: float
    # None for a push.
    opening: _Opening | None = None
    seq: int | None = None


@dataclass
class _Record:
    openings: deque[_Opening] = field(default_factory=lambda: deque(maxlen=MOST_KEPT))
    pushes: deque[float] = field(default_factory=lambda: deque(maxlen=A_DAY))
    # None until a push has been tried.
    takes_pushes: bool | None = None
    # Since when, and for how long, no push is tried; and no message at all.
    refused: tuple[float, float] = (0, 0)
    resting: tuple[float, float] = (0, 0)


def _ends(since: float, span: float, now: float) -> float:
    """0 if it has ended, or if the clock has been set back."""
    return since + span if 0 <= now - since < span else 0


def _full_until(pushes: deque[float], most: int, span: float, now: float) -> float:
    return _ends(pushes[-most], span, now) if len(pushes) >= most else 0


class Allowance:
    def __init__(self) -> None:
        self._chats: dict[Chat, _Record] = {}
        self._pushes: deque[float] = deque(maxlen=2 * ALL_A_MINUTE)

    def _of(self, chat: Chat) -> _Record:
        return self._chats.setdefault(chat, _Record())

    def _open(self, chat: Chat) -> list[_Opening]:
        oldest = time.time() - WINDOWS[chat[0]].seconds
        return [one for one in self._of(chat).openings if one.left and one.at > oldest]

    def replies_left(self, chat: Chat) -> int:
        return sum(one.left for one in self._open(chat))

    def takes_pushes(self, chat: Chat) -> bool | None:
        return self._of(chat).takes_pushes

    def is_last(self, chat: Chat) -> bool:
        return self.replies_left(chat) == 1 and not self.takes_pushes(chat)

    def wait(self, chat: Chat) -> Wait | None:
        record, now = self._of(chat), time.time()
        if until := _ends(*record.resting, now):
            return Wait(until, for_reader=False)
        if self._open(chat):
            return None
        if until := max(_ends(*record.refused, now), _full_until(record.pushes, A_DAY, DAY, now)):
            return Wait(until, for_reader=record.takes_pushes is False or until - now > MINUTE)
        own, shared = (record.pushes, A_MINUTE), (self._pushes, ALL_A_MINUTE)
        until = max(_full_until(*own, MINUTE, now), _full_until(*shared, MINUTE, now))
        return Wait(until, for_reader=False) if until else None

    def take(self, chat: Chat, asker: str) -> Ticket | None:
        """An answer replies to its asker's latest message, and other mail to the one that will run out first."""
        if self.wait(chat):
            return None
        now = time.time()
        if openings := self._open(chat):
            opening = next((one for one in reversed(openings) if one.sender == asker), openings[0])
            opening.left, opening.last_seq = opening.left - 1, opening.last_seq + 1
            return Ticket(chat, now, opening, opening.last_seq)
        self._of(chat).pushes.append(now)
        self._pushes.append(now)
        return Ticket(chat, now)

    def give_back(self, ticket: Ticket) -> None:
        """Its message was refused."""
        if ticket.opening:
            ticket.opening.left += 1
        for pushes in () if ticket.opening else (self._of(ticket.chat).pushes, self._pushes):
            if ticket.at in pushes:
                pushes.remove(ticket.at)

    # What the platform says

    def note_message(self, chat: Chat, message_id: str, sender: str, at: float) -> None:
        record = self._of(chat)
        if all(one.id != message_id for one in record.openings):
            record.openings.append(_Opening(message_id, sender, at, WINDOWS[chat[0]].replies))

    def note_sent(self, ticket: Ticket) -> None:
        if ticket.opening is None:
            self.note_switch(ticket.chat, on=True)

    def note_refusal(self, ticket: Ticket, *, too_fast: bool) -> None:
        """Of the way that it was sent, and not of what it said."""
        record = self._of(ticket.chat)
        self.give_back(ticket)
        if ticket.opening and too_fast:
            record.resting = time.time(), 2
        elif ticket.opening:
            ticket.opening.left = 0
        elif too_fast:
            record.refused = time.time(), MINUTE
        else:
            self.note_switch(ticket.chat, on=False)

    def note_switch(self, chat: Chat, *, on: bool) -> None:
        record = self._of(chat)
        retry = min(max(2 * record.refused[1], FIRST_RETRY), LONGEST_RETRY)
        record.takes_pushes, record.refused = on, (0, 0) if on else (time.time(), retry)
