"""Who sits where. Seats are the host's own record, so no rewind ever changes them."""

import hashlib
from dataclasses import dataclass
from itertools import count

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from bot import identity
from bot.store.schema import games, members, offers, tenures
from bot.store.statements import Prepared
from rules.core.text.notices import GM, GROUP


@dataclass(frozen=True)
class Member:
    game_id: int
    user_id: str
    seat: str
    nickname: str
    lane: int
    number: int
    asked: str

    @property
    def plays(self) -> bool:
        return self.seat not in (GM, GROUP)


@dataclass(frozen=True)
class Membership(Member):
    game_name: str
    ruleset: str
    stage: str


@dataclass(frozen=True)
class Tenure:
    """A seat, or the GM's place, that an account holds or once held."""

    game_id: int
    user_id: str
    seat: str
    nickname: str


@dataclass(frozen=True)
class Offer:
    game_id: int
    user_id: str
    seat: str
    offered_by: str
    created_at: float
    # The GM's place beside whoever offers it.
    shared: bool = False


_OF_GAME = Prepared(select(members).where(members.c.game_id == bindparam("game")).order_by(members.c.user_id))
_OF_USER = Prepared(
    select(members, games.c.name, games.c.ruleset, games.c.stage)
    .join(games)
    .where(members.c.user_id == bindparam("user"))
    .order_by(games.c.id)
)
_SET_LANE = Prepared(
    update(members).where(members.c.game_id == bindparam("game"), members.c.user_id == bindparam("user")),
    "lane",
    "asked",
)


def seat_for(user_id: str) -> str:
    """The same for an account every time, so leaving and joining again rerolls nothing."""
    return "s" + hashlib.sha256(identity.bare(user_id).encode()).hexdigest()[:10]


def of_game(db: Connection, game_id: int) -> list[Member]:
    return [Member(*row) for row in _OF_GAME.rows(db, game=game_id)]


def of_user(db: Connection, user_id: str) -> list[Membership]:
    """Ended games included, oldest first."""
    return [Membership(*row) for row in _OF_USER.rows(db, user=user_id)]


def free_lane(db: Connection, user_id: str, game_id: int) -> int:
    others = [one for one in of_user(db, user_id) if one.game_id != game_id and one.stage != "ended"]
    taken = {one.lane for one in others if one.asked}
    return next(lane for lane in count() if lane not in taken)


def set_lane(db: Connection, member: Member, lane: int, asked: str) -> None:
    _SET_LANE.run(db, game=member.game_id, user=member.user_id, lane=lane, asked=asked)


def add(db: Connection, game_id: int, user_id: str, seat: str, nickname: str) -> Member:
    remove(db, game_id, user_id)
    taken = {membership.number for membership in of_user(db, user_id) if membership.stage != "ended"}
    number = next(number for number in count(1) if number not in taken)
    # Whoever shares a seat is asked its open questions too.
    asked = next((one.asked for one in of_game(db, game_id) if one.seat == seat), "")
    member = Member(game_id, user_id, seat, nickname, free_lane(db, user_id, game_id), number, asked)
    db.execute(insert(members), vars(member))
    if seat != GROUP and (user_id, seat) not in {(one.user_id, one.seat) for one in tenures_of(db, game_id)}:
        db.execute(insert(tenures), vars(Tenure(game_id, user_id, seat, nickname)))
    return member


def remove(db: Connection, game_id: int, user_id: str) -> None:
    db.execute(delete(members).where(members.c.game_id == game_id, members.c.user_id == user_id))


def tenures_of(db: Connection, game_id: int) -> list[Tenure]:
    query = select(tenures).where(tenures.c.game_id == game_id).order_by(tenures.c.user_id)
    return [Tenure(*row) for row in db.execute(query)]


def games_ever_of(db: Connection, user_id: str) -> set[int]:
    return set(db.scalars(select(tenures.c.game_id).filter_by(user_id=user_id)))


def offers_to(db: Connection, user_id: str) -> list[Offer]:
    """In games that are not over."""
    query = select(offers).join(games).where(offers.c.user_id == user_id, games.c.stage != "ended")
    return [Offer(*row) for row in db.execute(query.order_by(offers.c.game_id))]


def offers_of(db: Connection, game_id: int) -> list[Offer]:
    query = select(offers).filter_by(game_id=game_id).order_by(offers.c.created_at, offers.c.user_id)
    return [Offer(*row) for row in db.execute(query)]


def add_offer(db: Connection, offer: Offer) -> None:
    """It replaces any earlier offer to that account, or of a place that only one can have."""
    if not offer.shared:
        drop_offers(db, offer.game_id, seat=offer.seat, shared=False)
    drop_offers(db, offer.game_id, user_id=offer.user_id)
    db.execute(insert(offers), vars(offer))


def drop_offers(db: Connection, game_id: int, **matching: object) -> int:
    return db.execute(delete(offers).filter_by(game_id=game_id, **matching)).rowcount
