"""What users have lately sent in private besides words. It is only noted here; nothing is fetched until it is used."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Connection, delete, func, insert, select

from bot.chat import Attachment, Incoming
from bot.store.schema import arrivals

# As long as a read-back stands. The platform's links do not last much longer.
KEPT_FOR = timedelta(minutes=30)

_STORED = TypeAdapter(Attachment)


def _lately_from(message: Incoming) -> tuple[ColumnElement[bool], ...]:
    since = (message.received_at - KEPT_FOR).timestamp()
    return arrivals.c.user_id == message.user_id, arrivals.c.account == message.account, arrivals.c.at >= since


def note(db: Connection, message: Incoming, attachments: Sequence[Attachment]) -> None:
    db.execute(delete(arrivals).where(arrivals.c.at < (message.received_at - KEPT_FOR).timestamp()))
    common = {"user_id": message.user_id, "account": message.account, "at": message.received_at.timestamp()}
    for one in attachments:
        own = {"token": one.token, "kind": one.kind, "document": _STORED.dump_json(one).decode()}
        db.execute(insert(arrivals), common | own)


def find(db: Connection, message: Incoming, tokens: Sequence[str]) -> list[Attachment] | None:
    """None unless every one came lately from this message's sender."""
    rows = db.execute(select(arrivals).where(*_lately_from(message), arrivals.c.token.in_(tokens)))
    found = {row.token: _STORED.validate_json(row.document) for row in rows}
    return [found[token] for token in tokens] if found.keys() == set(tokens) else None


def latest_pictures(db: Connection, message: Incoming) -> list[str]:
    """The tokens of those in the sender's last message that had any."""
    own = select(arrivals.c.token, arrivals.c.at).where(*_lately_from(message), arrivals.c.kind == "picture")
    rows = db.execute(own.order_by(arrivals.c.id)).all()
    return [token for token, at in rows if at == rows[-1].at]


def count_since(db: Connection, message: Incoming, since: datetime) -> int:
    own = select(func.count()).where(*_lately_from(message), arrivals.c.at >= since.timestamp())
    return db.scalar(own) or 0
