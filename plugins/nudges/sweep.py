"""Deciding who is nudged now. It runs on the database thread, and claims in the database what is then sent."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import NamedTuple

from loguru import logger

from bot import identity
from bot.games.library import Library
from bot.games.session import Session
from bot.server.logs import describe
from bot.store import nudges
from bot.store.database import is_unavailable
from bot.store.nudges import Occasion, Seat, Target, Undelivered
from plugins.nudges import letters, quotas
from plugins.nudges.letters import Letter
from plugins.nudges.services import HOUR, MINUTE, SERVICES
from plugins.nudges.status import has_expired
from plugins.nudges.waits import Kind, Wait, Waiting, is_of_a_prompt, waiting_in
from rules.core.presence import SPANS
from rules.core.ruleset import Turn
from rules.core.text.notices import CLOCK
from rules.core.time.hours import USUAL_HOURS, Hours

# All in seconds. How long chat is given, where there is one.
CHAT_FIRST = HOUR
# Mail that has waited so long is not getting through, whether for a dead account, a mute or a long queue.
STUCK_AFTER = 5 * MINUTE
# Someone who has just answered is still there for the next question.
STILL_THERE = 10 * MINUTE
# A last call does not follow on the heels of another nudge.
LAST_CALL_AFTER = HOUR
# By kind: how many of a scarce service's daily messages it leaves for more pressing ones.
SPARED: dict[Kind, int] = {"last call": 0, "question": 1, "deadline": 3}
# In one sweep, so that midnight's many changed games keep no order waiting.
MOST_GAMES_READ = 10
MOST_UNDER_WAY = 16


class _Pending(NamedTuple):
    seat: Seat
    waiting: Waiting
    wait: Wait
    occasion: Occasion


@dataclass
class Sweeper:
    library: Library
    # By game: the seats for which it was read, with its last input, and what it was then waiting for.
    _read: dict[int, tuple[list[Seat], Waiting | None]] = field(default_factory=dict)

    def sweep(self, session: Session, usable: Collection[str], under_way: Collection[Letter]) -> list[Letter]:
        """Each person has one letter under way at most, and each service a few, so a slow one holds up no other."""
        if not nudges.take_turn(session.db):
            return []
        busy, load = {one.user_id for one in under_way}, Counter(one.service for one in under_way)
        claimed: list[Letter] = []

        def has_room(user_id: str, service: str) -> bool:
            return service in usable and user_id not in busy and load[service] < MOST_UNDER_WAY

        def claim(letter: Letter) -> None:
            claimed.append(letter)
            busy.add(letter.user_id)
            load[letter.service] += 1

        for code in nudges.codes(session.db):
            if has_expired(code, session.now):
                nudges.drop_code(session.db, code.user_id)
            elif code.status == "new" and has_room(code.user_id, code.service):
                nudges.change_code(session.db, code, status="sent")
                claim(letters.for_code(code))
        for target, pending in self._pending(session):
            if has_room(target.user_id, target.service) and (letter := _nudge(session, target, pending)):
                claim(letter)
        return claimed

    def _games(self, session: Session, seats: list[Seat]) -> dict[int, Waiting | None]:
        """None for one that cannot be read, or has to wait for a later sweep."""
        by_game = defaultdict(list)
        for seat in seats:
            by_game[seat.game_id].append(seat)
        self._read = {game_id: read for game_id, read in self._read.items() if by_game.get(game_id) == read[0]}
        for game_id in [one for one in by_game if one not in self._read][:MOST_GAMES_READ]:
            self._read[game_id] = by_game[game_id], self._waiting(session, by_game[game_id])
        return {game_id: self._read[game_id][1] if game_id in self._read else None for game_id in by_game}

    def _waiting(self, session: Session, seats: list[Seat]) -> Waiting | None:
        try:
            rules, digest, document = nudges.stored_game(session.db, seats[0].game_id)
            ruleset = self.library.rulesets[rules]
            state, pack = (
                ruleset.state_type.model_validate_json(document),
                self.library.pack(session.db, ruleset, digest),
            )
            return waiting_in(Turn(ruleset, state, pack, session.now, CLOCK), [one.seat for one in seats])
        except Exception as error:
            if is_unavailable(error):
                raise
            # One broken game must not cost the others their nudges.
            logger.error("读不出团 #{} 在等谁，不发它的提醒：{}", seats[0].game_id, describe(error))
            return None

    def _pending(self, session: Session) -> Iterator[tuple[Target, list[_Pending]]]:
        """Brings the stored occasions into line with the games, and gives each person's."""
        db, now = session.db, session.now.timestamp()
        seats = nudges.seats(db)
        games = self._games(session, seats)
        stored = {(one.user_id, one.game_id, one.key): one for one in nudges.occasions(db)}
        by_user, new, lapsed = defaultdict(list), [], set()
        for seat in seats:
            if (waiting := games[seat.game_id]) is None:
                continue
            if seat.seat in waiting.lapsed:
                lapsed.add((seat.user_id, seat.game_id))
            for wait in waiting.by_seat.get(seat.seat, ()):
                if (occasion := stored.pop((seat.user_id, seat.game_id, wait.key), None)) is None:
                    since = wait.since.timestamp() if wait.since else now
                    since = max(since, now) if wait.kind == "last call" else since
                    new.append(occasion := Occasion(seat.user_id, seat.game_id, wait.key, since))
                by_user[seat.user_id].append(_Pending(seat, waiting, wait, occasion))
        gone = [one for one in stored.values() if games.get(one.game_id, True)]
        nudges.drop_occasions(db, gone)
        nudges.save_occasions(db, new)
        answered = {one.user_id for one in gone if is_of_a_prompt(one.key) and (one.user_id, one.game_id) not in lapsed}
        for target in nudges.targets(db):
            if target.user_id in answered:
                nudges.change_target(db, target, answered_at=now)
                target = replace(target, answered_at=now)
            yield target, by_user[target.user_id]


def _is_awake(one: _Pending, now: datetime) -> bool:
    spans = SPANS.validate_json(one.seat.spans) if one.seat.spans else USUAL_HOURS
    return Hours(one.waiting.clock, spans).next_awake(now) <= now


def _is_stuck(mail: Undelivered, one: _Pending, now: float) -> bool:
    if mail.private == one.wait.public:
        return False
    # Failed mail is kept for weeks, so only what may have told of this wait counts.
    if mail.failed:
        return mail.created_at >= one.occasion.since - STUCK_AFTER
    return mail.held or now - mail.created_at >= STUCK_AFTER


def _may_go(one: _Pending, others: list[_Pending], now: datetime) -> bool:
    seat, _, wait, occasion = one
    if occasion.sent_at or not wait.owed or wait.due_at(now) <= now:
        return False
    earliest = max(occasion.since, occasion.next_try)
    if wait.kind == "last call":
        nudged_at = max(other.occasion.sent_at or 0 for other in others if other.seat == seat)
        earliest = max(earliest, nudged_at + LAST_CALL_AFTER)
    return earliest <= now.timestamp() and _is_awake(one, now)


def _has_no_chat(session: Session, one: _Pending) -> bool:
    if identity.platform_of(one.seat.account) == identity.WEB:
        return True
    return any(_is_stuck(mail, one, session.now.timestamp()) for mail in nudges.undelivered(session.db, one.seat))


def _is_ripe(session: Session, target: Target, one: _Pending) -> bool:
    now = session.now.timestamp()
    # That a routine deadline has been set is no news to someone whom chat reaches.
    if one.wait.kind != "deadline" and now - one.occasion.since >= CHAT_FIRST:
        return True
    return now - target.answered_at >= STILL_THERE and _has_no_chat(session, one)


def _nudge(session: Session, target: Target, pending: list[_Pending]) -> Letter | None:
    """One letter for all that is ripe, if the target's quota has room."""
    ripe = [one for one in pending if _may_go(one, pending, session.now) and _is_ripe(session, target, one)]
    if not ripe:
        return None
    db, now, service = session.db, session.now.timestamp(), SERVICES[target.service]
    first_due: dict[Seat, str] = {}
    for one in sorted(ripe, key=lambda one: one.wait.due_at(session.now)):
        first_due.setdefault(one.seat, one.waiting.clock.stamp(one.wait.due_at(session.now)))
    letter = letters.for_nudge(target, list(first_due.items()), [one.occasion for one in ripe])
    spare = min(SPARED[one.wait.kind] for one in ripe)
    if wait := quotas.wait_for_nudge(db, service, target.target, letter.body, spare, now):
        nudges.save_occasions(db, [replace(one, next_try=now + min(wait, HOUR)) for one in letter.occasions])
        return None
    quotas.spend(db, target.user_id, service, target.target, letter.body, now)
    nudges.save_occasions(db, [replace(one, sent_at=now, tries=one.tries + 1) for one in letter.occasions])
    return letter
