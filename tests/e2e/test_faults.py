from tests.e2e.faults import fault_run

MOST_GAMES = 12


def has_met_the_main_faults(run):
    """Where a kill lands changes the games' course, and with it the faults that are drawn."""
    kinds = ("kill -9", "dropped socket", "repeated event")
    met = run.faults.total() >= 30 and run.outages and all(run.faults[kind] for kind in kinds)
    assert met or len(run.tables) < MOST_GAMES, run.faults
    return met


def test_a_short_fault_run_loses_nothing_and_leaks_nothing(tmp_path, database_url):
    totals, _ = fault_run(tmp_path, database_url, 1, has_met_the_main_faults, seats=3, most_of_a_slow_kind=2, haste=2)
    assert totals["acknowledged orders"] and totals["letters"] and totals["outages over a timer"]
