"""Simulated wars on generated maps: `python -m tests.bench.cities [wars on each]`. See docs/balance.md."""

import sys

from bot.packs.loading import starter_pack
from bot.sandbox.simulation import play_out, started_game, summarise
from plugins.grail import RULESET
from tests.support.cities import city_pack

MOST_DAYS = 120


def main(wars):
    for regions in range(1, 13):
        places = max(3, 5 * regions)
        packs = (city_pack(starter_pack(RULESET), regions, places, seed, ring=seed % 2 == 0) for seed in range(wars))
        played = [
            play_out(RULESET, pack, started_game(RULESET, pack, f"{regions}-{seed}", 7), MOST_DAYS)
            for seed, pack in enumerate(packs)
        ]
        figures = summarise(played)
        print(
            f"{regions} regions, {places} places: {figures.finished} of {wars} ended, {figures.stuck} stuck; "
            f"median {figures.median_days:g} days, longest {max(figures.days)}, "
            f"{sum(count for days, count in figures.days.items() if days <= 30)} within 30",
            flush=True,
        )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 20)
