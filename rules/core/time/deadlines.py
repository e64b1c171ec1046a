"""What every game's deadlines share: when to remind, and how long an outage may be before they move."""

from datetime import datetime, timedelta

from rules.core.time.clock import WallClock

REMINDER_LEAD = timedelta(hours=3)
TOLERATED_OUTAGE = timedelta(minutes=10)


def reminder_before(deadline: datetime, clock: WallClock, now: datetime) -> datetime | None:
    """None if there is no waking moment for one."""
    reminder = clock.next_waking(deadline - REMINDER_LEAD)
    return reminder if now < reminder < deadline else None
