"""How long a message was on its way, by a platform whose clock is not ours."""

import math
import time
from datetime import timedelta

# In seconds. Events are dated to a whole one.
_LONGEST_DELAY, _TIME_ROUNDING = 3600, 2
# When every message has seemed held up for so long, our clock was set forward.
_LONGEST_JAM = 600


class Lag:
    def __init__(self) -> None:
        self._least = self._jammed_since = math.inf

    def delay(self, lag: float) -> timedelta:
        """The least lag seen is the difference between the two clocks. One that jumps is a clock being set."""
        now = time.monotonic()
        if not 0 <= lag - self._least <= _LONGEST_DELAY or now - self._jammed_since > _LONGEST_JAM:
            self._least = lag
        seconds = max(0, lag - self._least - _TIME_ROUNDING)
        self._jammed_since = min(self._jammed_since, now) if seconds else math.inf
        return timedelta(seconds=seconds)
