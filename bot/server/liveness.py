"""Whether players can reach an account whose socket is open, judged from what has been seen of it.

Times are the wall clock's, like the deadlines that they are compared with.
"""

import math
from typing import Literal

from bot.delivery.transport import Chat, SendResult

State = Literal["connecting", "connected", "logged out", "not sending"]

# All in seconds. NapCat can emit a message this long after the kick that followed it.
LATE = 30.0
# If the platform dates a message further back than this, it may be one of the two clocks that has moved.
LONGEST_DELAY = 300.0
# How long a message overrules the signs that the account is dead.
OVERRULE_LASTS = 600.0
# For an implementation that cannot be asked for its status. NapCat's heartbeats are 30 s apart.
FIRST_HEARTBEAT = 35.0
# A sign of life covers the timers of the next moment too, such as the wake that a return itself sets.
SIGN_COVERS = 2.0
# With fewer refusals, it is the readers who are blocked.
SEVERAL_READERS = 3


class Liveness:
    def __init__(self, now: float, *, sends_apart: bool = False) -> None:
        # Its sends do not go by the socket on which messages come, and so show nothing of that.
        self._sends_apart = sends_apart
        self._connected_at = now
        # Somebody wrote, or a send was confirmed.
        self.proved_at = now
        self._proved = False
        # The implementation was questioned, and nothing was amiss. That is weaker than a proof.
        self.checked_at = -math.inf
        # It last said that it was online.
        self._told_at = -math.inf
        self._kicked_at = -math.inf
        # A kick, after which its status has not yet admitted to being offline.
        self.denies_kick = False
        # It says that it is logged out; it cannot send, whatever it says.
        self.offline = self.stalled = False
        # When it was found dead, when it was last heard before that, and when somebody has written since.
        self._dead_since = self._last_heard = now
        self._wrote_at = -math.inf
        # Since when something is amiss that only a confirmed send can settle.
        self.doubted_at: float | None = None
        # Who has not been reached since the last confirmed send; and who had not when another was.
        self._failing: dict[Chat, SendResult] = {}
        self._blocked: set[Chat] = set()
        self._under_way: set[Chat] = set()

    # What is seen

    def note_message(self, now: float, delay: float = 0) -> None:
        """`delay` is how long ago the platform says that it was sent."""
        if now - min(delay, LONGEST_DELAY) >= self._kicked_at + LATE:
            self._wrote_at = self._last_heard = self.proved_at = now
            self._proved = True

    def note_kick(self, now: float) -> None:
        self._die(now, self.heard_at(now))
        self.offline = self.denies_kick = True
        self._kicked_at = now

    def note_status(self, now: float, online: bool) -> None:
        if not online:
            if not self.offline:
                self._die(now, min(self.heard_at(now), max(self.proved_at, self.checked_at, self._told_at)))
            self.offline, self.denies_kick = True, False
            return
        if self.offline:
            # It has logged in again, and starts afresh.
            self.offline = self.stalled = self._proved = False
            self._kicked_at = self.checked_at = -math.inf
            self.proved_at = now
            self.doubted_at = now if self.denies_kick else None
            self.denies_kick, self._failing = False, {}
        self._told_at = now

    def note_sending(self, reader: Chat) -> None:
        self._under_way.add(reader)

    def note_result(self, now: float, reader: Chat, result: SendResult) -> None:
        self._under_way.discard(reader)
        if result is SendResult.SENT:
            self.note_confirmed(now)
            self._blocked.discard(reader)
        elif result is not SendResult.DEFERRED and reader not in self._blocked and reader not in self._failing:
            self._failing[reader] = result
            if result is SendResult.UNKNOWN or len(self._failing) >= SEVERAL_READERS:
                self.doubt(now)

    def note_confirmed(self, now: float) -> None:
        """Something was sent. That does not overrule a logout, which only people's messages do."""
        # What timed out while nothing could be sent says nothing of its reader.
        self._blocked |= {one for one, why in self._failing.items() if why is SendResult.FAILED or not self.dead}
        self._failing = {}
        self.doubted_at, self.stalled = None, False
        if not self.offline:
            self.proved_at, self._proved = now, True

    def doubt(self, now: float) -> None:
        if self.doubted_at is None and not self.stalled:
            self.doubted_at = now

    def note_stall(self, now: float) -> None:
        """Nothing can be sent, whatever its status says. It may have been so since the last proof."""
        # People who wrote after the trouble began can still do so.
        wrote_at = self._wrote_at if self.doubted_at is not None and self._wrote_at > self.doubted_at else -math.inf
        self._die(now, self.heard_at(now))
        self.stalled, self._wrote_at, self.doubted_at = True, wrote_at, None

    def _die(self, now: float, last_heard: float) -> None:
        self._dead_since, self._last_heard, self._wrote_at = now, last_heard, -math.inf

    def set_back(self, seconds: float) -> None:
        """The clock has been, so every moment here reads that much earlier."""
        for name, moment in vars(self).items():
            if isinstance(moment, float):
                setattr(self, name, moment - seconds)

    # What follows from it

    @property
    def dead(self) -> bool:
        return self.offline or self.stalled

    @property
    def unreached(self) -> int:
        return len(self._failing)

    @property
    def awaits_answer(self) -> bool:
        """A send is under way whose result will say more than any question could."""
        return not (self._sends_apart or self._under_way <= self._blocked)

    def hears(self, now: float) -> bool:
        if self.dead:
            return now - self._wrote_at < OVERRULE_LASTS
        has_spoken = self._told_at > -math.inf or now - self._connected_at >= FIRST_HEARTBEAT
        return self._proved or (has_spoken and self.checked_at > -math.inf)

    def sends(self, now: float) -> bool:
        return not self.stalled and (not self.offline or self.hears(now))

    def heard_at(self, now: float) -> float:
        """The moment from which an outage would be dated."""
        if self.dead:
            return self._last_heard
        return now if self.doubted_at is None else self.proved_at

    def vouched_until(self, now: float) -> float:
        """A timer may fire only if it is no later: the account has shown life since it fell due."""
        if not self.hears(now):
            return -math.inf
        if self.dead:
            sign = self._wrote_at if self._wrote_at >= self._dead_since + LATE else -math.inf
        elif self._sends_apart:
            sign = max(self._wrote_at, self.checked_at if self.doubted_at is None else -math.inf)
        elif self.doubted_at is not None or self.awaits_answer:
            sign = self.proved_at
        else:
            sign = max(self.proved_at, self.checked_at)
        return sign + SIGN_COVERS

    def state(self, now: float) -> State:
        if self.offline and not self.hears(now):
            return "logged out"
        if self.stalled:
            return "not sending"
        return "connected" if self.hears(now) else "connecting"
