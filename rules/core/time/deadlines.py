"""What every game's deadlines share: when to remind, and how long an outage may be before they move."""

from datetime import datetime, timedelta

from rules.core.time.clock import WallClock

REMINDER_LEAD = timedelta(hours=3)
TOLERATED_OUTAGE = timedelta(minutes=10)
# However short an outage in a timer's last minutes, what was sent in it is gone, and people get time to send it again.
LAST_MINUTES = timedelta(minutes=5)
TIME_TO_RESEND = timedelta(minutes=30)


def took_last_minutes(deadline: datetime, since: datetime, until: datetime) -> bool:
    return since < deadline < until + LAST_MINUTES


def reminder_before(deadline: datetime, clock: WallClock, now: datetime) -> datetime | None:
    """None if there is no waking moment for one."""
    reminder = clock.next_waking(deadline - REMINDER_LEAD)
    return reminder if now < reminder < deadline else None
