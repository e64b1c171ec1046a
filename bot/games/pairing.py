"""Making one person of the id that a group knows them by and the id under which they write in private."""

from sqlalchemy import Connection

from bot.games import seats
from bot.store import aliases, members, outbox, renaming, speakers
from bot.store.speakers import Speaker
from rules.core.text.notices import GROUP


def pair(db: Connection, alias: str, user_id: str) -> list[str]:
    """Returns the names of the live games that the alias was in. Raises Refusal if both have a place in one."""
    own = {one.game_id for one in members.of_user(db, user_id)}
    places = members.of_user(db, alias)
    with db.begin_nested():
        for place in places:
            if place.game_id in own and (place.seat == GROUP or place.stage == "ended"):
                seats.vacate(db, place)
                continue
            if place.stage != "ended":
                seats.require_free(db, place.game_id, user_id, place.seat)
            seats.transfer(db, place, user_id)
    # What it saw from a seat that it has left cannot be unseen under the other id.
    for game_id in members.games_ever_of(db, alias):
        renaming.in_game(db, game_id, alias, user_id)
    renaming.offers_to(db, alias, user_id)
    outbox.readdress(db, alias, user_id, None, private=True)
    for seen in reversed(speakers.lately(db, user_id=alias)):
        speakers.note(db, Speaker(seen.group_id, user_id, seen.nickname, seen.at))
    speakers.forget(db, alias)
    aliases.save(db, alias, user_id)
    return [one.game_name for one in places if one.stage != "ended"]
