"""How much of its answer a message gets at once. What is left out waits for `.下一页`.

Receipts come first, and each gets at least its opening lines. Listings share one page, or wait altogether while
their reader has a page or so still to be sent.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple, TypeVar

from pydantic import TypeAdapter

from bot.chat import Incoming
from bot.commands.call import Call, NotOurs
from bot.commands.destination import Destinations
from bot.commands.result import Later, Reply, Result
from bot.delivery.parts import PART_LENGTH, Worded, worded
from bot.delivery.writer import Address, reply_address
from bot.games.session import Session
from bot.messages import render
from bot.store import outbox, unread
from bot.store.unread import Bookmark, Unread
from rules.core.text.notices import Refusal, say

T = TypeVar("T")

# In characters. It holds an ordinary day's journal of a seven-master war.
PAGE = 6 * PART_LENGTH
# A page runs over by this much, rather than leave so little for the next.
SLACK = PART_LENGTH
# An answer this short is never put off, and a receipt is never cut shorter.
SHORT = PART_LENGTH // 4
# So many chat messages on their way to one asker are a crowd.
CROWD = 6
MOST_KEPT = 60


class _Answer(NamedTuple):
    """To one command."""

    message: Worded
    later: Later | None = None


_KEPT = TypeAdapter(list[_Answer])


def _bookmark(to: Address, message: Incoming) -> Bookmark:
    return Bookmark(to.account, to.private, to.recipient, message.user_id)


def _cut(message: Worded, room: int) -> tuple[Worded, Worded]:
    """At a line's end, and not within a question. A first line that is too long is taken whole."""
    words = message.words
    end = words.rfind("\n", 0, room + 1)
    for question in message.questions:
        if 0 <= (start := words.rfind(question, 0, end + len(question))) < end < start + len(question):
            end = start - 1 if start else len(question)
    if end <= 0:
        end = len(words.partition("\n")[0])
    head, tail = words[:end].rstrip(), words[end:].strip("\n")
    return replace(message, words=head), replace(message, words=tail and render(say("paging.continued", text=tail)))


@dataclass
class _Page:
    """The answers to one message in one chat."""

    receipts: list[Worded] = field(default_factory=list)
    listings: list[Worded] = field(default_factory=list)
    left: list[_Answer] = field(default_factory=list)

    def add_receipts(self, answers: Iterable[tuple[Reply, Worded]], room: int) -> None:
        for reply, message in answers:
            size = len(message.words)
            # A link is a secret, and is stored nowhere but in the outbox.
            if size <= max(room, SHORT) or reply.link:
                self.receipts.append(message)
            elif room >= PART_LENGTH:
                head, tail = _cut(message, room - SLACK // 2)
                self.receipts.append(head)
                self.left += [_Answer(tail)] if tail.words else []
            else:
                self.receipts.append(Worded(render(say("paging.shortened", text=message.words[:SHORT].rstrip()))))
                self.left.append(_Answer(message))
            room -= size

    def add_listings(self, answers: Iterable[tuple[Reply, Worded]], room: int) -> None:
        spare = PART_LENGTH
        for reply, message in answers:
            size, tail = len(message.words), Worded("")
            if size <= room:
                room -= size
            elif size <= min(SHORT, spare):
                spare -= size
            elif room >= PART_LENGTH + SLACK:
                (message, tail), room = _cut(message, room - SLACK), 0
            else:
                message, tail, room = tail, message, 0
            self.listings += [message] if message.words else []
            self.left += [_Answer(tail, reply.later)] if tail.words or reply.later else []


def send(session: Session, message: Incoming, result: Result, *, paced: bool) -> None:
    """Puts a message's replies in the outbox. Unless sending is paced, nothing waits there and no crowd can form."""
    session.outbox.asker = message.user_id
    chats: dict[Address, list[tuple[Reply, Worded]]] = {}
    replies = result.replies
    if result.rest:
        # The listings of a message that is carried out in pieces share the last piece's page.
        listings = [replace(reply, stored=reply.message) for reply in replies if reply.listing]
        result.rest = partial(_after, listings, result.rest)
        replies = [reply for reply in replies if not reply.listing]
    for reply in replies:
        chats.setdefault(reply.to, []).append((reply, reply.message))
    for to, answers in chats.items():
        turned = result.turned and not result.rest and to == reply_address(message)
        # What is listed counts double, so that an order's receipt costs no query.
        weight = sum(len(said.words) * (1 + reply.listing) for reply, said in answers)
        if turned or weight > 2 * SHORT or any(reply.later for reply, _ in answers):
            _send_page(session, to, _bookmark(to, message), answers, paced=paced, turned=turned)
        else:
            _send_whole(session, to, answers, paced=paced)


def _after(listings: list[Reply], piece: Callable[[Session], Result], session: Session) -> Result:
    result = piece(session)
    result.replies[:0] = listings
    return result


def _send_whole(session: Session, to: Address, answers: Sequence[tuple[Reply, Worded]], *, paced: bool) -> None:
    kind = "page" if paced and all(reply.listing for reply, _ in answers) else "reply"
    for reply, said in answers:
        session.outbox.send(to, said, kind, reply.picture)


def _send_page(
    session: Session,
    to: Address,
    bookmark: Bookmark,
    answers: Sequence[tuple[Reply, Worded]],
    *,
    paced: bool,
    turned: bool,
) -> None:
    db, now, page = session.db, session.now, _Page()
    waiting = outbox.answers_waiting(db, to.account, bookmark.user_id) if paced else {}
    crowded = sum(waiting.values()) >= CROWD
    receipt_room = 0 if waiting.get("reply", 0) >= CROWD else PAGE + SLACK
    page.add_receipts((one for one in answers if not one[0].listing), receipt_room)
    page.add_listings((one for one in answers if one[0].listing), 0 if crowded else PAGE + SLACK)

    closing = [worded(say("paging.more"))] if page.left else []
    if crowded and page.left:
        before = unread.load(db, bookmark, now)
        closing = [] if before and before.told else [worded(say("paging.crowded"))]
        if before and before.told and not turned:
            page.left[:0] = _KEPT.validate_json(before.document)
    if page.left or turned:
        document = _KEPT.dump_json(page.left[:MOST_KEPT]).decode()
        unread.save(db, bookmark, now, Unread(document, told=crowded and bool(page.left)))
    elif paced and not crowded:
        unread.forget_telling(db, bookmark)

    # Where messages queue, a listing is one of its own, which later receipts may pass.
    apart = paced and bool(page.listings)
    if not (page.left or (apart and sum(len(said.words) for said in page.listings) > PART_LENGTH)):
        _send_whole(session, to, answers, paced=paced)
        return
    picture = next((reply.picture for reply, _ in reversed(answers) if reply.picture), None)
    for said in page.receipts:
        session.outbox.send(to, said, picture=None if apart else picture)
    for said in page.listings + closing:
        session.outbox.send(to, said, "page" if apart else "reply", picture)


def turn_page(call: Call) -> None:
    message, result, to = call.message, call.result, reply_address(call.message)
    if result.turned:
        return
    # A page opens one game, and must not see what waits in the chat.
    kept = unread.load(call.db, _bookmark(to, message), call.now, anyones=True) if message.game_id is None else None
    if kept is None and not (message.private or message.mentioned):
        raise NotOurs
    if not (answers := _KEPT.validate_json(kept.document) if kept else []):
        raise Refusal("paging.nothing")
    result.turned = True
    for said, later in answers:
        result.listed += len(said.words)
        resumes = later is not None and not result.listed
        result.replies.append(
            Reply(to, say("paging.more"), listing=True, stored=said, later=None if resumes else later)
        )
        if later and resumes:
            _resume(call, later)


def _resume(call: Call, later: Later) -> None:
    """As the command itself, so that a reader who has lost their place sees no more."""
    destinations = Destinations(call.host, call.session, call.message, call.result)
    try:
        again = destinations.in_private(call.host.registry.table.look_up(later.command), later.game_id)
        replace(again, after=later.after).run()
    except Refusal as refusal:
        destinations.answer(refusal.text)


def take_page(call: Call, entries: Iterator[T], size_of: Callable[[T], int]) -> tuple[list[T], bool]:
    """For a listing that grows with a game: reads no further than a page goes. Also says whether there is more.

    A web page shows one such listing whole.
    """
    result, taken, fitting = call.result, list[T](), 0
    if result.listed >= PAGE - SLACK:
        return [], True
    for entry in entries:
        taken.append(entry)
        result.listed += size_of(entry)
        fitting += result.listed <= PAGE
        if result.listed > PAGE + SLACK // 2 and call.message.game_id is None:
            return taken[: fitting or 1], len(taken) > 1 or next(entries, None) is not None
    return taken, False
