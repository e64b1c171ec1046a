"""Which of the waiting messages goes next, when sending is paced. Whoever was served longest ago goes first.

A chat is given as its messages that could be sent now, oldest first.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import count, takewhile

from bot.delivery.parts import PART_LENGTH
from bot.delivery.transport import Chat
from bot.store.outbox import ANSWERS, Outgoing

MOST_TAKEN_ALONG = 3
_URGENCY = {"prompt": 0, "reminder": 1}
_BULK = 2


def chat_of(message: Outgoing) -> Chat:
    return message.private, message.recipient


def asker_of(message: Outgoing) -> str:
    return message.turn or message.recipient


def _pushes_in(chat: Sequence[Outgoing]) -> Iterator[tuple[int, Outgoing]]:
    """Each game's oldest, which is as urgent as any behind it. None passes the receipt of the command behind it."""
    oldest: dict[int | None, Outgoing] = {}
    urgency: dict[int | None, int] = {}
    receipts: set[float] = set()
    blocked: set[int | None] = set()
    for message in chat:
        game = message.game_id
        if message.kind == "reply":
            receipts.add(message.created_at)
        elif message.kind not in ANSWERS:
            if oldest.setdefault(game, message) is message and message.created_at in receipts:
                blocked.add(game)
            urgency[game] = min(urgency.get(game, _BULK), _URGENCY.get(message.kind, _BULK))
    return ((urgency[game], message) for game, message in oldest.items() if game not in blocked)


def with_answer(answer: Outgoing, chat: Sequence[Outgoing], affords: Callable[[int], bool]) -> list[Outgoing]:
    """What to send in this answer's turn, as one message. `affords` is whether its asker may have so many at once.

    Its chat's earlier mail goes first if that will not delay it. Answers that would have to wait go together.
    """
    place = next(place for place, message in enumerate(chat) if message is answer)
    earlier = [message for message in chat[:place] if message.kind not in ANSWERS]
    if 0 < len(earlier) <= MOST_TAKEN_ALONG and affords(len(earlier) + 1):
        return earlier[:1]
    run = takewhile(lambda message: message.kind in ANSWERS, chat[place:])
    own = [message for message in run if (message.kind, message.turn) == (answer.kind, answer.turn)]
    if affords(len(own)):
        return [answer]
    together, length = [], 0
    for message in own:
        length += len(message.text) + 2
        if length > PART_LENGTH or message.picture or not message.last:
            break
        together.append(message)
    return together or [answer]


class Turns:
    def __init__(self) -> None:
        self._served: dict[Hashable, int] = {}
        self._serials = count(1)
        self._last_pushed: str | None = None

    def _last_served(self, *parties: Hashable) -> list[int]:
        return [self._served.get(party, 0) for party in parties]

    def _serve(self, *parties: Hashable) -> None:
        self._served.update(dict.fromkeys(parties, next(self._serials)))

    def take_push(self, chats: Iterable[Sequence[Outgoing]]) -> Outgoing | None:
        """Questions first, but never one GM's games twice running while another's wait. Then by GM, game and reader."""

        def parties(message: Outgoing) -> tuple[Hashable, ...]:
            return ("gm", message.turn), ("game", message.game_id), ("reader", chat_of(message))

        def rank(waiting: tuple[int, Outgoing]) -> tuple[int, ...]:
            urgency, message = waiting
            return message.turn == self._last_pushed, urgency, *self._last_served(*parties(message)), message.id or 0

        _, message = min((waiting for chat in chats for waiting in _pushes_in(chat)), key=rank, default=(0, None))
        if message:
            self._last_pushed = message.turn
            self._serve(*parties(message))
        return message

    def take_asker(self, askers: Iterable[str]) -> str:
        asker = min(askers, key=lambda one: self._last_served(("asker", one)))
        self._serve(("asker", asker))
        return asker

    def take_answer(self, answers: Sequence[Outgoing], *, affordable: bool) -> Outgoing:
        """One asker's chats take turns. If not all can go at once, receipts go first, private ones foremost."""

        def rank(answer: Outgoing) -> tuple[int, ...]:
            pressing = () if affordable else (answer.kind != "reply", not answer.private)
            return *pressing, *self._last_served(("asked in", chat_of(answer)))

        answer = min(answers, key=rank)
        self._serve(("asked in", chat_of(answer)))
        return answer

    def forget_reader(self, chat: Chat) -> None:
        """Or a reader's place in the next round of reports would hint at who else had been written to."""
        self._served.pop(("reader", chat), None)

    def forget(self) -> None:
        """For when nothing waits."""
        self._served.clear()
