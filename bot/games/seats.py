"""Who may sit where, and what is cut off when they get up."""

from collections.abc import Callable
from dataclasses import replace

from sqlalchemy import Connection, update

from bot import identity
from bot.messages import LANES
from bot.store import members, users
from bot.store.members import Member
from bot.store.schema import outbox
from rules.core.text.lookalikes import shown_nickname
from rules.core.text.notices import GM, GROUP, Refusal

# Called in the same transaction whenever an account loses a seat or the GM's place. A plugin that gives
# access by other means, such as a personal link, adds its own function here.
ON_VACATED: list[Callable[[Connection, Member], None]] = []


def require_eligible(db: Connection, game_id: int, user_id: str, seat: str) -> None:
    """Nobody holds a seat and the GM's sight in one game, not even one after the other."""
    held = {one.seat for one in members.tenures_of(db, game_id) if one.user_id == user_id}
    if seat == GM and held - {GM}:
        raise Refusal("lobby.player_cannot_gm")
    if seat not in (GM, GROUP) and GM in held:
        raise Refusal("lobby.gm_cannot_sit")


def take(db: Connection, game_id: int, user_id: str, seat: str, nickname: str) -> Member:
    require_eligible(db, game_id, user_id, seat)
    others = [one for one in members.of_user(db, user_id) if one.stage != "ended" and one.game_id != game_id]
    if len(others) >= LANES:
        raise Refusal("lobby.too_many_games", most=LANES)
    # With one more game to choose from, an earlier choice must not decide silently.
    users.save(db, replace(users.load(db, user_id), current_game=None))
    members.drop_offers(db, game_id, user_id=user_id)
    return members.add(db, game_id, user_id, seat, shown_nickname(nickname, identity.bare(user_id), gm=seat == GM))


def vacate(db: Connection, member: Member) -> None:
    """Mail that is still on its way to the account stays in the seat's inbox, but is not sent."""
    members.remove(db, member.game_id, member.user_id)
    members.drop_offers(db, member.game_id, offered_by=member.user_id)
    unsent = outbox.c.private & (outbox.c.recipient == member.user_id)
    db.execute(update(outbox).where(unsent, outbox.c.game_id == member.game_id).values(status="withdrawn"))
    for revoke in ON_VACATED:
        revoke(db, member)
