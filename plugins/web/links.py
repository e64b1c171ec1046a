"""Tokens. A personal link is kept only as a digest; an invitation is good for taking one place, once."""

import hashlib
import secrets
from dataclasses import dataclass

from sqlalchemy import Connection, delete, insert, select

from bot import identity
from bot.settings import Settings
from bot.store.members import Member
from bot.store.schema import web_links

# Every page is under it, so that a reverse proxy need pass nothing else.
PREFIX = "/table"
# The bot account of games that no chat bot carries.
ACCOUNT = identity.qualify(identity.WEB, "web")
# An invitation's place is this, GM, GROUP for a spectator, or the seat to take over.
NEW_PLAYER = "player"
TOKEN = "[0-9a-f]{32}"


@dataclass(frozen=True)
class Link:
    id: int
    digest: str
    game_id: int
    user_id: str
    place: str | None
    invitation: str | None


def host_token(settings: Settings) -> str:
    """Read each time, so that deleting its file revokes it at once."""
    return settings.kept_secret("web-token")


def new_token() -> str:
    # Letters and digits only, since chat apps end a link at other characters.
    return secrets.token_hex(16)


def new_id() -> str:
    """A bare id for a user or a group that has no chat."""
    return f"web-{secrets.token_hex(6)}"


def digest_of(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def address(base: str | None, token: str) -> str:
    return f"{base or ''}{PREFIX}/{token}"


def find(db: Connection, token: str) -> Link | None:
    row = db.execute(select(web_links).where(web_links.c.digest == digest_of(token))).first()
    return Link(*row) if row else None


def revoke(db: Connection, member: Member) -> None:
    db.execute(delete(web_links).filter_by(game_id=member.game_id, user_id=member.user_id, place=None))


def revoke_all(db: Connection, member: Member) -> None:
    """A GM's invitations go with them."""
    db.execute(delete(web_links).filter_by(game_id=member.game_id, user_id=member.user_id))


def _add(db: Connection, member: Member, token: str, **columns: str) -> str:
    owner = {"game_id": member.game_id, "user_id": member.user_id}
    db.execute(insert(web_links), {"digest": digest_of(token), **owner, **columns})
    return token


def issue(db: Connection, member: Member) -> str:
    """It takes the place of the member's earlier link."""
    revoke(db, member)
    return _add(db, member, new_token())


def invite(db: Connection, gm: Member, place: str) -> str:
    token = new_token()
    return _add(db, gm, token, place=place, invitation=token)


def invitations(db: Connection, game_id: int) -> list[Link]:
    query = select(web_links).where(web_links.c.game_id == game_id, web_links.c.place.is_not(None))
    return [Link(*row) for row in db.execute(query.order_by(web_links.c.id))]


def withdraw(db: Connection, invitation: Link) -> bool:
    """False if it was gone already."""
    return db.execute(delete(web_links).filter_by(digest=invitation.digest)).rowcount > 0
