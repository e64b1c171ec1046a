"""Who may sit where, and what is cut off when they get up."""

from collections.abc import Callable
from dataclasses import replace

from sqlalchemy import Connection, select, update

from bot import identity
from bot.messages import LANES
from bot.store import codes, members, outbox, renaming, schema, users
from bot.store.members import Member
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


def _require_room(db: Connection, game_id: int, user_id: str) -> None:
    others = [one for one in members.of_user(db, user_id) if one.stage != "ended" and one.game_id != game_id]
    if len(others) >= LANES:
        raise Refusal("lobby.too_many_games", most=LANES)


def require_free(db: Connection, game_id: int, user_id: str, seat: str) -> None:
    """For an account that is to get a place which it does not have."""
    require_eligible(db, game_id, user_id, seat)
    if any(one.user_id == user_id and one.seat != GROUP for one in members.of_game(db, game_id)):
        raise Refusal("people.has_a_place")
    _require_room(db, game_id, user_id)


def _sit(db: Connection, game_id: int, user_id: str, seat: str, nickname: str) -> Member:
    # With one more game to choose from, an earlier choice must not decide silently.
    users.save(db, replace(users.load(db, user_id), current_game=None))
    members.drop_offers(db, game_id, user_id=user_id)
    return members.add(db, game_id, user_id, seat, nickname)


def take(db: Connection, game_id: int, user_id: str, seat: str, nickname: str) -> Member:
    require_eligible(db, game_id, user_id, seat)
    _require_room(db, game_id, user_id)
    return _sit(db, game_id, user_id, seat, shown_nickname(nickname, identity.shown(user_id), gm=seat == GM))


def transfer(db: Connection, member: Member, user_id: str, account: str | None = None) -> Member:
    """To the same person under another id, with their page, their settings and the mail that they are owed.

    `account` is to carry that mail, if the game has come to another.
    """
    game_id, old = member.game_id, member.user_id
    renaming.in_game(db, game_id, old, user_id)
    renaming.personal_settings(db, old, user_id)
    heir = _sit(db, game_id, user_id, member.seat, member.nickname)
    members.remove(db, game_id, old)
    waiting = outbox.readdress(db, old, user_id, account, private=True, game_id=game_id)
    others = [one for one in members.of_user(db, user_id) if one.game_id != game_id and one.stage != "ended"]
    if any(one.asked and one.lane == member.lane for one in others):
        # Their numbers would answer another game's question. The words stay in the inbox.
        outbox.remove(db, [one.id for one in waiting if one.prompts and one.id])
        return heir
    members.set_lane(db, heir, member.lane, member.asked)
    return replace(heir, lane=member.lane)


def name_the_nameless(db: Connection, user_id: str, group_id: str, nickname: str) -> None:
    """Somebody who sat down in private, where no nickname came with their message, goes by their tag until now."""
    tag, its_game = identity.shown(user_id), select(schema.games.c.id).filter_by(live_group=group_id)
    for table in (schema.members, schema.tenures):
        nameless = update(table).filter_by(user_id=user_id, nickname=tag).where(table.c.game_id.in_(its_game))
        db.execute(nameless.values(nickname=shown_nickname(nickname, tag)))


def vacate(db: Connection, member: Member) -> None:
    """Mail that is still on its way to the account stays in the seat's inbox, but is not sent."""
    members.remove(db, member.game_id, member.user_id)
    members.drop_offers(db, member.game_id, offered_by=member.user_id)
    renaming.forget_if_stand_in(db, member.user_id)
    codes.drop(db, game_id=member.game_id, user_id=member.user_id)
    unsent = update(schema.outbox).filter_by(private=True, recipient=member.user_id, game_id=member.game_id)
    db.execute(unsent.values(status="withdrawn"))
    for revoke in ON_VACATED:
        revoke(db, member)
