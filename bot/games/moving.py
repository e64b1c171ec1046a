"""Moving a game to another bot account, which may know its people by other ids.

Then each of them, and the group, is given a stand-in id until it is claimed. A stand-in keeps its seat, page and hours,
and mail to it is parked.
"""

from datetime import UTC, datetime

from sqlalchemy import Connection, delete, insert

from bot import identity
from bot.delivery.parts import headed
from bot.delivery.writer import Address
from bot.games import seats, stale
from bot.games.session import Session
from bot.store import codes, links, members, outbox, schema
from bot.store.games import Game
from bot.store.members import Member
from rules.core.model.state import Input
from rules.core.text.notices import CLOCK, GM, GROUP, Notice, Refusal, say


def issue_gm_code(session: Session, game_id: int) -> str:
    """The host's code for a GM who is cut off. Raises Refusal if the game has ended.

    The table is told, since whoever uses the code can read its secrets.
    """
    game = session.game(game_id)
    if game.stage == "ended":
        raise Refusal("moving.ended", name=game.name)
    session.outbox.push(game, Notice(to=GROUP, text=say("moving.host_issued"), day=game.state.day))
    return codes.issue(session.db, session.now, "move", game_id)


def _silent_since(session: Session, account: str) -> datetime | None:
    """None unless it is an outage."""
    heard_at = links.heard_at(session.db, account)
    if heard_at is None or session.now.timestamp() - heard_at < links.SHORTEST_OUTAGE:
        return None
    return datetime.fromtimestamp(heard_at, UTC)


def change_account(session: Session, game: Game, account: str) -> None:
    """To one that knows everybody by the same ids."""
    since = _silent_since(session, game.account)
    game.account, game.changed = account, True
    stale.prune(session, game, [message for _, message in outbox.undelivered(session.db, game.id)])
    outbox.send_again(session.db, game.id, account)
    session.outbox.push(game, Notice(to=GROUP, text=say("delivery.moved_here"), day=game.state.day))
    if since:
        session.apply(game, Input(verb="outage", actor=CLOCK, text=since.isoformat(), at=session.now))


def change_platform(session: Session, game: Game, account: str, gm: Member, user_id: str) -> Member:
    """To one that knows nobody but `user_id`, who takes this GM's place."""
    db, since = session.db, _silent_since(session, game.account)
    if since is None and not identity.is_unclaimed(game.group_id):
        old_group = Address(game.account, False, game.group_id)
        session.outbox.send(old_group, headed(say("moving.gone"), game.name), "notice")
    game.account, game.changed = account, True
    unasked = [key for _, message in outbox.undelivered(db, game.id) for key in message.prompts.splitlines()]
    members.drop_offers(db, game.id)
    codes.drop(db, game_id=game.id)
    db.execute(delete(schema.web_links).filter_by(game_id=game.id).where(schema.web_links.c.place.is_not(None)))
    for member in members.of_game(db, game.id):
        if member.seat == GROUP:
            seats.vacate(db, member)
        elif member.user_id != gm.user_id and not identity.is_unclaimed(member.user_id):
            seats.transfer(db, member, identity.qualify(identity.UNCLAIMED, f"{game.id}/{member.user_id}"), account)
    change_group(session, game, identity.qualify(identity.UNCLAIMED, str(game.id)))
    if game.stage == "running" and not game.state.paused_at:
        # From when the old account fell silent, so that nothing runs out for the outage either.
        since = since or session.now
        session.apply(game, Input(verb="pause", actor=CLOCK, text=since.isoformat(), at=session.now))
        _take_pause(db, game)
        db.execute(insert(schema.move_pauses), {"game_id": game.id, "since": since.timestamp()})
    session.note_delivery(game, unasked, "undelivered")
    return hand_place(session, game, gm, user_id)


def _post(session: Session, game: Game, recipient: str, *, private: bool) -> None:
    """With this transaction's own mail, which would otherwise overtake it."""
    stale.prune(session, game, outbox.owed_to(session.db, game.id, recipient, private=private))
    session.outbox.written += outbox.owed_to(session.db, game.id, recipient, private=private)


def change_group(session: Session, game: Game, group_id: str) -> None:
    outbox.readdress(session.db, game.group_id, group_id, game.account, private=False, game_id=game.id)
    game.group_id, game.changed = group_id, True
    _post(session, game, group_id, private=False)


def hand_place(session: Session, game: Game, member: Member, user_id: str) -> Member:
    """With the mail that has yet to reach it."""
    heir = seats.transfer(session.db, member, user_id, game.account)
    _post(session, game, user_id, private=True)
    return heir


def unclaimed(db: Connection, game: Game) -> list[Member]:
    return [one for one in members.of_game(db, game.id) if identity.is_unclaimed(one.user_id)]


def _take_pause(db: Connection, game: Game) -> float | None:
    table = schema.move_pauses
    since: float | None = db.scalar(delete(table).filter_by(game_id=game.id).returning(table.c.since))
    return since


def resume_if_all_are_back(session: Session, game: Game, just_back: str = "") -> bool:
    """A pause of the GM's own stays. Nobody waits for a co-GM, or for a seat that plays itself."""
    awaited = [one for one in unclaimed(session.db, game) if one.plays and one.seat not in game.state.automated]
    if awaited or identity.is_unclaimed(game.group_id):
        return False
    since, paused_at = _take_pause(session.db, game), game.state.paused_at
    if paused_at is None or paused_at.timestamp() != since:
        return False
    session.apply(game, Input(verb="resume", actor=CLOCK, at=session.now))
    for seat in dict.fromkeys(one.seat for one in game.state.prompts if one.announced and not one.public):
        if seat != just_back:
            reminder = say("moving.still_asked", gm=seat == GM)
            session.outbox.push(game, Notice(to=seat, text=reminder, day=game.state.day))
    return True
