"""How fast an account may send. QQ freezes one that says too much.

One asker at full rate and unprompted messages at theirs together stay under the account's ceiling, and askers slow
down as its allowance runs low. So one user cannot use up what a lone receipt or a question needs.
"""

import random
import time
from dataclasses import dataclass

# At once, and then so many in each send interval.
ACCOUNT_BURST, ACCOUNT_RATE = 12, 2
ASKER_BURST, ASKER_RATE = 8, 1
# While the account has less than this left, an answer costs its asker double.
RESERVE = 6
# In send intervals: the least between any two messages.
LEAST_GAP = 0.1
JITTER = 0.25


@dataclass
class _Allowance:
    burst: int
    # In seconds: how long one message takes to be earned.
    earned_in: float
    full_at: float = 0

    def has(self, count: int) -> float:
        """When it will cover so many."""
        return self.full_at - (self.burst - count) * self.earned_in if count <= self.burst else float("inf")

    def spend(self, now: float, count: int = 1) -> None:
        self.full_at = max(self.full_at, now) + count * self.earned_in


class Pace:
    """Its times are those of the monotonic clock."""

    def __init__(self, interval: float) -> None:
        self.interval = interval
        self._account = _Allowance(ACCOUNT_BURST, interval / ACCOUNT_RATE)
        self._askers: dict[str, _Allowance] = {}
        self._next_message = self._next_push = 0.0

    def _allowance(self, asker: str) -> _Allowance:
        return self._askers.get(asker) or _Allowance(ASKER_BURST, self.interval / ASKER_RATE)

    def message_at(self) -> float:
        return max(self._next_message, self._account.has(1))

    def push_at(self) -> float:
        return max(self.message_at(), self._next_push)

    def answer_at(self, asker: str) -> float:
        """The last of the account's allowance is kept for a push, or for one who has asked for nothing lately."""
        own = self._allowance(asker)
        return max(self.message_at(), own.has(1), min(own.full_at, self._account.has(2)))

    def affords(self, asker: str, count: int) -> bool:
        """Whether they may have so many at once."""
        return self._allowance(asker).has(count) <= time.monotonic()

    def spend(self, asker: str | None) -> None:
        """None for a push."""
        now, gap = time.monotonic(), self.interval * random.uniform(1, 1 + JITTER)
        self._next_message = now + gap * LEAST_GAP
        self._account.spend(now)
        if asker is None:
            self._next_push = now + gap
        else:
            cost = 2 if self._account.has(RESERVE) > now else 1
            self._askers.setdefault(asker, self._allowance(asker)).spend(now, cost)

    def take_back_push(self) -> None:
        """It was not sent after all."""
        self._next_push = 0

    def forget_idle(self) -> None:
        now = time.monotonic()
        self._askers = {asker: left for asker, left in self._askers.items() if left.full_at > now}
