"""Carrying out a message: its commands, what its sentences come to, or its answer to a read-back."""

import time
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import NamedTuple

from bot.chat import Incoming
from bot.commands import arguments, read_back
from bot.commands.call import Command, HostOptions, NotOurs
from bot.commands.destination import Destinations, WhichGame, may_use
from bot.commands.interpreter import Interpreter, may_doubt
from bot.commands.rereading import Rereading
from bot.commands.result import Offer, Reply, Result
from bot.commands.speaker import Speaker
from bot.commands.table import MOST_COMMANDS, Typed
from bot.delivery.buttons import PRESSED
from bot.delivery.writer import reply_address
from bot.games.session import CommitFirst, Session
from bot.store import users
from bot.store.members import Member, Membership
from bot.store.read_backs import NO_GAME
from rules.core.text.names import UnclearArgument
from rules.core.text.notices import Fact, FirmRefusal, Likely, Refusal, Text, Unsure, say
from rules.core.text.typed import excerpt

# Of one message's refused commands, so many get a second reading. It costs far more than a refusal does.
MOST_REREAD = 3
# In seconds of the thread's own time. On a server, a message that has taken so long goes on in another transaction.
LONGEST_PIECE = 0.08


def route(host: HostOptions, session: Session, message: Incoming, commands: Sequence[Typed[Command]]) -> Result:
    """Carries out a message's commands. The replies are returned, not sent."""
    standing = read_back.take_standing(session, message) if message.private else []
    router = _Router(host, session, message, Result(displaced=standing))
    if answered := read_back.answer(session, message, standing, host.registry.table):
        router.follow(answered)
    else:
        literal = not message.private or message.form is not None
        router.waiting.extend(_Waiting(typed, literal or bool(PRESSED.fullmatch(typed.argument))) for typed in commands)
    return router.run()


class _Waiting(NamedTuple):
    typed: Typed[Command]
    # It is what its sender meant, and gets no second reading.
    settled: bool
    # The game in which it was read.
    game_id: int | None = None


@dataclass
class _Router(Destinations):
    waiting: deque[_Waiting] = field(default_factory=deque)
    reread: int = 0
    # One sentence, or one 是, has come to several commands.
    several: bool = False
    # Lines and sentences that turn out to be commands count too, with room for those that they stood for.
    allowance: int = 2 * MOST_COMMANDS
    # The offer that an earlier transaction has stored.
    kept_offer: Offer | None = None

    def follow(self, answered: read_back.Answered) -> None:
        self.result.offer = answered.offer
        if answered.reply:
            self.answer(answered.reply)
        self._put_first(answered.reading, True, answered.game_id or None)

    def run(self) -> Result:
        recorded = self.session.recorded
        if not self._run_piece():
            self.result.rest = self._go_on
        self._drop_restated()
        if self.result.offer and self.result.offer is not self.kept_offer:
            read_back.keep(self.session, self.message, self.result.offer)
        self.result.recorded = self.session.recorded > recorded
        return self.result

    def _go_on(self, session: Session) -> Result:
        offer = self.result.offer
        result, waiting = Result(offer=offer, turned=self.result.turned, listed=self.result.listed), deque(self.waiting)
        return replace(self, session=session, result=result, waiting=waiting, kept_offer=offer).run()

    def _run_piece(self) -> bool:
        """False if some is left for another transaction."""
        until = 0.0
        while self.waiting and self.allowance:
            one = self.waiting.popleft()
            if self.waiting and self.session.in_pieces and not until:
                until = time.thread_time() + LONGEST_PIECE
            try:
                self._carry_out(one)
            except NotOurs:
                pass
            except WhichGame as question:
                self._hold([one, *self.waiting], question.fitting)
                return True
            except CommitFirst:
                self.waiting.appendleft(one)
                return False
            self.allowance -= 1
            # A study's result is large, and is held until its transaction ends.
            if self.waiting and until and (self.session.studied_seats or time.thread_time() > until):
                return False
        if self.waiting:
            self.answer(say("reading.too_many", first=excerpt(self.waiting[0].typed.text)))
        return True

    def _drop_restated(self) -> None:
        """Two orders in one sentence get one receipt."""
        replies = self.result.replies
        repeats = [one for one, later in pairwise(replies) if (one.text.key, one.game) == (later.text.key, later.game)]
        if self.several and repeats:
            summaries = self._interpreter().summaries
            restated = {id(one) for one in repeats if one.text.key in summaries}
            replies[:] = [one for one in replies if id(one) not in restated]

    def _carry_out(self, one: _Waiting) -> None:
        typed, call = one.typed, None
        try:
            doubtful = not one.settled and may_doubt(typed)
            if doubtful and (rereading := self._interpreter().before(typed)):
                self._take(rereading)
                return
            call = self.in_private(typed, one.game_id) if self.message.private else self.in_group(typed)
            arguments.as_meant(call).run()
            self.result.accepted = True
        except (Unsure, UnclearArgument) as doubt:
            assert call is not None
            unsure = doubt if isinstance(doubt, Unsure) else arguments.spelled_out(doubt, call)
            call.reply(self._offering(unsure.text, unsure.readings, call.member, isinstance(unsure, Likely)))
        except Refusal as refusal:
            self.reread += not one.settled
            if (
                not (one.settled or isinstance(refusal, FirmRefusal))
                and self.reread <= MOST_REREAD
                and (rereading := self._interpreter().after(typed, refusal))
            ):
                self._take(rereading)
            else:
                (call.reply if call else self.answer)(refusal.text)

    def _interpreter(self) -> Interpreter:
        registry = self.host.registry
        speakers = [
            Speaker(
                registry, self.session, one, [row for row in registry.commands_of(one.ruleset) if may_use(row, one)]
            )
            for one in self.memberships()
            if one.stage != "ended"
        ]
        return Interpreter(speakers, users.load(self.session.db, self.message.user_id).current_game)

    def _put_first(self, commands: str, settled: bool, game_id: int | None) -> None:
        read = self.host.registry.table.read(commands, private=True)
        self.several |= settled and len(read) > 1
        self.waiting.extendleft(_Waiting(typed, settled, game_id) for typed in reversed(read))

    def _take(self, rereading: Rereading) -> None:
        member = rereading.speaker.member if rereading.speaker else None
        if rereading.reply:
            text = self._offering(rereading.reply, rereading.readings, member, rereading.leading, rereading.glosses)
            game, lane = (member.game_name, member.lane) if member else ("", 0)
            self.result.replies.append(Reply(reply_address(self.message), text, game, lane))
        self._put_first(rereading.commands, rereading.settled, member.game_id if member else None)

    def _offering(
        self,
        text: Text,
        readings: Sequence[str],
        member: Member | None,
        leading: bool,
        glosses: Mapping[str, str] | None = None,
    ) -> Text:
        """是 is heard only in private, and can answer only one thing."""
        if not readings:
            return text
        offer = read_back.offer_of(readings, member, leading=leading)
        answerable = self.message.private and self.result.offer is None
        if answerable:
            self.result.offer = offer
        return say("core.lines", lines=[text, read_back.describe(offer, glosses, answerable=answerable)])

    def _hold(self, commands: Sequence[_Waiting], fitting: Sequence[Membership]) -> None:
        user = users.load(self.session.db, self.message.user_id)
        held = "\n".join(one.typed.source for one in commands)
        users.save(self.session.db, replace(user, held=held, held_at=self.session.now.timestamp()))
        if self.result.offer is None:
            self.result.offer = Offer({one.number: f".切换 {one.number}" for one in fitting}, NO_GAME)
        listed: list[Fact] = [[one.number, one.game_name] for one in fitting]
        self.answer(say("host.which_game", games=listed), privately=True)
