"""Whole games against the real process while things go wrong: `python -m tests.e2e.faults --faults 400 --seed 1`."""

import argparse
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.e2e.fault_checks import check
from tests.e2e.fault_gateway import GatewayRun
from tests.e2e.fault_napcat import NapCatRun
from tests.support.databases import empty_database

RUNS = {"onebot": NapCatRun, "official": GatewayRun}


def fault_run(transport, folder, database_url, seed, enough, seats, most_of_a_slow_kind=10**6, haste=1):
    """Plays games until `enough(run)`. `haste` makes rare faults more likely, so that a short run meets them."""
    with RUNS[transport].started(folder, database_url, seed, most_of_a_slow_kind, haste) as run:
        while not enough(run):
            run.play(seats)
        return check(run), run.faults


def table(heading, rows):
    return "\n".join([f"| {heading} |", "|---|---|", *(f"| {name} | {count} |" for name, count in rows), ""])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--faults", type=int, default=400, help="games are started until there have been so many")
    parser.add_argument("--transport", choices=RUNS, default="onebot")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--seats", type=int, default=7)
    parser.add_argument("--database", choices=["sqlite", "postgresql"], default="sqlite")
    options, began = parser.parse_args(), time.monotonic()
    with TemporaryDirectory() as scratch, empty_database(options.database, Path(scratch)) as url:
        totals, faults = fault_run(
            options.transport,
            Path(scratch),
            url,
            options.seed,
            lambda run: run.faults.total() >= options.faults,
            options.seats,
        )
    print(table("Fault | Times", [*sorted(faults.items()), ("All", faults.total())]))
    print(table("Checked | Count", totals.items()))
    print(f"{time.monotonic() - began:.0f} s")
