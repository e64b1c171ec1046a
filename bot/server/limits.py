"""How often one user may give commands."""

import time
from collections import deque
from dataclasses import dataclass, field
from typing import Literal

WINDOW = 60.0


@dataclass
class _Use:
    times: deque[float] = field(default_factory=deque)
    told: bool = False
    # Their last message with no command word, and the allowance of its repeats.
    text: str = ""
    repeats: "_Use | None" = None


class RateLimit:
    def __init__(self, per_minute: int) -> None:
        self.per_minute = per_minute
        self._uses: dict[tuple[str, bool], _Use] = {}

    def judge(
        self, user_id: str, private: bool, commands: int = 1, text: str = ""
    ) -> Literal["allow", "refuse", "ignore"]:
        """Groups count apart from private chat, so rolling another bot's dice never costs an order.

        So do the repeats of a `text` with no command word, which may be an auto-reply.
        """
        if not self.per_minute:
            return "allow"
        now, use = time.monotonic(), self._uses.setdefault((user_id, private), _Use())
        if text and text == use.text:
            use = use.repeats = use.repeats or _Use()
            use.told = True
        elif text:
            use.text = text
        while use.times and use.times[0] <= now - WINDOW:
            use.times.popleft()
        if len(use.times) < self.per_minute:
            use.times.extend([now] * min(commands, self.per_minute))
            use.told = False
            return "allow"
        told, use.told = use.told, True
        return "ignore" if told else "refuse"

    def forget_idle(self) -> None:
        since = time.monotonic() - WINDOW
        self._uses = {key: use for key, use in self._uses.items() if use.times and use.times[-1] > since}
