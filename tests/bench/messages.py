"""How many unprompted messages a day of a seven-master war costs: `uv run python -m tests.bench.messages`."""

from collections import Counter

from tests.support.chat import shanghai
from tests.support.many_wars import simulated_war

WARS = 20
MOST_DAYS = 30

if __name__ == "__main__":
    kinds, days = Counter(), 0
    for number in range(WARS):
        table = simulated_war(f"messages-{number}", shanghai("2027-01-04 10:00"))
        kinds.update(line.kind for line in table.play(MOST_DAYS) if not line.speaker and line.kind != "reply")
        days += table.game.state.day
    print(f"{WARS} wars, {days} game days. Unprompted messages a day: {kinds.total() / days:.1f}")
    for kind, count in kinds.most_common():
        print(f"  {kind} {count / days:.1f}")
