"""What has come since a member last looked, and what is waiting for them."""

from dataclasses import dataclass
from datetime import datetime

from bot.store import bookmarks, inbox
from plugins.web.reader import Reader, ShownEntry
from rules.core import prompts
from rules.core.text.notices import GROUP

# Of each inbox. The rest is a tap away.
MOST_SHOWN = 12
# What they ask for is among the waits.
_ASKING = ("prompt", "reminder")


@dataclass(frozen=True)
class Box:
    public: bool
    last: int
    # Oldest first.
    entries: list[ShownEntry]
    left_out: int
    seen: int

    @property
    def unread(self) -> int:
        return sum(one.serial > self.seen and one.kind not in _ASKING for one in self.entries)


@dataclass(frozen=True)
class Wait:
    what: str
    due: datetime
    until: str
    # The id of what answers it, on the first screen.
    anchor: str


def boxes(reader: Reader) -> list[Box]:
    db, member, found = reader.session.db, reader.member, []
    for audience in dict.fromkeys((member.seat, GROUP)):
        last, public = inbox.last_serial(db, member.game_id, audience), audience == GROUP
        mark = bookmarks.load(db, member, audience, reader.session.now)
        count = max(0, last - mark.earlier)
        entries = reader.inbox(min(count, MOST_SHOWN), public=public)[::-1] if count else []
        found.append(Box(public, last, entries, count - len(entries), mark.seen))
    return found


def waits(reader: Reader) -> list[Wait]:
    game, seat = reader.game, reader.member.seat
    state, found = game.state, []
    if state.stage != "running" or state.paused_at or seat in state.automated:
        return []
    if asked := reader.open_prompts():
        due = min(prompts.safe_due(reader.turn, one) for one in asked)
        what = f"{len(asked)} 个问题等你决定" if len(asked) > 1 else "有一件事等你决定"
        found.append(Wait(what, due, reader.stamp(due)[5:], "asked"))
    if seat in game.ruleset.owing(state) and (deadline := game.ruleset.deadline(state)):
        owed = reader.screen.owed_by_gm if reader.is_gm else reader.screen.owed
        found.append(Wait(owed, deadline, reader.stamp(deadline)[5:], "owed"))
    return found
