from tests.e2e.faults import fault_run

MOST_GAMES = 12


def short_run(transport, folder, database_url, main_faults):
    def has_met_them(run):
        """Where a kill lands changes the games' course, and with it the faults that are drawn."""
        met = run.faults.total() >= 30 and run.outages and all(run.faults[kind] for kind in main_faults)
        assert met or len(run.tables) < MOST_GAMES, run.faults
        return met

    totals, _ = fault_run(transport, folder, database_url, 1, has_met_them, seats=3, most_of_a_slow_kind=2, haste=2)
    assert totals["acknowledged orders"] and totals["letters"] and totals["outages over a timer"]


def test_a_short_fault_run_loses_nothing_and_leaks_nothing(tmp_path, database_url):
    short_run("onebot", tmp_path, database_url, ("kill -9", "dropped socket", "repeated event"))


def test_nor_does_one_through_the_official_bot(tmp_path):
    short_run("official", tmp_path, None, ("kill -9", "repeated event", "send failed, or its answer lost"))
