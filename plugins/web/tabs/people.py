"""The people whom a player has met or heard of, and their conversations, the GM's included."""

from dataclasses import dataclass
from datetime import UTC, datetime

from bot.store import remarks
from bot.store.remarks import StoredRemark
from plugins.web.reader import Reader
from plugins.web.tabs.tab import Facts, Tab
from rules.core.text.notices import GM
from rules.core.ui.screen import Person

# The older ones are folded.
REMARKS_IN_SIGHT = 6
# A day's letters are limited, so only a very long war's longest conversation comes near it.
MOST_REMARKS = 1000

_THE_GM = Person(GM, "GM", glance="提问、报备，和 GM 给你的私信")


@dataclass(frozen=True)
class ShownRemark:
    own: bool
    day: int
    at: str
    text: str
    verbatim: bool


def _shown(reader: Reader, one: StoredRemark) -> ShownRemark:
    at = reader.stamp(datetime.fromtimestamp(one.at, UTC))[5:]
    return ShownRemark(not one.notice, one.day, at, one.text, one.verbatim)


def _everyone(reader: Reader) -> list[Person]:
    return [*reader.screen.people(reader.turn), _THE_GM]


def _gather(reader: Reader, _: int | None) -> Facts:
    """The latest conversation comes first."""
    last = remarks.last_of_each(reader.session.db, reader.game.id, reader.member.seat)
    people = sorted(_everyone(reader), key=lambda one: -last[one.key].at if one.key in last else 0)
    return {"people": people, "last": {thread: _shown(reader, one) for thread, one in last.items()}}


def _person(reader: Reader, key: str) -> Facts | None:
    if (person := next((one for one in _everyone(reader) if one.key == key), None)) is None:
        return None
    stored = remarks.latest(reader.session.db, reader.game.id, reader.member.seat, key, MOST_REMARKS)
    said = [_shown(reader, one) for one in reversed(stored)]
    thread = {"earlier": said[:-REMARKS_IN_SIGHT], "recent": said[-REMARKS_IN_SIGHT:]}
    return {"body": "subjects/conversation", "person": person} | thread


TAB = Tab("people", "人物", _gather, ["people"], shows=["情报"], subjects={"person": _person})
