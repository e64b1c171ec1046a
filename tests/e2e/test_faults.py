from tests.e2e.faults import fault_run


def test_a_short_fault_run_loses_nothing_and_leaks_nothing(tmp_path, database_url):
    totals, faults = fault_run(tmp_path, database_url, seed=1, least_faults=30, seats=3, most_of_a_slow_kind=2, haste=2)
    assert faults["kill -9"] and faults["dropped socket"] and faults["repeated event"]
    assert totals["outages over a timer"]
