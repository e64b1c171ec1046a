"""One-time codes, such as ZS-7K2M-9QXD-4TFA. Only their digests are kept."""

import hashlib
import re
import secrets
import unicodedata
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from sqlalchemy import Connection, delete, insert, select, update

from bot.store.schema import codes

# To move a game, to claim one's place after a move, to accept one of three kinds of offer, and to pair two ids.
Purpose = Literal["move", "claim", "seat", "share", "succeed", "pair"]
INVITATIONS: tuple[Purpose, ...] = ("seat", "share", "succeed")

GOOD_FOR: dict[Purpose, timedelta] = {
    "move": timedelta(days=3),
    "claim": timedelta(days=30),
    "pair": timedelta(minutes=30),
    **dict.fromkeys(INVITATIONS, timedelta(days=7)),
}

# Crockford's, which leaves out the letters that are mistaken for digits. Twelve of them are 60 bits.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_MISTAKEN = str.maketrans("OIL", "011")
_GAP = r"[\W_ー一]{0,3}"
_BODY = rf"([0-9A-Z]{{4}}){_GAP}([0-9A-Z]{{4}}){_GAP}([0-9A-Z]{{4}})(?![0-9A-Z])"
_WHOLE, _WITHOUT_PREFIX = (re.compile(rf"(?<![0-9A-Z]){prefix}{_BODY}") for prefix in (f"ZS{_GAP}", ""))
_PREFIX = re.compile("[zZｚＺ][sSｓＳ]")


@dataclass(frozen=True)
class Code:
    digest: str
    purpose: Purpose
    expires_at: float
    game_id: int | None
    # Whose place it gives, who invites, or who asked to pair. Empty for the host's, which gives any GM's place.
    user_id: str
    # The seat that an invitation is for.
    seat: str
    # Who has typed a pairing code in a group.
    typed_by: str


def _spelled(body: str) -> str:
    return f"ZS-{body[:4]}-{body[4:8]}-{body[8:]}"


def within(text: str, *, expected: bool = False) -> list[str]:
    """The codes in a text, as they were issued. Where one is `expected`, it may lack its prefix."""
    if not (expected or _PREFIX.search(text)):
        return []
    plain = unicodedata.normalize("NFKC", text).upper()
    found = _WHOLE.findall(plain) or (_WITHOUT_PREFIX.findall(plain) if expected else [])
    return list(dict.fromkeys(_spelled("".join(groups).translate(_MISTAKEN)) for groups in found))


def _digest(code: str) -> str:
    return hashlib.sha256(code.encode()).hexdigest()


def issue(
    db: Connection, now: datetime, purpose: Purpose, game_id: int | None, user_id: str = "", seat: str = ""
) -> str:
    """It takes the place of an earlier one for the same thing."""
    db.execute(delete(codes).where(codes.c.expires_at <= now.timestamp()))
    drop(db, purpose=purpose, game_id=game_id, user_id=user_id, seat=seat)
    code = _spelled("".join(secrets.choice(_ALPHABET) for _ in range(12)))
    expires_at = (now + GOOD_FOR[purpose]).timestamp()
    db.execute(insert(codes), vars(Code(_digest(code), purpose, expires_at, game_id, user_id, seat, "")))
    return code


def standing(db: Connection, now: datetime, **matching: object) -> list[Code]:
    query = select(codes).filter_by(**matching).where(codes.c.expires_at > now.timestamp())
    return [Code(*row) for row in db.execute(query.with_for_update())]


def find(db: Connection, now: datetime, code: str) -> Code | None:
    return next(iter(standing(db, now, digest=_digest(code))), None)


def note_typed(db: Connection, code: Code, user_id: str) -> None:
    db.execute(update(codes).filter_by(digest=code.digest).values(typed_by=user_id))


def drop(db: Connection, **matching: object) -> int:
    return db.execute(delete(codes).filter_by(**matching)).rowcount
